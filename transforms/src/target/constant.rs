//! The value of a constant or of a global, in one form for both back ends.
//!
//! A back end walks the type, and asks for each member in turn until it comes to a number. The bytes of weights are
//! never copied on the way.

use std::borrow::Cow;
use std::rc::Rc;

use irdl_dialects::llvm::{self, ArrayType, Filling, StructType};
use irdl_ir::SparseElementsAttr;
use irdl_ir::prelude::*;

/// The most members that an aggregate may have if the ops in a global's region fill it one by one.
const MOST_MEMBERS: i64 = 1 << 20;

#[derive(Clone)]
pub enum Constant<'a> {
    Filled(Filling),
    Numbers(Numbers<'a>),
    Members(Vec<Constant<'a>>),
    /// The address of this symbol.
    Address(StringAttr),
}

/// Numbers in a row, with the lowest byte first. If there are too few, they repeat.
#[derive(Clone)]
pub struct Numbers<'a> {
    bytes: Rc<Cow<'a, [u8]>>,
    /// The bytes of one.
    stride: usize,
    /// How many are skipped.
    start: usize,
}

impl Numbers<'_> {
    /// The bytes of the first number.
    pub fn first(&self) -> &[u8] {
        let start = self.start * self.stride % self.bytes.len().max(1);
        self.bytes.get(start..start + self.stride).unwrap_or_default()
    }

    /// The first number, if it has at most 128 bits.
    pub fn bits(&self) -> u128 {
        self.first().iter().take(16).rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte))
    }

    /// The bytes of a `ty`, if it has no padding and no number is repeated.
    pub fn as_memory(&self, cx: &Context, ty: Type) -> Option<&[u8]> {
        let size = llvm::DataLayout::of(cx, ty)?.size as usize;
        let start = self.start * self.stride;
        let has_whole_bytes = number_width(cx, ty) == Some(8 * self.stride as u64);
        self.bytes
            .get(start..start + size)
            .filter(|_| has_whole_bytes && size == number_count(cx, ty) * self.stride)
    }

    /// Whether all are the same number.
    #[cfg(feature = "native")]
    pub fn are_equal(&self) -> bool {
        self.bytes.len() == self.stride
    }

    pub fn are_zero(&self) -> bool {
        self.bytes.len() <= 2 * self.stride && self.bytes.iter().all(|&byte| byte == 0)
    }
}

/// How many members or lanes `ty` has, unless it is a single number.
pub fn part_count(cx: &Context, ty: Type) -> Option<i64> {
    ty.cast::<VectorType>(cx)
        .map(|vector| vector.shape(cx).iter().product())
        .or_else(|| llvm::member_count(cx, ty))
}

/// The type of one of those.
pub fn part_type(cx: &Context, ty: Type, index: i64) -> Type {
    llvm::member_type(cx, ty, index).unwrap_or_else(|| ty.element_type_or_self(cx))
}

/// How many numbers are in a `ty` whose parts are all alike.
fn number_count(cx: &Context, ty: Type) -> usize {
    part_count(cx, ty).map_or(1, |count| {
        if count == 0 { 0 } else { count as usize * number_count(cx, part_type(cx, ty, 0)) }
    })
}

fn number_width(cx: &Context, ty: Type) -> Option<u64> {
    match ty.cast::<ArrayType>(cx) {
        Some(array) => number_width(cx, array.element_type(cx)),
        None if ty.is::<StructType>(cx) => number_width(cx, llvm::member_type(cx, ty, 0)?),
        None => llvm::bit_width(cx, ty.element_type_or_self(cx)),
    }
}

impl<'a> Constant<'a> {
    fn numbers(bytes: impl Into<Cow<'a, [u8]>>, stride: usize) -> Self {
        Self::Numbers(Numbers { bytes: Rc::new(bytes.into()), stride, start: 0 })
    }

    /// What a global holds at the start.
    pub fn of_global(ir: &'a Ir, global: llvm::GlobalOp) -> Result<Self, Diagnostic> {
        if let Some(value) = global.value(ir) {
            return Self::of_attribute(ir, value, global.global_type(ir));
        }
        let Some(result) = global.computed_value(ir) else { return Ok(Self::Filled(Filling::Zero)) };
        let mut known = foldhash::HashMap::<Value, Self>::default();
        for op in global.initializer(ir).ops(ir).filter(|op| !op.is::<llvm::ReturnOp>(ir)) {
            let mut take = |value: Value| {
                let constant = if value.single_use(ir).is_some() {
                    known.remove(&value)
                } else {
                    known.get(&value).cloned()
                };
                constant.expect("a value is defined before it is used")
            };
            let constant = match op.cast::<llvm::InsertValueOp>(ir) {
                Some(insertion) => {
                    let mut whole = take(insertion.container(ir));
                    whole.insert(
                        ir,
                        insertion.res(ir).ty(ir),
                        &insertion.position(ir),
                        take(insertion.value(ir)),
                    )?;
                    whole
                }
                None => Self::of_op(ir, op)
                    .ok_or_else(|| op.error(ir, "cannot be a part of a global's value"))??,
            };
            known.insert(op.result_at(ir, 0), constant);
        }
        Ok(known.remove(&result).expect("a value is defined before it is used"))
    }

    /// The result of `op`, if that needs no computing.
    pub fn of_op(ir: &'a Ir, op: Op) -> Option<Result<Self, Diagnostic>> {
        Some(match_op!(op, ir, {
            op: llvm::ConstantOp => Self::of_attribute(ir, op.value(ir), op.res(ir).ty(ir)),
            op: llvm::FilledOp => Ok(Self::Filled(*op.spec(ir))),
            op: llvm::AddressOfOp => Ok(Self::Address(op.global_name(ir))),
            op: llvm::StepVectorOp => {
                let count = part_count(ir, op.res(ir).ty(ir)).unwrap_or(0);
                Ok(Self::numbers((0..count).flat_map(i64::to_le_bytes).collect::<Vec<u8>>(), 8))
            },
            _ => return None,
        }))
    }

    fn of_attribute(cx: &'a Context, value: Attribute, ty: Type) -> Result<Self, Diagnostic> {
        if let Some(integer) = value.cast::<IntegerAttr>(cx) {
            let integer = integer.value(cx);
            let mut bytes = integer.to_signed_bytes_le();
            let stride = ty.bit_width(cx).unwrap_or(0).div_ceil(8) as usize;
            bytes.resize(stride, if integer < BigInt::ZERO { 0xFF } else { 0 });
            Ok(Self::numbers(bytes, stride))
        } else if let Some(float) = value.cast::<FloatAttr>(cx) {
            Ok(Self::numbers(float.bits(cx).to_le_bytes().to_vec(), 16))
        } else if let Some(text) = value.cast::<StringAttr>(cx) {
            Ok(Self::numbers(text.as_bytes(cx), 1))
        } else if let Some(members) = value.cast::<ArrayAttr>(cx) {
            let member = |(index, &member)| Self::of_attribute(cx, member, part_type(cx, ty, index));
            (0..).zip(members.elements(cx)).map(member).collect::<Result<_, _>>().map(Self::Members)
        } else {
            let elements: ElementsAttr = value.cast(cx).expect("the op's verifier allows nothing else");
            let (bytes, stride) = element_bytes(cx, elements)?;
            Ok(Self::numbers(bytes, stride))
        }
    }

    /// The member or the lane at `index` of this constant, whose type is `ty`.
    pub fn part(&self, cx: &Context, ty: Type, index: i64) -> Self {
        match self {
            Self::Members(members) => members[index as usize].clone(),
            Self::Numbers(numbers) => {
                let start = numbers.start + index as usize * number_count(cx, part_type(cx, ty, index));
                Self::Numbers(Numbers { start, ..numbers.clone() })
            }
            Self::Filled(_) | Self::Address(_) => self.clone(),
        }
    }

    fn insert(&mut self, cx: &Context, ty: Type, position: &[i64], member: Self) -> Verified {
        let Some((&index, inner)) = position.split_first() else {
            *self = member;
            return Ok(());
        };
        if !matches!(self, Self::Members(_)) {
            let count = part_count(cx, ty).unwrap_or(0);
            ensure!(count <= MOST_MEMBERS, "fills an array of more than {MOST_MEMBERS} members one by one");
            *self = Self::Members((0..count).map(|index| self.part(cx, ty, index)).collect());
        }
        let Self::Members(members) = self else { unreachable!("the members have just been listed") };
        members[index as usize].insert(cx, part_type(cx, ty, index), inner, member)
    }
}

/// The numbers in `elements`, and the bytes of one.
fn element_bytes(cx: &Context, elements: ElementsAttr) -> Result<(Cow<'_, [u8]>, usize), Diagnostic> {
    let ty = elements.ty(cx);
    let element = ty.element_type(cx);
    let complex = element.cast::<ComplexType>(cx);
    let stride =
        complex.map_or(element, |complex| complex.element_type(cx)).bit_width(cx).unwrap_or(64).div_ceil(8)
            as usize;
    let element_size = if complex.is_some() { 2 * stride } else { stride };
    let size = ty.element_count(cx).and_then(|count| usize::try_from(count).ok()?.checked_mul(element_size));
    if let Some(resource) = elements.cast::<DenseResourceAttr>(cx) {
        let name = resource.name(cx).as_str(cx);
        let Some(bytes) = resource.bytes(cx) else {
            let error =
                Diagnostic::error(format!("needs the resource `{name}`, whose data the file leaves out"));
            return Err(error.help("use a file that has the data, or `--run --native`, which makes some up"));
        };
        ensure!(Some(bytes.len()) == size, "needs another number of bytes than the resource `{name}` has");
        return Ok((bytes.into(), stride));
    }
    let Some(sparse) = elements.cast::<SparseElementsAttr>(cx) else {
        let bytes = elements.cast::<DenseElementsAttr>(cx).and_then(|dense| dense.bytes(cx));
        return Ok((
            bytes.ok_or_else(|| Diagnostic::error("has elements that are no numbers"))?.into(),
            stride,
        ));
    };
    let Some(size) = size.filter(|&size| size <= i32::MAX as usize) else {
        bail!("has a sparse constant of over 2 GiB")
    };
    let shape = ty.shape(cx).unwrap_or_default();
    let values = sparse.values(cx);
    let given = values.bytes(cx).unwrap_or_default().chunks(element_size).cycle();
    let given: Vec<&[u8]> = given.take(values.ty(cx).element_count(cx).unwrap_or(0) as usize).collect();
    let indices = sparse.indices(cx).integers(cx).unwrap_or_default();
    let mut bytes = vec![0; size];
    // Of two values for one index the first counts, so it is written last.
    for (row, value) in given.into_iter().enumerate().rev() {
        let index = indices.iter().skip(row * shape.len()).zip(shape);
        let position = index.fold(0, |position, (index, size)| position * size + index) as usize;
        bytes[position * element_size..][..element_size].copy_from_slice(value);
    }
    Ok((bytes.into(), stride))
}
