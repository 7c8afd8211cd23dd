//! Cuts the parallel loops of a kernel into tasks, and shares those among threads.
//!
//! A task has a block of iterations of some loops, and all iterations of the others. Blocks serve the cache too: what a
//! task reads for one group of lanes is still there when it comes to the next.

use irdl_dialects::mixed::ToValue;
use irdl_dialects::scf::ParallelOp;
use irdl_ir::prelude::*;

use super::THREADS;
use super::nest::Nest;
use super::numbers::{Numbers, ONE, Range, ZERO};
use super::plan::{NEAR, Plan};

/// Waking other threads pays from about this many cycles on. So much work is split into some shares.
const THREADED_CYCLES: f64 = 160e3;
const SHARES_PER_THREADED_CYCLES: i64 = 4;

/// Enough to keep many threads busy. Each share allocates a panel.
const MOST_SHARES: i64 = 128;

/// A task should outweigh the divisions that find its place.
const TASK_CYCLES: f64 = 2e3;

/// About how many iterations share a panel before the next is copied.
const SHARING_ITERATIONS: f64 = 256.0;

/// The lanes of a task that transposes, whose lines must stay in the cache from one row to the next.
const TRANSPOSED_LANES: f64 = 32.0;

/// The fewest lanes of a task that reduces in bands, so that it reads long stretches.
const BANDED_LANES: f64 = 1024.0;

/// A loop of which each task takes `size` iterations. They make up whole tiles.
#[derive(Clone, Copy)]
struct Block {
    position: usize,
    size: i64,
}

pub(super) struct Tasks<'a> {
    nest: &'a Nest,
    plan: &'a Plan,
    /// The size of each loop.
    sizes: &'a [Mixed],
    is_threaded: bool,
    /// From the outermost, each with how many of it there are.
    blocks: Vec<(Block, Mixed)>,
}

impl<'a> Tasks<'a> {
    pub fn new(rewriter: &mut Rewriter<'_>, nest: &'a Nest, plan: &'a Plan, sizes: &'a [Mixed]) -> Self {
        let is_threaded = nest.sizes.contains(&DYNAMIC) || plan.cycles >= THREADED_CYCLES;
        let mut blocks: List<Block> = block_for_cache(nest, plan).into_iter().collect();
        if is_threaded {
            add_blocks_for_threads(nest, plan, &mut blocks);
        }
        let counted =
            |block: Block| (block, rewriter.ceil_quotient(sizes[block.position], block.size.into()));
        Self { nest, plan, sizes, is_threaded, blocks: blocks.into_iter().map(counted).collect() }
    }

    /// Emits `body` for the tasks of each share.
    pub fn share(&self, rewriter: &mut Rewriter<'_>, body: impl FnOnce(&mut Rewriter<'_>, Range)) {
        let task_count = self.blocks.iter().fold(ONE, |all, &(_, count)| rewriter.product(all, count));
        if !self.is_threaded || task_count == ONE {
            return body(rewriter, Range { start: ZERO, count: task_count });
        }
        let most_shares = self.most_shares(rewriter);
        let share_size = rewriter.ceil_quotient(task_count, most_shares);
        let share_count = rewriter.ceil_quotient(task_count, share_size);
        let [start, end, step] = [ZERO, share_count, ONE].map(|number| number.to_value(rewriter));
        let threads = ParallelOp::create(rewriter, &[start], &[end], &[step], |rewriter, share| {
            let tasks = Range::block(rewriter, share[0].into(), share_size, task_count);
            body(rewriter, tasks);
        });
        rewriter.set_attribute(threads, THREADS, Attribute::UNIT);
    }

    /// It is 1 if the work turns out small at run time.
    fn most_shares(&self, rewriter: &mut Rewriter<'_>) -> Mixed {
        let cycles_per_iteration = self.plan.cycles / self.nest.iterations(0..self.sizes.len());
        let unit = (THREADED_CYCLES / cycles_per_iteration).floor().max(1.0) as i64;
        let iterations = self.sizes.iter().fold(ONE, |all, &size| rewriter.product(all, size));
        let units = rewriter.quotient(iterations, unit.into());
        let shares = rewriter.product(units, SHARES_PER_THREADED_CYCLES.into());
        let shares = rewriter.least(shares, MOST_SHARES.into());
        rewriter.greatest(shares, ONE)
    }

    /// The iterations of each loop that `task` has.
    pub fn ranges(&self, rewriter: &mut Rewriter<'_>, mut task: Mixed) -> Vec<Range> {
        let mut ranges: Vec<Range> = self.sizes.iter().map(|&count| Range { start: ZERO, count }).collect();
        for (depth, &(Block { position, size }, count)) in self.blocks.iter().enumerate().rev() {
            let mut number = task;
            if depth > 0 {
                task = rewriter.quotient(task, count);
                let passed = rewriter.product(task, count);
                number = rewriter.difference(number, passed);
            }
            ranges[position] = Range::block(rewriter, number, size.into(), self.sizes[position]);
        }
        ranges
    }
}

impl Block {
    /// The smallest block that has these iterations.
    fn with_at_least(plan: &Plan, position: usize, iterations: f64) -> Self {
        let tile_size = plan.tile_size(position);
        let tile_count = (iterations / tile_size as f64).ceil().max(1.0) as i64;
        Self { position, size: tile_count.saturating_mul(tile_size as i64) }
    }

    fn cuts(self, nest: &Nest) -> bool {
        nest.sizes[self.position] == DYNAMIC || self.size < nest.sizes[self.position]
    }
}

fn block_for_cache(nest: &Nest, plan: &Plan) -> Option<Block> {
    let block = if let Some((&first, rest)) = plan.sharing_loops(nest).split_first() {
        let mut size = (SHARING_ITERATIONS / nest.iterations(rest.iter().copied())).ceil();
        if nest.sizes[first] != DYNAMIC {
            let whole = nest.iterations([first]);
            size = whole / (whole / size).round().max(1.0);
        }
        Block::with_at_least(plan, first, size)
    } else {
        let lanes = plan.lanes?.position;
        let is_scattered = nest.accesses.iter().any(|access| access.strides[lanes].unsigned_abs() > NEAR);
        if !is_scattered || !nest.reduction_loops().is_empty() || nest.parallel_loops().len() < 2 {
            return None;
        }
        Block::with_at_least(plan, lanes, TRANSPOSED_LANES)
    };
    Some(block).filter(|block| block.cuts(nest))
}

/// Cuts loops from the outermost on, until the tasks are many or small.
fn add_blocks_for_threads(nest: &Nest, plan: &Plan, blocks: &mut List<Block>) {
    let sharing = plan.sharing_loops(nest);
    // A dynamic size may well be 1, as that of a batch often is.
    let sure_count = |block: &Block| (nest.sizes[block.position] / block.size).max(1);
    let mut cycles = blocks.iter().fold(plan.cycles, |cycles, block| cycles / sure_count(block) as f64);
    for position in plan.loop_order(nest) {
        if sharing.contains(&position) || blocks.iter().any(|block| block.position == position) {
            continue;
        }
        cycles /= nest.iterations([position]);
        let is_banded = plan.band.is_some() && plan.lanes.is_some_and(|lanes| lanes.position == position);
        let fewest = if is_banded { BANDED_LANES } else { 1.0 };
        let block = Block::with_at_least(plan, position, fewest.max(TASK_CYCLES / cycles));
        if block.cuts(nest) {
            blocks.push(block);
        }
        let are_small = block.size > plan.tile_size(position) as i64 && !nest.sizes.contains(&DYNAMIC);
        if are_small || blocks.iter().map(sure_count).fold(1, i64::saturating_mul) >= MOST_SHARES {
            return;
        }
    }
}
