//! Which buffers can still be reached through an op after it has run.
//!
//! A pass that frees, moves or reuses a buffer looks for its last use. That is too early if an op has *captured*
//! the buffer, which means that it kept a reference of which the uses of the memref tell nothing:
//!
//! ```text
//! ml_program.global_store @kept = %buffer   // the last use of %buffer
//! %again = ml_program.global_load @kept
//! memref.load %again[]                      // still reads its memory
//! ```
//!
//! So an op is taken to capture each memref operand unless it says otherwise. It says so by stating that it reads,
//! writes or frees that operand, by handing it on as a memref where analyses can follow it, or with [`NoCapture`].

use foldhash::{HashMap, HashSet};
use irdl_macros::irdl_interface;

use crate::context::{AffineMap, BaseMemRefType, TensorType};
use crate::definition::EffectKind;
use crate::definition::traits::{OpTrait, Terminator};
use crate::interfaces::{AnyBranch, AnyCallLike, AnyFunctionLike, AnyRegionBranch, AnyViewLike, Effect};
use crate::storage::{Ir, Op, Use, Value};
use crate::support::List;

/// The op keeps no reference to its memref operands. An op needs this trait only if it states no effect on them,
/// as one that gives a buffer's size.
pub struct NoCapture;

impl OpTrait for NoCapture {
    const IS_CONTEXT_FREE: bool = true;
}

/// The op may keep a reference to its memref operands, although it states how it reads or writes them.
pub struct CapturesOperands;

impl OpTrait for CapturesOperands {}

/// The element of a buffer through which the end of a background transfer is signalled.
#[derive(Clone, Debug)]
pub struct TransferTag {
    /// The buffer.
    pub buffer: Value,
    /// The map from `indices` to the element's position, if they are not that position themselves.
    pub map: Option<AffineMap>,
    /// The values that pick the element.
    pub indices: List<Value>,
}

/// An op whose effects go on after it, until an [`AwaitsTransfer`] op with the same tag has run.
#[irdl_interface]
pub trait StartsTransfer {
    /// The tag, or `None` if the op is not valid.
    fn started_tag(self, ir: &Ir) -> Option<TransferTag>;
}

/// An op that waits for the end of what a [`StartsTransfer`] op has begun.
#[irdl_interface]
pub trait AwaitsTransfer {
    /// The tag.
    fn awaited_tag(self, ir: &Ir) -> TransferTag;
}

/// Where the reference to a captured buffer is kept.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum CapturedBy {
    /// In this memref of memrefs.
    Container(Value),
    /// In a result that is no memref, such as an address or a tensor.
    Results,
    /// In a background transfer.
    Transfer,
    /// In the called function, if at all. Only its body can tell.
    Callee,
    /// Anywhere, as in a global.
    Unknown,
}

/// A memref operand that may be reached after its op has run.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Capture {
    /// The operand.
    pub operand: Use,
    /// Where the reference is kept.
    pub by: CapturedBy,
}

impl Op {
    /// The memref operands to which the op may keep a reference.
    pub fn captures(self, ir: &Ir) -> List<Capture> {
        let buffers = self.uses_where(ir, |ty| ty.is::<BaseMemRefType>(ir));
        if buffers.is_empty() || self.has_trait::<NoCapture>(ir) || self.forwards_operands(ir) {
            return List::new();
        }
        let containers: HashMap<Use, Value> = self.stored_buffers(ir).into_iter().collect();
        let effects = self.own_effects(ir);
        let accessed: HashSet<Value> = effects.iter().flatten().filter_map(|effect| effect.on).collect();
        let viewed = self.cast::<AnyViewLike>(ir).map(|view| view.viewed(ir));
        let is_effect_free = effects.as_ref().is_some_and(|effects| effects.is_empty());
        let buffer_results = self.result_types(ir).filter(|ty| ty.is::<BaseMemRefType>(ir)).count();
        let gives_tensor = self.result_types(ir).any(|ty| ty.is::<TensorType>(ir));

        let mut captures = List::new();
        for operand in buffers {
            let by = if let Some(&container) = containers.get(&operand) {
                CapturedBy::Container(container)
            } else if self.is::<AnyStartsTransfer>(ir) {
                CapturedBy::Transfer
            } else if self.has_trait::<CapturesOperands>(ir) || self.has_trait::<Terminator>(ir) {
                CapturedBy::Unknown
            } else if self.is::<AnyCallLike>(ir) {
                CapturedBy::Callee
            } else if viewed == Some(operand) && buffer_results > 0 {
                continue;
            } else if viewed == Some(operand) || gives_tensor {
                // A tensor that is made from a buffer may be that buffer once it is bufferized.
                CapturedBy::Results
            } else if accessed.contains(&operand.value(ir)) {
                continue;
            } else if !is_effect_free {
                CapturedBy::Unknown
            } else if buffer_results < self.result_count(ir) {
                CapturedBy::Results
            } else {
                // An op without effects can only put the buffer in its results, and those are all memrefs.
                continue;
            };
            captures.push(Capture { operand, by });
        }
        captures
    }

    /// The operands that the op may put into a memref of memrefs that it also takes, each with that memref.
    pub fn stored_buffers(self, ir: &Ir) -> List<(Use, Value)> {
        let stored_type = |container: Value| {
            let element = container.ty(ir).cast::<BaseMemRefType>(ir)?.element_type(ir);
            element.is::<BaseMemRefType>(ir).then_some(element)
        };
        let mut containers: List<Value> =
            self.operands(ir).filter(|&operand| stored_type(operand).is_some()).collect();
        if containers.is_empty() || self.has_trait::<Terminator>(ir) {
            return List::new();
        }
        if let Some(effects) = self.own_effects(ir) {
            containers.retain(|&container| effects.contains(&Effect::on(EffectKind::Write, container)));
        }
        let mut stored = List::new();
        for operand in self.operand_uses(ir) {
            let ty = operand.value(ir).ty(ir);
            let fitting = containers.iter().filter(|&&container| stored_type(container) == Some(ty));
            stored.extend(fitting.map(|&container| (operand, container)));
        }
        stored
    }

    /// Whether the op only passes its operands to a block, a region, its parent's results or its function's caller.
    fn forwards_operands(self, ir: &Ir) -> bool {
        if self.is::<AnyBranch>(ir) {
            return true;
        }
        if !self.has_trait::<Terminator>(ir) {
            return self.is::<AnyRegionBranch>(ir);
        }
        let Some(parent) = self.parent(ir) else { return false };
        // The flows of a parallel op leave out what it reduces.
        parent.is::<AnyFunctionLike>(ir)
            || parent.cast::<AnyRegionBranch>(ir).is_some_and(|parent| !parent.is_parallel(ir))
    }
}
