//! `--mlir-timing`.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::flags::TimingDisplay;
use crate::pass::{Instrumentation, PassDefinition, PassOutcome};
use crate::storage::{Ir, Op};

/// Adds up the time of each step. Its clones share one table.
#[derive(Clone)]
pub struct Timer {
    started: Instant,
    table: Rc<RefCell<Table>>,
}

#[derive(Default)]
struct Table {
    rows: Vec<Row>,
    /// The rows of the steps that are running, from the outside in, each with its start.
    open: Vec<(usize, Instant)>,
}

struct Row {
    name: &'static str,
    parent: Option<usize>,
    time: Duration,
}

impl Timer {
    pub fn new() -> Self {
        Self { started: Instant::now(), table: Rc::default() }
    }

    pub fn time<T>(&self, name: &'static str, step: impl FnOnce() -> T) -> T {
        self.start(name);
        let outcome = step();
        self.stop();
        outcome
    }

    fn start(&self, name: &'static str) {
        let Table { rows, open } = &mut *self.table.borrow_mut();
        let parent = open.last().map(|&(row, _)| row);
        let row = rows.iter().position(|row| row.name == name && row.parent == parent).unwrap_or_else(|| {
            rows.push(Row { name, parent, time: Duration::ZERO });
            rows.len() - 1
        });
        open.push((row, Instant::now()));
    }

    fn stop(&self) {
        let Table { rows, open } = &mut *self.table.borrow_mut();
        if let Some((row, started)) = open.pop() {
            rows[row].time += started.elapsed();
        }
    }

    /// The table, laid out as mlir-opt's is.
    pub fn report(&self, display: TimingDisplay) -> String {
        let total = self.started.elapsed();
        let table = self.table.borrow();
        let rule = format!("==={}===", "-".repeat(73));
        let title = "... Execution time report ...";
        let mut text = format!(
            "{rule}\n{title:>54}\n{rule}\n  Total Execution Time: {:.4} seconds\n\n",
            total.as_secs_f64()
        );
        text.push_str("  ----Wall Time----  ----Name----\n");
        let mut line = |time: Duration, depth: usize, name: &str| {
            let seconds = time.as_secs_f64();
            let share = 100.0 * time.div_duration_f64(total);
            let _ = writeln!(text, "{seconds:10.4} ({share:5.1}%)  {}{name}", "  ".repeat(depth));
        };
        match display {
            TimingDisplay::Tree => {
                for (row, depth) in table.depth_first() {
                    line(row.time, depth, row.name);
                }
            }
            TimingDisplay::List => {
                for (name, time) in table.slowest_first() {
                    line(time, 0, name);
                }
            }
        }
        let in_steps = table.children(None).map(|row| table.rows[row].time).sum();
        line(total.saturating_sub(in_steps), 0, "Rest");
        line(total, 0, "Total");
        text
    }
}

impl Table {
    fn children(&self, parent: Option<usize>) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.rows.len()).filter(move |&row| self.rows[row].parent == parent)
    }

    /// Each row with its depth, followed by the rows inside it.
    fn depth_first(&self) -> Vec<(&Row, usize)> {
        let mut ordered = Vec::new();
        let mut pending: Vec<(usize, usize)> = self.children(None).rev().map(|row| (row, 0)).collect();
        while let Some((row, depth)) = pending.pop() {
            ordered.push((&self.rows[row], depth));
            pending.extend(self.children(Some(row)).rev().map(|child| (child, depth + 1)));
        }
        ordered
    }

    /// The time of all steps of each name, wherever they ran.
    fn slowest_first(&self) -> Vec<(&'static str, Duration)> {
        let mut sums = BTreeMap::<&str, Duration>::new();
        for row in &self.rows {
            *sums.entry(row.name).or_default() += row.time;
        }
        let mut sums: Vec<_> = sums.into_iter().collect();
        sums.sort_by_key(|&(_, time)| Reverse(time));
        sums
    }
}

impl Instrumentation for Timer {
    fn before_pass(&mut self, pass: &'static PassDefinition, _: Op, _: &Ir) {
        self.start(pass.title);
    }

    fn after_pass(&mut self, _: &'static PassDefinition, _: Op, _: &Ir, _: PassOutcome) {
        self.stop();
    }
}
