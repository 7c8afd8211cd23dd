//! Adding an `i1` to each argument and result through which ownership can pass.

use foldhash::{HashMap, HashSet};
use irdl_dialects::arith::ConstantOp;
use irdl_ir::prelude::*;

use super::functions::DynamicFunctions;
use super::{buffers, own_ops};

/// Where flags were added. They come after all other values of their list, in the order of its buffers.
#[derive(Default)]
pub(super) struct Flags {
    blocks: HashSet<Block>,
    ops: HashSet<Op>,
    /// The terminators that hand ownership to their parent op, each with the operands that it forwards.
    exits: HashMap<Op, Uses>,
}

impl Flags {
    /// Adds the arguments and results. It is left to the terminators to pass values for them.
    pub fn add(
        rewriter: &mut Rewriter<'_>,
        function: AnyFunctionLike,
        dynamic: &mut DynamicFunctions,
    ) -> Self {
        let mut flags = Self::default();
        let ops = own_ops(rewriter, function);
        let regions = ops.iter().chain([&*function]).flat_map(|op| op.regions(rewriter));
        for block in regions.flat_map(|region| region.blocks(rewriter).skip(1)).collect::<Vec<_>>() {
            flags.add_arguments(rewriter, block);
        }
        for op in ops {
            if let Some(flows) = flows_with_buffers(rewriter, op) {
                flags.add_to_regions(rewriter, op, flows);
                flags.add_results(rewriter, op);
            } else if dynamic.is_called_by(rewriter, op) {
                flags.add_results(rewriter, op);
            }
        }
        flags
    }

    /// The buffers among the arguments of `block` that have flags, each with its flag.
    pub fn of_arguments(&self, ir: &Ir, block: Block) -> List<(Value, Value)> {
        if !self.blocks.contains(&block) {
            return List::new();
        }
        let buffers = buffers(ir, block.arguments(ir));
        let flags = block.arguments(ir).skip(block.argument_count(ir) - buffers.len());
        buffers.into_iter().zip(flags).collect()
    }

    pub fn has_results(&self, op: Op) -> bool {
        self.ops.contains(&op)
    }

    pub fn forwarded(&self, terminator: Op) -> Option<Uses> {
        self.exits.get(&terminator).cloned()
    }

    fn add_arguments(&mut self, rewriter: &mut Rewriter<'_>, block: Block) {
        if self.blocks.insert(block) {
            for _ in buffers(rewriter, block.arguments(rewriter)) {
                rewriter.add_argument(block, Type::I1);
            }
        }
    }

    fn add_to_regions(&mut self, rewriter: &mut Rewriter<'_>, op: Op, flows: Vec<Flow>) {
        let mut inits = Vec::new();
        for flow in flows {
            if let Some(entry) = flow.to.and_then(|region| region.entry(rewriter)) {
                self.add_arguments(rewriter, entry);
            }
            if flow.sources.op() == op {
                inits.push(flow.sources);
            } else {
                self.exits.insert(flow.sources.op(), flow.sources);
            }
        }
        // Later lists grow first, so that the earlier ones stay where they are.
        inits.sort_by_key(|operands| std::cmp::Reverse(operands.range().end));
        inits.dedup_by_key(|operands| operands.range().end);
        rewriter.position_before(op);
        // A region owns no buffer from outside.
        for operands in inits {
            let never = ConstantOp::boolean(rewriter, false);
            let count = buffers(rewriter, operands.clone().values(rewriter)).len();
            append_operands(rewriter, operands, &vec![never; count]);
        }
    }

    fn add_results(&mut self, rewriter: &mut Rewriter<'_>, op: Op) {
        let added = buffers(rewriter, op.result_values(rewriter)).len();
        if added > 0 {
            self.ops.insert(rewriter.append_results(op, std::iter::repeat_n(Type::I1, added)));
        }
    }
}

/// Appends `values` to the list of operands that ends with `forwarded`.
pub fn append_operands(rewriter: &mut Rewriter<'_>, mut forwarded: Uses, values: &[Value]) {
    if !values.is_empty()
        && let Some(last) = forwarded.next_back()
    {
        rewriter.insert_operands_after(last, values);
    }
}

/// The flows of `op` that carry buffers, if it has any and a flag can be added for every buffer that it defines.
pub fn flows_with_buffers(ir: &Ir, op: Op) -> Option<Vec<Flow>> {
    let is_plain = !op.has_trait::<Terminator>(ir) && !op.has_trait::<IsolatedFromAbove>(ir);
    let mut flows = op.cast::<AnyRegionBranch>(ir).filter(|op| is_plain && !op.is_parallel(ir))?.flows(ir);
    let defined =
        |flow: &Flow| flow.to.map_or_else(|| op.result_values(ir).collect(), |region| region.arguments(ir));
    flows.retain(|flow| !buffers(ir, defined(flow)).is_empty());
    // A value can be appended to a flow if its targets end their list, and its sources are a variadic operand.
    let can_grow = |flow: &Flow| {
        let defined = defined(flow);
        defined
            .strip_suffix(&*flow.targets)
            .is_some_and(|others| buffers(ir, others.iter().copied()).is_empty())
            && flow.sources.clone().next_back().is_some_and(|last| last.is_erasable(ir))
    };
    (!flows.is_empty() && flows.iter().all(can_grow)).then_some(flows)
}
