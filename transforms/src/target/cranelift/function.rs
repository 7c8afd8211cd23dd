//! Translates a function: its blocks, the jumps between them, and which module takes each op.

use cranelift_codegen::ir::{self as clif, BlockArg, InstBuilder, TrapCode};
use cranelift_frontend::{FuncInstBuilder, FunctionBuilder, FunctionBuilderContext, Switch};
use cranelift_module::{FuncId, Module};
use foldhash::HashMap;
use irdl_dialects::llvm::{self, Binary, CastKind, FloatFunction, FuncOp};
use irdl_ir::prelude::*;

use super::SymbolIds;
use super::calls::Convention;
use super::data::{Data, low_bits};
use super::stack::Stack;
use crate::target::constant::Constant;
use crate::target::{at_op, untranslatable};

pub type Translated<T = ()> = Result<T, Diagnostic>;

const UNREACHABLE: TrapCode = TrapCode::unwrap_user(1);

pub struct Translator<'a> {
    pub ir: &'a Ir,
    pub builder: FunctionBuilder<'a>,
    pub output: &'a mut dyn Module,
    pub symbols: &'a SymbolIds,
    pub convention: &'a Convention,
    /// Where the function stores its result, if it does not return that in registers.
    pub result_address: Option<clif::Value>,
    pub stack: Stack,
    pub imports: HashMap<FuncId, clif::FuncRef>,
    /// What holds each value, and the number of the last block that it depends on.
    values: SideTable<Value, (Data, usize)>,
    blocks: HashMap<Block, clif::Block>,
}

pub fn translate(
    ir: &Ir,
    function: FuncOp,
    symbols: &SymbolIds,
    output: &mut dyn Module,
) -> Translated<clif::Function> {
    let convention = symbols.convention(function.sym_name(ir));
    let mut translated =
        clif::Function::with_name_signature(clif::UserFuncName::default(), convention.signature.clone());
    let mut scratch = FunctionBuilderContext::new();
    let mut builder = FunctionBuilder::new(&mut translated, &mut scratch);
    let order = function.body(ir).reverse_post_order(ir);
    let blocks = order.iter().map(|&block| (block, builder.create_block())).collect();
    let config = output.target_config();
    let stack = Stack::plan(ir, &order, &mut builder);
    let mut translator = Translator {
        ir,
        builder,
        output,
        symbols,
        convention,
        result_address: None,
        stack,
        imports: HashMap::default(),
        values: SideTable::new(),
        blocks,
    };
    // In this order, each value is defined before it is used.
    for (number, &block) in order.iter().enumerate() {
        translator.block(block, number)?;
    }
    translator.builder.seal_all_blocks();
    translator.builder.finalize(config);
    Ok(translated)
}

impl<'a> Translator<'a> {
    pub fn ins(&mut self) -> FuncInstBuilder<'_, 'a> {
        self.builder.ins()
    }

    fn entry(&self, value: Value) -> &(Data, usize) {
        self.values.get(value).expect("a value is defined before it is used")
    }

    pub fn data(&self, value: Value) -> Data {
        self.entry(value).0.clone()
    }

    /// The number of the last block that `value` depends on. What is older changes less often in a nest of loops.
    pub fn age(&self, value: Value) -> usize {
        self.entry(value).1
    }

    fn block(&mut self, block: Block, number: usize) -> Translated {
        let ir = self.ir;
        let own = self.blocks[&block];
        self.builder.switch_to_block(own);
        let types = block.argument_types(ir);
        let arguments = if number == 0 {
            let arguments = self.receive_arguments(own, &types)?;
            self.open_stack();
            arguments
        } else {
            let parameter = &mut |this: &mut Self, ty| this.builder.append_block_param(own, ty);
            types.iter().map(|&ty| self.assemble(ty, parameter)).collect::<Translated<_>>()?
        };
        block
            .arguments(ir)
            .zip(arguments)
            .for_each(|(argument, data)| self.values.insert(argument, (data, number)));

        for op in block.ops(ir) {
            let Some(result) = op.result_values(ir).next() else {
                self.statement(op).map_err(|error| at_op(ir, op, error))?;
                continue;
            };
            let data = self.expression(op, result).map_err(|error| at_op(ir, op, error))?;
            let newest_operand = || op.operands(ir).map(|operand| self.age(operand)).max().unwrap_or(0);
            let age = if op.has_trait::<Pure>(ir) { newest_operand() } else { number };
            self.values.insert(result, (data, age));
        }
        Ok(())
    }

    /// Translates an op that has a `result`.
    fn expression(&mut self, op: Op, result: Value) -> Translated<Data> {
        let ir = self.ir;
        if let Some(constant) = Constant::of_op(ir, op) {
            return self.constant(&constant?, result.ty(ir));
        } else if let Some(binary) = Binary::of(op, ir) {
            return self.binary(binary, result);
        } else if let Some((kind, operand)) = CastKind::of(op, ir) {
            return self.cast(kind, operand, result);
        } else if let Some(function) = FloatFunction::of(op, ir) {
            return self.float_intrinsic(function, &op.operands(ir).collect::<List<_>>(), result);
        }
        match_op!(op, ir, {
            op: llvm::GetElementPtrOp => self.element_address(op),
            op: llvm::LoadOp => self.load(op),
            op: llvm::ICmpOp => self.integer_comparison(op),
            op: llvm::FCmpOp => self.float_comparison(op),
            op: llvm::SelectOp => self.select(op),
            op: llvm::ExtractValueOp => Ok(self.extract_member(op)),
            op: llvm::InsertValueOp => Ok(self.insert_member(op)),
            op: llvm::ExtractElementOp => self.extract_lane(op),
            op: llvm::InsertElementOp => self.insert_lane(op),
            op: llvm::ShuffleVectorOp => self.shuffle(op),
            op: llvm::CallOp => Ok(self.call(op)?.expect("the call has a result")),
            op: llvm::AllocaOp => self.alloca(op).map(Data::from),
            op: llvm::FreezeOp => Ok(self.data(op.val(ir))),
            op: llvm::FNegOp => self.negation(op),
            op: llvm::PowIOp => self.integer_power(op),
            op: llvm::SincosOp => self.sine_and_cosine(op),
            op: llvm::IsFPClassOp => self.classify(op),
            op: llvm::ExtremeOp => self.extreme_intrinsic(op),
            op: llvm::AbsOp => self.magnitude(op),
            op: llvm::CountZerosOp => self.count_zeros(op),
            op: llvm::CtPopOp => self.for_lanes(result, &[op.operand(ir)], |this, x| Ok(this.ins().popcnt(x[0]))),
            op: llvm::WithOverflowOp => self.with_overflow(op),
            op: llvm::IntegerReductionOp => self.reduce(*op.spec(ir), None, op.vector(ir), None),
            op: llvm::FloatExtremeOp => self.reduce(*op.spec(ir), None, op.vector(ir), None),
            op: llvm::OrderedReductionOp => self.reduce(*op.spec(ir), Some(op.start(ir)), op.vector(ir), None),
            op: llvm::MaskedReductionOp => {
                self.reduce(*op.spec(ir), Some(op.start(ir)), op.vector(ir), Some([op.mask(ir), op.length(ir)]))
            },
            op: llvm::MaskedLoadOp => self.masked_load(op.data(ir), false, op.mask(ir), op.pass_thru(ir), result),
            op: llvm::GatherOp => self.masked_load(op.ptrs(ir), false, op.mask(ir), op.pass_thru(ir), result),
            op: llvm::ExpandLoadOp => self.masked_load(op.ptr(ir), true, op.mask(ir), Some(op.pass_thru(ir)), result),
            op: llvm::AtomicRMWOp => self.atomic_update(op),
            op: llvm::CompareExchangeOp => self.compare_exchange(op),
            _: llvm::StackSaveOp => Ok(self.stack_height().into()),
            _ => Err(untranslatable(ir, op)),
        })
    }

    /// Translates an op that has no result.
    fn statement(&mut self, op: Op) -> Translated {
        let ir = self.ir;
        match_op!(op, ir, {
            op: llvm::StoreOp => self.store(op)?,
            op: llvm::BranchOp => self.jump(op.dest(ir), &op.dest_operands(ir)),
            op: llvm::CondBranchOp => {
                let condition = self.scalar(op.condition(ir));
                let then = self.block_arguments(&op.true_dest_operands(ir));
                let otherwise = self.block_arguments(&op.false_dest_operands(ir));
                let targets = [op.true_dest(ir), op.false_dest(ir)].map(|block| self.blocks[&block]);
                self.ins().brif(condition, targets[0], &then, targets[1], &otherwise);
            },
            op: llvm::SwitchOp => self.switch(op)?,
            op: llvm::CallOp => drop(self.call(op)?),
            op: llvm::ReturnOp => self.return_from_function(op.arg(ir))?,
            op: llvm::CopyOp => self.call_on_bytes("memmove", op.dst(ir), op.src(ir), op.len(ir))?,
            op: llvm::MemsetOp => self.call_on_bytes("memset", op.dst(ir), op.val(ir), op.len(ir))?,
            op: llvm::MaskedStoreOp => self.masked_store(op.data(ir), false, op.mask(ir), op.value(ir))?,
            op: llvm::ScatterOp => self.masked_store(op.ptrs(ir), false, op.mask(ir), op.value(ir))?,
            op: llvm::CompressStoreOp => self.masked_store(op.ptr(ir), true, op.mask(ir), op.value(ir))?,
            op: llvm::StackRestoreOp => {
                let height = self.scalar(op.ptr(ir));
                self.restore_stack(height)?;
            },
            _: llvm::UnreachableOp => { self.ins().trap(UNREACHABLE); },
            _: llvm::TrapOp => {
                self.ins().trap(UNREACHABLE);
                let rest = self.builder.create_block();
                self.builder.switch_to_block(rest);
            },
            // These are only hints.
            _: llvm::AssumeOp => (),
            _: llvm::PrefetchOp => (),
            _ => return Err(untranslatable(ir, op)),
        });
        Ok(())
    }

    fn block_arguments(&mut self, values: &[Value]) -> Vec<BlockArg> {
        values.iter().flat_map(|&value| self.parts(value)).map(BlockArg::Value).collect()
    }

    fn jump(&mut self, target: Block, values: &[Value]) {
        let arguments = self.block_arguments(values);
        let target = self.blocks[&target];
        self.ins().jump(target, &arguments);
    }

    /// Cranelift's switch passes no arguments, so each case gets a block that does.
    fn switch(&mut self, op: llvm::SwitchOp) -> Translated {
        let ir = self.ir;
        let width = self.shape(op.value(ir))?.number.width();
        let edges: Vec<clif::Block> = op.successors(ir).map(|_| self.builder.create_block()).collect();
        let mut switch = Switch::new();
        for (index, &edge) in edges[1..].iter().enumerate() {
            let case =
                op.case_values(ir).and_then(|values| values.element(ir, index).cast::<IntegerAttr>(ir));
            let bits = case.expect("each case has an integer").value(ir) & BigInt::from(low_bits(width));
            let bits = u128::try_from(bits).expect("the number has been cut to its width");
            if !switch.entries().contains_key(&bits) {
                switch.set_entry(bits, edge);
            }
        }
        let flag = self.scalar(op.value(ir));
        switch.emit(&mut self.builder, flag, edges[0]);
        for ((edge, target), operands) in
            edges.into_iter().zip(op.successors(ir)).zip(op.all_forwarded_operands(ir))
        {
            self.builder.switch_to_block(edge);
            self.jump(target, &operands.values(ir).collect::<List<_>>());
        }
        Ok(())
    }
}
