//! Computes a chain of ops band by band.

use foldhash::HashMap;
use irdl_dialects::arith::{ConstantOp, DivUIOp};
use irdl_dialects::slice::Slice;
use irdl_dialects::tensor::{ExpandShapeOp, ExtractSliceOp, InsertSliceOp};
use irdl_ir::prelude::*;

use crate::pipeline::sizes::{multiply, size_of, sizes_of};
use crate::pipeline::tensors::plain_type;
use crate::pipeline::tensors::structured::{empty_like, is_empty, new_empty};
use crate::pipeline::tensors::tiles::band;

/// Ops whose results only the chain uses, but for the last one's.
pub(super) struct Chain {
    /// From the last op to the first.
    pub members: Vec<Member>,
    pub count: i64,
}

pub(super) struct Member {
    pub op: Op,
    pub step: usize,
    /// The dimension of the result that is cut.
    pub dimension: usize,
    /// That of each operand, unless each band reads all of it.
    pub cuts: List<Option<usize>>,
    /// Whether the chain may start here, since slices will do for all that it then takes from outside.
    pub is_start: bool,
}

impl Chain {
    /// Replaces the last op with the bands. The other members are dead then.
    pub fn cut(&self, rw: &mut Rewriter<'_>) {
        let last = &self.members[0];
        let result = last.op.result_at(rw, 0);
        rw.position_before(last.op);
        let mut whole = empty_like(rw, result);
        for index in 0..self.count {
            let mut parts: HashMap<Value, Value> = HashMap::default();
            for member in self.members.iter().rev() {
                rw.set_location(member.op.location(rw));
                let mut operands: List<Value> = member.op.operands(rw).collect();
                for (operand, &cut) in operands.iter_mut().zip(&member.cuts) {
                    if let Some(cut) = cut {
                        *operand = parts
                            .get(operand)
                            .copied()
                            .unwrap_or_else(|| self.part_of(rw, *operand, cut, index));
                    }
                }
                let part = self.repeat(rw, member, operands);
                parts.insert(member.op.result_at(rw, 0), part);
            }
            let place = self.band_of(rw, result, last.dimension, index);
            whole = InsertSliceOp::create(rw, parts[&result], whole, &place).result(rw);
        }
        rw.replace_op(last.op, &[whole]);
    }

    fn band_of(&self, rw: &mut Rewriter<'_>, tensor: Value, cut: usize, index: i64) -> Slice {
        let size = size_of(rw, tensor, cut);
        let width = self.width_of(rw, size);
        let start = if index == 0 { 0.into() } else { multiply(rw, width, index.into()) };
        band(&sizes_of(rw, tensor), cut, start, width)
    }

    fn width_of(&self, rw: &mut Rewriter<'_>, size: Mixed) -> Mixed {
        match size {
            Mixed::Static(size) => (size / self.count).into(),
            Mixed::Dynamic(size) => {
                DivUIOp::builder(size, ConstantOp::index(rw, self.count)).build(rw).result(rw).into()
            }
        }
    }

    /// Creates a band of a tensor that no member computes.
    fn part_of(&self, rw: &mut Rewriter<'_>, tensor: Value, cut: usize, index: i64) -> Value {
        let slice = self.band_of(rw, tensor, cut, index);
        match plain_type(rw, tensor).filter(|_| is_empty(rw, tensor)) {
            Some(ty) => new_empty(rw, ty, &slice.sizes),
            None => ExtractSliceOp::create(rw, tensor, &slice, None).result(rw),
        }
    }

    fn repeat(&self, rw: &mut Rewriter<'_>, member: &Member, operands: List<Value>) -> Value {
        let op = member.op;
        let whole = plain_type(rw, op.result_at(rw, 0)).expect("`cuts_of` has looked at it");
        let mut shape = List::from(whole.shape(rw));
        if shape[member.dimension] != DYNAMIC {
            shape[member.dimension] /= self.count;
        }
        let ty = whole.with_shape(rw, &shape);
        if let Some(expand) = op.cast::<ExpandShapeOp>(rw) {
            let mut sizes = expand.mixed_output_shape(rw);
            sizes[member.dimension] = self.width_of(rw, sizes[member.dimension]);
            let (shape, sizes) = Mixed::split(&sizes);
            let builder = ExpandShapeOp::builder(operands[0], expand.reassociation(rw), &sizes, shape);
            return builder.build_as(rw, ty).result(rw);
        }
        let mut state = OpState::like(rw, op);
        state.result_types = [ty.into()].into();
        state.operands = operands;
        let repeated = rw.create(&state);
        if let Some(&region) = op.regions(rw).first() {
            rw.clone_blocks(region, repeated.regions(rw)[0], &mut Mapping::new());
        }
        repeated.result_at(rw, 0)
    }
}
