//! Memory that lives as long as the program, and the addresses of symbols.

use irdl_ir::prelude::*;

use super::constant::verify_fit;
use super::syntax::LinkageWord;
use super::{ArrayType, FuncOp, Linkage, LinkerVisibility, PointerType, ReturnOp, UnnamedAddress, ZeroOp};

/// A variable or a constant. Without a value and a region, it is defined elsewhere.
#[irdl_op(name = "llvm.mlir.global", traits(IsolatedFromAbove, Symbol), verify, format(
    custom<StatedLinkage>($linkage) ($linker_visibility^)? ("thread_local" $is_thread_local^)? ($unnamed_address^)?
    ("constant" $constant^)? $sym_name "(" ($value^)? ")" attr-dict ""
    custom<ContentType>(ref($value), $global_type) ($initializer^)?))]
pub struct GlobalOp {
    global_type: Prop<TypeAttrOf<AnyType>>,
    /// Whether it is never written.
    constant: Flag,
    sym_name: Prop<SymbolName>,
    linkage: Prop<Linkage>,
    dso_local: Flag,
    /// Whether each thread has its own.
    #[irdl(name = "thread_local_")]
    is_thread_local: Flag,
    externally_initialized: Flag,
    /// What it holds at the start.
    value: Option<Prop<AnyAttr>>,
    alignment: Option<Prop<Positive<i64>>>,
    addr_space: Prop<NonNegative<i32>>,
    #[irdl(name = "unnamed_addr", default = UnnamedAddress::None)]
    unnamed_address: Prop<UnnamedAddress>,
    section: Option<Prop<StringAttr>>,
    comdat: Option<Prop<SymbolRefAttr>>,
    dbg_exprs: Option<Prop<ArrayAttr>>,
    #[irdl(name = "visibility_", default = LinkerVisibility::Default)]
    linker_visibility: Prop<LinkerVisibility>,
    target_specific_attrs: Option<Prop<ArrayAttr>>,
    /// Constant ops that return what it holds at the start, in place of `value`.
    initializer: Region<AtMostOneBlock, NoArguments>,
}

impl GlobalOp {
    /// The value that the region returns, if there is one.
    pub fn computed_value(self, ir: &Ir) -> Option<Value> {
        self.initializer(ir).entry(ir)?.last_op(ir)?.cast::<ReturnOp>(ir)?.arg(ir)
    }

    /// Gives it a region that returns zeros.
    pub fn fill_with_zeros(self, rewriter: &mut Rewriter<'_>) {
        let ty = self.global_type(rewriter);
        rewriter.build_block(self.initializer(rewriter), &[], |rewriter, _| {
            let zeros = ZeroOp::builder().build_as(rewriter, ty).res(rewriter);
            ReturnOp::builder().arg(zeros).build(rewriter);
        });
    }

    /// Whether it is defined elsewhere.
    pub fn is_declaration(self, ir: &Ir) -> bool {
        let is_external = matches!(self.linkage(ir), Linkage::External | Linkage::ExternWeak);
        is_external && self.value(ir).is_none() && self.initializer(ir).is_empty(ir)
    }

    fn verify(self, ir: &Ir) -> Verified {
        let has_region = !self.initializer(ir).is_empty(ir);
        ensure!(!has_region || self.computed_value(ir).is_some(), "needs a region that returns a value");
        let Some(value) = self.value(ir) else { return Ok(()) };
        ensure!(!has_region, "cannot have both a value and a region");
        verify_fit(ir, value, self.global_type(ir))
    }
}

/// The linkage, which may be left out if it is `external`, but is always written.
struct StatedLinkage;

impl StatedLinkage {
    fn parse(parser: &mut OpParser<'_>, slot: PropertySlot<Linkage>) -> ParseResult {
        parser.set(slot, Linkage::External);
        if LinkageWord::starts(parser) { LinkageWord::parse(parser, slot) } else { Ok(()) }
    }

    fn print(printer: &mut OpPrinter<'_>, slot: PropertySlot<Linkage>) {
        LinkageWord::print(printer, slot);
    }
}

/// `: type`, which a string leaves out.
struct ContentType;

type TypeProperty = PropertySlot<TypeAttrOf<AnyType>>;

impl ContentType {
    fn parse(parser: &mut OpParser<'_>, value: PropertySlot<AnyAttr>, slot: TypeProperty) -> ParseResult {
        let cx = parser.context();
        let ty = match parser.get(value).and_then(|value| value.cast::<StringAttr>(cx)) {
            Some(text) if !parser.at(Token::Colon) => {
                *ArrayType::new(cx, text.as_bytes(cx).len() as i64, Type::I8)
            }
            _ => parser.expect(Token::Colon).and_then(|()| parser.ty())?,
        };
        parser.set(slot, ty);
        // The attributes come just before, and may leave this one out, although it is always written.
        if !parser.has(GlobalOp::ADDR_SPACE) {
            parser.set(GlobalOp::ADDR_SPACE, 0);
        }
        Ok(())
    }

    fn print(printer: &mut OpPrinter<'_>, value: PropertySlot<AnyAttr>, slot: TypeProperty) {
        if !printer.get(value).is_some_and(|value| value.is::<StringAttr>(printer.ir())) {
            printer.write(" : ");
            printer.property(slot);
        }
    }
}

/// Gives the address of a global or a function.
#[irdl_op(name = "llvm.mlir.addressof", traits(Pure), implements(SymbolUser),
    format($global_name attr-dict ":" qualified(type($res))))]
pub struct AddressOfOp {
    global_name: Prop<FlatSymbolRef>,
    res: Res<PointerType>,
}

impl SymbolUser for AddressOfOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut Symbols) -> Verified {
        let name = self.global_name(ir);
        let symbol = symbols.lookup(ir, *self, name);
        let name = name.as_str(ir);
        if let Some(global) = symbol.and_then(|symbol| symbol.cast::<GlobalOp>(ir)) {
            let space = i64::from(global.addr_space(ir));
            ensure!(
                self.res_type(ir).address_space(ir) == space,
                "refers to @{name} in address space {space}"
            );
            return Ok(());
        }
        let is_function = symbol.is_some_and(|symbol| symbol.is::<FuncOp>(ir));
        ensure!(is_function, "refers to @{name}, but there is no such 'llvm.func' or 'llvm.mlir.global'");
        Ok(())
    }
}
