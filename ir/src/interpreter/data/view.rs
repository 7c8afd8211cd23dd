//! Buffers, and the memrefs that look into them.

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::ops::Range;
use std::rc::Rc;

use super::layout::{check_sizes, element_count};
use super::{Array, Element, Layout, Origin, Scalar, Storage, for_each_index};
use crate::interpreter::{Executed, Placement};
use crate::{Context, Diagnostic, List, Location, MemRefType, Type, sizes_compatible};

/// One allocation.
pub struct Buffer {
    /// It is shared with tensors and constants until it is written.
    storage: RefCell<Rc<Storage>>,
    pub size: usize,
    /// A tensor has none.
    pub placement: Option<Placement>,
    pub location: Location,
    pub address: u64,
    /// The op that freed it, or whose end did.
    pub freed_at: Cell<Option<Location>>,
}

impl Buffer {
    pub fn new(storage: Rc<Storage>, placement: Option<Placement>, location: Location, address: u64) -> Self {
        let size = storage.bytes().len();
        Self { storage: RefCell::new(storage), size, placement, location, address, freed_at: Cell::new(None) }
    }

    pub fn free(&self, location: Location, nothing: Rc<Storage>) {
        self.freed_at.set(Some(location));
        self.storage.replace(nothing);
    }

    /// Adds to an error where the buffer was made and freed.
    #[cold]
    pub fn explain(&self, mut error: Diagnostic) -> Diagnostic {
        let Some(placement) = self.placement else { return error };
        let (start, end) = match placement {
            Placement::Heap => ("it was allocated here", "it was freed here"),
            Placement::Stack => ("it was allocated here", "its scope ended here"),
            Placement::Global | Placement::Constant | Placement::Borrowed => ("it comes from here", ""),
        };
        error = error.note(self.location, start);
        self.freed_at.get().into_iter().fold(error, |error, location| error.note(location, end))
    }
}

/// A memref: some elements of a buffer. Every access through it is checked.
#[derive(Clone)]
pub struct View(Rc<Window>);

struct Window {
    buffer: Rc<Buffer>,
    /// The byte at position 0.
    base: i64,
    element: Element,
    layout: Layout,
}

/// A buffer that holds the array's elements and that no other view reaches.
impl From<Array> for View {
    fn from(array: Array) -> Self {
        let layout = Layout::row_major(array.shape());
        Self::new(Rc::new(Buffer::new(array.storage, None, Location::UNKNOWN, 0)), array.element, layout)
    }
}

impl View {
    pub(in crate::interpreter) fn new(buffer: Rc<Buffer>, element: Element, layout: Layout) -> Self {
        Self(Rc::new(Window { buffer, base: 0, element, layout }))
    }

    /// The type of the elements.
    pub fn element_type(&self) -> Type {
        self.0.element.ty
    }

    /// Where the elements lie.
    #[inline]
    pub fn layout(&self) -> &Layout {
        &self.0.layout
    }

    /// The size of each dimension.
    #[inline]
    pub fn shape(&self) -> &[i64] {
        &self.0.layout.sizes
    }

    /// The address of position 0. No two allocations share one.
    pub fn address(&self) -> u64 {
        self.0.buffer.address.wrapping_add_signed(self.0.base)
    }

    /// The address of the allocation.
    pub fn buffer_address(&self) -> u64 {
        self.0.buffer.address
    }

    /// Whether both look into one allocation.
    pub fn shares_buffer(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0.buffer, &other.0.buffer)
    }

    /// Other elements of the same buffer.
    pub fn with_layout(&self, layout: Layout) -> Executed<Self> {
        check_sizes(&layout.sizes)?;
        Ok(Self(Rc::new(Window { buffer: self.0.buffer.clone(), layout, ..*self.0 })))
    }

    /// A part, as in [`Layout::slice`].
    pub fn slice(&self, offsets: &[i64], sizes: &[i64], strides: &[i64]) -> Executed<Self> {
        self.with_layout(self.layout().slice(offsets, sizes, strides).map_err(|error| self.explain(error))?)
    }

    /// The bytes from `byte_shift` on as contiguous elements of another type. They must lie in this view.
    pub fn reinterpreted(
        &self,
        cx: &Context,
        byte_shift: i64,
        element: Type,
        sizes: &[i64],
    ) -> Executed<Self> {
        check_sizes(sizes)?;
        let element = Element::new(cx, element);
        let own = self.byte_span();
        let size = element_count(sizes).saturating_mul(element.size() as u64);
        let end = byte_shift.saturating_add_unsigned(size);
        let room = own.end.saturating_sub(own.start);
        if size > 0 && (byte_shift < 0 || end > room) {
            return Err(
                self.fault(format!("is out of bounds: it takes bytes {byte_shift} to {end} of {room}"))
            );
        }
        let buffer = self.0.buffer.clone();
        let base = own.start.saturating_add(byte_shift);
        Ok(Self(Rc::new(Window { buffer, base, element, layout: Layout::row_major(sizes) })))
    }

    /// Whether `ty` tells the truth about the sizes and the layout, as far as that matters to an access.
    pub fn conforms_to(&self, cx: &Context, ty: MemRefType) -> bool {
        let Layout { offset, sizes, strides } = self.layout();
        if !crate::shapes_compatible(ty.shape(cx), sizes) {
            return false;
        }
        let stated = match ty.layout(cx) {
            None => Some((Layout::row_major(sizes).strides, 0)),
            Some(_) => ty.strides_and_offset(cx),
        };
        stated.filter(|_| !sizes.contains(&0)).is_none_or(|(stated, stated_offset)| {
            let agrees = |at: usize| sizes[at] == 1 || sizes_compatible(stated[at], strides[at]);
            sizes_compatible(stated_offset, *offset) && (0..sizes.len()).all(agrees)
        })
    }

    /// One element.
    #[inline]
    pub fn get(&self, indices: &[i64]) -> Executed<Scalar> {
        let start = self.locate(indices)?;
        Ok(self.storage().read(start, self.element().size()))
    }

    /// Replaces one element.
    #[inline]
    pub fn set(&self, indices: &[i64], scalar: &Scalar) -> Executed {
        let start = self.locate(indices)?;
        self.check_writable()?;
        self.storage_mut().write(start, self.element().size(), scalar);
        Ok(())
    }

    /// Replaces every element.
    pub fn fill(&self, scalar: &Scalar) -> Executed {
        self.check_readable().and_then(|()| self.check_writable())?;
        let mut storage = self.storage_mut();
        let size = self.element().size();
        self.for_each_run(self.layout().contiguous_suffix(), &mut |_, run| {
            run.step_by(size).for_each(|start| storage.write(start, size, scalar));
        })
    }

    /// Replaces the elements with those of `source`, one after another in row-major order.
    pub fn copy_from(&self, source: &Self) -> Executed {
        if self.shape() != source.shape() || self.element().size() != source.element().size() {
            let from = source.shape();
            let to = self.shape();
            return Err(self.fault(format!("copies the shape {from:?} to the shape {to:?}")));
        }
        source.check_readable().and_then(|()| self.check_readable()).and_then(|()| self.check_writable())?;
        if self.shares_buffer(source) {
            return for_each_index(self.shape(), &mut |index| self.set(index, &source.get(index)?));
        }
        let outer = self.layout().contiguous_suffix().max(source.layout().contiguous_suffix());
        let from = source.storage();
        let mut to = self.storage_mut();
        self.for_each_run(outer, &mut |index, run| {
            to.copy(run.start, &from, source.start(index) as usize, run.len(), self.element().granule());
        })
    }

    /// Visits the contiguous bytes at each index of the first `outer` dimensions.
    fn for_each_run(&self, outer: usize, visit: &mut dyn FnMut(&[i64], Range<usize>)) -> Executed {
        if self.shape().contains(&0) {
            return Ok(());
        }
        let size = element_count(&self.shape()[outer..]) as usize * self.element().size();
        for_each_index(&self.shape()[..outer], &mut |index| {
            let start = self.start(index) as usize;
            visit(index, start..start + size);
            Ok(())
        })
    }

    /// The elements without a copy, if they are all of the buffer, in order.
    pub(in crate::interpreter) fn as_whole_array(&self) -> Option<Array> {
        (self.layout().is_contiguous() && self.byte_span() == (0..self.0.buffer.size as i64)).then(|| Array {
            element: self.element(),
            shape: Rc::new(List::from(self.shape())),
            storage: self.0.buffer.storage.borrow().clone(),
        })
    }

    /// Why some element is undefined. The view must be readable.
    pub(in crate::interpreter) fn any_origin(&self) -> Option<Origin> {
        let storage = self.storage();
        let mut origin = None;
        if !storage.is_defined() {
            let mut visit =
                |_: &[i64], run: Range<usize>| origin = origin.or(storage.origin(run.start, run.len()));
            self.for_each_run(self.layout().contiguous_suffix(), &mut visit).ok()?;
        }
        origin
    }

    #[inline]
    pub(in crate::interpreter) fn element(&self) -> Element {
        self.0.element
    }

    pub(in crate::interpreter) fn buffer(&self) -> &Rc<Buffer> {
        &self.0.buffer
    }

    #[inline]
    pub(in crate::interpreter) fn storage(&self) -> Ref<'_, Storage> {
        Ref::map(self.0.buffer.storage.borrow(), |storage| &**storage)
    }

    #[inline]
    pub(in crate::interpreter) fn storage_mut(&self) -> RefMut<'_, Storage> {
        RefMut::map(self.0.buffer.storage.borrow_mut(), Rc::make_mut)
    }

    #[inline]
    fn byte_at(&self, position: i64) -> i64 {
        position.saturating_mul(self.element().size() as i64).saturating_add(self.0.base)
    }

    /// The first byte of an element, unchecked. Missing indices are 0.
    pub(in crate::interpreter) fn start(&self, indices: &[i64]) -> i64 {
        self.byte_at(self.layout().unchecked_position(indices))
    }

    pub(in crate::interpreter) fn byte_span(&self) -> Range<i64> {
        let span = self.layout().span();
        self.byte_at(span.start)..self.byte_at(span.end)
    }

    /// The first byte of an element that may be read.
    #[inline]
    pub(in crate::interpreter) fn locate(&self, indices: &[i64]) -> Executed<usize> {
        let start = self.byte_at(self.layout().position(indices).map_err(|error| self.explain(error))?);
        self.check_bytes(start..start.saturating_add(self.element().size() as i64))?;
        Ok(start as usize)
    }

    #[inline]
    fn check_bytes(&self, Range { start, end }: Range<i64>) -> Executed {
        let buffer = &*self.0.buffer;
        if buffer.freed_at.get().is_some() {
            return Err(self.fault("uses a buffer after it was freed".into()));
        }
        if start < 0 || end > buffer.size as i64 {
            let size = buffer.size;
            return Err(self.fault(format!("is out of bounds: it takes bytes {start} to {end} of {size}")));
        }
        Ok(())
    }

    pub(in crate::interpreter) fn check_readable(&self) -> Executed {
        if self.shape().contains(&0) { Ok(()) } else { self.check_bytes(self.byte_span()) }
    }

    #[inline]
    pub(in crate::interpreter) fn check_writable(&self) -> Executed {
        if self.0.buffer.placement == Some(Placement::Constant) && !self.shape().contains(&0) {
            return Err(self.fault("writes to a constant".into()));
        }
        Ok(())
    }

    #[cold]
    pub(in crate::interpreter) fn fault(&self, message: String) -> Diagnostic {
        self.explain(Diagnostic::error(message))
    }

    fn explain(&self, error: Diagnostic) -> Diagnostic {
        self.0.buffer.explain(error)
    }
}
