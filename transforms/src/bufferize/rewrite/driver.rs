//! Takes the ops of a module to their models, and clears away what stood between tensors and buffers.

use irdl_dialects::bufferization::{ToBufferOp, ToTensorOp};
use irdl_dialects::{func, memref};
use irdl_ir::Change;
use irdl_ir::prelude::*;

use super::{BufferRewriter, fold_to_buffer, remove_bufferization_attributes};
use crate::bufferize::analysis::CallOrder;
use crate::bufferize::copies::{CopyPlan, carry_out};
use crate::bufferize::{blame, elementwise, lower};

impl BufferRewriter<'_, '_> {
    /// Callees go first, so that a call sees the layouts that were inferred for their results.
    pub(super) fn table(&mut self, table: Op) -> Verified {
        let CallOrder { ordered, remaining, .. } = CallOrder::of(self, table, self.options);
        ordered.into_iter().chain(remaining).try_for_each(|function| self.function(function))?;
        self.beside_functions(table)
    }

    pub(in crate::bufferize) fn insert_copies(&mut self, root: Op, plan: CopyPlan) -> Verified {
        carry_out(self.rewriter, root, plan, &mut self.types)
    }

    pub(in crate::bufferize) fn function(&mut self, function: AnyFunctionLike) -> Verified {
        let before = function.signature(self);
        self.tree(&[*function])?;
        if self.options.infer_function_result_layout && !self.called.contains(&function) {
            self.infer_result_layouts(function, before);
        }
        Ok(())
    }

    /// Rewrites what a symbol table holds beside its functions, once those are done.
    pub(in crate::bufferize) fn beside_functions(&mut self, table: Op) -> Verified {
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
        let signature = function.signature(self);
        let returns = function.returns(self).collect::<Vec<Op>>();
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
                    if let Some(cast) = cast
                        && !cast.is_used(self)
                    {
                        self.erase_op(cast);
                    }
                }
            }
        }
        let signature = FunctionType::new(self, signature.inputs(self), &results);
        function.set_signature(self, signature);
    }

    pub(super) fn tree(&mut self, roots: &[Op]) -> Verified {
        self.types.clear();
        let mut pending = Vec::with_capacity(32);
        for &root in roots {
            let changes_signatures =
                self.options.bufferize_function_boundaries && root.is::<AnyFunctionLike>(self);
            for op in root.walk::<Op>(self) {
                if self.options.has_tensor_semantics(self, op) {
                    pending.push(op);
                } else if let Some(constant) = op.cast(self)
                    && changes_signatures
                {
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
            if is_bridge {
                continue;
            }
            let Some(model) = self.options.model(self, op) else { continue };
            self.position_before(op);
            let (outcome, changes) =
                Rewriter::record_changes_through(self, |rewriter| model.bufferize(rewriter));
            outcome.map_err(|error| blame(self, op, error))?;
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
            if !op.is_alive(self) {
                continue;
            }
            if let Some(to_buffer) = op.cast::<ToBufferOp>(self) {
                fold_to_buffer(self.rewriter, to_buffer, self.options)
                    .map_err(|error| blame(self, op, error))?;
            } else if self.bridges.contains(&op)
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
        let remedy = if op.has_trait::<Elementwise>(self) {
            elementwise::advice(self, op)
        } else if lower::can_lower(self, op) {
            "use `--bufferize-pipeline`, which lowers it to other ops first, or keep it with the option `allow-unknown-ops`"
        } else {
            "lower it to other ops first, or implement `Bufferizable` for it and list that in its `implements(...)`; `--one-shot-bufferize=allow-unknown-ops` keeps it as it is"
        };
        Err(op
            .error(self, "cannot be bufferized: it works on tensors, and has no bufferization model")
            .help(remedy))
    }
}
