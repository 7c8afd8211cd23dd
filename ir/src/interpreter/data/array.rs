//! Tensors and vectors, which have value semantics.

use std::rc::Rc;

use super::layout::{check_indices, check_sizes, element_count};
use super::{Element, Scalar, Storage};
use crate::context::{Context, Type, ensure};
use crate::interpreter::Executed;
use crate::support::{List, brief_debug};

/// A tensor or a vector. Clones share the elements until one of them is written.
///
/// [`Machine::array`](crate::interpreter::Machine::array) makes one. To copy or fill a part, turn it into a
/// [`View`](super::View).
#[derive(Clone)]
pub struct Array {
    pub(in crate::interpreter) element: Element,
    pub(in crate::interpreter) shape: Rc<List<i64>>,
    pub(in crate::interpreter) storage: Rc<Storage>,
}

brief_debug!(Array);

impl Array {
    /// The type of the elements.
    pub fn element_type(&self) -> Type {
        self.element.ty
    }

    /// The size of each dimension.
    pub fn shape(&self) -> &[i64] {
        &self.shape
    }

    /// The number of elements.
    pub fn element_count(&self) -> usize {
        self.storage.bytes().len() / self.element.size()
    }

    /// The elements in row-major order, little-endian and each in whole bytes.
    pub fn bytes(&self) -> &[u8] {
        self.storage.bytes()
    }

    /// The row-major position of an element, or an error if it is out of bounds.
    #[inline]
    pub fn position(&self, indices: &[i64]) -> Executed<usize> {
        check_indices(indices, &self.shape)?;
        let mut position = 0;
        for (index, size) in indices.iter().zip(self.shape()) {
            position = position * size + index;
        }
        Ok(position as usize)
    }

    /// The element at a row-major position. Panics if there is none.
    #[inline]
    pub fn at(&self, position: usize) -> Scalar {
        self.storage.read(position * self.element.size(), self.element.size())
    }

    /// Replaces the element at a row-major position. Panics if there is none.
    #[inline]
    pub fn set_at(&mut self, position: usize, scalar: &Scalar) {
        Rc::make_mut(&mut self.storage).write(position * self.element.size(), self.element.size(), scalar);
    }

    /// One element.
    #[inline]
    pub fn get(&self, indices: &[i64]) -> Executed<Scalar> {
        Ok(self.at(self.position(indices)?))
    }

    /// Replaces one element.
    #[inline]
    pub fn set(&mut self, indices: &[i64], scalar: &Scalar) -> Executed {
        self.set_at(self.position(indices)?, scalar);
        Ok(())
    }

    /// The elements in row-major order.
    pub fn elements(&self) -> impl Iterator<Item = Scalar> {
        (0..self.element_count()).map(|position| self.at(position))
    }

    /// The same elements in another shape.
    pub fn reshaped(self, shape: &[i64]) -> Executed<Self> {
        self.with_element(self.element, shape)
    }

    /// The same bytes as elements of another type, in another shape.
    pub fn reinterpreted(self, cx: &Context, element: Type, shape: &[i64]) -> Executed<Self> {
        self.with_element(Element::new(cx, element), shape)
    }

    fn with_element(&self, element: Element, shape: &[i64]) -> Executed<Self> {
        check_sizes(shape)?;
        ensure!(
            element_count(shape).saturating_mul(element.size() as u64) == self.bytes().len() as u64,
            "cannot make the shape {shape:?} of the shape {:?}",
            self.shape()
        );
        Ok(Self { element, shape: Rc::new(shape.into()), storage: self.storage.clone() })
    }

    /// Where the element at a row-major position is.
    pub(in crate::interpreter) fn indices(&self, position: usize) -> List<i64> {
        let mut indices = List::from(self.shape());
        let mut rest = position as i64;
        for index in indices.iter_mut().rev() {
            let size = *index;
            *index = rest % size;
            rest /= size;
        }
        indices
    }
}
