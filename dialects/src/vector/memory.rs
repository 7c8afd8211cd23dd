//! Loads and stores that map directly to a machine's: plain, masked, and by a vector of indices.

use irdl_ir::prelude::*;

use super::canonicalize::bases::absorb_forgetful_cast;
use super::canonicalize::memory::*;
use super::shape::verify_type;
use super::{FixedVector, Maskable, NonZeroRankVector, RankedMemRefOrTensor};
use crate::memref::{Alignment, absorb_casts};

/// Reads a vector whose last dimension is contiguous in memory.
#[irdl_op(name = "vector.load", verify, canonicalize(absorb_forgetful_cast), format(
    $base "[" $indices "]" attr-dict ":" type($base) "," type($result)))]
pub struct LoadOp<N: AnyCount> {
    /// A memref of the vector's elements, or of such vectors.
    #[irdl(read)]
    base: Operand<And<AnyRankedMemRef, Rank<N>>>,
    /// Where the vector starts.
    indices: Operands<RangeOf<Index, N>>,
    /// Hints that the data is not worth caching.
    #[irdl(default = false)]
    nontemporal: Option<Prop<bool>>,
    /// What the address is promised to be a multiple of.
    alignment: Option<Prop<Alignment>>,
    /// The vector.
    result: Res<AnyVector>,
}

impl LoadOp {
    fn verify(self, ir: &Ir) -> Verified {
        verify_contiguous(ir, self.base_type(ir), self.result_type(ir))
    }
}

/// Writes a vector whose last dimension is contiguous in memory.
#[irdl_op(name = "vector.store", verify, canonicalize(absorb_forgetful_cast), format(
    $value_to_store "," $base "[" $indices "]" attr-dict ":" type($base) "," type($value_to_store)))]
pub struct StoreOp<N: AnyCount> {
    /// The vector.
    value_to_store: Operand<AnyVector>,
    /// A memref of the vector's elements, or of such vectors.
    #[irdl(write)]
    base: Operand<And<AnyRankedMemRef, Rank<N>>>,
    /// Where the vector starts.
    indices: Operands<RangeOf<Index, N>>,
    /// Hints that the data is not worth caching.
    #[irdl(default = false)]
    nontemporal: Option<Prop<bool>>,
    /// What the address is promised to be a multiple of.
    alignment: Option<Prop<Alignment>>,
}

impl StoreOp {
    fn verify(self, ir: &Ir) -> Verified {
        verify_contiguous(ir, self.base_type(ir), self.value_to_store_type(ir))
    }
}

pub(super) fn verify_contiguous(cx: &Context, base: MemRefType, vector: VectorType) -> Verified {
    let is_one_element = !vector.is_scalable(cx) && vector.element_count(cx) == Some(1);
    let has_unit_stride = || {
        base.strides_and_offset(cx)
            .is_some_and(|(strides, _)| strides.last().is_none_or(|&stride| stride == 1))
    };
    ensure!(
        is_one_element || has_unit_stride(),
        "needs a stride of 1 in the last dimension of {}",
        base.display(cx)
    );
    ensure!(
        vector.rank(cx) <= base.rank(cx),
        "cannot fit a vector of rank {} in a memref of rank {}",
        vector.rank(cx),
        base.rank(cx)
    );
    let element = base.element_type(cx);
    match element.cast::<VectorType>(cx) {
        Some(whole) => verify_type(cx, "a vector", vector, whole),
        None => verify_type(cx, "vector elements", vector.element_type(cx), element),
    }
}

/// Reads the lanes that a mask sets, and takes the others from a vector.
#[irdl_op(
    format($base "[" $indices "]" "," $mask "," $pass_thru attr-dict ":"
        type($base) "," type($mask) "," type($pass_thru) "into" type($result)),
    canonicalize(absorb_casts, load_under_uniform_mask),
    family(
        /// Reads each lane that a mask sets from its own place in memory.
        MaskedLoadOp(name = "vector.maskedload"),
        /// Reads consecutive elements into the lanes that a mask sets.
        ExpandLoadOp(name = "vector.expandload", variables(T: And<NonZeroRankVector, FixedVector>)),
    )
)]
pub struct PartialLoadOp<T: NonZeroRankVector, N: AnyCount> {
    /// The buffer.
    #[irdl(read)]
    base: Operand<And<RankedMemRefOf<ElementOf<T>>, Rank<N>>>,
    /// Where reading starts.
    indices: Operands<RangeOf<Index, N>>,
    /// The lanes that are read.
    mask: Operand<WithElement<T, I1>>,
    /// The other lanes.
    pass_thru: Operand<T>,
    /// What the address is promised to be a multiple of.
    alignment: Option<Prop<Alignment>>,
    /// The vector.
    result: Res<T>,
}

/// Writes the lanes that a mask sets.
#[irdl_op(
    format($base "[" $indices "]" "," $mask "," $value_to_store attr-dict ":"
        type($base) "," type($mask) "," type($value_to_store)),
    canonicalize(absorb_casts, store_under_uniform_mask),
    family(
        /// Writes each lane that a mask sets to its own place in memory.
        MaskedStoreOp(name = "vector.maskedstore"),
        /// Writes the lanes that a mask sets to consecutive elements.
        CompressStoreOp(name = "vector.compressstore", variables(T: And<NonZeroRankVector, FixedVector>)),
    )
)]
pub struct PartialStoreOp<T: NonZeroRankVector, N: AnyCount> {
    /// The buffer.
    #[irdl(write)]
    base: Operand<And<RankedMemRefOf<ElementOf<T>>, Rank<N>>>,
    /// Where writing starts.
    indices: Operands<RangeOf<Index, N>>,
    /// The lanes that are written.
    mask: Operand<WithElement<T, I1>>,
    /// The vector.
    value_to_store: Operand<T>,
    /// What the address is promised to be a multiple of.
    alignment: Option<Prop<Alignment>>,
}

/// Reads each lane that a mask sets from an index of its own, and takes the others from a vector.
#[irdl_op(name = "vector.gather",
    canonicalize(simplify_gather),
    implements(Maskable), format(
    $base "[" $offsets "]" "[" $indices "]" "," $mask "," $pass_thru attr-dict ":"
    type($base) "," type($indices) "," type($mask) "," type($pass_thru) "into" type($result)))]
pub struct GatherOp<T: NonZeroRankVector, N: AnyCount> {
    /// The buffer or tensor.
    #[irdl(read)]
    base: Operand<And<ShapedOf<ElementOf<T>, RankedMemRefOrTensor>, Rank<N>>>,
    /// The element from which the indices count.
    offsets: Operands<RangeOf<Index, N>>,
    /// For each lane, how many elements further it is.
    indices: Operand<WithElement<T, Or<AnyInteger, Index>>>,
    /// The lanes that are read.
    mask: Operand<WithElement<T, I1>>,
    /// The other lanes.
    pass_thru: Operand<T>,
    /// What each address is promised to be a multiple of.
    alignment: Option<Prop<Alignment>>,
    /// The vector.
    result: Res<T>,
}

impl Maskable for GatherOp {
    fn expected_mask_type(self, ir: &Ir) -> Option<VectorType> {
        self.mask_type(ir).cast(ir)
    }
}

/// Writes each lane that a mask sets to an index of its own.
#[irdl_op(name = "vector.scatter",
    canonicalize(simplify_scatter),
    format(
    $base "[" $offsets "]" "[" $indices "]" "," $mask "," $value_to_store attr-dict ":"
    type($base) "," type($indices) "," type($mask) "," type($value_to_store) ("->" type($result)^)?))]
pub struct ScatterOp<T: NonZeroRankVector, N: AnyCount, Base: And<RankedMemRefOrTensor, Rank<N>>> {
    /// The buffer or tensor.
    #[irdl(write)]
    base: Operand<ShapedOf<ElementOf<T>, Base>>,
    /// The element from which the indices count.
    offsets: Operands<RangeOf<Index, N>>,
    /// For each lane, how many elements further it goes.
    indices: Operand<WithElement<T, Or<AnyInteger, Index>>>,
    /// The lanes that are written.
    mask: Operand<WithElement<T, I1>>,
    /// The vector.
    value_to_store: Operand<T>,
    /// What each address is promised to be a multiple of.
    alignment: Option<Prop<Alignment>>,
    /// The updated `base`, if that is a tensor.
    result: Option<Res<And<AnyRankedTensor, Base>>>,
}
