//! The folds and patterns of `pack` and `unpack`, but for those that cancel the two.

use irdl_ir::prelude::*;

use super::casts::retype;
use crate::linalg::pack::Tiling;
use crate::linalg::{PackOp, UnPackOp};
use crate::mixed::Mixed;
use crate::shape;
use crate::tensor::{CastOp, ExtractSliceOp};

/// The constant of type `ty` that holds the one number in `source`, and in the `padding` if there is any.
fn moved_splat(ir: &Ir, source: Value, padding: Option<Value>, ty: RankedTensorType) -> Option<Folded> {
    let dense: DenseElementsAttr = source.constant(ir)?.cast(ir)?;
    let element = dense.splat_value(ir)?;
    let is_uniform = padding.is_none_or(|padding| padding.constant(ir) == Some(element));
    (is_uniform && ty.has_static_shape(ir)).then(|| Folded::Constant(dense.reshape(ir, ty).into()))
}

/// Moving equal elements changes only the shape.
pub fn fold_pack(op: PackOp, ir: &Ir) -> Option<Folded> {
    moved_splat(ir, op.source(ir), op.padding_value(ir), op.dest_type(ir))
}

/// As [`fold_pack`].
pub fn fold_unpack(op: UnPackOp, ir: &Ir) -> Option<Folded> {
    moved_splat(ir, op.source(ir), None, op.dest_type(ir))
}

/// The operands that both ops have, with the types that they should get.
struct Operands {
    unpacked: (Value, RankedTensorType),
    packed: (Value, RankedTensorType),
    tiles: List<Mixed>,
}

impl Operands {
    /// Looks through the casts that only forget, and shares what the types say: a dimension that is not tiled has one
    /// size in both tensors, and the packed type ends in the tile sizes. It gives nothing unless that is news.
    fn most_static(
        ir: &Ir,
        mut tiling: Tiling,
        old: [Value; 2],
        mut tiles: List<Mixed>,
    ) -> Option<(Self, Tiling)> {
        let [unpacked, packed] = old.map(|tensor| CastOp::most_static(ir, tensor));
        let unpacked_type: RankedTensorType = unpacked.ty(ir).cast(ir)?;
        let packed_type: RankedTensorType = packed.ty(ir).cast(ir)?;
        let mut unpacked_shape = List::from(unpacked_type.shape(ir));
        let mut packed_shape = List::from(packed_type.shape(ir));
        let rank = unpacked_shape.len();
        for (position, dimension) in tiling.outer_dimensions(rank).enumerate() {
            if !tiling.tiled_dimensions.contains(&(dimension as i64)) {
                let size = shape::join(&[unpacked_shape[dimension]], &[packed_shape[position]])?[0];
                unpacked_shape[dimension] = size;
                packed_shape[position] = size;
            }
        }
        for (tile, &size) in tiles.iter_mut().zip(&packed_shape[rank..]) {
            if size != DYNAMIC {
                *tile = Mixed::Static(size);
            }
        }
        let types =
            [unpacked_type.with_shape(ir, &unpacked_shape), packed_type.with_shape(ir, &packed_shape)];
        if old.map(|tensor| tensor.ty(ir)) == types.map(Type::from) {
            return None;
        }
        tiling.tile_sizes = Mixed::split(&tiles).0;
        tiling.verify(ir, types[0], types[1]).ok()?;
        Some((Self { unpacked: (unpacked, types[0]), packed: (packed, types[1]), tiles }, tiling))
    }
}

/// Gives `op` the `source` and the `dest` under their new types, and its users the result under its old one.
macro_rules! set_operands {
    ($op:ident, $rewriter:ident, $source:expr, $dest:expr, $tiles:expr) => {{
        let [source, dest] = [$source, $dest].map(|(tensor, ty)| CastOp::if_needed($rewriter, tensor, ty));
        $op.set_source($rewriter, source);
        $op.set_dest($rewriter, dest);
        $op.set_mixed_tiles($rewriter, &$tiles);
        $rewriter.position_after($op);
        retype($rewriter, $op.result($rewriter), dest.ty($rewriter));
    }};
}

/// Makes static each size that a cast, or the other operand, gives.
pub fn refine_pack(op: PackOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir: &Ir = rewriter;
    let (new, tiling) =
        Operands::most_static(ir, op.tiling(ir), [op.source(ir), op.dest(ir)], op.mixed_tiles(ir))?;
    if op.padding_value(ir).is_none() {
        tiling.verify_whole_tiles(ir, new.unpacked.1, new.packed.1).ok()?;
    }
    set_operands!(op, rewriter, new.unpacked, new.packed, new.tiles);
    Some(())
}

/// As [`refine_pack`].
pub fn refine_unpack(op: UnPackOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir: &Ir = rewriter;
    let (new, _) =
        Operands::most_static(ir, op.tiling(ir), [op.dest(ir), op.source(ir)], op.mixed_tiles(ir))?;
    set_operands!(op, rewriter, new.packed, new.unpacked, new.tiles);
    Some(())
}

/// An `unpack` overwrites all of its destination, so what an earlier op wrote there does not matter.
pub fn skip_overwritten_destination(op: UnPackOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let dest = op.dest(rewriter);
    let writer: AnyDestinationStyle = dest.defined_by(rewriter)?;
    let earlier = writer.tied_destination(rewriter, dest)?.value(rewriter);
    if earlier.ty(rewriter) != dest.ty(rewriter) || !rewriter.can_delay_read(earlier, *writer, *op) {
        return None;
    }
    op.set_dest(rewriter, earlier);
    Some(())
}

/// Unpacks only the first corner that is used, if that takes the same number of tiles. The op then drops what the
/// slice did, as padding.
pub fn unpack_only_slice(op: UnPackOp, rewriter: &mut Rewriter<'_>) -> Matched {
    let ir: &Ir = rewriter;
    let result = op.result(ir);
    let extract: ExtractSliceOp = result.single_use(ir)?.op().cast(ir)?;
    let slice = extract.slice(ir);
    let ty = extract.result_type(ir);
    if !slice.is_prefix(ir) || slice.dynamic_values().next().is_some() || ty.rank(ir) != slice.sizes.len() {
        return None;
    }
    let packed = op.tiling(ir).packed_shape(ty.shape(ir));
    if packed.contains(&DYNAMIC) || *packed != *op.source_type(ir).shape(ir) {
        return None;
    }
    let dest = ExtractSliceOp::create(rewriter, op.dest(rewriter), &slice, Some(ty)).result(rewriter);
    op.set_dest(rewriter, dest);
    rewriter.set_type(result, ty);
    rewriter.replace_op(extract, &[result]);
    Some(())
}
