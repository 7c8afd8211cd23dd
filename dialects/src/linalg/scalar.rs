//! Which op of `arith`, `math` or `complex` does a scalar function or a conversion, for each type.

use std::cmp::Ordering;

use irdl_ir::prelude::*;

use super::{ElementwiseKind, TypeFn};
use crate::{arith, complex, math};

pub(super) type Built = Result<Value, Diagnostic>;

type OpKind = &'static OpDefinition;

fn kind<O: OpDeclaration>() -> OpKind {
    &O::definitions()[0]
}

#[derive(Clone, Copy)]
enum Class {
    Bool,
    Integer,
    Index,
    Float,
    Complex,
}

use Class::{Bool, Complex, Float, Index, Integer};

fn class_of(cx: &Context, ty: Type) -> Option<Class> {
    match ty {
        Type::I1 => Some(Bool),
        Type::INDEX => Some(Index),
        _ if ty.is_float(cx) => Some(Float),
        _ if ty.is_signless_integer(cx) => Some(Integer),
        _ => ty.is::<ComplexType>(cx).then_some(Complex),
    }
}

fn function_kind(cx: &Context, function: ElementwiseKind, ty: Type) -> Option<OpKind> {
    use ElementwiseKind::*;
    Some(match (function, class_of(cx, ty)) {
        (Select, _) => kind::<arith::SelectOp>(),
        (Exp, Some(Float)) => kind::<math::ExpOp>(),
        (Log, Some(Float)) => kind::<math::LogOp>(),
        (Abs, Some(Float)) => kind::<math::AbsFOp>(),
        (Ceil, Some(Float)) => kind::<math::CeilOp>(),
        (Floor, Some(Float)) => kind::<math::FloorOp>(),
        (Negf, Some(Float)) => kind::<arith::NegFOp>(),
        (Round, Some(Float)) => kind::<math::RoundOp>(),
        (Sqrt, Some(Float)) => kind::<math::SqrtOp>(),
        (Rsqrt, Some(Float)) => kind::<math::RsqrtOp>(),
        (Tanh, Some(Float)) => kind::<math::TanhOp>(),
        (Erf, Some(Float)) => kind::<math::ErfOp>(),
        (Powf, Some(Float)) => kind::<math::PowFOp>(),
        (Add, Some(Bool)) => kind::<arith::OrIOp>(),
        (Add, Some(Integer)) => kind::<arith::AddIOp>(),
        (Add, Some(Float)) => kind::<arith::AddFOp>(),
        (Add, Some(Complex)) => kind::<complex::AddOp>(),
        (Sub, Some(Integer)) => kind::<arith::SubIOp>(),
        (Sub, Some(Float)) => kind::<arith::SubFOp>(),
        (Sub, Some(Complex)) => kind::<complex::SubOp>(),
        (Mul, Some(Bool)) => kind::<arith::AndIOp>(),
        (Mul, Some(Integer)) => kind::<arith::MulIOp>(),
        (Mul | Square, Some(Float)) => kind::<arith::MulFOp>(),
        (Mul, Some(Complex)) => kind::<complex::MulOp>(),
        (Div, Some(Integer)) => kind::<arith::DivSIOp>(),
        (Div | Reciprocal, Some(Float)) => kind::<arith::DivFOp>(),
        (Div, Some(Complex)) => kind::<complex::DivOp>(),
        (DivUnsigned, Some(Integer)) => kind::<arith::DivUIOp>(),
        (MaxSigned, Some(Bool | Integer)) => kind::<arith::MaxSIOp>(),
        (MaxSigned, Some(Float)) => kind::<arith::MaximumFOp>(),
        (MinSigned, Some(Bool | Integer)) => kind::<arith::MinSIOp>(),
        (MinSigned, Some(Float)) => kind::<arith::MinimumFOp>(),
        (MaxUnsigned, Some(Integer)) => kind::<arith::MaxUIOp>(),
        (MinUnsigned, Some(Integer)) => kind::<arith::MinUIOp>(),
        _ => return None,
    })
}

fn conversion_kind(cx: &Context, from: Type, to: Type, conversion: TypeFn) -> Option<OpKind> {
    let by_sign = |signed, unsigned| if conversion == TypeFn::CastSigned { signed } else { unsigned };
    Some(match (class_of(cx, from)?, class_of(cx, to)?, from.bit_width(cx).cmp(&to.bit_width(cx))) {
        (Index, Bool | Integer, _) => kind::<arith::IndexCastOp>(),
        (Float, Bool | Integer, _) => by_sign(kind::<arith::FPToSIOp>(), kind::<arith::FPToUIOp>()),
        (Bool | Integer, Float, _) => by_sign(kind::<arith::SIToFPOp>(), kind::<arith::UIToFPOp>()),
        (Bool | Integer, Integer, Ordering::Less) => {
            by_sign(kind::<arith::ExtSIOp>(), kind::<arith::ExtUIOp>())
        }
        (Integer, Bool | Integer, Ordering::Greater) => kind::<arith::TruncIOp>(),
        (Float, Float, Ordering::Less) => kind::<arith::ExtFOp>(),
        (Float, Float, Ordering::Greater) => kind::<arith::TruncFOp>(),
        _ => return None,
    })
}

fn create(rewriter: &mut Rewriter<'_>, kind: OpKind, operands: &[Value], ty: Type) -> Value {
    let mut state = OpState::new(kind);
    state.operands = operands.into();
    state.result_types.push(ty);
    rewriter.create(&state).result_at(rewriter, 0)
}

pub(super) fn float(rewriter: &mut Rewriter<'_>, ty: Type, value: f64) -> Value {
    let value = FloatAttr::new(rewriter, ty, value);
    arith::ConstantOp::create(rewriter, value)
}

/// Builds `function` of as many operands as it takes.
pub(super) fn apply(rewriter: &mut Rewriter<'_>, function: ElementwiseKind, operands: &[Value]) -> Built {
    let types: List<Type> = operands.iter().map(|operand| operand.ty(rewriter)).collect();
    let last = operands[operands.len() - 1];
    let ty = types[operands.len() - 1];
    let types_fit = match function {
        ElementwiseKind::Select => types == [Type::I1, ty, ty],
        _ => types[0] == ty,
    };
    let kind = match function_kind(rewriter, function, ty) {
        Some(kind) if types_fit => kind,
        _ => bail!("cannot compute `{function}` of {}", display_types(rewriter, &types)),
    };
    Ok(match function {
        ElementwiseKind::Square => create(rewriter, kind, &[last, last], ty),
        ElementwiseKind::Reciprocal => {
            let one = float(rewriter, ty, 1.0);
            create(rewriter, kind, &[one, last], ty)
        }
        _ => create(rewriter, kind, operands, ty),
    })
}

/// The inverse of [`apply`].
pub(super) fn operands_of(ir: &Ir, value: Value, function: ElementwiseKind) -> Option<List<Value>> {
    let kind = function_kind(ir, function, value.ty(ir))?;
    let op = value.defining_op(ir).filter(|op| std::ptr::eq(op.definition(ir), kind))?;
    let operands: List<Value> = op.operands(ir).collect();
    match (function, &*operands) {
        (ElementwiseKind::Square, &[left, right]) => (left == right).then(|| [left].into()),
        (ElementwiseKind::Reciprocal, &[one, divisor]) => {
            (one.constant(ir)?.cast::<FloatAttr>(ir)?.as_f64(ir) == 1.0).then(|| [divisor].into())
        }
        _ => Some(operands),
    }
}

/// Builds the conversion of `value` to another type, unless it has that type.
pub(super) fn convert(rewriter: &mut Rewriter<'_>, value: Value, to: Type, conversion: TypeFn) -> Built {
    let from = value.ty(rewriter);
    if from == to {
        return Ok(value);
    }
    if let Some(kind) = conversion_kind(rewriter, from, to, conversion) {
        return Ok(create(rewriter, kind, &[value], to));
    }
    let part_of = |ty: Type| ty.cast::<ComplexType>(rewriter).map(|ty| ty.element_type(rewriter));
    let Some(part) = part_of(to).filter(|part| part.is_float(rewriter)) else {
        bail!("cannot convert {} to {}", from.display(rewriter), to.display(rewriter));
    };
    let parts = match part_of(from) {
        Some(from) => {
            let [real, imaginary] = [kind::<complex::ReOp>(), kind::<complex::ImOp>()]
                .map(|kind| create(rewriter, kind, &[value], from));
            [convert(rewriter, real, part, conversion)?, convert(rewriter, imaginary, part, conversion)?]
        }
        None => [convert(rewriter, value, part, conversion)?, float(rewriter, part, 0.0)],
    };
    Ok(create(rewriter, kind::<complex::CreateOp>(), &parts, to))
}

/// The inverse of [`convert`], where that takes one op.
pub(super) fn converted_operand(ir: &Ir, value: Value, conversion: TypeFn) -> Option<Value> {
    let op = value.defining_op(ir)?;
    let operand = op.operands(ir).next()?;
    let kind = conversion_kind(ir, operand.ty(ir), value.ty(ir), conversion)?;
    std::ptr::eq(op.definition(ir), kind).then_some(operand)
}
