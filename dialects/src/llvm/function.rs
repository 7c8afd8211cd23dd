//! Functions, and calls of them.

use irdl_ir::prelude::*;

use super::attributes::FastMathFields;
use super::hints::{AliasHints, ArgumentHints, FunctionHints};
use super::syntax::{Bundles, CallTypes, ConventionWord, LinkageWord, TailCallWord, Target};
use super::*;
use crate::support::{types_of, verify_symbol_type};

/// A function, or the declaration of one that is defined elsewhere.
#[irdl_op(name = "llvm.func", traits(IsolatedFromAbove, Symbol, AllocationScope), implements(FunctionLike), verify,
    format((custom<LinkageWord>($linkage)^)? ($linker_visibility^)? ($unnamed_address^)?
        (custom<ConventionWord>($calling_convention)^)? $sym_name ""
        custom<Signature>($function_type, $arg_attrs, $res_attrs, attr-dict, $body)))]
pub struct FuncOp {
    /// The name that the linker sees.
    sym_name: Prop<SymbolName>,
    /// Whether passes may assume that they see all calls. The linker goes by `linkage`.
    sym_visibility: Option<Prop<StringAttr>>,
    function_type: Prop<TypeAttrOf<FuncType>>,
    #[irdl(default = Linkage::External)]
    linkage: Prop<Linkage>,
    #[irdl(name = "CConv", default = CallingConvention::Ccc)]
    calling_convention: Prop<CallingConvention>,
    #[irdl(name = "visibility_", default = LinkerVisibility::Default)]
    linker_visibility: Prop<LinkerVisibility>,
    #[irdl(name = "unnamed_addr", default = UnnamedAddress::None)]
    unnamed_address: Prop<UnnamedAddress>,
    argument_hints: Fields<ArgumentHints>,
    hints: Fields<FunctionHints>,
    /// The code, whose first block takes the arguments.
    body: Region,
}

impl FuncOp {
    /// Whether the function has no body.
    pub fn is_declaration(self, ir: &Ir) -> bool {
        self.body(ir).is_empty(ir)
    }

    fn verify(self, ir: &Ir) -> Verified {
        let linkage = self.linkage(ir);
        let may_lack_body = matches!(linkage, Linkage::External | Linkage::ExternWeak);
        ensure!(
            may_lack_body || !self.is_declaration(ir),
            "has no body, so its linkage cannot be `{linkage}`"
        );
        <HasSignature as OpTrait>::verify(*self, ir)
    }
}

impl FunctionLike for FuncOp {
    fn signature(self, ir: &Ir) -> FunctionType {
        self.function_type(ir).to_builtin(ir)
    }

    fn set_signature(self, rewriter: &mut Rewriter<'_>, signature: FunctionType) {
        let is_variadic = self.function_type(rewriter).is_variadic(rewriter);
        self.set_function_type(rewriter, from_builtin(rewriter, signature, is_variadic));
    }

    fn function_body(self, ir: &Ir) -> Region {
        self.body(ir)
    }

    fn argument_attributes(self, ir: &Ir) -> List<DictionaryAttr> {
        self.arg_attrs(ir).unwrap_or_default()
    }

    fn set_argument_attributes(self, rewriter: &mut Rewriter<'_>, attributes: &[DictionaryAttr]) {
        self.set_arg_attrs(rewriter, Some(List::from(attributes)));
    }

    fn result_attributes(self, ir: &Ir) -> List<DictionaryAttr> {
        self.res_attrs(ir).unwrap_or_default()
    }
}

/// The type with the inputs of `signature`, and its first result.
fn from_builtin(cx: &Context, signature: FunctionType, is_variadic: bool) -> FuncType {
    let result = signature.results(cx).first().copied().unwrap_or_else(|| *VoidType::new(cx));
    FuncType::new(cx, result, signature.inputs(cx), is_variadic)
}

/// `(%a: i32, ...) -> i32 attributes {...} { body }`
struct Signature;

type TypeProperty = PropertySlot<TypeAttrOf<FuncType>>;
type AttributeLists = PropertySlot<Vec<DictionaryAttr>>;

impl Signature {
    fn parse(
        parser: &mut OpParser<'_>,
        ty: TypeProperty,
        on_arguments: AttributeLists,
        on_results: AttributeLists,
        _: Spelled,
        _: RegionSlot,
    ) -> ParseResult {
        let cx = parser.context();
        let signature = FunctionSyntax::parse_signature(parser, on_arguments, on_results, true)?;
        if signature.ty.results(cx).len() > 1 {
            let error = Diagnostic::error("'llvm.func' can have only one result").at(parser.op_location());
            return Err(error.help("return a struct"));
        }
        parser.set(ty, from_builtin(cx, signature.ty, signature.is_variadic));
        FunctionSyntax::parse_body(parser, &signature)
    }

    fn print(
        printer: &mut OpPrinter<'_>,
        ty: TypeProperty,
        on_arguments: AttributeLists,
        on_results: AttributeLists,
        spelled: Spelled,
        _: RegionSlot,
    ) {
        let ir = printer.ir();
        let Some(ty) = printer.get(ty) else { return };
        FunctionSyntax::print_signature(
            printer,
            ty.to_builtin(ir),
            on_arguments,
            on_results,
            ty.is_variadic(ir),
        );
        FunctionSyntax::print_body(printer, spelled);
    }
}

/// Calls a function by its name, or else the one that the first operand points to.
#[irdl_op(name = "llvm.call", implements(SymbolUser), verify, format(
    (custom<ConventionWord>($calling_convention)^)? (custom<TailCallWord>($tail_call_kind)^)?
    custom<Target>($callee, $callee_operands)
    ("vararg" "(" qualified($var_callee_type)^ ")")?
    (" " "[" custom<Bundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)^ "]")?
    attr-dict ":" custom<CallTypes>(ref($callee), type($callee_operands), type($result))))]
pub struct CallOp {
    /// The type of the function, if that is variadic.
    var_callee_type: Option<Prop<TypeAttrOf<FuncType>>>,
    callee: Option<Prop<FlatSymbolRef>>,
    callee_operands: Vec<Operand<AnyType>>,
    fastmath: Fields<FastMathFields>,
    #[irdl(name = "CConv", default = CallingConvention::Ccc)]
    calling_convention: Prop<CallingConvention>,
    #[irdl(name = "TailCallKind", default = TailCallKind::None)]
    tail_call_kind: Prop<TailCallKind>,
    #[irdl(name = "memory_effects")]
    stated_effects: Option<Prop<AnyAttr>>,
    convergent: Flag,
    no_unwind: Flag,
    will_return: Flag,
    /// Values that tell LLVM more about the call.
    #[irdl(segments = "op_bundle_sizes")]
    op_bundle_operands: Vec<Vec<Operand<AnyType>>>,
    /// What each bundle of them means.
    op_bundle_tags: Option<Prop<Vec<StringAttr>>>,
    argument_hints: Fields<ArgumentHints>,
    no_inline: Flag,
    always_inline: Flag,
    inline_hint: Flag,
    hints: Fields<AliasHints>,
    result: Option<Res<AnyType>>,
}

impl CallOp {
    /// Creates a call of the function called `name`.
    pub fn create(
        rewriter: &mut Rewriter<'_>,
        name: StringAttr,
        arguments: &[Value],
        result: Option<Type>,
    ) -> Self {
        Self::builder(arguments, &[]).callee(name).build_as(rewriter, result)
    }

    /// The address that is called, unless the call names its function.
    pub fn address(self, ir: &Ir) -> Option<Value> {
        if self.callee(ir).is_some() { None } else { self.callee_operands(ir).first().copied() }
    }

    /// The operands that the function gets.
    pub fn arguments(self, ir: &Ir) -> List<Value> {
        self.callee_operands(ir).into_iter().skip(usize::from(self.callee(ir).is_none())).collect()
    }

    /// The type that the function must have.
    pub fn callee_type(self, ir: &Ir) -> FuncType {
        self.var_callee_type(ir).unwrap_or_else(|| {
            let result = self.result(ir).map(|result| result.ty(ir));
            FuncType::of(ir, &types_of(ir, &self.arguments(ir)), result)
        })
    }

    fn verify(self, ir: &Ir) -> Verified {
        let has_address = self.address(ir).is_some_and(|address| address.ty(ir).is::<PointerType>(ir));
        ensure!(
            has_address || self.callee(ir).is_some(),
            "needs the name of a function, or a pointer to one"
        );
        if let Some(ty) = self.var_callee_type(ir) {
            let fits = ty.is_variadic(ir)
                && types_of(ir, &self.arguments(ir)).starts_with(&ty.inputs(ir))
                && ty.returned(ir) == self.result(ir).map(|result| result.ty(ir));
            ensure!(fits, "is no call of the variadic function {}", ty.display(ir));
        }
        Ok(())
    }
}

impl SymbolUser for CallOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut Symbols) -> Verified {
        let Some(name) = self.callee(ir) else { return Ok(()) };
        let function = symbols.lookup(ir, *self, name).and_then(|symbol| symbol.cast::<FuncOp>(ir));
        let name = name.as_str(ir);
        let Some(function) = function else { bail!("refers to @{name}, but there is no such 'llvm.func'") };
        let types = [*self.callee_type(ir), *function.function_type(ir)];
        verify_symbol_type(ir, format_args!("@{name}"), types, *function, "the function")
    }
}
