//! The ops that update one element in a step that no other thread can interrupt.

use irdl_ir::prelude::*;

use super::access::IndexFields;
use super::canonicalize;
use crate::arith::AtomicRmwKind;

/// Combines an element with a value, in one of a fixed set of ways.
#[irdl_op(name = "memref.atomic_rmw",
    require(kind.applies_to(value)),
    canonicalize(canonicalize::absorb_casts),
    format($kind $value "," $memref $position attr-dict ":" "(" type($value) "," type($memref) ")" "->"
        type($result)))]
pub struct AtomicRMWOp<T: Or<SignlessInteger, AnyFloat>> {
    /// How they are combined.
    kind: Prop<AtomicRmwKind>,
    /// The value.
    value: Operand<T>,
    /// The buffer.
    #[irdl(read, write)]
    memref: Operand<RankedMemRefOf<T>>,
    position: Fields<IndexFields>,
    /// The element as it was before.
    result: Res<T>,
}

/// Replaces an element with what a region computes from it.
#[irdl_op(name = "memref.generic_atomic_rmw", verify_regions, format(
    $memref $position ":" type($memref) $atomic_body attr-dict))]
pub struct GenericAtomicRMWOp<T: Or<SignlessInteger, AnyFloat>> {
    /// The buffer.
    #[irdl(read, write)]
    memref: Operand<RankedMemRefOf<T>>,
    position: Fields<IndexFields>,
    /// The element as it was before.
    result: Res<T>,
    /// Takes the element, and yields the new one. It may run several times.
    atomic_body: Region<SingleBlock, EndsWith<AtomicYieldOp>>,
    /// The element as it is now.
    current: Arg<T>,
}

impl GenericAtomicRMWOp {
    fn verify_regions(self, ir: &Ir) -> Verified {
        match self.atomic_body(ir).ops(ir).find(|op| !op.has_no_effects(ir)) {
            Some(op) => Err(op.error(ir, "may touch memory, so it cannot be part of an atomic update")),
            None => Ok(()),
        }
    }
}

/// Gives the element that a `generic_atomic_rmw` stores.
#[irdl_op(name = "memref.atomic_yield", traits(Pure, Terminator, HasParent<GenericAtomicRMWOp>, YieldsParentResults),
    format($result attr-dict ":" type($result)))]
pub struct AtomicYieldOp {
    /// The element.
    result: Operand<AnyType>,
}
