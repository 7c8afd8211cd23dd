//! Constants, selects and index casts of tensors.

use irdl_dialects::arith::{ConstantOp, IndexCastOp, SelectOp};
use irdl_dialects::memref::GetGlobalOp;

use super::prelude::*;

impl Bufferizable<Bundled> for ConstantOp {
    fn origin(self, _: &Ir, _: Value, _: &Questions<'_>) -> Origin {
        Origin::ReadOnly
    }

    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        let Some(value) = self.value(rw).cast::<ElementsAttr>(rw) else {
            bail!("its value is not a list of elements")
        };
        let ty = ranked(rw, rw.buffer_type(self.result(rw))?)?;
        let name = rw.global_for(*self, value, ty)?.sym_name(rw);
        let buffer = GetGlobalOp::builder(name).build_as(rw, ty).result(rw);
        rw.replace(self, &[buffer]);
        Ok(())
    }
}

impl Bufferizable<Bundled> for IndexCastOp {
    fn access(self, ir: &Ir, _: Use, _: &Questions<'_>) -> Access {
        Access::view(self.out(ir), Relation::Equivalent)
    }

    fn buffer_type(self, ir: &Ir, result: Value, types: &BufferTypes<'_>) -> Result<Type, Diagnostic> {
        Ok(types.of(ir, self.r#in(ir))?.with_element_type_or_self(ir, result.ty(ir).element_type_or_self(ir)))
    }
}

impl Bufferizable<Bundled> for SelectOp {
    fn access(self, ir: &Ir, operand: Use, _: &Questions<'_>) -> Access {
        Access::view(self.result(ir), Relation::Equivalent).reading(operand == self.condition_use(ir))
    }

    fn buffer_type(self, ir: &Ir, result: Value, types: &BufferTypes<'_>) -> Result<Type, Diagnostic> {
        types.common(ir, result, types.of(ir, self.true_value(ir))?, types.of(ir, self.false_value(ir))?)
    }

    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        if self.condition_type(rw) != Type::I1 {
            return Err(Diagnostic::error("it selects element by element")
                .help(crate::bufferize::elementwise::advice(rw, *self)));
        }
        let ty = rw.buffer_type(self.result(rw))?;
        rw.pass_buffer(self.true_value_use(rw), ty)?;
        rw.pass_buffer(self.false_value_use(rw), ty)?;
        rw.retype(self.result(rw))
    }
}
