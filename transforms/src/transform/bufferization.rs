//! The transforms that bufferize.

use std::sync::Arc;

use irdl_dialects::bufferization::AllocTensorOp;
use irdl_dialects::transform::{
    BufferLoopHoistingOp, EliminateEmptyTensorsOp, EmptyTensorToAllocTensorOp, LayoutMapOption,
    OneShotBufferizeOp,
};
use irdl_dialects::{linalg, tensor};
use irdl_ir::prelude::*;

use super::{Applied, Bundled, Failure, Interpreter, Payload, Transform};
use crate::buffer_flow::Escapes;
use crate::bufferize::{
    Annotations, EliminateEmptyTensorsPass, LayoutChoice, OneShotBufferizePass, Options, analyze,
    one_shot_bufferize,
};
use crate::placement::hoist_from_loops;

impl Transform<Bundled> for BufferLoopHoistingOp {
    fn apply(
        self,
        operands: &[Payload],
        rewriter: &mut Rewriter<'_>,
        interpreter: &mut Interpreter,
    ) -> Applied {
        let escapes = Escapes::new(rewriter, interpreter.root);
        for target in operands.concat() {
            hoist_from_loops(rewriter, target, &escapes);
        }
        Ok(Vec::new())
    }
}

impl Transform<Bundled> for EliminateEmptyTensorsOp {
    fn apply(self, operands: &[Payload], rewriter: &mut Rewriter<'_>, _: &mut Interpreter) -> Applied {
        for target in operands.concat() {
            if target.is_alive(rewriter) {
                EliminateEmptyTensorsPass
                    .run(target, rewriter, &mut PassState::new())
                    .map_err(Failure::Silenceable)?;
            }
        }
        Ok(Vec::new())
    }
}

impl Transform<Bundled> for EmptyTensorToAllocTensorOp {
    fn apply(self, operands: &[Payload], rewriter: &mut Rewriter<'_>, _: &mut Interpreter) -> Applied {
        let replace = |target: Op| {
            let empty = target.cast::<tensor::EmptyOp>(rewriter)?;
            rewriter.position_before(empty);
            let sizes = empty.dynamic_sizes(rewriter);
            let ty = empty.result_type(rewriter);
            let allocation = AllocTensorOp::builder(&sizes).build_as(rewriter, ty);
            rewriter.replace_with(empty, allocation);
            Some(*allocation)
        };
        Ok(vec![operands.concat().into_iter().filter_map(replace).collect()])
    }
}

impl Transform<Bundled> for OneShotBufferizeOp {
    fn apply(self, operands: &[Payload], rewriter: &mut Rewriter<'_>, _: &mut Interpreter) -> Applied {
        let options = options(rewriter, self)?;
        let targets = operands.concat();
        for &target in &targets {
            let is_module = target.has_trait::<SymbolTable>(rewriter);
            let refusal = match (is_module, options.bufferize_function_boundaries) {
                (false, true) => "bufferizes function boundaries only in a module",
                (false, false) if !target.is::<AnyFunctionLike>(rewriter) => "needs a module or a function",
                _ => continue,
            };
            let error = self.error(rewriter, refusal).note(target.location(rewriter), "the target");
            return Err(Failure::Silenceable(error));
        }
        for &target in &targets {
            if self.test_analysis_only(rewriter) {
                let conflicts = self.print_conflicts(rewriter);
                let alias_sets = self.dump_alias_sets(rewriter);
                analyze(rewriter, target, &options)?
                    .annotate(rewriter, Annotations { conflicts, alias_sets });
            } else if target.is_alive(rewriter) {
                one_shot_bufferize(rewriter, target, &options)?;
            }
        }
        Ok(vec![targets])
    }
}

fn options(ir: &Ir, op: OneShotBufferizeOp) -> Result<Options, Diagnostic> {
    let pass = OneShotBufferizePass {
        allow_return_allocs_from_loops: op.allow_return_allocs_from_loops(ir),
        allow_unknown_ops: op.allow_unknown_ops(ir),
        bufferize_function_boundaries: op.bufferize_function_boundaries(ir),
        check_parallel_regions: op.check_parallel_regions(ir),
        function_boundary_type_conversion: match op.function_boundary_type_conversion(ir) {
            None | Some(LayoutMapOption::Infer) => LayoutChoice::InferLayoutMap,
            Some(LayoutMapOption::Identity) => LayoutChoice::IdentityLayoutMap,
            Some(LayoutMapOption::FullyDynamic) => LayoutChoice::FullyDynamicLayoutMap,
        },
        ..OneShotBufferizePass::default()
    };
    let mut options = pass.options()?;
    if op.copies_with_linalg(ir) {
        options.copy = Arc::new(|rewriter, source, target| {
            linalg::CopyOp::create(rewriter, source, target);
            Ok(())
        });
    }
    Ok(options)
}
