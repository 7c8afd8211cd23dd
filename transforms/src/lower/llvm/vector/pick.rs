//! Makes a vector from the lanes of others.
//!
//! Most ops of `vector` only say which lane goes where. So each states that as a function, and one routine finds the
//! instructions: none for a row that stays whole, one shuffle for a row that draws on one or two, and else one move for
//! each lane.

use foldhash::HashMap;
use irdl_ir::prelude::*;

use super::shape_of;
use crate::lower::llvm::LlvmBuilder;
use crate::lower::llvm::numbers::build;
use crate::lower::llvm::rows::{all_indices, delinearize, lane_count, linearize};

/// A vector to take lanes from. A single number counts as a vector of rank 0.
pub(super) struct Source {
    pub shape: List<i64>,
    /// The converted vector, unless all its rows are known.
    whole: Option<Value>,
    rows: HashMap<i64, Value>,
}

impl Source {
    pub fn of(value: Value, b: &mut LlvmBuilder<'_, '_>) -> Self {
        let mut whole = b.converted(value);
        if !value.ty(b).is::<VectorType>(b) {
            whole = b.row_of(&[whole]);
        }
        Self { shape: shape_of(value, b), whole: Some(whole), rows: HashMap::default() }
    }

    pub fn of_rows(shape: &[i64], rows: Vec<Value>) -> Self {
        Self { shape: shape.into(), whole: None, rows: (0..).zip(rows).collect() }
    }

    /// The row of the element at `position`, and its lane.
    fn locate(&mut self, position: i64, b: &mut LlvmBuilder<'_, '_>) -> (Value, i64) {
        let (&length, leading) = self.shape.split_last().unwrap_or((&1, &[]));
        let row = *self.rows.entry(position / length).or_insert_with(|| {
            let whole = self.whole.expect("a source with an unknown row has its vector");
            b.member(whole, &delinearize(position / length, leading))
        });
        (row, position % length)
    }

    /// The element at `position`, counted row by row.
    pub fn element(&mut self, position: i64, b: &mut LlvmBuilder<'_, '_>) -> Value {
        let (row, lane) = self.locate(position, b);
        b.lane(row, lane)
    }

    /// The rows of the vector of this `shape` whose element at some indices is the one at `origin(indices)`.
    pub fn pick(
        &mut self,
        shape: &[i64],
        b: &mut LlvmBuilder<'_, '_>,
        origin: impl Fn(&[i64]) -> List<i64>,
    ) -> Vec<Value> {
        let own = self.shape.clone();
        pick(std::slice::from_mut(self), shape, b, |indices| Some((0, linearize(&origin(indices), &own))))
    }
}

/// The rows of a vector of this `shape`. For the indices of an element, `origin` gives its source and its position there,
/// or nothing for poison.
pub(super) fn pick(
    sources: &mut [Source],
    shape: &[i64],
    b: &mut LlvmBuilder<'_, '_>,
    origin: impl Fn(&[i64]) -> Option<(usize, i64)>,
) -> Vec<Value> {
    let (&length, leading) = shape.split_last().unwrap_or((&1, &[]));
    let (any_row, _) = sources[0].locate(0, b);
    let ty = *VectorType::new(b, &[length], any_row.ty(b).element_type_or_self(b));
    let mut built: HashMap<Vec<Option<(Value, i64)>>, Value> = HashMap::default();
    let mut rows = Vec::new();
    for mut indices in all_indices(leading) {
        indices.push(0);
        let mut lanes = Vec::new();
        for lane in 0..length {
            indices[leading.len()] = lane;
            lanes.push(
                origin(&indices[..shape.len()]).map(|(source, position)| sources[source].locate(position, b)),
            );
        }
        rows.push(*built.entry(lanes).or_insert_with_key(|lanes| build_row(lanes, ty, b)));
    }
    rows
}

/// The row of type `ty` with these lanes, each given as another row and a lane of that.
fn build_row(lanes: &[Option<(Value, i64)>], ty: Type, b: &mut LlvmBuilder<'_, '_>) -> Value {
    let rows = || lanes.iter().flatten().map(|&(row, _)| row);
    let Some(first) = rows().next() else { return b.poison(ty) };
    let second = rows().find(|&row| row != first).unwrap_or(first);
    if first.ty(b) == ty && (0..).zip(lanes).all(|(lane, &origin)| origin == Some((first, lane))) {
        return first;
    }
    if first.ty(b) == second.ty(b) && rows().all(|row| row == first || row == second) {
        let length = lane_count(b, first.ty(b));
        let joined = |(row, lane): (Value, i64)| (if row == first { lane } else { length + lane }) as i32;
        let mask: Vec<i32> = lanes.iter().map(|origin| origin.map_or(-1, joined)).collect();
        return build!(b, ShuffleVectorOp(first, second, &mask[..]));
    }
    let mut built = b.poison(ty);
    for (target, origin) in (0..).zip(lanes) {
        if let &Some((row, lane)) = origin {
            let element = b.lane(row, lane);
            built = b.with_lane(built, target, element);
        }
    }
    built
}

/// Replaces the result of `op` with `rows`, or with their only element if it is a single number.
pub(super) fn replace_result(op: impl Into<Op>, rows: &[Value], b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let op = op.into();
    if op.result_types(b).all(|ty| ty.is::<VectorType>(b)) {
        return b.replace_with_rows(op, rows);
    }
    let element = b.lane(rows[0], 0);
    b.replace(op, &[element])
}
