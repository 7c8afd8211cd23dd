//! Buffers that live as long as the program.

use irdl_ir::prelude::*;

use super::Alignment;
use crate::support::verify_symbol_type;

/// Declares or defines a global buffer.
#[irdl_op(name = "memref.global", traits(Symbol),
    require(
        contents(initial_value?)?.shape() == r#type.shape(),
        contents(initial_value?)?.element_type() == r#type.element_type(),
    ),
    format(($sym_visibility^)? ("constant" $constant^)? $sym_name ":"
        custom<TypeAndContents>($r#type, $initial_value) attr-dict))]
pub struct GlobalOp {
    /// Its name.
    sym_name: Prop<SymbolName>,
    /// Who may refer to it.
    sym_visibility: Option<Prop<StringAttr>>,
    /// Its type.
    r#type: Prop<TypeAttrOf<And<AnyRankedMemRef, StaticShape>>>,
    /// Its contents, or `unit` if they are undefined. Without it the buffer is defined elsewhere.
    initial_value: Option<Prop<Or<UnitAttr, ElementsAttr>>>,
    /// Forbids writing to it.
    constant: Flag,
    /// What its address is a multiple of.
    alignment: Option<Prop<Alignment>>,
}

/// The type of an initial value that is not `unit`.
fn contents(cx: &Context, initial_value: Attribute) -> Option<ShapedType> {
    Some(initial_value.cast::<ElementsAttr>(cx)?.ty(cx))
}

/// `memref<2xf32>`, perhaps followed by `= uninitialized` or by `= dense<...>` without a type.
struct TypeAndContents;

type TypeProperty = PropertySlot<TypeAttrOf<And<AnyRankedMemRef, StaticShape>>>;
type ContentsProperty = PropertySlot<Or<UnitAttr, ElementsAttr>>;

impl TypeAndContents {
    fn parse(parser: &mut OpParser<'_>, ty: TypeProperty, contents: ContentsProperty) -> ParseResult {
        let cx = parser.context();
        let location = parser.location();
        let memref = parser.typed::<MemRefType>()?;
        if !memref.has_static_shape(cx) {
            return Err(Diagnostic::error("a global needs a static shape").at(location));
        }
        parser.set(ty, memref);
        if parser.eat(Token::Equal) {
            let value = if parser.eat_keyword("uninitialized") {
                Attribute::UNIT
            } else {
                parser.attribute_of_type(*Self::implied_type(cx, memref))?
            };
            parser.set(contents, value);
        }
        Ok(())
    }

    fn print(printer: &mut OpPrinter<'_>, ty: TypeProperty, contents: ContentsProperty) {
        printer.property(ty);
        match printer.get(contents) {
            Some(Attribute::UNIT) => printer.write(" = uninitialized"),
            Some(value) => {
                printer.write(" = ");
                printer.attribute_without_type(value);
            }
            None => {}
        }
    }

    fn implied_type(cx: &Context, memref: MemRefType) -> RankedTensorType {
        RankedTensorType::new(cx, memref.shape(cx), memref.element_type(cx))
    }
}

/// Gives a global buffer.
#[irdl_op(name = "memref.get_global", traits(Pure), implements(SymbolUser),
    format($name ":" type($result) attr-dict))]
pub struct GetGlobalOp {
    /// The global's name.
    name: Prop<FlatSymbolRef>,
    /// The buffer.
    result: Res<And<AnyRankedMemRef, StaticShape>>,
}

impl SymbolUser for GetGlobalOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut Symbols) -> Verified {
        let name = self.name(ir);
        let Some(global) = symbols.lookup(ir, *self, name).and_then(|symbol| symbol.cast::<GlobalOp>(ir))
        else {
            bail!("refers to @{}, but there is no such 'memref.global'", name.as_str(ir));
        };
        let types = [*self.result_type(ir), *global.r#type(ir)];
        verify_symbol_type(ir, format_args!("@{}", name.as_str(ir)), types, *global, "the global")
    }
}
