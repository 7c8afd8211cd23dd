//! The data of a memory report, and its peaks.

use std::ops::RangeInclusive;

use irdl_ir::prelude::*;

use super::formulas::DynamicPeak;
use super::{ExplainedCopy, Place, Size, SizeSymbol, lifetimes};

/// The buffers and copies of a program on memrefs. [`Self::to_html`] draws it.
#[derive(Clone, Default, Debug)]
#[non_exhaustive]
pub struct MemoryReport {
    /// The functions that have a buffer or a copy, in the order of the text.
    pub functions: Vec<FunctionMemory>,
}

/// What one function allocates and copies itself, without the functions that it calls.
///
/// Time is counted in steps: the ops that touch a buffer, in the order of the text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FunctionMemory {
    /// The function's name, or `None` for the ops outside of any function.
    pub name: Option<String>,
    /// Where it stands.
    pub location: Location,
    /// The op of the input behind each step.
    pub steps: Vec<Place>,
    /// The steps of each outermost loop.
    pub loops: Vec<RangeInclusive<usize>>,
    /// The buffers, each arena before those in it.
    pub buffers: Vec<Buffer>,
    /// The copies, each with its step.
    pub copies: Vec<(usize, ExplainedCopy)>,
    /// What the symbols in its formulas stand for, other than its arguments and their sizes.
    pub symbols: Vec<SizeSymbol>,
    pub(super) dynamic_peak: Option<DynamicPeak>,
}

/// An allocation, or a view that has a part of an arena to itself.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Buffer {
    /// Its type.
    pub ty: Type,
    /// Its size.
    pub size: Size,
    /// Its bytes if they are dynamic, such as `512 × dim(%arg0, 0)`.
    pub formula: Option<String>,
    /// Where it is.
    pub storage: Storage,
    /// The steps during which it takes memory.
    pub held: RangeInclusive<usize>,
    /// The steps from its first use to its last, within `held`.
    pub used: RangeInclusive<usize>,
    /// What becomes of it.
    pub fate: Fate,
}

/// Where a [`Buffer`] is.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Storage {
    /// It is allocated on the heap, here or by a function that returns it.
    Heap,
    /// It is allocated on the stack.
    Stack,
    /// It is an allocation of bytes that is used only through `memref.view`s, which are buffers too.
    Arena,
    /// It is such a view.
    InArena {
        /// The arena's position among the buffers.
        arena: usize,
        /// How many of its bytes come before the view.
        offset: u64,
    },
}

/// What becomes of a [`Buffer`].
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Fate {
    /// It is freed, or goes with its arena or its stack frame.
    Freed,
    /// It may be returned.
    Returned,
    /// Nothing frees it.
    Kept,
}

/// How much memory a function needs, and when.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Peak {
    /// The most that is ever allocated, with all of each arena.
    pub size: Size,
    /// The same in bytes, if some sizes are dynamic, such as `max(512 × dim(%arg0, 0) + 64, 4096)`.
    pub formula: Option<String>,
    /// The first step at which the buffers, in arenas or not, are largest together.
    pub step: usize,
    /// Their size then. Without an arena, it is `size`.
    pub filled: Size,
    /// The positions of the buffers that are held then, other than arenas, the largest first.
    pub buffers: Vec<usize>,
}

impl MemoryReport {
    /// The report on `root`, which must be valid.
    pub fn new(ir: &Ir, root: impl Into<Op>) -> Self {
        let root: Op = root.into();
        let holders = root.walk::<Op>(ir).filter(|&op| op == root || op.is::<AnyFunctionLike>(ir));
        let functions = holders.map(|holder| lifetimes::survey(ir, holder));
        Self { functions: functions.filter(|it| !it.buffers.is_empty() || !it.copies.is_empty()).collect() }
    }
}

impl Buffer {
    pub(super) fn is_allocation(&self) -> bool {
        !matches!(self.storage, Storage::InArena { .. })
    }
}

impl FunctionMemory {
    /// For each step, the size of the buffers that `counts` accepts and that are held then.
    pub fn profile(&self, counts: impl Fn(&Buffer) -> bool) -> Vec<Size> {
        let mut changes = vec![(0i128, 0isize); self.steps.len() + 1];
        for Buffer { held, size, .. } in self.buffers.iter().filter(|buffer| counts(buffer)) {
            for (step, sign) in [(*held.start(), 1), (held.end() + 1, -1)] {
                changes[step].0 += sign as i128 * i128::from(size.bytes);
                changes[step].1 += sign * size.dynamic_count as isize;
            }
        }
        let sums = changes[..self.steps.len()].iter().scan((0, 0), |sum, change| {
            *sum = (sum.0 + change.0, sum.1 + change.1);
            Some(Size { bytes: sum.0.try_into().unwrap_or(u64::MAX), dynamic_count: sum.1 as usize })
        });
        sums.collect()
    }

    /// The peak. To choose its step, each dynamic size is taken to be 64.
    pub fn peak(&self) -> Peak {
        let held = self.profile(Buffer::is_allocation);
        let filled = self.profile(|it| it.storage != Storage::Arena);
        let step = (0..held.len()).rev().max_by_key(|&step| filled[step]).unwrap_or_default();
        let step = self.dynamic_peak.as_ref().map_or(step, |peak| peak.step);
        let formula = self.dynamic_peak.as_ref().map(|peak| peak.formula.clone());
        let is_held = |buffer: &Buffer| buffer.storage != Storage::Arena && buffer.held.contains(&step);
        let mut buffers: Vec<usize> =
            (0..self.buffers.len()).filter(|&it| is_held(&self.buffers[it])).collect();
        buffers.sort_by_key(|&index| std::cmp::Reverse(self.buffers[index].size));
        let size = held.into_iter().max().unwrap_or_default();
        let filled = filled.get(step).copied();
        Peak { size, formula, step, filled: filled.unwrap_or_default(), buffers }
    }

    /// How much the copies move if each runs once.
    pub fn copied(&self) -> Size {
        self.copies.iter().map(|(_, copy)| copy.size).sum()
    }
}
