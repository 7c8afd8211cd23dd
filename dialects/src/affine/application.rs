//! A map together with its operands, and its simplest form.

use foldhash::{HashMap, HashSet};
use irdl_ir::AffineExprKind::{Add, Dim, Mul, Symbol};
use irdl_ir::prelude::*;

use super::role::Role;
use super::{ApplyOp, flatten};
use crate::mixed::Mixed;

/// An affine map applied to values.
#[derive(Clone, PartialEq, Debug)]
pub struct Application {
    /// The map.
    pub map: AffineMap,
    /// Its dimensions, and then its symbols.
    pub operands: List<Value>,
}

/// Composing stops at expressions of this size, so that a long chain of ops does not grow one without bound.
const COMPOSED_SIZE_LIMIT: usize = 200;

/// How many links of a chain of `affine.apply` ops one simplification follows.
const COMPOSED_DEPTH_LIMIT: usize = 8;

impl Application {
    /// The application whose only result is `number`.
    pub fn constant(cx: &Context, number: i64) -> Self {
        Self { map: AffineMap::constant(cx, number), operands: List::new() }
    }

    /// The application of `results`, whose symbols stand for `symbols`.
    pub fn over_symbols(cx: &Context, results: &[AffineExpr], symbols: &[Mixed]) -> Self {
        let mut inputs = Inputs::default();
        let symbols: List<_> = (symbols.iter())
            .map(|&symbol| match symbol {
                Mixed::Static(number) => AffineExpr::constant(cx, number),
                Mixed::Dynamic(value) => inputs.symbol(cx, value),
            })
            .collect();
        inputs.apply(cx, results.iter().map(|result| result.replace(cx, &[], &symbols)))
    }

    /// The only result, if it is a number or one of the operands.
    pub fn as_mixed(&self, cx: &Context) -> Option<Mixed> {
        let &[result] = self.map.results(cx) else { return None };
        self.operand_at(cx, result).map(Mixed::Dynamic).or_else(|| result.as_constant(cx).map(Mixed::Static))
    }

    /// The operand that `expr` stands for, if it is a lone dimension or symbol.
    pub fn operand_at(&self, cx: &Context, expr: AffineExpr) -> Option<Value> {
        match expr.kind(cx) {
            Dim(position) => self.dims(cx).get(position).copied(),
            Symbol(position) => self.symbols(cx).get(position).copied(),
            _ => None,
        }
    }

    /// The operands that are dimensions.
    pub fn dims(&self, cx: &Context) -> &[Value] {
        &self.operands[..self.map.dim_count(cx)]
    }

    /// The operands that are symbols.
    pub fn symbols(&self, cx: &Context) -> &[Value] {
        &self.operands[self.map.dim_count(cx)..]
    }

    /// The same operands, with other results.
    pub fn with_results(self, cx: &Context, results: impl IntoIterator<Item = AffineExpr>) -> Self {
        let results: List<_> = results.into_iter().collect();
        Self { map: AffineMap::new(cx, self.map.dim_count(cx), self.map.symbol_count(cx), &results), ..self }
    }

    /// An equal application with constants and `affine.apply` ops folded in, like terms gathered, and each
    /// operand used, distinct, and a symbol if it can be.
    pub fn simplified(mut self, ir: &Ir) -> Self {
        for _ in 0..COMPOSED_DEPTH_LIMIT {
            let Some(composed) = self.composed(ir) else { break };
            self = composed;
        }
        let tidied = self.tidied(ir);
        let results = tidied.map.results(ir).iter().map(|&result| flatten::simplify(ir, result));
        tidied.with_results(ir, results).tidied(ir)
    }

    /// With only the first of results that are the same.
    pub(super) fn without_duplicates(self, cx: &Context) -> Self {
        let results = self.map.results(cx);
        let mut seen = HashSet::default();
        self.with_results(cx, results.iter().copied().filter(|&result| seen.insert(result)))
    }

    /// With each operand that is an `affine.apply` replaced by its expression, if there is one and that works.
    fn composed(&self, ir: &Ir) -> Option<Self> {
        if self.operands.iter().all(|operand| operand.defined_by::<ApplyOp>(ir).is_none()) {
            return None;
        }
        let mut inputs = Inputs::default();
        let dim_count = self.map.dim_count(ir);
        let is_used = self.used_operands(ir);
        let mut exprs: List<_> = self.operands.iter().map(|_| AffineExpr::constant(ir, 0)).collect();
        // The operands that stay come first.
        let mut producers = List::new();
        for (position, &operand) in
            self.operands.iter().enumerate().filter(|&(position, _)| is_used[position])
        {
            match operand.defined_by::<ApplyOp>(ir) {
                Some(producer) => producers.push((position, producer)),
                None if position < dim_count => exprs[position] = inputs.dim(ir, operand),
                None => exprs[position] = inputs.symbol(ir, operand),
            }
        }
        for (position, producer) in producers {
            exprs[position] = inputs.import(ir, &producer.application(ir).tidied(ir))[0];
        }
        if exprs.iter().any(|expr| expr.size(ir) > COMPOSED_SIZE_LIMIT) {
            return None;
        }
        let composed = inputs.apply(ir, self.substituted(ir, &exprs));
        let fits = |&result: &AffineExpr| result.size(ir) <= COMPOSED_SIZE_LIMIT && is_affine(ir, result);
        composed.map.results(ir).iter().all(fits).then_some(composed)
    }

    /// Without unused, repeated and constant operands, and with each of the others in its proper role.
    pub(super) fn tidied(self, ir: &Ir) -> Self {
        if self.operands.is_empty() {
            return self;
        }
        let dim_count = self.map.dim_count(ir);
        let is_used = self.used_operands(ir);
        let changes_role = |position: usize| {
            let other = if position < dim_count { Role::Symbol } else { Role::Dimension };
            Role::of(self.operands[position], ir) == Some(other)
        };
        let used = (0..is_used.len()).filter(|&position| is_used[position]);
        let mut order: List<_> = used.map(|position| (changes_role(position), position)).collect();
        order.sort();

        let mut inputs = Inputs::default();
        let mut exprs: List<_> = self.operands.iter().map(|_| AffineExpr::constant(ir, 0)).collect();
        for (changes_role, position) in order {
            let operand = self.operands[position];
            exprs[position] = match operand.constant_integer(ir) {
                Some(number) => AffineExpr::constant(ir, number),
                None if (position < dim_count) != changes_role => inputs.dim(ir, operand),
                None => inputs.symbol(ir, operand),
            };
        }
        let tidied = inputs.apply(ir, self.substituted(ir, &exprs));
        if tidied.map.results(ir).iter().all(|&result| is_affine(ir, result)) { tidied } else { self }
    }

    /// For each operand, whether a result mentions it.
    fn used_operands(&self, cx: &Context) -> List<bool> {
        let mut is_used: List<bool> = self.operands.iter().map(|_| false).collect();
        for &result in self.map.results(cx) {
            mark_inputs(cx, result, self.map.dim_count(cx), &mut is_used);
        }
        is_used
    }

    /// The results, with an expression in place of each operand.
    fn substituted<'a>(
        &self,
        cx: &'a Context,
        exprs: &'a [AffineExpr],
    ) -> impl Iterator<Item = AffineExpr> + use<'a> {
        let (dims, symbols) = exprs.split_at(self.map.dim_count(cx));
        self.map.results(cx).iter().map(|result| result.replace(cx, dims, symbols))
    }
}

fn mark_inputs(cx: &Context, expr: AffineExpr, dim_count: usize, is_used: &mut [bool]) {
    match expr.kind(cx) {
        Dim(position) => is_used[position] = true,
        Symbol(position) => is_used[dim_count + position] = true,
        kind => {
            for side in kind.operands().into_iter().flat_map(<[_; 2]>::from) {
                mark_inputs(cx, side, dim_count, is_used);
            }
        }
    }
}

/// Whether no dimension is multiplied by another, and nothing is divided by one.
fn is_affine(cx: &Context, expr: AffineExpr) -> bool {
    let kind = expr.kind(cx);
    let Some((left, right)) = kind.operands() else { return true };
    let fits = match kind {
        Add(..) => true,
        Mul(..) => left.is_symbolic(cx) || right.is_symbolic(cx),
        _ => right.is_symbolic(cx),
    };
    fits && is_affine(cx, left) && is_affine(cx, right)
}

/// The distinct dimensions and symbols of an application that is being built.
#[derive(Default)]
pub(super) struct Inputs {
    dims: Numbering,
    symbols: Numbering,
}

#[derive(Default)]
struct Numbering {
    values: List<Value>,
    positions: HashMap<Value, usize>,
}

impl Numbering {
    fn position(&mut self, value: Value) -> usize {
        *self.positions.entry(value).or_insert_with(|| {
            self.values.push(value);
            self.values.len() - 1
        })
    }
}

impl Inputs {
    fn dim(&mut self, cx: &Context, value: Value) -> AffineExpr {
        AffineExpr::dim(cx, self.dims.position(value))
    }

    fn symbol(&mut self, cx: &Context, value: Value) -> AffineExpr {
        AffineExpr::symbol(cx, self.symbols.position(value))
    }

    /// Adds the operands of `other`, and returns its results over these inputs.
    pub fn import(&mut self, cx: &Context, other: &Application) -> List<AffineExpr> {
        let mut exprs: List<_> = other.dims(cx).iter().map(|&dim| self.dim(cx, dim)).collect();
        exprs.extend(other.symbols(cx).iter().map(|&symbol| self.symbol(cx, symbol)));
        other.substituted(cx, &exprs).collect()
    }

    /// The application of `results` to these inputs.
    pub fn apply(self, cx: &Context, results: impl IntoIterator<Item = AffineExpr>) -> Application {
        let dims = self.dims.values;
        let symbols = self.symbols.values;
        let map = AffineMap::new(cx, dims.len(), symbols.len(), &results.into_iter().collect::<List<_>>());
        Application { map, operands: dims.into_iter().chain(symbols).collect() }
    }
}
