//! The wrappers that `llvm.emit_c_interface` asks for.
//!
//! C cannot name the many arguments of a memref, nor receive a struct as LLVM returns it. So `_mlir_ciface_f` takes a
//! pointer to each descriptor, and stores a struct of results through a first argument. If `f` has a body, the wrapper
//! calls it. If it has none, C defines the wrapper, and `f` gets a body that calls that.

use irdl_dialects::llvm::{self, FuncOp, FuncType, Linkage, StructType};
use irdl_ir::prelude::*;

use super::LlvmBuilder;

/// Adds the wrapper of `function`, which had this `signature` before it was lowered.
pub(super) fn add_wrapper(
    function: FuncOp,
    signature: FunctionType,
    b: &mut LlvmBuilder<'_, '_>,
) -> Verified {
    let inputs = List::from(signature.inputs(b));
    let result = function.function_type(b).returned(b);
    let stored_result = result.filter(|ty| ty.is::<StructType>(b));
    let mut types: List<Type> = stored_result.map(|_| b.pointer_type()).into_iter().collect();
    for &input in &inputs {
        types.push(if input.is::<BaseMemRefType>(b) { b.pointer_type() } else { b.lowered(input)? });
    }
    let returned = result.filter(|_| stored_result.is_none());
    let name = StringAttr::new(b, &format!("_mlir_ciface_{}", function.sym_name(b).as_str(b)));
    b.position_after(function);
    let ty = FuncType::of(b, &types, returned);
    let wrapper = FuncOp::builder(name, ty).build(b);
    let wrapped = Wrapped { function, wrapper, inputs, stored_result };
    let result =
        if function.is_declaration(b) { wrapped.call_wrapper(b)? } else { wrapped.call_function(b)? };
    llvm::ReturnOp::builder().arg(result).build(b);
    Ok(())
}

struct Wrapped {
    function: FuncOp,
    wrapper: FuncOp,
    inputs: List<Type>,
    stored_result: Option<Type>,
}

impl Wrapped {
    /// Fills the wrapper, and gives what it returns.
    fn call_function(&self, b: &mut LlvmBuilder<'_, '_>) -> Result<Option<Value>, Diagnostic> {
        let mut given = open_body(self.wrapper, b).into_iter();
        let result_address = self.stored_result.and_then(|_| given.next());
        let mut arguments = List::new();
        for (&ty, mut value) in self.inputs.iter().zip(given) {
            if ty.is::<BaseMemRefType>(b) {
                value = b.load(value, b.lowered(ty)?);
            }
            arguments.extend(b.as_arguments(value, ty));
        }
        let result = call(self.function, &arguments, b);
        let Some((result, address)) = result.zip(result_address) else { return Ok(result) };
        b.store(result, address);
        Ok(None)
    }

    /// Fills the function, and gives what it returns.
    fn call_wrapper(&self, b: &mut LlvmBuilder<'_, '_>) -> Result<Option<Value>, Diagnostic> {
        self.function.set_linkage(b, Linkage::Private);
        let mut given = open_body(self.function, b).into_iter();
        let result_address = self.stored_result.map(|ty| b.alloca(ty, 1));
        let mut arguments: List<Value> = result_address.into_iter().collect();
        for &ty in &self.inputs {
            let value = b.join_arguments(&mut given, ty)?;
            arguments.push(if ty.is::<BaseMemRefType>(b) { b.spill(value) } else { value });
        }
        let result = call(self.wrapper, &arguments, b);
        Ok(result_address.zip(self.stored_result).map(|(address, ty)| b.load(address, ty)).or(result))
    }
}

/// Gives `function` its first block, makes new ops go there, and returns the arguments.
fn open_body(function: FuncOp, b: &mut LlvmBuilder<'_, '_>) -> List<Value> {
    let inputs = List::from(&*function.function_type(b).inputs(b));
    let body = function.body(b);
    let block = b.create_block(body, &inputs);
    b.set_insertion_point(InsertionPoint::End(block));
    block.arguments(b).collect()
}

fn call(function: FuncOp, arguments: &[Value], b: &mut LlvmBuilder<'_, '_>) -> Option<Value> {
    let name = function.sym_name(b);
    let result = function.function_type(b).returned(b);
    llvm::CallOp::create(b, name, arguments, result).result(b)
}
