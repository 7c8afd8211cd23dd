//! One function of a module at any level, compiled to be called with the interpreter's values or with memory.

use irdl_dialects::llvm::{DataLayout, StructType};
use irdl_ir::interpreter::{CompiledFunction, Datum, Executed, Machine, RunOptions, Statistics};
use irdl_ir::prelude::*;

use super::engine::{Engine, Linking, on_copy};
use super::passing::{Argument, Form, Frame, Passed};
use super::prepare;
use crate::lower::llvm::{LlvmOptions, at_op};

/// A function as machine code, with all that it calls. See the [module](super) for what can go wrong.
#[derive(Debug)]
pub struct Program {
    engine: Engine,
    name: String,
    /// The kind of op that the function is, and where.
    place: (&'static str, Location),
    /// The signature once tensors have become memrefs.
    signature: FunctionType,
    options: RunOptions,
    statistics: Statistics,
    leaks: Vec<Diagnostic>,
}

impl Program {
    /// Bufferizes and lowers a copy of what `function` needs, as far as that is still to be done, and compiles it. Copies
    /// and buffers on the stack are counted only if it `keeps_statistics`.
    pub fn new(
        rewriter: &mut Rewriter<'_>,
        function: AnyFunctionLike,
        options: RunOptions,
        keeps_statistics: bool,
    ) -> Executed<Self> {
        let module = function.parent(rewriter).filter(|parent| parent.has_trait::<SymbolTable>(rewriter));
        let Some((module, name)) = module.zip(function.symbol_name(rewriter)) else {
            return Err(function.error(rewriter, "cannot be compiled outside a module"));
        };
        if function.function_body(rewriter).is_empty(rewriter) {
            return Err(function.error(rewriter, "has no body to compile"));
        }
        let stated = function.signature(rewriter);
        let (engine, signature) = on_copy(rewriter, module, |rewriter, copy| {
            let additions = prepare::lower(rewriter, copy, name, options, keeps_statistics)?;
            let signature = additions.signatures.get(&name).copied().unwrap_or(stated);
            Executed::Ok((Engine::compile(rewriter, copy, &Linking::default(), additions)?, signature))
        })?;
        let name = name.as_str(rewriter).into_owned();
        let place = (function.definition(rewriter).name, function.location(rewriter));
        Ok(Self {
            engine,
            name,
            place,
            signature,
            options,
            statistics: Statistics::default(),
            leaks: Vec::new(),
        })
    }

    /// The types of the arguments and results, where each tensor is a memref.
    pub fn signature(&self) -> FunctionType {
        self.signature
    }

    /// Calls the function on memory that the caller keeps. `machine` prints for it, and is asked whether to go on.
    pub fn call(&mut self, arguments: Vec<Argument>, machine: &mut Machine<'_>) -> Executed<Vec<Passed>> {
        self.try_call(arguments, machine).map_err(|error| self.locate(error))
    }

    fn locate(&self, error: Diagnostic) -> Diagnostic {
        at_op(error.or_kind(RunFault::Other), self.place.0, self.place.1)
    }

    fn try_call(&mut self, arguments: Vec<Argument>, machine: &mut Machine<'_>) -> Executed<Vec<Passed>> {
        let ir = machine.ir();
        let inputs = self.signature.inputs(ir);
        ensure!(
            inputs.len() == arguments.len(),
            "takes {} arguments, but {} are given",
            inputs.len(),
            arguments.len()
        );
        let mut frame = Frame::default();
        for (argument, &ty) in arguments.into_iter().zip(inputs) {
            frame.push(argument, form_of(ir, ty)?)?;
        }

        // One result lies at the start of this struct too.
        let results = self.signature.results(ir);
        let lowered = results
            .iter()
            .map(|&ty| LlvmOptions::default().convert_type(ir, ty))
            .collect::<Executed<List<_>>>()?;
        let Some((layout, offsets)) = DataLayout::of_fields(ir, StructType::of(ir, &lowered)) else {
            bail!("returns too much")
        };
        frame.push_bytes(vec![0; layout.size as usize]);
        let start = *frame.addresses.last().expect("it has just been added");
        let place = |(&ty, offset): (&Type, u64)| Ok((form_of(ir, ty)?, start + offset as usize));
        let places = results.iter().zip(offsets).map(place).collect::<Executed<_>>()?;

        let (heap, outcome) =
            self.engine.call(&self.name, frame.addresses.clone(), places, self.options, machine);
        self.statistics = heap.statistics;
        self.leaks = heap.leaks();
        outcome
    }
}

fn form_of(cx: &Context, ty: Type) -> Executed<Form> {
    Form::of(cx, ty).ok_or_else(|| {
        Diagnostic::error(format!("cannot be given or give {}, which holds no numbers", ty.display(cx)))
            .help("run the function before it is lowered, or one that calls it")
    })
}

impl CompiledFunction for Program {
    fn run(&mut self, machine: &mut Machine<'_>, arguments: List<Datum>) -> Executed<List<Datum>> {
        let ir = machine.ir();
        let mut buffers = Vec::new();
        let mut passed = Vec::new();
        for (datum, &ty) in arguments.into_iter().zip(self.signature.inputs(ir)) {
            let (mut memory, layout) = machine.memory_of(datum, ty).map_err(|error| self.locate(error))?;
            if ty.is::<BaseMemRefType>(ir) {
                passed.push(Argument::MemRef(memory.as_mut_ptr().expose_provenance(), layout));
                buffers.push(memory);
            } else {
                passed.push(Argument::Bytes(memory));
            }
        }
        let results = self.call(passed, machine)?.into_iter().zip(self.signature.results(ir));
        results
            .map(|(result, &ty)| result.into_datum(ty, machine).map_err(|error| self.locate(error)))
            .collect()
    }

    fn statistics(&self) -> Statistics {
        self.statistics
    }

    fn leaks(&self) -> Vec<Diagnostic> {
        self.leaks.clone()
    }
}
