//! Printing the ops of one large block on several threads.

use std::sync::Arc;

use super::OpPrinter;
use crate::Op;
use crate::threads::tasks_of;

impl OpPrinter<'_> {
    /// Writes each op on a line of its own, as one thread would.
    pub(super) fn share_lines(&mut self, ops: &[Op]) {
        let Self { ir, op, indentation, default_dialect, .. } = *self;
        // Where the alias of a location goes depends on all its uses.
        let can_share = !(self.is_surveying() && self.options().debug_info);
        let tasks =
            tasks_of(ir, ops, ir.size_directly_inside(op).saturating_sub(ops.len())).filter(|_| can_share);
        let Some((tasks, team)) = tasks.and_then(|tasks| Some((tasks, ir.threads.enlist()?))) else {
            return self.lines(ops.iter().copied());
        };
        let fork = self.printer.forks();
        let names = Arc::clone(&self.names);
        let fork = || OpPrinter {
            indentation,
            default_dialect,
            ..OpPrinter::new(fork(), ir, Arc::clone(&names), op)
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
            printer.take_passage().ok_or(task)
        };
        team.run(tasks, fork, print, |passage| match passage {
            Ok(passage) => {
                self.flush();
                if let (Some(output), Ok(())) = (&mut self.output, &self.outcome) {
                    self.outcome = passage.write_to(output);
                }
            }
            Err(task) => self.lines(task.iter().copied()),
        });
    }
}
