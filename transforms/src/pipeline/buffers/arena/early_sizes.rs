//! Computes the sizes of buffers before the ops that allocate them, from the function's arguments alone.
//!
//! The ops that this repeats are speculatable, so they may run earlier and on any path.

use foldhash::HashMap;
use irdl_dialects::arith::{DivUIOp, MaxSIOp};
use irdl_dialects::mixed::ToValue;
use irdl_ir::prelude::*;

use crate::pipeline::profile::{element_bytes, static_bytes};
use crate::pipeline::sizes::{
    Formula, Greatest, Quantity, Sizes, add, is_function_argument, measure, multiply,
};

/// How many ops other than sums and products one size may take.
const MOST_OPS: usize = 16;

/// All that it creates goes to the rewriter's insertion point, which must stay the same.
#[derive(Default)]
pub(super) struct EarlySizes {
    pub sizes: Sizes,
    symbols: HashMap<usize, Mixed>,
    formulas: HashMap<Formula, Mixed>,
    greatest: HashMap<Greatest, Mixed>,
    /// The symbols that stand for a formula if that is not negative, and for a formula divided by the alignment.
    clamped: HashMap<Formula, Formula>,
    rounded: HashMap<Formula, Formula>,
}

impl EarlySizes {
    /// The estimated bytes of `buffer`, if its size can be computed early.
    pub fn estimate(&mut self, ir: &Ir, buffer: Value, is_conditional: bool) -> Option<u64> {
        let bytes = self.sizes.bytes(ir, buffer)?;
        let mut ops = MOST_OPS;
        // On a path that allocates nothing, an index may be anything, while the size of an argument is always a size.
        for size in self.sizes.dynamic_shape(ir, buffer) {
            if !self.is_known(ir, &size, &mut ops) || (is_conditional && !self.sizes.is_count(&size)) {
                return None;
            }
        }
        Some(self.sizes.estimate(&bytes).max(1))
    }

    fn is_known(&mut self, ir: &Ir, formula: &Formula, ops: &mut usize) -> bool {
        formula.symbols().all(|symbol| match self.sizes.meaning(symbol) {
            Quantity::Size(shaped, _) => is_function_argument(ir, shaped),
            Quantity::Number(Mixed::Static(_)) => false,
            Quantity::Number(Mixed::Dynamic(value)) => match value.defining_op(ir) {
                None => is_function_argument(ir, value),
                Some(op) if *ops == 0 || !is_index_arithmetic(ir, op) => false,
                Some(op) => {
                    *ops -= 1;
                    op.operands(ir).all(|operand| {
                        let formula = self.sizes.number(ir, operand);
                        self.is_known(ir, &formula, ops)
                    })
                }
            },
        })
    }

    /// At least the bytes of `buffer`, as a multiple of `alignment` in which no symbol and no factor is negative.
    pub fn room_for(&mut self, rw: &mut Rewriter<'_>, buffer: Value, alignment: u64) -> Formula {
        let ty = buffer.ty(rw).cast::<ShapedType>(rw);
        if let Some(bytes) = ty.and_then(|ty| static_bytes(rw, ty)) {
            return Formula::number(bytes.next_multiple_of(alignment));
        }
        let mut bytes =
            Formula::number(element_bytes(rw, buffer.ty(rw).element_type_or_self(rw)).unwrap_or(0));
        for size in self.sizes.shape(rw, buffer) {
            bytes =
                bytes.times(&if self.sizes.is_count(&size) { size } else { self.at_least_zero(rw, size) });
        }
        if bytes.divided_by(alignment.into()).is_some() {
            return bytes;
        }
        if bytes.is_number() {
            return Formula::number(self.sizes.estimate(&bytes).next_multiple_of(alignment));
        }
        if !self.rounded.contains_key(&bytes) {
            let padded = self.compute(rw, &bytes.clone().plus(&Formula::number(alignment - 1))).to_value(rw);
            let divisor = Mixed::Static(alignment as i64).to_value(rw);
            let units = DivUIOp::builder(padded, divisor).build(rw).result(rw);
            let symbol = self.computed_symbol(units);
            self.rounded.insert(bytes.clone(), symbol);
        }
        self.rounded[&bytes].times(&Formula::number(alignment))
    }

    fn at_least_zero(&mut self, rw: &mut Rewriter<'_>, size: Formula) -> Formula {
        if !self.clamped.contains_key(&size) {
            let value = self.compute(rw, &size);
            let clamped = greater(rw, value, Mixed::Static(0));
            let symbol = self.computed_symbol(clamped);
            self.clamped.insert(size.clone(), symbol);
        }
        self.clamped[&size].clone()
    }

    fn computed_symbol(&mut self, value: Value) -> Formula {
        let formula = self.sizes.symbol(Quantity::Number(value.into()));
        self.symbols.extend(formula.symbols().map(|symbol| (symbol, value.into())));
        formula
    }

    /// A symbol that stands for `greatest`.
    pub fn abbreviate(&mut self, rw: &mut Rewriter<'_>, greatest: &Greatest) -> Formula {
        let value = self.compute_greatest(rw, greatest);
        self.computed_symbol(value)
    }

    pub fn compute_greatest(&mut self, rw: &mut Rewriter<'_>, greatest: &Greatest) -> Value {
        if !self.greatest.contains_key(greatest) {
            let candidates: List<Mixed> = greatest.candidates.iter().map(|it| self.compute(rw, it)).collect();
            let most = candidates.into_iter().reduce(|most, it| greater(rw, most, it).into());
            self.greatest.insert(greatest.clone(), most.unwrap_or(Mixed::Static(0)).to_value(rw).into());
        }
        self.greatest[greatest].to_value(rw)
    }

    fn compute(&mut self, rw: &mut Rewriter<'_>, formula: &Formula) -> Mixed {
        if let Some(&known) = self.formulas.get(formula) {
            return known;
        }
        let mut sum = Mixed::Static(0);
        for (symbols, factor) in formula.terms() {
            let mut term = Mixed::Static(factor as i64);
            for &symbol in symbols {
                let value = self.compute_symbol(rw, symbol);
                term = multiply(rw, value, term);
            }
            sum = add(rw, sum, term);
        }
        self.formulas.insert(formula.clone(), sum);
        sum
    }

    fn compute_symbol(&mut self, rw: &mut Rewriter<'_>, symbol: usize) -> Mixed {
        if let Some(&known) = self.symbols.get(&symbol) {
            return known;
        }
        let number = match self.sizes.meaning(symbol) {
            Quantity::Size(shaped, dimension) => measure(rw, shaped, dimension),
            Quantity::Number(Mixed::Dynamic(value)) if !is_function_argument(rw, value) => {
                let op = value.defining_op(rw).expect("`is_known` has looked at it");
                let mut state = OpState::like(rw, op);
                state.operands.clear();
                for operand in op.operands(rw).collect::<List<_>>() {
                    let formula = self.sizes.number(rw, operand);
                    state.operands.push(self.compute(rw, &formula).to_value(rw));
                }
                rw.create(&state).result_at(rw, value.index(rw)).into()
            }
            Quantity::Number(number) => number,
        };
        self.symbols.insert(symbol, number);
        number
    }
}

fn is_index_arithmetic(ir: &Ir, op: Op) -> bool {
    op.regions(ir).is_empty()
        && op.has_no_effects(ir)
        && op.is_speculatable(ir)
        && op.operand_count(ir) > 0
        && op.operand_types(ir).all(|ty| ty.is_index())
}

fn greater(rw: &mut Rewriter<'_>, left: Mixed, right: Mixed) -> Value {
    MaxSIOp::builder(left.to_value(rw), right.to_value(rw)).build(rw).result(rw)
}
