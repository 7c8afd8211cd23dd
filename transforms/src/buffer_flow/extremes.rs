//! Questions about all that a buffer flows into, answered for every buffer at once.

use std::cmp::Reverse;

use foldhash::HashMap;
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
        for (key, start) in keyed {
            pending.push(start);
            while let Some(index) = pending.pop() {
                if !std::mem::replace(&mut is_settled[index], true) {
                    greatest.extend(self.nodes[index].value.map(|value| (value, key)));
                    pending.extend(self.nodes[index].sources.iter());
                }
            }
        }
        greatest
    }
}
