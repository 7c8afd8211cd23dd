//! The ops that read and write elements.

use irdl_ir::prelude::*;

use super::Alignment;
use super::canonicalize;
use super::prefetch::*;

/// Which element of its `memref` an op accesses.
#[irdl_fields(
    require(count(indices) == memref.rank()),
    format("[" $indices "]")
)]
pub(super) struct IndexFields {
    /// One index for each dimension.
    indices: Vec<Operand<Index>>,
}

/// Reads one element.
#[irdl_op(name = "memref.load", implements(SlotLoad), canonicalize(canonicalize::absorb_casts),
    format($memref $position attr-dict ":" type($memref)))]
pub struct LoadOp<T: AnyRankedMemRef> {
    /// The buffer.
    #[irdl(read)]
    memref: Operand<T>,
    position: Fields<IndexFields>,
    /// Hints that the element is not worth caching.
    #[irdl(default = false)]
    nontemporal: Option<Prop<bool>>,
    /// What the element's address is a multiple of.
    alignment: Option<Prop<Alignment>>,
    /// The element.
    result: Res<ElementOf<T>>,
}

/// Writes one element.
#[irdl_op(name = "memref.store", implements(SlotStore), canonicalize(canonicalize::absorb_cast_into_store),
    format($value "," $memref $position attr-dict ":" type($memref)))]
pub struct StoreOp<T: AnyRankedMemRef> {
    /// The element.
    value: Operand<ElementOf<T>>,
    /// The buffer.
    #[irdl(write)]
    memref: Operand<T>,
    position: Fields<IndexFields>,
    /// Hints that the element is not worth caching.
    #[irdl(default = false)]
    nontemporal: Option<Prop<bool>>,
    /// What the element's address is a multiple of.
    alignment: Option<Prop<Alignment>>,
}

/// Copies all elements between two buffers of the same shape, whose layouts may differ.
#[irdl_op(name = "memref.copy",
    require(compatible(target.shape()?, source.shape()?)),
    canonicalize(canonicalize::erase_idle_copy, canonicalize::absorb_casts_into_copy),
    format($source "," $target attr-dict ":" type($source) "to" type($target)))]
pub struct CopyOp<Element: AnyType> {
    /// The buffer to read.
    #[irdl(read)]
    source: Operand<ShapedOf<Element, AnyMemRef>>,
    /// The buffer to write.
    #[irdl(write)]
    target: Operand<ShapedOf<Element, AnyMemRef>>,
}

/// Hints that an element will soon be needed.
#[irdl_op(name = "memref.prefetch", canonicalize(canonicalize::absorb_casts),
    format($memref $position "," $hint attr-dict ":" type($memref)))]
pub struct PrefetchOp {
    /// The buffer. It counts as written, so that the hint is not removed.
    #[irdl(write)]
    memref: Operand<AnyRankedMemRef>,
    position: Fields<IndexFields>,
    hint: Fields<PrefetchFields>,
}
