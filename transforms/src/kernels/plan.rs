//! Chooses the shape of a tile, by estimating the cycles that each choice takes.
//!
//! A tile is what the registers hold during a reduction: some *rows* along one parallel loop, each with some *lanes*
//! along another. For a matrix product that is 4 rows of 8 columns, and each step of the sum loads only 4 + 8 numbers
//! for its 32 products.
//!
//! An input that many tiles read in the same way can first be copied into a *panel*, which has the lanes of each step
//! side by side and the steps one after another. That pays if the lanes lie far apart, as in a transposed matrix or a
//! convolution's filter, or if the steps do.
//!
//! The machine is taken to have 16 vector registers of 16 bytes. The choice affects only the speed.

use irdl_ir::prelude::*;

use super::nest::{Access, Nest};
use super::payload::widest_vector_element;

const REGISTER_BYTES: usize = 16;

/// The registers that may hold results. The others are for the inputs of one step.
const MOST_ACCUMULATORS: usize = 8;
const MOST_ROWS: usize = 4;

/// The size of the fastest cache, and the most that a panel may take.
const CACHE_BYTES: f64 = 32e3;
const MOST_PANEL_BYTES: f64 = 4e6;

/// Cycles, where the processor can overlap the work.
const OPERATION: f64 = 0.3;
const LOAD: f64 = 0.4;
const STORE: f64 = 1.0;
const SHUFFLE: f64 = 0.4;
const CACHE_MISS: f64 = 4.0;
const LOOP_STEP: f64 = 0.7;
const LOOP_ENTRY: f64 = 4.0;
const ALLOCATION: f64 = 500.0;
/// An op on scalars that no vector instruction does is mostly a division or a call.
const SLOW_OPERATION: f64 = 4.0;
/// How long a step of a reduction waits for the one before.
const LATENCY: f64 = 3.0;

/// Some iterations of one loop, which a tile has together.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Group {
    pub position: usize,
    pub count: usize,
}

#[derive(Clone)]
pub(super) struct Plan {
    /// Without lanes, the code works on scalars.
    pub lanes: Option<Group>,
    pub rows: Option<Group>,
    /// The position among the accesses of the input that is copied into a panel.
    pub packed: Option<usize>,
    /// About how long one thread takes.
    pub cycles: f64,
}

impl Plan {
    pub fn best(ir: &Ir, nest: &Nest) -> Self {
        let parallel = nest.parallel_loops();
        let reduces = !nest.reduction_loops().is_empty();
        let operations = nest.op.payload(ir).ops(ir).count() as f64 - 1.0;
        let mut choices = vec![(None, 1)];
        let mut operation = SLOW_OPERATION;
        // Of equal choices the first is taken, which is along the inner loop.
        for &position in parallel.iter().rev() {
            let Some(bytes) = widest_vector_element(ir, nest, position) else { continue };
            operation = OPERATION;
            for registers in if reduces { &[2, 1, 4][..] } else { &[2, 1] } {
                choices
                    .push((Some(Group { position, count: registers * REGISTER_BYTES / bytes }), *registers));
            }
        }
        let mut best = Self { lanes: None, rows: None, packed: None, cycles: f64::INFINITY };
        for (lanes, registers) in choices {
            let most_rows = MOST_ROWS.min(MOST_ACCUMULATORS / registers / nest.outputs().len());
            let is_free = |position: &&usize| reduces && lanes.is_none_or(|it| it.position != **position);
            let groups = parallel.iter().rev().filter(is_free).flat_map(|&position| {
                (2..=most_rows).rev().map(move |count| Some(Group { position, count }))
            });
            for rows in [None].into_iter().chain(groups) {
                let varies =
                    |input: &usize| lanes.is_some_and(|it| nest.accesses[*input].strides[it.position] != 0);
                let packable = (0..nest.input_count).filter(|input| reduces && varies(input));
                for packed in [None].into_iter().chain(packable.map(Some)) {
                    let mut plan = Self { lanes, rows, packed, cycles: 0.0 };
                    let estimate = Estimate {
                        nest,
                        plan: &plan,
                        registers: registers as f64,
                        work: operations * operation,
                    };
                    plan.cycles = estimate.total();
                    if plan.cycles < best.cycles {
                        best = plan;
                    }
                }
            }
        }
        best
    }

    pub fn lane_count(&self) -> usize {
        self.lanes.map_or(1, |lanes| lanes.count)
    }

    /// The parallel loops whose iterations all read the same panel.
    pub fn sharing_loops(&self, nest: &Nest) -> List<usize> {
        let shares =
            |position: &usize| self.packed.is_some_and(|input| nest.accesses[input].strides[*position] == 0);
        nest.parallel_loops().into_iter().filter(shares).collect()
    }

    /// How many elements each loop moves in the panel.
    pub fn panel_strides(&self, nest: &Nest) -> List<i64> {
        let mut strides: List<i64> = nest.sizes.iter().map(|_| 0).collect();
        let mut stride = self.lane_count() as i64;
        for position in nest.reduction_loops().into_iter().rev() {
            strides[position] = stride;
            let is_dynamic = stride == DYNAMIC || nest.sizes[position] == DYNAMIC;
            stride = if is_dynamic { DYNAMIC } else { stride.saturating_mul(nest.sizes[position]) };
        }
        strides
    }

    /// The sizes of the loops in a tile, where reduction loops that read on without a gap are one.
    pub fn step_sizes(&self, nest: &Nest) -> List<i64> {
        let panel = self.panel_strides(nest);
        let mut strides: Vec<&[i64]> = nest.inputs().iter().map(|input| &input.strides[..]).collect();
        if let Some(input) = self.packed {
            strides[input] = &panel;
        }
        nest.merged_sizes(&nest.reduction_loops(), &strides)
    }
}

struct Estimate<'a> {
    nest: &'a Nest,
    plan: &'a Plan,
    /// How many registers the lanes of a row take.
    registers: f64,
    /// The cycles of the payload on one register.
    work: f64,
}

impl Estimate<'_> {
    fn total(&self) -> f64 {
        let Self { nest, plan, .. } = *self;
        let sharing = plan.sharing_loops(nest);
        let steps = nest.iterations(nest.reduction_loops());
        if plan.packed.is_some() {
            let is_too_large = steps * self.registers * REGISTER_BYTES as f64 > MOST_PANEL_BYTES;
            if is_too_large
                || sharing.is_empty()
                || plan.rows.is_some_and(|rows| !sharing.contains(&rows.position))
            {
                return f64::INFINITY;
            }
        }
        let tiles_along = |position: usize| {
            let count = plan.rows.filter(|rows| rows.position == position).map_or(1, |rows| rows.count);
            (nest.iterations([position]) / count as f64).ceil()
        };
        let others = nest
            .parallel_loops()
            .into_iter()
            .filter(|&it| plan.lanes.is_none_or(|lanes| lanes.position != it));
        let columns: f64 = others.map(tiles_along).product();
        let Some(lanes) = plan.lanes else { return columns * self.tile(false) };

        let tiles_per_panel: f64 = sharing.into_iter().map(tiles_along).product();
        let with_packing = |is_partial: bool| {
            let copy = |input: usize| {
                steps * (self.load(&nest.accesses[input], is_partial) + self.registers * STORE + LOOP_STEP)
            };
            self.tile(is_partial) + plan.packed.map_or(0.0, copy) / tiles_per_panel
        };
        let size = nest.iterations([lanes.position]);
        let left_over = size % lanes.count as f64;
        let rest = match left_over {
            0.0 => 0.0,
            _ if steps > 1.0 => with_packing(true),
            _ => LOOP_ENTRY + left_over * self.tile(false) / self.registers,
        };
        plan.packed.map_or(0.0, |_| ALLOCATION)
            + columns * ((size / lanes.count as f64).floor() * with_packing(false) + rest)
    }

    /// The cycles of one tile. A partial one has fewer iterations left than lanes, so it moves elements one by one.
    fn tile(&self, is_partial: bool) -> f64 {
        let Self { nest, plan, registers, .. } = *self;
        let rows = plan.rows.map_or(1.0, |rows| rows.count as f64);
        let mut step = rows * registers * self.work + LOOP_STEP;
        for (position, input) in nest.inputs().iter().enumerate() {
            let copies =
                if plan.rows.is_some_and(|rows| input.strides[rows.position] != 0) { rows } else { 1.0 };
            step += copies
                * if plan.packed == Some(position) { registers * LOAD } else { self.load(input, is_partial) };
        }
        let store = |output: &Access| match plan.lanes {
            Some(lanes) if is_partial || output.strides[lanes.position] != 1 => {
                lanes.count as f64 * (STORE + SHUFFLE)
            }
            _ => registers * STORE,
        };
        let stores = rows * nest.outputs().iter().map(store).sum::<f64>();
        let reductions = nest.reduction_loops();
        let Some(&innermost) = reductions.last() else { return step + stores };
        let steps = nest.iterations(reductions);
        let run = match plan.step_sizes(nest)[innermost] {
            DYNAMIC => nest.iterations([innermost]),
            size => size as f64,
        };
        steps * step.max(LATENCY) + steps / run * LOOP_ENTRY + 2.0 * stores
    }

    /// The cycles to load the lanes of one row.
    fn load(&self, input: &Access, is_partial: bool) -> f64 {
        let Some(lanes) = self.plan.lanes else { return LOAD + self.misses(input) };
        let moves = match input.strides[lanes.position] {
            0 => LOAD + SHUFFLE,
            1 if !is_partial => self.registers * LOAD,
            _ => lanes.count as f64 * (LOAD + SHUFFLE),
        };
        moves + self.misses(input)
    }

    /// The cycles lost in a step if each goes to a new line of the cache, and the lines of a tile do not all fit.
    fn misses(&self, input: &Access) -> f64 {
        const LINE_BYTES: f64 = 64.0;
        const NEAR: u64 = 16;
        let reductions = self.nest.reduction_loops();
        let jumps = reductions.last().is_some_and(|&position| input.strides[position].unsigned_abs() > NEAR);
        let is_dynamic = reductions.iter().any(|&position| self.nest.sizes[position] == DYNAMIC);
        if jumps && (is_dynamic || self.nest.iterations(reductions) * LINE_BYTES > CACHE_BYTES / 4.0) {
            CACHE_MISS
        } else {
            0.0
        }
    }
}
