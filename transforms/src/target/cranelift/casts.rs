//! Conversions between kinds of number.

use cranelift_codegen::ir::{self as clif, InstBuilder, types};
use irdl_dialects::llvm::CastKind;
use irdl_ir::prelude::*;

use super::data::Data;
use super::function::{Translated, Translator};
use super::shape::{Number, integer_holder};

impl Translator<'_> {
    pub fn cast(&mut self, kind: CastKind, operand: Value, result: Value) -> Translated<Data> {
        let from = self.shape(operand)?;
        let to = self.shape(result)?;
        if let (Some(source), Some(target)) = (from.register(), to.register()) {
            if kind == CastKind::Bitcast {
                return self
                    .for_parts(&[operand], |this, x| Ok(this.reinterpret(x[0], target)))
                    .map(Data::Parts);
            }
            if (kind, source, target) == (CastKind::SIToFP, types::I32X4, types::F32X4) {
                return self
                    .for_parts(&[operand], |this, x| Ok(this.ins().fcvt_from_sint(target, x[0])))
                    .map(Data::Parts);
            }
        }
        if kind == CastKind::Bitcast {
            let lanes = self.lanes(operand);
            let lanes = self.repack(&lanes, from.number, to.number, to.lanes);
            return Ok(self.join(to, lanes));
        }
        self.for_lanes(result, &[operand], |this, x| this.convert(kind, x[0], from.number, to.number))
    }

    fn convert(
        &mut self,
        kind: CastKind,
        value: clif::Value,
        from: Number,
        to: Number,
    ) -> Translated<clif::Value> {
        let integer = match kind {
            CastKind::FPExt | CastKind::FPTrunc => {
                let wide = self.widen(value, from);
                return Ok(self.narrow(wide, to));
            }
            CastKind::SIToFP | CastKind::UIToFP => {
                let float = self.integer_to_float(value, from.width(), kind == CastKind::SIToFP, to)?;
                return Ok(self.narrow(float, to));
            }
            CastKind::FPToSI | CastKind::FPToUI => {
                let wide = self.widen(value, from);
                let integer = self.float_to_integer(wide, to.width(), kind == CastKind::FPToSI)?;
                self.resize(integer, to.holder())
            }
            CastKind::SExt => self.signed(value, from.width(), to.holder()),
            _ => self.resize(value, to.holder()),
        };
        Ok(self.wrap(integer, to.width()))
    }

    fn integer_to_float(
        &mut self,
        value: clif::Value,
        width: u32,
        is_signed: bool,
        to: Number,
    ) -> Translated<clif::Value> {
        let (float, letter) = if to == Number::Single { (types::F32, 's') } else { (types::F64, 'd') };
        let ty = integer_holder(width.max(64));
        let integer = if is_signed { self.signed(value, width, ty) } else { self.resize(value, ty) };
        if ty == types::I128 {
            return self.call_library(
                &format!("__float{}ti{letter}f", if is_signed { "" } else { "un" }),
                &[integer],
                float,
            );
        }
        Ok(if is_signed || width < 64 {
            self.ins().fcvt_from_sint(float, integer)
        } else {
            self.ins().fcvt_from_uint(float, integer)
        })
    }

    /// A float that does not fit gives poison, and so must not trap.
    fn float_to_integer(
        &mut self,
        value: clif::Value,
        width: u32,
        is_signed: bool,
    ) -> Translated<clif::Value> {
        if width > 64 {
            let double = self.narrow(value, Number::Double);
            return self.call_library(
                if is_signed { "__fixdfti" } else { "__fixunsdfti" },
                &[double],
                types::I128,
            );
        }
        let is_signed = is_signed || width < 64;
        Ok(if is_signed {
            self.ins().fcvt_to_sint_sat(types::I64, value)
        } else {
            self.ins().fcvt_to_uint_sat(types::I64, value)
        })
    }

    /// The bits of `lanes` as `count` numbers of another kind. The first lane has the lowest, and missing ones are zero.
    pub fn repack(
        &mut self,
        lanes: &[clif::Value],
        from: Number,
        to: Number,
        count: usize,
    ) -> List<clif::Value> {
        let [source_width, target_width] = [from, to].map(|number| number.width() as usize);
        let ty = integer_holder(to.width());
        let mut packed = List::new();
        for start in (0..count).map(|index| index * target_width) {
            let mut whole = None;
            let overlapping =
                start / source_width..(start + target_width).div_ceil(source_width).min(lanes.len());
            for index in overlapping {
                let own_start = index * source_width;
                let mut piece = self.reinterpret(lanes[index], integer_holder(from.width()));
                if own_start < start {
                    piece = self.ins().ushr_imm_u(piece, (start - own_start) as i64);
                }
                piece = self.resize(piece, ty);
                if own_start > start {
                    piece = self.ins().ishl_imm_u(piece, (own_start - start) as i64);
                }
                whole = Some(whole.map_or(piece, |earlier| self.ins().bor(earlier, piece)));
            }
            let whole = whole.unwrap_or_else(|| self.integer(ty, 0));
            let whole = self.wrap(whole, to.width());
            packed.push(self.reinterpret(whole, to.holder()));
        }
        packed
    }
}
