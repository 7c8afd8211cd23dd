//! Printing the ops of one large block on several threads.
//!
//! The ops are cut into runs. A fork of the printer turns each run into a fragment of text, and the main printer
//! writes the fragments in order:
//!
//! ```text
//! func.func @a() { ... }    // one thread
//! func.func @b() { ... }    // another
//! ```
//!
//! The output is byte for byte what one thread would write. That holds if an op's text does not depend on what was
//! printed before it, and each thing that could make it depend is dealt with:
//!
//! - The numbers of values are fixed beforehand; see [`super::names`].
//! - Aliases are chosen beforehand, by a survey. That runs on several threads too: each fork lists the types and
//!   attributes that it meets, and the main printer visits those lists in order, so it sees each for the first time
//!   where one thread would.
//! - `distinct` attributes and resources are numbered as they are printed. A fork that meets one throws its text
//!   away, and the main printer prints that run itself when its turn comes.

use std::sync::Arc;

use super::OpPrinter;
use crate::storage::Op;
use crate::storage::tasks::tasks_of;

impl OpPrinter<'_> {
    /// Writes each op on a line of its own, as one thread would.
    pub(super) fn lines_in_parallel(&mut self, ops: &[Op]) {
        let Self { ir, op, indentation, default_dialect, .. } = *self;
        // Whether the alias of a location goes before or after the program depends on all its uses.
        if self.is_surveying() && self.options().debug_info {
            return self.lines(ops.iter().copied());
        }
        let nested_count = ir.size_directly_inside(op).saturating_sub(ops.len());
        let Some(tasks) = tasks_of(ir, ops, nested_count) else { return self.lines(ops.iter().copied()) };
        let Some(team) = ir.threads.enlist() else { return self.lines(ops.iter().copied()) };

        let fork_printer = self.printer.forks();
        let names = Arc::clone(&self.names);
        let fork = || OpPrinter {
            indentation,
            default_dialect,
            ..OpPrinter::new(fork_printer(), ir, Arc::clone(&names), op)
        };
        if self.is_surveying() {
            let survey = |printer: &mut Self, task: &[Op]| {
                printer.lines(task.iter().copied());
                printer.take_findings()
            };
            return team.run(tasks, fork, survey, |findings| self.add_findings(findings));
        }
        let print = |printer: &mut Self, task| {
            printer.lines(<[Op]>::iter(task).copied());
            printer.take_fragment().ok_or(task)
        };
        team.run(tasks, fork, print, |fragment| match fragment {
            Ok(fragment) => {
                self.flush();
                if let (Some(output), Ok(())) = (&mut self.output, &self.outcome) {
                    self.outcome = fragment.write_to(output);
                }
            }
            Err(task) => self.lines(task.iter().copied()),
        });
    }
}
