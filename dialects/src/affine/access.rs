//! Reading and writing a memref at affine subscripts.

use irdl_ir::prelude::*;

use super::canonicalize::memory;
use super::role::verify_map_inputs;
use crate::memref::prefetch::*;

/// A vector with at least one dimension.
type VectorWithDimensions<Element> = And<VectorOf<Element>, Rank<AtLeast<Count<1>>>>;

/// Where in its `memref` an op starts.
#[irdl_fields(
    require(count(map.results()) as subscripts == memref.rank()),
    verify = |op, ir| verify_map_inputs(ir, op.indices_uses(ir), op.map(ir)),
    canonicalize(memory::look_through_casts, memory::simplify_subscripts),
    format(subscripts($map, $indices))
)]
struct SubscriptFields {
    /// The dimensions and symbols of `map`.
    indices: Vec<Operand<Index>>,
    /// The subscripts of the first element.
    map: Prop<AffineMap>,
}

/// Reads one element.
#[irdl_op(name = "affine.load", format($memref $subscripts attr-dict ":" type($memref)))]
pub struct LoadOp<Element: AnyType> {
    /// What is read from.
    #[irdl(read)]
    memref: Operand<RankedMemRefOf<Element>>,
    subscripts: Fields<SubscriptFields>,
    /// The element.
    result: Res<Element>,
}

/// Writes one element.
#[irdl_op(name = "affine.store", format($value "," $memref $subscripts attr-dict ":" type($memref)))]
pub struct StoreOp<T: AnyRankedMemRef> {
    /// The element.
    value: Operand<ElementOf<T>>,
    /// What is written to.
    #[irdl(write)]
    memref: Operand<T>,
    subscripts: Fields<SubscriptFields>,
}

/// Reads a block of elements as a vector.
#[irdl_op(name = "affine.vector_load", format(
    $memref $subscripts attr-dict ":" type($memref) "," type($result)))]
pub struct VectorLoadOp<Element: AnyType> {
    /// What is read from.
    #[irdl(read)]
    memref: Operand<RankedMemRefOf<Element>>,
    subscripts: Fields<SubscriptFields>,
    /// The elements.
    result: Res<VectorWithDimensions<Element>>,
}

/// Writes a vector to a block of elements.
#[irdl_op(name = "affine.vector_store", format(
    $value "," $memref $subscripts attr-dict ":" type($memref) "," type($value)))]
pub struct VectorStoreOp<Element: AnyType> {
    /// The elements.
    value: Operand<VectorWithDimensions<Element>>,
    /// What is written to.
    #[irdl(write)]
    memref: Operand<RankedMemRefOf<Element>>,
    subscripts: Fields<SubscriptFields>,
}

/// Hints that an element will soon be used. It counts as a write too, so that it is not removed as unused.
#[irdl_op(name = "affine.prefetch", field_order(memref, indices, is_write, locality_hint, is_data_cache, map), format(
    $memref $subscripts "," $hint attr-dict ":" type($memref)))]
pub struct PrefetchOp {
    /// What holds the element.
    #[irdl(read, write)]
    memref: Operand<AnyRankedMemRef>,
    subscripts: Fields<SubscriptFields>,
    hint: Fields<PrefetchFields>,
}
