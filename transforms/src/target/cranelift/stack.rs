//! `llvm.alloca`, for a code generator whose frames have a fixed size.
//!
//! Memory of a constant size gets a slot in the frame, if it is reserved at most once in a call. Any other comes from
//! `malloc`, and is linked into a list whose newest block stands for the height of the stack. Restoring a height frees the
//! blocks that are newer, and a return frees all.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{
    self as clif, BlockArg, InstBuilder, MemFlagsData, StackSlotData, StackSlotKind, types,
};
use cranelift_frontend::FunctionBuilder;
use foldhash::HashMap;
use irdl_dialects::llvm::{AllocaOp, DataLayout};
use irdl_ir::prelude::*;

use super::function::{Translated, Translator};
use super::shape::layout_of;

/// What a slot of the frame, and a block from `malloc`, is aligned to.
const ALIGNMENT: u64 = 16;
/// The most bytes of a frame that `alloca` may take. What is beyond comes from `malloc`.
const MOST_FRAME_BYTES: u64 = 1 << 20;

pub struct Stack {
    slots: HashMap<Op, clif::StackSlot>,
    /// Where the address of the newest block is, if the function has any such.
    newest: Option<clif::StackSlot>,
    /// A slot whose contents do not matter.
    spare: Option<clif::StackSlot>,
}

pub fn new_slot(builder: &mut FunctionBuilder<'_>, size: u64) -> clif::StackSlot {
    builder.create_sized_stack_slot(StackSlotData::new(
        StackSlotKind::ExplicitSlot,
        size.max(1) as u32,
        ALIGNMENT.ilog2() as u8,
    ))
}

fn alignment_of(op: AllocaOp, layout: DataLayout, ir: &Ir) -> u64 {
    (op.alignment(ir).unwrap_or(1).clamp(1, 1 << 30) as u64).max(layout.alignment).next_power_of_two()
}

impl Stack {
    /// Decides for each `alloca` in `blocks`, which are in reverse post-order.
    pub fn plan(ir: &Ir, blocks: &[Block], builder: &mut FunctionBuilder<'_>) -> Self {
        let mut stack = Self { slots: HashMap::default(), newest: None, spare: None };
        let numbers: HashMap<Block, usize> = blocks.iter().copied().zip(0..).collect();
        // Every cycle has a jump back over each of its blocks. This is the last block that such a jump comes from.
        let mut repeats_until = None;
        let mut used = 0;
        for (number, &block) in blocks.iter().enumerate() {
            let sources = block.predecessors(ir).filter_map(|source| numbers.get(&source).copied());
            repeats_until = sources.filter(|&source| source >= number).max().max(repeats_until);
            let may_repeat = repeats_until >= Some(number);
            for op in block.ops(ir).filter_map(|op| op.cast::<AllocaOp>(ir)) {
                let size = DataLayout::of(ir, op.elem_type(ir)).and_then(|layout| {
                    let count = u64::try_from(op.count(ir).constant_integer(ir)?).ok()?;
                    count
                        .checked_mul(layout.size)?
                        .checked_add(alignment_of(op, layout, ir).saturating_sub(ALIGNMENT))
                });
                if let Some(size) = size.filter(|&size| !may_repeat && size <= MOST_FRAME_BYTES - used) {
                    used += size;
                    stack.slots.insert(*op, new_slot(builder, size));
                } else if stack.newest.is_none() {
                    stack.newest = Some(new_slot(builder, 8));
                }
            }
        }
        stack
    }
}

impl Translator<'_> {
    pub fn spare_slot(&mut self) -> clif::StackSlot {
        *self.stack.spare.get_or_insert_with(|| new_slot(&mut self.builder, ALIGNMENT))
    }

    fn set_stack_height(&mut self, height: clif::Value) {
        if let Some(newest) = self.stack.newest {
            self.ins().stack_store(types::I64, height, newest, 0);
        }
    }

    pub fn stack_height(&mut self) -> clif::Value {
        match self.stack.newest {
            Some(newest) => self.ins().stack_load(types::I64, types::I64, newest, 0),
            None => self.ins().iconst(types::I64, 0),
        }
    }

    pub fn open_stack(&mut self) {
        let empty = self.ins().iconst(types::I64, 0);
        self.set_stack_height(empty);
    }

    pub fn alloca(&mut self, op: AllocaOp) -> Translated<clif::Value> {
        let ir = self.ir;
        let layout = layout_of(ir, op.elem_type(ir))?;
        let alignment = alignment_of(op, layout, ir).max(ALIGNMENT) as i64;
        let start = match self.stack.slots.get(&*op).copied() {
            Some(slot) => self.ins().stack_addr(types::I64, slot, 0),
            None => {
                let count = self.scalar(op.count(ir));
                let count = self.resize(count, types::I64);
                let size = self.ins().imul_imm_s(count, layout.size as i64);
                let size = self.ins().iadd_imm_s(size, alignment);
                let block = self.call_library("malloc", &[size], types::I64)?;
                let older = self.stack_height();
                self.ins().store(MemFlagsData::new(), older, block, 0);
                self.set_stack_height(block);
                self.ins().iadd_imm_s(block, ALIGNMENT as i64)
            }
        };
        if alignment == ALIGNMENT as i64 {
            return Ok(start);
        }
        let raised = self.ins().iadd_imm_s(start, alignment - 1);
        Ok(self.ins().band_imm_s(raised, -alignment))
    }

    pub fn restore_stack(&mut self, height: clif::Value) -> Translated {
        if self.stack.newest.is_none() {
            return Ok(());
        }
        let [test, release, done] = [(); 3].map(|()| self.builder.create_block());
        let block = self.builder.append_block_param(test, types::I64);
        let newest = self.stack_height();
        self.ins().jump(test, &[BlockArg::Value(newest)]);

        self.builder.switch_to_block(test);
        let is_reached = self.ins().icmp(IntCC::Equal, block, height);
        self.ins().brif(is_reached, done, &[], release, &[]);

        self.builder.switch_to_block(release);
        let older = self.ins().load(types::I64, MemFlagsData::new(), block, 0);
        self.call_procedure("free", &[block])?;
        self.ins().jump(test, &[BlockArg::Value(older)]);

        self.builder.switch_to_block(done);
        self.set_stack_height(height);
        Ok(())
    }
}
