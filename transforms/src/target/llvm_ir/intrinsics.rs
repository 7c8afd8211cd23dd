//! Writes the call of an intrinsic, and notes its declaration.
//!
//! An intrinsic that takes several types has one declaration for each, and those types end its name: `llvm.exp.v4f32`.

use irdl_dialects::llvm::{self, FastMath, PointerType};
use irdl_ir::prelude::*;

use super::function::FunctionWriter;
use super::spelling::{fastmath, quoted, ty};

enum Argument {
    Value(Value),
    /// What the op has as a property: a type, and a number.
    Immediate(&'static str, i64),
    Poison(Type),
}

/// The call for an op.
struct Call {
    /// The values whose types end the name.
    overloads: List<Value>,
    arguments: Vec<Argument>,
    flags: FastMath,
}

impl Call {
    /// The call that takes the operands of `op` in their order.
    fn plain<const N: usize>(op: impl Into<Op>, ir: &Ir, overloads: [Value; N]) -> Self {
        let arguments = op.into().operands(ir).map(Argument::Value).collect();
        Self { overloads: overloads.into(), arguments, flags: FastMath::NONE }
    }

    fn with_flag(self, flag: bool) -> Self {
        self.with("i1", flag.into())
    }

    fn with(mut self, ty: &'static str, number: i64) -> Self {
        self.arguments.push(Argument::Immediate(ty, number));
        self
    }

    fn with_fastmath(self, flags: FastMath) -> Self {
        Self { flags, ..self }
    }

    /// The alignment stands before the mask. A load without lanes to pass through gets poison.
    fn masked(mut self, mask_position: usize, alignment: i32, loaded: Option<Type>) -> Self {
        self.arguments.insert(mask_position, Argument::Immediate("i32", alignment.max(1).into()));
        self.arguments.extend(loaded.filter(|_| self.arguments.len() == 3).map(Argument::Poison));
        self
    }

    fn of(op: Op, ir: &Ir) -> Option<Self> {
        Some(match_op!(op, ir, {
            op: llvm::FloatUnaryOp => Self::plain(op, ir, [op.res(ir)]).with_fastmath(op.fastmath(ir)),
            op: llvm::FloatBinaryOp => Self::plain(op, ir, [op.res(ir)]).with_fastmath(op.fastmath(ir)),
            op: llvm::FloatTernaryOp => Self::plain(op, ir, [op.res(ir)]).with_fastmath(op.fastmath(ir)),
            op: llvm::PowIOp => Self::plain(op, ir, [op.res(ir), op.power(ir)]),
            op: llvm::SincosOp => Self::plain(op, ir, [op.val(ir)]),
            op: llvm::IsFPClassOp => Self::plain(op, ir, [op.operand(ir)]).with("i32", op.bit(ir).into()),
            op: llvm::ExtremeOp => Self::plain(op, ir, [op.res(ir)]),
            op: llvm::CtPopOp => Self::plain(op, ir, [op.res(ir)]),
            op: llvm::AbsOp => Self::plain(op, ir, [op.res(ir)]).with_flag(op.is_int_min_poison(ir)),
            op: llvm::CountZerosOp => Self::plain(op, ir, [op.res(ir)]).with_flag(op.is_zero_poison(ir)),
            op: llvm::WithOverflowOp => Self::plain(op, ir, [op.a(ir)]),
            op: llvm::IntegerReductionOp => Self::plain(op, ir, [op.vector(ir)]),
            op: llvm::FloatExtremeOp => Self::plain(op, ir, [op.vector(ir)]).with_fastmath(op.fastmath(ir)),
            op: llvm::OrderedReductionOp => Self::plain(op, ir, [op.vector(ir)]).with_fastmath(op.fastmath(ir)),
            op: llvm::MaskedReductionOp => Self::plain(op, ir, [op.vector(ir)]),
            op: llvm::CopyOp => Self::plain(op, ir, [op.dst(ir), op.src(ir), op.len(ir)]).with_flag(op.is_volatile(ir)),
            op: llvm::MemsetOp => Self::plain(op, ir, [op.dst(ir), op.len(ir)]).with_flag(op.is_volatile(ir)),
            op: llvm::MaskedLoadOp => {
                Self::plain(op, ir, [op.res(ir), op.data(ir)]).masked(1, op.alignment(ir), Some(op.res(ir).ty(ir)))
            },
            op: llvm::GatherOp => {
                Self::plain(op, ir, [op.res(ir), op.ptrs(ir)]).masked(1, op.alignment(ir), Some(op.res(ir).ty(ir)))
            },
            op: llvm::MaskedStoreOp => Self::plain(op, ir, [op.value(ir), op.data(ir)]).masked(2, op.alignment(ir), None),
            op: llvm::ScatterOp => Self::plain(op, ir, [op.value(ir), op.ptrs(ir)]).masked(2, op.alignment(ir), None),
            op: llvm::ExpandLoadOp => Self::plain(op, ir, [op.res(ir)]),
            op: llvm::CompressStoreOp => Self::plain(op, ir, [op.value(ir)]),
            op: llvm::PrefetchOp => {
                let call = Self::plain(op, ir, [op.addr(ir)]);
                [op.rw(ir), op.hint(ir), op.cache(ir)].into_iter().fold(call, |call, number| call.with("i32", number.into()))
            },
            op: llvm::StackSaveOp => Self::plain(op, ir, [op.res(ir)]),
            op: llvm::StackRestoreOp => Self::plain(op, ir, [op.ptr(ir)]),
            op: llvm::TrapOp => Self::plain(op, ir, []),
            op: llvm::AssumeOp => Self { arguments: vec![Argument::Value(op.cond(ir))], ..Self::plain(op, ir, []) },
            _ => return None,
        }))
    }
}

fn mangled(cx: &Context, subject: Type) -> String {
    if let Some(vector) = subject.cast::<VectorType>(cx) {
        let scale = if vector.is_scalable(cx) { "nx" } else { "" };
        format!("{scale}v{}{}", vector.shape(cx)[0], mangled(cx, vector.element_type(cx)))
    } else if let Some(pointer) = subject.cast::<PointerType>(cx) {
        format!("p{}", pointer.address_space(cx))
    } else {
        subject.display(cx).to_string()
    }
}

impl FunctionWriter<'_> {
    /// The call for `op`, if that is an intrinsic.
    pub fn intrinsic(&mut self, op: Op) -> Result<Option<String>, Diagnostic> {
        let ir = self.ir;
        let Some(call) = Call::of(op, ir) else { return Ok(None) };
        let mut name = op.name(ir).replacen(".intr", "", 1);
        name.extend(call.overloads.iter().map(|value| format!(".{}", mangled(ir, value.ty(ir)))));
        let result = op.result_types(ir).next().map_or(Ok("void".into()), |result| ty(ir, result))?;
        let mut types = Vec::new();
        let mut arguments = Vec::new();
        for argument in call.arguments {
            let (own_type, value) = match argument {
                Argument::Value(value) => (ty(ir, value.ty(ir))?, self.name(value)?),
                Argument::Immediate(own_type, number) => (own_type.into(), number.to_string()),
                Argument::Poison(own_type) => (ty(ir, own_type)?, "poison".into()),
            };
            arguments.push(format!("{own_type} {value}"));
            types.push(own_type);
        }
        self.declarations.insert(format!("declare {result} @{name}({})\n", types.join(", ")));
        let mut text = format!("call {}{result} @{name}({})", fastmath(call.flags), arguments.join(", "));
        if let Some(assumption) = op.cast::<llvm::AssumeOp>(ir) {
            text += &self.bundles(assumption)?;
        }
        Ok(Some(text))
    }

    fn bundles(&mut self, op: llvm::AssumeOp) -> Result<String, Diagnostic> {
        let ir = self.ir;
        let mut bundles = Vec::new();
        for (tag, values) in
            op.op_bundle_tags(ir).unwrap_or_default().into_iter().zip(op.op_bundle_operands(ir))
        {
            bundles.push(format!("{}({})", quoted(tag.as_bytes(ir)), self.all_typed(values)?));
        }
        Ok(if bundles.is_empty() { String::new() } else { format!(" [ {} ]", bundles.join(", ")) })
    }
}
