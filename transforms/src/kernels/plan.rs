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
//! If the steps lie far apart and no panel would be used twice, as in the sums of a matrix's columns, the reduction can be
//! cut into *bands* of a few steps. All tiles of a row then run one band before the next, and so read memory in order.
//!
//! The machine is taken to have 16 vector registers of 16 bytes. The choice affects only the speed.

use irdl_ir::prelude::*;

use super::estimate::{Estimate, payload_cycles};
use super::nest::Nest;
use super::payload::widest_vector_element;

pub(super) const REGISTER_BYTES: usize = 16;

/// The registers that may hold results. The others are for the inputs of one step.
const MOST_ACCUMULATORS: usize = 8;
const MOST_ROWS: usize = 4;

/// How many steps a band has. Each reads a stream of its own, and a cache keeps only so many apart.
const BAND_STEPS: usize = 8;

/// Elements that are further apart than this lie on different lines of the cache.
pub(super) const NEAR: u64 = 16;

/// Some iterations of one loop, which a tile has together.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Group {
    pub position: usize,
    pub count: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// Without lanes, the code works on scalars.
    pub lanes: Option<Group>,
    pub rows: Option<Group>,
    /// The position among the accesses of the input that is copied into a panel.
    pub packed: Option<usize>,
    /// The steps of the reduction that a tile runs at a time, if not all.
    pub band: Option<Group>,
    /// About how long one thread takes.
    pub cycles: f64,
}

impl Plan {
    pub fn best(ir: &Ir, nest: &Nest) -> Self {
        let parallel = nest.parallel_loops();
        let reduces = !nest.reduction_loops().is_empty();
        let mut choices = vec![(None, 1)];
        // Of equal choices the first is taken, which is along the inner loop.
        for &position in parallel.iter().rev() {
            let Some(bytes) = widest_vector_element(ir, nest, position) else { continue };
            for &registers in if reduces { &[2, 1, 4][..] } else { &[2, 1] } {
                choices
                    .push((Some(Group { position, count: registers * REGISTER_BYTES / bytes }), registers));
            }
        }
        let work = payload_cycles(ir, nest, choices.len() > 1);
        let mut best = Self { lanes: None, rows: None, packed: None, band: None, cycles: f64::INFINITY };
        for (lanes, registers) in choices {
            let most_rows = MOST_ROWS.min(MOST_ACCUMULATORS / registers / nest.outputs().len());
            let mut all_rows = vec![None];
            for &position in parallel.iter().rev() {
                if reduces && lanes.is_none_or(|lanes| lanes.position != position) {
                    all_rows.extend((2..=most_rows).rev().map(|count| Some(Group { position, count })));
                }
            }
            for rows in all_rows {
                for mut plan in (Self { lanes, rows, packed: None, band: None, cycles: 0.0 }).variants(nest) {
                    plan.cycles = Estimate { nest, plan: &plan, registers: registers as f64, work }.total();
                    if plan.cycles < best.cycles {
                        best = plan;
                    }
                }
            }
        }
        best
    }

    /// This plan, and those that differ from it by a panel or by bands.
    fn variants(self, nest: &Nest) -> Vec<Self> {
        let mut variants = vec![self];
        let reductions = nest.reduction_loops();
        let Some(lanes) = self.lanes.filter(|_| !reductions.is_empty()) else { return variants };
        for (input, access) in nest.inputs().iter().enumerate() {
            let plan = Self { packed: Some(input), ..self };
            let sharing = plan.sharing_loops(nest);
            let is_shared =
                !sharing.is_empty() && self.rows.is_none_or(|rows| sharing.contains(&rows.position));
            if access.strides[lanes.position] != 0 && is_shared {
                variants.push(plan);
            }
        }
        if let [position] = *reductions {
            variants.push(Self { band: Some(Group { position, count: BAND_STEPS }), ..self });
        }
        variants
    }

    /// How many iterations of the parallel loop at `position` a tile has.
    pub fn tile_size(&self, position: usize) -> usize {
        let mut groups = self.lanes.into_iter().chain(self.rows);
        groups.find(|group| group.position == position).map_or(1, |group| group.count)
    }

    /// The parallel loops from the outermost. That of the lanes is inside all others that do not share a panel.
    pub fn loop_order(&self, nest: &Nest) -> List<usize> {
        let sharing = self.sharing_loops(nest);
        let has_lanes = |position: usize| self.lanes.is_some_and(|lanes| lanes.position == position);
        let mut order = nest.parallel_loops();
        order.sort_by_key(|&position| (sharing.contains(&position), has_lanes(position)));
        order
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
