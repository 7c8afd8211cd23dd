//! Which functions call which.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::components::strong_components;
use crate::context::SymbolRefAttr;
use crate::interfaces::{AnyCallLike, AnyFunctionLike, Callee, Symbols};
use crate::storage::{Ir, Op, SideTable};
use crate::support::{List, brief_debug};

/// The calls within one op, each with its function if that is within the op too.
///
/// A function outside counts as unknown, because another thread may be changing its body. So does one that is called
/// through a value. The graph holds only the functions that call or are called.
#[derive(Default)]
pub struct CallGraph {
    nodes: Vec<Node>,
    /// The calls of known functions, sorted by the function.
    calls: Vec<AnyCallLike>,
    /// The position of each function in `nodes`.
    positions: SideTable<Op, usize>,
    /// The position of the function that each name stands for in each symbol table.
    targets: HashMap<(Op, SymbolRefAttr), usize>,
}

brief_debug!(CallGraph);

struct Node {
    function: AnyFunctionLike,
    /// Its part of [`CallGraph::calls`].
    calls: Range<usize>,
    callers: List<usize>,
    callees: List<usize>,
    calls_unknown: bool,
}

/// Functions that all call one another, directly or not, or else one function alone.
#[derive(Clone)]
#[non_exhaustive]
pub struct CallComponent {
    /// The functions.
    pub functions: List<AnyFunctionLike>,
    /// Whether calls lead from each of them back to it.
    pub is_recursive: bool,
}

brief_debug!(CallComponent { is_recursive });

impl CallGraph {
    /// Finds the calls in `root`, on several threads where that pays.
    pub fn new(ir: &Ir, root: Op) -> Self {
        let members: Vec<Op> = root.regions(ir).iter().flat_map(|region| region.ops(ir)).collect();
        let calls_in = |member: Op| member.walk::<AnyCallLike>(ir).collect::<Vec<_>>();
        Self::of_calls(ir, root, ir.map_ops(&members, calls_in).into_iter().flatten())
    }

    /// The graph of some of the calls in `root`, which are given in the order of the text.
    pub fn of_calls(ir: &Ir, root: Op, calls: impl IntoIterator<Item = AnyCallLike>) -> Self {
        let mut graph = Self::default();
        let mut symbols = Symbols::new();
        let mut edges = HashSet::default();
        let mut known_calls = Vec::new();
        for call in calls {
            let caller = call.enclosing::<AnyFunctionLike>(ir).map(|caller| graph.add_function(caller));
            let callee = graph.add_target(ir, root, call, &mut symbols);
            if let Some(callee) = callee {
                known_calls.push((callee, call));
            }
            match (caller, callee) {
                (Some(caller), Some(callee)) if edges.insert((caller, callee)) => {
                    graph.nodes[caller].callees.push(callee);
                    graph.nodes[callee].callers.push(caller);
                }
                (Some(caller), None) => graph.nodes[caller].calls_unknown = true,
                _ => {}
            }
        }
        known_calls.sort_by_key(|&(callee, _)| callee);
        let mut start = 0;
        for group in known_calls.chunk_by(|left, right| left.0 == right.0) {
            graph.nodes[group[0].0].calls = start..start + group.len();
            start += group.len();
        }
        graph.calls = known_calls.into_iter().map(|(_, call)| call).collect();
        graph
    }

    fn add_function(&mut self, function: AnyFunctionLike) -> usize {
        if let Some(&position) = self.positions.get(*function) {
            return position;
        }
        self.positions.insert(*function, self.nodes.len());
        self.nodes.push(Node {
            function,
            calls: 0..0,
            callers: List::new(),
            callees: List::new(),
            calls_unknown: false,
        });
        self.nodes.len() - 1
    }

    fn add_target(&mut self, ir: &Ir, root: Op, call: AnyCallLike, symbols: &mut Symbols) -> Option<usize> {
        let (table, name) = called_name(ir, call)?;
        if let Some(&position) = self.targets.get(&(table, name)) {
            return Some(position);
        }
        if !root.contains(ir, table) {
            return None;
        }
        let position = self.add_function(symbols.resolve(ir, table, name)?.cast(ir)?);
        self.targets.insert((table, name), position);
        Some(position)
    }

    fn node(&self, function: Op) -> Option<&Node> {
        self.positions.get(function).map(|&position| &self.nodes[position])
    }

    /// The function that `call` runs, if it is known.
    pub fn callee(&self, ir: &Ir, call: AnyCallLike) -> Option<AnyFunctionLike> {
        let position = *self.targets.get(&called_name(ir, call)?)?;
        Some(self.nodes[position].function)
    }

    /// The calls that name `function`.
    pub fn calls_of(&self, function: Op) -> &[AnyCallLike] {
        self.node(function).map_or(&[], |node| &self.calls[node.calls.clone()])
    }

    /// The known functions that `function` calls, each once.
    pub fn callees(&self, function: Op) -> impl Iterator<Item = AnyFunctionLike> {
        let positions = self.node(function).into_iter().flat_map(|node| &node.callees);
        positions.map(|&position| self.nodes[position].function)
    }

    /// The functions that call `function`, each once.
    pub fn callers(&self, function: Op) -> impl Iterator<Item = AnyFunctionLike> {
        let positions = self.node(function).into_iter().flat_map(|node| &node.callers);
        positions.map(|&position| self.nodes[position].function)
    }

    /// The functions that some call names.
    pub fn called_functions(&self) -> impl Iterator<Item = Op> {
        self.nodes.iter().filter(|node| !node.calls.is_empty()).map(|node| *node.function)
    }

    /// The functions in groups, each after the groups that it calls. Calls of unknown functions do not count.
    pub fn components(&self) -> Vec<CallComponent> {
        let callees = self.edges();
        let component = |members: List<usize>| CallComponent {
            functions: members.iter().map(|&member| self.nodes[member].function).collect(),
            is_recursive: is_cycle(&members, &callees),
        };
        strong_components(&callees).into_iter().map(component).collect()
    }

    /// The functions that may run again before they have returned. An unknown function may call any other.
    pub fn recursive_functions(&self) -> HashSet<Op> {
        // One more node stands for all unknown functions.
        let unknown = self.nodes.len();
        let mut callees = self.edges();
        for (node, callees) in self.nodes.iter().zip(&mut callees) {
            if node.calls_unknown {
                callees.push(unknown);
            }
        }
        callees.push((0..unknown).collect());
        let cycles = strong_components(&callees).into_iter().filter(|members| is_cycle(members, &callees));
        cycles.flatten().filter_map(|member| self.nodes.get(member)).map(|node| *node.function).collect()
    }

    fn edges(&self) -> Vec<List<usize>> {
        self.nodes.iter().map(|node| node.callees.clone()).collect()
    }
}

fn is_cycle(component: &[usize], callees: &[List<usize>]) -> bool {
    match *component {
        [only] => callees[only].contains(&only),
        _ => true,
    }
}

/// The symbol table in which the name that `call` calls is looked up, and that name.
fn called_name(ir: &Ir, call: AnyCallLike) -> Option<(Op, SymbolRefAttr)> {
    let Callee::Symbol(name) = call.call_target(ir) else { return None };
    Some((call.symbol_table(ir)?, name))
}
