//! The code of one tile: it loads its part of the outputs, runs the whole reduction in registers, and stores that part.
//!
//! At the end of a loop, a tile may have more rows or lanes than iterations are left. The spare ones repeat the last
//! iteration. All loads of a tile come before its stores, so they compute the same value again, and store it to the same
//! place. No element outside the operands is touched, and nothing can fail that would not have failed anyway.

use irdl_dialects::memref::{AllocOp, DeallocOp};
use irdl_dialects::vector::{ExtractOp, FromElementsOp};
use irdl_ir::prelude::*;

use super::buffers::{Buffer, Place};
use super::nest::Nest;
use super::numbers::{Numbers, ONE, ZERO, repeat_at_least_once};
use super::payload::{Lanes, evaluate};
use super::plan::Plan;

/// A line of the cache, so that no vector of a panel lies across two.
const PANEL_ALIGNMENT: i64 = 64;

/// A tile, as far as the loops around it have been opened.
#[derive(Clone)]
pub(super) struct Tile<'a> {
    pub nest: &'a Nest,
    pub plan: &'a Plan,
    /// The size of each loop.
    pub sizes: &'a [Mixed],
    /// How many iterations of each reduction loop the tile runs.
    pub steps: List<Mixed>,
    /// One for each access. Each starts at the tile's first iteration.
    pub buffers: Vec<Buffer>,
    /// The index of each loop in that iteration.
    pub indices: List<Mixed>,
    /// How many iterations after the first each row is, and each lane.
    pub rows: List<Mixed>,
    pub lanes: List<Mixed>,
    /// The elements of the inputs that were loaded before the innermost loop.
    pub preloaded: List<Option<Lanes>>,
    /// The memory into which the packed input is copied. Each thread has its own.
    pub panel: Option<Buffer>,
}

/// How many iterations after the first each of `count` is, if none may be more than `last` after it.
pub(super) fn distances(rewriter: &mut Rewriter<'_>, count: usize, last: Option<Mixed>) -> List<Mixed> {
    let distance =
        |at: i64| last.filter(|_| at > 0).map_or(at.into(), |last| rewriter.least(at.into(), last));
    (0..count as i64).map(distance).collect()
}

impl Tile<'_> {
    /// The tile that starts `index` iterations later in the loop at `position`.
    pub fn at(&self, rewriter: &mut Rewriter<'_>, position: usize, index: Mixed) -> Self {
        let mut tile = self.clone();
        tile.indices[position] = rewriter.sum(self.indices[position], index);
        for buffer in &mut tile.buffers {
            buffer.start = rewriter.advanced(buffer.start, index, buffer.strides[position]);
        }
        tile
    }

    /// Loads the inputs that do not depend on the loop at `position`, which is the only one left.
    pub fn preload(&mut self, rewriter: &mut Rewriter<'_>, position: usize) {
        for (buffer, element) in self.buffers.iter().zip(self.preloaded.iter_mut()) {
            if buffer.strides[position] == ZERO {
                *element = Some(Lanes::Same(buffer.load(rewriter, Place::at(buffer.start))));
            }
        }
    }

    /// Runs `body` on a tile that has memory for a panel, if the plan needs that.
    pub fn with_panel(&self, rewriter: &mut Rewriter<'_>, body: impl FnOnce(&mut Rewriter<'_>, &Self)) {
        let Some(input) = self.plan.packed else { return body(rewriter, self) };
        let mut strides: List<Mixed> = self.sizes.iter().map(|_| ZERO).collect();
        let mut size = Mixed::Static(self.plan.lane_count() as i64);
        for position in self.nest.reduction_loops().into_iter().rev() {
            strides[position] = size;
            size = rewriter.product(size, self.sizes[position]);
        }
        let (shape, dynamic_sizes) = Mixed::split(&[size]);
        let ty = MemRefType::new(rewriter, &shape, self.buffers[input].element_type(rewriter), None, None);
        let allocation = AllocOp::builder(&dynamic_sizes, &[]).alignment(PANEL_ALIGNMENT);
        let memref = allocation.build_as(rewriter, ty).memref(rewriter);
        body(rewriter, &Self { panel: Some(Buffer { memref, start: ZERO, strides }), ..self.clone() });
        DeallocOp::builder(memref).build(rewriter);
    }

    /// Copies the lanes of the packed input into the panel, which then takes its place.
    pub fn pack(&mut self, rewriter: &mut Rewriter<'_>) {
        let Some((input, panel)) = self.plan.packed.zip(self.panel.clone()) else { return };
        let reductions = self.nest.reduction_loops();
        let loops: List<_> =
            reductions.into_iter().map(|position| (position, self.sizes[position])).collect();
        let both = Self { buffers: vec![self.buffers[input].clone(), panel.clone()], ..self.clone() };
        both.run_loops(rewriter, &loops, &[], &mut |rewriter, step, _| {
            let [source, panel] = [0, 1].map(|at| &step.buffers[at]);
            let lanes = step.load_lanes(rewriter, source, Place::at(source.start));
            let vector = lanes.to_value(rewriter, self.lanes.len());
            panel.store_vector(rewriter, vector, Place::at(panel.start));
            List::new()
        });
        self.buffers[input] = panel;
    }

    pub fn emit(&self, rewriter: &mut Rewriter<'_>) {
        let nest = self.nest;
        let reductions = nest.reduction_loops();
        let outputs = nest.input_count..nest.accesses.len();
        let places: Vec<(usize, Mixed)> =
            self.rows.iter().flat_map(|&row| outputs.clone().map(move |it| (it, row))).collect();
        let is_read = |output: usize| nest.op.payload_uses(rewriter, nest.accesses[output].operand);
        let mut old = List::new();
        if !reductions.is_empty() || outputs.clone().any(is_read) {
            for &(output, row) in &places {
                old.push(self.load(rewriter, output, row).to_value(rewriter, self.lanes.len()));
            }
        }
        let loops: List<_> =
            reductions.into_iter().map(|position| (position, self.steps[position])).collect();
        let new =
            self.run_loops(rewriter, &loops, &old, &mut |rewriter, step, old| step.compute(rewriter, old));
        for (&(output, row), value) in places.iter().zip(new) {
            self.store(rewriter, output, row, value);
        }
    }

    /// Runs `step` in `loops`, each of which is a position and a size.
    fn run_loops(
        &self,
        rewriter: &mut Rewriter<'_>,
        loops: &[(usize, Mixed)],
        carried: &[Value],
        step: Step<'_>,
    ) -> List<Value> {
        let Some((&(position, size), inner)) = loops.split_first() else {
            return step(rewriter, self, carried);
        };
        repeat_at_least_once(rewriter, size, carried, |rewriter, index, carried| {
            self.at(rewriter, position, index).run_loops(rewriter, inner, carried, step)
        })
    }

    /// Runs the payload once for each row. `old` has the outputs row by row, unless the payload ignores them.
    fn compute(&self, rewriter: &mut Rewriter<'_>, old: &[Value]) -> List<Value> {
        let lane_count = self.lanes.len();
        let output_count = self.nest.outputs().len();
        let mut inputs = self.preloaded.clone();
        let mut new = List::new();
        for (number, &row) in self.rows.iter().enumerate() {
            let mut elements = List::new();
            for (input, loaded) in inputs.iter_mut().enumerate() {
                if loaded.is_none() || self.row_stride(&self.buffers[input]) != ZERO {
                    *loaded = Some(self.load(rewriter, input, row));
                }
                elements.extend(*loaded);
            }
            let own = old.iter().skip(number * output_count).take(output_count);
            elements.extend(own.map(|&value| Lanes::of(value, lane_count)));
            let mut indices = self.indices.clone();
            if let Some(rows) = self.plan.rows.filter(|rows| self.nest.is_indexed[rows.position]) {
                indices[rows.position] = rewriter.sum(indices[rows.position], row);
            }
            new.extend(evaluate(rewriter, self.nest, &elements, &indices, lane_count));
        }
        new
    }

    fn row_stride(&self, buffer: &Buffer) -> Mixed {
        self.plan.rows.map_or(ZERO, |rows| buffer.strides[rows.position])
    }

    fn lane_stride(&self, buffer: &Buffer) -> Mixed {
        self.plan.lanes.filter(|_| self.lanes.len() > 1).map_or(ZERO, |lanes| buffer.strides[lanes.position])
    }

    fn is_contiguous(&self, buffer: &Buffer) -> bool {
        self.lane_stride(buffer) == ONE
            && self.lanes.last() == Some(&Mixed::Static(self.lanes.len() as i64 - 1))
    }

    fn load(&self, rewriter: &mut Rewriter<'_>, access: usize, row: Mixed) -> Lanes {
        let buffer = &self.buffers[access];
        let place = Place::at(buffer.start).moved(rewriter, row, self.row_stride(buffer));
        if self.plan.packed == Some(access) {
            return Lanes::Vector(buffer.load_vector(rewriter, place, self.lanes.len()));
        }
        self.load_lanes(rewriter, buffer, place)
    }

    fn load_lanes(&self, rewriter: &mut Rewriter<'_>, buffer: &Buffer, first: Place) -> Lanes {
        let stride = self.lane_stride(buffer);
        if stride == ZERO {
            return Lanes::Same(buffer.load(rewriter, first));
        } else if self.is_contiguous(buffer) {
            return Lanes::Vector(buffer.load_vector(rewriter, first, self.lanes.len()));
        }
        let mut elements = List::new();
        for &lane in &self.lanes {
            let place = first.moved(rewriter, lane, stride);
            elements.push(buffer.load(rewriter, place));
        }
        let ty = VectorType::new(rewriter, &[elements.len() as i64], buffer.element_type(rewriter));
        Lanes::Vector(FromElementsOp::builder(&elements).build_as(rewriter, ty).dest(rewriter))
    }

    fn store(&self, rewriter: &mut Rewriter<'_>, access: usize, row: Mixed, value: Value) {
        let buffer = &self.buffers[access];
        let first = Place::at(buffer.start).moved(rewriter, row, self.row_stride(buffer));
        if self.lanes.len() == 1 {
            return buffer.store(rewriter, value, first);
        } else if self.is_contiguous(buffer) {
            return buffer.store_vector(rewriter, value, first);
        }
        let ty = buffer.element_type(rewriter);
        for (number, &lane) in (0..).zip(&self.lanes) {
            let element = ExtractOp::mixed_builder(value, &[Mixed::Static(number)])
                .build_as(rewriter, ty)
                .result(rewriter);
            let place = first.moved(rewriter, lane, self.lane_stride(buffer));
            buffer.store(rewriter, element, place);
        }
    }
}

/// Emits one iteration of some loops. It gets the carried values, and returns the next ones.
type Step<'a> = &'a mut dyn FnMut(&mut Rewriter<'_>, &Tile<'_>, &[Value]) -> List<Value>;
