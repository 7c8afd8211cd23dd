//! `transpose` and `broadcast`, which move elements without computing.

use irdl_ir::prelude::*;

use super::canonicalize::*;
use super::formula::Payload;
use super::structured::{Ranked, element_of, output_rank, parallel_loops, payload_in, tensors_among};
use super::syntax::imply_payload;
use super::{IteratorType, Structured, YieldOp};
use crate::dimensions::Dimensions;

/// For each of `rank` dimensions, whether it is listed; or `None` if one is out of range or listed twice.
pub(super) fn listed_dimensions(rank: usize, dimensions: &[i64]) -> Option<List<bool>> {
    let mut listed: List<bool> = std::iter::repeat_n(false, rank).collect();
    for &dimension in dimensions {
        let is_listed = listed.get_mut(usize::try_from(dimension).ok()?).filter(|is_listed| !**is_listed)?;
        *is_listed = true;
    }
    Some(listed)
}

/// The identity without the results at `dimensions`.
pub(super) fn without_dimensions(cx: &Context, rank: usize, dimensions: &[i64]) -> AffineMap {
    let listed = listed_dimensions(rank, dimensions).unwrap_or_default();
    AffineMap::projection(cx, rank, (0..rank).filter(|&dimension| listed.get(dimension) != Some(&true)))
}

/// The result and the payload, which have no text.
struct Forwarding;

impl Forwarding {
    fn parse(
        parser: &mut OpParser<'_>,
        input: TypeSlot,
        init: TypeSlot,
        result: TypeSlot,
        region: RegionSlot,
    ) -> ParseResult {
        let tensors = tensors_among(parser.context(), parser.parsed_types(init));
        parser.set_types(result, &tensors);
        imply_payload(parser, (input, init, region), Payload::FORWARD)
    }

    fn print(_: &mut OpPrinter<'_>, _: TypeSlot, _: TypeSlot, _: TypeSlot, _: RegionSlot) {}
}

fn build_payload(rewriter: &mut Rewriter<'_>, region: Region, operands: [Value; 2]) {
    YieldOp::forward_input(
        rewriter,
        region,
        operands.map(|operand| element_of(rewriter, operand.ty(rewriter))),
    );
}

/// Copies the input with its dimensions in another order.
#[irdl_op(
    name = "linalg.transpose",
    traits(RecursiveEffects, ContextFree),
    implements(Structured),
    canonicalize(
        erase_if_empty, refine_tensor_types, erase_identity, compose_transposes, transpose_before_broadcast
    ),
    require(permutation(permutation, input.rank()), init.shape() == input.shape()?.permuted_by(permutation)),
    verify_regions,
    format(
        "ins" "(" $input ":" type($input) ")" "outs" "(" $init ":" type($init) ")"
        "permutation" "=" $permutation " " attr-dict
        "" custom<Forwarding>(ref(type($input)), ref(type($init)), type($result), $region)
    )
)]
pub struct TransposeOp {
    /// The source.
    input: Operand<Ranked>,
    /// The destination.
    #[irdl(destination)]
    init: Operand<Ranked>,
    /// For each dimension of `init`, which one of `input` it is.
    permutation: Prop<DenseArray<i64>>,
    /// The updated destination, if that is a tensor.
    #[irdl(printed = "transposed")]
    result: Vec<Res<AnyTensor>>,
    /// The payload, which the custom form leaves out.
    region: Region<SingleBlock, EndsWith<YieldOp>>,
}

impl TransposeOp {
    /// Makes the op and its payload, with a result if `init` is a tensor.
    pub fn create(rewriter: &mut Rewriter<'_>, input: Value, init: Value, permutation: &[i64]) -> Self {
        let results = tensors_among(rewriter, [init.ty(rewriter)]);
        let op = Self::builder(input, init, permutation).build_as(rewriter, &results);
        build_payload(rewriter, op.region(rewriter), [input, init]);
        op
    }

    fn verify_regions(self, ir: &Ir) -> Verified {
        Payload::FORWARD.verify(ir, self.payload(ir))
    }
}

impl Structured for TransposeOp {
    fn indexing_maps(self, ir: &Ir) -> List<AffineMap> {
        let permutation = self.permutation(ir);
        let mut inverse: List<usize> = (0..permutation.len()).collect();
        inverse.sort_by_key(|&position| permutation[position]);
        [AffineMap::permutation(ir, &inverse), AffineMap::identity(ir, inverse.len())].into()
    }

    fn iterator_types(self, ir: &Ir) -> List<IteratorType> {
        parallel_loops(ir, *self)
    }

    fn payload(self, ir: &Ir) -> Block {
        payload_in(ir, self.region(ir))
    }
}

/// Repeats the input along new dimensions.
#[irdl_op(
    name = "linalg.broadcast",
    traits(RecursiveEffects, ContextFree),
    implements(Structured),
    canonicalize(erase_if_empty, refine_tensor_types, erase_identity, compose_broadcasts),
    require(dimensions(dimensions, init.rank()), input.shape() == init.shape()?.without(dimensions)),
    verify_regions,
    format(
        "ins" "(" $input ":" type($input) ")" "outs" "(" $init ":" type($init) ")"
        "dimensions" "=" $dimensions " " attr-dict
        "" custom<Forwarding>(ref(type($input)), ref(type($init)), type($result), $region)
    )
)]
pub struct BroadcastOp {
    /// The source.
    input: Operand<Ranked>,
    /// The destination.
    #[irdl(destination)]
    init: Operand<Ranked>,
    /// The dimensions of `init` that `input` lacks.
    dimensions: Prop<DenseArray<i64>>,
    /// The updated destination, if that is a tensor.
    #[irdl(printed = "broadcasted")]
    result: Vec<Res<AnyTensor>>,
    /// The payload, which the custom form leaves out.
    region: Region<SingleBlock, EndsWith<YieldOp>>,
}

impl BroadcastOp {
    /// Makes the op and its payload, with a result if `init` is a tensor.
    pub fn create(rewriter: &mut Rewriter<'_>, input: Value, init: Value, dimensions: &[i64]) -> Self {
        let results = tensors_among(rewriter, [init.ty(rewriter)]);
        let op = Self::builder(input, init, dimensions).build_as(rewriter, &results);
        build_payload(rewriter, op.region(rewriter), [input, init]);
        op
    }

    fn verify_regions(self, ir: &Ir) -> Verified {
        Payload::FORWARD.verify(ir, self.payload(ir))
    }
}

impl Structured for BroadcastOp {
    fn indexing_maps(self, ir: &Ir) -> List<AffineMap> {
        let rank = output_rank(ir, *self);
        [without_dimensions(ir, rank, &self.dimensions(ir)), AffineMap::identity(ir, rank)].into()
    }

    fn iterator_types(self, ir: &Ir) -> List<IteratorType> {
        parallel_loops(ir, *self)
    }

    fn payload(self, ir: &Ir) -> Block {
        payload_in(ir, self.region(ir))
    }
}
