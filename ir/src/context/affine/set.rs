//! Integer sets.

use crate::context::attributes::AttributeData;
use crate::context::view::{attribute_view, project};
use crate::context::{AffineExpr, Context};

/// One condition of an [`IntegerSet`]: `expr == 0` or `expr >= 0`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct AffineConstraint {
    /// What is compared with zero.
    pub expr: AffineExpr,
    /// Whether it must be zero, rather than at least zero.
    pub is_equality: bool,
}

attribute_view! {
    /// `affine_set<(d0)[s0] : (d0 - s0 >= 0)>`.
    IntegerSet, "an integer set", AttributeData::IntegerSet { .. }
}

impl IntegerSet {
    /// The points that meet all constraints. An empty list is stored as `0 == 0`.
    pub fn new(
        cx: &Context,
        dim_count: usize,
        symbol_count: usize,
        constraints: &[AffineConstraint],
    ) -> Self {
        let constraints = match constraints {
            [] => [AffineConstraint { expr: AffineExpr::constant(cx, 0), is_equality: true }].into(),
            _ => constraints.into(),
        };
        Self(AttributeData::IntegerSet { dim_count, symbol_count, constraints }.intern(cx))
    }

    /// The number of dimensions.
    pub fn dim_count(self, cx: &Context) -> usize {
        project!(self, cx, AttributeData::IntegerSet { dim_count, .. } => *dim_count)
    }

    /// The number of symbols.
    pub fn symbol_count(self, cx: &Context) -> usize {
        project!(self, cx, AttributeData::IntegerSet { symbol_count, .. } => *symbol_count)
    }

    /// The number of dimensions and symbols.
    pub fn input_count(self, cx: &Context) -> usize {
        self.dim_count(cx) + self.symbol_count(cx)
    }

    /// The conditions.
    pub fn constraints(self, cx: &Context) -> &[AffineConstraint] {
        project!(self, cx, AttributeData::IntegerSet { constraints, .. } => constraints)
    }

    /// Whether a point is in the set; see [`AffineExpr::evaluate`].
    pub fn contains(self, cx: &Context, dims: &[i64], symbols: &[i64]) -> Option<bool> {
        self.constraints(cx).iter().try_fold(true, |holds, constraint| {
            let value = constraint.expr.evaluate(cx, dims, symbols)?;
            Some(holds && if constraint.is_equality { value == 0 } else { value >= 0 })
        })
    }
}
