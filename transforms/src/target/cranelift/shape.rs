//! How a value of each LLVM type is held in Cranelift's.
//!
//! - An integer is in the next wider of Cranelift's, and the bits above its width are zero.
//! - A 16-bit float is in an `i16`.
//! - A vector is *packed* into 128-bit registers if it fills them exactly. Any other has one value for each lane.
//! - A struct or an array has the values of its members.

use cranelift_codegen::ir::{self as clif, types};
use irdl_dialects::llvm::{self, ArrayType, DataLayout, PointerType, StructType};
use irdl_ir::prelude::*;

const REGISTER_BITS: usize = 128;
/// The most values that hold one of LLVM's. Every op on it is unrolled, so its code grows with this.
const MOST_PARTS: u64 = 1 << 20;

/// A kind of number. A pointer is an integer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Number {
    Integer(u32),
    Half(FloatKind),
    Single,
    Double,
}

impl Number {
    pub const WORD: Self = Self::Integer(64);

    fn of(cx: &Context, ty: Type) -> Option<Self> {
        match ty {
            Type::F32 => Some(Self::Single),
            Type::F64 => Some(Self::Double),
            Type::F16 => Some(Self::Half(FloatKind::F16)),
            Type::BF16 => Some(Self::Half(FloatKind::BF16)),
            _ if ty.is::<PointerType>(cx) => Some(Self::WORD),
            _ => Some(ty.cast::<IntegerType>(cx)?.width(cx))
                .filter(|width| (1..=128).contains(width))
                .map(Self::Integer),
        }
    }

    pub fn width(self) -> u32 {
        match self {
            Self::Integer(width) => width,
            Self::Half(_) => 16,
            Self::Single => 32,
            Self::Double => 64,
        }
    }

    /// The type that holds one.
    pub fn holder(self) -> clif::Type {
        match self {
            Self::Single => types::F32,
            Self::Double => types::F64,
            _ => integer_holder(self.width()),
        }
    }

    /// Whether it has all the bits of its holder.
    pub fn fills_holder(self) -> bool {
        self.width() == self.holder().bits()
    }
}

pub fn integer_holder(width: u32) -> clif::Type {
    clif::Type::int(width.next_power_of_two().max(8) as u16).expect("no integer has more than 128 bits")
}

/// A number, or a vector of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    pub number: Number,
    pub lanes: usize,
}

impl Shape {
    pub fn of(cx: &Context, ty: Type) -> Result<Self, Diagnostic> {
        let lanes = match ty.cast::<VectorType>(cx) {
            Some(vector) if vector.is_scalable(cx) || vector.rank(cx) != 1 => None,
            Some(vector) => vector.element_count(cx).filter(|&lanes| lanes <= MOST_PARTS),
            None => Some(1),
        };
        let Some((number, lanes)) = Number::of(cx, ty.element_type_or_self(cx)).zip(lanes) else {
            return Err(Diagnostic::error(format!(
                "cannot be compiled: Cranelift has nothing to hold {}",
                ty.display(cx)
            ))
            .help("use `--emit=llvm`, or `--run` without `--native`"));
        };
        Ok(Self { number, lanes: lanes as usize })
    }

    /// The type of its registers, if it is packed.
    pub fn register(self) -> Option<clif::Type> {
        let width = self.number.width() as usize;
        let has_lanes =
            self.number.fills_holder() && width < REGISTER_BITS && !matches!(self.number, Number::Half(_));
        if !has_lanes || !(self.lanes * width).is_multiple_of(REGISTER_BITS) {
            return None;
        }
        self.number.holder().by((REGISTER_BITS / width) as u32)
    }

    /// The type of the values that hold it, and their count.
    pub fn parts(self) -> (clif::Type, usize) {
        match self.register() {
            Some(register) => (register, self.lanes / register.lane_count() as usize),
            None => (self.number.holder(), self.lanes),
        }
    }
}

/// The types of the members of `ty`, if it is a struct or an array.
pub fn member_types(cx: &Context, ty: Type) -> Result<Option<Vec<Type>>, Diagnostic> {
    let Some(count) = llvm::member_count(cx, ty) else { return Ok(None) };
    let is_small = count as u64 <= MOST_PARTS && layout_of(cx, ty)?.size <= 16 * MOST_PARTS;
    ensure!(is_small, "cannot be compiled: {} is too large to be a value", ty.display(cx));
    Ok(Some((0..count).filter_map(|index| llvm::member_type(cx, ty, index)).collect()))
}

/// The numbers and vectors in a `ty`, through all its members.
pub fn leaves(cx: &Context, ty: Type, found: &mut Vec<Shape>) -> Verified {
    match member_types(cx, ty)? {
        Some(members) => members.into_iter().try_for_each(|member| leaves(cx, member, found)),
        None => Shape::of(cx, ty).map(|shape| found.push(shape)),
    }
}

pub fn layout_of(cx: &Context, ty: Type) -> Result<DataLayout, Diagnostic> {
    DataLayout::of(cx, ty).ok_or_else(|| Diagnostic::error(format!("needs the size of {}", ty.display(cx))))
}

/// The byte at which each member of a struct or an array starts.
pub fn member_offsets(cx: &Context, ty: Type) -> Result<Box<dyn Iterator<Item = u64>>, Diagnostic> {
    layout_of(cx, ty)?;
    if let Some(array) = ty.cast::<ArrayType>(cx) {
        let stride = layout_of(cx, array.element_type(cx))?.size;
        return Ok(Box::new((0..array.length(cx) as u64).map(move |index| index * stride)));
    }
    let fields = ty.cast::<StructType>(cx).and_then(|record| DataLayout::of_fields(cx, record));
    Ok(Box::new(fields.map(|(_, offsets)| offsets).unwrap_or_default().into_iter()))
}
