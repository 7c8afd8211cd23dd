//! `vector.print`, as calls of the functions in MLIR's runner library.

use irdl_dialects::arith::Reading;
use irdl_dialects::vector::{PrintOp, PrintPunctuation};
use irdl_ir::prelude::*;

use super::pick::Source;
use crate::lower::llvm::LlvmBuilder;
use crate::lower::llvm::convert::Lowerings;
use crate::lower::llvm::rows::all_indices;
use crate::lower::llvm::types::small_float;

pub(super) fn add(lowerings: &mut Lowerings<'_>) {
    lowerings.add(print);
}

fn print(op: PrintOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    if let Some(literal) = op.string_literal(b) {
        let text = literal.as_bytes(b).to_vec();
        print_text(&text, b);
        return b.replace(op, &[]);
    }
    if let Some(source) = op.source(b) {
        let ty = source.ty(b);
        if ty.is::<VectorType>(b) {
            print_vector(source, b)?;
        } else {
            print_number(b.converted(source), ty, b)?;
        }
    }
    match op.punctuation(b) {
        PrintPunctuation::NewLine => b.call("printNewline", &[]),
        PrintPunctuation::Comma => b.call("printComma", &[]),
        PrintPunctuation::Open => b.call("printOpen", &[]),
        PrintPunctuation::Close => b.call("printClose", &[]),
        _ => {}
    }
    b.replace(op, &[])
}

fn print_text(text: &[u8], b: &mut LlvmBuilder<'_, '_>) {
    let address = b.c_string(text);
    b.call("printString", &[address]);
}

fn print_vector(vector: Value, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let element = vector.ty(b).element_type_or_self(b);
    let mut source = Source::of(vector, b);
    let shape: List<i64> = if source.shape.is_empty() { [1].into() } else { source.shape.clone() };
    for (position, indices) in (0..).zip(all_indices(&shape)) {
        if position > 0 {
            b.call("printComma", &[]);
        }
        let started = indices.iter().rev().take_while(|&&index| index == 0);
        started.for_each(|_| b.call("printOpen", &[]));
        print_number(source.element(position, b), element, b)?;
        let ended = indices.iter().zip(&shape).rev().take_while(|&(index, size)| index + 1 == *size);
        ended.for_each(|_| b.call("printClose", &[]));
    }
    Ok(())
}

/// Prints a `number` whose type was `ty`. An `index` and an `i1` are unsigned.
fn print_number(number: Value, ty: Type, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    if let Some(complex) = ty.cast::<ComplexType>(b) {
        for (index, before) in [(0, b"("), (1, b",")] {
            print_text(before, b);
            print_number(b.member(number, &[index]), complex.element_type(b), b)?;
        }
        print_text(b")", b);
    } else if ty == Type::F32 {
        b.call("printF32", &[number]);
    } else if ty.is_float(b) {
        let float = b.decode_float(number, small_float(b, ty));
        let double = b.resize_float(float, Type::F64);
        b.call("printF64", &[double]);
    } else {
        let width = b.width(number.ty(b));
        ensure!((1..=64).contains(&width), "cannot be lowered to LLVM: no function prints {}", ty.display(b));
        let is_unsigned =
            ty.cast::<IntegerType>(b).is_none_or(|ty| width == 1 || ty.signedness(b) == Signedness::Unsigned);
        let (name, reading) =
            if is_unsigned { ("printU64", Reading::Unsigned) } else { ("printI64", Reading::Signed) };
        let word = b.resize(number, Type::I64, reading);
        b.call(name, &[word]);
    }
    Ok(())
}
