//! Memrefs: views into buffers, through which every access is checked.

use std::cell::{Ref, RefMut};
use std::ops::Range;
use std::rc::Rc;

use super::layout::{check_sizes, element_count};
use super::{Access, Array, Buffer, Element, Footprint, Layout, Scalar, Storage, for_each_index, next_index};
use crate::context::{Context, Diagnostic, Location, MemRefType, RunFault, Type, sizes_compatible};
use crate::interpreter::{Executed, Placement};
use crate::support::{List, brief_debug};

/// A memref: some elements of a buffer. Every access through it is checked.
#[derive(Clone)]
pub struct View(Rc<Descriptor>);

brief_debug!(View);

#[derive(Clone)]
struct Descriptor {
    buffer: Rc<Buffer>,
    /// The byte at position 0, to which the aligned pointer of compiled code points.
    base: i64,
    element: Element,
    footprint: Footprint,
    layout: Layout,
    is_read_only: bool,
    /// Whether a tensor reads through it, which it may do even after the buffer is freed.
    is_tensor: bool,
}

/// A buffer that holds the array's elements and that no other view reaches.
impl From<Array> for View {
    fn from(array: Array) -> Self {
        let layout = Layout::row_major(array.shape());
        let buffer = Rc::new(Buffer::new(array.storage, None, Location::UNKNOWN, 0));
        Self::new(buffer, array.element, Footprint::packed(array.element), layout)
    }
}

impl View {
    pub(in crate::interpreter) fn new(
        buffer: Rc<Buffer>,
        element: Element,
        footprint: Footprint,
        layout: Layout,
    ) -> Self {
        let is_read_only = buffer.placement == Some(Placement::Constant);
        Self(Rc::new(Descriptor {
            buffer,
            base: 0,
            element,
            footprint,
            layout,
            is_read_only,
            is_tensor: false,
        }))
    }

    /// The same, with position 0 at the byte `base` of the buffer.
    pub(in crate::interpreter) fn with_base(&self, base: i64) -> Self {
        Self(Rc::new(Descriptor { base, ..Descriptor::clone(&self.0) }))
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

    /// The address of position 0, which is the aligned pointer of compiled code. No two allocations share one.
    pub fn address(&self) -> u64 {
        self.0.buffer.address.wrapping_add_signed(self.0.base)
    }

    /// The address of the first element.
    pub fn first_address(&self) -> u64 {
        self.0.buffer.address.wrapping_add_signed(self.start(&[]))
    }

    /// Whether the running program allocated the buffer, and so decided its address.
    pub fn is_allocated_by_program(&self) -> bool {
        !matches!(self.0.buffer.placement, None | Some(Placement::Borrowed))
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
        Ok(Self(Rc::new(Descriptor { buffer: self.0.buffer.clone(), layout, ..*self.0 })))
    }

    /// The same elements, which must not be written through the new view.
    #[must_use]
    pub fn read_only(&self) -> Self {
        Self(Rc::new(Descriptor { is_read_only: true, ..Descriptor::clone(&self.0) }))
    }

    /// Whether the elements must not be written.
    pub fn is_read_only(&self) -> bool {
        self.0.is_read_only
    }

    /// The same elements, for a tensor to read.
    pub(in crate::interpreter) fn for_tensor(&self) -> Self {
        self.0.buffer.backs_tensor.set(true);
        Self(Rc::new(Descriptor { is_tensor: true, ..Descriptor::clone(&self.0) }))
    }

    /// The reverse of [`View::for_tensor`].
    pub(in crate::interpreter) fn for_memref(&self) -> Self {
        Self(Rc::new(Descriptor { is_tensor: false, ..Descriptor::clone(&self.0) }))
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
        let footprint = Footprint::in_memory(cx, element);
        let own = self.byte_span();
        let size = footprint.bytes_of(element_count(sizes));
        let end = byte_shift.saturating_add_unsigned(size);
        let room = own.end.saturating_sub(own.start);
        if size > 0 && (byte_shift < 0 || end > room) {
            return Err(self.fault(
                RunFault::OutOfBounds,
                format!("is out of bounds: it takes bytes {byte_shift} to {end} of {room}"),
            ));
        }
        let buffer = self.0.buffer.clone();
        let base = own.start.saturating_add(byte_shift);
        let layout = Layout::row_major(sizes);
        Ok(Self(Rc::new(Descriptor { buffer, base, element, footprint, layout, ..*self.0 })))
    }

    /// Whether `ty` tells the truth about the sizes and the layout, as far as that matters to an access.
    pub fn conforms_to(&self, cx: &Context, ty: MemRefType) -> bool {
        let Layout { offset, sizes, strides } = self.layout();
        if !crate::context::shapes_compatible(ty.shape(cx), sizes) {
            return false;
        }
        if sizes.contains(&0) {
            return true;
        }
        let stated = match ty.layout(cx) {
            None => Some((Layout::row_major(sizes).strides, 0)),
            Some(_) => ty.strides_and_offset(cx),
        };
        let Some((stated_strides, stated_offset)) = stated else { return true };
        let agrees = |at: usize| sizes[at] == 1 || sizes_compatible(stated_strides[at], strides[at]);
        sizes_compatible(stated_offset, *offset) && (0..sizes.len()).all(agrees)
    }

    /// One element.
    #[inline]
    pub fn get(&self, indices: &[i64]) -> Executed<Scalar> {
        let size = self.element().size();
        if self.0.footprint.rows.is_some() {
            return Ok(self.read_element(indices)?.read(0, size));
        }
        let start = self.locate(indices, Access::Read)?;
        Ok(self.storage().read(start, size))
    }

    /// Replaces one element.
    #[inline]
    pub fn set(&self, indices: &[i64], scalar: &Scalar) -> Executed {
        let size = self.element().size();
        if self.0.footprint.rows.is_some() {
            let mut packed = self.storage().scratch(size);
            packed.write(0, size, scalar);
            return self.write_element(indices, &packed);
        }
        let start = self.locate(indices, Access::Write)?;
        self.storage_mut().write(start, size, scalar);
        Ok(())
    }

    /// One element, packed. Unlike [`View::get`], it keeps apart the defined and undefined lanes of a vector.
    pub(in crate::interpreter) fn read_element(&self, indices: &[i64]) -> Executed<Storage> {
        let start = self.locate(indices, Access::Read)?;
        let element = self.element();
        let storage = self.storage();
        let mut packed = storage.scratch(element.size());
        match self.0.footprint.rows {
            Some(rows) => rows.read(&storage, start, &mut packed),
            None => packed.copy(0, &storage, start, element.size(), element.granule()),
        }
        Ok(packed)
    }

    /// The reverse of [`View::read_element`].
    pub(in crate::interpreter) fn write_element(&self, indices: &[i64], packed: &Storage) -> Executed {
        let start = self.locate(indices, Access::Write)?;
        let element = self.element();
        let mut storage = self.storage_mut();
        match self.0.footprint.rows {
            Some(rows) => rows.write(&mut storage, start, packed),
            None => storage.copy(start, packed, 0, element.size(), element.granule()),
        }
        Ok(())
    }

    /// Replaces every element.
    pub fn fill(&self, scalar: &Scalar) -> Executed {
        self.check_all(Access::Write)?;
        if self.0.footprint.rows.is_some() {
            return for_each_index(self.shape(), &mut |index| self.set(index, scalar));
        }
        let mut storage = self.storage_mut();
        let size = self.element().size();
        self.for_each_run(&mut |run| {
            for start in run.step_by(self.0.footprint.stride) {
                storage.write(start, size, scalar);
            }
        });
        Ok(())
    }

    /// Replaces the elements with those of `source`, one after another in row-major order. There is no
    /// temporary, so if the two overlap, an element may be overwritten before it is read.
    pub fn copy_from(&self, source: &Self) -> Executed {
        let element = self.element();
        if self.shape() != source.shape() || element.size() != source.element().size() {
            let from = source.shape();
            let to = self.shape();
            return Err(self.fault(RunFault::Other, format!("copies the shape {from:?} to the shape {to:?}")));
        }
        source.check_all(Access::Read)?;
        self.check_all(Access::Write)?;
        if self.shares_buffer(source) || self.0.footprint != source.0.footprint {
            return for_each_index(self.shape(), &mut |index| self.copy_element(source, index));
        }
        let outer = self.layout().contiguous_suffix().max(source.layout().contiguous_suffix());
        let granule = self.0.footprint.granule(element);
        let from = source.storage();
        let mut to = self.storage_mut();
        self.for_each_run_below(outer, &mut |index, run| {
            to.copy(run.start, &from, source.start(index) as usize, run.len(), granule);
        });
        Ok(())
    }

    fn copy_element(&self, source: &Self, index: &[i64]) -> Executed {
        let has_lanes = self.element().granule() < self.element().size();
        if has_lanes {
            self.write_element(index, &source.read_element(index)?)
        } else {
            self.set(index, &source.get(index)?)
        }
    }

    /// Visits the bytes of the elements, in runs that are as long as they can be. They must be in bounds.
    pub(in crate::interpreter) fn for_each_run(&self, visit: &mut dyn FnMut(Range<usize>)) {
        self.for_each_run_below(self.layout().contiguous_suffix(), &mut |_, run| visit(run));
    }

    /// Visits the contiguous bytes at each index of the first `outer` dimensions.
    fn for_each_run_below(&self, outer: usize, visit: &mut dyn FnMut(&[i64], Range<usize>)) {
        if self.is_empty() {
            return;
        }
        let (outer_sizes, inner_sizes) = self.shape().split_at(outer);
        let size = self.0.footprint.bytes_of(element_count(inner_sizes)) as usize;
        let mut index: List<i64> = outer_sizes.iter().map(|_| 0).collect();
        loop {
            let start = self.start(&index) as usize;
            visit(&index, start..start + size);
            if !next_index(&mut index, outer_sizes) {
                return;
            }
        }
    }

    /// The elements without a copy, if they are all of the buffer, packed and in order.
    pub(in crate::interpreter) fn as_whole_array(&self) -> Option<Array> {
        let is_packed = self.0.footprint == Footprint::packed(self.element());
        let is_whole = self.byte_span() == (0..self.0.buffer.size as i64);
        if !is_packed || !is_whole || !self.layout().is_contiguous() {
            return None;
        }
        let storage = self.0.buffer.storage.borrow().clone();
        Some(Array { element: self.element(), shape: Rc::new(List::from(self.shape())), storage })
    }

    /// Whether some element, or some padding between two, is undefined. The view must be readable.
    pub(in crate::interpreter) fn has_undefined_bytes(&self) -> bool {
        let storage = self.storage();
        let mut is_found = false;
        if !storage.is_defined() {
            self.for_each_run(&mut |run| {
                is_found = is_found || storage.origin(run.start, run.len()).is_some()
            });
        }
        is_found
    }

    pub(in crate::interpreter) fn is_empty(&self) -> bool {
        self.shape().contains(&0)
    }

    #[inline]
    pub(in crate::interpreter) fn element(&self) -> Element {
        self.0.element
    }

    pub(in crate::interpreter) fn footprint(&self) -> Footprint {
        self.0.footprint
    }

    pub(in crate::interpreter) fn buffer(&self) -> &Rc<Buffer> {
        &self.0.buffer
    }

    #[inline]
    pub(in crate::interpreter) fn storage(&self) -> Ref<'_, Storage> {
        Ref::map(self.0.buffer.storage.borrow(), |storage| &**storage)
    }

    /// If an array shares the bytes, they are copied first.
    #[inline]
    pub(in crate::interpreter) fn storage_mut(&self) -> RefMut<'_, Storage> {
        RefMut::map(self.0.buffer.storage.borrow_mut(), Rc::make_mut)
    }

    #[inline]
    fn byte_at(&self, position: i64) -> i64 {
        position.saturating_mul(self.0.footprint.stride as i64).saturating_add(self.0.base)
    }

    /// The first byte of an element, unchecked. Missing indices are 0.
    pub(in crate::interpreter) fn start(&self, indices: &[i64]) -> i64 {
        self.byte_at(self.layout().unchecked_position(indices))
    }

    /// The bytes from the lowest element to the highest.
    pub(in crate::interpreter) fn byte_span(&self) -> Range<i64> {
        let span = self.layout().span();
        let start = self.byte_at(span.start);
        if span.is_empty() {
            return start..start;
        }
        start..self.byte_at(span.end - 1).saturating_add(self.0.footprint.extent as i64)
    }

    /// The first byte of an element, if the access to it is allowed.
    #[inline]
    pub(in crate::interpreter) fn locate(&self, indices: &[i64], access: Access) -> Executed<usize> {
        let position = self.layout().position(indices).map_err(|error| self.explain(error))?;
        let start = self.byte_at(position);
        let end = start.saturating_add(self.0.footprint.extent as i64);
        self.check_bytes(start..end, access)?;
        let locks = &self.0.buffer.locks;
        if locks.are_held() && !locks.allow(start as usize..end as usize, access) {
            return Err(self.lock_violation(access));
        }
        Ok(start as usize)
    }

    /// Refuses an access to all elements, unless it is allowed.
    pub(in crate::interpreter) fn check_all(&self, access: Access) -> Executed {
        if self.is_empty() {
            return Ok(());
        }
        self.check_bytes(self.byte_span(), access)?;
        let locks = &self.0.buffer.locks;
        let mut is_allowed = true;
        if locks.are_held() {
            self.for_each_run(&mut |run| is_allowed &= locks.allow(run, access));
        }
        if is_allowed { Ok(()) } else { Err(self.lock_violation(access)) }
    }

    #[inline]
    fn check_bytes(&self, Range { start, end }: Range<i64>, access: Access) -> Executed {
        let buffer = &*self.0.buffer;
        if buffer.is_freed() && !self.0.is_tensor {
            return Err(self.fault(RunFault::UseAfterFree, "uses a buffer after it was freed".into()));
        }
        if start < 0 || end > buffer.size as i64 {
            let size = buffer.size;
            return Err(self.fault(
                RunFault::OutOfBounds,
                format!("is out of bounds: it takes bytes {start} to {end} of {size}"),
            ));
        }
        if access == Access::Write && self.0.is_read_only {
            return Err(self.fault(RunFault::WriteToConstant, "writes to a constant".into()));
        }
        Ok(())
    }

    #[cold]
    fn lock_violation(&self, access: Access) -> Diagnostic {
        self.0.buffer.locks.violation(if access == Access::Write { "writes" } else { "reads" })
    }

    #[cold]
    pub(in crate::interpreter) fn fault(&self, fault: RunFault, message: String) -> Diagnostic {
        self.explain(Diagnostic::error(message).with_kind(fault))
    }

    fn explain(&self, error: Diagnostic) -> Diagnostic {
        self.0.buffer.explain(error)
    }
}
