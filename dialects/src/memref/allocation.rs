//! The ops that allocate and free buffers.

use irdl_ir::prelude::*;

use super::canonicalize;
use super::layout::{Alignment, verify_identity_layouts, verify_same_space};
use crate::mixed::Mixed;
use crate::shape;
use crate::sizes::ResultSizes;

/// Makes a buffer whose contents are undefined.
#[irdl_op(implements(ResultSizes, MemoryEffects), verify, name_results, spec_type = EffectKind,
    canonicalize(canonicalize::erase_unread_allocation, canonicalize::refine_allocation),
    format("(" $dynamic_sizes ")" ("" "[" $symbol_operands^ "]")? attr-dict ":" type($memref)),
    family(
        /// Allocates a buffer on the heap.
        AllocOp(name = "memref.alloc", spec = EffectKind::Allocate),
        /// Allocates a buffer that is freed when the nearest allocation scope ends.
        AllocaOp(name = "memref.alloca", implements(SlotAllocation, ScopedAllocation), spec = EffectKind::AllocateOnStack),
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

    fn verify(self, ir: &Ir) -> Verified {
        let ty = self.memref_type(ir);
        let given = self.symbol_operands_uses(ir).len();
        shape::verify_dynamic_sizes(ir, ty, self.dynamic_sizes_uses(ir).len())?;
        let needed = ty.layout(ir).map_or(0, |layout| symbol_count(ir, layout));
        ensure!(
            given == needed,
            "needs {needed} symbols for the layout of {}, but has {given}",
            ty.display(ir)
        );
        let may_be_scope = |op: Op| op.has_trait::<AllocationScope>(ir) || !op.is_registered(ir);
        ensure!(
            self.is::<AllocOp>(ir) || self.ancestors(ir).any(may_be_scope),
            "must stand in an op that frees it, such as a function"
        );
        Ok(())
    }

    fn name_results(self, ir: &Ir, namer: &mut Namer) {
        namer.name(self.memref(ir), if self.is::<AllocOp>(ir) { "alloc" } else { "alloca" });
    }
}

fn symbol_count(cx: &Context, layout: Attribute) -> usize {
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
#[irdl_op(name = "memref.realloc", verify, format(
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

impl ReallocOp {
    fn verify(self, ir: &Ir) -> Verified {
        let source = self.source_type(ir);
        let result = self.result_type(ir);
        verify_identity_layouts(ir, [*source, *result])?;
        verify_same_space(ir, source, result)?;
        shape::verify_dynamic_sizes(ir, result, self.dynamic_result_size(ir).iter().len())
    }
}

/// Frees a buffer on the heap.
#[irdl_op(name = "memref.dealloc", canonicalize(canonicalize::absorb_casts),
    format($memref attr-dict ":" type($memref)))]
pub struct DeallocOp {
    /// The buffer, which must not be used afterwards.
    #[irdl(free)]
    memref: Operand<AnyMemRef>,
}
