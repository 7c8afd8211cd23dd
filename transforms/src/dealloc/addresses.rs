//! Addresses that are equal just if two buffers show one allocation.
//!
//! A lowered `bufferization.dealloc` compares aligned pointers. Nearly all views share that of their allocation, but a
//! `memref.view` adds its byte shift, and no op gets the original back. So the original is carried along:
//!
//! ```text
//! %cell = memref.view %pool[64]          // its address is that of %pool
//! %r = arith.select %c, %cell, %own      // select(%c, address of %pool, address of %own)
//! cf.br ^next(%r)                        // the address becomes a further argument
//! ```
//!
//! A memref that is loaded from memory has nothing passed along with it. If its pointer lies within a pool that has
//! shifted views, it gets the pool's address.
//!
//! A buffer that enters the function keeps its own pointer as its address. That is sound, since all views that the
//! function makes of it get the same, and no function returns a shifted view of what its caller has otherwise.

use foldhash::{HashMap, HashSet};
use irdl_dialects::arith::{CmpIPredicate, SelectOp, SubIOp};
use irdl_dialects::memref::{DimOp, ExtractAlignedPointerAsIndexOp as PointerOp, ViewOp};
use irdl_dialects::mixed::ToValue;
use irdl_ir::prelude::*;

use super::helper::compare;
use super::ownership::buffers;
use super::ownership::flags::{append_operands, flows_with_buffers};
use super::ownership::globals::reads_memref;
use crate::buffer_flow::ViewFlow;

/// The values in `root` whose aligned pointer may have been moved by a `memref.view` in `root`.
pub(super) fn shifted_views(ir: &Ir, root: Op) -> HashSet<Value> {
    let is_shifted = |view: &ViewOp| view.byte_shift(ir).constant_integer(ir) != Some(0);
    let mut views: Vec<Value> =
        root.walk::<ViewOp>(ir).filter(is_shifted).map(|view| view.result(ir)).collect();
    if views.is_empty() {
        return HashSet::default();
    }
    let loads = root.walk::<Op>(ir).filter(|&op| reads_memref(ir, op));
    views.extend(loads.flat_map(|load| buffers(ir, load.result_values(ir))));
    ViewFlow::new(ir, root).derived_from_any(&views).into_iter().collect()
}

/// Hands out addresses as aligned pointers, and corrects them all at once when the last has been asked for.
#[derive(Default)]
pub(super) struct Addresses {
    /// The pointers that were handed out and are not yet corrected.
    pending: Vec<PointerOp>,
    /// The value that holds the address of a buffer, where one has been made.
    known: HashMap<Value, Value>,
}

impl Addresses {
    /// The address of `buffer`, at the insertion point. [`Self::correct`] may replace the value.
    pub fn of(&mut self, rewriter: &mut Rewriter<'_>, buffer: Value) -> Value {
        let pointer = PointerOp::builder(buffer).build(rewriter);
        self.pending.push(pointer);
        pointer.aligned_pointer(rewriter)
    }

    /// Replaces each pointer of a shifted view with the address of its allocation.
    pub fn correct(mut self, rewriter: &mut Rewriter<'_>, root: Op) {
        if self.pending.is_empty() {
            return;
        }
        let shifted = shifted_views(rewriter, root);
        if !self.pending.iter().any(|pointer| shifted.contains(&pointer.source(rewriter))) {
            return;
        }
        self.carry_through_control_flow(rewriter, root, &shifted);

        // Ops that got further results are new, and so are their values.
        let shifted = shifted_views(rewriter, root);
        let origins = ViewFlow::new(rewriter, root).origins();
        while let Some(pointer) = self.pending.pop() {
            let buffer = pointer.source(rewriter);
            if !shifted.contains(&buffer) {
                continue;
            }
            let base = origins.base(buffer);
            if !shifted.contains(&base) {
                pointer.set_source(rewriter, base);
                continue;
            }
            let address = match self.known.get(&base) {
                Some(&address) => address,
                None => self.compute(rewriter, root, base, &shifted),
            };
            self.known.insert(base, address);
            rewriter.replace_op(pointer, &[address]);
        }
    }

    /// The address of a buffer that is no view and has none passed along with it, but may be a shifted view.
    fn compute(
        &mut self,
        rewriter: &mut Rewriter<'_>,
        root: Op,
        buffer: Value,
        shifted: &HashSet<Value>,
    ) -> Value {
        rewriter.set_insertion_point(InsertionPoint::after_value(rewriter, buffer));
        if let Some(select) = buffer.defined_by::<SelectOp>(rewriter) {
            let if_true = self.of(rewriter, select.true_value(rewriter));
            let if_false = self.of(rewriter, select.false_value(rewriter));
            return SelectOp::builder(select.condition(rewriter), if_true, if_false)
                .build(rewriter)
                .result(rewriter);
        }
        if let Some(load) = buffer.defining_op(rewriter).filter(|&op| reads_memref(rewriter, op)) {
            return self.find_pool(rewriter, root, load, buffer);
        }
        // A call or an unknown op may give back one of its operands, which the pointers then show.
        let own = PointerOp::builder(buffer).build(rewriter).aligned_pointer(rewriter);
        let operands: List<Value> =
            buffer.defining_op(rewriter).iter().flat_map(|op| op.operands(rewriter)).collect();
        let mut address = own;
        for operand in operands.into_iter().filter(|operand| shifted.contains(operand)) {
            let pointer = PointerOp::builder(operand).build(rewriter).aligned_pointer(rewriter);
            let is_operand = compare(rewriter, CmpIPredicate::Eq, own, pointer);
            let of_operand = self.of(rewriter, operand);
            address = SelectOp::builder(is_operand, of_operand, address).build(rewriter).result(rewriter);
        }
        address
    }

    /// The address of the pool in which the `loaded` buffer lies, or else its own pointer. A pool that is not
    /// defined at the load cannot be that one, since no container may outlive the region of what it holds.
    fn find_pool(&mut self, rewriter: &mut Rewriter<'_>, root: Op, load: Op, loaded: Value) -> Value {
        let function = load.enclosing::<AnyFunctionLike>(rewriter).map_or(root, |function| *function);
        let mut dominance = Dominance::new();
        let mut seen = HashSet::default();
        let mut pools: Vec<Value> =
            function.walk::<ViewOp>(rewriter).map(|view| view.source(rewriter)).collect();
        pools.retain(|&pool| seen.insert(pool) && dominance.value_dominates(rewriter, pool, load));
        let own = PointerOp::builder(loaded).build(rewriter).aligned_pointer(rewriter);
        let mut address = own;
        for pool in pools {
            let start = PointerOp::builder(pool).build(rewriter).aligned_pointer(rewriter);
            let size = DimOp::size(rewriter, pool, 0).to_value(rewriter);
            let shift = SubIOp::builder(own, start).build(rewriter).result(rewriter);
            let is_inside = compare(rewriter, CmpIPredicate::Ult, shift, size);
            let of_pool = self.of(rewriter, pool);
            address = SelectOp::builder(is_inside, of_pool, address).build(rewriter).result(rewriter);
        }
        address
    }

    /// Where a block or an op with regions may get a shifted view, passes an address with each of its buffers.
    fn carry_through_control_flow(
        &mut self,
        rewriter: &mut Rewriter<'_>,
        root: Op,
        shifted: &HashSet<Value>,
    ) {
        let mut blocks = Vec::new();
        let mut region_ops = Vec::new();
        for op in root.walk::<Op>(rewriter) {
            let flows = flows_with_buffers(rewriter, op).unwrap_or_default();
            if flows.iter().flat_map(|flow| &flow.targets).any(|target| shifted.contains(target)) {
                region_ops.push(op);
            }
            for block in op.regions(rewriter).iter().flat_map(|region| region.blocks(rewriter).skip(1)) {
                let ends_with_branch =
                    |from: Block| from.last_op(rewriter).is_some_and(|op| op.is::<AnyBranch>(rewriter));
                if block.arguments(rewriter).any(|argument| shifted.contains(&argument))
                    && block.predecessors(rewriter).all(ends_with_branch)
                {
                    blocks.push(block);
                }
            }
        }
        for &block in &blocks {
            self.add_arguments(rewriter, block);
        }
        let blocks: HashSet<Block> = blocks.into_iter().collect();
        for branch in root.walk::<AnyBranch>(rewriter).collect::<Vec<_>>() {
            for (index, successor) in branch.successors(rewriter).collect::<Vec<_>>().into_iter().enumerate()
            {
                if blocks.contains(&successor) {
                    self.pass_along(rewriter, branch.forwarded_operands(rewriter, index));
                }
            }
        }
        for op in region_ops {
            self.carry_through_regions(rewriter, op);
        }
    }

    fn carry_through_regions(&mut self, rewriter: &mut Rewriter<'_>, op: Op) {
        let mut flows = flows_with_buffers(rewriter, op).unwrap_or_default();
        // Later lists of operands grow first, so that the earlier ones stay where they are.
        flows.sort_by_key(|flow| std::cmp::Reverse(flow.sources.range().end));
        let mut entered = HashSet::default();
        let mut passed = HashSet::default();
        for flow in flows {
            if let Some(entry) = flow.to.and_then(|region| region.entry(rewriter))
                && entered.insert(entry)
            {
                self.add_arguments(rewriter, entry);
            }
            if passed.insert((flow.sources.op(), flow.sources.range().end)) {
                self.pass_along(rewriter, flow.sources);
            }
        }
        let count = buffers(rewriter, op.result_values(rewriter)).len();
        if count > 0 {
            let op = rewriter.append_results(op, std::iter::repeat_n(Type::INDEX, count));
            let addresses = op.result_values(rewriter).skip(op.result_count(rewriter) - count);
            self.known.extend(buffers(rewriter, op.result_values(rewriter)).into_iter().zip(addresses));
        }
    }

    fn add_arguments(&mut self, rewriter: &mut Rewriter<'_>, block: Block) {
        for buffer in buffers(rewriter, block.arguments(rewriter)) {
            let address = rewriter.add_argument(block, Type::INDEX);
            self.known.insert(buffer, address);
        }
    }

    /// Appends to the `forwarded` operands the address of each buffer among them.
    fn pass_along(&mut self, rewriter: &mut Rewriter<'_>, forwarded: Uses) {
        rewriter.position_before(forwarded.op());
        let passed = buffers(rewriter, forwarded.clone().values(rewriter));
        let addresses: List<Value> = passed.into_iter().map(|buffer| self.of(rewriter, buffer)).collect();
        append_operands(rewriter, forwarded, &addresses);
    }
}
