//! Keeping a captured buffer for as long as it can be reached through what captured it.
//!
//! ```text
//! ^a: memref.store %cell, %box[]    // the last use of %cell
//! ^b: %again = memref.load %box[]   // so %cell is *pinned*: it counts as live here too
//! ```
//!
//! A block frees its buffers at its end, so a reference that is used only within the buffer's block is safe as it is.
//! One that is used in later blocks is safe if the buffer is pinned in them all, so that it lives until its region ends.
//! One that may outlive the region is an error, since no place for the free is known to be late enough.

use foldhash::{HashMap, HashSet};
use irdl_ir::prelude::*;
use irdl_ir::{AnyAwaitsTransfer, AnyStartsTransfer, Capture, CapturedBy, TransferTag};

use super::MANUAL_DEALLOCATION;
use super::frees::is_acquired;
use super::globals::{GlobalReaders, reads_memref};
use crate::buffer_flow::{Origins, is_awaited_in_function};
use crate::dealloc::runs_once_per_call;

/// How many ops after the start of a transfer are searched for its wait. It keeps the cost linear.
const MOST_OPS_BEFORE_WAIT: usize = 4096;

/// For each block, the buffers that count as live at its start though no op uses them any more.
pub(super) type Pinned = HashMap<Block, Vec<Value>>;

/// Makes each captured buffer live long enough, or fails if that cannot be done. A buffer that the program hands to
/// a global for good is added to `unmanaged`.
pub(super) fn keep_alive(
    ir: &Ir,
    function: AnyFunctionLike,
    captures: &[Capture],
    origins: &Origins,
    readers: &GlobalReaders,
    unmanaged: &mut HashSet<Value>,
) -> Result<Pinned, Diagnostic> {
    let mut pins = Pins {
        ir,
        function,
        origins,
        readers,
        first_read: function.walk::<Op>(ir).find(|&op| reads_memref(ir, op)),
        dominance: Dominance::new(),
        reaches: HashMap::default(),
        lasting: HashMap::default(),
        pinned: Pinned::default(),
    };
    for &capture in captures {
        let buffer = capture.operand.value(ir);
        let base = origins.base(buffer);
        // The allocations that the buffer may be and that this pass would free, unless there are too many to list.
        let mut owned = origins.of(buffer);
        if let Some(owned) = &mut owned {
            owned.retain(|&origin| is_acquired(ir, origin) && !unmanaged.contains(&origin));
            if owned.is_empty() {
                continue;
            }
        }
        if capture.by == CapturedBy::Callee {
            // The function frees the buffer or takes its address, or is unknown. This is only a precaution.
            for &buffer in owned.iter().flatten().chain([&base]) {
                pins.pin(buffer);
            }
            continue;
        }
        if pins.keep(base, capture) {
            continue;
        }
        match owned {
            Some(owned) if owned.iter().all(|&origin| pins.keep(origin, capture)) => {}
            Some(owned) if pins.initializes_global(capture, &owned) => unmanaged.extend(owned),
            _ => return Err(refusal(ir, capture)),
        }
    }
    Ok(pins.pinned)
}

fn refusal(ir: &Ir, capture: Capture) -> Diagnostic {
    let problem = match capture.by {
        CapturedBy::Container(_) => "stores a buffer in a memref that may outlive it",
        CapturedBy::Transfer => "starts a transfer that may outlive its buffer",
        _ => "keeps a reference that may outlive its buffer",
    };
    let error = capture.operand.op().error(ir, format!("{problem}, so it is unknown when to free it"));
    error.help(format!("mark the allocation with `{MANUAL_DEALLOCATION}`, and free it yourself"))
}

/// How far the references to a buffer can get.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    /// They are used only in the block that defines the buffer.
    Block,
    /// They are used only in that block's region.
    Region,
    /// They may be used after the region has ended.
    Beyond,
}

struct Pins<'a> {
    ir: &'a Ir,
    function: AnyFunctionLike,
    origins: &'a Origins,
    readers: &'a GlobalReaders,
    /// The first op of the function that reads a memref out of memory.
    first_read: Option<Op>,
    dominance: Dominance,
    /// How far the contents of each container get from each block.
    reaches: HashMap<(Value, Block), Reach>,
    /// Whether each buffer could be made to last until its region ends.
    lasting: HashMap<Value, bool>,
    pinned: Pinned,
}

impl Pins<'_> {
    /// Whether `buffer` lives as long as the reference that `capture` keeps, or can be made to.
    fn keep(&mut self, buffer: Value, capture: Capture) -> bool {
        let Some(home) = buffer.block(self.ir) else { return false };
        let op = capture.operand.op();
        let reach = match capture.by {
            CapturedBy::Container(container) => self.container_reach(container, home),
            CapturedBy::Results => {
                // The address may also have been stored, so the buffer is kept longer where that is possible.
                self.pin(buffer);
                result_reach(self.ir, op, home)
            }
            CapturedBy::Transfer => self.transfer_reach(op, home),
            _ => self.global_reach(op, home),
        };
        match reach {
            Reach::Block => true,
            Reach::Region => self.pin(buffer),
            Reach::Beyond => false,
        }
    }

    fn container_reach(&mut self, container: Value, home: Block) -> Reach {
        if !self.origins.vaguest(container).is_allocation() {
            return Reach::Beyond;
        }
        let Some(allocations) = self.origins.of(container) else { return Reach::Beyond };
        let mut farthest = Reach::Block;
        for allocation in allocations {
            let reach = self.reaches.entry((allocation, home));
            farthest = farthest
                .max(*reach.or_insert_with(|| contents_reach(self.ir, self.origins, allocation, home)));
        }
        farthest
    }

    fn transfer_reach(&self, start: Op, home: Block) -> Reach {
        let ir = self.ir;
        if start.is::<AnyCallLike>(ir) {
            // Any memref of integers that the call takes may be the tag.
            let may_be_tag = |value: &Value| {
                value
                    .ty(ir)
                    .cast::<MemRefType>(ir)
                    .is_some_and(|ty| ty.element_type(ir).is_signless_integer(ir))
            };
            let ends_in_function =
                start.operands(ir).filter(may_be_tag).any(|tag| is_awaited_in_function(ir, tag));
            return if ends_in_function && self.is_in_function_body(home) {
                Reach::Region
            } else {
                Reach::Beyond
            };
        }
        let tag = start.cast::<AnyStartsTransfer>(ir).and_then(|start| start.started_tag(ir));
        let Some(tag) = tag else { return Reach::Beyond };
        let in_home = home.region(ir).and_then(|region| start.ancestor_in(ir, region));
        if let Some(in_home) = in_home
            && in_home.block(ir) == Some(home)
            && (is_awaited_after(ir, start, &tag) || is_awaited_after(ir, in_home, &tag))
        {
            return Reach::Block;
        }
        // The caller can wait for a tag that it knows, and is taken to if the function does not.
        let ends_in_function =
            self.origins.vaguest(tag.buffer).is_allocation() || is_awaited_in_function(ir, tag.buffer);
        if ends_in_function && self.is_in_function_body(home) { Reach::Region } else { Reach::Beyond }
    }

    fn global_reach(&mut self, store: Op, home: Block) -> Reach {
        let ends_with_function = self.is_in_function_body(home)
            && self.readers.read_only_during(*self.function)
            && !self.reads_before(store);
        if ends_with_function { Reach::Region } else { Reach::Beyond }
    }

    /// Whether `capture` gives a global its buffer once, for the rest of the program. The global then owns it.
    fn initializes_global(&mut self, capture: Capture, allocations: &[Value]) -> bool {
        let ir = self.ir;
        let store = capture.operand.op();
        let runs_once = |buffer: &Value| buffer.defining_op(ir).is_some_and(|op| runs_once_per_call(ir, op));
        capture.by == CapturedBy::Unknown
            && store.is::<AnySymbolUser>(ir)
            && self.readers.runs_once(*self.function)
            && allocations.iter().all(runs_once)
            && !self.reads_before(store)
    }

    /// Whether the function may read what `store` has left in an earlier call.
    fn reads_before(&mut self, store: Op) -> bool {
        self.first_read.is_some_and(|read| self.dominance.op_dominates(self.ir, read, store))
    }

    fn is_in_function_body(&self, block: Block) -> bool {
        block.parent(self.ir) == Some(*self.function)
    }

    /// Makes `buffer` live until its region ends, and tells whether that is possible.
    ///
    /// That takes a name for the buffer in every later block, so its own must dominate those and run only once.
    fn pin(&mut self, buffer: Value) -> bool {
        let Some(home) = buffer.block(self.ir) else { return false };
        *self.lasting.entry(buffer).or_insert_with(|| {
            let mut later = vec![home];
            let mut seen = HashSet::default();
            let mut visited = 0;
            while let Some(&block) = later.get(visited) {
                later.extend(block.successors(self.ir).filter(|&next| seen.insert(next)));
                visited += 1;
            }
            let can_last = !seen.contains(&home)
                && later.iter().all(|&block| self.dominance.block_dominates(self.ir, home, block));
            if can_last {
                seen.into_iter().for_each(|block| self.pinned.entry(block).or_default().push(buffer));
            }
            can_last
        })
    }
}

/// Whether a later op of the block of `op` is sure to wait for `tag`.
fn is_awaited_after(ir: &Ir, op: Op, tag: &TransferTag) -> bool {
    let is_same_index = |(&one, &other): (&Value, &Value)| {
        one == other || one.constant(ir).is_some_and(|known| other.constant(ir) == Some(known))
    };
    let later = std::iter::successors(op.next_op(ir), |op| op.next_op(ir)).take(MOST_OPS_BEFORE_WAIT);
    later.filter_map(|op| op.cast::<AnyAwaitsTransfer>(ir)).any(|wait| {
        let awaited = wait.awaited_tag(ir);
        awaited.buffer == tag.buffer
            && awaited.map == tag.map
            && awaited.indices.iter().zip(tag.indices.iter()).all(is_same_index)
    })
}

/// How far the results of `op`, such as an address, get from `home`, as they are or through casts.
fn result_reach(ir: &Ir, op: Op, home: Block) -> Reach {
    let Some(region) = home.region(ir) else { return Reach::Beyond };
    let mut reach = Reach::Block;
    let mut references: Vec<Value> = op.result_values(ir).collect();
    let mut seen = HashSet::default();
    while let Some(reference) = references.pop() {
        for user in reference.users(ir) {
            let ends_block = user.has_trait::<Terminator>(ir) && user.parent_region(ir) == Some(region);
            // A tensor that leaves is a value, which gets a buffer of its own when the receiver is bufferized.
            if ends_block && user.successors(ir).len() == 0 && !reference.ty(ir).is::<TensorType>(ir) {
                return Reach::Beyond;
            }
            if user.ancestor_in(ir, region).and_then(|op| op.block(ir)) != Some(home) {
                reach = Reach::Region;
            }
            if user.operand_count(ir) == 1 && user.has_trait::<NoEffects>(ir) && seen.insert(user) {
                let is_tensor = |value: Value| value.ty(ir).is::<TensorType>(ir);
                // What is read from a tensor is data, and no reference.
                references.extend(
                    user.result_values(ir).filter(|&result| is_tensor(result) || !is_tensor(reference)),
                );
            }
        }
    }
    reach
}

/// How far the memrefs that `container` holds get from `home`.
fn contents_reach(ir: &Ir, origins: &Origins, container: Value, home: Block) -> Reach {
    let Some(region) = home.region(ir) else { return Reach::Beyond };
    let mut reach = Reach::Block;
    let contents = |value: Value| value.ty(ir).cast::<BaseMemRefType>(ir).map(|ty| ty.element_type(ir));
    let holds_the_same = |value: Value| contents(value) == contents(container);
    for alias in origins.flow().derived(container).into_iter().filter(|&alias| holds_the_same(alias)) {
        if !alias.region(ir).is_some_and(|own| region.contains(ir, own)) {
            return Reach::Beyond;
        }
        for user in alias.users(ir) {
            let ends_block = user.has_trait::<Terminator>(ir) && user.parent_region(ir) == Some(region);
            let only_passes = user.has_trait::<Terminator>(ir) || user.has_trait::<NoEffects>(ir);
            // A copy of the contents is as good as the container.
            let may_copy =
                !only_passes && user.operands(ir).any(|other| other != alias && holds_the_same(other));
            let is_stored = user.stored_buffers(ir).iter().any(|(operand, _)| operand.value(ir) == alias);
            let is_cloned =
                !only_passes && !user.is::<AnyRegionBranch>(ir) && user.result_values(ir).any(holds_the_same);
            if may_copy || is_stored || is_cloned || (ends_block && user.successors(ir).len() == 0) {
                return Reach::Beyond;
            }
            if ends_block || user.ancestor_in(ir, region).and_then(|op| op.block(ir)) != Some(home) {
                reach = Reach::Region;
            }
        }
    }
    reach
}
