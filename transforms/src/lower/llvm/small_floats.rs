//! Computing with floats of 8 bits or fewer, which LLVM lacks.
//!
//! Such a float is held as an integer. An op decodes its operands to `f64`, computes, and encodes the result. An `f64`
//! has more than twice the digits, so rounding twice gives what rounding once would.
//!
//! Both directions use tables that are made by the code which also folds constants, so no format is a special case.
//! Decoding is one lookup. Encoding searches the magnitudes at which the rounded result changes: as integers, the bits of
//! floats that are not negative are in the order of the floats.

use irdl_dialects::arith::{IntegerOperation, Reading};
use irdl_dialects::llvm::ICmpPredicate;
use irdl_ir::prelude::*;

use super::LlvmBuilder;

const SIGN: u64 = 1 << 63;

/// The bits of each magnitude from which an `f64` rounds to another float of `kind`. The last is that of the first NaN.
fn thresholds(kind: FloatKind) -> Vec<u64> {
    let rounded = |bits: u64| kind.round_f64(f64::from_bits(bits));
    let infinity = f64::INFINITY.to_bits();
    // A format without a zero treats that apart from the least magnitude.
    let mut found = vec![0, 1];
    let mut start = 1;
    while start < infinity {
        let own = rounded(start);
        let mut differing = infinity;
        while differing - start > 1 {
            let middle = start.midpoint(differing);
            if rounded(middle) == own { start = middle } else { differing = middle }
        }
        start = differing;
        found.push(start);
    }
    found.push(infinity + 1);
    found
}

impl LlvmBuilder<'_, '_> {
    /// A number or a row as floats that LLVM has. `kind` is its format, if that is a small one.
    pub(super) fn decode_float(&mut self, row: Value, kind: Option<FloatKind>) -> Value {
        let Some(kind) = kind else { return row };
        let values: Vec<i64> =
            (0..1 << kind.width()).map(|bits| kind.to_f64(bits).to_bits() as i64).collect();
        let table = self.table(Type::I64, &values);
        self.map_lanes(row, |builder, bits| {
            let index = builder.resize(bits, Type::I64, Reading::Unsigned);
            let address = builder.advance(table, Type::I64, index);
            builder.load(address, Type::F64)
        })
    }

    /// The reverse of [`Self::decode_float`].
    pub(super) fn encode_float(&mut self, row: Value, kind: Option<FloatKind>) -> Value {
        let Some(kind) = kind else { return row };
        let mut starts = thresholds(kind);
        starts.resize(starts.len().next_power_of_two(), u64::MAX);
        let rounded = |bits: u64| kind.round_f64(f64::from_bits(bits)) as i64;
        let results: Vec<i64> =
            starts.iter().flat_map(|&start| [rounded(start & !SIGN), rounded(start | SIGN)]).collect();
        let start_table =
            self.table(Type::I64, &starts.iter().map(|&start| start as i64).collect::<Vec<_>>());
        let result_table = self.table(Type::I16, &results);
        let encoded = *IntegerType::new(self, kind.width());
        self.map_lanes(row, |builder, float| {
            let bits = builder.bitcast(float, Type::I64);
            let magnitude = builder.combine_with(bits, IntegerOperation::And, i64::MAX);
            let mut position = builder.integer(Type::I64, 0);
            for step in (0..starts.len().ilog2()).rev() {
                let next = builder.combine_with(position, IntegerOperation::Add, 1 << step);
                let address = builder.advance(start_table, Type::I64, next);
                let start = builder.load(address, Type::I64);
                let is_reached = builder.compare(start, ICmpPredicate::Ule, magnitude);
                position = builder.select(is_reached, next, position);
            }
            let pair = builder.advance(result_table, Type::I32, position);
            let sign = builder.combine_with(bits, IntegerOperation::ShrU, 63);
            let address = builder.advance(pair, Type::I16, sign);
            let result = builder.load(address, Type::I16);
            builder.resize(result, encoded, Reading::Unsigned)
        })
    }
}
