//! What is left to visit.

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
    heap: BinaryHeap<usize>,
    is_listed: Vec<bool>,
}

impl Worklist {
    pub fn new(direction: Direction, count: usize) -> Self {
        Self { direction, heap: BinaryHeap::new(), is_listed: vec![false; count] }
    }

    /// Turns a number into its priority, and back.
    fn oriented(&self, number: usize) -> usize {
        if self.direction == Direction::Forward { usize::MAX - number } else { number }
    }

    pub fn push(&mut self, number: usize) {
        if !std::mem::replace(&mut self.is_listed[number], true) {
            self.heap.push(self.oriented(number));
        }
    }

    pub fn pop(&mut self) -> Option<usize> {
        let priority = self.heap.pop()?;
        let number = self.oriented(priority);
        self.is_listed[number] = false;
        Some(number)
    }
}
