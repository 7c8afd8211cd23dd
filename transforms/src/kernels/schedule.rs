//! The loops that go through the tiles of a kernel.
//!
//! ```text
//! scf.parallel over shares of the tasks    // only if there is work for several threads
//!   for each task
//!     for the outer parallel loops
//!       for each band of the reduction     // mostly one, which has all of it
//!         for each group of lanes
//!           copy the panel
//!           for the parallel loops that share the panel
//!             one tile
//! ```

use irdl_dialects::scf::IfOp;
use irdl_ir::prelude::*;

use super::buffers::{Buffer, Operands};
use super::nest::Nest;
use super::numbers::{Numbers, ONE, Range, ZERO, divides, for_each};
use super::plan::Plan;
use super::tasks::Tasks;
use super::tile::{Tile, distances};

struct Schedule<'a> {
    nest: &'a Nest,
    plan: &'a Plan,
}

pub(super) fn emit(rewriter: &mut Rewriter<'_>, nest: &Nest, plan: &Plan, operands: &Operands) {
    let accesses = nest.accesses.iter().zip(&operands.layouts);
    let merged = plan.step_sizes(nest).into_iter().zip(&operands.sizes);
    let tile = Tile {
        nest,
        plan,
        sizes: &operands.sizes,
        steps: merged.map(|(size, &whole)| if size == DYNAMIC { whole } else { size.into() }).collect(),
        buffers: accesses.map(|(access, layout)| Buffer::new(rewriter, access, layout)).collect(),
        indices: nest.sizes.iter().map(|_| ZERO).collect(),
        rows: [ZERO].into(),
        lanes: [ZERO].into(),
        preloaded: nest.inputs().iter().map(|_| None).collect(),
        panel: None,
    };
    let tasks = Tasks::new(rewriter, nest, plan, &operands.sizes);
    tasks.share(rewriter, |rewriter, share| {
        tile.with_panel(rewriter, |rewriter, tile| {
            for_each(rewriter, share.count, |rewriter, index| {
                let task = rewriter.sum(share.start, index);
                let ranges = tasks.ranges(rewriter, task);
                Schedule { nest, plan }.open(rewriter, &plan.loop_order(nest), &ranges, tile);
            });
        });
    });
}

impl Schedule<'_> {
    /// Opens `loops` around the tiles that go on from `tile`.
    fn open(&self, rewriter: &mut Rewriter<'_>, loops: &[usize], ranges: &[Range], tile: &Tile<'_>) {
        let Some((&position, inner)) = loops.split_first() else { return tile.emit(rewriter) };
        let mut tile = tile.clone();
        if inner.is_empty() && self.nest.reduction_loops().is_empty() {
            tile.preload(rewriter, position);
        }
        if self.plan.lanes.is_some_and(|lanes| lanes.position == position) {
            return self.open_bands(rewriter, loops, ranges, &tile);
        }
        let Range { start, count } = ranges[position];
        let tile_size = self.plan.tile_size(position);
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

    /// The bands follow one another, so each element still gets its steps in order.
    fn open_bands(&self, rewriter: &mut Rewriter<'_>, loops: &[usize], ranges: &[Range], tile: &Tile<'_>) {
        let Some(band) = self.plan.band else { return self.open_lanes(rewriter, loops, ranges, tile) };
        let whole = tile.steps[band.position];
        let size = Mixed::Static(band.count as i64);
        let band_count = rewriter.ceil_quotient(whole, size);
        for_each(rewriter, band_count, |rewriter, number| {
            let steps = Range::block(rewriter, number, size, whole);
            let mut tile = tile.at(rewriter, band.position, steps.start);
            tile.steps[band.position] = steps.count;
            self.open_lanes(rewriter, loops, ranges, &tile);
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
