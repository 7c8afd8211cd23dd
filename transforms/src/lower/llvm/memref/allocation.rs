//! Making and freeing buffers.

use irdl_dialects::arith::IntegerOperation;
use irdl_dialects::llvm;
use irdl_dialects::memref::{AllocLikeOp, AllocaOp, AllocaScopeOp, DeallocOp};
use irdl_ir::prelude::*;

use super::Descriptor;
use crate::lower::llvm::LlvmBuilder;
use crate::lower::llvm::convert::Lowerings;
use crate::lower::llvm::numbers::build;
use crate::lower::llvm::prepare::open_scope;
use crate::lower::llvm::types::pointer_into;

/// What the addresses from `malloc` are a multiple of, on a 64-bit target.
const MALLOC_ALIGNMENT: i64 = 16;

pub(super) fn add(lowerings: &mut Lowerings<'_>) {
    lowerings.add(allocate).add(free).add(|scope: AllocaScopeOp, b| {
        open_scope(b, scope);
        Ok(())
    });
}

fn allocate(op: AllocLikeOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let ty = op.memref_type(b);
    let element = b.element_type(op.memref(b));
    let sizes = b.converted_indices(&op.sizes(b));
    let (offset, strides, count) = if ty.has_identity_layout(b) {
        let (strides, count) = b.row_major(&sizes);
        (Mixed::Static(0), strides, count)
    } else {
        let (offset, strides) = stated_layout(op, b)?;
        let last: List<Mixed> = sizes.iter().map(|&size| b.add_indices(size, -1)).collect();
        let last = b.linear_index(offset, &last, &strides);
        // With a size of 0, the last element would lie before the first.
        let end = b.add_indices(last, 1);
        (offset, strides, b.combine_indices(end, IntegerOperation::MaxS, Mixed::Static(0)).into())
    };
    let pointers = if op.is::<AllocaOp>(b) {
        let count = b.index(count);
        let pointer = b.pointer_type();
        [llvm::AllocaOp::builder(count, element).alignment(op.alignment(b)).build_as(b, pointer).res(b); 2]
    } else {
        let layout = b.layout(element)?;
        let (numbers, _) = Mixed::split(&sizes);
        let least =
            numbers.into_iter().filter(|&size| size != DYNAMIC).fold(layout.size as i64, i64::saturating_mul);
        ensure!(least < i64::MAX, "allocates more bytes than any machine has");
        let bytes = b.multiply_indices(count, layout.size as i64);
        on_heap(bytes, op.alignment(b).unwrap_or(1).max(layout.alignment as i64), b)
    };
    let space = pointer_into(b, ty.into())?;
    let [allocated, aligned] = pointers.map(|pointer| b.in_space(pointer, space));
    let descriptor = Descriptor { allocated, aligned, offset, sizes, strides }.build(b);
    b.replace(op, &[descriptor])
}

/// The offset and the strides in the type. The op's symbols stand for each `?` in turn, and the offset comes first.
fn stated_layout(op: AllocLikeOp, b: &mut LlvmBuilder<'_, '_>) -> Result<(Mixed, List<Mixed>), Diagnostic> {
    let ty = op.memref_type(b);
    let symbols = op.symbol_operands(b);
    let map = ty.layout(b).and_then(|layout| layout.cast::<AffineMap>(b));
    if let Some(map) = map.filter(|_| !symbols.is_empty()) {
        let rank = ty.rank(b);
        let mut position_of = |unit: Option<usize>| {
            let mut inputs: List<Value> = (0..rank)
                .map(|dimension| {
                    irdl_dialects::arith::ConstantOp::index(b, i64::from(Some(dimension) == unit))
                })
                .collect();
            inputs.extend(symbols.iter().copied());
            let position = crate::lower::expand_affine_map(b, map, &inputs)[0];
            b.converted_index(position)
        };
        let offset = position_of(None);
        let ends: List<Mixed> = (0..rank).map(|dimension| position_of(Some(dimension))).collect();
        let strides = ends
            .into_iter()
            .map(|end| b.combine_indices(end, IntegerOperation::Sub, offset).into())
            .collect();
        return Ok((offset, strides));
    }
    let (strides, offset) = ty.strides_and_offset(b).expect("a memref that can be lowered is strided");
    let stated: List<i64> = std::iter::once(offset).chain(strides).collect();
    let unknown = stated.iter().filter(|&&number| number == DYNAMIC).count();
    ensure!(
        unknown == symbols.len(),
        "cannot be lowered to LLVM: it needs a symbol for each `?` in its layout"
    );
    let mut numbers = b.converted_indices(&Mixed::join(&stated, &symbols));
    Ok((numbers.remove(0), numbers))
}

/// The name of C's `function`, or of the `generic` one that stands for it.
fn allocator(function: &str, generic: &str, b: &LlvmBuilder<'_, '_>) -> String {
    if b.options.uses_generic_functions { format!("_mlir_memref_to_llvm_{generic}") } else { function.into() }
}

/// The allocated and the aligned pointer of a new buffer.
fn on_heap(bytes: Mixed, alignment: i64, b: &mut LlvmBuilder<'_, '_>) -> [Value; 2] {
    let pointer = b.pointer_type();
    if b.options.uses_aligned_alloc {
        // The size must be a multiple of the alignment.
        let alignment = alignment.max(MALLOC_ALIGNMENT);
        let padded = b.add_indices(bytes, alignment - 1);
        let size = b.combine_indices(padded, IntegerOperation::And, Mixed::Static(-alignment));
        let alignment = b.index(alignment);
        return [b.call_for(pointer, &allocator("aligned_alloc", "aligned_alloc", b), &[alignment, size]); 2];
    }
    let padding = if alignment > MALLOC_ALIGNMENT { alignment } else { 0 };
    let size = b.add_indices(bytes, padding);
    let size = b.index(size);
    let allocated = b.call_for(pointer, &allocator("malloc", "alloc", b), &[size]);
    if padding == 0 {
        return [allocated; 2];
    }
    let index = b.index_type();
    let address = build!(b, PtrToIntOp(allocated) as index);
    let negated = b.combine_indices(Mixed::Static(0), IntegerOperation::Sub, address.into());
    let gap = b.combine_with(negated, IntegerOperation::And, alignment - 1);
    [allocated, b.advance(allocated, Type::I8, gap)]
}

fn free(op: DeallocOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let allocated = Descriptor::start_of(op.memref(b), b)?.allocated;
    let allocated = b.in_space(allocated, b.pointer_type());
    b.call(&allocator("free", "free", b), &[allocated]);
    b.replace(op, &[])
}
