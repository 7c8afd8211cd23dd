//! A rough model of how many cycles a plan takes. It only has to tell the better plans from the worse.

use irdl_ir::prelude::*;

use super::nest::{Access, Nest};
use super::plan::{NEAR, Plan, REGISTER_BYTES};

/// How many far places a loop can read along before they push each other out of the cache.
const MOST_STREAMS: usize = 8;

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

/// The cycles of the payload on one register.
pub(super) fn payload_cycles(ir: &Ir, nest: &Nest, has_vector_instructions: bool) -> f64 {
    let operations = nest.op.payload(ir).ops(ir).count() - 1;
    operations as f64 * if has_vector_instructions { OPERATION } else { SLOW_OPERATION }
}

pub(super) struct Estimate<'a> {
    pub nest: &'a Nest,
    pub plan: &'a Plan,
    /// How many registers the lanes of a row take.
    pub registers: f64,
    /// The cycles of the payload on one register.
    pub work: f64,
}

impl Estimate<'_> {
    pub fn total(&self) -> f64 {
        let Self { nest, plan, .. } = *self;
        let sharing = plan.sharing_loops(nest);
        let steps = nest.iterations(nest.reduction_loops());
        let is_static = !nest.reduction_loops().iter().any(|&position| nest.sizes[position] == DYNAMIC);
        if plan.packed.is_some()
            && is_static
            && steps * self.registers * REGISTER_BYTES as f64 > MOST_PANEL_BYTES
        {
            return f64::INFINITY;
        }
        let tiles_along =
            |position: usize| (nest.iterations([position]) / plan.tile_size(position) as f64).ceil();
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
        if let Some(band) = plan.band {
            return steps * step + steps / band.count as f64 * (LOOP_ENTRY + 2.0 * stores);
        }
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
            stride if stride.unsigned_abs() > NEAR && lanes.count > MOST_STREAMS => {
                lanes.count as f64 * CACHE_MISS / 2.0
            }
            _ => lanes.count as f64 * (LOAD + SHUFFLE),
        };
        let reads_in_order = self.plan.band.is_some() && input.strides[lanes.position] == 1;
        let is_long = self.nest.iterations([lanes.position]) >= 8.0 * lanes.count as f64;
        if reads_in_order && is_long { moves } else { moves + self.misses(input) }
    }

    /// The cycles lost in a step if each goes to a new line of the cache, and the lines of a tile do not all fit.
    fn misses(&self, input: &Access) -> f64 {
        const LINE_BYTES: f64 = 64.0;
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
