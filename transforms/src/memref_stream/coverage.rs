//! Whether a nest of loops visits each element of a memref exactly once.

use irdl_ir::prelude::*;

/// Whether `map`, over loops with these bounds, is known to reach each element of `buffer` exactly once.
pub(super) fn covers_once(ir: &Ir, buffer: Value, map: AffineMap, bounds: &[i64]) -> bool {
    let Some(ty) = buffer.ty(ir).cast::<MemRefType>(ir) else { return false };
    let indices = map.results(ir);
    let shape = ty.shape(ir);
    let mut unused: List<Option<i64>> = bounds.iter().copied().map(Some).collect();
    indices.len() == shape.len()
        && indices
            .iter()
            .zip(shape)
            .all(|(&index, &size)| counted_range(ir, index, &mut unused) == Some(size))
        && unused.iter().flatten().all(|&bound| bound == 1)
        && !overlaps_itself(ir, ty)
}

/// The `n` for which `index` takes each value in `0..n` once, as it does if its loops are the digits of a number.
/// It takes the bounds of those loops out of `unused`.
fn counted_range(cx: &Context, index: AffineExpr, unused: &mut [Option<i64>]) -> Option<i64> {
    let mut terms = vec![(index, 1_i64)];
    let mut digits = Vec::new();
    let mut least = 0_i64;
    while let Some((term, factor)) = terms.pop() {
        match term.kind(cx) {
            AffineExprKind::Add(left, right) => terms.extend([(left, factor), (right, factor)]),
            AffineExprKind::Mul(left, right) => {
                terms.push((left, factor.checked_mul(right.as_constant(cx)?)?))
            }
            AffineExprKind::Constant(value) => least = least.checked_add(factor.checked_mul(value)?)?,
            AffineExprKind::Dim(position) => {
                let bound = unused.get_mut(position)?.take()?;
                least = least.checked_add(factor.min(0).checked_mul(bound - 1)?)?;
                if bound != 1 {
                    digits.push((factor.checked_abs()?, bound));
                }
            }
            _ => return None,
        }
    }
    digits.sort_unstable();
    // Each digit must weigh as much as all lesser ones can count, as in `12 * i + 4 * j + k` with 3 and 4 values.
    let mut range = 1_i64;
    for (weight, bound) in digits {
        if weight != range {
            return None;
        }
        range = range.checked_mul(bound)?;
    }
    if least == 0 { Some(range) } else { None }
}

/// Whether the layout may put two elements at one address.
pub(super) fn overlaps_itself(cx: &Context, ty: MemRefType) -> bool {
    let Some((strides, _)) = ty.strides_and_offset(cx) else { return true };
    let is_open = |(&stride, &size): (&i64, &i64)| stride == DYNAMIC && size != 1;
    if !ty.has_identity_layout(cx) && strides.iter().zip(ty.shape(cx)).any(is_open) {
        return true;
    }
    let known = strides.iter().zip(ty.shape(cx)).filter(|&(&stride, &size)| stride != DYNAMIC && size > 1);
    let mut dimensions: Vec<(i64, i64)> = known.map(|(stride, &size)| (stride.abs(), size)).collect();
    dimensions.sort_unstable();
    // Each stride must step past all that the lesser ones reach together.
    let mut reach = 0_i64;
    for (stride, size) in dimensions {
        if stride <= reach {
            return true;
        }
        reach = reach.saturating_add(stride.saturating_mul(size - 1));
    }
    false
}
