//! Whether two values may show the same memory, in a kernel whose arguments are separate arrays.
//!
//! The `stencil` and `memref_stream` dialects count on a function's arguments not overlapping. That holds unless a
//! call in the program says otherwise:
//!
//! ```text
//! call @smooth(%a, %b)   // @smooth may write its second argument while it reads the first
//! call @smooth(%a, %a)   // now it may not
//! ```
//!
//! Unlike [`Origins`](super::Origins), which is worked out once, each question here is answered from the IR as it
//! stands, so that patterns can ask while they rewrite. Both tell buffers apart by their [`Origin`].

use foldhash::{HashMap, HashSet};
use irdl_dialects::memref::GetGlobalOp;
use irdl_dialects::scf::ForOp;
use irdl_ir::prelude::*;

use super::{CallGraph, Origin, viewed_base};

/// Views can form a cycle in a graph region, so only this many are followed. A view is not separate.
const MOST_VIEWS: usize = 64;
/// The most operands of a call that are compared pair by pair. More are taken to overlap.
const MOST_COMPARED: usize = 32;

/// A question about a value.
type Test = fn(&Ir, Value) -> bool;

pub(crate) struct Overlap {
    /// The functions that some call gives memory which they can reach in two ways.
    overlapping: HashSet<Op>,
    is_private_copy: Test,
}

impl Overlap {
    /// Looks at the calls in `root`. `is_memory` picks the values that show memory, and `is_private_copy` those
    /// that have memory of their own although their op states no allocation.
    pub fn new(ir: &Ir, root: Op, is_memory: Test, is_private_copy: Test) -> Self {
        let mut overlap = Self { overlapping: HashSet::default(), is_private_copy };
        let graph = CallGraph::new(ir, root);
        let shared_globals = globals_of_several_functions(ir, root);
        let mut pending: Vec<AnyCallLike> = root.walk(ir).collect();
        while let Some(call) = pending.pop() {
            let Some(callee) = graph.callee(ir, call) else { continue };
            let passed: List<Value> = call.operands(ir).filter(|&operand| is_memory(ir, operand)).collect();
            if !overlap.are_separate(ir, &passed, &shared_globals) && overlap.overlapping.insert(*callee) {
                // Its own calls were judged as if its arguments were separate.
                pending.extend(callee.walk::<AnyCallLike>(ir));
            }
        }
        overlap
    }

    /// Whether `value` overlaps no other value of which this holds.
    pub fn is_separate(&self, ir: &Ir, value: Value) -> bool {
        match Origin::of(ir, value) {
            Origin::Heap | Origin::Stack => true,
            Origin::Argument => value.owner(ir).is_some_and(|function| !self.overlapping.contains(&function)),
            Origin::Unknown => (self.is_private_copy)(ir, value),
        }
    }

    /// Whether two values may show the same memory.
    ///
    /// Time loops rotate their arrays. Two that one loop carries stay apart if they start apart and are yielded
    /// apart, so such a pair is followed in step, and by induction is apart when it comes round again.
    pub fn may_overlap(&self, ir: &Ir, first: Value, second: Value) -> bool {
        let mut pending = List::from([(first, second, true)]);
        let mut seen = HashSet::default();
        while let Some((first, second, in_step)) = pending.pop() {
            let first = base(ir, first);
            let second = base(ir, second);
            if first == second {
                return true;
            }
            match (LoopCarried::of(ir, first), LoopCarried::of(ir, second)) {
                (None, None) if self.is_separate(ir, first) && self.is_separate(ir, second) => {}
                (None, None) => return true,
                _ if !seen.insert((first, second, in_step)) => {}
                (Some(a), Some(b)) if in_step && a.loop_op == b.loop_op => {
                    pending.extend([(a.initial, b.initial, true), (a.next, b.next, true)]);
                }
                (Some(a), _) => pending.extend([(a.initial, second, false), (a.next, second, false)]),
                (_, Some(b)) => pending.extend([(first, b.initial, false), (first, b.next, false)]),
            }
        }
        false
    }

    /// Whether a function that gets the values `passed` can reach the memory of each in no other way.
    fn are_separate(&self, ir: &Ir, passed: &[Value], shared_globals: &HashSet<StringAttr>) -> bool {
        let mut globals = HashSet::default();
        let mut bases = HashSet::default();
        passed.iter().enumerate().all(|(position, &value)| {
            let base = base(ir, value);
            if let Some(global) = base.defined_by::<GetGlobalOp>(ir) {
                let name = global.name(ir);
                !shared_globals.contains(&name) && globals.insert(name)
            } else if LoopCarried::of(ir, base).is_some() {
                let mut others = passed[..position].iter().chain(&passed[position + 1..]);
                passed.len() <= MOST_COMPARED && !others.any(|&other| self.may_overlap(ir, value, other))
            } else {
                self.is_separate(ir, base) && bases.insert(base)
            }
        })
    }
}

fn globals_of_several_functions(ir: &Ir, root: Op) -> HashSet<StringAttr> {
    let mut first_users = HashMap::default();
    let mut shared = HashSet::default();
    for global in root.walk::<GetGlobalOp>(ir) {
        let function = global.enclosing::<AnyFunctionLike>(ir).map(|function| *function);
        if *first_users.entry(global.name(ir)).or_insert(function) != function {
            shared.insert(global.name(ir));
        }
    }
    shared
}

/// A value that a loop carries or gives.
struct LoopCarried {
    loop_op: ForOp,
    initial: Value,
    next: Value,
}

impl LoopCarried {
    fn of(ir: &Ir, value: Value) -> Option<Self> {
        let loop_op: ForOp = value.owner(ir)?.cast(ir)?;
        let index = match value.definition(ir) {
            Definition::Result(_, index) => index,
            // The induction variable comes first.
            Definition::Argument(_, index) => index.checked_sub(1)?,
        };
        let initial = loop_op.init_args(ir)[index];
        let next = loop_op.terminator(ir).results(ir)[index];
        Some(Self { loop_op, initial, next })
    }
}

/// The value whose memory `value` shows, through any views.
fn base(ir: &Ir, value: Value) -> Value {
    viewed_base(ir, value, MOST_VIEWS)
}
