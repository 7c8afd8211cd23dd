//! How LLVM spells names, types and constants.

use std::fmt::Write;

use irdl_dialects::llvm::{ArrayType, FastMath, Filling, FuncType, PointerType, StructType, VoidType};
use irdl_ir::prelude::*;

use super::Text;
use crate::target::constant::{Constant, Numbers, part_count, part_type};

/// The most numbers that are written for one constant whose attribute has only one.
const MOST_REPEATED: u64 = 1 << 28;

/// `bytes` between quotes, with all but plain characters escaped.
pub fn quoted(bytes: &[u8]) -> String {
    let mut text = String::from('"');
    for &byte in bytes {
        if (b' '..=b'~').contains(&byte) && byte != b'"' && byte != b'\\' {
            text.push(byte.into());
        } else {
            let _ = write!(text, "\\{byte:02X}");
        }
    }
    text + "\""
}

pub fn symbol(cx: &Context, name: StringAttr) -> String {
    let bytes = name.as_bytes(cx);
    let is_plain = bytes.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_.$".contains(byte));
    if is_plain && !bytes[0].is_ascii_digit() {
        format!("@{}", name.as_str(cx))
    } else {
        format!("@{}", quoted(bytes))
    }
}

pub fn alignment(bytes: Option<i64>) -> String {
    bytes.filter(|&bytes| bytes > 0).map(|bytes| format!(", align {bytes}")).unwrap_or_default()
}

/// The flags, each with a space after it.
pub fn fastmath(flags: FastMath) -> String {
    if flags == FastMath::NONE { String::new() } else { flags.to_string().replace(',', "") + " " }
}

pub fn types(cx: &Context, all: &[Type]) -> Text {
    Ok(all.iter().map(|&member| ty(cx, member)).collect::<Result<Vec<_>, _>>()?.join(", "))
}

pub fn ty(cx: &Context, subject: Type) -> Text {
    let float = subject.cast::<FloatType>(cx).map(|float| float.kind(cx));
    Ok(if let Some(integer) = subject.cast::<IntegerType>(cx).filter(|integer| integer.width(cx) > 0) {
        format!("i{}", integer.width(cx))
    } else if let Some(name) = float.and_then(float_name) {
        name.into()
    } else if let Some(pointer) = subject.cast::<PointerType>(cx) {
        match pointer.address_space(cx) {
            0 => "ptr".into(),
            space => format!("ptr addrspace({space})"),
        }
    } else if let Some(vector) = subject.cast::<VectorType>(cx).filter(|vector| vector.rank(cx) == 1) {
        let scale = if vector.is_scalable(cx) { "vscale x " } else { "" };
        format!("<{scale}{} x {}>", vector.shape(cx)[0], ty(cx, vector.element_type(cx))?)
    } else if let Some(array) = subject.cast::<ArrayType>(cx) {
        format!("[{} x {}]", array.length(cx), ty(cx, array.element_type(cx))?)
    } else if let Some(record) = subject.cast::<StructType>(cx) {
        let [open, close] = brackets(cx, subject);
        format!("{open}{}{close}", types(cx, &record.fields(cx))?)
    } else if let Some(function) = subject.cast::<FuncType>(cx) {
        let inputs = function.inputs(cx);
        format!("{} ({}{})", ty(cx, function.result(cx))?, types(cx, &inputs)?, ellipsis(cx, function))
    } else if subject.is::<VoidType>(cx) {
        "void".into()
    } else {
        bail!("uses {}, which LLVM does not have", subject.display(cx));
    })
}

/// What ends the parameters of a variadic function.
pub fn ellipsis(cx: &Context, function: FuncType) -> &'static str {
    match (function.is_variadic(cx), function.inputs(cx).is_empty()) {
        (false, _) => "",
        (true, true) => "...",
        (true, false) => ", ...",
    }
}

fn float_name(kind: FloatKind) -> Option<&'static str> {
    Some(match kind {
        FloatKind::F16 => "half",
        FloatKind::BF16 => "bfloat",
        FloatKind::F32 => "float",
        FloatKind::F64 => "double",
        FloatKind::F80 => "x86_fp80",
        FloatKind::F128 => "fp128",
        _ => return None,
    })
}

fn brackets(cx: &Context, aggregate: Type) -> [&'static str; 2] {
    match aggregate.cast::<StructType>(cx) {
        Some(record) if record.is_packed(cx) => ["<{ ", " }>"],
        Some(_) => ["{ ", " }"],
        None if aggregate.is::<VectorType>(cx) => ["<", ">"],
        None => ["[", "]"],
    }
}

/// Adds `value`, of type `subject`, to `text`.
pub fn constant(cx: &Context, value: &Constant<'_>, subject: Type, text: &mut String) -> Verified {
    match (value, part_count(cx, subject)) {
        (Constant::Filled(Filling::Zero), _) | (_, Some(0)) => *text += "zeroinitializer",
        (Constant::Filled(Filling::Undef), _) => *text += "undef",
        (Constant::Filled(Filling::Poison), _) => *text += "poison",
        (&Constant::Address(name), _) => *text += &symbol(cx, name),
        (Constant::Numbers(numbers), None) => number(cx, numbers, subject, text),
        (Constant::Numbers(numbers), _) if numbers.are_zero() => *text += "zeroinitializer",
        (_, count) => return aggregate(cx, value, subject, count.unwrap_or(0), text),
    }
    Ok(())
}

fn aggregate(cx: &Context, value: &Constant<'_>, subject: Type, count: i64, text: &mut String) -> Verified {
    if let Constant::Numbers(numbers) = value {
        let bytes = numbers.as_memory(cx, subject);
        if let Some(bytes) = bytes.filter(|_| subject == *ArrayType::new(cx, count, Type::I8)) {
            *text += &format!("c{}", quoted(bytes));
            return Ok(());
        }
        let is_short = irdl_dialects::llvm::DataLayout::of(cx, subject)
            .is_some_and(|layout| layout.size <= MOST_REPEATED);
        ensure!(
            bytes.is_some() || is_short,
            "has a constant of more than {MOST_REPEATED} bytes that is spelled out"
        );
    }
    ensure!(!subject.cast::<VectorType>(cx).is_some_and(|it| it.is_scalable(cx)), "has a scalable constant");
    let [open, close] = brackets(cx, subject);
    *text += open;
    let mut spelled = (subject, String::new());
    for index in 0..count {
        let member = part_type(cx, subject, index);
        if spelled.0 != member {
            spelled = (member, ty(cx, member)? + " ");
        }
        *text += if index == 0 { "" } else { ", " };
        *text += &spelled.1;
        constant(cx, &value.part(cx, subject, index), member, text)?;
    }
    *text += close;
    Ok(())
}

/// Floats are written as their bits. For a `float`, LLVM wants those of the equal `double`.
fn number(cx: &Context, numbers: &Numbers<'_>, subject: Type, text: &mut String) {
    let bits = numbers.bits();
    let width = subject.bit_width(cx).unwrap_or(64);
    let _ = match subject.cast::<FloatType>(cx).map(|float| float.kind(cx)) {
        Some(FloatKind::F16) => write!(text, "0xH{bits:04X}"),
        Some(FloatKind::BF16) => write!(text, "0xR{bits:04X}"),
        Some(FloatKind::F80) => write!(text, "0xK{bits:020X}"),
        Some(FloatKind::F128) => write!(text, "0xL{:032X}", bits.rotate_left(64)),
        Some(FloatKind::F32) if f32::from_bits(bits as u32).is_nan() => {
            write!(text, "0x{:016X}", bits >> 31 << 63 | 0x7FF << 52 | (bits & 0x7F_FFFF) << 29)
        }
        Some(FloatKind::F32) => write!(text, "0x{:016X}", f64::from(f32::from_bits(bits as u32)).to_bits()),
        Some(_) => write!(text, "0x{bits:016X}"),
        None if width == 1 => write!(text, "{}", bits & 1 == 1),
        None if width <= 128 => write!(text, "{}", (bits as i128) << (128 - width) >> (128 - width)),
        None => write!(
            text,
            "{}",
            BigInt::from_signed_bytes_le(numbers.first()) & ((BigInt::from(1) << width) - 1)
        ),
    };
}
