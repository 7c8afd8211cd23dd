//! Elements of any type. An element is always stored as one [`Scalar`]: a number as itself, a vector as the bytes
//! of all its lanes, and anything else, such as a memref, as a *handle*: its position in a table of the machine.

use std::rc::Rc;

use super::data::{Datum, Element, Scalar, View};
use super::{Executed, Machine};
use crate::context::{Type, VectorType};

impl Machine<'_> {
    /// What an element of type `ty` stands for: itself if it is a number, but perhaps a vector or a memref.
    #[inline]
    pub fn unpack(&mut self, ty: Type, element: Scalar) -> Executed<Datum> {
        self.unpack_as(Element::new(self.ir, ty), element)
    }

    #[inline]
    fn unpack_as(&mut self, element: Element, scalar: Scalar) -> Executed<Datum> {
        if element.is_handle() {
            self.check_scalar(&scalar, "loads")?;
            return Ok(self.memory.handles.get(scalar.word() as usize).cloned().unwrap_or_default());
        }
        let Some(vector) = element.ty.cast::<VectorType>(self.ir) else { return Ok(scalar.into()) };
        let number = vector.element_type(self.ir);
        let shape = vector.shape(self.ir);
        let array = if scalar.is_defined() {
            self.array_from_bytes(number, shape, scalar.bytes(element.size()).to_vec())
        } else {
            self.splat(number, shape, &scalar)
        };
        array.map(Datum::from)
    }

    /// The element of type `ty` that stands for `datum`. A vector is undefined as a whole if a part of it is.
    #[inline]
    pub fn pack(&mut self, ty: Type, datum: Datum) -> Executed<Scalar> {
        Ok(match datum {
            Datum::Scalar(scalar) => scalar,
            Datum::Array(vector) if !Element::new(self.ir, ty).is_handle() => {
                Scalar::from_bytes(vector.bytes()).with_origin(vector.storage.origin(0, vector.bytes().len()))
            }
            other => {
                self.check_room(0)?;
                self.memory.handles.push(other);
                Scalar::from_word(self.memory.handles.len() as u64 - 1)
            }
        })
    }

    /// [`View::get`] for elements of any type.
    #[inline]
    pub fn load(&mut self, view: &View, indices: &[i64]) -> Executed<Datum> {
        let scalar = view.get(indices)?;
        let is_defined = scalar.is_defined();
        let mut datum = self.unpack_as(view.element(), scalar)?;
        if !is_defined && let Datum::Array(vector) = &mut datum {
            // Some lanes may be defined after all.
            vector.storage = Rc::new(view.read_element(indices)?);
        }
        Ok(datum)
    }

    /// [`View::set`] for elements of any type.
    #[inline]
    pub fn store(&mut self, view: &View, indices: &[i64], datum: Datum) -> Executed {
        let element = view.element();
        match datum {
            Datum::Array(vector) if !element.is_handle() && vector.bytes().len() == element.size() => {
                view.write_element(indices, &vector.storage)
            }
            other => view.set(indices, &self.pack(element.ty, other)?),
        }
    }
}
