//! Takes a copy of a module down to the `llvm` dialect, for one function to be run.

use foldhash::HashMap;
use irdl_dialects::{arith, llvm, memref, ml_program};
use irdl_ir::interpreter::{Machine, RunOptions};
use irdl_ir::prelude::*;

use super::engine::Additions;
use super::events::Sites;
use super::threads::outline_parallel_loops;
use crate::cleanup::SymbolDcePass;
use crate::kernels::optimize_kernels;
use crate::lower::llvm::{EMIT_C_INTERFACE, LlvmOptions, has_tensors, lower_loops_to_llvm, lower_to_loops};
use crate::pipeline::BufferizePipelinePass;

const VISIBILITY: &str = "sym_visibility";

/// Lowers `module` for the function `entry`.
pub fn lower(
    rw: &mut Rewriter<'_>,
    module: Op,
    entry: StringAttr,
    options: RunOptions,
    counts_all: bool,
) -> Result<Additions, Diagnostic> {
    let state = &mut PassState::new();
    keep_only_needed(rw, module, entry, state)?;
    fill_in_resources(rw, module, options)?;
    if module.walk::<Op>(rw).any(|op| has_tensors(rw, op)) {
        BufferizePipelinePass::default().run(module, rw, state)?;
    }

    let mut sites = Sites::default();
    Sites::declare(rw, module);
    sites.watch_limits(rw, module, options);
    optimize_kernels(rw, module);
    lower_to_loops(rw, module)?;
    let loops = outline_parallel_loops(rw, module);
    sites.watch_memory(rw, module, counts_all);

    let mut signatures = HashMap::default();
    for function in
        module.walk::<AnyFunctionLike>(rw).filter(|it| !it.is::<llvm::FuncOp>(rw)).collect::<Vec<_>>()
    {
        // No C code calls or defines any of them.
        rw.remove_attribute(function, EMIT_C_INTERFACE);
        signatures.extend(function.symbol_name(rw).zip(Some(function.signature(rw))));
    }
    lower_loops_to_llvm(rw, module, LlvmOptions { uses_generic_functions: true, ..LlvmOptions::default() })?;
    Ok(Additions { sites: sites.0, loops, signatures, entry: Some(entry) })
}

/// Erases what `entry` does not lead to, which may be such that it cannot be lowered.
fn keep_only_needed(rw: &mut Rewriter<'_>, module: Op, entry: StringAttr, state: &mut PassState) -> Verified {
    let members: Vec<Op> = module.regions(rw).iter().flat_map(|region| region.ops(rw)).collect();
    let private = StringAttr::new(rw, "private");
    for op in members.into_iter().rev() {
        match op.symbol_name(rw) {
            Some(name) if name == entry => rw.remove_attribute(op, VISIBILITY),
            Some(_) => rw.set_attribute(op, VISIBILITY, private),
            None if !op.is_used(rw) => rw.erase_op(op),
            None => {}
        }
    }
    SymbolDcePass::default().run(module, rw, state)
}

/// Gives each resource whose data the file leaves out the values that the interpreter makes up for it.
fn fill_in_resources(rw: &mut Rewriter<'_>, module: Op, options: RunOptions) -> Verified {
    for op in module.walk::<Op>(rw).collect::<Vec<_>>() {
        let value = match_op!(op, rw, {
            op: arith::ConstantOp => Some(*op.value(rw)),
            op: memref::GlobalOp => op.initial_value(rw),
            op: ml_program::GlobalOp => op.value(rw),
            op: llvm::GlobalOp => op.value(rw),
            _ => None,
        });
        let Some(resource) = value.and_then(|value| value.cast::<DenseResourceAttr>(rw)) else { continue };
        if resource.bytes(rw).is_some() {
            continue;
        }
        let seeded = Machine::new(rw, options, &mut std::io::sink()).constant_array(resource.into());
        let bytes = seeded.map_err(|error| crate::target::at_op(rw, op, error))?.bytes().to_vec();
        let filled = DenseResourceAttr::new(rw, resource.ty(rw), "seeded", 1, bytes);
        let name =
            op.definition(rw).properties.iter().zip(op.properties(rw)).find(|(_, held)| **held == value);
        let name = name.expect("the value is one of the op's properties").0.name;
        rw.set_attribute(op, name, filled);
    }
    Ok(())
}
