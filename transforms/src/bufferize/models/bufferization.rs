//! The ops of the `bufferization` dialect.

use foldhash::HashSet;
use irdl_dialects::bufferization::*;
use irdl_dialects::memref::DeallocOp;

use super::prelude::*;
use crate::bufferize::identity_layout_type;

impl Bufferizable<Bundled> for AllocTensorOp {
    fn origin(self, ir: &Ir, _: Value, _: &Questions<'_>) -> Origin {
        if self.copy(ir).is_some() { Origin::Writable } else { Origin::Undefined }
    }

    fn buffer_type(self, ir: &Ir, tensor: Value, types: &BufferTypes<'_>) -> Result<Type, Diagnostic> {
        let space = match (self.memory_space(ir), self.copy(ir)) {
            (None, None) => return types.options().allocated_type(ir, tensor.ty(ir)),
            (None, Some(copied)) => memory_space(ir, types.of(ir, copied)?),
            (space, _) => space,
        };
        Ok(identity_layout_type(ir, self.tensor_type(ir), space).into())
    }

    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        if !self.is_used(rw) {
            rw.erase_op(self);
            return Ok(());
        }
        let ty = rw.buffer_type(self.tensor(rw))?;
        let buffer = match self.copy(rw) {
            Some(copied) => rw.buffer(copied).and_then(|copied| rw.copy_to_new(copied, ty))?,
            None => rw.allocate(ty, &self.dynamic_sizes(rw))?,
        };
        rw.replace(self, &[buffer]);
        Ok(())
    }
}

impl Bufferizable<Bundled> for DeallocTensorOp {
    /// Freeing a buffer ends its contents as a write does, so no tensor that is read later may share it.
    fn access(self, _: &Ir, _: Use, _: &Questions<'_>) -> Access {
        Access::none().writing(true).never_copied()
    }

    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        DeallocOp::builder(rw.buffer(self.tensor(rw))?).build(rw);
        rw.erase_op(self);
        Ok(())
    }
}

impl Bufferizable<Bundled> for MaterializeInDestinationOp {
    fn access(self, ir: &Ir, operand: Use, _: &Questions<'_>) -> Access {
        match self.result(ir) {
            Some(result) if operand == self.dest_use(ir) => Access::update(result).reading(false).in_place(),
            _ => Access::read(),
        }
    }

    fn is_elementwise(self, _: &Ir, _: Use, _: Use) -> bool {
        true
    }

    fn subset(self, ir: &Ir) -> Option<Subset> {
        Some(Subset::Insertion { source: self.source_use(ir), destination: self.dest_use(ir), slice: None })
    }

    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        let source = rw.buffer(self.source(rw))?;
        let destination = rw.buffer(self.dest(rw))?;
        rw.copy(source, destination)?;
        rw.replace(self, self.result(rw).map(|_| destination).as_slice());
        Ok(())
    }
}

impl Bufferizable<Bundled> for ToBufferOp {
    fn access(self, ir: &Ir, _: Use, questions: &Questions<'_>) -> Access {
        Access::read().writing(!self.read_only(ir) && !questions.options().copy_before_write)
    }

    /// The analysis sees one access, at this op, but the memref shows the buffer for as long as it is used. If a
    /// tensor op could overwrite the buffer in that time, the memref gets a copy.
    fn review(self, ir: &Ir, analysis: &OneShotAnalysis) -> Result<List<Use>, Diagnostic> {
        let operand = self.tensor_use(ir);
        let tensor = self.tensor(ir);
        if !analysis.is_in_place(operand) || !tensor.ty(ir).is::<RankedTensorType>(ir) {
            return Ok(List::new());
        }
        let writer = analysis.first_writer_after(tensor, *self);
        // A caller may overwrite an argument that this function only reads.
        let body =
            self.enclosing::<AnyFunctionLike>(ir).and_then(|function| function.function_body(ir).entry(ir));
        let is_lent = self.read_only(ir)
            && body.is_some_and(|body| analysis.aliases_from_outside(ir, tensor, body, None));
        if writer.is_none() && !is_lent {
            return Ok(List::new());
        }
        let is_too_late = |user: Op| {
            let is_returned = user.has_trait::<Terminator>(ir)
                && user.parent(ir).is_some_and(|it| it.is::<AnyFunctionLike>(ir));
            (is_lent && is_returned) || writer.is_some_and(|writer| may_follow(ir, *self, writer, user))
        };
        Ok(if users_of_buffer(ir, self.memref(ir)).into_iter().any(is_too_late) {
            [operand].into()
        } else {
            List::new()
        })
    }
}

/// The ops that use `buffer`, or a memref that is made from it.
fn users_of_buffer(ir: &Ir, buffer: Value) -> HashSet<Op> {
    let mut users = HashSet::default();
    let mut pending = vec![buffer];
    while let Some(buffer) = pending.pop() {
        for user in buffer.users(ir).filter(|&user| users.insert(user)) {
            pending.extend(user.result_values(ir).filter(|result| result.ty(ir).is::<BaseMemRefType>(ir)));
        }
    }
    users
}

/// Whether `user`, or whoever it hands a buffer on to, may run after `writer`. Both stand after `start`.
fn may_follow(ir: &Ir, start: Op, writer: Op, user: Op) -> bool {
    let beside_start =
        |op: Op| op.ancestor_in(ir, start.parent_region(ir)?).filter(|it| it.block(ir) == start.block(ir));
    match (beside_start(user), beside_start(writer)) {
        _ if user.has_trait::<Terminator>(ir) => true,
        (Some(user), Some(writer)) => !user.is_before(ir, writer),
        // The writer comes only after this block has ended.
        (Some(_), None) => false,
        (None, _) => true,
    }
}

impl Bufferizable<Bundled> for ToTensorOp {
    fn origin(self, ir: &Ir, _: Value, _: &Questions<'_>) -> Origin {
        if self.writable(ir) { Origin::Writable } else { Origin::ReadOnly }
    }

    fn review(self, ir: &Ir, _: &OneShotAnalysis) -> Result<List<Use>, Diagnostic> {
        if self.restrict(ir) || !self.is_used(ir) {
            return Ok(List::new());
        }
        let error =
            Diagnostic::error("it is not `restrict`, so the analysis cannot know what shares its buffer");
        Err(error.help("mark it `restrict` if no other `to_tensor` reaches that memory, or use the option `copy-before-write`"))
    }

    fn buffer_type(self, ir: &Ir, _: Value, _: &BufferTypes<'_>) -> Result<Type, Diagnostic> {
        Ok(self.memref(ir).ty(ir))
    }
}
