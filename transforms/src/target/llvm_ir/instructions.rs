//! Writes the instructions inside a block.

use irdl_dialects::llvm::{self, AtomicOrdering, Binary, CastKind, FastMath, NoWrap, Overflow};
use irdl_ir::prelude::*;

use super::Text;
use super::function::{FunctionWriter, attributes, convention};
use super::spelling::{alignment, fastmath, quoted, symbol, ty};
use crate::target::untranslatable;

/// `word` and a space, if the condition holds.
fn word_if(condition: bool, word: &str) -> String {
    if condition { format!("{word} ") } else { String::new() }
}

/// The scope and the ordering of an access, after a space, if it is atomic.
fn ordering(cx: &Context, scope: Option<StringAttr>, ordering: AtomicOrdering) -> String {
    if ordering == AtomicOrdering::NotAtomic {
        return String::new();
    }
    let scope = scope.map(|scope| format!(" syncscope({})", quoted(scope.as_bytes(cx))));
    format!("{} {ordering}", scope.unwrap_or_default())
}

fn position(indices: &[i64]) -> String {
    indices.iter().map(|index| format!(", {index}")).collect()
}

impl FunctionWriter<'_> {
    pub fn instruction(&mut self, op: Op) -> Verified {
        let ir = self.ir;
        if op.is::<AnyBranch>(ir) && op.dialect(ir) == llvm::LlvmDialect.definition().name {
            return self.branch(op);
        }
        let text = self.spell(op)?;
        self.line(op.result_values(ir).next(), &text)
    }

    /// LLVM's name for an instruction is that of the op, without its dialect.
    fn spell(&mut self, op: Op) -> Text {
        let ir = self.ir;
        let name = op.name(ir).split_once('.').map_or("", |(_, name)| name);
        if let Some(Binary { lhs, rhs, .. }) = Binary::of(op, ir) {
            return Ok(format!("{name} {}{}, {}", binary_flags(op, ir), self.typed(lhs)?, self.name(rhs)?));
        }
        if let Some((_, operand)) = CastKind::of(op, ir) {
            return Ok(format!("{name} {} to {}", self.typed(operand)?, ty(ir, op.result_at(ir, 0).ty(ir))?));
        }
        Ok(match_op!(op, ir, {
            op: llvm::ICmpOp => format!("icmp {} {}, {}", op.predicate(ir), self.typed(op.lhs(ir))?, self.name(op.rhs(ir))?),
            op: llvm::FCmpOp => {
                let predicate = op.predicate(ir).to_string().replace('_', "");
                let operands = format!("{}, {}", self.typed(op.lhs(ir))?, self.name(op.rhs(ir))?);
                format!("fcmp {}{predicate} {operands}", fastmath(op.fastmath(ir)))
            },
            op: llvm::FNegOp => format!("fneg {}{}", fastmath(op.fastmath(ir)), self.typed(op.operand(ir))?),
            op: llvm::GetElementPtrOp => self.address(op)?,
            op: llvm::LoadOp => format!(
                "load {}{}{}, {}{}{}",
                word_if(op.ordering(ir) != AtomicOrdering::NotAtomic, "atomic"),
                word_if(op.volatile(ir), "volatile"),
                ty(ir, op.res(ir).ty(ir))?,
                self.typed(op.addr(ir))?,
                ordering(ir, op.syncscope(ir), op.ordering(ir)),
                alignment(op.alignment(ir)),
            ),
            op: llvm::StoreOp => format!(
                "store {}{}{}{}{}",
                word_if(op.ordering(ir) != AtomicOrdering::NotAtomic, "atomic"),
                word_if(op.volatile(ir), "volatile"),
                self.all_typed([op.value(ir), op.addr(ir)])?,
                ordering(ir, op.syncscope(ir), op.ordering(ir)),
                alignment(op.alignment(ir)),
            ),
            op: llvm::AtomicRMWOp => format!(
                "atomicrmw {}{} {}{}{}",
                word_if(op.volatile(ir), "volatile"),
                op.bin_op(ir).to_string().trim_start_matches('_'),
                self.all_typed([op.ptr(ir), op.val(ir)])?,
                ordering(ir, op.syncscope(ir), op.ordering(ir)),
                alignment(op.alignment(ir)),
            ),
            op: llvm::CompareExchangeOp => format!(
                "cmpxchg {}{}{}{} {}{}",
                word_if(op.weak(ir), "weak"),
                word_if(op.volatile(ir), "volatile"),
                self.all_typed([op.ptr(ir), op.cmp(ir), op.val(ir)])?,
                ordering(ir, op.syncscope(ir), op.success_ordering(ir)),
                op.failure_ordering(ir),
                alignment(op.alignment(ir)),
            ),
            op: llvm::AllocaOp => {
                let space = op.res_type(ir).address_space(ir);
                let space = if space == 0 { String::new() } else { format!(", addrspace({space})") };
                let count = self.typed(op.count(ir))?;
                format!("alloca {}, {count}{}{space}", ty(ir, op.elem_type(ir))?, alignment(op.alignment(ir)))
            },
            op: llvm::ExtractValueOp => format!("{name} {}{}", self.typed(op.container(ir))?, position(&op.position(ir))),
            op: llvm::InsertValueOp => {
                format!("{name} {}{}", self.all_typed([op.container(ir), op.value(ir)])?, position(&op.position(ir)))
            },
            op: llvm::ShuffleVectorOp => {
                let lane = |&lane: &i32| if lane < 0 { "i32 poison".into() } else { format!("i32 {lane}") };
                let mask: Vec<String> = op.mask(ir).iter().map(lane).collect();
                format!("{name} {}, <{} x i32> <{}>", self.all_typed([op.v1(ir), op.v2(ir)])?, mask.len(), mask.join(", "))
            },
            op: llvm::CallOp => self.call(op)?,
            op: llvm::ReturnOp => format!("ret {}", op.arg(ir).map_or(Ok("void".into()), |value| self.typed(value))?),
            _: llvm::UnreachableOp => name.into(),
            _ => if lists_its_operands(op, ir) {
                format!("{name} {}", self.all_typed(op.operands(ir))?)
            } else {
                self.intrinsic(op)?.ok_or_else(|| untranslatable(ir, op))?
            },
        }))
    }

    fn address(&mut self, op: llvm::GetElementPtrOp) -> Text {
        let ir = self.ir;
        let promise = word_if(op.no_wrap(ir).contains(NoWrap::INBOUNDS), "inbounds");
        let mut text =
            format!("getelementptr {promise}{}, {}", ty(ir, op.elem_type(ir))?, self.typed(op.base(ir))?);
        for index in op.indices(ir) {
            // A field of a struct is picked by an `i32`.
            text += &match (index.constant(ir).and_then(|number| i32::try_from(number).ok()), index) {
                (None, Mixed::Dynamic(value)) => format!(", {}", self.typed(value)?),
                (number, _) => format!(", i32 {}", number.unwrap_or(0)),
            };
        }
        Ok(text)
    }

    fn call(&mut self, op: llvm::CallOp) -> Text {
        let ir = self.ir;
        let callee = match (op.callee(ir), op.address(ir)) {
            (Some(name), _) => symbol(ir, name),
            (None, address) => self.name(address.expect("a call without a name has an address"))?,
        };
        let signature = op.callee_type(ir);
        let stated = if signature.is_variadic(ir) { *signature } else { signature.result(ir) };
        let on_arguments = op.arg_attrs(ir).unwrap_or_default();
        let mut arguments = Vec::new();
        for (index, argument) in op.arguments(ir).into_iter().enumerate() {
            let own = attributes(ir, on_arguments.get(index))?;
            arguments.push(format!("{} {own}{}", ty(ir, argument.ty(ir))?, self.name(argument)?));
        }
        let kind = op.tail_call_kind(ir);
        let tail = word_if(kind != llvm::TailCallKind::None, &kind.to_string());
        Ok(format!(
            "{tail}call {}{} {callee}({})",
            convention(op.calling_convention(ir)),
            ty(ir, stated)?,
            arguments.join(", ")
        ))
    }
}

/// Whether the instruction for `op` is its name and its operands, and nothing else.
fn lists_its_operands(op: Op, ir: &Ir) -> bool {
    op.is::<llvm::SelectOp>(ir)
        || op.is::<llvm::FreezeOp>(ir)
        || op.is::<llvm::ExtractElementOp>(ir)
        || op.is::<llvm::InsertElementOp>(ir)
}

fn binary_flags(op: Op, ir: &Ir) -> String {
    match_op!(op, ir, {
        op: llvm::WrappingOp => {
            let flags = op.overflow(ir);
            word_if(flags.contains(Overflow::NUW), "nuw") + &word_if(flags.contains(Overflow::NSW), "nsw")
        },
        op: llvm::TruncatingOp => word_if(op.is_exact(ir), "exact"),
        op: llvm::FloatOp => fastmath(op.fastmath(ir)),
        _ => fastmath(FastMath::NONE),
    })
}
