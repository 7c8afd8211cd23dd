//! Which buffers get out of sight, in a function or in the functions that it calls.
//!
//! [`Op::captures`] answers for one op, but of a call it can only say that the callee decides:
//!
//! ```text
//! func.func @keep(%m) { ml_program.global_store @kept = %m }
//! func.func @pass(%m) { call @keep(%m) }    // keeps its argument too
//! func.func @peek(%m) { memref.load %m[] }  // only borrows it
//! ```
//!
//! So this analysis starts at each capture and each free. It follows the view flow backwards to the arguments that
//! the buffer may have come from, and goes on from the operands of their calls. An argument that it never reaches
//! is only borrowed. A function without a body is taken to borrow, which is MLIR's convention between functions.

use foldhash::HashMap;
use irdl_dialects::arith::CmpIOp;
use irdl_dialects::memref::{ExtractAlignedPointerAsIndexOp, GetGlobalOp};
use irdl_ir::prelude::*;
use irdl_ir::{AnyAwaitsTransfer, AnyStartsTransfer, Capture, CapturedBy};

use super::{CallGraph, Origin, ViewFlow, freed_buffers};

/// What a function may do with an argument. If none of these, it only borrows it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Escape {
    /// It frees the buffer, or lets a reference out in any way.
    is_captured: bool,
    /// It stores the buffer in a memref of memrefs, which the caller may have.
    is_stored: bool,
    /// It starts a transfer on the buffer, and does not wait for it.
    is_transferred: bool,
    /// It leaves a reference that any function can find.
    is_global: bool,
}

impl Escape {
    const CAPTURED: Self =
        Self { is_captured: true, is_stored: false, is_transferred: false, is_global: false };

    fn of(ir: &Ir, capture: Capture) -> Self {
        let op = capture.operand.op();
        let mut escape = Self::CAPTURED;
        match capture.by {
            CapturedBy::Unknown => escape.is_global = !op.has_trait::<Terminator>(ir),
            CapturedBy::Container(container) => {
                escape.is_stored = true;
                escape.is_global = container.defined_by::<GetGlobalOp>(ir).is_some();
            }
            CapturedBy::Transfer => {
                let tag = op.cast::<AnyStartsTransfer>(ir).and_then(|start| start.started_tag(ir));
                escape.is_transferred = !tag.is_some_and(|tag| is_awaited_in_function(ir, tag.buffer));
            }
            _ => {}
        }
        escape
    }

    fn union(self, other: Self) -> Self {
        Self {
            is_captured: self.is_captured || other.is_captured,
            is_stored: self.is_stored || other.is_stored,
            is_transferred: self.is_transferred || other.is_transferred,
            is_global: self.is_global || other.is_global,
        }
    }
}

/// Whether transfers with this tag end within the function that has it: it waits for them, or nobody else can.
pub(crate) fn is_awaited_in_function(ir: &Ir, tag: Value) -> bool {
    Origin::of(ir, tag).is_allocation() || tag.users(ir).any(|user| user.is::<AnyAwaitsTransfer>(ir))
}

/// The captures of ops, without those that are known to be harmless. Building it takes linear time.
pub struct Escapes {
    calls: CallGraph,
    /// By function and position, the arguments that are not only borrowed.
    arguments: HashMap<(Op, usize), Escape>,
}

impl Escapes {
    /// Analyzes the functions in `root`. A call of any other may capture all that it takes.
    pub fn new(ir: &Ir, root: impl Into<Op>) -> Self {
        let root = root.into();
        let mut escapes = Self { calls: CallGraph::new(ir, root), arguments: HashMap::default() };
        let called: Vec<Op> = escapes.calls.called_functions().collect();
        let direct = ir.map_ops(&called, |function| escapes.direct_escapes(ir, function)).concat();
        if !direct.is_empty() {
            escapes.trace_to_arguments(ir, root, direct);
        }
        escapes
    }

    /// Takes in the calls that were added since, and keeps what is known of each function. A new function must
    /// only borrow its arguments.
    pub fn update_calls(&mut self, ir: &Ir, root: Op) {
        self.calls = CallGraph::new(ir, root);
    }

    /// The calls that the answers rest on.
    pub fn calls(&self) -> &CallGraph {
        &self.calls
    }

    /// The operands of `op` that may be reached after it has run, or that a function which it calls may free.
    pub fn captures(&self, ir: &Ir, op: Op) -> List<Capture> {
        let mut kept = List::new();
        for capture in op.captures(ir) {
            if capture.by == CapturedBy::Callee {
                for by in self.captured_in_callee(ir, capture.operand) {
                    let mut seen_by_caller = capture;
                    seen_by_caller.by = by;
                    kept.push(seen_by_caller);
                }
            } else if !is_compared_address(ir, op) {
                kept.push(capture);
            }
        }
        kept
    }

    /// The ways in which a call keeps `operand`, as if it did itself what its function does.
    fn captured_in_callee(&self, ir: &Ir, operand: Use) -> List<CapturedBy> {
        let escape = self.escape_in_callee(ir, operand);
        let mut ways = List::new();
        if escape.is_global {
            return [CapturedBy::Unknown].into();
        }
        if escape.is_stored {
            let holds_buffers = |value: &Value| {
                let ty = value.ty(ir).cast::<BaseMemRefType>(ir);
                ty.is_some_and(|ty| ty.element_type(ir).is::<BaseMemRefType>(ir))
            };
            let values = operand.op().operands(ir).chain(operand.op().result_values(ir));
            ways.extend(values.filter(holds_buffers).map(CapturedBy::Container));
        }
        if escape.is_transferred {
            ways.push(CapturedBy::Transfer);
        }
        if escape.is_captured && ways.is_empty() {
            ways.push(CapturedBy::Callee);
        }
        ways
    }

    fn escape_in_callee(&self, ir: &Ir, operand: Use) -> Escape {
        if let Some(call) = operand.op().cast::<AnyCallLike>(ir)
            && let Some(callee) = self.calls.callee(ir, call)
            && let Some(position) = call.call_arguments(ir).index_of(operand)
        {
            self.arguments.get(&(*callee, position)).copied().unwrap_or_default()
        } else {
            Escape::CAPTURED
        }
    }

    /// The values that ops of `function` capture or free, before anything is known of the functions that it calls.
    fn direct_escapes(&self, ir: &Ir, function: Op) -> Vec<(Value, Escape)> {
        let mut escapes = Vec::new();
        for op in function.walk::<Op>(ir) {
            for capture in self.captures(ir, op) {
                escapes.push((capture.operand.value(ir), Escape::of(ir, capture)));
            }
            escapes.extend(freed_buffers(ir, op).into_iter().map(|buffer| (buffer, Escape::CAPTURED)));
        }
        escapes.retain(|&(buffer, _)| !Origin::of(ir, buffer).is_allocation());
        escapes
    }

    fn trace_to_arguments(&mut self, ir: &Ir, root: Op, direct: Vec<(Value, Escape)>) {
        let flow = ViewFlow::new(ir, root);
        let mut known = vec![Escape::default(); flow.nodes.len()];
        let mut pending: Vec<(usize, Escape)> =
            direct.into_iter().filter_map(|(buffer, escape)| Some((flow.index(buffer)?, escape))).collect();
        while let Some((index, escape)) = pending.pop() {
            let escape = escape.union(known[index]);
            if escape == known[index] {
                continue;
            }
            known[index] = escape;
            let node = &flow.nodes[index];
            pending.extend(node.sources.iter().map(|&source| (source, escape)));
            if node.origin == Some(Origin::Argument)
                && let Some(argument) = node.value
                && let Some(function) = argument.owner(ir)
            {
                let position = argument.index(ir);
                self.arguments.insert((function, position), escape);
                for call in self.calls.calls_of(function) {
                    let passed = call.call_arguments(ir).get(position);
                    let source = passed.and_then(|operand| flow.index(operand.value(ir)));
                    pending.extend(source.map(|source| (source, escape)));
                }
            }
        }
    }
}

/// Whether `op` takes an address that is only compared, through which nothing can reach the buffer.
fn is_compared_address(ir: &Ir, op: Op) -> bool {
    op.cast::<ExtractAlignedPointerAsIndexOp>(ir)
        .is_some_and(|address| address.aligned_pointer(ir).users(ir).all(|user| user.is::<CmpIOp>(ir)))
}
