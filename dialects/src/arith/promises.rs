//! The flags that promise something about an op's numbers, and make its result poison if that is untrue.

use std::num::FpCategory;

use irdl_ir::interpreter::{Kernel, Scalar};
use irdl_ir::prelude::*;

use super::evaluate::{Float, Integer, IntegerOperation, Reading};
use super::kernels::{decode, widened};
use super::{FastMath, Overflow};

/// The number that the bits of an integer of at most 64 bits stand for.
fn value_of(reading: Reading, width: u32, bits: u64) -> i128 {
    match reading {
        Reading::Signed => Scalar::from_word(bits).signed(width).into(),
        Reading::Unsigned => bits.into(),
    }
}

/// The kernel of a sum, difference, product or left shift with the flags `nsw` and `nuw`.
pub fn without_overflow(operation: IntegerOperation, width: u32, flags: Overflow) -> Kernel {
    let mut kernel = operation.kernel(width);
    for (_, reading) in flags.promises() {
        let holds = move |operands: &[Scalar], _: &Scalar| {
            operation.fits(reading, &decode(width, &operands[0]), &decode(width, &operands[1]))
        };
        let holds_for_words = move |[lhs, rhs, _]: [u64; 3], result| {
            let value = |bits| value_of(reading, width, bits);
            let unwrapped = match operation {
                IntegerOperation::Add => Some(value(lhs) + value(rhs)),
                IntegerOperation::Sub => Some(value(lhs) - value(rhs)),
                IntegerOperation::Mul => value(lhs).checked_mul(value(rhs)),
                _ => None,
            };
            unwrapped == Some(value(result))
        };
        kernel = kernel.with_promise(holds, holds_for_words);
    }
    kernel
}

/// The kernel of a truncation with the flags `nsw` and `nuw`.
pub fn lossless_truncation(from: u32, to: u32, flags: Overflow) -> Kernel {
    let mut kernel = Reading::Signed.resize_kernel(from, to);
    for (_, reading) in flags.promises() {
        kernel = kernel.with_promise(
            move |operands, result| reading.resize(&decode(to, result), from) == decode(from, &operands[0]),
            move |[bits, ..], result| value_of(reading, from, bits) == value_of(reading, to, result),
        );
    }
    kernel
}

/// The kernel of a division or a right shift with the flag `exact`: undoing it gives back the first operand.
pub fn without_remainder(operation: IntegerOperation, width: u32) -> Kernel {
    let inverse = if operation.divides() { IntegerOperation::Mul } else { IntegerOperation::Shl };
    let holds = move |operands: &[Scalar], result: &Scalar| {
        let restored = inverse.apply(&decode(width, result), &decode(width, &operands[1]));
        restored == Some(decode::<Integer>(width, &operands[0]))
    };
    let holds_for_words = move |[lhs, rhs, _]: [u64; 3], result: u64| {
        let restored = if operation.divides() { result.wrapping_mul(rhs) } else { result << rhs };
        Scalar::from_integer(width, restored as i64).word() == lhs
    };
    operation.kernel(width).with_promise(holds, holds_for_words)
}

/// Adds the promises `nnan` and `ninf` to the kernel of a function from `count` floats to one of the same format.
pub fn with_fast_math(kernel: Kernel, kind: FloatKind, count: usize, flags: FastMath) -> Kernel {
    let forbids_nan = flags.contains(FastMath::NNAN);
    let forbids_infinity = flags.contains(FastMath::NINF);
    if !forbids_nan && !forbids_infinity {
        return kernel;
    }
    let is_allowed = move |scalar: &Scalar| match decode::<Float>(kind, scalar).category() {
        FpCategory::Nan => !forbids_nan,
        FpCategory::Infinite => !forbids_infinity,
        _ => true,
    };
    let is_finite = move |bits| widened(kind, bits).is_some_and(f64::is_finite);
    kernel.with_promise(
        move |operands, result| operands.iter().all(is_allowed) && is_allowed(result),
        move |words, result| words.into_iter().take(count).all(is_finite) && is_finite(result),
    )
}
