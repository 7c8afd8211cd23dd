//! Checking that an op's text reads back as the same op.

use crate::builtin::ModuleOp;
use crate::*;

/// Prints the outermost op around `op` in both forms, and checks that each parses to what was printed.
pub fn check(op: Op, ir: &Ir) -> Verified {
    let root = op.ancestors(ir).last().unwrap_or(op);
    let expected = fingerprint(root, ir);
    for (form, generic) in [("custom", false), ("generic", true)] {
        let text = root.to_text_with(ir, PrintOptions { generic, ..PrintOptions::default() });
        let failure = |problem: String| {
            Diagnostic::error(format!("the {form} form does not round-trip: {problem}")).at(root.location(ir))
        };
        let mut copy = Ir::new(ir.with_same_dialects());
        let module = copy
            .parse(&text)
            .map_err(|error| failure(format!("it is refused\n{}", error.render(&copy).trim_end())))?;
        let inner = module.body(&copy).ops(&copy).next().filter(|_| !root.is::<ModuleOp>(ir));
        let found = fingerprint(inner.unwrap_or(*module), &copy);
        if found != expected {
            let mut lines = expected.lines().zip(found.lines().chain(std::iter::repeat("")));
            let (before, after) = lines.find(|(before, after)| before != after).unwrap_or_default();
            return Err(failure(format!("\n  {}\nreads back as\n  {}", before.trim(), after.trim())));
        }
    }
    Ok(())
}

/// A text that shows all there is to an op, but for locations.
fn fingerprint(op: Op, ir: &Ir) -> String {
    op.to_text_with(ir, PrintOptions { generic: true, local_scope: true, ..PrintOptions::default() })
}
