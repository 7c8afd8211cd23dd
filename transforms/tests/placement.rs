//! The parts of placement and of the transform interpreter that only Rust callers can reach.

use std::sync::Arc;

use irdl_dialects::func::FuncOp;
use irdl_dialects::transform::OpHandle;
use irdl_dialects::{linalg, memref};
use irdl_ir::prelude::*;
use irdl_transforms::buffer_flow::ViewFlow;
use irdl_transforms::placement::{
    OutParamOptions, Placement, common_dominator, promote_results_to_out_params,
};
use irdl_transforms::transform::{Applied, Interpreter, Payload, Transform, TransformInterpreterPass};

#[test]
fn the_common_dominator_covers_every_alias() {
    let mut ir = Ir::new(irdl_transforms::context());
    let text = "func.func @f(%c: i1, %other: memref<f32>) {
          cf.br ^fork
        ^fork:
          cf.cond_br %c, ^new, ^join(%other : memref<f32>)
        ^new:
          %new = memref.alloc() : memref<f32>
          cf.br ^join(%new : memref<f32>)
        ^join(%either: memref<f32>):
          return
        }";
    let module = ir.parse(text).unwrap();
    let fork = module.walk::<FuncOp>(&ir).next().unwrap().body(&ir).blocks(&ir).nth(1);
    let mut placement = Placement::new(&ir, module);
    let allocation = placement.allocations()[0];
    let aliases = ViewFlow::new(&ir, module).derived(allocation.buffer);
    assert_eq!(common_dominator(&ir, &mut Dominance::new(), aliases), fork);
    assert_eq!(placement.common_dominator(&ir, &allocation), fork);
}

#[test]
fn out_params_use_the_callers_filter_and_hooks() {
    let mut ir = Ir::new(irdl_transforms::context());
    let text = "func.func private @picked(%a: memref<f32>) -> memref<f32> { return %a : memref<f32> }
        func.func private @left(%a: memref<f32>) -> memref<f32> {
          %r = call @picked(%a) : (memref<f32>) -> memref<f32>
          return %r : memref<f32>
        }";
    let module = ir.parse(text).unwrap();
    let mut options = OutParamOptions::default();
    options.filter = Arc::new(|ir, function| function.sym_name(ir).as_str(ir) == "picked");
    options.allocate = Arc::new(|rewriter, ty, sizes, _| {
        Ok(memref::AllocaOp::builder(sizes, &[]).build_as(rewriter, ty).memref(rewriter))
    });
    options.copy = Arc::new(|rewriter, source, target| {
        linalg::CopyOp::create(rewriter, source, target);
        Ok(())
    });
    promote_results_to_out_params(&mut Rewriter::new(&mut ir), module, &options).unwrap();
    assert_eq!(module.walk::<memref::AllocaOp>(&ir).count(), 1);
    assert_eq!(module.walk::<linalg::CopyOp>(&ir).count(), 1);
}

/// Marks its targets.
#[irdl_op(name = "demo.mark", implements(Transform), format($target attr-dict ":" type($target)))]
pub struct MarkOp {
    target: Operand<OpHandle>,
}

impl Transform for MarkOp {
    fn apply(self, operands: &[Payload], rewriter: &mut Rewriter<'_>, _: &mut Interpreter) -> Applied {
        operands[0].iter().for_each(|&op| rewriter.set_attribute(op, "demo.seen", Attribute::UNIT));
        Ok(Vec::new())
    }
}

/// A user's transforms.
#[irdl_dialect(name = "demo", ops(MarkOp))]
pub struct DemoDialect;

#[test]
fn a_script_runs_a_users_transform_on_the_tagged_root() {
    let mut context = irdl_transforms::context();
    context.add_dialect(DemoDialect);
    let mut ir = Ir::new(context);
    let text = r#"module attributes {transform.with_named_sequence} {
          func.func private @f() attributes {transform.target_tag = "here"}
          transform.named_sequence @start(%root: !transform.any_op {transform.readonly}) {
            demo.mark %root : !transform.any_op
            transform.yield
          }
        }"#;
    let module = ir.parse(text).unwrap();
    let pass =
        TransformInterpreterPass::from_options("entry-point=start debug-payload-root-tag=here").unwrap();
    pass.run(*module, &mut Rewriter::new(&mut ir), &mut PassState::new()).unwrap();
    assert!(module.walk::<FuncOp>(&ir).all(|function| function.attribute(&ir, "demo.seen").is_some()));
}
