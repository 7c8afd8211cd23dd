//! Finds the one reshape that does what two in a row do.
//!
//! ```text
//! 2x3x4  --collapse [[0, 1, 2]]-->  24  --expand [[0, 1]]-->  6x4
//! 2x3x4  --collapse [[0, 1], [2]]------------------------->   6x4
//! ```
//!
//! A reshape keeps the elements in row-major order, so any reshape between the same two shapes gives the same result.
//! What must be shown is that the shapes are the same at run time, which equal types do not prove: `?x?` may be 2x6
//! before and 3x4 after. A size is therefore matched only if it is static, or is the one dynamic size of its group,
//! which the group's total then decides.

use irdl_ir::prelude::*;

use super::members;
use crate::mixed::Mixed;
use crate::shape;

type Groups = List<List<i64>>;

/// An `expand_shape` or a `collapse_shape`, of a tensor or a memref.
pub enum Reshape {
    /// Joins these groups.
    Collapse(Groups),
    /// Splits into these groups, of these sizes.
    Expand(Groups, List<Mixed>),
}

/// The reshape that is `first` and then `second`, applied to something of shape `source`.
///
/// If the rank stays, so does the shape at run time, and no op but a cast is needed.
pub fn merge(source: &[i64], first: Reshape, second: Reshape) -> Option<Reshape> {
    use Reshape::{Collapse, Expand};
    match (first, second) {
        (Collapse(inner), Collapse(outer)) => Some(Collapse(flatten(&outer, &inner))),
        (Expand(outer, _), Expand(inner, sizes)) => Some(Expand(flatten(&outer, &inner), sizes)),
        (Expand(split, _), Collapse(joined)) if split.len() >= joined.len() => {
            Some(Collapse(nest(&joined, &split)?))
        }
        (Expand(split, sizes), Collapse(joined)) => {
            let sizes = joined.iter().map(|group| product(members(&sizes, group))).collect::<Option<_>>()?;
            Some(Expand(nest(&split, &joined)?, sizes))
        }
        (Collapse(joined), Expand(split, sizes)) => {
            let result: List<i64> = sizes.iter().map(|size| size.to_static()).collect();
            if source.len() >= result.len() {
                Some(Collapse(regroup(source, &joined, &result, &split)?))
            } else {
                Some(Expand(regroup(&result, &split, source, &joined)?, sizes))
            }
        }
    }
}

/// For each group of `outer`, which lists groups of `inner`, the members of those.
fn flatten(outer: &[List<i64>], inner: &[List<i64>]) -> Groups {
    outer.iter().map(|group| members(inner, group).iter().flatten().copied().collect()).collect()
}

/// For each group of `coarse`, the groups of `fine` that it consists of, if it splits none.
fn nest(coarse: &[List<i64>], fine: &[List<i64>]) -> Option<Groups> {
    let mut fine = (0..).zip(fine);
    let parts = |group: &List<i64>| {
        let mut parts = List::new();
        loop {
            let (index, part) = fine.next().filter(|(_, part)| part.last() <= group.last())?;
            parts.push(index);
            if part.last() == group.last() {
                return Some(parts);
            }
        }
    };
    coarse.iter().map(parts).collect()
}

/// The product of the sizes, if it takes no new op.
fn product(sizes: &[Mixed]) -> Option<Mixed> {
    sizes.iter().try_fold(Mixed::Static(1), |product, &size| match (product, size) {
        (Mixed::Static(1), other) | (other, Mixed::Static(1)) => Some(other),
        (Mixed::Static(left), Mixed::Static(right)) => left.checked_mul(right).map(Mixed::Static),
        _ => None,
    })
}

/// The groups that collapse the shape `fine` into `coarse`, given groups that collapse both to one shape.
fn regroup(
    fine: &[i64],
    fine_groups: &[List<i64>],
    coarse: &[i64],
    coarse_groups: &[List<i64>],
) -> Option<Groups> {
    if fine_groups.is_empty() && !coarse.is_empty() {
        // By way of rank 0, all dimensions are one group.
        let all = |shape: &[i64]| [(0..shape.len() as i64).collect()];
        return regroup(fine, &all(fine), coarse, &all(coarse));
    }
    let mut groups = Groups::new();
    for (fine_group, coarse_group) in fine_groups.iter().zip(coarse_groups) {
        let parts = members(fine, fine_group);
        let wholes = members(coarse, coarse_group);
        // The total decides one dynamic size, but not two, and none beside a zero.
        let dynamic_count = wholes.iter().filter(|&&size| size == DYNAMIC).count();
        if dynamic_count > 1 || wholes.contains(&0) {
            return None;
        }
        let mut parts = fine_group.iter().copied().zip(parts.iter().copied());
        for (position, &whole) in wholes.iter().enumerate() {
            let mut group = List::new();
            let mut size = 1;
            let is_last = position + 1 == wholes.len();
            // The last group takes all that is left, such as trailing sizes of 1.
            while group.is_empty() || size != whole || is_last {
                let Some((dimension, part)) = parts.next() else { break };
                group.push(dimension);
                size = shape::multiply(size, part);
            }
            if group.is_empty() || size != whole {
                return None;
            }
            groups.push(group);
        }
    }
    (groups.len() == coarse.len()).then_some(groups)
}
