//! Calls, and functions as values.

use irdl_ir::prelude::*;

use super::FuncOp;

/// Calls a function by its name.
#[irdl_op(
    name = "func.call",
    implements(InlinableCall),
    format($callee "(" $arguments ")" attr-dict ":" functional-type($arguments, $results))
)]
pub struct CallOp {
    /// The function's name.
    #[irdl(calls = FuncOp)]
    callee: Prop<FlatSymbolRef>,
    /// The function's arguments.
    arguments: Vec<Operand<AnyType>>,
    /// The attributes of each argument.
    arg_attrs: Option<Prop<Vec<DictionaryAttr>>>,
    /// The attributes of each result.
    res_attrs: Option<Prop<Vec<DictionaryAttr>>>,
    /// Forbids inlining this call.
    no_inline: Flag,
    /// The function's results.
    results: Vec<Res<AnyType>>,
}

/// Calls a function that is a value.
#[irdl_op(
    name = "func.call_indirect",
    implements(CallLike, InlinableCall),
    format($callee "(" $arguments ")" attr-dict ":" type($callee))
)]
pub struct CallIndirectOp<Inputs: TypeRange, Outputs: TypeRange> {
    /// The function.
    callee: Operand<FunctionOf<Inputs, Outputs>>,
    /// The function's arguments.
    arguments: Operands<Inputs>,
    /// The attributes of each argument.
    arg_attrs: Option<Prop<Vec<DictionaryAttr>>>,
    /// The attributes of each result.
    res_attrs: Option<Prop<Vec<DictionaryAttr>>>,
    /// The function's results.
    results: Results<Outputs>,
}

impl CallLike for CallIndirectOp {
    fn call_target(self, ir: &Ir) -> Callee {
        Callee::Value(self.callee(ir))
    }

    fn call_arguments(self, ir: &Ir) -> Uses {
        self.arguments_uses(ir)
    }
}

/// Makes a value of a function.
#[irdl_op(
    name = "func.constant",
    traits(Pure, ConstantLike),
    implements(SymbolUser),
    fold,
    format(attr-dict $value ":" type($function))
)]
pub struct ConstantOp {
    /// The function's name.
    value: Prop<FlatSymbolRef>,
    /// The function.
    #[irdl(printed = "f")]
    function: Res<AnyType>,
}

impl ConstantOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(Folded::Constant(SymbolRefAttr::new(ir, self.value(ir), &[]).into()))
    }
}

impl SymbolUser for ConstantOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut Symbols) -> Verified {
        let reference = SymbolRefAttr::new(ir, self.value(ir), &[]);
        symbols.verify_function_use::<FuncOp>(ir, *self, reference, self.function_type(ir))
    }
}
