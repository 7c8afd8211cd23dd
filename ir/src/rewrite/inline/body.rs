//! What the inliner needs to know of a function, found once for all its calls.

use crate::definition::EffectKind;
use crate::definition::traits::{
    AllocationScope, AltersNestedOps, Flags, GraphRegions, IsolatedFromAbove, Terminator,
};
use crate::interfaces::{
    AnyCallLike, AnyFunctionLike, AnyInlinable, AnyInlinableCall, AnyInlinableFunction, AnyLoopLike,
};
use crate::storage::{Block, Ir, Op, Region, Visit};
use crate::support::limits;

/// The body of a function that may be inlined somewhere.
pub(super) struct Body {
    pub function: AnyInlinableFunction,
    pub region: Region,
    pub entry: Block,
    /// The blocks that end with a return.
    pub exits: Vec<Block>,
    pub op_count: usize,
    /// The number of ops and operands.
    pub item_count: usize,
    /// An op whose stack memory is given back only when the function returns.
    pub stack_allocation: Option<Op>,
    /// How deep regions nest in the body.
    depth: usize,
    /// The ops that have a say at each call.
    deciders: Vec<AnyInlinable>,
}

/// Whether the stack is given back when `op` ends. A loop that is lowered to branches gives nothing back.
pub(super) fn is_stack_frame(op: Op, ir: &Ir) -> bool {
    op.has_trait::<AllocationScope>(ir) && !op.is::<AnyLoopLike>(ir)
}

impl Body {
    pub fn of(callee: Op, ir: &Ir) -> Option<Self> {
        let function: AnyInlinableFunction = callee.cast(ir)?;
        let region = callee.cast::<AnyFunctionLike>(ir)?.function_body(ir);
        if !callee.has_trait::<IsolatedFromAbove>(ir) || callee.has_trait::<GraphRegions>(ir) {
            return None;
        }
        let returns = |block: &Block| block.last_op(ir).is_some_and(|last| function.is_return(ir, last));
        let mut body = Self {
            function,
            region,
            entry: region.entry(ir)?,
            exits: region.blocks(ir).filter(returns).collect(),
            op_count: 0,
            item_count: 0,
            stack_allocation: None,
            depth: 0,
            deciders: Vec::new(),
        };
        let mut depth = 0;
        let mut open_frames = 0;
        for visit in region.ops(ir).flat_map(|op| op.visits(ir)) {
            match visit {
                Visit::Enter(op) => {
                    if !body.admit(op, open_frames == 0, ir) {
                        return None;
                    }
                    body.depth = body.depth.max(depth);
                    depth += 1;
                    open_frames += usize::from(is_stack_frame(op, ir));
                }
                Visit::Leave(op) => {
                    depth -= 1;
                    open_frames -= usize::from(is_stack_frame(op, ir));
                }
            }
        }
        Some(body)
    }

    /// Takes note of an op, and returns whether it can ever leave the function.
    fn admit(&mut self, op: Op, is_in_own_frame: bool, ir: &Ir) -> bool {
        self.op_count += 1;
        self.item_count += 1 + op.operand_count(ir);
        let effects = op.own_effects(ir);
        let allocates = effects.iter().flatten().any(|effect| effect.kind == EffectKind::AllocateOnStack);
        if allocates && is_in_own_frame {
            self.stack_allocation = Some(op);
        }
        if op.definition(ir).flags.contains(Flags::DEPENDS_ON_ENCLOSING) {
            let is_copied_too = |enclosing: Op| enclosing.ancestors(ir).any(|above| above == *self.function);
            if !op.enclosing_dependency(ir).is_some_and(is_copied_too) {
                return false;
            }
        }
        if let Some(decider) = op.cast(ir) {
            self.deciders.push(decider);
            return true;
        }
        effects.is_some() || op.has_trait::<Terminator>(ir) || op.is::<AnyInlinableCall>(ir)
    }

    /// Whether the body is one block that returns, and so needs no branch.
    pub fn is_straight(&self, ir: &Ir) -> bool {
        self.region.single_block(ir).is_some() && self.exits.len() == 1
    }

    /// Whether the call and the ops around it can take the body.
    pub fn fits(&self, call: AnyCallLike, ir: &Ir) -> bool {
        if !call.cast::<AnyInlinableCall>(ir).is_some_and(|call| call.allows_inlining(ir)) {
            return false;
        }
        // In another symbol table, the names in the body would stand for other symbols.
        if call.symbol_table(ir) != self.function.parent(ir) {
            return false;
        }
        let mut holders = call.ancestors(ir).take_while(|holder| !holder.is::<AnyFunctionLike>(ir));
        if holders.any(|holder| !holder.is_registered(ir) || holder.has_trait::<AltersNestedOps>(ir)) {
            return false;
        }
        // The ops of a graph region have no order.
        if call.parent(ir).is_none_or(|parent| parent.has_trait::<GraphRegions>(ir)) {
            return false;
        }
        call.ancestors(ir).count() + self.depth <= limits::INLINED_NESTING && self.has_types_of(call, ir)
    }

    /// A dialect's calls may convert what they pass.
    fn has_types_of(&self, call: AnyCallLike, ir: &Ir) -> bool {
        let returned = self.exits.first().and_then(|exit| exit.last_op(ir));
        call.call_arguments(ir).types(ir) == self.entry.argument_types(ir)
            && returned.is_none_or(|returned| returned.operand_types(ir).eq(call.result_types(ir)))
    }

    /// Whether the function and all its ops agree to take the place of `call`.
    pub fn is_willing(&self, call: AnyCallLike, ir: &Ir) -> bool {
        self.function.allows_inlining_at(ir, call)
            && self.deciders.iter().all(|op| op.can_inline_at(ir, call))
    }
}
