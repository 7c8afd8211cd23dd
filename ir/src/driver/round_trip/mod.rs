//! Checking that an op's text reads back as the same op.

mod comparison;

use comparison::Comparison;

use crate::builtin::ModuleOp;
use crate::context::Diagnostic;
use crate::definition::Verified;
use crate::rewrite::Rewriter;
use crate::storage::{Ir, Op};
use crate::text::PrintOptions;

/// Prints the outermost op around `op` in both forms, and checks that each parses to what was printed.
pub fn check(op: Op, ir: &Ir) -> Verified {
    let root = op.ancestors(ir).last().unwrap_or(op);
    let expected = fingerprint(root, ir);
    for (form, generic) in [("custom", false), ("generic", true)] {
        let text = root.to_text_with(ir, PrintOptions { generic, ..PrintOptions::default() });
        let failure =
            |problem: String| Diagnostic::error(format!("the {form} form does not round-trip: {problem}"));
        let mut copy = Ir::new(ir.with_same_dialects());
        let module = copy.parse(&text).map_err(|error| {
            failure(format!("it is refused\n{}", error.render(&copy).trim_end())).at(root.location(ir))
        })?;
        // The parser puts a module around any other op.
        let mut copied_root = *module;
        if !root.is::<ModuleOp>(ir) {
            copied_root = module.body(&copy).ops(&copy).next().unwrap_or(copied_root);
        }
        if fingerprint(copied_root, &copy) == expected {
            continue;
        }
        if Comparison::new(ir, &copy).compare(root, copied_root).is_ok() {
            continue;
        }
        // A pass may have folded ops that the text does not show, and that the parser has now built anew.
        fold_implied_ops(copied_root, &mut copy);
        if let Err((original, copied)) = Comparison::new(ir, &copy).compare(root, copied_root) {
            let difference = first_difference(&fingerprint(original, ir), &fingerprint(copied, &copy));
            return Err(failure(difference).at(original.location(ir)));
        }
    }
    Ok(())
}

/// Folds the ops that have no text of their own. The parser gives those the location of the op around them.
fn fold_implied_ops(root: Op, ir: &mut Ir) {
    let is_implied = |op: &Op| op.parent(ir).is_some_and(|parent| parent.location(ir) == op.location(ir));
    let implied: Vec<Op> =
        root.walk::<Op>(ir).filter(|op| is_implied(op) && op.regions(ir).is_empty()).collect();
    let mut rewriter = Rewriter::new(ir);
    for op in implied {
        let _ = rewriter.fold_op(op);
    }
}

/// A text that shows all there is to an op, but for locations.
fn fingerprint(op: Op, ir: &Ir) -> String {
    op.to_text_with(ir, PrintOptions { generic: true, local_scope: true, ..PrintOptions::default() })
}

fn first_difference(before: &str, after: &str) -> String {
    let mut lines = before.lines().zip(after.lines().chain(std::iter::repeat("")));
    let (before, after) = lines.find(|(before, after)| before != after).unwrap_or((before, after));
    format!("\n  {}\nreads back as\n  {}", before.trim(), after.trim())
}
