//! Rewrites that join a `pad` with the ops around it.

use irdl_ir::prelude::*;

use super::ranked_type;
use crate::affine::ApplyOp;
use crate::mixed::{Mixed, ToValue};
use crate::shape;
use crate::slice::Slice;
use crate::tensor::shape::is_at_most_as_static;
use crate::tensor::*;

/// Builds the sum of sizes or offsets. It is static only if all of them are, so types that follow from it can be told
/// beforehand.
pub(crate) fn add_sizes(rewriter: &mut Rewriter<'_>, terms: &[Mixed]) -> Mixed {
    let total = terms.iter().map(|term| term.to_static()).fold(0, shape::add);
    if total != DYNAMIC {
        return Mixed::Static(total);
    }
    let cx: &Context = rewriter;
    let symbols = (0..terms.len()).map(|position| AffineExpr::symbol(cx, position));
    let sum = symbols.fold(AffineExpr::constant(cx, 0), |sum, symbol| sum.add(cx, symbol));
    ApplyOp::create_folded(rewriter, sum, terms).to_value(rewriter).into()
}

/// Whether two scalars are sure to be the same.
pub(crate) fn is_same_element(ir: &Ir, left: Value, right: Value) -> bool {
    left == right || left.constant(ir).is_some_and(|constant| right.constant(ir) == Some(constant))
}

/// Whether `outer` may add the border of `inner` too: both add one value, and `inner` need not make its copy.
fn can_join(inner: PadOp, outer: PadOp, rewriter: &Rewriter<'_>) -> bool {
    let ir: &Ir = rewriter;
    let values = inner.uniform_padding(ir).zip(outer.uniform_padding(ir));
    !inner.nofold(ir)
        && values.is_some_and(|(first, second)| is_same_element(ir, first, second))
        && rewriter.can_delay_read(inner.source(ir), *inner, *outer)
}

fn set_padding(op: PadOp, rewriter: &mut Rewriter<'_>, low: &[Mixed], high: &[Mixed]) {
    op.set_low_padding(rewriter, low);
    op.set_high_padding(rewriter, high);
}

/// Two borders of one value are one wider border.
pub fn merge_pads(op: PadOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let inner: PadOp = op.source(rewriter).defined_by(rewriter)?;
    // A negative width cuts elements off, and the other border would not bring them back.
    let mut widths = inner.low_padding(rewriter).into_iter().chain(inner.high_padding(rewriter));
    let cuts = widths.any(|width| width.constant(rewriter).is_some_and(i64::is_negative));
    if cuts || op.nofold(rewriter) || !can_join(inner, op, rewriter) {
        return None;
    }
    let pairs = [
        (op.low_padding(rewriter), inner.low_padding(rewriter)),
        (op.high_padding(rewriter), inner.high_padding(rewriter)),
    ];
    let [low, high] = pairs.map(|(outer, inner)| {
        outer
            .into_iter()
            .zip(inner)
            .map(|(outer, inner)| add_sizes(rewriter, &[outer, inner]))
            .collect::<List<_>>()
    });
    op.set_source(rewriter, inner.source(rewriter));
    set_padding(op, rewriter, &low, &high);
    Some(())
}

/// A pad that only adds elements at the end, of a slice that keeps its rank and has strides of 1.
struct PaddedSlice {
    whole: Value,
    slice: Slice,
    high: List<Mixed>,
}

impl PaddedSlice {
    fn of(ir: &Ir, pad: PadOp) -> Option<Self> {
        let extract: ExtractSliceOp = pad.source(ir).defined_by(ir)?;
        let slice = extract.slice(ir);
        let all_are = |list: &[Mixed], number| list.iter().all(|&item| item == Mixed::Static(number));
        let is_plain = slice.sizes.len() == pad.source_type(ir).rank(ir)
            && all_are(&slice.strides, 1)
            && all_are(&pad.low_padding(ir), 0);
        is_plain.then(|| Self { whole: extract.source(ir), slice, high: pad.high_padding(ir) })
    }

    /// Whether it passes on all of a dimension as it is.
    fn keeps(&self, ir: &Ir, dimension: usize) -> bool {
        let size = shape::static_size(ir, self.whole, dimension).map(Mixed::Static);
        [self.slice.offsets[dimension], self.high[dimension]] == [Mixed::Static(0); 2]
            && Some(self.slice.sizes[dimension]) == size
    }
}

/// Slicing and padding some dimensions, and then others, is slicing and padding all of them at once.
pub fn merge_padded_slices(op: PadOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir: &Ir = rewriter;
    let mut merged = PaddedSlice::of(ir, op)?;
    let inner: PadOp = merged.whole.defined_by(ir)?;
    let first = PaddedSlice::of(ir, inner)?;
    if !can_join(inner, op, rewriter) || !rewriter.can_read_later(first.whole) {
        return None;
    }
    for dimension in 0..merged.high.len() {
        if merged.keeps(ir, dimension) {
            merged.slice.offsets[dimension] = first.slice.offsets[dimension];
            merged.slice.sizes[dimension] = first.slice.sizes[dimension];
            merged.high[dimension] = first.high[dimension];
        } else if [first.slice.offsets[dimension], first.high[dimension]] != [Mixed::Static(0); 2] {
            return None;
        }
    }
    merged.slice.verify_within(ranked_type(ir, first.whole)?.shape(ir)).ok()?;
    let low = op.low_padding(ir);
    let padded =
        PadOp::padded_shape(&merged.slice.shape(), &op.static_low(ir), &Mixed::split(&merged.high).0);
    if !shape::is_implied_by(&padded, op.result_type(ir).shape(ir)) {
        return None;
    }
    let part = ExtractSliceOp::create(rewriter, first.whole, &merged.slice, None).result(rewriter);
    op.set_source(rewriter, part);
    set_padding(op, rewriter, &low, &merged.high);
    Some(())
}

/// Gives the more static type that the result is cast to. Only a cast in the same block is sure to run.
pub fn pad_to_cast_type(op: PadOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let result = op.result(rewriter);
    let cast: CastOp = result.single_use(rewriter)?.op().cast(rewriter)?;
    let ty = cast.dest_type(rewriter);
    if cast.block(rewriter) != op.block(rewriter)
        || !is_at_most_as_static(rewriter, cast.source_type(rewriter), ty)
    {
        return None;
    }
    rewriter.set_type(result, ty);
    rewriter.replace_op(cast, &[result]);
    Some(())
}
