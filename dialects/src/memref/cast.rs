//! The ops that give the same buffer under another type, or with a promise about it.

use irdl_ir::prelude::*;

use super::Alignment;
use super::canonicalize;
use crate::shape;

/// Gives the same buffer under a type that says more, or less, about its shape and layout.
#[irdl_op(name = "memref.cast", traits(NoEffects), implements(Speculatable),
    require(source.can_cast_to(dest)), fold,
    canonicalize(canonicalize::skip_inner_cast),
    format($source attr-dict ":" type($source) "to" type($dest)))]
pub struct CastOp {
    /// The buffer.
    #[irdl(viewed)]
    source: Operand<AnyMemRef>,
    /// The same buffer.
    #[irdl(printed = "cast")]
    dest: Res<AnyMemRef>,
}

impl CastOp {
    /// `memref` as a value of type `ty`, through a new cast if its own type differs.
    pub fn if_needed(rewriter: &mut Rewriter<'_>, memref: Value, ty: impl Into<Type>) -> Value {
        let ty = ty.into();
        if memref.ty(rewriter) == ty {
            memref
        } else {
            Self::builder(memref).build_as(rewriter, ty).dest(rewriter)
        }
    }

    /// The source of the cast that defines `memref`, if its type says all that the cast's does; else
    /// `memref`.
    pub fn most_static(ir: &Ir, memref: Value) -> Value {
        match memref.defined_by::<Self>(ir) {
            Some(cast) if cast.only_forgets(ir) => cast.source(ir),
            _ => memref,
        }
    }

    /// Whether each stride, size and offset that the result's type states is stated by the source's too.
    pub(super) fn only_forgets(self, ir: &Ir) -> bool {
        let numbers = |ty: BaseMemRefType| {
            let (mut numbers, offset) = ty.cast::<MemRefType>(ir)?.strides_and_offset(ir)?;
            numbers.extend(ty.shape(ir)?.iter().copied().chain([offset]));
            Some(numbers)
        };
        let Some(stated) = numbers(self.dest_type(ir)) else { return false };
        numbers(self.source_type(ir)).is_some_and(|known| shape::is_implied_by(&stated, &known))
    }
}

/// Gives the same buffer as another memory space sees it.
#[irdl_op(name = "memref.memory_space_cast", traits(Pure),
    require(
        dest.shape() == source.shape(),
        dest.element_type() == source.element_type(),
        layout(dest) == layout(source),
    ), fold,
    canonicalize(canonicalize::skip_inner_space_cast),
    format($source attr-dict ":" type($source) "to" type($dest)))]
pub struct MemorySpaceCastOp {
    /// The buffer.
    #[irdl(viewed)]
    source: Operand<AnyMemRef>,
    /// The same buffer.
    #[irdl(printed = "memspacecast")]
    dest: Res<AnyMemRef>,
}

fn layout(cx: &Context, memref: BaseMemRefType) -> Option<Attribute> {
    memref.cast::<MemRefType>(cx)?.layout(cx)
}

/// Gives the same buffer, with the promise that its address is aligned.
#[irdl_op(name = "memref.assume_alignment", traits(Pure), fold,
    format($memref "," $alignment attr-dict ":" type($memref)))]
pub struct AssumeAlignmentOp<T: AnyRankedMemRef> {
    /// The buffer.
    #[irdl(viewed)]
    memref: Operand<T>,
    /// What its address is a multiple of.
    alignment: Prop<Alignment<i32>>,
    /// The same buffer.
    #[irdl(printed = "assume_align")]
    result: Res<T>,
}

/// Gives the same buffers, with the promise that no two of them overlap.
#[irdl_op(name = "memref.distinct_objects", traits(Pure), format($memrefs attr-dict ":" type($memrefs)))]
pub struct DistinctObjectsOp<Types: RangeOf<AnyRankedMemRef, AtLeast<1>>> {
    /// The buffers.
    memrefs: Operands<Types>,
    /// The same buffers.
    results: Results<Types>,
}
