//! Replaces ops on tensors with ops on buffers, one at a time.
//!
//! A rewritten op's results stand behind `to_tensor`s, and an operand that is not rewritten yet is reached
//! through a `to_buffer`, so the order of the ops does not matter. At the end those pairs cancel.

mod buffers;
mod globals;
mod regions;
mod types;

use std::ops::{Deref, DerefMut};

pub use buffers::{cast_or_reallocate, fold_to_buffer};
use foldhash::HashSet;
use irdl_dialects::bufferization::{ToBufferOp, ToTensorOp};
use irdl_dialects::{func, memref};
use irdl_ir::Change;
use irdl_ir::builtin::UnrealizedConversionCastOp;
use irdl_ir::prelude::*;
pub use regions::remove_bufferization_attributes;
pub use types::BufferTypes;
pub(crate) use types::WRITABLE;

use super::Statistics;
use super::analysis::CallOrder;
use super::copies::{CopyPlan, carry_out};
use super::options::Options;

/// The [`Rewriter`] that a model gets, which also knows the buffer of each tensor.
pub struct BufferRewriter<'r, 'a> {
    rewriter: &'r mut Rewriter<'a>,
    options: &'r Options,
    types: BufferTypes<'r>,
    globals: globals::Globals,
    /// The functions whose signature a rewritten call relies on.
    called: HashSet<Op>,
    /// The casts that stand for `to_tensor` and `to_buffer` on a dialect's own types.
    bridges: HashSet<Op>,
    statistics: Statistics,
}

impl<'a> Deref for BufferRewriter<'_, 'a> {
    type Target = Rewriter<'a>;

    fn deref(&self) -> &Rewriter<'a> {
        self.rewriter
    }
}

impl DerefMut for BufferRewriter<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.rewriter
    }
}

/// Rewrites `root` and all that it holds. Every operand is taken to be in place, so conflicts must have been
/// resolved by [`insert_tensor_copies`](super::insert_tensor_copies).
pub fn bufferize(
    rewriter: &mut Rewriter<'_>,
    root: impl Into<Op>,
    options: &Options,
) -> Result<Statistics, Diagnostic> {
    let root = root.into();
    Lookups::default().lend(rewriter, options, |rewriter| {
        match options.bufferize_function_boundaries && root.has_trait::<SymbolTable>(rewriter) {
            true => rewriter.table(root),
            false => rewriter.tree(&[root]),
        }
    })
}

/// The indices of a module that would cost too much to build for each function.
#[derive(Default)]
pub(super) struct Lookups {
    symbols: Symbols,
    globals: globals::Globals,
}

impl Lookups {
    /// Runs `work` with a rewriter that uses and extends these.
    pub fn lend<'a>(
        &mut self,
        rewriter: &mut Rewriter<'a>,
        options: &Options,
        work: impl FnOnce(&mut BufferRewriter<'_, 'a>) -> Verified,
    ) -> Result<Statistics, Diagnostic> {
        let Self { symbols, globals } = std::mem::take(self);
        let mut types = BufferTypes::new(options);
        *types.symbols.get_mut() = symbols;
        let (called, bridges, statistics) = Default::default();
        let mut rewriter = BufferRewriter { rewriter, options, types, globals, called, bridges, statistics };
        let verdict = work(&mut rewriter);
        *self = Self { symbols: rewriter.types.symbols.into_inner(), globals: rewriter.globals };
        verdict.map(|()| rewriter.statistics)
    }
}

impl BufferRewriter<'_, '_> {
    /// Callees go first, so that a call sees the layouts that were inferred for their results.
    fn table(&mut self, table: Op) -> Verified {
        let CallOrder { ordered, remaining, .. } = CallOrder::of(self, table, self.options);
        ordered.into_iter().chain(remaining).try_for_each(|function| self.function(function))?;
        self.beside_functions(table)
    }

    pub(super) fn insert_copies(&mut self, root: Op, plan: CopyPlan) -> Verified {
        carry_out(self.rewriter, root, plan, &mut self.types)
    }

    pub(super) fn function(&mut self, function: AnyFunctionLike) -> Verified {
        let before = function.signature(self);
        self.tree(&[*function])?;
        if self.options.infer_function_result_layout && !self.called.contains(&function) {
            self.infer_result_layouts(function, before);
        }
        Ok(())
    }

    /// Rewrites what a symbol table holds beside its functions, once those are done.
    pub(super) fn beside_functions(&mut self, table: Op) -> Verified {
        let members = table.regions(self).iter().flat_map(|region| region.ops(self));
        let (tables, others): (Vec<Op>, Vec<Op>) = members
            .filter(|op| !op.is::<AnyFunctionLike>(self))
            .partition(|op| op.has_trait::<SymbolTable>(self));
        self.tree(&others)?;
        remove_bufferization_attributes(self, table);
        tables.into_iter().try_for_each(|nested| self.table(nested))
    }

    /// A function's type changes with its signature, which a value of that type could not follow.
    fn refuse_function_value(&self, constant: func::ConstantOp) -> Verified {
        let ty = constant.function_type(self).cast::<FunctionType>(self);
        let mut types = ty.into_iter().flat_map(|ty| ty.inputs(self).iter().chain(ty.results(self)));
        if types.any(|&ty| self.options.is_tensor(self, ty)) && self.options.filter.allows(self, *constant) {
            let error =
                constant.error(self, "cannot be bufferized: it makes a value of a function on tensors");
            return Err(
                error.help("use `--bufferize-pipeline`, call the function by its name, or leave out `bufferize-function-boundaries`")
            );
        }
        Ok(())
    }

    /// Returns each buffer as it is, where all returns agree, rather than cast to the general layout.
    fn infer_result_layouts(&mut self, function: AnyFunctionLike, before: FunctionType) {
        let (signature, returns) = (function.signature(self), function.returns(self).collect::<Vec<Op>>());
        let mut results = List::from(signature.results(self));
        for (index, ty) in results.iter_mut().enumerate() {
            let uncast = |op: &Op| {
                let value = op.operand(self, index);
                let source = value.defined_by::<memref::CastOp>(self).map(|cast| cast.source(self));
                source.filter(|source| source.ty(self).is::<MemRefType>(self)).unwrap_or(value)
            };
            let sources: Vec<Value> = returns.iter().map(uncast).collect();
            let Some(common) = sources.first().map(|source| source.ty(self)) else { return };
            if before.results(self)[index] != *ty && sources.iter().all(|source| source.ty(self) == common) {
                *ty = common;
                for (&op, source) in returns.iter().zip(sources) {
                    let cast = op.operand(self, index).defining_op(self);
                    self.set_operand(Use::new(op, index), source);
                    cast.filter(|cast| !cast.is_used(self)).into_iter().for_each(|cast| self.erase_op(cast));
                }
            }
        }
        let signature = FunctionType::new(self, signature.inputs(self), &results);
        function.set_signature(self, signature);
    }

    fn tree(&mut self, roots: &[Op]) -> Verified {
        self.types.clear();
        let mut pending = Vec::with_capacity(32);
        for &root in roots {
            let changes_signatures =
                self.options.bufferize_function_boundaries && root.is::<AnyFunctionLike>(self);
            for op in root.walk::<Op>(self) {
                if self.options.has_tensor_semantics(self, op) {
                    pending.push(op);
                } else if let Some(constant) = op.cast(self).filter(|_| changes_signatures) {
                    self.refuse_function_value(constant)?;
                }
            }
        }
        roots.iter().try_for_each(|&root| self.types.infer(self.rewriter, root))?;
        pending.reverse();
        let mut left = Vec::with_capacity(3 * pending.len());
        while let Some(op) = pending.pop() {
            if !op.is_alive(self) {
                continue;
            }
            let is_bridge = op.is::<ToTensorOp>(self) || op.is::<ToBufferOp>(self);
            if !is_bridge && !self.options.has_tensor_semantics(self, op) {
                continue;
            }
            left.push(op);
            let Some(model) = (!is_bridge).then(|| self.options.model(self, op)).flatten() else { continue };
            self.position_before(op);
            let (outcome, changes) =
                Rewriter::record_changes_through(self, |rewriter| model.bufferize(rewriter));
            outcome.map_err(|error| super::blame(self, op, error))?;
            // A model may leave work to the models of ops that it creates.
            for change in changes.into_iter().rev() {
                if let Change::Created(created) = change {
                    pending.push(created);
                }
            }
        }
        self.cancel_bridges(&left)?;
        left.into_iter().try_for_each(|op| self.refuse_if_left(op))
    }

    fn cancel_bridges(&mut self, ops: &[Op]) -> Verified {
        for &op in ops {
            if let Some(to_buffer) = op.is_alive(self).then(|| op.cast::<ToBufferOp>(self)).flatten() {
                fold_to_buffer(self.rewriter, to_buffer, self.options)
                    .map_err(|error| super::blame(self, op, error))?;
            } else if op.is_alive(self)
                && self.bridges.contains(&op)
                && let Some(&[Folded::Value(buffer)]) = op.folded(self).as_deref()
            {
                self.replace_op(op, &[buffer]);
            }
        }
        for &op in ops {
            if op.is_alive(self)
                && !op.is_used(self)
                && (op.is::<ToTensorOp>(self) || self.bridges.contains(&op))
            {
                self.erase_op(op);
            }
        }
        Ok(())
    }

    fn refuse_if_left(&self, op: Op) -> Verified {
        let is_excused = self.options.allow_unknown_ops
            || !op.is_alive(self)
            || op.is::<ToTensorOp>(self)
            || op.is::<ToBufferOp>(self)
            || self.bridges.contains(&op)
            || !self.options.has_tensor_semantics(self, op)
            || !self.options.covers(self, op)
            || (!op.is_used(self) && op.has_no_effects(self));
        if is_excused {
            return Ok(());
        }
        let remedy = match op.has_trait::<Elementwise>(self) {
            true => "run `--convert-elementwise-to-linalg` first",
            false => {
                "lower it to other ops first, as `--bufferize-pipeline` does for the bundled ops, implement `Bufferizable` for it, or keep it with the option `allow-unknown-ops`"
            }
        };
        Err(op
            .error(self, "cannot be bufferized: it works on tensors, and has no bufferization model")
            .help(remedy))
    }
}

impl<'r> BufferRewriter<'r, '_> {
    /// The options of this run.
    pub fn options(&self) -> &'r Options {
        self.options
    }

    /// The type that the buffer of a tensor has or will have.
    pub fn buffer_type(&self, tensor: Value) -> Result<Type, Diagnostic> {
        self.types.of(self, tensor)
    }

    /// The buffer of a tensor. Any other value is its own.
    pub fn buffer(&mut self, value: Value) -> Result<Value, Diagnostic> {
        if !self.options.is_tensor(self, value.ty(self)) {
            return Ok(value);
        }
        if let Some(to_tensor) = value.defined_by::<ToTensorOp>(self) {
            return Ok(to_tensor.memref(self));
        }
        let (ty, point) = (self.buffer_type(value)?, InsertionPoint::after_value(self, value));
        let bridge = self.at(point, |rewriter| {
            match ty.is::<BaseMemRefType>(rewriter) && value.ty(rewriter).is::<TensorType>(rewriter) {
                true => *ToBufferOp::builder(value).build_as(rewriter, ty),
                false => *UnrealizedConversionCastOp::builder(&[value]).build_as(rewriter, &[ty]),
            }
        });
        Ok(self.note_bridge(bridge))
    }

    fn note_bridge(&mut self, bridge: Op) -> Value {
        if bridge.is::<UnrealizedConversionCastOp>(self) {
            self.bridges.insert(bridge);
        }
        bridge.result_at(self, 0)
    }

    /// A value of type `ty` that stands for `buffer` until its users are rewritten.
    pub fn as_tensor(&mut self, buffer: Value, ty: Type) -> Value {
        let bridge = match ty.cast::<TensorType>(self) {
            Some(tensor) => {
                let same_shape = buffer
                    .ty(self)
                    .cast::<ShapedType>(self)
                    .is_some_and(|it| it.shape(self) == tensor.shape(self));
                let fitting = if same_shape {
                    buffer.ty(self)
                } else {
                    super::layout::recast(self, buffer.ty(self), tensor)
                };
                let buffer = memref::CastOp::if_needed(self, buffer, fitting);
                *ToTensorOp::builder(buffer).build_as(self, ty)
            }
            None => *UnrealizedConversionCastOp::builder(&[buffer]).build_as(self, &[ty]),
        };
        self.note_bridge(bridge)
    }

    /// Erases `op`, with a buffer in the place of each tensor result and a value in that of each other one.
    pub fn replace(&mut self, op: impl Into<Op>, values: &[Value]) {
        let op = op.into();
        self.position_before(op);
        let types: List<Type> = op.result_types(self).collect();
        let stand_in = |(&value, ty): (&Value, Type)| {
            if value.ty(self) == ty { value } else { self.as_tensor(value, ty) }
        };
        // MLIR's order of the bridges is that of the results, reversed.
        let mut values: List<Value> = values.iter().zip(types).rev().map(stand_in).collect();
        values.reverse();
        self.replace_op(op, &values);
    }

    /// Replaces an op with the same op on buffers. A result that is tied to a destination goes, and that
    /// destination's buffer takes its place; another tensor result becomes one of its buffer's type.
    pub fn rebuild_on_buffers(&mut self, op: Op) -> Result<Op, Diagnostic> {
        let mut state = OpState::like(self, op);
        for operand in state.operands.iter_mut() {
            *operand = self.buffer(*operand)?;
        }
        let destination_style = op.cast::<AnyDestinationStyle>(self);
        let tied = |result| Some(state.operands[destination_style?.tied_destination(self, result)?.index()]);
        let tied: List<(Value, Option<Value>)> =
            op.result_values(self).map(|result| (result, tied(result))).collect();
        let kept = tied.iter().filter(|(_, destination)| destination.is_none());
        state.result_types = kept.map(|&(result, _)| self.buffer_type(result)).collect::<Result<_, _>>()?;

        let rebuilt = self.create(&state);
        for index in 0..state.region_count {
            let (from, to) = (op.regions(self)[index], rebuilt.regions(self)[index]);
            self.move_blocks(from, to);
        }
        let mut own_results = rebuilt.result_values(self).collect::<List<_>>().into_iter();
        let values: List<Value> = tied
            .into_iter()
            .filter_map(|(_, destination)| destination.or_else(|| own_results.next()))
            .collect();
        self.replace(op, &values);
        Ok(rebuilt)
    }

    /// Finds a function for a call that is being rewritten, and keeps that function's signature as it is.
    pub fn callee(&mut self, call: AnyCallLike) -> Option<AnyFunctionLike> {
        let function = self.types.callee(self.rewriter, call)?;
        self.called.insert(*function);
        Some(function)
    }
}
