//! The intrinsics that copy memory, or read and write the lanes that a mask picks.

use irdl_ir::prelude::*;

use crate::llvm::hints::{AliasHints, ArgumentHints};
use crate::llvm::{PointerType, Row};

/// Copies bytes.
#[irdl_op(family(
    /// Copies bytes between places that are the same or do not overlap.
    MemcpyOp(name = "llvm.intr.memcpy"),
    /// Copies bytes between places that may overlap.
    MemmoveOp(name = "llvm.intr.memmove"),
))]
pub struct CopyOp {
    dst: Operand<PointerType>,
    src: Operand<PointerType>,
    len: Operand<SignlessInteger>,
    #[irdl(name = "isVolatile")]
    is_volatile: Prop<bool>,
    hints: Fields<AliasHints>,
    argument_hints: Fields<ArgumentHints>,
}

/// Writes one byte many times.
#[irdl_op(name = "llvm.intr.memset")]
pub struct MemsetOp {
    dst: Operand<PointerType>,
    val: Operand<I8>,
    len: Operand<SignlessInteger>,
    #[irdl(name = "isVolatile")]
    is_volatile: Prop<bool>,
    hints: Fields<AliasHints>,
    argument_hints: Fields<ArgumentHints>,
}

/// Reads adjacent elements into the lanes that a mask picks.
#[irdl_op(name = "llvm.intr.masked.load", format(
    $data "," $mask ("," $pass_thru^)? attr-dict ":" functional-type(operands, results)))]
pub struct MaskedLoadOp<T: Row<AnyType>> {
    #[irdl(read)]
    data: Operand<PointerType>,
    mask: Operand<WithElement<T, I1>>,
    /// What the other lanes get.
    pass_thru: Option<Operand<T>>,
    alignment: Prop<i32>,
    nontemporal: Flag,
    res: Res<T>,
}

/// Writes the lanes that a mask picks to adjacent elements.
#[irdl_op(name = "llvm.intr.masked.store", format(
    $value "," $data "," $mask attr-dict ":" type($value) "," type($mask) "into" qualified(type($data))))]
pub struct MaskedStoreOp<T: Row<AnyType>> {
    value: Operand<T>,
    data: Operand<PointerType>,
    mask: Operand<WithElement<T, I1>>,
    alignment: Prop<i32>,
}

/// Reads each lane that a mask picks at an address of its own.
#[irdl_op(name = "llvm.intr.masked.gather", require(ptrs.shape() == res.shape()), format(
    $ptrs "," $mask ("," $pass_thru^)? attr-dict ":" functional-type(operands, results)))]
pub struct GatherOp<T: Row<AnyType>> {
    #[irdl(read)]
    ptrs: Operand<Row<PointerType>>,
    mask: Operand<WithElement<T, I1>>,
    /// What the other lanes get.
    pass_thru: Option<Operand<T>>,
    alignment: Prop<i32>,
    res: Res<T>,
}

/// Writes each lane that a mask picks at an address of its own, from the first lane on.
#[irdl_op(name = "llvm.intr.masked.scatter", require(ptrs.shape() == value.shape()), format(
    $value "," $ptrs "," $mask attr-dict ":" type($value) "," type($mask) "into" type($ptrs)))]
pub struct ScatterOp<T: Row<AnyType>> {
    value: Operand<T>,
    ptrs: Operand<Row<PointerType>>,
    mask: Operand<WithElement<T, I1>>,
    alignment: Prop<i32>,
}

/// Reads one more element for each lane that a mask picks.
#[irdl_op(name = "llvm.intr.masked.expandload")]
pub struct ExpandLoadOp<T: Row<AnyType>> {
    ptr: Operand<PointerType>,
    mask: Operand<WithElement<T, I1>>,
    /// What the other lanes get.
    pass_thru: Operand<T>,
    argument_hints: Fields<ArgumentHints>,
    res: Res<T>,
}

/// Writes the lanes that a mask picks, with no gaps between them.
#[irdl_op(name = "llvm.intr.masked.compressstore")]
pub struct CompressStoreOp<T: Row<AnyType>> {
    value: Operand<T>,
    ptr: Operand<PointerType>,
    mask: Operand<WithElement<T, I1>>,
    argument_hints: Fields<ArgumentHints>,
}

/// Hints that an address will soon be used.
#[irdl_op(name = "llvm.intr.prefetch")]
pub struct PrefetchOp {
    addr: Operand<PointerType>,
    /// 1 if it will be written, and else 0.
    rw: Prop<i32>,
    /// From 0 to 3, how long it should stay in the cache.
    hint: Prop<i32>,
    /// 1 for data, and 0 for instructions.
    cache: Prop<i32>,
}
