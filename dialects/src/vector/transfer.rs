//! The ops that move a vector to or from a slice of a memref or tensor, which it may overhang.

use irdl_ir::prelude::*;

use super::canonicalize::transfers;
use super::shape::{Dim, dims, row_bits, vector_of, verify_type};
use super::transfer_syntax::{Implied, TransferAttributes, UpdatedTensor};
use super::{MaskVector, Maskable, RankedMemRefOrTensor};
use crate::memref::absorb_casts;

/// Reads a vector, with a padding value in the lanes that are out of bounds or masked off.
#[irdl_op(name = "vector.transfer_read", implements(Maskable), verify,
    require(
        permutation_map.dim_count() == base.rank(),
        permutation_map.symbol_count() == 0,
        count(in_bounds) == count(permutation_map.results()),
    ),
    canonicalize(TransferReadOp::infer_in_bounds, absorb_casts, TransferReadOp::absorb_tensor_cast,
        TransferReadOp::drop_full_mask, transfers::read_as_broadcast),
    fold = transfers::fold_read, format(
    $base "[" $indices "]" "," $padding ("," $mask^)?
    "" custom<TransferAttributes>(attr-dict, $permutation_map, $in_bounds) ":" type($base) "," type($vector)
    "" custom<Implied>(ref(type($base)), ref(type($vector)), ref($permutation_map), ref($in_bounds),
        ref($mask), type($mask))))]
pub struct TransferReadOp<N: AnyCount, Base: And<RankedMemRefOrTensor, Rank<N>>> {
    /// The buffer or tensor.
    #[irdl(read)]
    base: Operand<Base>,
    /// Where the slice starts.
    indices: Operands<RangeOf<Index, N>>,
    /// For each dimension of the vector, the one of `base` that it runs along, or 0 to repeat one element.
    permutation_map: Prop<AffineMap>,
    /// The value of the lanes that are not read.
    padding: Operand<And<ElementOf<Base>, Not<Or<ComplexType, AnyMemRef>>>>,
    /// The elements that are read, in the order of the dimensions of `base`.
    mask: Option<Operand<MaskVector>>,
    /// For each result of the map, a promise that the slice stays inside `base`.
    in_bounds: Prop<Vec<bool>>,
    /// The vector.
    vector: Res<AnyVector>,
}

impl TransferReadOp {
    fn verify(self, ir: &Ir) -> Verified {
        let vector = self.vector_type(ir);
        let map = self.permutation_map(ir);
        verify_transfer(self.into(), ir, self.base_type(ir), vector, map, self.mask(ir))
    }
}

impl Maskable for TransferReadOp {
    fn expected_mask_type(self, ir: &Ir) -> Option<VectorType> {
        transfer_mask_type(ir, self.vector_type(ir), self.permutation_map(ir))
    }

    fn supports_passthru(self, _: &Ir) -> bool {
        true
    }
}

/// Writes the lanes of a vector that are in bounds and not masked off.
#[irdl_op(name = "vector.transfer_write", implements(Maskable), verify,
    require(
        permutation_map.dim_count() == base.rank(),
        permutation_map.symbol_count() == 0,
        count(in_bounds) == count(permutation_map.results()),
    ),
    canonicalize(TransferWriteOp::infer_in_bounds, absorb_casts, TransferWriteOp::absorb_tensor_cast,
        TransferWriteOp::drop_full_mask, transfers::skip_overwritten_write, transfers::write_into_inserted_slice),
    fold = transfers::fold_write, format(
    $value_to_store "," $base "[" $indices "]" ("," $mask^)?
    "" custom<TransferAttributes>(attr-dict, $permutation_map, $in_bounds)
    ":" type($value_to_store) "," type($base)
    "" custom<Implied>(ref(type($base)), ref(type($value_to_store)), ref($permutation_map), ref($in_bounds),
        ref($mask), type($mask))
    "" custom<UpdatedTensor>(ref(type($base)), type($result))))]
pub struct TransferWriteOp<N: AnyCount, Base: And<RankedMemRefOrTensor, Rank<N>>> {
    /// The vector.
    value_to_store: Operand<AnyVector>,
    /// The buffer or tensor.
    #[irdl(write, destination)]
    base: Operand<Base>,
    /// Where the slice starts.
    indices: Operands<RangeOf<Index, N>>,
    /// For each dimension of the vector, the one of `base` that it runs along.
    permutation_map: Prop<AffineMap>,
    /// The elements that are written, in the order of the dimensions of `base`.
    mask: Option<Operand<MaskVector>>,
    /// For each result of the map, a promise that the slice stays inside `base`.
    in_bounds: Prop<Vec<bool>>,
    /// The updated `base`, if that is a tensor.
    result: Option<Res<And<AnyRankedTensor, Base>>>,
}

impl TransferWriteOp {
    fn verify(self, ir: &Ir) -> Verified {
        let vector = self.value_to_store_type(ir);
        let map = self.permutation_map(ir);
        ensure!(
            map.results(ir).iter().all(|result| result.as_constant(ir).is_none()),
            "cannot broadcast, so its permutation map takes no constant"
        );
        verify_transfer(self.into(), ir, self.base_type(ir), vector, map, self.mask(ir))
    }
}

impl Maskable for TransferWriteOp {
    fn expected_mask_type(self, ir: &Ir) -> Option<VectorType> {
        transfer_mask_type(ir, self.value_to_store_type(ir), self.permutation_map(ir))
    }
}

/// The type of a transfer's mask: the vector's dimensions that are not broadcast, in the order in which the
/// base has them. There is none unless the map has one result for each dimension of the vector.
pub fn transfer_mask_type(
    cx: &Context,
    vector: VectorType,
    permutation_map: AffineMap,
) -> Option<VectorType> {
    let results = permutation_map.results(cx);
    if results.len() != vector.rank(cx) {
        return None;
    }
    let along =
        results.iter().zip(dims(cx, vector)).filter_map(|(result, dim)| Some((result.as_dim(cx)?, dim)));
    let mut along: List<(usize, Dim)> = along.collect();
    along.sort_by_key(|&(position, _)| position);
    let dims: List<Dim> = along.into_iter().map(|(_, dim)| dim).collect();
    Some(vector_of(cx, if dims.is_empty() { &[const { Dim::fixed(1) }] } else { &dims }, Type::I1))
}

/// How many dimensions of `vector` run along `base`. The rest lie within its elements, if those are vectors.
pub(super) fn transfer_rank(cx: &Context, base: ShapedType, vector: VectorType) -> Result<usize, Diagnostic> {
    let element = base.element_type(cx);
    let Some(rank) = vector.rank(cx).checked_sub(dims(cx, element).len()) else {
        bail!("needs a vector of at least the rank of the element type {}", element.display(cx));
    };
    Ok(rank)
}

fn verify_transfer(
    op: Op,
    ir: &Ir,
    base: ShapedType,
    vector: VectorType,
    map: AffineMap,
    mask: Option<Value>,
) -> Verified {
    ensure!(
        op.attribute(ir, "masked").is_none(),
        "no longer takes `masked`: write its opposite as `in_bounds`"
    );
    let element = base.element_type(ir);
    if let (Some(row), Some(unit)) = (row_bits(ir, vector.into()), row_bits(ir, element)) {
        ensure!(
            row.is_multiple_of(unit),
            "has {row} bits in the vector's last dimension, which is not a multiple of the {unit} in {}",
            element.display(ir)
        );
    }
    let rank = transfer_rank(ir, base, vector)?;
    verify_map(ir, map, rank)?;
    let Some(mask) = mask else { return Ok(()) };
    match transfer_mask_type(ir, vector, map) {
        Some(expected) if !element.is::<VectorType>(ir) => verify_type(ir, "a mask", mask.ty(ir), expected),
        _ => bail!("takes no mask where the elements of its base are vectors"),
    }
}

fn verify_map(cx: &Context, map: AffineMap, rank: usize) -> Verified {
    ensure!(
        map.results(cx).len() == rank,
        "needs a permutation map with {rank} results, but has {}",
        map.display(cx)
    );
    let mut is_unused = vec![true; map.dim_count(cx)];
    let mut fits = |result: &AffineExpr| match result.as_dim(cx) {
        Some(dim) => is_unused.get_mut(dim).is_some_and(std::mem::take),
        None => result.as_constant(cx) == Some(0),
    };
    ensure!(
        map.results(cx).iter().all(&mut fits),
        "needs distinct dimensions or zeros as the results of its permutation map, but has {}",
        map.display(cx)
    );
    Ok(())
}
