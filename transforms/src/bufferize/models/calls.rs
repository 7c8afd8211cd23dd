//! Functions, calls, returns and branches.

use irdl_dialects::cf::{BranchOp, CondBranchOp, SwitchOp};
use irdl_dialects::func::{CallOp, FuncOp, ReturnOp};

use super::prelude::*;
use crate::bufferize::ResultSummary;
use crate::bufferize::rewrite::WRITABLE;

fn as_function(ir: &Ir, function: FuncOp) -> AnyFunctionLike {
    function.cast(ir).expect("a `func.func` is function-like")
}

fn as_call(ir: &Ir, call: CallOp) -> AnyCallLike {
    call.cast(ir).expect("a `func.call` is call-like")
}

impl Bufferizable<Bundled> for FuncOp {
    fn origin(self, ir: &Ir, value: Value, _: &Questions<'_>) -> Origin {
        let is_parameter = value.block(ir).is_some_and(|block| block.is_entry(ir));
        if is_parameter && self.argument_attribute(ir, value.index(ir), WRITABLE) == Some(Attribute::FALSE) {
            Origin::ReadOnly
        } else {
            Origin::Writable
        }
    }

    fn buffer_type(self, ir: &Ir, value: Value, types: &BufferTypes<'_>) -> Result<Type, Diagnostic> {
        match value.block(ir).is_some_and(|block| block.is_entry(ir)) {
            true => Ok(types.signature(ir, as_function(ir, self))?.inputs(ir)[value.index(ir)]),
            false => types.options().unknown_buffer_type(ir, value.ty(ir)),
        }
    }

    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        rw.bufferize_function(as_function(rw, self))
    }
}

/// Its function rewrites it.
impl Bufferizable<Bundled> for ReturnOp {
    fn bufferize(self, _: &mut BufferRewriter<'_, '_>) -> Verified {
        Ok(())
    }
}

impl Bufferizable<Bundled> for CallOp {
    fn access(self, ir: &Ir, operand: Use, questions: &Questions<'_>) -> Access {
        if let Some((summary, index)) =
            questions.function(ir, *self, self.callee(ir)).zip(self.arguments_uses(ir).index_of(operand))
        {
            return Access::of_call(ir, *self, index, summary);
        }
        Access::of_unknown_op(ir, *self, questions.options())
    }

    fn origin(self, ir: &Ir, value: Value, questions: &Questions<'_>) -> Origin {
        match questions.function(ir, *self, self.callee(ir)).map(|summary| &summary.results[value.index(ir)])
        {
            Some(&ResultSummary { shared_with: Some(earlier), .. }) => {
                Origin::SharedWith(self.result_at(ir, earlier))
            }
            Some(ResultSummary { is_read_only: false, .. }) => Origin::Writable,
            _ => Origin::ReadOnly,
        }
    }

    fn buffer_type(self, ir: &Ir, value: Value, types: &BufferTypes<'_>) -> Result<Type, Diagnostic> {
        let Some(function) = types.callee(ir, as_call(ir, self)) else { bail!("its function is not known") };
        let returned = types.signature(ir, function)?.results(ir)[value.index(ir)];
        Ok(value.ty(ir).cast(ir).map_or(returned, |tensor| recast(ir, returned, tensor)))
    }

    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        let Some(function) = rw.callee(as_call(rw, self)) else { bail!("its function is not known") };
        let signature = rw.signature(function)?;
        for (operand, ty) in self.arguments_uses(rw).zip(List::from(signature.inputs(rw))) {
            rw.pass_buffer(operand, ty)?;
        }
        let types = signature.results(rw).into();
        let results: List<Value> = rw.rebuild_with_results(self, types).result_values(rw).collect();
        rw.replace(self, &results);
        Ok(())
    }
}

/// The op that holds the blocks rewrites a branch.
macro_rules! branches {
    ($($branch:ty),*) => {$(
        impl Bufferizable<Bundled> for $branch {
            fn access(self, ir: &Ir, operand: Use, _: &Questions<'_>) -> Access {
                Access::of_branch(ir, operand)
            }

            fn bufferize(self, _: &mut BufferRewriter<'_, '_>) -> Verified {
                Ok(())
            }
        }
    )*};
}

branches!(BranchOp, CondBranchOp, SwitchOp);
