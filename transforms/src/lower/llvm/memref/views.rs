//! The ops that give a buffer another descriptor.

use irdl_dialects::arith::Reading;
use irdl_dialects::llvm::{self, PointerType};
use irdl_dialects::memref::*;
use irdl_dialects::vector::TypeCastOp;
use irdl_ir::builtin::UnrealizedConversionCastOp;
use irdl_ir::prelude::*;

use super::Descriptor;
use super::unranked::Unranked;
use crate::lower::llvm::LlvmBuilder;
use crate::lower::llvm::convert::Lowerings;
use crate::lower::llvm::types::pointer_into;

pub(super) fn add(lowerings: &mut Lowerings<'_>) {
    lowerings
        .add(cast)
        .add(space_cast)
        .add(reinterpret)
        .add(transpose)
        .add(view)
        .add(reshape)
        .add(as_vectors)
        .add(assume_alignment)
        .add(distinct);
}

pub fn add_cast_to_pointer(lowerings: &mut Lowerings<'_>) {
    lowerings.add_if(is_cast_to_pointer, first_address);
}

fn cast(op: CastOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let source = op.source(b);
    let dest = op.dest(b);
    let converted = match [source, dest].map(|memref| memref.ty(b).is::<MemRefType>(b)) {
        [false, true] => {
            let address = Unranked::of(source, b).descriptor;
            b.load(address, b.type_for(dest))
        }
        [true, false] if may_outlive_iteration(dest, b) => Unranked::of(source, b).copied(b).build(b),
        [true, false] => Unranked::of(source, b).build(b),
        _ => b.converted(source),
    };
    b.replace(op, &[converted])
}

/// Whether the unranked `memref` may be used after its op has run again, which would overwrite a shared descriptor.
fn may_outlive_iteration(memref: Value, ir: &Ir) -> bool {
    memref.users(ir).any(|user| {
        let hands_on =
            user.has_trait::<Terminator>(ir) || !user.regions(ir).is_empty() || user.is::<StoreOp>(ir);
        hands_on
            || user.is::<UnrealizedConversionCastOp>(ir)
            || user.result_types(ir).any(|ty| ty.is::<UnrankedMemRefType>(ir))
    })
}

fn space_cast(op: MemorySpaceCastOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let source = op.source(b);
    let ty: BaseMemRefType = op.dest(b).ty(b).cast(b).expect("the result is a memref");
    let pointer = pointer_into(b, ty)?;
    let is_ranked = ty.is::<MemRefType>(b);
    let mut fields = if is_ranked { Descriptor::of(source, b) } else { Descriptor::start_of(source, b)? };
    fields.allocated = b.in_space(fields.allocated, pointer);
    fields.aligned = b.in_space(fields.aligned, pointer);
    let moved = if is_ranked {
        fields.build(b)
    } else {
        let copy = Unranked::of(source, b).copied(b);
        copy.set_start(&fields, b);
        copy.build(b)
    };
    b.replace(op, &[moved])
}

fn reinterpret(op: ReinterpretCastOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let slice = op.slice(b);
    let fields = Descriptor {
        offset: b.converted_index(slice.offsets[0]),
        sizes: b.converted_indices(&slice.sizes),
        strides: b.converted_indices(&slice.strides),
        ..Descriptor::start_of(op.source(b), b)?
    };
    let descriptor = fields.build(b);
    b.replace(op, &[descriptor])
}

fn transpose(op: TransposeOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let source = Descriptor::of(op.r#in(b), b);
    let order: List<usize> =
        op.permutation(b).results(b).iter().filter_map(|result| result.as_dim(b)).collect();
    let [sizes, strides] =
        [&source.sizes, &source.strides].map(|list| order.iter().map(|&at| list[at]).collect());
    let descriptor = Descriptor { sizes, strides, ..source }.build(b);
    b.replace(op, &[descriptor])
}

/// Replaces `op` with a view of the row-major elements that start at the element of `source` at `indices`.
fn replace_with_elements_at(
    op: Op,
    source: Value,
    indices: &[Mixed],
    sizes: List<Mixed>,
    b: &mut LlvmBuilder<'_, '_>,
) -> Verified {
    let fields = Descriptor::of(source, b);
    let aligned = fields.address(b.element_type(source), indices, b);
    let descriptor = Descriptor::row_major([fields.allocated, aligned], sizes, b).build(b);
    b.replace(op, &[descriptor])
}

fn view(op: ViewOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let shift = b.converted_index(op.byte_shift(b));
    let sizes = b.converted_indices(&Mixed::join(op.result_type(b).shape(b), &op.sizes(b)));
    replace_with_elements_at(*op, op.source(b), &[shift], sizes, b)
}

/// The rows of a vector are padded to a power of two, and those of the memref are not.
fn as_vectors(op: TypeCastOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let size_of = |memref: Value| {
        let count = memref.ty(b).cast::<MemRefType>(b).and_then(|ty| ty.element_count(b)).unwrap_or(0);
        b.layout(b.element_type(memref)).map(|layout| layout.size.saturating_mul(count))
    };
    let has_one_row =
        op.result_type(b).element_type(b).cast::<VectorType>(b).is_some_and(|ty| ty.rank(b) <= 1);
    let is_same_layout = has_one_row || size_of(op.memref(b))? == size_of(op.result(b))?;
    ensure!(
        is_same_layout,
        "cannot be lowered to LLVM, which pads each row of a vector to a power of two bytes"
    );
    let sizes = Mixed::join(op.result_type(b).shape(b), &[]);
    replace_with_elements_at(*op, op.memref(b), &[], sizes, b)
}

fn reshape(op: ReshapeOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let start = Descriptor::start_of(op.source(b), b)?;
    let shape = Descriptor::of(op.shape(b), b);
    let number = b.element_type(op.shape(b));
    let Some(ty) = op.result(b).ty(b).cast::<MemRefType>(b) else {
        let bytes = b.layout(number)?.size as i64;
        ensure!(
            b.index_type() == Type::I64 && bytes <= 8,
            "can give an unranked memref only sizes of 64 bits"
        );
        let result = Unranked::reserve(b.index(shape.sizes[0]), b);
        result.set_start(&start, b);
        let given = shape.address(number, &[], b);
        let arguments = [result.rank, b.in_space(given, b.pointer_type()), b.index(bytes), result.sizes(b)];
        b.call("irdl.reshape", &arguments);
        let result = result.build(b);
        return b.replace(op, &[result]);
    };
    let mut sizes = List::new();
    for (dimension, stated) in (0..).zip(List::from(ty.shape(b))) {
        let address = shape.address(number, &[Mixed::Static(dimension)], b);
        let size = b.load(address, number);
        let size = b.resize(size, b.index_type(), Reading::Signed);
        sizes.push(if stated == DYNAMIC { size.into() } else { Mixed::Static(stated) });
    }
    let (strides, _) = b.row_major(&sizes);
    let descriptor = Descriptor { sizes, strides, ..start }.build(b);
    b.replace(op, &[descriptor])
}

fn assume_alignment(op: AssumeAlignmentOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let memref = op.memref(b);
    let first = Descriptor::start_of(memref, b)?.address(b.element_type(memref), &[], b);
    let alignment = b.index(i64::from(op.alignment(b)));
    let always = b.integer(Type::I1, 1);
    let tags = List::from([StringAttr::new(b, "align")]);
    llvm::AssumeOp::builder(always, &[[first, alignment].into()]).op_bundle_tags(tags).build(b);
    b.replace(op, &[memref])
}

fn distinct(op: DistinctObjectsOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    b.replace(op, &op.memrefs(b))
}

/// Such a cast means the address of the first element, as it does to the interpreter.
pub fn is_cast_to_pointer(op: UnrealizedConversionCastOp, ir: &Ir) -> bool {
    let (&[input], &[output]) = (&op.inputs(ir)[..], &op.outputs(ir)[..]) else { return false };
    input.ty(ir).is::<BaseMemRefType>(ir) && output.ty(ir).is::<PointerType>(ir)
}

fn first_address(op: UnrealizedConversionCastOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let memref = op.inputs(b)[0];
    let first = Descriptor::start_of(memref, b)?.address(b.element_type(memref), &[], b);
    let first = b.in_space(first, op.outputs(b)[0].ty(b));
    b.replace(op, &[first])
}
