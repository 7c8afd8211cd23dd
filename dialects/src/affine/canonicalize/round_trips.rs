//! Cancels the parts of an `affine.delinearize_index` and a linearization that undo each other.
//!
//! ```text
//! %p:3 = affine.delinearize_index %x into (3, 4, 8)
//! affine.linearize_index [%y, %p#1, %p#2] by (5, 4, 8)    // is [%y, %x mod 32] by (5, 32)
//! ```
//!
//! Splitting is division with a remainder, so neighbouring results times their strides always add up to what one
//! larger size would have given. The other way round, indices come back only if they were in range, which is what
//! `disjoint` promises.

use std::ops::Range;

use irdl_ir::prelude::*;

use super::basis::{inner_sizes, padded};
use crate::affine::role::Role;
use crate::affine::{Application, ApplyOp, DelinearizeIndexOp, LinearizeIndexOp, flatten};
use crate::mixed::Mixed;

/// The size of each dimension of a grid. The outermost may have none.
type Sizes = [Option<Mixed>];

fn basis_of(sizes: &Sizes) -> List<Mixed> {
    sizes.iter().copied().flatten().collect()
}

fn delinearize(rewriter: &mut Rewriter<'_>, number: Value, sizes: &Sizes) -> List<Value> {
    let types = vec![Type::INDEX; sizes.len()];
    DelinearizeIndexOp::mixed_builder(number, &basis_of(sizes))
        .build_as(rewriter, &types)
        .multi_index(rewriter)
}

fn set_position(op: LinearizeIndexOp, rewriter: &mut Rewriter<'_>, indices: &[Value], sizes: &Sizes) {
    op.set_multi_index(rewriter, indices);
    op.set_basis(rewriter, &basis_of(sizes));
}

/// `items` with one item in place of those in `range`.
fn spliced<T: Copy>(items: &[T], range: Range<usize>, item: T) -> Vec<T> {
    [&items[..range.start], &[item], &items[range.end..]].concat()
}

/// Whether an affine map can multiply the sizes.
fn can_multiply(ir: &Ir, sizes: &Sizes) -> bool {
    let (statics, values) = Mixed::split(&basis_of(sizes));
    let mut numbers = statics.into_iter().filter(|&size| size != DYNAMIC);
    let fits = numbers.try_fold(1, i64::checked_mul).is_some_and(i64::is_positive);
    fits && values.iter().all(|&value| Role::of(value, ir) == Some(Role::Symbol))
}

/// Builds the product of the sizes, unless the outermost is left out.
fn product(rewriter: &mut Rewriter<'_>, sizes: &Sizes) -> Option<Mixed> {
    let sizes: List<Mixed> = sizes.iter().copied().collect::<Option<_>>()?;
    let cx: &Context = rewriter;
    let symbols = (0..sizes.len()).map(|position| AffineExpr::symbol(cx, position));
    let expr = symbols.reduce(|product, symbol| product.mul(cx, symbol))?;
    Some(ApplyOp::create_folded(rewriter, expr, &sizes))
}

/// Joins the first run of indices that are neighbouring results of one split, by the same sizes.
pub fn join_split_indices(op: LinearizeIndexOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let indices = op.multi_index(rewriter);
    let sizes = padded(&op.basis(rewriter), indices.len());
    (1..indices.len()).find_map(|second| join_run(op, rewriter, &indices, &sizes, second - 1))
}

fn join_run(
    op: LinearizeIndexOp,
    rewriter: &mut Rewriter<'_>,
    indices: &[Value],
    sizes: &Sizes,
    start: usize,
) -> Matched {
    let split: DelinearizeIndexOp = indices[start].defined_by(rewriter)?;
    let first = indices[start].index(rewriter);
    if indices[start + 1].defining_op(rewriter) != Some(*split)
        || indices[start + 1].index(rewriter) != first + 1
    {
        return None;
    }
    let parts = split.multi_index(rewriter);
    let part_sizes = padded(&split.basis(rewriter), parts.len());
    let is_bound_implied = first == 0 && (start == 0 || (op.disjoint(rewriter) && part_sizes[0].is_none()));
    if sizes[start] != part_sizes[first] && !is_bound_implied {
        return None;
    }
    let following =
        indices.iter().zip(sizes).skip(start + 1).zip(parts.iter().zip(&part_sizes).skip(first + 1));
    let length = 1 + following.take_while(|(own, other)| own == other).count();
    let run = start..start + length;
    if length == 1 || !can_multiply(rewriter, &sizes[run.clone()]) {
        return None;
    }

    let number = split.linear_index(rewriter);
    let (joined, size) = if length == parts.len() {
        (number, product(rewriter, &sizes[run.clone()]))
    } else {
        // The new size is computed before the split, where a size that only `op` has may not exist yet.
        if sizes[start] != part_sizes[first]
            && matches!(sizes[start], Some(Mixed::Dynamic(_) | Mixed::Static(1)))
        {
            return None;
        }
        rewriter.position_before(split);
        let size = product(rewriter, &sizes[run.clone()]);
        let coarse = delinearize(rewriter, number, &spliced(&part_sizes, first..first + length, size));
        // Other users of the run still get its indices one by one.
        let fine = delinearize(rewriter, coarse[first], &part_sizes[first..first + length]);
        rewriter.replace_op(split, &[&coarse[..first], &fine, &coarse[first + 1..]].concat());
        (coarse[first], size)
    };
    let indices = spliced(&op.multi_index(rewriter), run.clone(), joined);
    let sizes = spliced(&padded(&op.basis(rewriter), op.multi_index_uses(rewriter).len()), run, size);
    set_position(op, rewriter, &indices, &sizes);
    Some(())
}

/// How many of the last `sizes` have the product `target`.
fn count_making_up(sizes: &[Mixed], target: Mixed) -> Option<usize> {
    if sizes.last() == Some(&target) {
        return Some(1);
    }
    let mut product = 1_i64;
    for (count, &size) in (1..).zip(sizes.iter().rev()) {
        let Mixed::Static(size) = size else { break };
        product = product.checked_mul(size)?;
        if Mixed::Static(product) == target {
            return Some(count);
        }
    }
    None
}

/// The last index of a disjoint linearization is the remainder by its size. So the last results, whose sizes make up
/// that size, come from that index alone, and the other results from the other indices.
pub fn split_last_index_alone(op: DelinearizeIndexOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let joined: LinearizeIndexOp = op.linear_index(rewriter).defined_by(rewriter)?;
    let mut indices = joined.multi_index(rewriter);
    let mut joined_sizes = padded(&joined.basis(rewriter), indices.len());
    let last = indices.pop()?;
    let rank = op.result_count(rewriter);
    let count = count_making_up(&inner_sizes(&op.basis(rewriter), rank), joined_sizes.pop()??)?;
    if !joined.disjoint(rewriter) {
        return None;
    }

    let sizes = padded(&op.basis(rewriter), rank);
    let (leading, trailing) = sizes.split_at(rank - count);
    let shorter = LinearizeIndexOp::wrap(rewriter.clone_op(joined, &mut Mapping::new()));
    set_position(shorter, rewriter, &indices, &joined_sizes);
    let mut results = delinearize(rewriter, shorter.linear_index(rewriter), leading);
    results.extend(delinearize(rewriter, last, trailing));
    rewriter.replace_op(op, &results);
    Some(())
}

/// Uses the number that was split, where a map only adds its parts up again.
pub fn apply_to_unsplit_number(op: ApplyOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let old = op.application(rewriter);
    let new = (0..old.operands.len()).find_map(|position| without_split(rewriter, &old, position))?;
    op.set_map(rewriter, new.map);
    op.set_map_operands(rewriter, &new.operands);
    Some(())
}

/// If the operand at `position` is the last result of a split, it is the number less the other results times their
/// strides. The application is written with that, if those other results then cancel.
fn without_split(ir: &Ir, old: &Application, position: usize) -> Option<Application> {
    let last = old.operands[position];
    let split: DelinearizeIndexOp = last.defined_by(ir)?;
    let mut others = split.multi_index(ir);
    let sizes = inner_sizes(&split.basis(ir), others.len());
    if others.pop() != Some(last) || others.is_empty() {
        return None;
    }
    let dim_count = old.map.dim_count(ir);
    let is_dim = position < dim_count;
    let symbol_count = old.map.symbol_count(ir);
    let mut inputs: List<_> = (0..dim_count).map(|dim| AffineExpr::dim(ir, dim)).collect();
    inputs.extend((0..symbol_count).map(|symbol| AffineExpr::symbol(ir, symbol)));

    let mut remainder =
        if is_dim { AffineExpr::dim(ir, dim_count) } else { AffineExpr::symbol(ir, symbol_count) };
    let mut stride = 1_i64;
    for (&other, &size) in others.iter().zip(&sizes).rev() {
        stride = stride.checked_mul(size.constant(ir)?)?;
        let input = inputs[old.operands.iter().position(|&operand| operand == other)?];
        remainder = remainder.sub(ir, input.mul(ir, AffineExpr::constant(ir, stride)));
    }
    inputs[position] = remainder;
    let (dims, symbols) = inputs.split_at(dim_count);
    let result = flatten::simplify(ir, old.map.results(ir)[0].replace(ir, dims, symbols));

    let mut operands = old.operands.clone();
    operands.insert(if is_dim { dim_count } else { operands.len() }, split.linear_index(ir));
    let map =
        AffineMap::new(ir, dim_count + usize::from(is_dim), symbol_count + usize::from(!is_dim), &[result]);
    let new = Application { map, operands }.tidied(ir);
    new.operands.iter().all(|operand| operand.defining_op(ir) != Some(*split)).then_some(new)
}
