//! `--buffer-results-to-out-params`.
//!
//! ```text
//! func.func @f() -> memref<4xf32> { ... return %m }    // before
//! func.func @f(%out: memref<4xf32>) { ... memref.copy %m, %out  return }
//! ```
//!
//! Each call then allocates the buffer that it used to get back. The copy is saved by using `%out` in place of `%m`
//! only if no run of the function has two allocations that would both become `%out`.

use std::sync::Arc;

use irdl_dialects::func::{CallOp, FuncOp, ReturnOp};
use irdl_dialects::memref::{AllocOp, CastOp};
use irdl_ir::prelude::*;

use super::boundary::{argument_index, changeable_functions, drop_results, rebuild_call};
use super::dominators::irregular_blocks;
use crate::bufferize::{self, AllocateHook, CopyHook};
use crate::marks::Cause;

/// Makes callers allocate the buffers that functions return, and pass them as further arguments.
#[irdl_pass(name = "buffer-results-to-out-params")]
#[non_exhaustive]
pub struct BufferResultsToOutParamsPass {
    /// Mark each new argument with `bufferize.result`.
    pub add_result_attr: bool,
    /// Use the new argument in place of a returned allocation of static shape, rather than copy into it.
    pub hoist_static_allocs: bool,
    /// Do the same for an allocation of dynamic shape. Calls need its sizes to be arguments.
    pub hoist_dynamic_allocs: bool,
    /// Change public functions too.
    pub modify_public_functions: bool,
}

impl Pass for BufferResultsToOutParamsPass {
    fn run(&self, root: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        let options = OutParamOptions { flags: self.clone(), ..OutParamOptions::default() };
        promote_results_to_out_params(rewriter, root, &options)
    }
}

type FunctionFilter = Arc<dyn Fn(&Ir, FuncOp) -> bool + Send + Sync>;

/// All that steers [`promote_results_to_out_params`].
#[derive(Clone)]
#[non_exhaustive]
pub struct OutParamOptions {
    /// The options that the pass has too.
    pub flags: BufferResultsToOutParamsPass,
    /// Picks the functions to change; by default all.
    pub filter: FunctionFilter,
    /// Allocates a buffer at a call; by default with `memref.alloc`.
    pub allocate: AllocateHook,
    /// Copies a result into its argument; by default with `memref.copy`.
    pub copy: CopyHook,
}

impl Default for OutParamOptions {
    fn default() -> Self {
        let bufferize::Options { allocate, copy, .. } = bufferize::Options::default();
        Self { flags: BufferResultsToOutParamsPass::default(), filter: Arc::new(|_, _| true), allocate, copy }
    }
}

/// A result that becomes an argument.
struct OutParam {
    ty: MemRefType,
    /// Whether every return gives the same allocation, which runs at most once.
    has_one_source: bool,
    /// The arguments that are its dynamic sizes, if that is known.
    sizes: Option<List<usize>>,
}

/// Does the work of [`BufferResultsToOutParamsPass`] for the functions directly in `module`.
///
/// It fails, before it changes anything, if a call could not allocate a result.
pub fn promote_results_to_out_params(
    rewriter: &mut Rewriter<'_>,
    module: impl Into<Op>,
    options: &OutParamOptions,
) -> Result<(), Diagnostic> {
    let mut plans = Vec::new();
    for (function, calls) in changeable_functions(rewriter, module.into()) {
        let is_fixed =
            function.visibility(rewriter) == Visibility::Public && !options.flags.modify_public_functions;
        if is_fixed || !(options.filter)(rewriter, function) {
            continue;
        }
        let params = out_params(rewriter, function, options);
        if let Some(&call) = calls.first() {
            params.iter().flatten().try_for_each(|param| check_call(rewriter, call, param))?;
        }
        if params.iter().any(Option::is_some) {
            plans.push((function, calls, params));
        }
    }
    // Calls come last, so that the buffers which they allocate are not taken for the function's own.
    for (function, _, params) in &plans {
        rewrite_function(rewriter, *function, params, options)?;
    }
    for (_, calls, params) in &plans {
        calls.iter().try_for_each(|&call| rewrite_call(rewriter, call, params, options))?;
    }
    Ok(())
}

/// The allocation of `returned`, if the options ask to move one like it to the caller.
fn hoistable(ir: &Ir, returned: Value, options: &OutParamOptions) -> Option<AllocOp> {
    let allocation = returned.defined_by::<AllocOp>(ir)?;
    let is_static = allocation.memref_type(ir).has_static_shape(ir);
    let is_wanted =
        if is_static { options.flags.hoist_static_allocs } else { options.flags.hoist_dynamic_allocs };
    is_wanted.then_some(allocation)
}

fn out_params(ir: &Ir, function: FuncOp, options: &OutParamOptions) -> Vec<Option<OutParam>> {
    let returned: Vec<List<Value>> = function.returns(ir).map(|exit| exit.values(ir)).collect();
    let irregular = irregular_blocks(ir, function.body(ir));
    // The allocation that every return gives at `index`, if it runs at most once.
    let only_source = |index: usize| {
        let first = returned.first()?[index];
        if returned.iter().any(|values| values[index] != first) {
            return None;
        }
        let source = hoistable(ir, first, options)?;
        if irregular.contains(&source.block(ir)?) { None } else { Some(source) }
    };
    let plan = |(index, ty): (usize, &Type)| {
        let ty = ty.cast::<MemRefType>(ir)?;
        let source = only_source(index);
        let sizes = if ty.has_static_shape(ir) {
            Some(List::new())
        } else if let Some(source) = source {
            source.dynamic_sizes(ir).into_iter().map(|size| argument_index(ir, function, size)).collect()
        } else {
            None
        };
        Some(OutParam { ty, has_one_source: source.is_some(), sizes })
    };
    function.function_type(ir).results(ir).iter().enumerate().map(plan).collect()
}

fn check_call(ir: &Ir, call: CallOp, param: &OutParam) -> Verified {
    let refusal =
        |reason| call.error(ir, format!("cannot allocate its result {}: {reason}", param.ty.display(ir)));
    if param.sizes.is_none() {
        let remedy = "with `hoist-dynamic-allocs`, return an allocation whose sizes are arguments";
        return Err(refusal("its size is not known before the call").help(remedy));
    }
    let plain = BaseMemRefType::from(param.ty.with_layout(ir, None));
    if !param.ty.has_identity_layout(ir) && !plain.can_cast_to(ir, param.ty) {
        return Err(refusal("a new buffer does not have this layout"));
    }
    Ok(())
}

fn rewrite_function(
    rewriter: &mut Rewriter<'_>,
    function: FuncOp,
    params: &[Option<OutParam>],
    options: &OutParamOptions,
) -> Verified {
    let Some(entry) = function.body(rewriter).entry(rewriter) else { return Ok(()) };
    let mut attributes = function.argument_attributes(rewriter).to_vec();
    attributes.resize(entry.argument_count(rewriter), DictionaryAttr::EMPTY);
    let result_attributes = function.result_attributes(rewriter);
    let mut outputs = Vec::new();
    rewriter.set_location(function.location(rewriter));
    for (index, param) in params.iter().enumerate() {
        let Some(param) = param else { continue };
        outputs.push((index, param, rewriter.add_argument(entry, param.ty)));
        let mut own = result_attributes.get(index).copied().unwrap_or(DictionaryAttr::EMPTY);
        if options.flags.add_result_attr {
            own = own.with(rewriter, "bufferize.result", Attribute::UNIT);
        }
        attributes.push(own);
    }
    for exit in function.returns(rewriter).collect::<Vec<_>>() {
        for &(index, param, output) in &outputs {
            deliver(rewriter, exit, index, param, output, options)?;
        }
    }
    drop_results(rewriter, function, params);
    function.set_argument_attributes(rewriter, &attributes);
    Ok(())
}

/// Makes `output` hold what `exit` returns at `index`.
fn deliver(
    rewriter: &mut Rewriter<'_>,
    exit: ReturnOp,
    index: usize,
    param: &OutParam,
    output: Value,
    options: &OutParamOptions,
) -> Verified {
    let Some(returned) = exit.values_uses(rewriter).get(index).map(|operand| operand.value(rewriter)) else {
        return Ok(());
    };
    // Two allocations may share the argument only if no run has both, as when each stands beside its return.
    let is_alone = |source: &AllocOp| param.has_one_source || source.block(rewriter) == exit.block(rewriter);
    if let Some(source) = hoistable(rewriter, returned, options).filter(is_alone) {
        rewriter.replace_op(source, &[output]);
    } else if returned != output {
        rewriter.position_before(exit);
        Cause::OutParameter
            .of(rewriter, |rewriter| (options.copy)(rewriter, returned, output))
            .map_err(|error| error.or_at(exit.location(rewriter)))?;
    }
    Ok(())
}

fn rewrite_call(
    rewriter: &mut Rewriter<'_>,
    call: CallOp,
    params: &[Option<OutParam>],
    options: &OutParamOptions,
) -> Verified {
    rewriter.position_before(call);
    let passed = call.arguments(rewriter);
    let mut buffers = vec![None; params.len()];
    for (param, buffer) in params.iter().zip(&mut buffers) {
        let Some(param) = param else { continue };
        let sizes: List<Value> = param.sizes.iter().flatten().map(|&index| passed[index]).collect();
        let plain = param.ty.with_layout(rewriter, None);
        let new = (options.allocate)(rewriter, plain, &sizes, None);
        let new = new.map_err(|error| error.or_at(call.location(rewriter)))?;
        *buffer = Some(CastOp::if_needed(rewriter, new, param.ty));
    }
    rebuild_call(rewriter, call, &buffers.iter().flatten().copied().collect::<List<_>>(), &buffers);
    Ok(())
}
