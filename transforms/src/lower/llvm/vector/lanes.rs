//! The ops that move elements between lanes.

use irdl_dialects::llvm::ICmpPredicate;
use irdl_dialects::vector::*;
use irdl_ir::prelude::*;

use super::pick::{Source, pick};
use super::shape_of;
use crate::lower::llvm::LlvmBuilder;
use crate::lower::llvm::convert::Lowerings;
use crate::lower::llvm::numbers::build;
use crate::lower::llvm::rows::{all_indices, linearize};

pub(super) fn add(lowerings: &mut Lowerings<'_>) {
    lowerings
        .add(broadcast)
        .add(shape_cast)
        .add(transpose)
        .add(extract_slice)
        .add(insert_slice)
        .add(shuffle)
        .add(interleave)
        .add(deinterleave)
        .add(to_elements)
        .add(from_elements)
        .add(extract)
        .add(insert)
        .add(step)
        .add(|op: BitCastOp, b| b.elementwise(op, [op.source(b)], |b, [row], ty| [b.bitcast(row, ty)]))
        .add(|op: FMAOp, b| {
            b.on_floats(op, [op.lhs(b), op.rhs(b), op.acc(b)], |b, [x, y, z], _| [build!(b, FmaOp(x, y, z))])
        });
}

/// Replaces `op` with the vector whose element at some indices is that of `source` at `origin(indices)`.
fn rearrange(
    op: Op,
    source: Value,
    b: &mut LlvmBuilder<'_, '_>,
    origin: impl Fn(&[i64]) -> List<i64>,
) -> Verified {
    let shape = shape_of(op.result_at(b, 0), b);
    let rows = Source::of(source, b).pick(&shape, b, origin);
    b.replace_with_rows(op, &rows)
}

/// As [`rearrange`], for `sources` among which `origin` picks a position.
fn merge<const N: usize>(
    op: Op,
    sources: [Value; N],
    b: &mut LlvmBuilder<'_, '_>,
    origin: impl Fn(&[i64], &[i64]) -> Option<(usize, i64)>,
) -> Verified {
    let shape = shape_of(op.result_at(b, 0), b);
    let mut sources = sources.map(|source| Source::of(source, b));
    let rows = pick(&mut sources, &shape, b, |indices| origin(indices, &shape));
    b.replace_with_rows(op, &rows)
}

fn broadcast(op: BroadcastOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let shape = shape_of(op.source(b), b);
    rearrange(*op, op.source(b), b, |indices| {
        let trailing = &indices[indices.len() - shape.len()..];
        trailing.iter().zip(&shape).map(|(&index, size)| index.min(size - 1)).collect()
    })
}

fn shape_cast(op: ShapeCastOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    merge(*op, [op.source(b)], b, |indices, shape| Some((0, linearize(indices, shape))))
}

fn transpose(op: TransposeOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let order = op.permutation(b);
    rearrange(*op, op.vector(b), b, |indices| {
        let mut origin = List::from(indices);
        order.iter().zip(indices).for_each(|(&dimension, &index)| origin[dimension as usize] = index);
        origin
    })
}

fn extract_slice(op: ExtractStridedSliceOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let offsets = op.offsets(b);
    rearrange(*op, op.source(b), b, |indices| {
        indices
            .iter()
            .zip(offsets.iter().chain(std::iter::repeat(&0)))
            .map(|(index, offset)| index + offset)
            .collect()
    })
}

fn insert_slice(op: InsertStridedSliceOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let offsets = op.offsets(b);
    let mut sizes = shape_of(op.value_to_store(b), b);
    while sizes.len() < offsets.len() {
        sizes.insert(0, 1);
    }
    merge(*op, [op.value_to_store(b), op.dest(b)], b, |indices, shape| {
        let within: List<i64> = indices.iter().zip(&offsets).map(|(index, offset)| index - offset).collect();
        let is_inside = within.iter().zip(&sizes).all(|(index, &size)| (0..size).contains(index));
        Some(if is_inside { (0, linearize(&within, &sizes)) } else { (1, linearize(indices, shape)) })
    })
}

fn shuffle(op: ShuffleOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let mask = op.mask(b);
    let boundary = shape_of(op.v1(b), b).first().copied().unwrap_or(1);
    merge(*op, [op.v1(b), op.v2(b)], b, |indices, shape| {
        let picked = mask[indices[0] as usize];
        let source = usize::from(picked >= boundary);
        let mut origin = List::from(indices);
        origin[0] = picked - boundary * source as i64;
        (picked != POISON_INDEX).then(|| (source, linearize(&origin, shape)))
    })
}

fn interleave(op: InterleaveOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    merge(*op, [op.lhs(b), op.rhs(b)], b, |indices, shape| {
        let position = linearize(indices, shape);
        Some((position as usize % 2, position / 2))
    })
}

fn deinterleave(op: DeinterleaveOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let shape = shape_of(op.res1(b), b);
    let ty = b.type_for(op.res1(b));
    let mut source = [Source::of(op.source(b), b)];
    let halves = [0, 1].map(|side| {
        let rows = pick(&mut source, &shape, b, |indices| Some((0, 2 * linearize(indices, &shape) + side)));
        b.join_rows(ty, &rows)
    });
    b.replace(op, &halves)
}

fn to_elements(op: ToElementsOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let mut source = Source::of(op.source(b), b);
    let elements: Vec<Value> =
        (0..op.result_count(b) as i64).map(|position| source.element(position, b)).collect();
    b.replace(op, &elements)
}

fn from_elements(op: FromElementsOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let length = shape_of(op.dest(b), b).last().copied().unwrap_or(1);
    let elements = b.all_converted(&op.elements(b));
    let rows: Vec<Value> = elements.chunks(length as usize).map(|row| b.row_of(row)).collect();
    b.replace_with_rows(op, &rows)
}

/// Where a position in a vector leads.
struct Place {
    /// Each member of the nested arrays that it may pick, with the condition under which it does. It has none if it
    /// is certain to, and there is no member if a constant index is out of bounds.
    members: Vec<(List<i64>, Option<Value>)>,
    /// The lane in that member, if the position is that of a single element.
    lane: Option<Mixed>,
}

impl Place {
    fn new(vector: Value, position: &[Mixed], part: Value, b: &mut LlvmBuilder<'_, '_>) -> Self {
        let shape = shape_of(vector, b);
        let mut position = b.converted_indices(position);
        let is_beyond = |(index, size): (&Mixed, &i64)| matches!(index, Mixed::Static(index) if !(0..*size).contains(index));
        if position.iter().zip(&shape).any(is_beyond) {
            return Self { members: Vec::new(), lane: None };
        }
        let is_element =
            position.len() == shape.len() && !(shape.is_empty() && part.ty(b).is::<VectorType>(b));
        let lane = is_element.then(|| position.pop().unwrap_or(Mixed::Static(0)));
        let choices: List<i64> = position
            .iter()
            .zip(&shape)
            .map(|(index, &size)| if let Mixed::Static(_) = index { 1 } else { size })
            .collect();
        let mut members = Vec::new();
        for mut member in all_indices(&choices) {
            let mut condition = None;
            for (choice, &index) in member.iter_mut().zip(&position) {
                match index {
                    Mixed::Static(index) => *choice = index,
                    Mixed::Dynamic(index) => {
                        let is_equal = b.compare_with(index, ICmpPredicate::Eq, *choice);
                        condition = b.both(condition, Some(is_equal));
                    }
                }
            }
            members.push((member, condition));
        }
        Self { members, lane }
    }
}

fn extract(op: ExtractOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let result = op.result(b);
    let place = Place::new(op.source(b), &op.position(b), result, b);
    let source = b.converted(op.source(b));
    let mut found = None;
    for (member, condition) in place.members {
        let member = b.member(source, &member);
        found = Some(
            found.zip(condition).map_or(member, |(earlier, condition)| b.select(condition, member, earlier)),
        );
    }
    let ty = b.type_for(result);
    let mut part = found.unwrap_or_else(|| b.poison(ty));
    if let Some(lane) = place.lane {
        part = b.lane(part, lane);
    }
    if part.ty(b) != ty {
        part = b.row_of(&[part]);
    }
    b.replace(op, &[part])
}

fn insert(op: InsertOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let place = Place::new(op.dest(b), &op.position(b), op.value_to_store(b), b);
    let mut part = b.converted(op.value_to_store(b));
    if place.lane.is_some() && part.ty(b).is::<VectorType>(b) {
        part = b.lane(part, 0);
    }
    let mut whole = b.converted(op.dest(b));
    for (member, condition) in place.members {
        let old = b.member(whole, &member);
        let new = place.lane.map_or(part, |lane| b.with_lane(old, lane, part));
        let new = condition.map_or(new, |condition| b.select(condition, new, old));
        whole = b.with_member(whole, &member, new);
    }
    b.replace(op, &[whole])
}

fn step(op: StepOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let steps = b.lane_numbers(shape_of(op.result(b), b)[0]);
    b.replace(op, &[steps])
}
