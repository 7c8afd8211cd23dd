//! Indices of the form `2 * i + j - 1`.

use irdl_ir::prelude::*;

/// A constant plus a multiple of each loop's index.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Linear {
    pub factors: List<i64>,
    pub constant: i64,
}

impl Linear {
    /// The form of `expr`, unless it divides or its numbers overflow.
    pub fn of(cx: &Context, expr: AffineExpr, loop_count: usize) -> Option<Self> {
        let mut linear = Self { factors: std::iter::repeat_n(0, loop_count).collect(), constant: 0 };
        let mut pending = List::from([(expr, 1_i64)]);
        while let Some((term, scale)) = pending.pop() {
            match term.kind(cx) {
                AffineExprKind::Dim(position) => {
                    linear.factors[position] = linear.factors[position].checked_add(scale)?;
                }
                AffineExprKind::Constant(number) => {
                    linear.constant = linear.constant.checked_add(number.checked_mul(scale)?)?;
                }
                AffineExprKind::Add(left, right) => pending.extend([(left, scale), (right, scale)]),
                AffineExprKind::Mul(left, right) => {
                    pending.push((left, scale.checked_mul(right.as_constant(cx)?)?));
                }
                _ => return None,
            }
        }
        Some(linear)
    }
}
