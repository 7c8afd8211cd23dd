//! Ops whose results are tied to one of their operands.

use irdl_macros::irdl_interface;

use crate::context::{BaseMemRefType, TensorType, Type, bail, ensure};
use crate::definition::Verified;
use crate::storage::{Ir, Use, Uses, Value};
use crate::support::List;
use crate::text::display_types;

/// An op that computes into destinations. Each tensor destination has a result, of the same type, that is
/// its updated value; a memref destination is updated in place.
#[irdl_interface(verify = verify_destinations)]
pub trait DestinationStyle {
    /// The operands that are destinations.
    fn destinations(self, ir: &Ir) -> Uses;
}

impl AnyDestinationStyle {
    /// The result that is the updated value of `operand`, if that is a tensor destination.
    pub fn tied_result(self, ir: &Ir, operand: Use) -> Option<Value> {
        let destinations = self.destinations(ir);
        let index = destinations.index_of(operand)?;
        if !operand.value(ir).ty(ir).is::<TensorType>(ir) {
            return None;
        }
        // With a result for each destination, all are tensors, and none need be counted.
        if destinations.len() == self.result_count(ir) {
            return Some(self.result_at(ir, index));
        }
        let tensors_before =
            destinations.values(ir).take(index).filter(|value| value.ty(ir).is::<TensorType>(ir));
        Some(self.result_at(ir, tensors_before.count()))
    }

    /// The destination whose updated value is `result`.
    pub fn tied_destination(self, ir: &Ir, result: Value) -> Option<Use> {
        let destinations = self.destinations(ir);
        if destinations.len() == self.result_count(ir) {
            return destinations.get(result.index(ir));
        }
        destinations.filter(|operand| operand.value(ir).ty(ir).is::<TensorType>(ir)).nth(result.index(ir))
    }
}

impl Value {
    /// The destination whose updated value this is, if a [`DestinationStyle`] op gives it.
    pub fn tied_destination(self, ir: &Ir) -> Option<Use> {
        self.defined_by::<AnyDestinationStyle>(ir)?.tied_destination(ir, self)
    }
}

fn verify_destinations(op: AnyDestinationStyle, ir: &Ir) -> Verified {
    let mut tensors = op.destinations(ir).types(ir);
    if let Some(wrong) = tensors.iter().find(|ty| !ty.is::<TensorType>(ir) && !ty.is::<BaseMemRefType>(ir)) {
        bail!("must have tensors or memrefs as destinations, but has {}", wrong.display(ir));
    }
    tensors.retain(|ty| ty.is::<TensorType>(ir));
    let results: List<Type> = op.result_types(ir).collect();
    ensure!(
        tensors == results,
        "must have a result for each tensor destination, {}, but has {}",
        display_types(ir, &tensors),
        display_types(ir, &results)
    );
    Ok(())
}

/// An op whose memref results show the memory of one of its operands.
#[irdl_interface]
pub trait ViewLike {
    /// The operand whose memory is shown.
    fn viewed(self, ir: &Ir) -> Use;
}
