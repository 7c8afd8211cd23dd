//! Affine expressions: their storage, and questions about them.

use std::num::NonZeroU32;

use super::arithmetic::{ceil_div, floor_div, modulo};
use crate::context::Context;
use crate::support::interner::id_at;

/// An interned expression over dimensions, symbols and constants.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct AffineExpr(NonZeroU32);

/// The root of an [`AffineExpr`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum AffineExprKind {
    /// `d0`
    Dim(usize),
    /// `s0`
    Symbol(usize),
    /// `42`
    Constant(i64),
    /// `a + b`; a difference is a sum with a product by -1.
    Add(AffineExpr, AffineExpr),
    /// `a * b`
    Mul(AffineExpr, AffineExpr),
    /// `a floordiv b`
    FloorDiv(AffineExpr, AffineExpr),
    /// `a ceildiv b`
    CeilDiv(AffineExpr, AffineExpr),
    /// `a mod b`
    Mod(AffineExpr, AffineExpr),
}

use AffineExprKind::{Add, CeilDiv, Constant, Dim, FloorDiv, Mod, Mul, Symbol};

impl AffineExprKind {
    /// Both sides of an operator.
    pub fn operands(self) -> Option<(AffineExpr, AffineExpr)> {
        match self {
            Dim(_) | Symbol(_) | Constant(_) => None,
            Add(left, right)
            | Mul(left, right)
            | FloorDiv(left, right)
            | CeilDiv(left, right)
            | Mod(left, right) => Some((left, right)),
        }
    }
}

/// An expression with the facts that simplifying asks for, so that it never walks a tree.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct AffineNode {
    kind: AffineExprKind,
    /// A number that divides every value. It need not be the greatest, so 1 is always right.
    divisor: u64,
    /// Whether no dimension occurs.
    is_symbolic: bool,
    /// The height of the tree and its nodes, which the parser holds to the limits.
    pub(crate) depth: u32,
    pub(crate) size: u32,
}

/// This many dimensions are interned first, so that their ids are known without a lookup.
const PREDEFINED_DIMS: usize = 8;

impl AffineNode {
    pub(crate) fn predefined() -> impl Iterator<Item = Self> {
        (0..PREDEFINED_DIMS).map(|position| Self::leaf(Dim(position)))
    }

    fn leaf(kind: AffineExprKind) -> Self {
        Self { kind, divisor: 1, is_symbolic: !matches!(kind, Dim(_)), depth: 1, size: 1 }
    }
}

fn greatest_common_divisor(mut left: u64, mut right: u64) -> u64 {
    while right != 0 {
        (left, right) = (right, left % right);
    }
    left
}

impl AffineExpr {
    /// Interns `kind` as it is, without simplifying.
    pub(super) fn intern(cx: &Context, kind: AffineExprKind) -> Self {
        let mut node = AffineNode::leaf(kind);
        if let Constant(value) = kind {
            node.divisor = value.unsigned_abs();
        } else if let Some((left, right)) = kind.operands() {
            let left = left.node(cx);
            let right = right.node(cx);
            node.is_symbolic = left.is_symbolic && right.is_symbolic;
            node.depth = left.depth.max(right.depth).saturating_add(1);
            node.size = left.size.saturating_add(right.size).saturating_add(1);
            node.divisor = match (kind, right.kind) {
                // A remainder is the left side less a multiple of the right one, so it is a sum too.
                (Add(..) | Mod(..), _) => greatest_common_divisor(left.divisor, right.divisor),
                (Mul(..), _) => left.divisor.checked_mul(right.divisor).unwrap_or(1),
                // A division that is always exact.
                (_, Constant(by)) if by != 0 && left.divisor % right.divisor == 0 => {
                    left.divisor / right.divisor
                }
                _ => 1,
            };
        }
        Self(cx.affine_exprs.intern(node))
    }

    pub(crate) fn node(self, cx: &Context) -> &AffineNode {
        cx.affine_exprs.get(self.0)
    }

    /// The dimension at a position.
    pub fn dim(cx: &Context, position: usize) -> Self {
        if position < PREDEFINED_DIMS { Self(id_at(position)) } else { Self::intern(cx, Dim(position)) }
    }

    /// The symbol at a position.
    pub fn symbol(cx: &Context, position: usize) -> Self {
        Self::intern(cx, Symbol(position))
    }

    /// A constant.
    pub fn constant(cx: &Context, value: i64) -> Self {
        Self::intern(cx, Constant(value))
    }

    /// The root, to match on.
    pub fn kind(self, cx: &Context) -> AffineExprKind {
        self.node(cx).kind
    }

    /// The position, if this is a lone dimension.
    pub fn as_dim(self, cx: &Context) -> Option<usize> {
        if let Dim(position) = self.kind(cx) { Some(position) } else { None }
    }

    /// The position, if this is a lone symbol.
    pub fn as_symbol(self, cx: &Context) -> Option<usize> {
        if let Symbol(position) = self.kind(cx) { Some(position) } else { None }
    }

    /// The value, if this is a constant.
    pub fn as_constant(self, cx: &Context) -> Option<i64> {
        if let Constant(value) = self.kind(cx) { Some(value) } else { None }
    }

    /// How many operators and leaves it has when written out.
    pub fn size(self, cx: &Context) -> usize {
        self.node(cx).size as usize
    }

    /// Whether no dimension occurs.
    pub fn is_symbolic(self, cx: &Context) -> bool {
        self.node(cx).is_symbolic
    }

    /// The largest number known to divide every value; 0 for the constant 0.
    pub fn largest_known_divisor(self, cx: &Context) -> u64 {
        self.node(cx).divisor
    }

    /// Whether it multiplies and divides by constants only.
    pub fn is_pure_affine(self, cx: &Context) -> bool {
        match self.kind(cx) {
            Dim(_) | Symbol(_) | Constant(_) => true,
            Add(left, right) => left.is_pure_affine(cx) && right.is_pure_affine(cx),
            Mul(left, right) | FloorDiv(left, right) | CeilDiv(left, right) | Mod(left, right) => {
                right.as_constant(cx).is_some() && left.is_pure_affine(cx)
            }
        }
    }

    /// Whether the dimension at `position` occurs.
    pub fn uses_dim(self, cx: &Context, position: usize) -> bool {
        self.contains(cx, Dim(position))
    }

    /// Whether the symbol at `position` occurs.
    pub fn uses_symbol(self, cx: &Context, position: usize) -> bool {
        self.contains(cx, Symbol(position))
    }

    fn contains(self, cx: &Context, leaf: AffineExprKind) -> bool {
        let kind = self.kind(cx);
        kind.operands()
            .map_or(kind == leaf, |(left, right)| left.contains(cx, leaf) || right.contains(cx, leaf))
    }

    /// The value for given inputs. Fails on a missing input, an overflow or an undefined division.
    pub fn evaluate(self, cx: &Context, dims: &[i64], symbols: &[i64]) -> Option<i64> {
        let (left, right, operation): (_, _, fn(i64, i64) -> Option<i64>) = match self.kind(cx) {
            Dim(position) => return dims.get(position).copied(),
            Symbol(position) => return symbols.get(position).copied(),
            Constant(value) => return Some(value),
            Add(left, right) => (left, right, i64::checked_add),
            Mul(left, right) => (left, right, i64::checked_mul),
            FloorDiv(left, right) => (left, right, floor_div),
            CeilDiv(left, right) => (left, right, ceil_div),
            Mod(left, right) => (left, right, modulo),
        };
        operation(left.evaluate(cx, dims, symbols)?, right.evaluate(cx, dims, symbols)?)
    }

    /// Substitutes dimensions and symbols by position. Those past the end of a list stay.
    pub fn replace(self, cx: &Context, dims: &[Self], symbols: &[Self]) -> Self {
        let (left, right, operation): (_, _, fn(Self, &Context, Self) -> Self) = match self.kind(cx) {
            Dim(position) => return dims.get(position).copied().unwrap_or(self),
            Symbol(position) => return symbols.get(position).copied().unwrap_or(self),
            Constant(_) => return self,
            Add(left, right) => (left, right, Self::add),
            Mul(left, right) => (left, right, Self::mul),
            FloorDiv(left, right) => (left, right, Self::floor_div),
            CeilDiv(left, right) => (left, right, Self::ceil_div),
            Mod(left, right) => (left, right, Self::modulo),
        };
        let new_left = left.replace(cx, dims, symbols);
        let new_right = right.replace(cx, dims, symbols);
        if new_left == left && new_right == right { self } else { operation(new_left, cx, new_right) }
    }
}
