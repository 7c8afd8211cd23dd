//! Lays out what a global holds at the start.

use cranelift_module::{DataDescription, FuncOrDataId, Module};
use irdl_dialects::llvm::{self, GlobalOp};
use irdl_ir::prelude::*;

use super::shape::{layout_of, member_offsets};
use super::{SymbolIds, failure};
use crate::target::constant::{Constant, part_count, part_type};

/// The most bytes in a global. Code reaches its data by offsets of 32 bits.
const MOST_BYTES: u64 = i32::MAX as u64;

pub fn define(ir: &Ir, global: GlobalOp, symbols: &SymbolIds, output: &mut dyn Module) -> Verified {
    let ty = global.global_type(ir);
    let layout = layout_of(ir, ty)?;
    ensure!(layout.size <= MOST_BYTES, "cannot be compiled: it has more than {MOST_BYTES} bytes");
    let size = layout.size.max(1) as usize;
    let mut data = DataDescription::new();
    data.set_align((global.alignment(ir).unwrap_or(1) as u64).max(layout.alignment).next_power_of_two());
    match Constant::of_global(ir, global)? {
        Constant::Filled(_) => data.define_zeroinit(size),
        Constant::Numbers(numbers) if numbers.are_zero() => data.define_zeroinit(size),
        constant => {
            let mut image = Image { bytes: vec![0; size], addresses: Vec::new() };
            image.write(ir, &constant, ty, 0)?;
            data.define(image.bytes.into());
            for (offset, name) in image.addresses {
                match symbols.get(name).expect("a verified address names a symbol") {
                    FuncOrDataId::Func(id) => {
                        let function = output.declare_func_in_data(id, &mut data);
                        data.write_function_addr(offset as u32, function);
                    }
                    FuncOrDataId::Data(id) => {
                        let global = output.declare_data_in_data(id, &mut data);
                        data.write_data_addr(offset as u32, global, 0);
                    }
                }
            }
        }
    }
    output.define_data(symbols.global(global.sym_name(ir)), &data).map_err(failure)
}

/// The bytes of a global, and where the addresses of symbols are still to be put into them.
struct Image {
    bytes: Vec<u8>,
    addresses: Vec<(usize, StringAttr)>,
}

impl Image {
    fn write(&mut self, cx: &Context, constant: &Constant<'_>, ty: Type, offset: usize) -> Verified {
        let memory = if let Constant::Numbers(numbers) = constant { numbers.as_memory(cx, ty) } else { None };
        if let Some(memory) = memory {
            self.bytes[offset..][..memory.len()].copy_from_slice(memory);
        } else if let &Constant::Address(name) = constant {
            self.addresses.push((offset, name));
        } else if matches!(constant, Constant::Filled(_)) {
            // The bytes are zero already.
        } else if let Some(array) = ty.cast::<llvm::ArrayType>(cx).filter(|array| array.length(cx) > 0)
            && matches!(constant, Constant::Numbers(numbers) if numbers.are_equal())
        {
            // Each member of a splat has the bytes of the first.
            self.write(cx, constant, array.element_type(cx), offset)?;
            let size = layout_of(cx, array.element_type(cx))?.size as usize;
            for index in 1..array.length(cx) as usize {
                self.bytes.copy_within(offset..offset + size, offset + index * size);
            }
        } else if llvm::member_count(cx, ty).is_some() {
            for (index, inner) in (0..).zip(member_offsets(cx, ty)?) {
                self.write(
                    cx,
                    &constant.part(cx, ty, index),
                    part_type(cx, ty, index),
                    offset + inner as usize,
                )?;
            }
        } else {
            let width = llvm::bit_width(cx, ty.element_type_or_self(cx)).unwrap_or(0) as usize;
            for lane in 0..part_count(cx, ty).unwrap_or(1) {
                if let Constant::Numbers(numbers) = constant.part(cx, ty, lane) {
                    self.write_bits(numbers.first(), width, 8 * offset + lane as usize * width);
                }
            }
        }
        Ok(())
    }

    fn write_bits(&mut self, number: &[u8], width: usize, start: usize) {
        if let Some(bytes) = number.get(..width / 8).filter(|_| width.is_multiple_of(8)) {
            return self.bytes[start / 8..][..bytes.len()].copy_from_slice(bytes);
        }
        for bit in 0..width.min(8 * number.len()) {
            self.bytes[(start + bit) / 8] |= (number[bit / 8] >> (bit % 8) & 1) << ((start + bit) % 8);
        }
    }
}
