//! What the ops share whose payload follows from their name and properties, and so has no text.

use irdl_ir::prelude::*;

pub(super) use super::canonicalize::{erase_if_empty, refine_tensor_types, skip_memref_casts};
use super::formula::Payload;
use super::structured::{MEMOIZED_MAPS, element_of};
use super::syntax::print_entries;
use super::{ContractionOp, CopyOp, ElementwiseOp, NamedOp, WindowOp};
pub(super) use super::{Structured, YieldOp};
use crate::syntax::{parse_arrow, print_arrow};

/// The operands, results and payload of an op that is [`Implicit`].
#[irdl_fields(
    traits(RecursiveEffects, ContextFree),
    implements(Structured),
    canonicalize(erase_if_empty, refine_tensor_types, skip_memref_casts),
    verify = Self::verify_counts,
    verify_regions = Self::verify_payload,
    format(
        "" custom<NamedAttributes>(attr-dict)
        ("ins" "(" $inputs^ ":" type($inputs) ")")? ("outs" "(" $outputs^ ":" type($outputs) ")")?
        "" custom<NamedResults>(type($result_tensors))
        "" custom<ImpliedPayload>(ref(type($inputs)), ref(type($outputs)), $region, { Self::complete })
    )
)]
pub(super) struct ImplicitFields {
    /// What is only read.
    inputs: Vec<Operand<AnyType>>,
    /// The one destination.
    #[irdl(destination)]
    outputs: Vec<Operand<AnyShaped>>,
    /// The updated destination, if that is a tensor.
    result_tensors: Vec<Res<AnyRankedTensor>>,
    /// The payload, which the custom form leaves out.
    region: Region<SingleBlock, EndsWith<YieldOp>>,
}

/// The types of the inputs and outputs, and the region.
pub(super) type PayloadSlots = (TypeSlot, TypeSlot, RegionSlot);

/// An op that has the [`ImplicitFields`].
pub(super) trait Implicit: Structured + DestinationStyle + Into<Op> + Copy {
    /// What the payload must compute.
    fn implied(self, ir: &Ir) -> Payload;

    /// Adds what the text leaves out, once that is read: the payload, and perhaps the maps.
    fn complete(parser: &mut OpParser<'_>, slots: PayloadSlots) -> ParseResult;

    fn verify_counts(self, ir: &Ir) -> Verified {
        let outputs = self.destinations(ir).range();
        self.implied(ir).verify_counts(outputs.start, outputs.len())
    }

    fn verify_payload(self, ir: &Ir) -> Verified {
        self.implied(ir).verify(ir, self.payload(ir))
    }
}

/// Gives a named op that was made with an empty region the payload that its name and properties imply.
pub fn fill_payload(op: Op, rewriter: &mut Rewriter<'_>) -> Verified {
    fn implied<T: Implicit + OpView>(op: Op, ir: &Ir) -> Option<Result<Payload, Diagnostic>> {
        let op = op.cast::<T>(ir)?;
        Some(op.verify_counts(ir).map(|()| op.implied(ir)))
    }
    let kinds = [
        implied::<NamedOp>,
        implied::<WindowOp>,
        implied::<CopyOp>,
        implied::<ElementwiseOp>,
        implied::<ContractionOp>,
    ];
    let region = op.regions(rewriter).first().copied().filter(|region| region.entry(rewriter).is_none());
    let Some(region) = region else { bail!("has no empty region to fill") };
    let types: List<Type> = op.operands(rewriter).map(|it| element_of(rewriter, it.ty(rewriter))).collect();
    // The accessors rely on valid fields, and an empty region is not one. So it gets a body while they are read.
    rewriter.build_block(region, &types, |rewriter, _| YieldOp::builder(&[]).build(rewriter));
    let payload = op.verify_fields(rewriter).map(|()| kinds.iter().find_map(|kind| kind(op, rewriter)));
    rewriter.clear_region(region);
    let Some(payload) = payload? else { bail!("has no payload that follows from its name") };
    payload?.build(rewriter, region, &types).inspect_err(|_| rewriter.clear_region(region))
}

/// The attribute dictionary of a named op. It shows a property even if that has its default value.
pub(super) struct NamedAttributes;

impl NamedAttributes {
    pub fn parse(parser: &mut OpParser<'_>, _: Spelled) -> ParseResult {
        parser.prop_dict()?;
        if parser.at(Token::LBrace) {
            let cx = parser.context();
            let location = parser.location();
            let mut dictionary = parser.dictionary()?;
            if dictionary.get(cx, MEMOIZED_MAPS).is_some() {
                dictionary = dictionary.without(cx, MEMOIZED_MAPS);
            }
            parser.add_attributes(dictionary).map_err(|error| error.at(location))?;
        }
        Ok(())
    }

    pub fn print(printer: &mut OpPrinter<'_>, spelled: Spelled) {
        let mut entries = printer.attr_dict_entries(spelled);
        entries.retain(|(name, _)| name != MEMOIZED_MAPS);
        print_entries(printer, &entries);
    }
}

/// The results of a named op, before which more attributes may stand.
pub(super) struct NamedResults;

impl NamedResults {
    pub fn parse(parser: &mut OpParser<'_>, results: TypeSlot) -> ParseResult {
        parser.attr_dict()?;
        parse_arrow(parser, results)
    }

    pub fn print(printer: &mut OpPrinter<'_>, results: TypeSlot) {
        print_arrow(printer, results);
    }
}

/// The directive for a region that has no text.
pub(super) struct ImpliedPayload;

type Completion = fn(&mut OpParser<'_>, PayloadSlots) -> ParseResult;

impl ImpliedPayload {
    pub fn parse(
        parser: &mut OpParser<'_>,
        inputs: TypeSlot,
        outputs: TypeSlot,
        region: RegionSlot,
        complete: Completion,
    ) -> ParseResult {
        complete(parser, (inputs, outputs, region))
    }

    pub fn print(_: &mut OpPrinter<'_>, _: TypeSlot, _: TypeSlot, _: RegionSlot, _: Completion) {}
}
