//! `pack` and `unpack`, which cut a tensor into tiles and put it together again.

use irdl_ir::prelude::*;

use super::canonicalize::*;

/// How a packed tensor comes from an unpacked one.
pub(super) struct Tiling {
    /// Empty if the outer dimensions keep their order.
    pub outer_order: List<i64>,
    pub tiled_dimensions: List<i64>,
    /// [`DYNAMIC`] where an operand gives the size.
    pub tile_sizes: List<i64>,
}

impl Tiling {
    /// For each outer dimension of the packed tensor, which one of the unpacked tensor it is.
    pub(super) fn outer_dimensions(&self, rank: usize) -> impl Iterator<Item = usize> {
        (0..rank).map(|position| self.outer_order.get(position).map_or(position, |&moved| moved as usize))
    }

    pub(super) fn packed_shape(&self, unpacked: &[i64]) -> List<i64> {
        let mut tile_counts = List::from(unpacked);
        for (&dimension, &tile) in self.tiled_dimensions.iter().zip(&self.tile_sizes) {
            let size = &mut tile_counts[dimension as usize];
            let is_dynamic = *size == DYNAMIC || tile == DYNAMIC;
            *size = if is_dynamic { DYNAMIC } else { (*size as u64).div_ceil(tile as u64) as i64 };
        }
        let outer = self.outer_dimensions(unpacked.len()).map(|dimension| tile_counts[dimension]);
        outer.chain(self.tile_sizes.iter().copied()).collect()
    }

    /// Whether both move the same elements to the same places, given equal operands for the dynamic tile sizes.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        let rank = self.outer_order.len().max(other.outer_order.len());
        self.outer_dimensions(rank).eq(other.outer_dimensions(rank))
            && self.tiled_dimensions == other.tiled_dimensions
            && self.tile_sizes == other.tile_sizes
    }

    /// Checks that no tile reaches past the unpacked tensor, as far as static numbers tell.
    pub(super) fn verify_whole_tiles(
        &self,
        cx: &Context,
        unpacked: RankedTensorType,
        packed: RankedTensorType,
    ) -> Verified {
        let mut tile_counts = List::from(unpacked.shape(cx));
        for (dimension, &count) in self.outer_dimensions(unpacked.rank(cx)).zip(packed.shape(cx)) {
            tile_counts[dimension] = count;
        }
        for (&dimension, &tile) in self.tiled_dimensions.iter().zip(&self.tile_sizes) {
            let size = unpacked.shape(cx)[dimension as usize];
            let divisor = if tile == DYNAMIC { tile_counts[dimension as usize] } else { tile };
            ensure!(
                size == DYNAMIC || divisor <= 0 || size % divisor == 0,
                "needs a `padding_value`, since whole tiles do not make up dimension {dimension}"
            );
        }
        Ok(())
    }

    /// Checks the packed shape. The op's rules have checked the lists themselves.
    pub(super) fn verify(
        &self,
        cx: &Context,
        unpacked: RankedTensorType,
        packed: RankedTensorType,
    ) -> Verified {
        let needed = self.packed_shape(unpacked.shape(cx));
        let shape = packed.shape(cx);
        ensure!(
            shapes_compatible(&needed, shape) && shape.ends_with(&self.tile_sizes),
            "needs {} as the packed type, but has {}",
            packed.with_shape(cx, &needed).display(cx),
            packed.display(cx)
        );
        Ok(())
    }
}

#[irdl_fields(require(each(mixed_tiles) > 0), format(("outer_dims_perm" "=" $outer_dims_perm^)? "inner_dims_pos" "=" $inner_dims_pos
    "inner_tiles" "=" "[" $mixed_tiles "]"))]
struct TilingFields {
    /// The order that packing gives the outer dimensions, if it changes.
    #[irdl(default = List::new())]
    outer_dims_perm: Option<Prop<DenseArray<i64>>>,
    /// The dimensions that are tiled.
    inner_dims_pos: Prop<DenseArray<i64>>,
    /// The size of the tiles in each of the tiled dimensions.
    #[irdl(values = inner_tiles, numbers = static_inner_tiles, per = inner_dims_pos)]
    mixed_tiles: Vec<Mixed>,
}

/// Cuts a tensor into tiles, which become its innermost dimensions.
#[irdl_op(name = "linalg.pack", traits(NoEffects), implements(Speculatable), verify,
    require(
        dimensions(inner_dims_pos, source.rank()),
        if has(outer_dims_perm) { permutation(outer_dims_perm, source.rank()) },
    ),
    fold = fold_pack, canonicalize(cancel_unpack, drop_padding, refine_pack), format(
    $source ("padding_value" "(" $padding_value^ ":" type($padding_value) ")")?
    $tiling "into" $dest attr-dict ":" type($source) "->" type($dest)))]
pub struct PackOp<Element: AnyType, Packed: RankedTensorOf<Element>> {
    /// The unpacked tensor.
    source: Operand<RankedTensorOf<Element>>,
    /// The destination.
    #[irdl(destination)]
    dest: Operand<Packed>,
    /// What fills the tiles that reach past the source. Without it there must be none.
    padding_value: Option<Operand<Element>>,
    tiling: Fields<TilingFields>,
    /// The packed tensor.
    #[irdl(printed = "pack")]
    result: Res<Packed>,
}

/// Puts a packed tensor's tiles together again, and drops their padding.
#[irdl_op(name = "linalg.unpack", traits(NoEffects), implements(Speculatable), verify,
    require(
        dimensions(inner_dims_pos, dest.rank()),
        if has(outer_dims_perm) { permutation(outer_dims_perm, dest.rank()) },
    ),
    fold = fold_unpack, canonicalize(cancel_pack, skip_overwritten_destination, unpack_only_slice, refine_unpack),
    format(
    $source $tiling "into" $dest attr-dict ":" type($source) "->" type($dest)))]
pub struct UnPackOp<Element: AnyType, Unpacked: RankedTensorOf<Element>> {
    /// The packed tensor.
    source: Operand<RankedTensorOf<Element>>,
    /// The destination.
    #[irdl(destination)]
    dest: Operand<Unpacked>,
    tiling: Fields<TilingFields>,
    /// The unpacked tensor.
    #[irdl(printed = "unpack")]
    result: Res<Unpacked>,
}

macro_rules! tiled_ops {
    ($($op:ty),*) => {$(
        impl $op {

            pub(super) fn tiling(self, ir: &Ir) -> Tiling {
                Tiling {
                    outer_order: self.outer_dims_perm(ir),
                    tiled_dimensions: self.inner_dims_pos(ir),
                    tile_sizes: self.static_inner_tiles(ir),
                }
            }
        }
    )*};
}

tiled_ops!(PackOp, UnPackOp);

impl PackOp {
    fn verify(self, ir: &Ir) -> Verified {
        let tiling = self.tiling(ir);
        let source = self.source_type(ir);
        tiling.verify(ir, source, self.dest_type(ir))?;
        if self.padding_value(ir).is_some() {
            return Ok(());
        }
        tiling.verify_whole_tiles(ir, source, self.dest_type(ir))
    }
}

impl UnPackOp {
    fn verify(self, ir: &Ir) -> Verified {
        self.tiling(ir).verify(ir, self.dest_type(ir), self.source_type(ir))
    }
}
