//! The named ops that have no properties: their name alone says what they do.

use irdl_ir::prelude::*;

use super::ElementwiseKind::{self, *};
use super::canonicalize::*;
use super::einsum::Einsum;
use super::formula::{Formula, MULTIPLY_ADD, Payload, QUANTIZED_MULTIPLY_ADD};
use super::implicit::*;
use super::pointwise::pointwise_maps;
use super::structured::{element_of, parallel_loops, payload_in, tensors_among};
use super::syntax::{imply_payload, memoize_maps};
use super::{IteratorType, TypeFn};

/// What the name of a [`NamedOp`] says.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum NamedSpec {
    /// The input is stored everywhere.
    Fill,
    /// The function is applied at each point of an output of any rank.
    Pointwise(ElementwiseKind),
    /// The formula is computed in a fixed nest of loops.
    Nest(Einsum, Formula),
}

impl NamedSpec {
    fn payload(self) -> Payload {
        let (input_count, formula) = match self {
            Self::Fill => return Payload::FORWARD,
            Self::Pointwise(function) => (function.arity(), Formula::OfInputs(function)),
            Self::Nest(einsum, formula) => (einsum.input_count(), formula),
        };
        Payload { input_count, formula, conversion: TypeFn::CastSigned }
    }
}

const fn product(einsum: &'static str) -> NamedSpec {
    NamedSpec::Nest(Einsum(einsum), MULTIPLY_ADD)
}

const fn quantized(einsum: &'static str) -> NamedSpec {
    NamedSpec::Nest(Einsum(einsum), QUANTIZED_MULTIPLY_ADD)
}

/// A structured op whose maps and payload follow from its name. Sums accumulate into the output.
#[irdl_op(
    format($common),
    spec_type = NamedSpec,
    family(
        /// Stores one value in every element.
        FillOp(name = "linalg.fill", spec = NamedSpec::Fill, verify_regions = FillOp::verify_value,
            canonicalize(propagate_fill, insert_without_padding)),
        /// Fills a matrix with pseudo-random numbers, given the least, the greatest and a seed.
        FillRng2DOp(name = "linalg.fill_rng_2d",
            spec = NamedSpec::Nest(Einsum("mn: (), (), () -> mn"), Formula::Random)),
        /// The exponential of each element.
        ExpOp(name = "linalg.exp", spec = NamedSpec::Pointwise(Exp)),
        /// The natural logarithm of each element.
        LogOp(name = "linalg.log", spec = NamedSpec::Pointwise(Log)),
        /// The magnitude of each element.
        AbsOp(name = "linalg.abs", spec = NamedSpec::Pointwise(Abs)),
        /// Rounds each element up.
        CeilOp(name = "linalg.ceil", spec = NamedSpec::Pointwise(Ceil)),
        /// Rounds each element down.
        FloorOp(name = "linalg.floor", spec = NamedSpec::Pointwise(Floor)),
        /// Negates each element.
        NegFOp(name = "linalg.negf", spec = NamedSpec::Pointwise(Negf)),
        /// Divides one by each element.
        ReciprocalOp(name = "linalg.reciprocal", spec = NamedSpec::Pointwise(Reciprocal)),
        /// Rounds each element to the nearest integer.
        RoundOp(name = "linalg.round", spec = NamedSpec::Pointwise(Round)),
        /// The square root of each element.
        SqrtOp(name = "linalg.sqrt", spec = NamedSpec::Pointwise(Sqrt)),
        /// Divides one by the square root of each element.
        RsqrtOp(name = "linalg.rsqrt", spec = NamedSpec::Pointwise(Rsqrt)),
        /// Squares each element.
        SquareOp(name = "linalg.square", spec = NamedSpec::Pointwise(Square)),
        /// The hyperbolic tangent of each element.
        TanhOp(name = "linalg.tanh", spec = NamedSpec::Pointwise(Tanh)),
        /// The error function of each element.
        ErfOp(name = "linalg.erf", spec = NamedSpec::Pointwise(Erf)),
        /// Adds, element by element.
        AddOp(name = "linalg.add", spec = NamedSpec::Pointwise(Add)),
        /// Subtracts, element by element.
        SubOp(name = "linalg.sub", spec = NamedSpec::Pointwise(Sub)),
        /// Multiplies, element by element.
        MulOp(name = "linalg.mul", spec = NamedSpec::Pointwise(Mul)),
        /// Divides, element by element.
        DivOp(name = "linalg.div", spec = NamedSpec::Pointwise(Div)),
        /// Divides unsigned integers, element by element.
        DivUnsignedOp(name = "linalg.div_unsigned", spec = NamedSpec::Pointwise(DivUnsigned)),
        /// The greater of each pair of elements.
        MaxOp(name = "linalg.max", spec = NamedSpec::Pointwise(MaxSigned)),
        /// The lesser of each pair of elements.
        MinOp(name = "linalg.min", spec = NamedSpec::Pointwise(MinSigned)),
        /// Raises to a power, element by element.
        PowFOp(name = "linalg.powf", spec = NamedSpec::Pointwise(Powf)),
        /// Chooses between the last two inputs by the first, element by element.
        SelectOp(name = "linalg.select", spec = NamedSpec::Pointwise(Select)),
        /// The inner product of two vectors.
        DotOp(name = "linalg.dot", spec = product("K: K, K -> ()")),
        /// A matrix times a vector.
        MatvecOp(name = "linalg.matvec", spec = product("mK: mK, K -> m")),
        /// A vector times a matrix.
        VecmatOp(name = "linalg.vecmat", spec = product("nK: K, Kn -> n")),
        /// A matrix times a vector, for each of a batch.
        BatchMatvecOp(name = "linalg.batch_matvec", spec = product("bmK: bmK, bK -> bm")),
        /// A vector times a matrix, for each of a batch.
        BatchVecmatOp(name = "linalg.batch_vecmat", spec = product("bnK: bK, bKn -> bn")),
        /// A tiled matrix times the transpose of another.
        Mmt4DOp(name = "linalg.mmt4d", spec = product("mnKijL: mKiL, nKjL -> mnij")),
        /// A tiled matrix times the transpose of another, for each of a batch.
        BatchMmt4DOp(name = "linalg.batch_mmt4d", spec = product("bmnKijL: bmKiL, bnKjL -> bmnij")),
        /// The product of two matrices, less their zero points.
        QuantizedMatmulOp(name = "linalg.quantized_matmul", spec = quantized("mnK: mK, Kn, (), () -> mn")),
        /// The product of two matrices, less their zero points, for each of a batch.
        QuantizedBatchMatmulOp(name = "linalg.quantized_batch_matmul",
            spec = quantized("bmnK: bmK, bKn, (), () -> bmn")),
        /// A convolution in one dimension, without channels.
        Conv1DOp(name = "linalg.conv_1d", spec = product("wW: [wW], W -> w")),
        /// A convolution in two dimensions, without channels.
        Conv2DOp(name = "linalg.conv_2d", spec = product("hwHW: [hH][wW], HW -> hw")),
        /// A convolution in three dimensions, without channels.
        Conv3DOp(name = "linalg.conv_3d", spec = product("dhwDHW: [dD][hH][wW], DHW -> dhw")),
    )
)]
pub struct NamedOp {
    common: Fields<ImplicitFields>,
}

impl Implicit for NamedOp {
    fn implied(self, ir: &Ir) -> Payload {
        self.spec(ir).payload()
    }

    fn complete(parser: &mut OpParser<'_>, slots: PayloadSlots) -> ParseResult {
        let spec = Self::parsed_spec(parser);
        if let NamedSpec::Nest(einsum, _) = spec {
            memoize_maps(parser, einsum.maps(parser.context(), &[], &[]))?;
        }
        imply_payload(parser, slots, spec.payload())
    }
}

impl Structured for NamedOp {
    fn indexing_maps(self, ir: &Ir) -> List<AffineMap> {
        match self.spec(ir) {
            NamedSpec::Nest(einsum, _) => einsum.maps(ir, &[], &[]),
            _ => pointwise_maps(ir, *self),
        }
    }

    fn iterator_types(self, ir: &Ir) -> List<IteratorType> {
        match self.spec(ir) {
            NamedSpec::Nest(einsum, _) => einsum.iterator_types(),
            _ => parallel_loops(ir, *self),
        }
    }

    fn payload(self, ir: &Ir) -> Block {
        payload_in(ir, self.region(ir))
    }
}

impl FillOp {
    /// Makes the op and its payload, with a result if `destination` is a tensor.
    pub fn create(rewriter: &mut Rewriter<'_>, value: Value, destination: Value) -> Self {
        let ty = destination.ty(rewriter);
        let op = Self::builder(&[value], &[destination]).build_as(rewriter, &tensors_among(rewriter, [ty]));
        YieldOp::forward_input(rewriter, op.region(rewriter), [value.ty(rewriter), element_of(rewriter, ty)]);
        op
    }

    /// The value that is stored.
    pub fn value(self, ir: &Ir) -> Value {
        self.inputs(ir)[0]
    }

    /// The tensor or memref that is filled.
    pub fn output(self, ir: &Ir) -> Value {
        self.outputs(ir)[0]
    }

    fn verify_value(self, ir: &Ir) -> Verified {
        let ty = self.value(ir).ty(ir);
        ensure!(element_of(ir, ty) == ty, "needs a single element as its input, but has {}", ty.display(ir));
        Ok(())
    }
}
