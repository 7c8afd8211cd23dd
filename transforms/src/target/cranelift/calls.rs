//! Calls, and how a function takes its arguments and gives its result.
//!
//! Numbers and pointers are passed as C passes them. An aggregate or a vector is passed as its parts. A result of more than
//! two parts is stored through a hidden first argument, which is how C returns a large struct.

use cranelift_codegen::ir::{self as clif, AbiParam, ArgumentPurpose, InstBuilder, Signature, types};
use cranelift_codegen::isa::CallConv;
use cranelift_module::{FuncId, FuncOrDataId, Linkage};
use irdl_dialects::llvm::{self, CallOp, FuncOp};
use irdl_ir::prelude::*;

use super::data::Data;
use super::failure;
use super::function::{Translated, Translator};
use super::shape::{Number, layout_of, leaves};
use super::stack::new_slot;

/// The attributes that change how an argument is passed, in ways that are not compiled.
const UNSUPPORTED_ATTRIBUTES: [&str; 4] = ["llvm.byval", "llvm.sret", "llvm.inalloca", "llvm.preallocated"];

#[derive(Clone)]
pub struct Convention {
    pub signature: Signature,
    /// Whether the result is stored through the first argument.
    stores_result: bool,
}

/// The parameters in which a `ty` is passed. C has a 16-bit float in the low bits of a register for floats.
fn parameters(cx: &Context, ty: Type, is_signed: bool) -> Translated<Vec<AbiParam>> {
    let mut shapes = Vec::new();
    leaves(cx, ty, &mut shapes)?;
    let mut parameters = Vec::new();
    for shape in shapes {
        let (part, count) = shape.parts();
        let parameter = match shape.number {
            Number::Half(_) => AbiParam::new(types::F32),
            _ if part.bits() >= 32 => AbiParam::new(part),
            _ if is_signed => AbiParam::new(part).sext(),
            _ => AbiParam::new(part).uext(),
        };
        parameters.extend(std::iter::repeat_n(parameter, count));
    }
    Ok(parameters)
}

impl Convention {
    fn new(
        cx: &Context,
        inputs: &[Type],
        result: Option<Type>,
        attributes: &[DictionaryAttr],
        kind: CallConv,
    ) -> Translated<Self> {
        let mut signature = Signature::new(kind);
        let returned = result.map(|ty| parameters(cx, ty, false)).transpose()?.unwrap_or_default();
        let words: usize =
            returned.iter().map(|part| if part.value_type == types::I128 { 2 } else { 1 }).sum();
        let stores_result = words > 2;
        if stores_result {
            signature.params.push(AbiParam::special(types::I64, ArgumentPurpose::StructReturn));
        } else {
            signature.returns = returned;
        }
        for (index, &input) in inputs.iter().enumerate() {
            let has = |name: &str| attributes.get(index).is_some_and(|own| own.get(cx, name).is_some());
            if let Some(name) = UNSUPPORTED_ATTRIBUTES.into_iter().find(|name| has(name)) {
                return Err(
                    Diagnostic::error(format!("cannot be compiled with `{name}`")).help("use `--emit=llvm`")
                );
            }
            signature.params.extend(parameters(cx, input, has("llvm.signext"))?);
        }
        Ok(Self { signature, stores_result })
    }

    pub fn of_function(ir: &Ir, function: FuncOp, kind: CallConv) -> Translated<Self> {
        let ty = function.function_type(ir);
        Self::new(ir, &ty.inputs(ir), ty.returned(ir), &function.arg_attrs(ir).unwrap_or_default(), kind)
    }

    /// Makes a function that returns nothing return 0, which C's `main` must.
    pub fn return_status(&mut self) {
        if self.signature.returns.is_empty() && !self.stores_result {
            self.signature.returns.push(AbiParam::new(types::I32));
        }
    }
}

impl Translator<'_> {
    pub fn import(&mut self, id: FuncId) -> clif::FuncRef {
        *self.imports.entry(id).or_insert_with(|| self.output.declare_func_in_func(id, self.builder.func))
    }

    /// `part` under the type `ty`, which differs only for a 16-bit float on its way into a call or out of one.
    fn passed_as(&mut self, part: clif::Value, ty: clif::Type) -> clif::Value {
        if self.type_of(part) == ty {
            return part;
        }
        if ty == types::F32 {
            let bits = self.resize(part, types::I32);
            return self.reinterpret(bits, ty);
        }
        let bits = self.reinterpret(part, types::I32);
        self.resize(bits, ty)
    }

    /// The value of type `ty` that the next of `passed` hold.
    fn receive(&mut self, ty: Type, passed: &mut impl Iterator<Item = clif::Value>) -> Translated<Data> {
        self.assemble(ty, &mut |this, part| {
            this.passed_as(passed.next().expect("the signature has each part"), part)
        })
    }

    fn send(&mut self, parts: List<clif::Value>, parameters: &[AbiParam]) -> List<clif::Value> {
        parts
            .into_iter()
            .zip(parameters)
            .map(|(part, parameter)| self.passed_as(part, parameter.value_type))
            .collect()
    }

    pub fn receive_arguments(&mut self, entry: clif::Block, types: &[Type]) -> Translated<Vec<Data>> {
        self.builder.append_block_params_for_function_params(entry);
        let mut passed = self.builder.block_params(entry).to_vec().into_iter();
        if self.convention.stores_result {
            self.result_address = passed.next();
        }
        types.iter().map(|&ty| self.receive(ty, &mut passed)).collect()
    }

    pub fn return_from_function(&mut self, value: Option<Value>) -> Translated {
        let returns = &self.convention.signature.returns;
        let parts = match (value, self.result_address) {
            (Some(value), Some(address)) => {
                self.write(&self.data(value), value.ty(self.ir), address, 0).map(|()| List::new())?
            }
            (Some(value), None) => self.parts(value),
            (None, _) => returns.iter().map(|status| self.integer(status.value_type, 0)).collect(),
        };
        let parts = self.send(parts, returns);
        let empty = self.ins().iconst(types::I64, 0);
        self.restore_stack(empty)?;
        self.ins().return_(&parts);
        Ok(())
    }

    pub fn call(&mut self, op: CallOp) -> Translated<Option<Data>> {
        let ir = self.ir;
        let arguments = op.arguments(ir);
        let result = op.result(ir).map(|result| result.ty(ir));
        let is_variadic = op.callee_type(ir).is_variadic(ir);
        let direct = op.callee(ir).filter(|_| !is_variadic);
        let own;
        let convention = match direct {
            Some(name) => self.symbols.convention(name),
            None => {
                let inputs: List<Type> = arguments.iter().map(|argument| argument.ty(ir)).collect();
                verify_variadic(ir, op.callee_type(ir), &inputs)?;
                let kind = self.convention.signature.call_conv;
                own = Convention::new(ir, &inputs, result, &op.arg_attrs(ir).unwrap_or_default(), kind)?;
                &own
            }
        };
        let mut parts = List::new();
        let stored = result.filter(|_| convention.stores_result);
        if let Some(ty) = stored {
            let slot = new_slot(&mut self.builder, layout_of(ir, ty)?.size);
            parts.push(self.ins().stack_addr(types::I64, slot, 0));
        }
        arguments.iter().for_each(|&argument| self.flatten(&self.data(argument), &mut parts));
        let parts = self.send(parts, &convention.signature.params);

        let function = op.callee(ir).map(|name| self.import(self.symbols.function(name)));
        let call = match (function, op.address(ir)) {
            (Some(function), _) if !is_variadic => self.ins().call(function, &parts),
            (function, address) => {
                let address = function
                    .map(|function| self.ins().func_addr(types::I64, function))
                    .or(address.map(|it| self.scalar(it)));
                let signature = self.builder.import_signature(convention.signature.clone());
                self.ins().call_indirect(signature, address.expect("a call has a name or an address"), &parts)
            }
        };
        let mut returned = self.builder.inst_results(call).to_vec().into_iter();
        result
            .map(
                |ty| {
                    if stored.is_some() {
                        self.read(ty, parts[0], 0)
                    } else {
                        self.receive(ty, &mut returned)
                    }
                },
            )
            .transpose()
    }

    /// Calls a function of C's library, or of the compiler's, that returns a `result`.
    pub fn call_library(
        &mut self,
        name: &str,
        arguments: &[clif::Value],
        result: clif::Type,
    ) -> Translated<clif::Value> {
        let call = self.call_by_name(name, arguments, Some(result))?;
        Ok(self.builder.inst_results(call)[0])
    }

    /// As [`Self::call_library`], for one that returns nothing.
    pub fn call_procedure(&mut self, name: &str, arguments: &[clif::Value]) -> Translated {
        self.call_by_name(name, arguments, None).map(drop)
    }

    fn call_by_name(
        &mut self,
        name: &str,
        arguments: &[clif::Value],
        result: Option<clif::Type>,
    ) -> Translated<clif::Inst> {
        let mut signature = self.output.make_signature();
        signature.params.extend(arguments.iter().map(|&argument| AbiParam::new(self.type_of(argument))));
        signature.returns.extend(result.map(AbiParam::new));
        let id = match self.output.get_name(name) {
            None => self.output.declare_function(name, Linkage::Import, &signature).map_err(failure)?,
            Some(FuncOrDataId::Func(id)) if self.is_import_of(id, &signature) => id,
            Some(_) => {
                let error =
                    Diagnostic::error(format!("needs the library's @{name}, but the module has another"));
                return Err(error.help("rename that symbol, or make it private"));
            }
        };
        let function = self.import(id);
        Ok(self.ins().call(function, arguments))
    }

    fn is_import_of(&self, id: FuncId, signature: &Signature) -> bool {
        let declaration = self.output.declarations().get_function_decl(id);
        declaration.linkage == Linkage::Import && declaration.signature == *signature
    }
}

/// Cranelift has no variadic calls. On Linux, one is a plain call as long as the further arguments are integers.
fn verify_variadic(cx: &Context, ty: llvm::FuncType, inputs: &[Type]) -> Verified {
    let further = &inputs[ty.inputs(cx).len()..];
    let is_plain = further.iter().all(|ty| ty.is::<IntegerType>(cx) || ty.is::<llvm::PointerType>(cx));
    if further.is_empty() || (is_plain && cfg!(target_os = "linux")) {
        return Ok(());
    }
    Err(Diagnostic::error("cannot be compiled: Cranelift cannot pass these to a variadic function")
        .help("use `--emit=llvm`"))
}
