//! Functions of numbers, applied to one number or to a row of them.
//!
//! A kernel has an exact function, which serves every width and format, and perhaps a fast path on 64-bit words.
//! The fast path may give up on any case, and never gives another answer, so the exact function defines the op.

use super::data::{Origin, Row, Scalar};
use super::undefined::Cause;
use crate::support::{List, brief_debug};

type Exact = Box<dyn Fn(&[Scalar]) -> Option<Scalar>>;
type Promise = Box<dyn Fn(&[Scalar], &Scalar) -> bool>;

/// A function from an element of each operand to an element of a result.
///
/// If an operand is undefined then so is the result, for the same reason, and the function is not called.
pub struct Kernel {
    exact: Exact,
    fast: Option<Box<dyn FastPath>>,
    /// What the operands and the result must satisfy, or else the result is poison.
    promises: Vec<Promise>,
    /// What it means that `exact` has no answer.
    failure: Cause,
    pub(super) role: Role,
}

brief_debug!(Kernel);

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
        Self {
            exact: Box::new(function),
            fast: None,
            promises: Vec::new(),
            failure: Cause::Poison,
            role: Role::Function,
        }
    }

    /// Adds a shortcut for up to three operands that, like the result, have at most 64 bits. It returns what
    /// the function would, or `None` to leave the case to that. Operands that the op lacks are arbitrary.
    #[must_use]
    pub fn with_fast_path(self, function: impl Fn([u64; 3]) -> Option<u64> + 'static) -> Self {
        Self { fast: Some(Box::new(function)), ..self }
    }

    /// Makes the result poison unless it and the operands satisfy `holds`, as a flag such as `nsw` does.
    /// `holds_for_words` asks the same of the fast path, and may say no to leave the case to `holds`.
    #[must_use]
    pub fn with_promise(
        mut self,
        holds: impl Fn(&[Scalar], &Scalar) -> bool + 'static,
        holds_for_words: impl Fn([u64; 3], u64) -> bool + 'static,
    ) -> Self {
        self.promises.push(Box::new(holds));
        let Some(fast) = self.fast.take() else { return self };
        self.with_fast_path(move |words| fast.one(words).filter(|&result| holds_for_words(words, result)))
    }

    /// Marks it as a division by its second operand. Where that has no result, compiled code may stop, so
    /// [`PassChecker`](super::PassChecker) reports a pass that makes a program run into it.
    #[must_use]
    pub fn trapping(self) -> Self {
        Self { failure: Cause::Trap, ..self }
    }

    /// Marks it as computed in `f64`. Where it has no result, the op has one that is beyond the range of `f64`.
    #[must_use]
    pub fn limited_to_double_range(self) -> Self {
        Self { failure: Cause::OutOfRange, ..self }
    }

    /// The second operand where the first is true, and else the third. `is_narrow` promises that those have at
    /// most 64 bits, which allows a fast path.
    pub fn choice(is_narrow: bool) -> Self {
        let choose = |operands: &[Scalar]| {
            let [condition, yes, no] = operands else { return None };
            Some(if condition.word() != 0 { yes.clone() } else { no.clone() })
        };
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
        self.evaluate(operands).ok()
    }

    /// The result without the fast path, against which that can be tested.
    pub fn apply_exactly(&self, operands: &[Scalar]) -> Option<Scalar> {
        self.evaluate_exactly(operands).ok()
    }

    /// The result, or why this op leaves it undefined.
    pub(super) fn evaluate(&self, operands: &[Scalar]) -> Result<Scalar, Cause> {
        if operands.iter().all(Scalar::is_defined) {
            let words = std::array::from_fn(|position| operands.get(position).map_or(0, Scalar::word));
            if let Some(word) = self.apply_fast(words) {
                return Ok(Scalar::from_word(word));
            }
        }
        self.evaluate_exactly(operands)
    }

    fn evaluate_exactly(&self, operands: &[Scalar]) -> Result<Scalar, Cause> {
        // An undefined divisor may be zero.
        if self.failure == Cause::Trap && operands.get(1).is_some_and(|divisor| !divisor.is_defined()) {
            return Err(Cause::Trap);
        }
        let needed = if self.role == Role::Choice { 1 } else { operands.len() };
        if let Some(origin) = operands.iter().take(needed).find_map(|operand| operand.origin) {
            return Ok(Scalar::undefined(origin));
        }
        let result = (self.exact)(operands).ok_or(self.failure)?;
        if self.promises.iter().all(|holds| holds(operands, &result)) {
            Ok(result)
        } else {
            Err(Cause::Poison)
        }
    }

    #[inline]
    pub(super) fn apply_fast(&self, operands: [u64; 3]) -> Option<u64> {
        self.fast.as_ref()?.one(operands)
    }

    /// Applies it in each lane. `operands` are positions in `rows`, and `origin_of` blames the op for a cause.
    pub(super) fn apply_to_rows(
        &self,
        rows: &[Row],
        operands: &[usize],
        origin_of: &mut dyn FnMut(Cause) -> Origin,
        result: &mut Row,
    ) {
        result.origins.clear();
        if let (Some(fast), Some(&last)) = (&self.fast, operands.last())
            && operands.iter().all(|&operand| rows[operand].origins.is_empty())
        {
            // The fast path always takes three rows, so the last stands in for those that the op lacks.
            let words =
                std::array::from_fn(|position| &rows[*operands.get(position).unwrap_or(&last)].words[..]);
            if fast.row(words, &mut result.words) {
                return;
            }
        }
        for lane in 0..result.words.len() {
            let scalars: List<Scalar> = operands.iter().map(|&operand| rows[operand].get(lane)).collect();
            let scalar = self.evaluate(&scalars).unwrap_or_else(|cause| Scalar::undefined(origin_of(cause)));
            result.set(lane, &scalar);
        }
    }
}
