//! Questions about all that a buffer flows into, answered for every buffer at once.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use irdl_ir::prelude::*;

use super::ViewFlow;

impl ViewFlow {
    /// For each value, the greatest `key` among its [`derived`](Self::derived) values, if any has one.
    /// It costs one sort, where asking value by value would be quadratic.
    pub fn greatest_derived<K: Ord + Copy>(&self, key: impl Fn(Value) -> Option<K>) -> HashMap<Value, K> {
        let nodes = self.nodes.iter().enumerate();
        let mut keyed: Vec<_> = nodes.filter_map(|(index, node)| Some((key(node.value?)?, index))).collect();
        keyed.sort_unstable_by_key(|&(key, _)| Reverse(key));
        let mut greatest = HashMap::default();
        let mut is_settled = vec![false; self.nodes.len()];
        let mut pending = Vec::new();
        // Each key, from the greatest down, goes to all nodes that no greater one has reached.
        for (key, start) in keyed {
            pending.push(start);
            while let Some(index) = pending.pop() {
                if !is_settled[index] {
                    is_settled[index] = true;
                    greatest.extend(self.nodes[index].value.map(|value| (value, key)));
                    pending.extend(self.nodes[index].sources.iter());
                }
            }
        }
        greatest
    }

    /// The values of which `is_picked` picks one of the [`derived`](Self::derived) values.
    pub fn flowing_into(&self, is_picked: impl Fn(Value) -> bool) -> HashSet<Value> {
        let found = self.greatest_derived(|value| if is_picked(value) { Some(()) } else { None });
        found.into_keys().collect()
    }
}
