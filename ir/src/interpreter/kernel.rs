//! Functions of numbers, applied to one number or to a row of them.

use super::data::{Origin, Row, Scalar};
use crate::List;

type Exact = Box<dyn Fn(&[Scalar]) -> Option<Scalar>>;

/// A function from an element of each operand to an element of a result.
///
/// If an operand is undefined then so is the result, for the same reason, and the function is not called.
pub struct Kernel {
    exact: Exact,
    fast: Option<Box<dyn FastPath>>,
    pub(super) role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Function,
    /// The operand that is not chosen may be undefined.
    Choice,
    /// The index of this loop of the structured op around it.
    LoopIndex(usize),
}

trait FastPath {
    fn one(&self, operands: [u64; 3]) -> Option<u64>;

    /// Whether it had an answer in every lane.
    fn row(&self, operands: [&[u64]; 3], results: &mut [u64]) -> bool;
}

impl<F: Fn([u64; 3]) -> Option<u64>> FastPath for F {
    fn one(&self, operands: [u64; 3]) -> Option<u64> {
        self(operands)
    }

    fn row(&self, [first, second, third]: [&[u64]; 3], results: &mut [u64]) -> bool {
        let mut is_complete = true;
        for (((result, &first), &second), &third) in results.iter_mut().zip(first).zip(second).zip(third) {
            let answer = self([first, second, third]);
            is_complete &= answer.is_some();
            *result = answer.unwrap_or_default();
        }
        is_complete
    }
}

impl Kernel {
    /// The kernel of a function, which returns `None` where its result is poison.
    pub fn new(function: impl Fn(&[Scalar]) -> Option<Scalar> + 'static) -> Self {
        Self { exact: Box::new(function), fast: None, role: Role::Function }
    }

    /// Adds a shortcut for up to three operands that, like the result, have at most 64 bits. It returns what
    /// the function would, or `None` to leave the case to that. Operands that the op lacks are arbitrary.
    #[must_use]
    pub fn with_fast_path(self, function: impl Fn([u64; 3]) -> Option<u64> + 'static) -> Self {
        Self { fast: Some(Box::new(function)), ..self }
    }

    /// The second operand where the first is true, and else the third. `is_narrow` promises that those have at
    /// most 64 bits, which allows a fast path.
    pub fn choice(is_narrow: bool) -> Self {
        let choose =
            |operands: &[Scalar]| operands.get(if operands.first()?.word() != 0 { 1 } else { 2 }).cloned();
        let kernel = Self { role: Role::Choice, ..Self::new(choose) };
        let fast = |[condition, yes, no]: [u64; 3]| Some(if condition != 0 { yes } else { no });
        if is_narrow { kernel.with_fast_path(fast) } else { kernel }
    }

    /// The index of one loop of the [`LoopNest`](super::LoopNest) that the op is in.
    pub fn loop_index(dimension: usize) -> Self {
        Self { role: Role::LoopIndex(dimension), ..Self::new(|_| None) }
    }

    /// The result, or `None` where that is poison.
    pub fn apply(&self, operands: &[Scalar]) -> Option<Scalar> {
        if operands.iter().all(Scalar::is_defined) {
            let words = std::array::from_fn(|position| operands.get(position).map_or(0, Scalar::word));
            if let Some(word) = self.apply_fast(words) {
                return Some(Scalar::from_word(word));
            }
        }
        self.apply_exactly(operands)
    }

    /// The result without the fast path, against which that can be tested.
    pub fn apply_exactly(&self, operands: &[Scalar]) -> Option<Scalar> {
        let needed = if self.role == Role::Choice { 1 } else { operands.len() };
        match operands.iter().take(needed).find_map(|operand| operand.origin) {
            Some(origin) => Some(Scalar::default().with_origin(Some(origin))),
            None => (self.exact)(operands),
        }
    }

    #[inline]
    pub(super) fn apply_fast(&self, operands: [u64; 3]) -> Option<u64> {
        self.fast.as_ref()?.one(operands)
    }

    /// Applies it in each lane. `operands` are positions in `rows`.
    pub(super) fn apply_to_rows(&self, rows: &[Row], operands: &[usize], poison: Origin, result: &mut Row) {
        result.origins.clear();
        if let (Some(fast), Some(&last)) = (&self.fast, operands.last())
            && operands.iter().all(|&operand| rows[operand].origins.is_empty())
        {
            let words =
                std::array::from_fn(|position| &rows[*operands.get(position).unwrap_or(&last)].words[..]);
            if fast.row(words, &mut result.words) {
                return;
            }
        }
        for lane in 0..result.words.len() {
            let scalars: List<Scalar> = operands.iter().map(|&operand| rows[operand].get(lane)).collect();
            result.set(lane, &self.apply(&scalars).unwrap_or(Scalar::default().with_origin(Some(poison))));
        }
    }
}
