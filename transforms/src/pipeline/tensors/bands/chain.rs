//! Computes a chain of ops band by band.

use foldhash::HashMap;
use irdl_dialects::slice::Slice;
use irdl_dialects::tensor::{ExpandShapeOp, ExtractSliceOp, InsertSliceOp};
use irdl_ir::prelude::*;

use super::cuts::Cuts;
use super::division::{Bands, Cut, Division};
use crate::pipeline::sizes::sizes_of;
use crate::pipeline::tensors::plain_type;
use crate::pipeline::tensors::structured::{empty_like, is_empty, new_empty};
use crate::pipeline::tensors::tiles::band;

/// Ops whose results only the chain uses, but for the last one's.
pub(super) struct Chain {
    /// From the last op to the first.
    pub members: Vec<Member>,
    pub division: Division,
}

pub(super) struct Member {
    pub op: Op,
    pub step: usize,
    pub cuts: Cuts,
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
        let bands = self.bands(rw);
        for index in 0..self.division.count {
            let band = Band { bands: &bands, index };
            let mut parts: HashMap<Value, Value> = HashMap::default();
            for member in self.members.iter().rev() {
                rw.set_location(member.op.location(rw));
                let mut operands: List<Value> = member.op.operands(rw).collect();
                for (operand, &cut) in operands.iter_mut().zip(&member.cuts.operands) {
                    if let Some(cut) = cut {
                        *operand =
                            parts.get(operand).copied().unwrap_or_else(|| band.part_of(rw, *operand, cut));
                    }
                }
                let part = self.repeat(rw, member, operands, &band);
                parts.insert(member.op.result_at(rw, 0), part);
            }
            let place = band.slice_of(rw, result, last.cuts.result);
            whole = InsertSliceOp::create(rw, parts[&result], whole, &place).result(rw);
        }
        rw.replace_op(last.op, &[whole]);
    }

    /// The size with the smallest unit is the likeliest to be the number of units itself, as other chains have it too.
    fn bands(&self, rw: &mut Rewriter<'_>) -> Bands {
        let plainest = self.members.iter().min_by_key(|it| it.cuts.result.unit).expect("a chain has members");
        Bands::new(rw, self.division, plainest.op.result_at(rw, 0), plainest.cuts.result)
    }

    fn repeat(
        &self,
        rw: &mut Rewriter<'_>,
        member: &Member,
        operands: List<Value>,
        band: &Band<'_>,
    ) -> Value {
        let op = member.op;
        let cut = member.cuts.result;
        let whole = plain_type(rw, op.result_at(rw, 0)).expect("`Cuts::of` has looked at it");
        let mut shape = List::from(whole.shape(rw));
        if shape[cut.dimension] != DYNAMIC {
            shape[cut.dimension] /= self.division.count;
        }
        let ty = whole.with_shape(rw, &shape);
        if let Some(expand) = op.cast::<ExpandShapeOp>(rw) {
            let mut sizes = expand.mixed_output_shape(rw);
            sizes[cut.dimension] = band.bands.width(rw, sizes[cut.dimension], cut, band.index);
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

/// One of the bands of a chain.
struct Band<'a> {
    bands: &'a Bands,
    index: i64,
}

impl Band<'_> {
    fn slice_of(&self, rw: &mut Rewriter<'_>, tensor: Value, cut: Cut) -> Slice {
        let sizes = sizes_of(rw, tensor);
        let width = self.bands.width(rw, sizes[cut.dimension], cut, self.index);
        let start = self.bands.start(rw, sizes[cut.dimension], cut, self.index);
        band(&sizes, cut.dimension, start, width)
    }

    /// Creates this band of a tensor that no member computes.
    fn part_of(&self, rw: &mut Rewriter<'_>, tensor: Value, cut: Cut) -> Value {
        let slice = self.slice_of(rw, tensor, cut);
        match plain_type(rw, tensor).filter(|_| is_empty(rw, tensor)) {
            Some(ty) => new_empty(rw, ty, &slice.sizes),
            None => ExtractSliceOp::create(rw, tensor, &slice, None).result(rw),
        }
    }
}
