//! The ops that allocate and free buffers.

use irdl_ir::prelude::*;

use super::canonicalize;
use super::layout::{Alignment, has_identity_layout};
use crate::mixed::Mixed;
use crate::sizes::ResultSizes;

/// Makes a buffer whose contents are undefined.
#[irdl_op(implements(ResultSizes, MemoryEffects), name_results, spec_type = EffectKind,
    require(count(dynamic_sizes) == memref.dynamic_dim_count(), count(symbol_operands) == layout_symbol_count(memref)),
    canonicalize(canonicalize::erase_unread_allocation, canonicalize::refine_allocation),
    format("(" $dynamic_sizes ")" ("" "[" $symbol_operands^ "]")? attr-dict ":" type($memref)),
    family(
        /// Allocates a buffer on the heap.
        AllocOp(name = "memref.alloc", spec = EffectKind::Allocate),
        /// Allocates a buffer that is freed when the nearest allocation scope ends.
        AllocaOp(name = "memref.alloca", implements(SlotAllocation, ScopedAllocation), spec = EffectKind::AllocateOnStack, verify),
    ))]
pub struct AllocLikeOp {
    /// One size for each `?` of the shape.
    dynamic_sizes: Vec<Operand<Index>>,
    /// One value for each symbol, or each `?`, of the layout.
    symbol_operands: Vec<Operand<Index>>,
    /// What the address is a multiple of.
    alignment: Option<Prop<Alignment>>,
    /// The new buffer.
    memref: Res<AnyRankedMemRef>,
}

impl AllocLikeOp {
    /// The size of each dimension.
    pub fn sizes(self, ir: &Ir) -> List<Mixed> {
        Mixed::join(self.memref_type(ir).shape(ir), &self.dynamic_sizes(ir))
    }

    fn name_results(self, ir: &Ir, namer: &mut Namer) {
        namer.name(self.memref(ir), if self.is::<AllocOp>(ir) { "alloc" } else { "alloca" });
    }
}

impl AllocaOp {
    fn verify(self, ir: &Ir) -> Verified {
        let may_be_scope = |op: Op| op.has_trait::<AllocationScope>(ir) || !op.is_registered(ir);
        ensure!(
            self.ancestors(ir).any(may_be_scope),
            "must stand in an op that frees it, such as a function"
        );
        Ok(())
    }
}

fn layout_symbol_count(cx: &Context, memref: MemRefType) -> usize {
    let Some(layout) = memref.layout(cx) else { return 0 };
    match layout.cast::<StridedLayoutAttr>(cx) {
        Some(layout) => {
            layout.strides(cx).iter().chain([&layout.offset(cx)]).filter(|&&item| item == DYNAMIC).count()
        }
        None => layout.cast::<AffineMap>(cx).map_or(0, |map| map.symbol_count(cx)),
    }
}

impl MemoryEffects for AllocLikeOp {
    fn memory_effects(self, ir: &Ir) -> List<Effect> {
        [Effect::on(*self.spec(ir), self.memref(ir))].into()
    }
}

/// Frees a buffer, and gives one of another size that starts with the same elements.
#[irdl_op(name = "memref.realloc",
    require(
        has_identity_layout(source),
        has_identity_layout(result),
        result.memory_space() == source.memory_space(),
        count(dynamic_result_size) == result.dynamic_dim_count(),
    ), format(
    $source ("(" $dynamic_result_size^ ")")? attr-dict ":" type($source) "to" type($result)))]
pub struct ReallocOp<Element: AnyType> {
    /// The old buffer, which must not be used afterwards.
    #[irdl(read, free)]
    source: Operand<And<RankedMemRefOf<Element>, Rank<1>>>,
    /// The new size, if the type does not state it.
    dynamic_result_size: Option<Operand<Index>>,
    /// What the new address is a multiple of.
    alignment: Option<Prop<Alignment>>,
    /// The new buffer.
    #[irdl(allocate, write)]
    result: Res<And<RankedMemRefOf<Element>, Rank<1>>>,
}

/// Frees a buffer on the heap.
#[irdl_op(name = "memref.dealloc", canonicalize(canonicalize::absorb_casts),
    format($memref attr-dict ":" type($memref)))]
pub struct DeallocOp {
    /// The buffer, which must not be used afterwards.
    #[irdl(free)]
    memref: Operand<AnyMemRef>,
}
