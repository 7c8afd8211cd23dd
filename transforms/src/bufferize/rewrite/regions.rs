//! Bufferizing the values that pass between blocks, regions and functions. Their ops stay, under new types.

use irdl_ir::prelude::*;

use super::BufferRewriter;
use super::types::{LAYOUT, WRITABLE};

impl BufferRewriter<'_, '_> {
    /// Gives a result or an argument its buffer's type. Its users see a tensor until they are rewritten.
    pub fn retype(&mut self, value: Value) -> Result<(), Diagnostic> {
        let tensor = value.ty(self);
        if !self.options.is_tensor(self, tensor) {
            return Ok(());
        }
        let ty = self.buffer_type(value)?;
        let uses = value.uses(self).collect::<List<Use>>();
        self.set_type(value, ty);
        let saved = self.insertion_point();
        let point = InsertionPoint::after_value(self, value);
        self.set_insertion_point(point);
        let stand_in = self.as_tensor(value, tensor);
        self.set_insertion_point(saved);
        uses.into_iter().for_each(|operand| self.set_operand(operand, stand_in));
        Ok(())
    }

    /// Makes a tensor operand its buffer, as a `ty`.
    pub fn pass_buffer(&mut self, operand: Use, ty: Type) -> Result<(), Diagnostic> {
        let tensor = operand.value(self);
        if self.options.is_tensor(self, tensor.ty(self)) {
            self.position_before(operand.op());
            let buffer = self.buffer_as(tensor, ty)?;
            self.set_operand(operand, buffer);
        }
        Ok(())
    }

    /// Bufferizes the arguments of a region's blocks, and what branches pass to them.
    pub fn bufferize_block_signatures(&mut self, region: Region) -> Result<(), Diagnostic> {
        let blocks: List<Block> = region.blocks(self).collect();
        let arguments: List<Value> = blocks.iter().flat_map(|block| block.arguments(self)).collect();
        let takes_tensors = |block: Block| {
            block.arguments(self).any(|argument| self.options.is_tensor(self, argument.ty(self)))
        };
        let branches: Vec<Op> = blocks
            .iter()
            .filter_map(|block| block.last_op(self))
            .filter(|op| op.successors(self).any(takes_tensors))
            .collect();
        arguments.into_iter().try_for_each(|argument| self.retype(argument))?;
        for op in branches {
            let unknown =
                || op.error(self, "cannot be bufferized: it branches, but does not implement `Branch`");
            for (index, operands) in op
                .cast::<AnyBranch>(self)
                .ok_or_else(unknown)?
                .all_forwarded_operands(self)
                .into_iter()
                .enumerate()
            {
                let types = op.successor(self, index).argument_types(self);
                operands.zip(types).try_for_each(|(operand, ty)| self.pass_buffer(operand, ty))?;
            }
        }
        Ok(())
    }

    /// Bufferizes an op that only moves tensors between its regions, with its terminators. It is the whole
    /// `bufferize` of a loop or a conditional that implements [`RegionBranch`].
    pub fn bufferize_region_branch(&mut self, op: impl Into<Op>) -> Result<(), Diagnostic> {
        let op = op.into();
        let Some(branching) = op.cast::<AnyRegionBranch>(self) else {
            bail!("it does not implement `RegionBranch`")
        };
        List::from(op.regions(self))
            .into_iter()
            .try_for_each(|region| self.bufferize_block_signatures(region))?;
        op.result_values(self).collect::<List<_>>().into_iter().try_for_each(|result| self.retype(result))?;
        for Flow { sources, targets, .. } in branching.flows(self) {
            sources
                .zip(targets)
                .try_for_each(|(operand, target)| self.pass_buffer(operand, target.ty(self)))?;
        }
        Ok(())
    }

    /// Bufferizes a function's signature, its blocks' arguments and its returns.
    pub fn bufferize_function(&mut self, function: AnyFunctionLike) -> Result<(), Diagnostic> {
        let signature = self.types.signature(self.rewriter, function)?;
        self.bufferize_block_signatures(function.function_body(self))?;
        for op in function.returns(self).collect::<Vec<_>>() {
            let types = List::from(signature.results(self));
            op.operand_uses(self).zip(types).try_for_each(|(operand, ty)| self.pass_buffer(operand, ty))?;
        }
        function.set_signature(self, signature);
        Ok(())
    }

    /// The signature that a function has or will have on buffers.
    pub fn signature(&self, function: AnyFunctionLike) -> Result<FunctionType, Diagnostic> {
        self.types.signature(self, function)
    }
}

/// Removes the `bufferization.writable` and `bufferization.buffer_layout` attributes from the arguments of the
/// functions in `root`, where they mean nothing any more.
pub fn remove_bufferization_attributes(rewriter: &mut Rewriter<'_>, root: impl Into<Op>) {
    let root: Op = root.into();
    let members = root.regions(rewriter).iter().flat_map(|region| region.ops(rewriter));
    for function in members.filter_map(|op| op.cast::<AnyFunctionLike>(rewriter)).collect::<Vec<_>>() {
        let lists = function.argument_attributes(rewriter);
        let cleaned: List<DictionaryAttr> =
            lists.iter().map(|list| list.without(rewriter, LAYOUT).without(rewriter, WRITABLE)).collect();
        if cleaned != lists {
            function.set_argument_attributes(rewriter, &cleaned);
        }
    }
}
