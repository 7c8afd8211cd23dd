//! Writes affine expressions, maps and sets.

use super::Printer;
use crate::context::AffineExprKind::{Add, CeilDiv, Constant, Dim, FloorDiv, Mod, Mul, Symbol};
use crate::context::{AffineExpr, AffineMap, IntegerSet};

type Leaf<'l, 'a> = &'l mut dyn FnMut(&mut Printer<'a>, usize, bool);

impl<'a> Printer<'a> {
    /// Writes `(d0)[s0] -> (d0 + s0)`.
    pub fn affine_map_body(&mut self, map: AffineMap) {
        self.affine_inputs(map.dim_count(self.cx), map.symbol_count(self.cx));
        self.write(" -> (");
        self.separated(map.results(self.cx).iter().copied(), Self::affine_expr);
        self.write(")");
    }

    /// Writes `(d0)[s0] : (d0 - s0 >= 0)`.
    pub fn integer_set_body(&mut self, set: IntegerSet) {
        self.affine_inputs(set.dim_count(self.cx), set.symbol_count(self.cx));
        self.write(" : (");
        self.separated(set.constraints(self.cx), |printer, constraint| {
            printer.affine_expr(constraint.expr);
            printer.write(if constraint.is_equality { " == 0" } else { " >= 0" });
        });
        self.write(")");
    }

    fn affine_inputs(&mut self, dim_count: usize, symbol_count: usize) {
        self.write("(");
        self.separated(0..dim_count, |printer, position| printer.affine_input(position, false));
        self.write(")");
        if symbol_count > 0 {
            self.write("[");
            self.separated(0..symbol_count, |printer, position| printer.affine_input(position, true));
            self.write("]");
        }
    }

    fn affine_input(&mut self, position: usize, is_symbol: bool) {
        self.write(if is_symbol { "s" } else { "d" });
        self.integer(position as i64);
    }

    /// Writes an expression over `d0` and `s0`.
    pub fn affine_expr(&mut self, expr: AffineExpr) {
        self.affine_expr_with(expr, &mut Self::affine_input);
    }

    /// Writes an expression. `leaf` writes each dimension or symbol, given its position and whether it is
    /// a symbol; any `symbol(...)` around it is the callback's to write.
    pub fn affine_expr_with(
        &mut self,
        expr: AffineExpr,
        leaf: &mut dyn FnMut(&mut Printer<'a>, usize, bool),
    ) {
        if self.is_surveying() || self.is_full() {
            return;
        }
        let (left, operator, right) = match expr.kind(self.cx) {
            Dim(position) => return leaf(self, position, false),
            Symbol(position) => return leaf(self, position, true),
            // A literal is read before its sign, and 2^63 does not fit.
            Constant(i64::MIN) => return self.write("(-9223372036854775807 - 1)"),
            Constant(value) => return self.integer(value),
            Add(left, right) => {
                self.affine_expr_with(left, leaf);
                return self.affine_term(right, leaf);
            }
            Mul(left, right) if right.as_constant(self.cx) == Some(-1) => {
                self.write("-");
                return self.affine_operand(left, leaf);
            }
            Mul(left, right) => (left, " * ", right),
            FloorDiv(left, right) => (left, " floordiv ", right),
            CeilDiv(left, right) => (left, " ceildiv ", right),
            Mod(left, right) => (left, " mod ", right),
        };
        self.affine_operand(left, leaf);
        self.write(operator);
        self.affine_operand(right, leaf);
    }

    /// Writes an expression, in parentheses unless it is a leaf.
    fn affine_operand(&mut self, expr: AffineExpr, leaf: Leaf<'_, 'a>) {
        if expr.kind(self.cx).operands().is_none() {
            return self.affine_expr_with(expr, leaf);
        }
        self.write("(");
        self.affine_expr_with(expr, leaf);
        self.write(")");
    }

    /// Writes ` + term`, or a subtraction if the term is negative.
    fn affine_term(&mut self, term: AffineExpr, leaf: Leaf<'_, 'a>) {
        let negated = |value: i64| value.checked_neg().filter(|&negated| negated > 0);
        if let Some(value) = term.as_constant(self.cx).and_then(negated) {
            self.write(" - ");
            return self.integer(value);
        }
        let subtracted =
            term.as_scaled(self.cx).and_then(|(scaled, factor)| Some((scaled, negated(factor)?)));
        self.write(if subtracted.is_some() { " - " } else { " + " });
        match subtracted {
            None => self.affine_expr_with(term, leaf),
            Some((scaled, 1)) if matches!(scaled.kind(self.cx), Add(..)) => self.affine_operand(scaled, leaf),
            Some((scaled, 1)) => self.affine_expr_with(scaled, leaf),
            Some((scaled, factor)) => {
                self.affine_operand(scaled, leaf);
                self.write(" * ");
                self.integer(factor);
            }
        }
    }
}
