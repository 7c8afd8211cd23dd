//! The ops with properties that compute each element of their output from one element of each input.

use irdl_ir::prelude::*;

use super::canonicalize::erase_self_copy;
use super::formula::{Formula, Payload};
use super::implicit::*;
use super::structured::{element_of, output_rank, parallel_loops, payload_in, shape_of, tensors_among};
use super::syntax::{MapsSlot, imply_payload, parse_maps, print_maps};
use super::{ElementwiseKind, IteratorType, TypeFn};

/// The identity for each operand, except that one of rank 0 is the same at every point.
pub(super) fn pointwise_maps(ir: &Ir, op: Op) -> List<AffineMap> {
    let rank = output_rank(ir, op);
    let identity = AffineMap::identity(ir, rank);
    let map = |ty| if shape_of(ir, ty).is_empty() { AffineMap::new(ir, rank, 0, &[]) } else { identity };
    op.operand_types(ir).map(map).collect()
}

/// Copies the input into the output, converting the elements.
#[irdl_op(
    name = "linalg.copy",
    canonicalize(erase_self_copy),
    format($common)
)]
pub struct CopyOp {
    common: Fields<ImplicitFields>,
    /// How integers are converted; by default as signed.
    #[irdl(name = "cast")]
    conversion: Option<Prop<TypeFn>>,
}

fn copying(conversion: Option<TypeFn>) -> Payload {
    Payload {
        input_count: 1,
        formula: Formula::Converted(0),
        conversion: conversion.unwrap_or(TypeFn::CastSigned),
    }
}

impl CopyOp {
    /// Builds a copy of `source` into `destination`, which has the same element type.
    pub fn create(rewriter: &mut Rewriter<'_>, source: Value, destination: Value) -> Self {
        let ty = destination.ty(rewriter);
        let op = Self::builder(&[source], &[destination]).build_as(rewriter, &tensors_among(rewriter, [ty]));
        YieldOp::forward_input(rewriter, op.region(rewriter), [element_of(rewriter, ty); 2]);
        op
    }
}

impl Implicit for CopyOp {
    fn implied(self, ir: &Ir) -> Payload {
        copying(self.conversion(ir))
    }

    fn complete(parser: &mut OpParser<'_>, slots: PayloadSlots) -> ParseResult {
        imply_payload(parser, slots, copying(parser.get(Self::CONVERSION)))
    }
}

impl Structured for CopyOp {
    fn indexing_maps(self, ir: &Ir) -> List<AffineMap> {
        pointwise_maps(ir, *self)
    }

    fn iterator_types(self, ir: &Ir) -> List<IteratorType> {
        parallel_loops(ir, *self)
    }

    fn payload(self, ir: &Ir) -> Block {
        payload_in(ir, self.region(ir))
    }
}

/// Applies a scalar function to inputs that may be broadcast or transposed.
#[irdl_op(
    name = "linalg.elementwise",
    format("kind" "" "=" "" qualified($kind) "" custom<UnlessIdentities>($maps) $common)
)]
pub struct ElementwiseOp {
    common: Fields<ImplicitFields>,
    /// The function.
    kind: Prop<ElementwiseKind>,
    /// For each operand, the map from the loops' indices to the element's. The text may omit identities.
    #[irdl(name = "indexing_maps")]
    maps: Prop<Vec<AffineMap>>,
}

fn applying(function: ElementwiseKind) -> Payload {
    Payload {
        input_count: function.arity(),
        formula: Formula::OfInputs(function),
        conversion: TypeFn::CastSigned,
    }
}

fn identities(cx: &Context, rank: usize, count: usize) -> List<AffineMap> {
    std::iter::repeat_n(AffineMap::identity(cx, rank), count).collect()
}

/// The identity of the output's rank, for each operand.
pub(super) fn identity_maps(ir: &Ir, op: Op) -> List<AffineMap> {
    identities(ir, output_rank(ir, op), op.operand_count(ir))
}

struct UnlessIdentities;

impl UnlessIdentities {
    fn parse(parser: &mut OpParser<'_>, maps: MapsSlot) -> ParseResult {
        parse_maps(parser, maps)
    }

    fn print(printer: &mut OpPrinter<'_>, maps: MapsSlot) {
        print_maps(printer, maps, &identity_maps(printer.ir(), printer.op()));
    }
}

impl Implicit for ElementwiseOp {
    fn implied(self, ir: &Ir) -> Payload {
        applying(self.kind(ir))
    }

    fn complete(parser: &mut OpParser<'_>, slots: PayloadSlots) -> ParseResult {
        let Some(function) = parser.get(Self::KIND) else {
            bail!("expected a `kind` such as #linalg.elementwise_kind<exp>");
        };
        let cx = parser.context();
        if !parser.has(Self::MAPS)
            && let [output] = *parser.parsed_types(Self::OUTPUTS.types())
        {
            parser.set(Self::MAPS, identities(cx, shape_of(cx, output).len(), function.arity() + 1));
        }
        imply_payload(parser, slots, applying(function))
    }
}

impl Structured for ElementwiseOp {
    fn indexing_maps(self, ir: &Ir) -> List<AffineMap> {
        self.maps(ir)
    }

    fn iterator_types(self, ir: &Ir) -> List<IteratorType> {
        parallel_loops(ir, *self)
    }

    fn payload(self, ir: &Ir) -> Block {
        payload_in(ir, self.region(ir))
    }
}
