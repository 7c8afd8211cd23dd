//! Tensors that share their memory with a memref, as they do in partly bufferized IR.
//!
//! ```text
//! %m = bufferization.to_buffer %t    // from here on %t lives in the buffer of %m
//! memref.store %x, %m[%i]
//! %y = tensor.extract %t[%i]         // %x
//! ```
//!
//! Such a tensor is a [`Datum::SharedTensor`]. An op that reads it takes the elements that the buffer holds at
//! that moment, and computes an ordinary tensor from them. So only ops on memrefs change the buffer.

use super::data::{Access, Datum, View};
use super::undefined::Cause;
use super::{Executed, Machine, Placement};
use crate::context::{MemRefType, Type};
use crate::storage::Value;

impl Machine<'_> {
    /// The tensor that lives in the memory of `view`.
    pub fn tensor_in(&self, view: &View) -> Executed<Datum> {
        view.check_all(Access::Read)?;
        Ok(Datum::SharedTensor(view.for_tensor()))
    }

    /// The memory in which a tensor lives, if it shares some that has not been freed.
    pub fn shared_buffer(&self, tensor: Value) -> Option<View> {
        match self.get(tensor) {
            Datum::SharedTensor(view) if !view.buffer().is_freed() => Some(view.for_memref()),
            _ => None,
        }
    }

    /// The memory of a tensor, as a memref of type `ty`. A tensor that has none moves into a new buffer. If it
    /// has one in another layout, the memref is a copy.
    pub fn buffer_of(&mut self, tensor: Value, ty: Type) -> Executed<View> {
        let ir = self.ir;
        if let Some(view) = self.shared_buffer(tensor) {
            if ty.cast::<MemRefType>(ir).is_none_or(|ty| view.conforms_to(ir, ty)) {
                return Ok(view);
            }
            let contents = self.snapshot(&view)?;
            return self.allocate_with(ty, contents, Placement::Borrowed);
        }
        let contents = self.array(tensor)?;
        let view = self.allocate_with(ty, contents, Placement::Borrowed)?;
        // A layout whose elements overlap cannot hold the tensor.
        if view.layout().is_injective() {
            self.set(tensor, Datum::SharedTensor(view.for_tensor()));
        }
        Ok(view)
    }

    /// `datum`, but for a shared tensor the array that it holds now.
    pub fn unshared(&mut self, datum: Datum) -> Executed<Datum> {
        match datum {
            Datum::SharedTensor(view) => Ok(self.snapshot(&view)?.into()),
            other => Ok(other),
        }
    }

    /// Ends the life of a tensor. It keeps its shape, but its elements are undefined from now on.
    pub fn free_tensor(&mut self, tensor: Value) -> Executed {
        let view = self.source_view(tensor)?;
        let is_needed_later = !matches!(self.get(tensor), Datum::Unset);
        if is_needed_later {
            let remains = self.undefined(view.element_type(), view.shape(), Cause::Freed)?;
            self.set(tensor, remains);
        }
        Ok(())
    }
}
