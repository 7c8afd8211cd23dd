//! Sums of products of symbols, such as `2048 × n + 512`.

use std::collections::BTreeMap;

/// What a symbol is taken to be where a choice needs a number.
pub(in crate::pipeline) const USUAL_SIZE: u64 = 64;

/// How many terms a formula may have, and still be cheap to work with.
const MOST_TERMS: usize = 8;

/// A polynomial. Its symbols are numbered by the [`Sizes`](super::Sizes) that made it.
#[derive(Clone, Default, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Formula {
    /// For each sorted list of symbols, the factor of their product. None is 0.
    terms: BTreeMap<Vec<usize>, i128>,
}

impl Formula {
    pub fn number(number: impl Into<i128>) -> Self {
        let mut formula = Self::default();
        formula.add_term(Vec::new(), number.into());
        formula
    }

    pub fn symbol(symbol: usize) -> Self {
        Self { terms: BTreeMap::from([(vec![symbol], 1)]) }
    }

    /// Each product of symbols with its factor. The constant comes last.
    pub fn terms(&self) -> impl Iterator<Item = (&[usize], i128)> {
        self.terms.iter().rev().map(|(symbols, &factor)| (&symbols[..], factor))
    }

    pub fn symbols(&self) -> impl Iterator<Item = usize> {
        self.terms.keys().flatten().copied()
    }

    pub fn is_number(&self) -> bool {
        self.symbols().next().is_none()
    }

    /// Whether it is cheap to work with, and its product with another such formula cannot overflow.
    pub fn is_small(&self) -> bool {
        self.terms.len() <= MOST_TERMS
            && self.terms().all(|(symbols, factor)| symbols.len() <= 8 && factor.abs() <= 1 << 40)
    }

    fn add_term(&mut self, symbols: Vec<usize>, factor: i128) {
        let sum = self.terms.remove(&symbols).unwrap_or(0) + factor;
        if sum != 0 {
            self.terms.insert(symbols, sum);
        }
    }

    /// Adds `other`, `count` times.
    pub fn add(&mut self, other: &Self, count: i128) {
        other.terms().for_each(|(symbols, factor)| self.add_term(symbols.to_vec(), factor * count));
    }

    pub fn plus(mut self, other: &Self) -> Self {
        self.add(other, 1);
        self
    }

    pub fn minus(mut self, other: &Self) -> Self {
        self.add(other, -1);
        self
    }

    pub fn times(&self, other: &Self) -> Self {
        let mut product = Self::default();
        for (left, left_factor) in self.terms() {
            for (right, right_factor) in other.terms() {
                let mut symbols = [left, right].concat();
                symbols.sort_unstable();
                product.add_term(symbols, left_factor * right_factor);
            }
        }
        product
    }

    /// The quotient, if `divisor` is positive and divides every factor.
    pub fn divided_by(&self, divisor: i128) -> Option<Self> {
        if divisor <= 0 || self.terms().any(|(_, factor)| factor % divisor != 0) {
            return None;
        }
        Some(Self {
            terms: self.terms().map(|(symbols, factor)| (symbols.to_vec(), factor / divisor)).collect(),
        })
    }

    /// The greatest number that divides every factor.
    pub fn common_factor(&self) -> i128 {
        self.terms().fold(0, |common, (_, factor)| num_integer::gcd(common, factor))
    }

    /// Whether it is sure to be at most `other`, given that no symbol is negative.
    pub fn is_at_most(&self, other: &Self) -> bool {
        other.clone().minus(self).terms().all(|(_, factor)| factor > 0)
    }

    /// The formula with the greater factor of each product, which is at least as large as both.
    #[cfg(feature = "explain")]
    fn covering(mut self, other: &Self) -> Self {
        let excess = other.clone().minus(&self);
        for (symbols, factor) in excess.terms().filter(|&(_, factor)| factor > 0) {
            self.add_term(symbols.to_vec(), factor);
        }
        self
    }

    /// Its value, given that of each symbol. It is cut off to fit.
    pub fn value(&self, value_of: impl Fn(usize) -> u64) -> u64 {
        let term = |(symbols, factor): (&[usize], i128)| {
            symbols.iter().fold(factor, |product, &symbol| product.saturating_mul(value_of(symbol).into()))
        };
        self.terms().map(term).fold(0, i128::saturating_add).clamp(0, u64::MAX.into()) as u64
    }

    /// Writes it with the name that `name` gives each symbol.
    pub fn display(&self, mut name: impl FnMut(usize) -> String) -> String {
        let mut text = String::new();
        for (symbols, factor) in self.terms() {
            text += match (text.is_empty(), factor < 0) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            let number = (factor.abs() != 1 || symbols.is_empty()).then(|| factor.abs().to_string());
            let factors: Vec<String> = number.into_iter().chain(symbols.iter().map(|&it| name(it))).collect();
            text += &factors.join(" × ");
        }
        if text.is_empty() { "0".to_owned() } else { text }
    }
}

/// The greatest of some formulas whose symbols are not negative.
#[derive(Clone, Default, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Greatest {
    /// None is sure to be at most another.
    pub candidates: Vec<Formula>,
}

impl Greatest {
    const MOST_CANDIDATES: usize = 6;

    pub fn include(&mut self, formula: Formula) {
        if self.candidates.iter().any(|it| formula.is_at_most(it)) {
            return;
        }
        self.candidates.retain(|it| !it.is_at_most(&formula));
        self.candidates.push(formula);
    }

    /// Whether it has too many candidates or terms to be cheap to work with.
    pub fn is_long(&self) -> bool {
        self.candidates.len() > Self::MOST_CANDIDATES
            || self.candidates.iter().any(|it| it.terms.len() > MOST_TERMS)
    }

    /// If there are too many candidates, puts one bound in the place of the smallest.
    #[cfg(feature = "explain")]
    pub fn merge_smallest(&mut self) {
        if self.candidates.len() > Self::MOST_CANDIDATES {
            self.candidates.sort_by_cached_key(|it| std::cmp::Reverse(it.value(|_| USUAL_SIZE)));
            let smallest = self.candidates.drain(Self::MOST_CANDIDATES - 1..);
            let merged = smallest.fold(Formula::default(), |merged, it| merged.covering(&it));
            self.include(merged);
        }
    }

    pub fn display(&self, mut name: impl FnMut(usize) -> String) -> String {
        let mut texts: Vec<String> = self.candidates.iter().map(|it| it.display(&mut name)).collect();
        match texts.len() {
            0 => "0".to_owned(),
            1 => texts.remove(0),
            _ => format!("max({})", texts.join(", ")),
        }
    }
}

#[cfg(all(test, feature = "explain"))]
mod tests {
    use super::*;

    fn value(formula: &Formula, symbols: &[i128]) -> i128 {
        formula
            .terms()
            .map(|(product, factor)| factor * product.iter().map(|&it| symbols[it]).product::<i128>())
            .sum()
    }

    #[test]
    fn the_greatest_bounds_every_formula() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let mut linear = || {
                let scaled = Formula::symbol(random.usize(..3)).times(&Formula::number(random.i64(0..9)));
                scaled.plus(&Formula::number(random.i64(0..9)))
            };
            let formulas: Vec<Formula> = (0..20).map(|_| linear().times(&linear())).collect();
            let mut greatest = Greatest::default();
            for formula in &formulas {
                greatest.include(formula.clone());
                greatest.merge_smallest();
            }
            let symbols = [(); 3].map(|()| random.i128(0..20));
            let most = |formulas: &[Formula]| formulas.iter().map(|it| value(it, &symbols)).max();
            assert!(most(&greatest.candidates) >= most(&formulas));
        }
    }
}
