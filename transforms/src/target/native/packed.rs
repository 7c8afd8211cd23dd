//! Calls whose signature Rust need not know.
//!
//! A *packed* call passes one address: that of a list of the addresses of its arguments, and then of its result. This is the
//! convention of MLIR's execution engine. It serves in both directions, to call generated code and to be called by it.

use irdl_dialects::llvm::{self, FuncOp, FuncType, Linkage, PointerType};
use irdl_ir::prelude::*;

use super::hooks::{HOST_CALL, SHARE};

fn pointer(cx: &Context) -> Type {
    *PointerType::new(cx, 0)
}

fn word(rw: &mut Rewriter<'_>, value: i64) -> Value {
    llvm::ConstantOp::builder(*IntegerAttr::new(rw, Type::I64, value)).build_as(rw, Type::I64).res(rw)
}

fn load(rw: &mut Rewriter<'_>, address: Value, ty: Type) -> Value {
    llvm::LoadOp::builder(address).build_as(rw, ty).res(rw)
}

/// The address of the item at `index` in a list of addresses.
fn item(rw: &mut Rewriter<'_>, list: Value, index: usize) -> Value {
    let index = word(rw, index as i64);
    llvm::GetElementPtrOp::create(rw, list, pointer(rw), index).res(rw)
}

/// Stack memory at the start of `function`, so that a loop does not make the stack grow.
fn reserve(rw: &mut Rewriter<'_>, function: FuncOp, ty: Type, count: usize) -> Value {
    let entry = function.body(rw).entry(rw).expect("the function has a body");
    rw.at(InsertionPoint::start(rw, entry), |rw| {
        let count = word(rw, count as i64);
        let pointer = pointer(rw);
        llvm::AllocaOp::builder(count, ty).build_as(rw, pointer).res(rw)
    })
}

/// Stores `arguments`, and gives the list of their addresses. It ends with `result`.
fn pack(rw: &mut Rewriter<'_>, function: FuncOp, arguments: &[Value], result: Option<Value>) -> Value {
    let list = reserve(rw, function, pointer(rw), arguments.len() + 1);
    let mut addresses = Vec::new();
    for &argument in arguments {
        let address = reserve(rw, function, argument.ty(rw), 1);
        llvm::StoreOp::builder(argument, address).build(rw);
        addresses.push(address);
    }
    for (index, address) in addresses.into_iter().chain(result).enumerate() {
        let item = item(rw, list, index);
        llvm::StoreOp::builder(address, item).build(rw);
    }
    list
}

/// Declares the hooks that packed calls go to, after `function`.
pub fn declare_hooks(rw: &mut Rewriter<'_>, function: FuncOp) {
    rw.position_after(function);
    let pointer = pointer(rw);
    for (name, inputs) in
        [(HOST_CALL, &[Type::I64, pointer][..]), (SHARE, &[pointer, pointer, Type::I64, Type::I64])]
    {
        FuncOp::builder(name, FuncType::of(rw, inputs, None)).build(rw);
    }
}

/// Adds the packed function that calls `function`, and gives its name.
pub fn add_wrapper(rw: &mut Rewriter<'_>, function: FuncOp) -> StringAttr {
    let ty = function.function_type(rw);
    let inputs = List::from(&*ty.inputs(rw));
    let callee = function.sym_name(rw);
    let name = StringAttr::new(rw, &format!("irdl.packed.{}", callee.as_str(rw)));
    let pointer = pointer(rw);
    rw.position_after(function);
    let wrapper = FuncOp::builder(name, FuncType::of(rw, &[pointer], None)).build(rw);
    let body = wrapper.body(rw);
    rw.build_block(body, &[pointer], |rw, list| {
        let address_at = |rw: &mut Rewriter<'_>, index| {
            let item = item(rw, list[0], index);
            load(rw, item, pointer)
        };
        let mut arguments = List::new();
        for (index, &input) in inputs.iter().enumerate() {
            let address = address_at(rw, index);
            arguments.push(load(rw, address, input));
        }
        if let Some(result) = llvm::CallOp::create(rw, callee, &arguments, ty.returned(rw)).result(rw) {
            let address = address_at(rw, inputs.len());
            llvm::StoreOp::builder(result, address).build(rw);
        }
        llvm::ReturnOp::builder().build(rw);
    });
    name
}

/// Gives the declaration `function` a body that calls the host function of this `number`.
pub fn forward_to_host(rw: &mut Rewriter<'_>, function: FuncOp, number: usize) {
    let ty = function.function_type(rw);
    let inputs = List::from(&*ty.inputs(rw));
    let body = function.body(rw);
    function.set_linkage(rw, Linkage::Internal);
    rw.set_location(function.location(rw));
    rw.build_block(body, &inputs, |rw, arguments| {
        let number = word(rw, number as i64);
        let result = ty.returned(rw).map(|result| (reserve(rw, function, result, 1), result));
        let list = pack(rw, function, arguments, result.map(|(address, _)| address));
        llvm::CallOp::create(rw, StringAttr::new(rw, HOST_CALL), &[number, list], None);
        let result = result.map(|(address, ty)| load(rw, address, ty));
        llvm::ReturnOp::builder().arg(result).build(rw);
    });
}

/// Replaces the `call` of an outlined loop with one that shares it among threads. `wrapper` is the loop's packed function.
pub fn share_call(rw: &mut Rewriter<'_>, call: llvm::CallOp, wrapper: StringAttr, work: i64) {
    let function: FuncOp = call.enclosing(rw).expect("a call stands in a function");
    let arguments = call.arguments(rw);
    rw.position_before(call);
    let pointer = pointer(rw);
    let address = llvm::AddressOfOp::builder(wrapper).build_as(rw, pointer).res(rw);
    let operands =
        [address, pack(rw, function, &arguments, None), word(rw, arguments.len() as i64), word(rw, work)];
    llvm::CallOp::create(rw, StringAttr::new(rw, SHARE), &operands, None);
    rw.erase_op(call);
}
