//! The loops that go through the tiles of a kernel.
//!
//! ```text
//! scf.parallel over shares of the tasks    // only if there is work for several threads
//!   for each task                          // a block of iterations of the outermost loops
//!     for the outer parallel loops
//!       for each group of lanes
//!         copy the panel
//!         for the parallel loops that share the panel
//!           one tile
//! ```
//!
//! The loops that share a panel are cut into blocks, so that what they read of the other inputs is still in the cache
//! when the next panel needs it.

use irdl_dialects::mixed::ToValue;
use irdl_dialects::scf::{IfOp, ParallelOp};
use irdl_ir::prelude::*;

use super::THREADS;
use super::buffers::{Buffer, Operands};
use super::nest::Nest;
use super::numbers::{Numbers, ONE, ZERO, for_each};
use super::plan::Plan;
use super::tile::{Tile, distances};

/// Waking other threads pays from about this many cycles on, and each share has at least a part of that.
const THREADED_CYCLES: f64 = 160e3;
const SHARE_CYCLES: f64 = 40e3;

/// Enough to keep many threads busy. Each share allocates a panel.
const MOST_SHARES: i64 = 128;

/// About how many iterations share a panel before the next is copied.
const SHARING_ITERATIONS: f64 = 256.0;

/// Iterations that are still to be gone through, of one loop.
#[derive(Clone, Copy)]
struct Range {
    start: Mixed,
    count: Mixed,
}

/// A loop of which each task takes `size` iterations.
#[derive(Clone, Copy)]
struct Block {
    position: usize,
    size: i64,
}

struct Schedule<'a> {
    nest: &'a Nest,
    plan: &'a Plan,
    /// The parallel loops, from the outermost.
    order: List<usize>,
}

pub(super) fn emit(rewriter: &mut Rewriter<'_>, nest: &Nest, plan: &Plan, operands: &Operands) {
    let accesses = nest.accesses.iter().zip(&operands.layouts);
    let tile = Tile {
        nest,
        plan,
        sizes: &operands.sizes,
        buffers: accesses.map(|(access, layout)| Buffer::new(rewriter, access, layout)).collect(),
        indices: nest.sizes.iter().map(|_| ZERO).collect(),
        rows: [ZERO].into(),
        lanes: [ZERO].into(),
        preloaded: nest.inputs().iter().map(|_| None).collect(),
        panel: None,
    };
    let sharing = plan.sharing_loops(nest);
    let mut order = nest.parallel_loops();
    order.sort_by_key(|position| {
        (sharing.contains(position), plan.lanes.is_some_and(|it| it.position == *position))
    });
    let schedule = Schedule { nest, plan, order };
    let is_dynamic = nest.sizes.contains(&DYNAMIC);
    let is_threaded = (is_dynamic || plan.cycles >= THREADED_CYCLES) && !schedule.order.is_empty();
    let blocks = schedule.blocks(&sharing, is_threaded);

    let counts: List<Mixed> = blocks
        .iter()
        .map(|block| rewriter.ceil_quotient(operands.sizes[block.position], block.size.into()))
        .collect();
    let task_count = counts.iter().fold(ONE, |all, &count| rewriter.product(all, count));
    let run_tasks = |rewriter: &mut Rewriter<'_>, tasks: Range| {
        tile.with_panel(rewriter, |rewriter, tile| {
            for_each(rewriter, tasks.count, |rewriter, index| {
                let task = rewriter.sum(tasks.start, index);
                let ranges = ranges_of_task(rewriter, task, &blocks, &counts, &operands.sizes);
                schedule.open(rewriter, &schedule.order, &ranges, tile);
            });
        });
    };
    if !is_threaded || task_count == ONE {
        return run_tasks(rewriter, Range { start: ZERO, count: task_count });
    }
    let share_count = share_count(rewriter, nest, plan, &operands.sizes);
    let share_size = rewriter.ceil_quotient(task_count, share_count);
    let share_count = rewriter.ceil_quotient(task_count, share_size);
    let [start, end, step] = [ZERO, share_count, ONE].map(|number| number.to_value(rewriter));
    let threads = ParallelOp::create(rewriter, &[start], &[end], &[step], |rewriter, share| {
        let tasks = block_of(rewriter, share[0].into(), share_size, task_count);
        run_tasks(rewriter, tasks);
    });
    rewriter.set_attribute(threads, THREADS, Attribute::UNIT);
}

/// Into how many shares the work can be split. If it turns out small at run time, that is one.
fn share_count(rewriter: &mut Rewriter<'_>, nest: &Nest, plan: &Plan, sizes: &[Mixed]) -> Mixed {
    let iterations_in =
        |cycles: f64| (cycles / plan.cycles * nest.iterations(0..sizes.len())).ceil().max(1.0) as i64;
    let iterations = sizes.iter().fold(ONE, |all, &size| rewriter.product(all, size));
    let units = rewriter.quotient(iterations, iterations_in(THREADED_CYCLES).into());
    let shares = rewriter.product(units, ((THREADED_CYCLES / SHARE_CYCLES) as i64).into());
    let shares = rewriter.least(shares, MOST_SHARES.into());
    rewriter.greatest(shares, ONE)
}

/// The block with this `number`, of `whole` iterations in blocks of `size`.
fn block_of(rewriter: &mut Rewriter<'_>, number: Mixed, size: Mixed, whole: Mixed) -> Range {
    let start = rewriter.product(number, size);
    if divides(size, whole) {
        return Range { start, count: size };
    }
    let rest = rewriter.difference(whole, start);
    Range { start, count: rewriter.least(rest, size) }
}

fn divides(size: Mixed, whole: Mixed) -> bool {
    size == ONE
        || matches!((size, whole), (Mixed::Static(size), Mixed::Static(whole)) if whole % size.max(1) == 0)
}

/// The iterations of each loop that `task` has. `counts` tells how many of each of `blocks` there are.
fn ranges_of_task(
    rewriter: &mut Rewriter<'_>,
    mut task: Mixed,
    blocks: &[Block],
    counts: &[Mixed],
    sizes: &[Mixed],
) -> Vec<Range> {
    let mut ranges: Vec<Range> = sizes.iter().map(|&count| Range { start: ZERO, count }).collect();
    for (depth, (block, &count)) in blocks.iter().zip(counts).enumerate().rev() {
        let mut number = task;
        if depth > 0 {
            task = rewriter.quotient(task, count);
            let passed = rewriter.product(task, count);
            number = rewriter.difference(number, passed);
        }
        ranges[block.position] = block_of(rewriter, number, block.size.into(), sizes[block.position]);
    }
    ranges
}

impl Schedule<'_> {
    /// How many iterations of the loop at `position` a tile has.
    fn tile_size(&self, position: usize) -> usize {
        let mut groups = self.plan.lanes.into_iter().chain(self.plan.rows);
        groups.find(|group| group.position == position).map_or(1, |group| group.count)
    }

    /// The loops that are cut into tasks, from the outermost. Each block is made of whole tiles.
    fn blocks(&self, sharing: &[usize], is_threaded: bool) -> List<Block> {
        let nest = self.nest;
        let block = |position: usize, iterations: f64| {
            let tile_size = self.tile_size(position);
            Block {
                position,
                size: ((iterations / tile_size as f64).ceil().max(1.0) as i64)
                    .saturating_mul(tile_size as i64),
            }
        };
        let mut blocks = List::new();
        if let Some((&first, rest)) = sharing.split_first() {
            let size = (SHARING_ITERATIONS / nest.iterations(rest.iter().copied())).ceil();
            let count = (nest.iterations([first]) / size).round();
            let even_size =
                if nest.sizes[first] == DYNAMIC { size } else { nest.iterations([first]) / count.max(1.0) };
            blocks.push(block(first, even_size));
        }
        let mut task_count = 1.0;
        for &position in self.order.iter().filter(|position| !sharing.contains(position)) {
            let is_dynamic = nest.sizes[position] == DYNAMIC;
            if !is_threaded || task_count >= MOST_SHARES as f64 {
                break;
            }
            // A task should outweigh the divisions that find its place.
            const TASK_CYCLES: f64 = 2e3;
            let size = nest.iterations([position]);
            let inner = self.order.iter().skip_while(|&&it| it != position).count();
            let outer = nest.iterations(self.order[..self.order.len() - inner].iter().copied());
            let cut = block(position, TASK_CYCLES * outer * size / self.plan.cycles);
            if is_dynamic || (cut.size as f64) < size {
                blocks.push(cut);
            }
            if cut.size > self.tile_size(position) as i64 && !nest.sizes.contains(&DYNAMIC) {
                break;
            }
            // A dynamic size may well be 1, as that of a batch often is.
            task_count *= if is_dynamic { 1.0 } else { size / cut.size as f64 };
        }
        blocks
    }

    /// Opens `loops` around the tiles that go on from `tile`.
    fn open(&self, rewriter: &mut Rewriter<'_>, loops: &[usize], ranges: &[Range], tile: &Tile<'_>) {
        let Some((&position, inner)) = loops.split_first() else { return tile.emit(rewriter) };
        let mut tile = tile.clone();
        if inner.is_empty() && self.nest.reduction_loops().is_empty() {
            tile.preload(rewriter, position);
        }
        if self.plan.lanes.is_some_and(|lanes| lanes.position == position) {
            return self.open_lanes(rewriter, loops, ranges, &tile);
        }
        let Range { start, count } = ranges[position];
        let tile_size = self.tile_size(position);
        let step = Mixed::Static(tile_size as i64);
        let tile_count = rewriter.ceil_quotient(count, step);
        for_each(rewriter, tile_count, |rewriter, number| {
            let index = rewriter.advanced(start, number, step);
            let mut tile = tile.at(rewriter, position, index);
            if tile_size > 1 {
                let is_full = divides(step, tile.sizes[position]);
                let last = if is_full {
                    None
                } else {
                    Some(distance_to_last(rewriter, index, tile.sizes[position]))
                };
                tile.rows = distances(rewriter, tile_size, last);
            }
            self.open(rewriter, inner, ranges, &tile);
        });
    }

    /// Goes through the first of `loops` in full vectors, and then through what is left of it.
    fn open_lanes(&self, rewriter: &mut Rewriter<'_>, loops: &[usize], ranges: &[Range], tile: &Tile<'_>) {
        let position = loops[0];
        let lane_count = self.plan.lane_count();
        let run = |rewriter: &mut Rewriter<'_>, index: Mixed, lanes: List<Mixed>| {
            let mut tile = Tile { lanes, ..tile.at(rewriter, position, index) };
            tile.pack(rewriter);
            self.open(rewriter, &loops[1..], ranges, &tile);
        };
        let Range { start, count } = ranges[position];
        let step = Mixed::Static(lane_count as i64);
        let full_count = rewriter.quotient(count, step);
        for_each(rewriter, full_count, |rewriter, number| {
            let index = rewriter.advanced(start, number, step);
            let lanes = distances(rewriter, lane_count, None);
            run(rewriter, index, lanes);
        });
        let size = tile.sizes[position];
        if divides(step, size) {
            return;
        }
        let done = rewriter.product(full_count, step);
        let left_over = rewriter.difference(count, done);
        if self.nest.reduction_loops().is_empty() {
            let first = rewriter.sum(start, done);
            return for_each(rewriter, left_over, |rewriter, number| {
                let index = rewriter.sum(first, number);
                run(rewriter, index, [ZERO].into());
            });
        }
        // Only the last block has a partial tile, so its place follows from the size of the whole loop.
        let partial = |rewriter: &mut Rewriter<'_>| {
            let tiles_before = rewriter.quotient(size, step);
            let index = rewriter.product(tiles_before, step);
            let last = distance_to_last(rewriter, index, size);
            let lanes = distances(rewriter, lane_count, Some(last));
            run(rewriter, index, lanes);
        };
        if let Mixed::Static(_) = left_over {
            return partial(rewriter);
        }
        let is_needed = rewriter.is_less(ZERO, left_over);
        IfOp::create_then(rewriter, is_needed, partial);
    }
}

fn distance_to_last(rewriter: &mut Rewriter<'_>, index: Mixed, size: Mixed) -> Mixed {
    let last = rewriter.difference(size, ONE);
    rewriter.difference(last, index)
}
