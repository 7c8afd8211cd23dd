//! Values of functions on tensors, as values of functions on buffers.
//!
//! An indirect call cannot know its function, so all such functions keep one convention: buffers have the
//! identity layout, arguments are only read, and each result is a new buffer.

use foldhash::HashMap;
use irdl_dialects::bufferization::{AllocTensorOp, ToBufferOp, ToTensorOp, tensor_to_memref};
use irdl_dialects::func::{CallIndirectOp, CallOp, ConstantOp, FuncOp, ReturnOp};
use irdl_ir::prelude::*;

/// Makes every `func.constant` of a function on tensors name a wrapper on buffers, and every
/// `func.call_indirect` pass buffers. It belongs directly before bufferization, since a cleanup could move the
/// `to_buffer` of an argument away from its call.
pub fn lower_function_values(rewriter: &mut Rewriter<'_>, root: impl Into<Op>) {
    let root: Op = root.into();
    let mut lowering = Lowering::default();
    for op in root.walk::<Op>(rewriter).collect::<Vec<_>>() {
        lowering.retype(rewriter, op);
    }
    for op in std::mem::take(&mut lowering.pending) {
        if let Some(constant) = op.cast(rewriter) {
            lowering.name_wrapper(rewriter, constant);
        } else if let Some(call) = op.cast(rewriter) {
            pass_buffers(rewriter, call);
        }
    }
}

#[derive(Default)]
struct Lowering {
    /// Types share their parts, so converting one anew each time could take exponential time.
    converted: HashMap<FunctionType, FunctionType>,
    /// The constants and the indirect calls.
    pending: Vec<Op>,
    wrappers: HashMap<Op, StringAttr>,
    symbols: Symbols,
}

impl Lowering {
    /// What a value's type becomes. Only that of a function changes.
    fn converted(&mut self, cx: &Context, ty: Type) -> Type {
        let Some(function) = ty.cast::<FunctionType>(cx) else { return ty };
        if !self.converted.contains_key(&function) {
            let on_buffers = map_types(cx, function, |ty| buffer_type(cx, self.converted(cx, ty)));
            self.converted.insert(function, on_buffers);
        }
        self.converted[&function].into()
    }

    fn retype(&mut self, rw: &mut Rewriter<'_>, op: Op) {
        let blocks = op.regions(rw).iter().flat_map(|region| region.blocks(rw));
        let values = op.result_values(rw).chain(blocks.flat_map(|block| block.arguments(rw)));
        for value in values.filter(|value| value.ty(rw).is::<FunctionType>(rw)).collect::<List<_>>() {
            let ty = self.converted(rw, value.ty(rw));
            if ty != value.ty(rw) {
                rw.set_type(value, ty);
            }
        }
        if let Some(function) = op.cast::<AnyFunctionLike>(rw) {
            let signature = map_types(rw, function.signature(rw), |ty| self.converted(rw, ty));
            if signature != function.signature(rw) {
                function.set_signature(rw, signature);
            }
        }
        if op.is::<ConstantOp>(rw) || op.is::<CallIndirectOp>(rw) {
            self.pending.push(op);
        }
    }

    fn name_wrapper(&mut self, rw: &mut Rewriter<'_>, constant: ConstantOp) -> Matched {
        let function: FuncOp = self.symbols.lookup(rw, *constant, constant.value(rw))?.cast(rw)?;
        let wanted: FunctionType = constant.function(rw).ty(rw).cast(rw)?;
        if wanted != function.function_type(rw) {
            let name = *(self.wrappers.entry(*function))
                .or_insert_with(|| create_wrapper(rw, function, wanted, &mut self.symbols));
            constant.set_value(rw, name);
        }
        Some(())
    }
}

fn map_types(cx: &Context, function: FunctionType, mut map: impl FnMut(Type) -> Type) -> FunctionType {
    let [inputs, results] = [function.inputs(cx), function.results(cx)]
        .map(|types| types.iter().map(|&ty| map(ty)).collect::<List<Type>>());
    FunctionType::new(cx, &inputs, &results)
}

fn buffer_type(cx: &Context, ty: Type) -> Type {
    ty.cast::<TensorType>(cx).map_or(ty, |tensor| tensor_to_memref(cx, tensor).into())
}

fn to_buffer(rw: &mut Rewriter<'_>, value: Value, is_read_only: bool) -> Value {
    let ty = buffer_type(rw, value.ty(rw));
    if ty == value.ty(rw) {
        return value;
    }
    ToBufferOp::builder(value).read_only(is_read_only).build_as(rw, ty).memref(rw)
}

fn to_tensor(rw: &mut Rewriter<'_>, value: Value, ty: Type, is_writable: bool) -> Value {
    if ty == value.ty(rw) {
        return value;
    }
    ToTensorOp::builder(value).restrict(true).writable(is_writable).build_as(rw, ty).tensor(rw)
}

fn create_wrapper(
    rw: &mut Rewriter<'_>,
    function: FuncOp,
    ty: FunctionType,
    symbols: &mut Symbols,
) -> StringAttr {
    let callee = function.sym_name(rw);
    let on_tensors = function.function_type(rw);
    let inputs = List::from(on_tensors.inputs(rw));
    let results = List::from(on_tensors.results(rw));
    let name = symbols.unused_name(rw, *function, &format!("{}_on_buffers", callee.as_str(rw)));
    rw.position_after(function);
    let wrapper = FuncOp::builder(name, ty).sym_visibility("private").build(rw);
    symbols.insert(rw, *wrapper);
    let body = wrapper.body(rw);
    let parameters = List::from(ty.inputs(rw));
    rw.build_block(body, &parameters, |rw, buffers| {
        let arguments: List<Value> =
            buffers.iter().zip(inputs).map(|(&buffer, ty)| to_tensor(rw, buffer, ty, false)).collect();
        let call = CallOp::builder(callee, &arguments).build_as(rw, &results);
        let mut returned = call.results(rw);
        for result in returned.iter_mut() {
            // It may be an argument, a constant or another result.
            if let Some(ty) = result.ty(rw).cast::<RankedTensorType>(rw) {
                *result = AllocTensorOp::builder(&[]).copy(*result).build_as(rw, ty).tensor(rw);
            }
            *result = to_buffer(rw, *result, false);
        }
        ReturnOp::builder(&returned).build(rw)
    });
    name
}

fn pass_buffers(rw: &mut Rewriter<'_>, call: CallIndirectOp) {
    rw.position_before(call);
    for operand in call.arguments_uses(rw) {
        let buffer = to_buffer(rw, operand.value(rw), true);
        if buffer != operand.value(rw) {
            rw.set_operand(operand, buffer);
        }
    }
    rw.position_after(call);
    for result in call.results(rw) {
        let ty = result.ty(rw);
        let uses = result.uses(rw).collect::<List<Use>>();
        if ty.is::<TensorType>(rw) {
            rw.set_type(result, buffer_type(rw, ty));
            let tensor = to_tensor(rw, result, ty, true);
            uses.into_iter().for_each(|operand| rw.set_operand(operand, tensor));
        }
    }
}
