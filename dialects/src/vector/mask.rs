//! The ops that make masks, and the one that applies a mask to another op.

use irdl_ir::prelude::*;

use super::MaskVector;
use super::canonicalize::{masks, reductions};
use super::shape::{Dim, dims, verify_type};
use crate::syntax::{parse_arrow, print_arrow};

/// An op that can stand in a [`MaskOp`].
#[irdl_interface]
pub trait Maskable {
    /// The type of a mask with one bit for each lane that the op works on. An invalid op may have none.
    fn expected_mask_type(self, ir: &Ir) -> Option<VectorType>;

    /// Whether lanes of the result that are masked off can be taken from another vector.
    fn supports_passthru(self, _ir: &Ir) -> bool {
        false
    }
}

/// Makes a mask that is set in a leading block of constant sizes.
#[irdl_op(name = "vector.constant_mask",
    fold = masks::fold_constant_mask,
    traits(Pure), verify,
    require(count(mask_dim_sizes) as sizes == count(mask_dims(result))), format(
    $mask_dim_sizes attr-dict ":" type($result)))]
pub struct ConstantMaskOp {
    /// The sizes of the block. A 0-D mask has one.
    mask_dim_sizes: Prop<DenseArray<i64>>,
    /// The mask.
    result: Res<VectorOf<I1>>,
}

impl ConstantMaskOp {
    fn verify(self, ir: &Ir) -> Verified {
        let sizes = self.mask_dim_sizes(ir);
        for (&size, dim) in sizes.iter().zip(mask_dims(ir, self.result_type(ir))) {
            ensure!((0..=dim.size).contains(&size), "cannot set {size} lanes in a dimension of size {dim}");
            ensure!(
                !dim.is_scalable || size == 0 || size == dim.size,
                "must set all lanes of a scalable dimension or none, but sets {size} of {dim}"
            );
        }
        ensure!(
            !sizes.contains(&0) || sizes.iter().all(|&size| size == 0),
            "has a size of 0, so all its sizes must be 0"
        );
        Ok(())
    }
}

/// Makes a mask that is set in a leading block whose sizes are known at run time.
#[irdl_op(name = "vector.create_mask",
    canonicalize(masks::make_mask_constant),
    traits(Pure),
    require(count(mask_dim_sizes) as sizes == count(mask_dims(result))), format(
    $mask_dim_sizes attr-dict ":" type($result)))]
pub struct CreateMaskOp {
    /// The sizes of the block, which are clamped to the mask's. A 0-D mask has one.
    mask_dim_sizes: Vec<Operand<Index>>,
    /// The mask.
    result: Res<VectorOf<I1>>,
}

/// The dimensions of a mask that is being made. One of rank 0 counts as having one lane.
fn mask_dims(cx: &Context, mask: VectorType) -> List<Dim> {
    if mask.rank(cx) == 0 { [Dim::fixed(1)].into() } else { dims(cx, mask) }
}

/// Runs the one op in its region only on the lanes that a mask sets.
#[irdl_op(name = "vector.mask",
    canonicalize(masks::remove_empty_mask, masks::remove_full_mask, reductions::reduce_masked_single_lanes),
    traits(RecursiveEffects, AltersNestedOps), verify,
    require(if has(passthru) { has(results) }, each(passthru) == matching(results)), format(
    $mask ("," $passthru^)? custom<MaskedRegion>($mask_region) attr-dict ":" type($mask)
    "" custom<MaskedResults>(type($results), ref($passthru), type($passthru))))]
pub struct MaskOp {
    /// The lanes on which the op runs.
    mask: Operand<MaskVector>,
    /// The other lanes of the result. Without it they are undefined.
    passthru: Option<Operand<AnyType>>,
    /// The op's results.
    results: Vec<Res<AnyType>>,
    /// The op, if there is one, and a yield of its results.
    #[irdl(terminator = yield_op, yields = results)]
    mask_region: Region<BlockEndingWith<YieldOp>, NoArguments>,
}

impl MaskOp {
    /// The op that is masked, unless the region holds only its terminator.
    pub fn masked_op(self, ir: &Ir) -> Option<Op> {
        self.mask_region(ir).ops(ir).next().filter(|op| !op.is::<YieldOp>(ir))
    }

    fn verify(self, ir: &Ir) -> Verified {
        ensure!(self.mask_region(ir).ops(ir).nth(2).is_none(), "can mask only one op");
        let Some(masked) = self.masked_op(ir) else { return Ok(()) };
        ensure!(
            masked.result_values(ir).eq(self.yield_op(ir).values(ir)),
            "must yield the results of the op that it masks"
        );
        self.verify_masked(ir, masked)
    }

    fn verify_masked(self, ir: &Ir, masked: Op) -> Verified {
        let Some(maskable) = masked.cast::<AnyMaskable>(ir) else {
            bail!("cannot mask '{}'", masked.name(ir))
        };
        let Some(expected) = maskable.expected_mask_type(ir) else {
            bail!("cannot mask a '{}' whose maps do not fit its vectors", masked.name(ir));
        };
        verify_type(ir, "a mask", self.mask_type(ir), expected)?;
        ensure!(
            self.passthru(ir).is_none() || maskable.supports_passthru(ir),
            "takes no passthru for '{}'",
            masked.name(ir)
        );
        Ok(())
    }
}

/// Ends the region of a [`MaskOp`].
#[irdl_op(name = "vector.yield", traits(Pure, Terminator), format(attr-dict ($values^ ":" type($values))?))]
pub struct YieldOp {
    /// The results of the op around it.
    values: Vec<Operand<AnyType>>,
}

/// A mask's region on one line, with no names for the results and no yield of them.
struct MaskedRegion;

impl MaskedRegion {
    fn parse(parser: &mut OpParser<'_>, slot: RegionSlot) -> ParseResult {
        let region = parser.region(slot, &[])?;
        let rewriter = &mut parser.rewriter();
        let Some(block) = region.single_block(rewriter) else { return Ok(()) };
        let last = block.last_op(rewriter);
        if !last.is_some_and(|last| last.has_trait::<Terminator>(rewriter)) {
            let results: List<Value> = last.iter().flat_map(|last| last.result_values(rewriter)).collect();
            rewriter.set_insertion_point(InsertionPoint::End(block));
            YieldOp::builder(&results).build(rewriter);
        }
        Ok(())
    }

    fn print(printer: &mut OpPrinter<'_>, _: RegionSlot) {
        let ir = printer.ir();
        let mask = MaskOp::wrap(printer.op());
        let is_yield_implied = mask.yield_op(ir).attributes(ir).is_empty(ir);
        match mask.mask_region(ir).ops(ir).next() {
            Some(first) if is_yield_implied => {
                printer.write("{ ");
                printer.nested_op(first);
                printer.write(" }");
            }
            _ => printer.region(mask.mask_region(ir), RegionStyle::FULL),
        }
    }
}

/// A mask's `-> types`, the first of which is also that of the passthru.
struct MaskedResults;

impl MaskedResults {
    fn parse(
        parser: &mut OpParser<'_>,
        results: TypeSlot,
        passthru: OperandSlot,
        passthru_type: TypeSlot,
    ) -> ParseResult {
        parse_arrow(parser, results)?;
        let types = parser.parsed_types(results);
        let Some(first) = types.get(..parser.operand_count(passthru)) else {
            bail!("'vector.mask' op has no result, so it takes no passthru");
        };
        parser.set_types(passthru_type, first);
        Ok(())
    }

    fn print(printer: &mut OpPrinter<'_>, results: TypeSlot, _: OperandSlot, _: TypeSlot) {
        print_arrow(printer, results);
    }
}
