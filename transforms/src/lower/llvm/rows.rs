//! Vectors as their rows, and ops that work on each element.
//!
//! LLVM's vectors have one dimension. So a `vector<2x3x4xf32>` is six *rows* of four *lanes*, held in nested arrays.

use irdl_dialects::llvm::ArrayType;
use irdl_ir::prelude::*;

use super::LlvmBuilder;
use super::numbers::build;
use super::types::small_float;

/// The lengths of the arrays in the converted type `ty`, and the type of the rows in them.
pub(super) fn split_type(cx: &Context, mut ty: Type) -> (List<i64>, Type) {
    let mut lengths = List::new();
    while let Some(array) = ty.cast::<ArrayType>(cx) {
        lengths.push(array.length(cx));
        ty = array.element_type(cx);
    }
    (lengths, ty)
}

/// The indices of the element at `position`, counted row by row.
pub(super) fn delinearize(mut position: i64, shape: &[i64]) -> List<i64> {
    let mut indices = List::from(shape);
    for (index, &size) in indices.iter_mut().zip(shape).rev() {
        *index = position % size;
        position /= size;
    }
    indices
}

/// The reverse of [`delinearize`].
pub(super) fn linearize(indices: &[i64], shape: &[i64]) -> i64 {
    indices.iter().zip(shape).fold(0, |position, (index, size)| position * size + index)
}

/// The indices of each element, row by row.
pub(super) fn all_indices(shape: &[i64]) -> impl Iterator<Item = List<i64>> + use<> {
    let shape = List::from(shape);
    (0..shape.iter().product()).map(move |position| delinearize(position, &shape))
}

pub(super) fn lane_count(cx: &Context, row: Type) -> i64 {
    row.cast::<VectorType>(cx).map_or(1, |row| row.shape(cx)[0])
}

impl LlvmBuilder<'_, '_> {
    /// The rows of a converted vector. Any other value is its own only row.
    pub(super) fn rows(&mut self, vector: Value) -> Vec<Value> {
        let (lengths, _) = split_type(self, vector.ty(self));
        all_indices(&lengths).map(|position| self.member(vector, &position)).collect()
    }

    pub(super) fn converted_rows(&mut self, vector: Value) -> Vec<Value> {
        let vector = self.converted(vector);
        self.rows(vector)
    }

    /// The value of the converted type `ty` that has these rows.
    pub(super) fn join_rows(&mut self, ty: Type, rows: &[Value]) -> Value {
        let (lengths, _) = split_type(self, ty);
        if lengths.is_empty() {
            return rows[0];
        }
        let empty = self.poison(ty);
        all_indices(&lengths)
            .zip(rows)
            .fold(empty, |whole, (position, &row)| self.with_member(whole, &position, row))
    }

    /// Replaces the one result of `op` with these rows.
    pub(super) fn replace_with_rows(&mut self, op: impl Into<Op>, rows: &[Value]) -> Verified {
        let op = op.into();
        let ty = self.type_for(op.result_at(self, 0));
        let whole = self.join_rows(ty, rows);
        self.replace(op, &[whole])
    }

    pub(super) fn lane(&mut self, row: Value, lane: impl Into<Mixed>) -> Value {
        let lane = self.index(lane);
        build!(self, ExtractElementOp(row, lane))
    }

    pub(super) fn with_lane(&mut self, row: Value, lane: impl Into<Mixed>, element: Value) -> Value {
        let lane = self.index(lane);
        build!(self, InsertElementOp(row, element, lane))
    }

    pub(super) fn row_of(&mut self, elements: &[Value]) -> Value {
        let ty = VectorType::new(self, &[elements.len() as i64], elements[0].ty(self));
        let empty = self.poison(*ty);
        (0..).zip(elements).fold(empty, |row, (lane, &element)| self.with_lane(row, lane, element))
    }

    pub(super) fn splat(&mut self, element: Value, lanes: i64) -> Value {
        let single = self.row_of(&[element]);
        if lanes == 1 {
            return single;
        }
        build!(self, ShuffleVectorOp(single, single, &vec![0; lanes as usize][..]))
    }

    /// Applies `function` to a number, or to each lane of a row.
    pub(super) fn map_lanes(
        &mut self,
        row: Value,
        mut function: impl FnMut(&mut Self, Value) -> Value,
    ) -> Value {
        if !row.ty(self).is::<VectorType>(self) {
            return function(self, row);
        }
        let mut results = Vec::new();
        for lane in 0..lane_count(self, row.ty(self)) {
            let element = self.lane(row, lane);
            results.push(function(self, element));
        }
        self.row_of(&results)
    }

    /// Replaces an op that works on each element. `compute` gets one row of each of `operands`, and the type of a row
    /// of the first result. It gives a row of each result.
    pub(super) fn elementwise<const N: usize, const M: usize>(
        &mut self,
        op: impl Into<Op>,
        operands: [Value; N],
        mut compute: impl FnMut(&mut Self, [Value; N], Type) -> [Value; M],
    ) -> Verified {
        let op = op.into();
        let types: List<Type> = op.result_values(self).map(|result| self.type_for(result)).collect();
        let (lengths, row_type) = split_type(self, types[0]);
        let operands = operands.map(|operand| self.converted(operand));
        if lengths.is_empty() {
            let results = compute(self, operands, row_type);
            return self.replace(op, &results);
        }
        let mut results: List<Value> = types.iter().map(|&ty| self.poison(ty)).collect();
        for position in all_indices(&lengths) {
            let rows = operands.map(|operand| self.member(operand, &position));
            for (result, row) in results.iter_mut().zip(compute(self, rows, row_type)) {
                *result = self.with_member(*result, &position, row);
            }
        }
        self.replace(op, &results)
    }

    /// As [`Self::elementwise`], for an op that computes with floats. `compute` sees each small float as an `f64`.
    pub(super) fn on_floats<const N: usize, const M: usize>(
        &mut self,
        op: impl Into<Op>,
        operands: [Value; N],
        mut compute: impl FnMut(&mut Self, [Value; N], Type) -> [Value; M],
    ) -> Verified {
        let op = op.into();
        let small_kind = |value: Value| small_float(self, value.ty(self).element_type_or_self(self));
        let operand_kinds = operands.map(small_kind);
        let result_kind = small_kind(op.result_at(self, 0));
        self.elementwise(op, operands, |builder, mut rows, ty| {
            for (row, kind) in rows.iter_mut().zip(operand_kinds) {
                *row = builder.decode_float(*row, kind);
            }
            let ty =
                if result_kind.is_some() { ty.with_element_type_or_self(builder, Type::F64) } else { ty };
            compute(builder, rows, ty).map(|row| builder.encode_float(row, result_kind))
        })
    }
}
