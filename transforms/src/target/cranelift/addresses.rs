//! Computes addresses in the order that costs least in a nest of loops.
//!
//! Cranelift moves an instruction out of a loop if its operands do not change there, but it does not reorder a sum to
//! find more such. So an address is first taken apart into a constant and multiples of other values:
//!
//! ```text
//! base + 4 * ((i + 1) * 1000 + k)    =>    base + 4000 * i  +  4 * k  +  4000
//! ```
//!
//! The terms are then added from the oldest on, so what an inner loop leaves alone is summed outside it. The constant comes
//! last, where it becomes a part of the load. Accesses that differ only in their constants thus share all their arithmetic.
//! All of this is exact, since the arithmetic wraps at 64 bits either way.

use cranelift_codegen::ir::{InstBuilder, types};
use irdl_dialects::llvm::{self, Binary, Opcode};
use irdl_ir::prelude::*;

use super::data::Data;
use super::function::{Translated, Translator};
use super::shape::{layout_of, member_offsets};

/// How many instructions are looked into, for one address.
const MOST_STEPS: usize = 32;

/// A constant, plus each value times its factor.
#[derive(Default)]
struct Sum {
    constant: i64,
    terms: List<(Value, i64)>,
    steps: usize,
}

impl Sum {
    fn add(&mut self, ir: &Ir, value: Value, factor: i64) -> Translated {
        if let Some(number) = value.constant_integer(ir).filter(|_| value.ty(ir) == Type::I64) {
            self.constant = self.constant.wrapping_add(number.wrapping_mul(factor));
            return Ok(());
        }
        self.steps += 1;
        let op = value.defining_op(ir).filter(|_| self.steps <= MOST_STEPS);
        if let Some(address) = op.and_then(|op| op.cast(ir)).filter(|_| !value.ty(ir).is::<VectorType>(ir)) {
            return self.add_address(ir, address);
        }
        let binary = op.and_then(|op| Binary::of(op, ir)).filter(|_| value.ty(ir) == Type::I64);
        let constants =
            binary.map(|binary| [binary.lhs, binary.rhs].map(|operand| operand.constant_integer(ir)));
        match binary.zip(constants) {
            Some((Binary { opcode: Opcode::Add, lhs, rhs }, _)) => {
                self.add(ir, lhs, factor).and(self.add(ir, rhs, factor))
            }
            Some((Binary { opcode: Opcode::Sub, lhs, rhs }, _)) => {
                self.add(ir, lhs, factor).and(self.add(ir, rhs, factor.wrapping_neg()))
            }
            Some((Binary { opcode: Opcode::Mul, lhs: other, .. }, [_, Some(number)]))
            | Some((Binary { opcode: Opcode::Mul, rhs: other, .. }, [Some(number), _])) => {
                self.add(ir, other, factor.wrapping_mul(number))
            }
            _ => {
                self.terms.push((value, factor));
                Ok(())
            }
        }
    }

    fn add_address(&mut self, ir: &Ir, op: llvm::GetElementPtrOp) -> Translated {
        self.add(ir, op.base(ir), 1)?;
        let mut ty = op.elem_type(ir);
        for (position, index) in op.indices(ir).into_iter().enumerate() {
            if position > 0 && ty.is::<llvm::StructType>(ir) {
                let field = index.constant(ir).expect("a verified field is a constant");
                let offset = member_offsets(ir, ty)?.nth(field as usize).unwrap_or(0);
                self.constant = self.constant.wrapping_add_unsigned(offset);
                ty = llvm::member_type(ir, ty, field).expect("a verified field exists");
                continue;
            }
            if position > 0 {
                ty = ty
                    .cast::<llvm::ArrayType>(ir)
                    .map_or(ty.element_type_or_self(ir), |array| array.element_type(ir));
            }
            let size = layout_of(ir, ty)?.size as i64;
            match index {
                Mixed::Static(number) => {
                    self.constant = self.constant.wrapping_add(number.wrapping_mul(size))
                }
                Mixed::Dynamic(value) => self.add(ir, value, size)?,
            }
        }
        Ok(())
    }
}

impl Translator<'_> {
    pub fn element_address(&mut self, op: llvm::GetElementPtrOp) -> Translated<Data> {
        let mut sum = Sum::default();
        sum.add_address(self.ir, op)?;
        sum.terms.sort_by_key(|&(value, _)| self.age(value));
        let values: List<Value> = sum.terms.iter().map(|&(value, _)| value).collect();
        self.for_lanes(op.res(self.ir), &values, |this, lanes| {
            let mut address = None;
            for (&lane, &(value, factor)) in lanes.iter().zip(&sum.terms) {
                let mut term = this.signed(lane, this.shape(value)?.number.width(), types::I64);
                if factor != 1 {
                    term = this.ins().imul_imm_s(term, factor);
                }
                address = Some(address.map_or(term, |earlier| this.ins().iadd(earlier, term)));
            }
            let address = address.expect("an address has a base");
            Ok(if sum.constant == 0 { address } else { this.ins().iadd_imm_s(address, sum.constant) })
        })
    }
}
