//! The products of two operands whose indexing maps can be chosen.

use irdl_ir::prelude::*;

use super::einsum::Einsum;
use super::formula::{MULTIPLY_ADD, Payload};
use super::implicit::*;
use super::structured::{loops_writing, payload_in};
use super::syntax::{MapsSlot, imply_payload, parse_maps, print_maps};
use super::{IteratorType, TypeFn};

/// The loops and the default maps, if the name states them.
type DefaultLoops = Option<Einsum>;

/// Adds to its output the products of two inputs, summed over the loops that do not index the output.
#[irdl_op(
    verify,
    format("" custom<UnlessDefault>($maps) $common),
    spec_type = DefaultLoops,
    family(
        /// The product of two matrices. Its maps may transpose or broadcast the inputs.
        MatmulOp(name = "linalg.matmul", spec = Some(Einsum("mnK: mK, Kn -> mn"))),
        /// The product of two matrices, for each of a batch.
        BatchMatmulOp(name = "linalg.batch_matmul", spec = Some(Einsum("bmnK: bmK, bKn -> bmn"))),
        /// The sum of a batch of matrix products.
        BatchReduceMatmulOp(name = "linalg.batch_reduce_matmul", spec = Some(Einsum("BmnK: BmK, BKn -> mn"))),
        /// Any contraction, as its maps describe it.
        ContractOp(name = "linalg.contract", spec = None),
    )
)]
pub struct ContractionOp {
    common: Fields<ImplicitFields>,
    /// For each operand, the map from the loops' indices to the element's. Only `contract` has no default.
    #[irdl(name = "indexing_maps")]
    maps: Option<Prop<Vec<AffineMap>>>,
    /// How integers are converted to the output's type; by default as signed.
    #[irdl(name = "cast")]
    conversion: Option<Prop<TypeFn>>,
}

fn multiplying(conversion: Option<TypeFn>) -> Payload {
    Payload { input_count: 2, formula: MULTIPLY_ADD, conversion: conversion.unwrap_or(TypeFn::CastSigned) }
}

fn default_maps(cx: &Context, einsum: &DefaultLoops) -> List<AffineMap> {
    einsum.map(|einsum| einsum.maps(cx, &[], &[])).unwrap_or_default()
}

impl ContractionOp {
    fn verify(self, ir: &Ir) -> Verified {
        self.verify_maps(ir, &self.indexing_maps(ir))
    }

    /// Whether an op of this name may have these indexing maps, whatever the shapes of its operands.
    pub fn allows_maps(self, ir: &Ir, maps: &[AffineMap]) -> bool {
        self.verify_maps(ir, maps).is_ok()
    }

    fn verify_maps(self, ir: &Ir, maps: &[AffineMap]) -> Verified {
        let defaults = default_maps(ir, self.spec(ir));
        let &[lhs, rhs, output] = maps else { bail!("needs 3 `indexing_maps`, but has {}", maps.len()) };
        if *maps == *defaults {
            return Ok(());
        }
        for (index, map) in maps.iter().enumerate() {
            ensure!(
                map.is_projected_permutation(ir, false) && map.dim_count(ir) == output.dim_count(ir),
                "needs distinct loops of one nest as the results of indexing map #{index}"
            );
        }
        if defaults.is_empty() {
            return verify_contracts(ir, [lhs, rhs, output]);
        }
        for (index, (&map, default)) in maps.iter().zip(defaults).enumerate() {
            ensure!(
                is_variant(ir, map, default, index == 2),
                "cannot have {} in place of {}; use 'linalg.contract' for it",
                map.display(ir),
                default.display(ir)
            );
        }
        Ok(())
    }
}

/// Whether a matrix product allows `map` for an operand whose usual one is `default`.
fn is_variant(cx: &Context, map: AffineMap, default: AffineMap, is_output: bool) -> bool {
    let given = map.results(cx);
    let usual = default.results(cx);
    let loop_count = default.dim_count(cx);
    let has_batch = loop_count > 3;
    if map.dim_count(cx) != loop_count || !given.iter().all(|index| usual.contains(index)) {
        false
    } else if is_output {
        given == usual || (!has_batch && given.len() == usual.len())
    } else if given.len() == usual.len() {
        !has_batch || given[0] == usual[0]
    } else {
        // A broadcast input keeps its order, and the loop that is summed over.
        given.iter().any(|index| index.as_dim(cx) == Some(loop_count - 1))
            && usual.iter().filter(|index| given.contains(index)).eq(given)
    }
}

/// Some loop must be summed over, and each such one must index both inputs.
fn verify_contracts(cx: &Context, maps: [AffineMap; 3]) -> Verified {
    let [lhs, rhs, output] = maps.map(|map| loops_writing(cx, map));
    let mut summed =
        (0..output.len()).filter(|&position| output[position] == IteratorType::Reduction).peekable();
    ensure!(summed.peek().is_some(), "needs a loop to sum over, which does not index the output");
    for position in summed {
        ensure!(
            [lhs[position], rhs[position]] == [IteratorType::Parallel; 2],
            "sums over loop d{position}, which must therefore index both inputs"
        );
    }
    Ok(())
}

struct UnlessDefault;

impl UnlessDefault {
    fn parse(parser: &mut OpParser<'_>, maps: MapsSlot) -> ParseResult {
        parse_maps(parser, maps)
    }

    fn print(printer: &mut OpPrinter<'_>, maps: MapsSlot) {
        let ir = printer.ir();
        let op = ContractionOp::wrap(printer.op());
        print_maps(printer, maps, &default_maps(ir, op.spec(ir)));
    }
}

impl Implicit for ContractionOp {
    fn implied(self, ir: &Ir) -> Payload {
        multiplying(self.conversion(ir))
    }

    fn complete(parser: &mut OpParser<'_>, slots: PayloadSlots) -> ParseResult {
        if !parser.has(Self::MAPS) {
            let maps = default_maps(parser.context(), Self::parsed_spec(parser));
            parser.set(Self::MAPS, maps);
        }
        imply_payload(parser, slots, multiplying(parser.get(Self::CONVERSION)))
    }
}

impl Structured for ContractionOp {
    fn indexing_maps(self, ir: &Ir) -> List<AffineMap> {
        self.maps(ir).unwrap_or_else(|| default_maps(ir, self.spec(ir)))
    }

    fn iterator_types(self, ir: &Ir) -> List<IteratorType> {
        match self.spec(ir) {
            Some(einsum) => einsum.iterator_types(),
            None => {
                self.indexing_maps(ir).last().map(|&output| loops_writing(ir, output)).unwrap_or_default()
            }
        }
    }

    fn payload(self, ir: &Ir) -> Block {
        payload_in(ir, self.region(ir))
    }
}
