//! Affine maps.

use crate::context::attributes::AttributeData;
use crate::context::view::{attribute_view, project};
use crate::context::{AffineExpr, AffineExprKind, Context};
use crate::support::List;

attribute_view! {
    /// `affine_map<(d0, d1)[s0] -> (d0 + s0, d1)>`.
    AffineMap, "an affine map", AttributeData::AffineMap { .. }
}

impl AffineMap {
    /// The map from dimensions and symbols to `results`.
    pub fn new(cx: &Context, dim_count: usize, symbol_count: usize, results: &[AffineExpr]) -> Self {
        Self(AttributeData::AffineMap { dim_count, symbol_count, results: results.into() }.intern(cx))
    }

    /// The map that picks some of `dim_count` dimensions.
    pub fn projection(cx: &Context, dim_count: usize, dims: impl IntoIterator<Item = usize>) -> Self {
        let results: List<_> = dims.into_iter().map(|dim| AffineExpr::dim(cx, dim)).collect();
        Self::new(cx, dim_count, 0, &results)
    }

    /// `(d0, d1) -> (d0, d1)`.
    pub fn identity(cx: &Context, dim_count: usize) -> Self {
        Self::projection(cx, dim_count, 0..dim_count)
    }

    /// The map that picks the last `result_count` dimensions.
    pub fn minor_identity(cx: &Context, dim_count: usize, result_count: usize) -> Self {
        Self::projection(cx, dim_count, dim_count.saturating_sub(result_count)..dim_count)
    }

    /// The map whose n-th result is the dimension `permutation[n]`.
    pub fn permutation(cx: &Context, permutation: &[usize]) -> Self {
        Self::projection(cx, permutation.len(), permutation.iter().copied())
    }

    /// `() -> (value)`.
    pub fn constant(cx: &Context, value: i64) -> Self {
        Self::new(cx, 0, 0, &[AffineExpr::constant(cx, value)])
    }

    /// The number of dimensions.
    pub fn dim_count(self, cx: &Context) -> usize {
        project!(self, cx, AttributeData::AffineMap { dim_count, .. } => *dim_count)
    }

    /// The number of symbols.
    pub fn symbol_count(self, cx: &Context) -> usize {
        project!(self, cx, AttributeData::AffineMap { symbol_count, .. } => *symbol_count)
    }

    /// The number of dimensions and symbols.
    pub fn input_count(self, cx: &Context) -> usize {
        self.dim_count(cx) + self.symbol_count(cx)
    }

    /// The expression of each result.
    pub fn results(self, cx: &Context) -> &[AffineExpr] {
        project!(self, cx, AttributeData::AffineMap { results, .. } => results)
    }

    /// The value of a map whose one result is a constant.
    pub fn as_constant(self, cx: &Context) -> Option<i64> {
        let [result] = self.results(cx) else { return None };
        result.as_constant(cx)
    }

    /// Whether the results are all the dimensions, in order.
    pub fn is_identity(self, cx: &Context) -> bool {
        self.results(cx).len() == self.dim_count(cx) && self.picks_last_dims(cx)
    }

    /// Whether there are no symbols and the results are the last dimensions, in order.
    pub fn is_minor_identity(self, cx: &Context) -> bool {
        self.symbol_count(cx) == 0 && self.picks_last_dims(cx)
    }

    fn picks_last_dims(self, cx: &Context) -> bool {
        let results = self.results(cx);
        let first = self.dim_count(cx).checked_sub(results.len());
        first.is_some_and(|first| {
            results.iter().zip(first..).all(|(result, dim)| result.as_dim(cx) == Some(dim))
        })
    }

    /// Whether the results are all the dimensions, in any order.
    pub fn is_permutation(self, cx: &Context) -> bool {
        self.results(cx).len() == self.dim_count(cx) && self.is_projected_permutation(cx, false)
    }

    /// Whether the results are distinct dimensions or, if allowed, zeros, and no more than the dimensions.
    pub fn is_projected_permutation(self, cx: &Context, allow_zero: bool) -> bool {
        let dim_count = self.dim_count(cx);
        if self.symbol_count(cx) > 0 || self.results(cx).len() > dim_count {
            return false;
        }
        let mut is_used: List<bool> = (0..dim_count).map(|_| false).collect();
        for result in self.results(cx) {
            match result.kind(cx) {
                AffineExprKind::Dim(dim) if dim < dim_count && !is_used[dim] => is_used[dim] = true,
                AffineExprKind::Constant(0) if allow_zero => {}
                _ => return false,
            }
        }
        true
    }

    /// The map from the results back to the dimensions, if each dimension is some result by itself.
    pub fn inverse_permutation(self, cx: &Context) -> Option<Self> {
        let mut sources: List<Option<usize>> = (0..self.dim_count(cx)).map(|_| None).collect();
        for (position, result) in self.results(cx).iter().enumerate() {
            if let Some(dim) = result.as_dim(cx) {
                sources.get_mut(dim)?.get_or_insert(position);
            }
        }
        let sources: List<usize> = sources.into_iter().collect::<Option<_>>()?;
        (self.symbol_count(cx) == 0).then(|| Self::projection(cx, self.results(cx).len(), sources))
    }

    /// The map that applies `inner` and then `self`. The symbols of `self` come first.
    pub fn compose(self, cx: &Context, inner: Self) -> Self {
        let symbol_count = self.symbol_count(cx) + inner.symbol_count(cx);
        let shifted: List<_> =
            (self.symbol_count(cx)..symbol_count).map(|at| AffineExpr::symbol(cx, at)).collect();
        let dims: List<_> =
            inner.results(cx).iter().map(|result| result.replace(cx, &[], &shifted)).collect();
        let results: List<_> = self.results(cx).iter().map(|result| result.replace(cx, &dims, &[])).collect();
        Self::new(cx, inner.dim_count(cx), symbol_count, &results)
    }

    /// The results for given inputs; see [`AffineExpr::evaluate`].
    pub fn evaluate(self, cx: &Context, dims: &[i64], symbols: &[i64]) -> Option<List<i64>> {
        self.results(cx).iter().map(|result| result.evaluate(cx, dims, symbols)).collect()
    }
}
