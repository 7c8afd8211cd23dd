//! A structured op as a nest of loops, each of which moves through each operand by a fixed stride.

use irdl_dialects::linalg::{AnyStructured, IndexOp};
use irdl_ir::prelude::*;

use crate::linear::Linear;

/// An op with fewer iterations is as quick in plain loops.
const FEWEST_ITERATIONS: f64 = 32.0;

/// Larger ops are left alone, so that planning and code stay small.
const MOST_LOOPS: usize = 12;
const MOST_OPERANDS: usize = 32;

/// What a size is taken to be if it is only known at run time.
const USUAL_SIZE: f64 = 250.0;

pub(super) struct Nest {
    pub op: AnyStructured,
    /// The size of each loop, or [`DYNAMIC`]. A loop that was merged into another has size 1.
    pub sizes: List<i64>,
    /// Whether each loop has a dimension of its own in every output. No output depends on any other loop.
    pub is_parallel: List<bool>,
    /// Whether the payload asks for the index of each loop.
    pub is_indexed: List<bool>,
    /// The memrefs whose elements the payload uses, and after them the outputs.
    pub accesses: Vec<Access>,
    pub input_count: usize,
}

/// How the loops go through one memref.
pub(super) struct Access {
    pub operand: Use,
    pub ty: MemRefType,
    /// The index into each dimension.
    pub indices: Vec<Linear>,
    /// How many elements each loop moves in an iteration, or [`DYNAMIC`].
    pub strides: List<i64>,
}

impl Nest {
    pub fn of(ir: &Ir, op: AnyStructured) -> Option<Self> {
        let outputs = op.destinations(ir).range();
        if op.result_count(ir) > 0 || outputs.is_empty() || op.operand_count(ir) > MOST_OPERANDS {
            return None;
        }
        let payload = op.payload(ir);
        let is_plain = |inner: Op| inner.regions(ir).is_empty() && inner.has_no_effects(ir);
        let sizes = op.static_loop_sizes(ir);
        if sizes.len() > MOST_LOOPS || sizes.contains(&0) || !payload.ops(ir).all(is_plain) {
            return None;
        }
        let maps = op.indexing_maps(ir);
        let mut accesses = Vec::new();
        for operand in op.operand_uses(ir) {
            let is_read = op.payload_uses(ir, operand) && operand.value(ir).ty(ir).is::<MemRefType>(ir);
            if is_read || outputs.contains(&operand.index()) {
                accesses.push(Access::of(ir, operand, maps[operand.index()])?);
            }
        }
        let mut is_parallel = List::new();
        for position in 0..sizes.len() {
            let has_own = |map: &AffineMap| map.results(ir).contains(&AffineExpr::dim(ir, position));
            let uses = |map: &AffineMap| map.results(ir).iter().any(|index| index.uses_dim(ir, position));
            is_parallel.push(maps[outputs.clone()].iter().all(has_own));
            if !is_parallel[position] && maps[outputs.clone()].iter().any(uses) {
                return None;
            }
        }
        let mut is_indexed: List<bool> = sizes.iter().map(|_| false).collect();
        for inner in payload.ops(ir).filter(|inner| inner.depends_on_position(ir)) {
            is_indexed[inner.cast::<IndexOp>(ir)?.dim(ir) as usize] = true;
        }
        let input_count = accesses.len() - outputs.len();
        let mut nest = Self { op, sizes, is_parallel, is_indexed, accesses, input_count };
        if nest.iterations(0..nest.sizes.len()) < FEWEST_ITERATIONS {
            return None;
        }
        nest.merge_parallel_loops();
        Some(nest)
    }

    pub fn inputs(&self) -> &[Access] {
        &self.accesses[..self.input_count]
    }

    pub fn outputs(&self) -> &[Access] {
        &self.accesses[self.input_count..]
    }

    /// The parallel loops that repeat, from the one that moves furthest in the first output.
    pub fn parallel_loops(&self) -> List<usize> {
        let mut loops: List<usize> =
            self.repeating().filter(|&position| self.is_parallel[position]).collect();
        let output = &self.outputs()[0];
        let dimension =
            |position: usize| output.indices.iter().position(|index| index.factors[position] != 0);
        loops.sort_by_key(|&position| {
            (std::cmp::Reverse(output.strides[position].unsigned_abs()), dimension(position))
        });
        loops
    }

    /// The other loops that repeat, in the op's order.
    pub fn reduction_loops(&self) -> List<usize> {
        self.repeating().filter(|&position| !self.is_parallel[position]).collect()
    }

    fn repeating(&self) -> impl Iterator<Item = usize> {
        (0..self.sizes.len()).filter(|&position| self.sizes[position] != 1)
    }

    /// About how many iterations these loops have together.
    pub fn iterations(&self, loops: impl IntoIterator<Item = usize>) -> f64 {
        let size = |position: usize| match self.sizes[position] {
            DYNAMIC => USUAL_SIZE,
            size => size as f64,
        };
        loops.into_iter().map(size).product()
    }

    fn merge_parallel_loops(&mut self) {
        let strides: Vec<&[i64]> = self.accesses.iter().map(|access| &access.strides[..]).collect();
        self.sizes = self.merged_sizes(&self.parallel_loops(), &strides);
    }

    /// The sizes of all loops once each of `loops` is merged into the next, wherever that one goes on in all `strides`
    /// just where it has stopped. The iterations keep their order.
    pub fn merged_sizes(&self, loops: &[usize], strides: &[&[i64]]) -> List<i64> {
        let mut sizes = self.sizes.clone();
        for pair in loops.windows(2) {
            let &[outer, inner] = pair else { continue };
            let continues = |strides: &&[i64]| {
                ![strides[outer], strides[inner]].contains(&DYNAMIC)
                    && strides[inner].checked_mul(sizes[inner]) == Some(strides[outer])
            };
            let is_free = |position: usize| sizes[position] != DYNAMIC && !self.is_indexed[position];
            if is_free(outer)
                && is_free(inner)
                && strides.iter().all(continues)
                && let Some(both) = sizes[outer].checked_mul(sizes[inner])
            {
                sizes[inner] = both;
                sizes[outer] = 1;
            }
        }
        sizes
    }
}

impl Access {
    fn of(ir: &Ir, operand: Use, map: AffineMap) -> Option<Self> {
        let ty = operand.value(ir).ty(ir).cast::<MemRefType>(ir)?;
        let (layout, _) = ty.strides_and_offset(ir)?;
        let loop_count = map.dim_count(ir);
        let indices = map.results(ir).iter().map(|&index| Linear::of(ir, index, loop_count));
        let indices: Vec<Linear> = indices.collect::<Option<_>>()?;
        let mut strides: List<i64> = std::iter::repeat_n(0, loop_count).collect();
        for (index, &distance) in indices.iter().zip(&layout) {
            for (stride, &factor) in
                strides.iter_mut().zip(&index.factors).filter(|(_, factor)| **factor != 0)
            {
                let is_dynamic = distance == DYNAMIC || *stride == DYNAMIC;
                *stride =
                    if is_dynamic { DYNAMIC } else { stride.checked_add(factor.checked_mul(distance)?)? };
            }
        }
        Some(Self { operand, ty, indices, strides })
    }
}
