//! Where buffers come from, and whether two values show the same allocation.
//!
//! Each value gets the set of its *origins*: the values at which its buffer may have entered the function.
//!
//! ```text
//! %a = memref.alloc()               // {%a}
//! %b = memref.alloc()               // {%b}
//! %c = arith.select %if, %a, %arg   // {%a, %arg}: it may be %a, and is never %b
//! ```
//!
//! The sets grow along the edges of the view flow until none changes, so each holds all that the value can be. Two
//! values with the same single origin are the same allocation. Two with no origin in common are different only if one
//! of them is sure to be new, since two arguments may be one buffer, and a buffer of unknown origin may be any.

use irdl_ir::prelude::*;

use super::{ViewFlow, is_defined_with};

/// The most origins that are listed for one value. It keeps the analysis linear on long chains of choices.
const MOST_ORIGINS: usize = 32;

/// How a buffer enters a function.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
#[non_exhaustive]
pub enum Origin {
    /// It is allocated on the heap.
    Heap,
    /// It is allocated on the stack.
    Stack,
    /// It is an argument, and so none of the function's own allocations.
    Argument,
    /// It comes from a call, a load, a global or an unknown op, and may be any buffer.
    Unknown,
}

impl Origin {
    /// What the definition of `value` alone says, without following any flow into it.
    pub(crate) fn of(ir: &Ir, value: Value) -> Self {
        if let Definition::Argument(block, _) = value.definition(ir) {
            let starts_function =
                block.is_entry(ir) && block.parent(ir).is_some_and(|op| op.is::<AnyFunctionLike>(ir));
            if starts_function { Self::Argument } else { Self::Unknown }
        } else if is_defined_with(ir, value, EffectKind::Allocate) {
            Self::Heap
        } else if is_defined_with(ir, value, EffectKind::AllocateOnStack) {
            Self::Stack
        } else {
            Self::Unknown
        }
    }

    /// Whether the function allocates the buffer itself.
    pub(crate) fn is_allocation(self) -> bool {
        matches!(self, Self::Heap | Self::Stack)
    }
}

/// What is known of the buffers that one node may be.
#[derive(Clone, PartialEq)]
struct Summary {
    /// The nodes at which they enter, in order, unless there are too many.
    listed: Option<List<usize>>,
    /// The one of their origins that says the least.
    vaguest: Origin,
}

impl Summary {
    /// Adds what `other` may be, and tells whether that is news.
    fn absorb(&mut self, other: &Self) -> bool {
        let listed = self.listed.as_ref().zip(other.listed.as_ref()).and_then(|(own, others)| {
            let mut all = own.clone();
            all.extend(others.iter().copied().filter(|node| own.binary_search(node).is_err()));
            all.sort_unstable();
            (all.len() <= MOST_ORIGINS).then_some(all)
        });
        let merged = Self { listed, vaguest: self.vaguest.max(other.vaguest) };
        let has_changed = merged != *self;
        *self = merged;
        has_changed
    }
}

/// Answers whether values alias. A value that is newer than the analysis may alias anything.
pub struct Origins {
    flow: ViewFlow,
    summaries: Vec<Summary>,
    /// For each node, the one that it is a view of, through any number of views.
    bases: Vec<usize>,
    /// For each node, the number of its connected part of the graph.
    families: Vec<usize>,
}

impl Origins {
    pub(super) fn new(mut flow: ViewFlow) -> Self {
        for node in flow.nodes.iter_mut().filter(|node| node.value.is_some() && node.sources.is_empty()) {
            node.origin.get_or_insert(Origin::Unknown);
        }
        let summaries = summaries(&flow);
        let bases = bases(&flow);
        let families = families(&flow);
        Self { flow, summaries, bases, families }
    }

    /// The graph that the answers come from.
    pub fn flow(&self) -> &ViewFlow {
        &self.flow
    }

    /// The values at which the buffers that `value` may be enter the function, unless there are very many.
    pub fn of(&self, value: Value) -> Option<List<Value>> {
        let listed = self.summaries[self.flow.index(value)?].listed.as_ref()?;
        Some(listed.iter().filter_map(|&node| self.flow.nodes[node].value).collect())
    }

    /// The last, in the order of [`Origin`], of the origins that `value` may have.
    pub fn vaguest(&self, value: Value) -> Origin {
        self.flow.index(value).map_or(Origin::Unknown, |node| self.summaries[node].vaguest)
    }

    /// A number that all values share which are joined by flows, in either direction.
    pub fn family(&self, value: Value) -> Option<usize> {
        Some(self.families[self.flow.index(value)?])
    }

    /// The value that `value` is a view of, through any number of views, or else `value`.
    pub fn base(&self, value: Value) -> Value {
        self.flow.index(value).and_then(|node| self.flow.nodes[self.bases[node]].value).unwrap_or(value)
    }

    /// A value that always shows the same allocation as `value`, and is the same for all that are known to.
    /// It may be out of scope where `value` is used.
    pub fn representative(&self, value: Value) -> Value {
        let node = self.flow.index(value).map(|node| match self.summaries[node].listed.as_deref() {
            Some(&[only]) => only,
            _ => self.bases[node],
        });
        node.and_then(|node| self.flow.nodes[node].value).unwrap_or(value)
    }

    /// Whether two values show the same allocation always (`true`) or never (`false`), if that is known.
    pub fn is_same_allocation(&self, first: Value, second: Value) -> Option<bool> {
        if self.representative(first) == self.representative(second) {
            return Some(true);
        }
        let first = self.flow.index(first)?;
        let second = self.flow.index(second)?;
        let one = &self.summaries[first];
        let other = &self.summaries[second];
        let are_apart = match one.listed.as_ref().zip(other.listed.as_ref()) {
            Some((one, other)) => one.iter().all(|node| other.binary_search(node).is_err()),
            None => self.families[first] != self.families[second],
        };
        let one_is_new = one.vaguest.is_allocation() || other.vaguest.is_allocation();
        let both_are_traced = one.vaguest != Origin::Unknown && other.vaguest != Origin::Unknown;
        if are_apart && one_is_new && both_are_traced { Some(false) } else { None }
    }

    /// Whether two values may show the same allocation.
    pub fn may_alias(&self, first: Value, second: Value) -> bool {
        self.is_same_allocation(first, second) != Some(false)
    }
}

/// A summary can change only a bounded number of times, so each edge is crossed a bounded number of times.
fn summaries(flow: &ViewFlow) -> Vec<Summary> {
    let own = |(index, node): (usize, &super::graph::Node)| Summary {
        listed: Some(node.origin.map(|_| index).into_iter().collect()),
        vaguest: node.origin.unwrap_or(Origin::Heap),
    };
    let mut summaries: Vec<Summary> = flow.nodes.iter().enumerate().map(own).collect();
    let mut pending: std::collections::VecDeque<usize> = (0..summaries.len()).collect();
    let mut is_pending = vec![true; summaries.len()];
    while let Some(node) = pending.pop_front() {
        is_pending[node] = false;
        let summary = summaries[node].clone();
        for &target in flow.nodes[node].targets.iter() {
            if summaries[target].absorb(&summary) && !is_pending[target] {
                is_pending[target] = true;
                pending.push_back(target);
            }
        }
    }
    summaries
}

fn bases(flow: &ViewFlow) -> Vec<usize> {
    let mut bases: Vec<usize> = (0..flow.nodes.len()).collect();
    let mut pending: Vec<usize> = bases.iter().copied().filter(|&node| !flow.nodes[node].is_view).collect();
    while let Some(node) = pending.pop() {
        for &view in flow.nodes[node].targets.iter().filter(|&&target| flow.nodes[target].is_view) {
            bases[view] = bases[node];
            pending.push(view);
        }
    }
    bases
}

fn families(flow: &ViewFlow) -> Vec<usize> {
    let mut families = vec![None; flow.nodes.len()];
    for first in 0..families.len() {
        let mut pending = vec![first];
        while let Some(index) = pending.pop() {
            if families[index].is_none() {
                families[index] = Some(first);
                let node = &flow.nodes[index];
                pending.extend(node.sources.iter().chain(node.targets.iter()));
            }
        }
    }
    families.into_iter().flatten().collect()
}
