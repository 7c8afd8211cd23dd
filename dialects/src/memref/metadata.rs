//! The ops that ask for a buffer's shape, layout and address.

use irdl_ir::NoCapture;
use irdl_ir::prelude::*;

use super::Strided;
use super::canonicalize;
use crate::arith::ConstantOp;
use crate::mixed::Mixed;
use crate::shape;

/// Gives the size of one dimension.
#[irdl_op(name = "memref.dim", traits(NoEffects, NoCapture), implements(Speculatable, InferRanges),
    require(source.rank()? >= 1), fold,
    canonicalize(canonicalize::resolve_dim, canonicalize::read_size_of_reshape),
    format(attr-dict $source "," $index ":" type($source)))]
pub struct DimOp {
    /// The buffer.
    source: Operand<AnyMemRef>,
    /// Which dimension. The result is undefined if there is no such one.
    index: Operand<Index>,
    /// Its size.
    #[irdl(printed = "dim")]
    result: Res<Index>,
}

impl DimOp {
    /// The size of a memref's dimension: static if the type states it, and else a new op's result.
    pub fn size(rewriter: &mut Rewriter<'_>, memref: Value, dimension: usize) -> Mixed {
        shape::static_size(rewriter, memref, dimension).map(Mixed::Static).unwrap_or_else(|| {
            let index = ConstantOp::index(rewriter, dimension as i64);
            Self::builder(memref, index).build(rewriter).result(rewriter).into()
        })
    }
}

/// Gives the number of dimensions.
#[irdl_op(name = "memref.rank", traits(Pure, NoCapture), fold,
    format($memref attr-dict ":" type($memref)))]
pub struct RankOp {
    /// The buffer.
    memref: Operand<AnyMemRef>,
    /// Its rank.
    result: Res<Index>,
}

/// Gives the address that a buffer's offset counts from. All views of one allocation have the same.
#[irdl_op(name = "memref.extract_aligned_pointer_as_index", traits(Pure), format(
    $source ":" type($source) "->" type($aligned_pointer) attr-dict))]
pub struct ExtractAlignedPointerAsIndexOp {
    /// The buffer.
    source: Operand<AnyMemRef>,
    /// The address.
    #[irdl(printed = "intptr")]
    aligned_pointer: Res<Index>,
}

/// Takes a buffer apart into its allocation and its layout.
#[irdl_op(name = "memref.extract_strided_metadata", traits(Pure), same_size_results,
    infer_result_types, canonicalize(canonicalize::resolve_static_metadata, canonicalize::absorb_casts),
    format($source ":" type($source) "->" type(results) attr-dict))]
pub struct ExtractStridedMetadataOp {
    /// The buffer.
    #[irdl(viewed)]
    source: Operand<Strided>,
    /// The allocation, as a memref of rank 0.
    #[irdl(printed = "base_buffer")]
    base_buffer: Res<AnyRankedMemRef>,
    /// How many elements come before the first.
    #[irdl(printed = "offset")]
    offset: Res<Index>,
    /// The size of each dimension.
    #[irdl(printed = "sizes")]
    sizes: Vec<Res<Index>>,
    /// The stride of each dimension.
    #[irdl(printed = "strides")]
    strides: Vec<Res<Index>>,
}

impl ExtractStridedMetadataOp {
    fn infer_result_types(self, ir: &Ir) -> Result<List<Type>, Diagnostic> {
        let Some(source) = self.source(ir).ty(ir).cast::<MemRefType>(ir) else {
            bail!("needs a ranked memref")
        };
        let base = MemRefType::new(ir, &[], source.element_type(ir), None, source.memory_space(ir));
        Ok(std::iter::once(*base).chain(std::iter::repeat_n(Type::INDEX, 1 + 2 * source.rank(ir))).collect())
    }
}
