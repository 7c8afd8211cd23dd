//! Calls, and functions as values.

use irdl_ir::prelude::*;

use super::FuncOp;
use crate::support::verify_symbol_type;

/// Calls a function by its name.
#[irdl_op(
    name = "func.call",
    implements(CallLike, SymbolUser),
    format($callee "(" $arguments ")" attr-dict ":" functional-type($arguments, $results))
)]
pub struct CallOp {
    /// The function's name.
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

impl CallLike for CallOp {
    fn call_target(self, ir: &Ir) -> Callee {
        Callee::Symbol(SymbolRefAttr::new(ir, self.callee(ir), &[]))
    }

    fn call_arguments(self, ir: &Ir) -> Uses {
        self.arguments_uses(ir)
    }
}

impl SymbolUser for CallOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut Symbols) -> Verified {
        let ty = FunctionType::new(
            ir,
            &self.arguments_uses(ir).types(ir),
            &self.result_types(ir).collect::<List<_>>(),
        );
        verify_reference(*self, ir, symbols, self.callee(ir), *ty)
    }
}

fn verify_reference(user: Op, ir: &Ir, symbols: &mut Symbols, name: StringAttr, ty: Type) -> Verified {
    let Some(function) = symbols.lookup(ir, user, name).and_then(|symbol| symbol.cast::<FuncOp>(ir)) else {
        bail!("refers to @{}, but there is no such function", name.as_str(ir));
    };
    let types = [ty, *function.function_type(ir)];
    verify_symbol_type(ir, format_args!("@{}", name.as_str(ir)), types, *function, "the function")
}

/// Calls a function that is a value.
#[irdl_op(
    name = "func.call_indirect",
    implements(CallLike),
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
        verify_reference(*self, ir, symbols, self.value(ir), self.function_type(ir))
    }
}
