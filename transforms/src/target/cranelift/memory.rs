//! Loads, stores and atomic updates. A value lies in memory as LLVM lays it out, and need not be aligned.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, AtomicRmwOp, BlockArg, InstBuilder, MemFlagsData, types};
use irdl_dialects::llvm::{self, AtomicOperation, AtomicOrdering, FloatFunction, Opcode};
use irdl_ir::prelude::*;

use super::data::Data;
use super::function::{Translated, Translator};
use super::shape::{Number, Shape, integer_holder, member_offsets, member_types};

/// A wrong address is the program's fault, so a load whose result is not used may be left out.
const FLAGS: MemFlagsData = MemFlagsData::new().with_notrap();
const BYTE: Number = Number::Integer(8);

impl Translator<'_> {
    pub fn load(&mut self, op: llvm::LoadOp) -> Translated<Data> {
        let ir = self.ir;
        let address = self.scalar(op.addr(ir));
        if op.volatile(ir) || op.ordering(ir) != AtomicOrdering::NotAtomic {
            // Cranelift forgets at a fence what it knows of memory.
            self.ins().fence();
        }
        self.read(op.res(ir).ty(ir), address, 0)
    }

    pub fn store(&mut self, op: llvm::StoreOp) -> Translated {
        let ir = self.ir;
        let address = self.scalar(op.addr(ir));
        let is_ordered = op.volatile(ir) || op.ordering(ir) != AtomicOrdering::NotAtomic;
        if is_ordered {
            self.ins().fence();
        }
        self.write(&self.data(op.value(ir)), op.value(ir).ty(ir), address, 0)?;
        if is_ordered {
            self.ins().fence();
        }
        Ok(())
    }

    pub fn read(&mut self, ty: Type, address: clif::Value, offset: i32) -> Translated<Data> {
        let Some(members) = member_types(self.ir, ty)? else {
            return Ok(Data::Parts(self.read_parts(Shape::of(self.ir, ty)?, address, offset)));
        };
        let places = members.into_iter().zip(member_offsets(self.ir, ty)?);
        let members = places.map(|(member, inner)| self.read(member, address, offset + inner as i32));
        members.collect::<Translated<_>>().map(Data::of_members)
    }

    pub fn write(&mut self, data: &Data, ty: Type, address: clif::Value, offset: i32) -> Translated {
        let Some(members) = member_types(self.ir, ty)? else {
            let mut parts = List::new();
            self.flatten(data, &mut parts);
            self.write_parts(&parts, Shape::of(self.ir, ty)?, address, offset);
            return Ok(());
        };
        let mut places = data.members().iter().zip(members).zip(member_offsets(self.ir, ty)?);
        places
            .try_for_each(|((data, member), inner)| self.write(data, member, address, offset + inner as i32))
    }

    /// Integers of odd widths have no gaps between them, so they go through their bytes.
    pub fn read_parts(&mut self, shape: Shape, address: clif::Value, offset: i32) -> List<clif::Value> {
        let (ty, count) =
            if shape.number.fills_holder() { shape.parts() } else { (types::I8, byte_count(shape)) };
        let load =
            |index: usize| self.ins().load(ty, FLAGS, address, offset + index as i32 * ty.bytes() as i32);
        let parts: List<clif::Value> = (0..count).map(load).collect();
        if shape.number.fills_holder() { parts } else { self.repack(&parts, BYTE, shape.number, shape.lanes) }
    }

    pub fn write_parts(&mut self, parts: &[clif::Value], shape: Shape, address: clif::Value, offset: i32) {
        let parts = if shape.number.fills_holder() {
            parts.into()
        } else {
            self.repack(parts, shape.number, BYTE, byte_count(shape))
        };
        for (index, part) in (0..).zip(parts) {
            let size = self.type_of(part).bytes() as i32;
            self.ins().store(FLAGS, part, address, offset + index * size);
        }
    }

    /// Calls `memmove` or `memset`.
    pub fn call_on_bytes(&mut self, name: &str, target: Value, source: Value, count: Value) -> Translated {
        let [target, mut source, count] = [target, source, count].map(|operand| self.scalar(operand));
        if self.type_of(source) == types::I8 {
            source = self.resize(source, types::I32);
        }
        let count = self.resize(count, types::I64);
        self.call_library(name, &[target, source, count], types::I64).map(drop)
    }

    fn atomic_number(&self, value: Value) -> Translated<Number> {
        let Shape { number, lanes } = self.shape(value)?;
        let is_word = lanes == 1 && number.fills_holder() && number.width() <= 64;
        ensure!(is_word, "cannot be compiled: an atomic number has 8, 16, 32 or 64 bits");
        Ok(number)
    }

    pub fn compare_exchange(&mut self, op: llvm::CompareExchangeOp) -> Translated<Data> {
        let ir = self.ir;
        self.atomic_number(op.val(ir))?;
        let [address, expected, new] =
            [op.ptr(ir), op.cmp(ir), op.val(ir)].map(|operand| self.scalar(operand));
        let found = self.ins().atomic_cas(FLAGS, address, expected, new);
        let has_stored = self.ins().icmp(IntCC::Equal, found, expected);
        Ok(Data::of_members(vec![found.into(), has_stored.into()]))
    }

    pub fn atomic_update(&mut self, op: llvm::AtomicRMWOp) -> Translated<Data> {
        let ir = self.ir;
        let number = self.atomic_number(op.val(ir))?;
        let address = self.scalar(op.ptr(ir));
        let operand = self.scalar(op.val(ir));
        let by_instruction = |opcode| move |this: &mut Self, old| this.combine(opcode, number, old, operand);
        let by_function =
            |function| move |this: &mut Self, old| this.apply(function, number, &[old, operand]);
        let is_integer = matches!(number, Number::Integer(_));
        let operation = match op.bin_op(ir) {
            AtomicOperation::Xchg => AtomicRmwOp::Xchg,
            AtomicOperation::Add if is_integer => AtomicRmwOp::Add,
            AtomicOperation::Sub if is_integer => AtomicRmwOp::Sub,
            AtomicOperation::And if is_integer => AtomicRmwOp::And,
            AtomicOperation::Nand if is_integer => AtomicRmwOp::Nand,
            AtomicOperation::Or if is_integer => AtomicRmwOp::Or,
            AtomicOperation::Xor if is_integer => AtomicRmwOp::Xor,
            AtomicOperation::Max if is_integer => AtomicRmwOp::Smax,
            AtomicOperation::Min if is_integer => AtomicRmwOp::Smin,
            AtomicOperation::Umax if is_integer => AtomicRmwOp::Umax,
            AtomicOperation::Umin if is_integer => AtomicRmwOp::Umin,
            AtomicOperation::Fadd if !is_integer => {
                return self.retry(address, number, by_instruction(Opcode::FAdd));
            }
            AtomicOperation::Fsub if !is_integer => {
                return self.retry(address, number, by_instruction(Opcode::FSub));
            }
            AtomicOperation::Fmax if !is_integer => {
                return self.retry(address, number, by_function(FloatFunction::MaxNum));
            }
            AtomicOperation::Fmin if !is_integer => {
                return self.retry(address, number, by_function(FloatFunction::MinNum));
            }
            AtomicOperation::Fmaximum if !is_integer => {
                return self.retry(address, number, by_function(FloatFunction::Maximum));
            }
            AtomicOperation::Fminimum if !is_integer => {
                return self.retry(address, number, by_function(FloatFunction::Minimum));
            }
            other => bail!("cannot be compiled with `{other}` on {}", op.val(ir).ty(ir).display(ir)),
        };
        let ty = integer_holder(number.width());
        let bits = self.reinterpret(operand, ty);
        let old = self.ins().atomic_rmw(ty, FLAGS, operation, address, bits);
        Ok(self.reinterpret(old, number.holder()).into())
    }

    /// Stores what `compute` makes of the number at `address`, once no other thread has changed that meanwhile.
    fn retry(
        &mut self,
        address: clif::Value,
        number: Number,
        compute: impl FnOnce(&mut Self, clif::Value) -> Translated<clif::Value>,
    ) -> Translated<Data> {
        let ty = integer_holder(number.width());
        let [attempt, done] = [(); 2].map(|()| self.builder.create_block());
        let expected = self.builder.append_block_param(attempt, ty);
        let first = self.ins().load(ty, FLAGS, address, 0);
        self.ins().jump(attempt, &[BlockArg::Value(first)]);

        self.builder.switch_to_block(attempt);
        let old = self.reinterpret(expected, number.holder());
        let new = compute(self, old)?;
        let new = self.reinterpret(new, ty);
        let found = self.ins().atomic_cas(FLAGS, address, expected, new);
        let has_stored = self.ins().icmp(IntCC::Equal, found, expected);
        self.ins().brif(has_stored, done, &[], attempt, &[BlockArg::Value(found)]);
        self.builder.switch_to_block(done);
        Ok(old.into())
    }
}

fn byte_count(shape: Shape) -> usize {
    (shape.lanes * shape.number.width() as usize).div_ceil(8)
}
