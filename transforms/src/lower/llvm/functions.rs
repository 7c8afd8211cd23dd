//! Lowers functions, calls and returns, of `func` or of any dialect that implements their interfaces.
//!
//! The convention is MLIR's. A memref is passed as the fields of its descriptor, one argument each. Several results are
//! returned in one struct. The descriptor of an unranked memref lives on the stack, so one that is returned travels
//! in a copy on the heap, which the caller moves to its own stack.

use foldhash::HashMap;
use irdl_dialects::llvm::{self, FuncType, Linkage, StructType};
use irdl_dialects::{func, memref, ml_program};
use irdl_ir::builtin::UnrealizedConversionCastOp;
use irdl_ir::prelude::*;

use super::convert::{Dialects, Lowerings, at_op};
use super::leftovers::refuse_types;
use super::memref::{Descriptor, convert_global, field_positions};
use super::types::pointer_into;
use super::variables::convert_variable;
use super::{LlvmBuilder, c_interface};

/// The attribute by which a function asks for a wrapper that C can call, or that C can define.
pub const EMIT_C_INTERFACE: &str = "llvm.emit_c_interface";
/// The attribute by which a function states its linkage.
const LINKAGE: &str = "llvm.linkage";

pub(super) fn add(lowerings: &mut Lowerings<'_>) {
    lowerings.add(call).add(address).add_if(is_return, exit);
}

/// The old types of the arguments of each new function. Its first block still has those.
pub(super) type OldInputs = HashMap<Op, List<Type>>;

/// Replaces the functions and the globals inside `root`, but nothing in their bodies. One that has a type which cannot be
/// lowered stays. [`convert_arguments_in`] must follow.
pub(super) fn convert_symbols(
    b: &mut LlvmBuilder<'_, '_>,
    root: Op,
    dialects: &Dialects,
) -> Result<OldInputs, Diagnostic> {
    let mut old_inputs = OldInputs::default();
    let mut tables = vec![root];
    while let Some(table) = tables.pop() {
        for op in table.regions(b).iter().flat_map(|region| region.ops(b)).collect::<Vec<_>>() {
            if op.has_trait::<SymbolTable>(b) {
                tables.push(op);
            } else if dialects.include(op, b) {
                let name = op.definition(b).name;
                let location = op.location(b);
                convert_symbol(op, b, &mut old_inputs).map_err(|error| at_op(error, name, location))?;
            }
        }
    }
    Ok(old_inputs)
}

/// Finishes the new function `part`, or those inside it. Unlike their creation, this can be done on any thread.
pub(super) fn convert_arguments_in(
    b: &mut LlvmBuilder<'_, '_>,
    part: Op,
    old_inputs: &OldInputs,
) -> Verified {
    let functions: Vec<llvm::FuncOp> = match part.cast(b) {
        Some(function) => vec![function],
        None => part.walk(b).collect(),
    };
    for function in functions {
        if let Some(inputs) = old_inputs.get(&*function) {
            convert_arguments(*function, inputs, b)?;
        }
    }
    Ok(())
}

fn convert_symbol(op: Op, b: &mut LlvmBuilder<'_, '_>, old_inputs: &mut OldInputs) -> Verified {
    b.position_before(op);
    if let Some(function) = op.cast::<AnyFunctionLike>(b).filter(|_| refuse_types(b, op).is_ok()) {
        convert_function(function, b, old_inputs)
    } else if let Some(global) = op.cast::<memref::GlobalOp>(b) {
        convert_global(global, b)
    } else if let Some(variable) =
        op.cast::<ml_program::GlobalOp>(b).filter(|it| !it.r#type(b).is::<TensorType>(b))
    {
        convert_variable(variable, b)
    } else {
        Ok(())
    }
}

impl LlvmBuilder<'_, '_> {
    pub(super) fn lowered(&self, ty: Type) -> Result<Type, Diagnostic> {
        self.options.convert_type(self, ty)
    }

    /// The memref that `ty` is, if such are passed as bare pointers.
    fn as_bare_pointer(&self, ty: Type) -> Result<Option<MemRefType>, Diagnostic> {
        if !self.options.passes_bare_pointers || !ty.is::<BaseMemRefType>(self) {
            return Ok(None);
        }
        let is_static =
            |memref: &MemRefType| memref.has_static_shape(self) && memref.has_identity_layout(self);
        match ty.cast::<MemRefType>(self).filter(is_static) {
            Some(memref) => Ok(Some(memref)),
            None => bail!(
                "cannot pass {} as a bare pointer, which needs a static shape and no layout",
                ty.display(self)
            ),
        }
    }

    /// The type in which a value of type `ty` is returned.
    fn returned_type(&self, ty: Type) -> Result<Type, Diagnostic> {
        match self.as_bare_pointer(ty)? {
            Some(memref) => pointer_into(self, memref.into()),
            None => self.lowered(ty),
        }
    }

    /// The one type in which `results` are returned.
    pub(super) fn packed_type(&self, results: &[Type]) -> Result<Option<Type>, Diagnostic> {
        let types: List<Type> = results.iter().map(|&ty| self.returned_type(ty)).collect::<Result<_, _>>()?;
        Ok(if types.len() > 1 { Some(*StructType::of(self, &types)) } else { types.first().copied() })
    }

    /// Where each argument that a `ty` is passed in stands in its [returned form](Self::returned_type).
    fn argument_positions(&self, ty: Type) -> Vec<List<i64>> {
        match ty.cast::<BaseMemRefType>(self).filter(|_| !self.options.passes_bare_pointers) {
            Some(memref) => field_positions(memref.rank(self)),
            None => vec![List::new()],
        }
    }

    /// The types of the arguments that a `ty` is passed in.
    fn argument_types(&self, ty: Type) -> Result<List<Type>, Diagnostic> {
        let whole = self.returned_type(ty)?;
        let type_at =
            |position: List<i64>| position.iter().try_fold(whole, |ty, &at| llvm::member_type(self, ty, at));
        Ok(self.argument_positions(ty).into_iter().filter_map(type_at).collect())
    }

    /// The arguments in which the returned form of a `ty` is passed.
    pub(super) fn as_arguments(&mut self, whole: Value, ty: Type) -> List<Value> {
        self.argument_positions(ty).iter().map(|position| self.member(whole, position)).collect()
    }

    /// The reverse of [`Self::as_arguments`]. It takes as many of `arguments` as it needs.
    pub(super) fn join_arguments(
        &mut self,
        arguments: &mut impl Iterator<Item = Value>,
        ty: Type,
    ) -> Result<Value, Diagnostic> {
        let empty = self.poison(self.returned_type(ty)?);
        let parts = self.argument_positions(ty).into_iter().zip(arguments);
        Ok(parts.fold(empty, |whole, (position, part)| self.with_member(whole, &position, part)))
    }

    /// `value` in the form in which it is returned.
    fn as_returned(&mut self, value: Value) -> Result<Value, Diagnostic> {
        match self.as_bare_pointer(value.ty(self))? {
            Some(_) => Ok(Descriptor::of(value, self).aligned),
            None => Ok(self.converted(value)),
        }
    }

    /// The converted value of type `ty` that `returned` stands for.
    fn out_of_returned(&mut self, returned: Value, ty: Type) -> Result<Value, Diagnostic> {
        let Some(memref) = self.as_bare_pointer(ty)? else { return Ok(returned) };
        let sizes = Mixed::join(memref.shape(self), &[]);
        Ok(Descriptor::row_major([returned; 2], sizes, self).build(self))
    }
}

fn convert_function(
    function: AnyFunctionLike,
    b: &mut LlvmBuilder<'_, '_>,
    old_inputs: &mut OldInputs,
) -> Verified {
    let signature = function.signature(b);
    let inputs = List::from(signature.inputs(b));
    let parts: Vec<List<Type>> = inputs.iter().map(|&ty| b.argument_types(ty)).collect::<Result<_, _>>()?;
    let types: List<Type> = parts.iter().flatten().copied().collect();
    let ty = FuncType::of(b, &types, b.packed_type(signature.results(b))?);
    let body = function.function_body(b);
    let Some(name) = function.symbol_name(b) else { bail!("cannot be lowered to LLVM: it has no name") };

    let is_private = function.visibility(b) != Visibility::Public;
    let stated = function.attribute(b, LINKAGE).and_then(|linkage| linkage.cast::<Linkage>(b));
    let linkage =
        stated.unwrap_or(if is_private && !body.is_empty(b) { Linkage::Internal } else { Linkage::External });
    let lowered = llvm::FuncOp::builder(name, ty)
        .linkage(linkage)
        .sym_visibility(is_private.then(|| StringAttr::new(b, "private")))
        .arg_attrs(llvm_attributes(b, &function.argument_attributes(b), &inputs, &parts))
        .build(b);
    let attributes = function.attributes(b).without(b, LINKAGE);
    b.set_attributes(lowered, attributes);

    let new_body = lowered.body(b);
    if !body.is_empty(b) {
        b.move_body(body, new_body);
        old_inputs.insert(*lowered, inputs);
    }
    b.erase_op(function);
    if attributes.get(b, EMIT_C_INTERFACE).is_some() && !b.options.passes_bare_pointers {
        c_interface::add_wrapper(lowered, signature, b)?;
    }
    Ok(())
}

/// Gives the first block of a new function the arguments of its signature, and makes the old ones from them.
fn convert_arguments(function: Op, old_inputs: &[Type], b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let function: AnyFunctionLike = function.cast(b).expect("it was built as a function");
    let entry = function.function_body(b).entry(b).expect("it was given a body");
    let location = function.location(b);
    b.set_location(location);
    let old: List<Value> = entry.arguments(b).collect();
    let types = List::from(function.signature(b).inputs(b));
    let new: List<Value> = types.iter().map(|&ty| b.add_argument(entry, ty)).collect();
    let mut arguments = new.into_iter();
    let start = InsertionPoint::start(b, entry);
    b.set_insertion_point(start);
    for (&argument, &ty) in old.iter().zip(old_inputs) {
        let whole = b.join_arguments(&mut arguments, ty)?;
        let mut value = b.out_of_returned(whole, ty)?;
        if value.ty(b) != ty {
            value = UnrealizedConversionCastOp::builder(&[value]).build_as(b, &[ty]).outputs(b)[0];
        }
        b.replace_all_uses(argument, value);
    }
    b.erase_arguments(entry, |index| index < old.len());
    Ok(())
}

/// The attributes of the arguments that are meant for LLVM. Those of a memref go to the pointer to its elements.
fn llvm_attributes(
    cx: &Context,
    all: &[DictionaryAttr],
    inputs: &[Type],
    parts: &[List<Type>],
) -> Option<List<DictionaryAttr>> {
    let mut lowered = List::new();
    for ((own, input), parts) in all.iter().zip(inputs).zip(parts) {
        let entries =
            own.entries(cx).iter().copied().filter(|(name, _)| name.as_str(cx).starts_with("llvm."));
        let kept = DictionaryAttr::new(cx, entries);
        let holder = usize::from(input.is::<BaseMemRefType>(cx) && parts.len() > 1);
        lowered
            .extend((0..parts.len()).map(|index| if index == holder { kept } else { DictionaryAttr::EMPTY }));
    }
    lowered.iter().any(|attributes: &DictionaryAttr| !attributes.is_empty(cx)).then_some(lowered)
}

fn call(op: AnyCallLike, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let mut operands = List::new();
    let callee = match op.call_target(b) {
        Callee::Symbol(reference) => {
            ensure!(
                reference.nested(b).is_empty(),
                "cannot be lowered to LLVM: it calls into another module"
            );
            Some(reference.root(b))
        }
        Callee::Value(function) => {
            operands.push(b.converted(function));
            None
        }
    };
    for argument in op.call_arguments(b).values(b).collect::<List<_>>() {
        let whole = b.as_returned(argument)?;
        operands.extend(b.as_arguments(whole, argument.ty(b)));
    }
    let types: List<Type> = op.result_types(b).collect();
    let packed_type = b.packed_type(&types)?;
    let packed = llvm::CallOp::builder(&operands, &[]).callee(callee).build_as(b, packed_type).result(b);
    let mut results = List::new();
    for ((index, &ty), packed) in (0..).zip(&types).zip(packed.into_iter().cycle()) {
        let mut result = if types.len() > 1 { b.member(packed, &[index]) } else { packed };
        if ty.is::<UnrankedMemRefType>(b) {
            result = b.move_descriptor_to_stack(result);
        }
        results.push(b.out_of_returned(result, ty)?);
    }
    b.replace(op, &results)
}

fn address(op: func::ConstantOp, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let pointer = b.pointer_type();
    let address = llvm::AddressOfOp::builder(op.value(b)).build_as(b, pointer).res(b);
    b.replace(op, &[address])
}

/// Whether `op` does nothing but leave a function that has been lowered.
fn is_return(op: Op, ir: &Ir) -> bool {
    op.has_trait::<Terminator>(ir)
        && op.successors(ir).len() == 0
        && op.parent(ir).is_some_and(|parent| parent.is::<llvm::FuncOp>(ir))
        && op.has_no_effects(ir)
}

fn exit(op: Op, b: &mut LlvmBuilder<'_, '_>) -> Verified {
    let mut results = List::new();
    for value in op.operands(b).collect::<List<_>>() {
        let result = b.as_returned(value)?;
        results.push(if value.ty(b).is::<UnrankedMemRefType>(b) {
            b.copy_descriptor_to_heap(result)
        } else {
            result
        });
    }
    let types: List<Type> = op.operand_types(b).collect();
    let packed = b
        .packed_type(&types)?
        .map(|ty| if results.len() > 1 { b.aggregate(ty, &results) } else { results[0] });
    llvm::ReturnOp::builder().arg(packed).build(b);
    b.replace(op, &[])
}
