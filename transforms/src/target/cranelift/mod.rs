//! Compiles the `llvm` dialect with Cranelift, for this machine.
//!
//! Cranelift has fewer types than LLVM: no aggregates, no vectors but those of 128 bits, no integers of odd widths, and no
//! arithmetic on 16-bit floats. `shape` says how each value is held in what it does have, and the other modules
//! translate one kind of op each.

mod addresses;
mod calls;
mod casts;
mod data;
mod floats;
mod function;
mod globals;
mod halves;
mod integers;
mod lanes;
mod masked;
mod memory;
mod shape;
mod stack;
mod symbols;

use std::sync::Mutex;

use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::isa::{OwnedTargetIsa, TargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_module::{Module, ModuleReloc, default_libcall_names};
use cranelift_object::{ObjectBuilder, ObjectModule};
use irdl_dialects::llvm::FuncOp;
use irdl_ir::prelude::*;
pub(super) use symbols::{Purpose, SymbolIds};

use super::{Members, at_op};

/// The instructions from which it pays to start threads that compile functions side by side.
const INSTRUCTIONS_TO_SHARE: usize = 2000;

/// The object file for `module`, which holds only ops of `llvm`. Its code is position-independent, and uses the
/// instructions that this machine has.
pub fn to_object(ir: &Ir, module: Op) -> Result<Vec<u8>, Diagnostic> {
    let builder =
        ObjectBuilder::new(host(Purpose::Object)?, "irdl", default_libcall_names()).map_err(failure)?;
    let mut object = ObjectModule::new(builder);
    compile(ir, module, &mut object, Purpose::Object)?;
    object.finish().emit().map_err(failure)
}

pub(super) fn failure(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot be compiled: {error}"))
}

/// Cranelift's description of this machine.
pub(super) fn host(purpose: Purpose) -> Result<OwnedTargetIsa, Diagnostic> {
    let flag = |is_set: bool| if is_set { "true" } else { "false" };
    let mut flags = settings::builder();
    for (name, value) in [
        ("opt_level", "speed"),
        ("is_pic", flag(purpose == Purpose::Object)),
        ("enable_verifier", flag(cfg!(debug_assertions))),
        // A frame that is larger than the guard page must still hit it.
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
        // For `i128` as an argument.
        ("enable_llvm_abi_extensions", "true"),
    ] {
        flags.set(name, value).map_err(failure)?;
    }
    let isa =
        cranelift_native::builder().map_err(failure)?.finish(settings::Flags::new(flags)).map_err(failure)?;
    let is_supported = isa.pointer_bits() == 64 && cfg!(target_endian = "little");
    ensure!(is_supported, "machine code needs a little-endian machine with 64-bit pointers");
    Ok(isa)
}

/// Defines the functions and the globals of `module` in `output`.
pub(super) fn compile(
    ir: &Ir,
    module: Op,
    output: &mut dyn Module,
    purpose: Purpose,
) -> Result<SymbolIds, Diagnostic> {
    let members = Members::of(ir, module)?;
    let symbols = SymbolIds::declare(ir, &members, output, purpose)?;
    for &global in members.globals.iter().filter(|global| !global.is_declaration(ir)) {
        globals::define(ir, global, &symbols, output).map_err(|error| at_op(ir, global, error))?;
    }
    let mut jobs = Vec::new();
    for &function in members.functions.iter().filter(|function| !function.is_declaration(ir)) {
        let translated = function::translate(ir, function, &symbols, output)
            .map_err(|error| at_op(ir, function, error))?;
        jobs.push(Job {
            function,
            context: cranelift_codegen::Context::for_function(translated),
            outcome: Ok(()),
        });
    }
    run_all(&mut jobs, output.isa(), ir.thread_count());
    for Job { function, context, outcome } in jobs {
        outcome.map_err(|error| at_op(ir, function, error))?;
        let id = symbols.function(function.sym_name(ir));
        let code = &context.compiled_code().expect("the job has succeeded").buffer;
        let relocations: Vec<_> =
            code.relocs().iter().map(|it| ModuleReloc::from_mach_reloc(it, &context.func, id)).collect();
        let defined = output.define_function_bytes(id, code.alignment.into(), code.data(), &relocations);
        defined.map_err(|error| at_op(ir, function, failure(error)))?;
    }
    Ok(symbols)
}

/// A function that has been translated, and is to become machine code.
struct Job {
    function: FuncOp,
    context: cranelift_codegen::Context,
    outcome: Verified,
}

fn run_all(jobs: &mut [Job], isa: &dyn TargetIsa, threads: usize) {
    let size = |job: &Job| job.context.func.dfg.num_insts();
    let is_shared = jobs.iter().map(size).sum::<usize>() >= INSTRUCTIONS_TO_SHARE;
    let helpers = if is_shared { threads.min(jobs.len()) - 1 } else { 0 };
    // The largest are taken first, so that no thread is left alone with one in the end.
    let mut queue: Vec<&mut Job> = jobs.iter_mut().collect();
    queue.sort_by_key(|job| size(job));
    let queue = Mutex::new(queue);
    let next = || queue.lock().ok()?.pop();
    let work = || {
        while let Some(job) = next() {
            let compiled = job.context.compile(isa, &mut ControlPlane::default());
            job.outcome = compiled.map(drop).map_err(|error| failure(format_args!("{:?}", error.inner)));
        }
    };
    std::thread::scope(|scope| {
        (0..helpers).for_each(|_| drop(scope.spawn(work)));
        work();
    });
}
