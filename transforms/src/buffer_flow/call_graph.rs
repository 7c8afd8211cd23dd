//! Which function each call runs.

use foldhash::{HashMap, HashSet};
use irdl_ir::prelude::*;

/// The calls within one op, each with its function if that is within the op too.
///
/// A function outside counts as unknown, because another thread may be changing its body.
#[derive(Default)]
pub struct CallGraph {
    /// The function that each name stands for in each symbol table.
    targets: HashMap<(Op, SymbolRefAttr), AnyFunctionLike>,
    /// The calls of each function, and under `None` those of unknown functions.
    calls: HashMap<Option<Op>, Vec<AnyCallLike>>,
}

impl CallGraph {
    /// Finds the calls in `root`.
    pub fn new(ir: &Ir, root: Op) -> Self {
        let mut graph = Self::default();
        let mut symbols = Symbols::new();
        let calls_in = |part: Op| part.walk::<AnyCallLike>(ir).collect::<Vec<_>>();
        for call in ir.map_ops(&root.independent_parts(ir), calls_in).into_iter().flatten() {
            if let Some(name) = called_name(ir, call)
                && root.contains(ir, name.0)
                && let Some(callee) = call.resolve(ir, &mut symbols)
            {
                graph.targets.insert(name, callee);
            }
            let callee = graph.callee(ir, call).map(|callee| *callee);
            graph.calls.entry(callee).or_default().push(call);
        }
        graph
    }

    /// The function that `call` runs, if it is known.
    pub fn callee(&self, ir: &Ir, call: AnyCallLike) -> Option<AnyFunctionLike> {
        self.targets.get(&called_name(ir, call)?).copied()
    }

    /// The calls that name `function`.
    pub fn calls_of(&self, function: Op) -> &[AnyCallLike] {
        self.calls.get(&Some(function)).map_or(&[], Vec::as_slice)
    }

    /// The functions that some call names, in no particular order.
    pub fn called_functions(&self) -> impl Iterator<Item = Op> {
        self.calls.keys().flatten().copied()
    }

    /// The functions that may run again before they have returned, and those on a path between two such.
    pub fn recursive_functions(&self, ir: &Ir) -> HashSet<Op> {
        let mut edges = Vec::new();
        for (&callee, calls) in &self.calls {
            for caller in calls.iter().filter_map(|call| call.enclosing::<AnyFunctionLike>(ir)) {
                edges.push((Some(*caller), callee));
                // An unknown function may call any other.
                edges.push((None, Some(*caller)));
            }
        }
        let after_cycle = reached_from_cycles(edges.iter().copied());
        let before_cycle = reached_from_cycles(edges.iter().map(|&(caller, callee)| (callee, caller)));
        after_cycle.intersection(&before_cycle).flatten().copied().collect()
    }
}

/// The name that `call` calls, with the symbol table in which it is looked up.
fn called_name(ir: &Ir, call: AnyCallLike) -> Option<(Op, SymbolRefAttr)> {
    let Callee::Symbol(name) = call.call_target(ir) else { return None };
    Some((call.symbol_table(ir)?, name))
}

/// A function, or `None` for all unknown ones.
type Node = Option<Op>;

/// The nodes that are left when those that no edge leads to are removed, again and again.
fn reached_from_cycles(edges: impl Iterator<Item = (Node, Node)>) -> HashSet<Node> {
    let mut successors: HashMap<Node, Vec<Node>> = HashMap::default();
    let mut incoming: HashMap<Node, usize> = HashMap::default();
    for (from, to) in edges {
        successors.entry(from).or_default().push(to);
        *incoming.entry(to).or_default() += 1;
    }
    let mut pending: Vec<Node> =
        successors.keys().copied().filter(|node| !incoming.contains_key(node)).collect();
    while let Some(node) = pending.pop() {
        for next in successors.remove(&node).unwrap_or_default() {
            let count = incoming.entry(next).or_default();
            *count -= 1;
            if *count == 0 {
                incoming.remove(&next);
                pending.push(next);
            }
        }
    }
    incoming.into_keys().collect()
}
