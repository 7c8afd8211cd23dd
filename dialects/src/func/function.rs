//! Defining a function, and returning from it.

use irdl_ir::prelude::*;

/// A function. Without a body, it declares one that is defined elsewhere.
#[irdl_op(
    name = "func.func",
    traits(AllocationScope, AffineScope),
    implements(InlinableFunction),
    default_dialect = "func",
    verify,
    format($signature)
)]
pub struct FuncOp {
    signature: Fields<FunctionFields>,
    /// Forbids inlining it.
    no_inline: Flag,
    /// The code, whose first block takes the arguments.
    #[irdl(function_body)]
    body: Region,
}

impl FuncOp {
    /// Whether the function has no body.
    pub fn is_declaration(self, ir: &Ir) -> bool {
        self.body(ir).is_empty(ir)
    }

    /// The ops that return from the function.
    pub fn returns(self, ir: &Ir) -> impl Iterator<Item = ReturnOp> {
        let function = self.cast::<AnyFunctionLike>(ir).into_iter();
        function.flat_map(|function| function.returns(ir)).filter_map(|op| op.cast(ir))
    }

    fn verify(self, ir: &Ir) -> Verified {
        verify_attribute_names(ir, "argument", &self.argument_attributes(ir))?;
        verify_attribute_names(ir, "result", &self.result_attributes(ir))?;
        if self.is_declaration(ir) {
            ensure!(self.visibility(ir) != Visibility::Public, "has no body, so it must be `private`");
        }
        Ok(())
    }
}

fn verify_attribute_names(ir: &Ir, noun: &str, lists: &[DictionaryAttr]) -> Verified {
    for (name, _) in lists.iter().flat_map(|list| list.entries(ir)) {
        let name = name.as_str(ir);
        ensure!(
            name.contains('.'),
            "can only have {noun} attributes whose names start with a dialect, but has `{name}`"
        );
    }
    Ok(())
}

/// Ends a function, and gives its results.
#[irdl_op(
    name = "func.return",
    traits(Pure, Terminator, HasParent<FuncOp>, ReturnsFrom<FuncOp>),
    format(attr-dict ($values^ ":" type($values))?)
)]
pub struct ReturnOp {
    /// The function's results.
    values: Vec<Operand<AnyType>>,
}
