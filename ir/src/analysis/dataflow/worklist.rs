//! What is left to visit.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The way in which facts move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    Backward,
}

/// A set of numbers that gives out the first in the direction of the analysis. So a loop settles before what
/// follows it is looked at.
pub(super) struct Worklist {
    direction: Direction,
    count: usize,
    /// A bit for each number, in the order of the analysis.
    words: Vec<u64>,
    /// The positions of the words that are not 0. Neighbours are often listed together, and then share one entry.
    filled: BinaryHeap<Reverse<usize>>,
}

impl Worklist {
    pub fn new(direction: Direction, count: usize) -> Self {
        Self { direction, count, words: vec![0; count.div_ceil(64)], filled: BinaryHeap::new() }
    }

    /// Turns a number into the position of its bit, and back.
    #[inline]
    fn oriented(&self, number: usize) -> usize {
        if self.direction == Direction::Forward { number } else { self.count - 1 - number }
    }

    #[inline]
    pub fn push(&mut self, number: usize) {
        let bit = self.oriented(number);
        let word = &mut self.words[bit / 64];
        if *word == 0 {
            self.filled.push(Reverse(bit / 64));
        }
        *word |= 1 << (bit % 64);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        let &Reverse(position) = self.filled.peek()?;
        let word = &mut self.words[position];
        let lowest = word.trailing_zeros() as usize;
        *word &= !(1 << lowest);
        if *word == 0 {
            self.filled.pop();
        }
        Some(self.oriented(64 * position + lowest))
    }
}

#[cfg(test)]
mod tests {
    use super::{Direction, Worklist};

    #[test]
    fn gives_each_number_once_in_its_direction() {
        for (direction, expected) in
            [(Direction::Forward, [0, 63, 64, 129]), (Direction::Backward, [129, 64, 63, 0])]
        {
            let mut list = Worklist::new(direction, 130);
            [64, 0, 129, 63, 64].into_iter().for_each(|number| list.push(number));
            assert_eq!(std::iter::from_fn(|| list.pop()).collect::<Vec<_>>(), expected);
        }
    }
}
