//! Gives a graph its nodes, points and slots, in the order in which control first reaches them.

use foldhash::{HashMap, HashSet};

use super::graph::{FlowGraph, Function, Node, OUTSIDE, Origin, ROOT, Slot};
use super::groups::Groups;
use crate::interfaces::AnyFunctionLike;
use crate::storage::{Block, Ir, Op, Region, SideTable, Value};

enum Step {
    /// An op and those after it in its block, with the node of their parent.
    Enter(Op, usize),
    /// A block, with the node of its parent.
    Start(Block, usize),
    Leave(usize),
}

impl FlowGraph {
    /// A graph without edges.
    pub(super) fn numbered(ir: &Ir, root: Op) -> Self {
        let size = if root.definition(ir).is_isolated() { ir.size_inside(root) + 8 } else { 0 };
        let mut graph = Self {
            nodes: Vec::with_capacity(size),
            slots: Vec::with_capacity(size),
            edges: Vec::new(),
            links: Vec::new(),
            point_count: OUTSIDE + 1,
            node_edges: Groups::default(),
            computed: Groups::default(),
            incoming: Groups::default(),
            outgoing: Groups::default(),
            edge_links: Groups::default(),
            node_of: SideTable::new(),
            slot_of: SideTable::new(),
            start_of: SideTable::new(),
            functions: HashMap::default(),
            forwarded: HashSet::default(),
        };
        // The point before the root.
        graph.add_point();
        let mut steps = vec![Step::Enter(root, ROOT)];
        while let Some(step) = steps.pop() {
            match step {
                Step::Enter(op, parent) => {
                    let node = graph.enter(ir, op, parent);
                    if node != ROOT {
                        steps.extend(op.next_op(ir).map(|next| Step::Enter(next, parent)));
                    }
                    if op.regions(ir).is_empty() {
                        graph.leave(ir, node);
                        continue;
                    }
                    steps.push(Step::Leave(node));
                    for &region in op.regions(ir).iter().rev() {
                        steps.extend(
                            blocks_in_order(ir, region).iter().rev().map(|&block| Step::Start(block, node)),
                        );
                    }
                }
                Step::Start(block, parent) => {
                    let start = graph.add_point();
                    graph.start_of.insert(block, start);
                    for argument in block.arguments(ir) {
                        graph.add_slot(Some(argument), Origin::Transfer, parent, start);
                    }
                    steps.extend(block.first_op(ir).map(|op| Step::Enter(op, parent)));
                }
                Step::Leave(node) => graph.leave(ir, node),
            }
        }
        graph
    }

    fn enter(&mut self, ir: &Ir, op: Op, parent: usize) -> usize {
        let node = self.nodes.len();
        if node != ROOT {
            self.node_of.insert(op, node as u32);
        }
        // The latest point is the start of the block, or the one after the previous op.
        let before = self.point_count - 1;
        self.nodes.push(Node { op, parent, before, after: before, is_followed: false, is_dead: false });
        for operand in op.operands(ir) {
            self.add_slot(Some(operand), Origin::Unknown, ROOT, OUTSIDE);
        }
        node
    }

    fn leave(&mut self, ir: &Ir, node: usize) {
        let op = self.nodes[node].op;
        if !op.regions(ir).is_empty()
            && let Some(function) = op.cast::<AnyFunctionLike>(ir)
            && !function.function_body(ir).is_empty(ir)
        {
            let exit = self.add_point();
            let first = self.slots.len();
            for _ in function.signature(ir).results(ir) {
                self.add_slot(None, Origin::Transfer, node, exit);
            }
            self.functions.insert(op, Function { exit, results: first..self.slots.len() });
        }
        let after = self.add_point();
        self.nodes[node].after = after;
        let origin = if node == ROOT { Origin::Unknown } else { Origin::Transfer };
        for result in op.result_values(ir) {
            self.add_slot(Some(result), origin, node, after);
        }
    }

    fn add_point(&mut self) -> usize {
        self.point_count += 1;
        self.point_count - 1
    }

    /// A value that has a slot already keeps it.
    fn add_slot(&mut self, value: Option<Value>, origin: Origin, owner: usize, point: usize) {
        if let Some(value) = value {
            if self.slot_of.contains(value) {
                return;
            }
            self.slot_of.insert(value, self.slots.len() as u32);
        }
        let escapes = origin == Origin::Unknown;
        self.slots.push(Slot { value, origin, owner, point, escapes });
    }
}

/// Each block after those that dominate it, and the unreachable ones last.
fn blocks_in_order(ir: &Ir, region: Region) -> Vec<Block> {
    if let Some(only) = region.single_block(ir) {
        return vec![only];
    }
    let mut blocks = region.reverse_post_order(ir);
    let reachable: HashSet<Block> = blocks.iter().copied().collect();
    blocks.extend(region.blocks(ir).filter(|block| !reachable.contains(block)));
    blocks
}
