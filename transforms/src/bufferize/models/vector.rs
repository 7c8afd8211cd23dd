//! Transfers between vectors and tensors, and the masks around them.

use irdl_dialects::vector::*;

use super::prelude::*;

impl Bufferizable<Bundled> for TransferReadOp {}

/// The buffer of `tensor`, or a copy of it if its elements may not lie side by side. The indices of a gather or a
/// scatter count a tensor's elements in row-major order, but a memref's as they lie in memory.
fn row_major_buffer(rw: &mut BufferRewriter<'_, '_>, tensor: Value) -> Result<Value, Diagnostic> {
    let buffer = rw.buffer(tensor)?;
    let ty = ranked(rw, buffer.ty(rw))?;
    let is_row_major = ty.strides_and_offset(rw).is_some_and(|(strides, _)| {
        !strides.contains(&DYNAMIC) && strides == irdl_ir::row_major_strides(ty.shape(rw))
    });
    if is_row_major { Ok(buffer) } else { rw.contiguous(buffer) }
}

impl Bufferizable<Bundled> for GatherOp {
    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        // A mask holds nothing but its one op.
        let mask = self.parent(rw).filter(|parent| parent.is::<MaskOp>(rw));
        rw.position_before(mask.unwrap_or(*self));
        let base = self.base(rw);
        let buffer = row_major_buffer(rw, base)?;
        self.set_base(rw, buffer);
        Ok(())
    }
}

/// Whether every element of the tensor is written: the vector spans each dimension from its start, unmasked.
fn overwrites(ir: &Ir, write: TransferWriteOp) -> bool {
    let map = write.permutation_map(ir);
    let lanes = write.value_to_store_type(ir).shape(ir);
    let Some(sizes) = write.base_type(ir).shape(ir) else { return false };
    let spans = |(&size, &lanes): (&i64, &i64)| size != DYNAMIC && size <= lanes;
    let is_masked =
        write.mask(ir).is_some() || write.parent(ir).is_some_and(|parent| parent.is::<MaskOp>(ir));
    !is_masked
        && map.is_identity(ir)
        && write.indices(ir).iter().all(|index| index.constant_integer(ir) == Some(0))
        && sizes.iter().zip(lanes).all(spans)
}

impl Bufferizable<Bundled> for TransferWriteOp {
    fn access(self, ir: &Ir, operand: Use, _: &Questions<'_>) -> Access {
        Access::of_destination_style(ir, operand).reading(!overwrites(ir, self))
    }
}

impl Bufferizable<Bundled> for ScatterOp {
    fn access(self, ir: &Ir, _: Use, _: &Questions<'_>) -> Access {
        self.result(ir).map_or_else(Access::read, Access::update)
    }

    fn buffer_type(self, ir: &Ir, _: Value, types: &BufferTypes<'_>) -> Result<Type, Diagnostic> {
        types.of(ir, self.base(ir))
    }

    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        let buffer = rw.buffer(self.base(rw))?;
        let base = self.base(rw);
        let updated = row_major_buffer(rw, base)?;
        ScatterOp::builder(
            updated,
            &self.offsets(rw),
            self.indices(rw),
            self.mask(rw),
            self.value_to_store(rw),
        )
        .alignment(self.alignment(rw))
        .build_as(rw, None);
        if updated != buffer {
            rw.copy(updated, buffer)?;
        }
        rw.replace(self, &[buffer]);
        Ok(())
    }
}

/// Its mask rewrites it.
impl Bufferizable<Bundled> for YieldOp {
    fn access(self, ir: &Ir, operand: Use, _: &Questions<'_>) -> Access {
        let result = self
            .parent(ir)
            .and_then(|parent| parent.cast::<MaskOp>(ir))
            .map(|mask| mask.result_at(ir, operand.index()));
        result
            .into_iter()
            .fold(Access::read().in_place(), |access, result| access.aliased_by(result, Relation::Equivalent))
    }

    fn bufferize(self, _: &mut BufferRewriter<'_, '_>) -> Verified {
        Ok(())
    }
}

/// The tensor whose buffer a result of the mask has: the one that its op updates, or that it just yields.
fn updated(ir: &Ir, mask: MaskOp, result: Value) -> Result<Value, Diagnostic> {
    let yielded = mask.yield_op(ir).values(ir)[result.index(ir)];
    let Some(op) = yielded.defining_op(ir).filter(|&op| Some(op) == mask.masked_op(ir)) else {
        return Ok(yielded);
    };
    let destination = op.cast::<AnyDestinationStyle>(ir).and_then(|op| op.tied_destination(ir, yielded));
    destination
        .map(|operand| operand.value(ir))
        .ok_or_else(|| Diagnostic::error("its op has a tensor result, but no destination"))
}

impl Bufferizable<Bundled> for MaskOp {
    fn schedule(self, _: &Ir) -> Option<Schedule> {
        Some(Schedule::Sealed)
    }

    fn buffer_type(self, ir: &Ir, result: Value, types: &BufferTypes<'_>) -> Result<Type, Diagnostic> {
        types.of(ir, updated(ir, self, result)?)
    }

    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        let terminator = self.yield_op(rw);
        let mut buffers = List::new();
        let mut kept = List::new();
        for (result, yielded) in self.results(rw).into_iter().zip(terminator.values(rw)) {
            let is_tensor = rw.options().is_tensor(rw, result.ty(rw));
            buffers.push(if is_tensor { Some(rw.buffer(updated(rw, self, result)?)?) } else { None });
            if !is_tensor {
                kept.push(yielded);
            }
        }
        terminator.set_values(rw, &kept);

        let types = kept.iter().map(|value| value.ty(rw)).collect();
        let mask = rw.rebuild_with_results(self, types);
        let mut own = mask.result_values(rw).collect::<List<_>>().into_iter();
        let values: List<Value> =
            buffers.into_iter().filter_map(|buffer| buffer.or_else(|| own.next())).collect();
        rw.replace(self, &values);
        Ok(())
    }
}
