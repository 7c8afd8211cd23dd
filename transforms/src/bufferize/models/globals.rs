//! The globals of `ml_program`, which become those of `memref`.

use irdl_dialects::bufferization::tensor_to_memref;
use irdl_dialects::memref;
use irdl_dialects::ml_program::{GlobalLoadConstOp, GlobalLoadOp, GlobalOp, GlobalStoreOp};

use super::prelude::*;

/// A global has a static shape, and is in the default memory space.
fn global_type(cx: &Context, tensor: Type) -> Result<MemRefType, Diagnostic> {
    let Some(ty) = tensor.cast::<TensorType>(cx).filter(|ty| ty.has_static_shape(cx)) else {
        bail!("a global buffer needs a static shape, which {} lacks", tensor.display(cx));
    };
    ranked(cx, tensor_to_memref(cx, ty).into())
}

fn global_buffer(rw: &mut Rewriter<'_>, global: SymbolRefAttr, tensor: Value) -> Result<Value, Diagnostic> {
    ensure!(global.nested(rw).is_empty(), "its global is in another module");
    let ty = global_type(rw, tensor.ty(rw))?;
    Ok(memref::GetGlobalOp::builder(global.root(rw)).build_as(rw, ty).result(rw))
}

impl Bufferizable<Bundled> for GlobalOp {
    fn holds_tensors(self, ir: &Ir) -> bool {
        self.r#type(ir).is::<TensorType>(ir)
    }

    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        // Without a value it is uninitialised, and with one that is no list of elements, external.
        let value = self
            .value(rw)
            .map_or(Some(Attribute::UNIT), |value| value.is::<ElementsAttr>(rw).then_some(value));
        memref::GlobalOp::builder(self.sym_name(rw), global_type(rw, self.r#type(rw))?)
            .sym_visibility(self.sym_visibility(rw))
            .initial_value(value)
            .constant(!self.is_mutable(rw))
            .build(rw);
        rw.erase_op(self);
        Ok(())
    }
}

macro_rules! loads {
    ($($load:ty: $origin:expr),*) => {$(
        impl Bufferizable<Bundled> for $load {
            fn origin(self, _: &Ir, _: Value, _: &Questions<'_>) -> Origin {
                $origin
            }

            fn buffer_type(self, ir: &Ir, value: Value, _: &BufferTypes<'_>) -> Result<Type, Diagnostic> {
                global_type(ir, value.ty(ir)).map(Type::from)
            }

            fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
                let global = self.global(rw);
                let tensor = self.result(rw);
                let buffer = global_buffer(rw, global, tensor)?;
                rw.replace(self, &[buffer]);
                Ok(())
            }
        }
    )*};
}

loads!(GlobalLoadOp: Origin::Borrowed, GlobalLoadConstOp: Origin::ReadOnly);

impl Bufferizable<Bundled> for GlobalStoreOp {
    fn bufferize(self, rw: &mut BufferRewriter<'_, '_>) -> Verified {
        let global = self.global(rw);
        let tensor = self.value(rw);
        let target = global_buffer(rw, global, tensor)?;
        let source = rw.buffer(tensor)?;
        rw.copy(source, target)?;
        rw.erase_op(self);
        Ok(())
    }
}
