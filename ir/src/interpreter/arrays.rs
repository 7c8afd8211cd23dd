//! Making tensors and vectors.

use std::rc::Rc;

use super::data::{Access, Array, Element, Scalar, Storage, View, check_sizes, element_count};
use super::undefined::Cause;
use super::{Executed, Machine};
use crate::context::attributes::ElementFormat;
use crate::context::{Diagnostic, Type, ensure};

impl Machine<'_> {
    fn make_array(&mut self, element: Type, shape: &[i64], cause: Option<Cause>) -> Executed<Array> {
        let element = Element::new(self.ir, element);
        let storage = self.make_storage(element.size(), element.granule(), shape, cause)?;
        Ok(Array { element, shape: Rc::new(shape.into()), storage })
    }

    /// An array whose bits are all zero.
    pub fn zeros(&mut self, element: Type, shape: &[i64]) -> Executed<Array> {
        self.make_array(element, shape, None)
    }

    /// An array whose elements are uninitialised.
    pub fn uninitialised(&mut self, element: Type, shape: &[i64]) -> Executed<Array> {
        self.undefined(element, shape, Cause::Uninitialised)
    }

    pub(super) fn undefined(&mut self, element: Type, shape: &[i64], cause: Cause) -> Executed<Array> {
        self.make_array(element, shape, Some(cause))
    }

    /// An array whose elements are all `scalar`.
    pub fn splat(&mut self, element: Type, shape: &[i64], scalar: &Scalar) -> Executed<Array> {
        let view = View::from(self.zeros(element, shape)?);
        view.fill(scalar)?;
        self.snapshot(&view)
    }

    /// The array whose element at each index `element_at` gives, in row-major order.
    pub fn generate(
        &mut self,
        element: Type,
        shape: &[i64],
        element_at: &mut dyn FnMut(&mut Self, &[i64]) -> Executed<Scalar>,
    ) -> Executed<Array> {
        let mut array = self.zeros(element, shape)?;
        let mut position = 0;
        super::for_each_index(shape, &mut |index| {
            array.set_at(position, &element_at(self, index)?);
            position += 1;
            Ok(())
        })?;
        Ok(array)
    }

    /// The array of these bytes, laid out as [`Array::bytes`] describes. Bits beyond the width of a number are
    /// ignored.
    pub fn array_from_bytes(&mut self, element: Type, shape: &[i64], mut bytes: Vec<u8>) -> Executed<Array> {
        let element = Element::new(self.ir, element);
        let size = element_count(shape).saturating_mul(element.size() as u64);
        check_sizes(shape)?;
        self.check_room(size)?;
        ensure!(bytes.len() as u64 == size, "has {} bytes of data where {size} are needed", bytes.len());
        if let Some(format) = ElementFormat::of(self.ir, element.ty.element_type_or_self(self.ir)) {
            format.scalar.clear_padding(&mut bytes);
        }
        let storage = Rc::new(Storage::new(bytes, element.granule(), None, &self.memory.held_bytes));
        Ok(Array { element, shape: Rc::new(shape.into()), storage })
    }

    /// The elements that a view holds now.
    pub fn snapshot(&mut self, view: &View) -> Executed<Array> {
        view.check_all(Access::Read)?;
        if !view.is_empty()
            && let Some(array) = view.as_whole_array()
        {
            return Ok(array);
        }
        let copy = View::from(self.zeros(view.element_type(), view.shape())?);
        copy.copy_from(view)?;
        copy.as_whole_array().ok_or_else(|| Diagnostic::error("has too many elements"))
    }
}
