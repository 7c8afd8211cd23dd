//! The rewriter, the greedy driver and dominance, on unregistered ops.

mod dominance;
mod patterns;
mod rewriter;

use irdl_ir::prelude::*;

fn parse(text: &str) -> (Ir, Op) {
    let mut ir = Ir::new(Context::new());
    let module = ir.parse(text).unwrap_or_else(|error| panic!("{}", error.render(&ir)));
    (ir, *module)
}

/// The first op called `t.NAME`.
fn find(root: Op, ir: &Ir, name: &str) -> Op {
    root.walk::<Op>(ir).find(|op| op.name(ir).strip_prefix("t.") == Some(name)).unwrap()
}

fn create(rewriter: &mut Rewriter<'_>, name: &str) -> Op {
    rewriter.create(&OpState::named(rewriter, &format!("t.{name}")))
}

/// The names of the `t` ops in `root`, which must be valid.
fn outline(root: Op, ir: &Ir) -> String {
    root.verify_all(ir).unwrap();
    root.walk::<Op>(ir).filter_map(|op| op.name(ir).strip_prefix("t.")).collect::<Vec<_>>().join(" ")
}
