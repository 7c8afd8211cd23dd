//! Making, loading, storing and freeing, with the accounts that limits, leaks and statistics need.

use std::rc::Rc;

use foldhash::HashMap;

use super::data::{
    Array, Buffer, Datum, Element, Layout, Meter, Scalar, Storage, View, check_sizes, element_count,
};
use super::faults::Cause;
use super::{Executed, Machine};
use crate::attributes::ElementFormat;
use crate::{Diagnostic, List, Location, MemRefType, Type, VectorType, ensure};

/// Where a buffer lives, which decides what may be done with it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Placement {
    /// It must be freed, once.
    Heap,
    /// It ends with the nearest allocation scope.
    Stack,
    /// It lasts for the whole run.
    Global,
    /// It lasts for the whole run, and must not be written.
    Constant,
    /// It belongs to the caller, or to a tensor.
    Borrowed,
}

/// What a run did with buffers. Tensors do not count.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Statistics {
    /// The allocations on the heap.
    pub allocations: u64,
    /// The allocations on the stack.
    pub stack_allocations: u64,
    /// The most bytes that both held at once.
    pub peak_bytes: u64,
    /// The bytes that ops copied from buffer to buffer.
    pub bytes_copied: u64,
}

/// What each buffer counts toward the limit beyond its bytes, and the distance between addresses.
const OVERHEAD: u64 = 256;

#[derive(Clone, Copy, Default)]
struct Account {
    buffers: u64,
    bytes: u64,
}

impl Account {
    fn add(&mut self, buffer: &Buffer) {
        (self.buffers, self.bytes) = (self.buffers + 1, self.bytes + buffer.size as u64);
    }

    fn remove(&mut self, buffer: &Buffer) {
        (self.buffers, self.bytes) =
            (self.buffers.saturating_sub(1), self.bytes.saturating_sub(buffer.size as u64));
    }
}

pub struct Memory {
    meter: Meter,
    /// What a freed buffer holds.
    nothing: Rc<Storage>,
    statistics: Statistics,
    live: Account,
    /// The live heap buffers of each allocating op, and the address of its first.
    sites: HashMap<Location, (u64, Account)>,
    stack: Vec<Rc<Buffer>>,
    next_address: u64,
    /// The stored elements that are not numbers.
    handles: Vec<Datum>,
}

impl Memory {
    pub fn new() -> Self {
        let meter = Meter::default();
        let nothing = Rc::new(Storage::new(Vec::new(), 1, None, &meter));
        let (statistics, live, sites, stack, handles) = Default::default();
        Self { meter, nothing, statistics, live, sites, stack, next_address: 1 << 16, handles }
    }

    #[inline]
    pub fn stack_height(&self) -> usize {
        self.stack.len()
    }

    pub fn unwind_stack(&mut self, height: usize, location: Location) {
        for buffer in self.stack.drain(height..) {
            self.live.remove(&buffer);
            buffer.free(location, self.nothing.clone());
        }
    }

    fn add(&mut self, storage: Rc<Storage>, placement: Placement, location: Location) -> Rc<Buffer> {
        let buffer = Rc::new(Buffer::new(storage, Some(placement), location, self.next_address));
        self.next_address += (buffer.size as u64 + 1).next_multiple_of(OVERHEAD);
        match placement {
            Placement::Heap => {
                self.statistics.allocations += 1;
                self.sites.entry(location).or_insert((buffer.address, Account::default())).1.add(&buffer);
            }
            Placement::Stack => {
                self.statistics.stack_allocations += 1;
                self.stack.push(buffer.clone());
            }
            _ => return buffer,
        }
        self.live.add(&buffer);
        self.statistics.peak_bytes = self.statistics.peak_bytes.max(self.live.bytes);
        buffer
    }
}

impl Machine<'_> {
    /// Refuses to hold `bytes` more than now, if that passes the limit.
    pub(super) fn check_room(&self, bytes: u64) -> Executed {
        let Memory { meter, live, handles, .. } = &self.memory;
        let held = meter.get().max(live.bytes) + (live.buffers + handles.len() as u64) * OVERHEAD;
        let limit = self.options.max_bytes;
        if held.saturating_add(bytes) > limit {
            let message = match bytes {
                0 => format!("has {held} bytes in use, which passes the limit of {limit}"),
                _ => format!("needs {bytes} bytes with {held} in use, which passes the limit of {limit}"),
            };
            return Err(self.inconclusive(message).help("`--run-max-bytes` raises the limit"));
        }
        Ok(())
    }

    /// Shared elements are copied at their first write, which cannot fail. So the limit is tested afterwards.
    #[inline]
    pub(super) fn check_copies(&self) -> Executed {
        if self.memory.meter.get() > self.options.max_bytes { self.check_room(0) } else { Ok(()) }
    }

    /// An empty vector with room for the bytes of an array, and their number.
    pub(super) fn reserve(&self, element: Element, shape: &[i64]) -> Executed<(Vec<u8>, usize)> {
        check_sizes(shape)?;
        let size = element_count(shape).saturating_mul(element.size() as u64);
        let mut bytes = Vec::new();
        self.check_room(size)?;
        let reserved = usize::try_from(size).ok().filter(|&size| bytes.try_reserve_exact(size).is_ok());
        Ok((
            bytes,
            reserved.ok_or_else(|| Diagnostic::error(format!("cannot get {size} bytes from the system")))?,
        ))
    }

    fn make_array(&mut self, element: Type, shape: &[i64], cause: Option<Cause>) -> Executed<Array> {
        let element = Element::new(self.ir, element);
        let (mut bytes, size) = self.reserve(element, shape)?;
        bytes.resize(size, 0);
        let origin = cause.map(|cause| self.origins.of(self.location(), cause));
        let storage = Rc::new(Storage::new(bytes, element.granule(), origin, &self.memory.meter));
        Ok(Array { element, shape: Rc::new(shape.into()), storage })
    }

    /// An array whose bits are all zero.
    pub fn zeros(&mut self, element: Type, shape: &[i64]) -> Executed<Array> {
        self.make_array(element, shape, None)
    }

    /// An array whose elements are uninitialised.
    pub fn uninitialised(&mut self, element: Type, shape: &[i64]) -> Executed<Array> {
        self.make_array(element, shape, Some(Cause::Uninitialised))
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
        check_sizes(shape).and_then(|()| self.check_room(size))?;
        ensure!(bytes.len() as u64 == size, "has {} bytes of data where {size} are needed", bytes.len());
        if let Some(format) = ElementFormat::of(self.ir, element.ty.element_type_or_self(self.ir)) {
            format.scalar.clear_padding(&mut bytes);
        }
        let storage = Rc::new(Storage::new(bytes, element.granule(), None, &self.memory.meter));
        Ok(Array { element, shape: Rc::new(shape.into()), storage })
    }

    /// The elements that a view holds now.
    pub fn snapshot(&mut self, view: &View) -> Executed<Array> {
        view.check_readable()?;
        if let Some(array) = view.as_whole_array().filter(|_| !view.shape().contains(&0)) {
            return Ok(array);
        }
        let copy = View::from(self.zeros(view.element_type(), view.shape())?);
        copy.copy_from(view)?;
        copy.as_whole_array().ok_or_else(|| Diagnostic::error("has too many elements"))
    }

    /// A new, uninitialised buffer in the layout that `ty` states. A dynamic offset is as small as it can be,
    /// and a dynamic stride is the row-major one unless elements would then overlap.
    pub fn allocate(&mut self, ty: MemRefType, shape: &[i64], placement: Placement) -> Executed<View> {
        check_sizes(shape)?;
        let layout = self.layout_for(ty, shape);
        let span = layout.span();
        ensure!(span.start >= 0, "has a layout that reaches before the start of the buffer");
        let array = self.uninitialised(ty.element_type(self.ir), &[span.end])?;
        Ok(View::new(self.memory.add(array.storage, placement, self.location()), array.element, layout))
    }

    /// A new buffer of type `ty` that holds `contents`.
    pub fn allocate_with(&mut self, ty: Type, contents: Array, placement: Placement) -> Executed<View> {
        let layout = Layout::row_major(contents.shape());
        match ty.cast::<MemRefType>(self.ir).filter(|&ty| self.layout_for(ty, contents.shape()) != layout) {
            Some(ty) => {
                let view = self.allocate(ty, contents.shape(), Placement::Borrowed)?;
                view.copy_from(&contents.into())?;
                let whole = view.with_layout(Layout::row_major(&[view.layout().span().end]))?;
                let array = self.snapshot(&whole)?;
                let buffer = self.memory.add(array.storage, placement, self.location());
                Ok(View::new(buffer, array.element, view.layout().clone()))
            }
            None => {
                self.check_room(0)?;
                Ok(View::new(
                    self.memory.add(contents.storage, placement, self.location()),
                    contents.element,
                    layout,
                ))
            }
        }
    }

    fn layout_for(&self, ty: MemRefType, shape: &[i64]) -> Layout {
        match ty.layout(self.ir).and_then(|_| ty.strides_and_offset(self.ir)) {
            Some((strides, offset)) => Layout::completed(offset, shape, &strides),
            None => Layout::row_major(shape),
        }
    }

    /// Frees the buffer that `view` looks into.
    pub fn free(&mut self, view: &View) -> Executed {
        let buffer = view.buffer();
        let fault = match buffer.placement {
            Some(Placement::Heap) if buffer.freed_at.get().is_none() => {
                self.memory.live.remove(buffer);
                self.memory.sites.entry(buffer.location).or_default().1.remove(buffer);
                buffer.free(self.location(), self.memory.nothing.clone());
                return Ok(());
            }
            Some(Placement::Heap) => "frees a buffer twice",
            Some(Placement::Stack) => "frees a buffer on the stack",
            Some(Placement::Global | Placement::Constant) => "frees a global or a constant",
            Some(Placement::Borrowed) | None => "frees a buffer that belongs to the caller or to a tensor",
        };
        Err(view.fault(fault.into()))
    }

    /// Counts the elements of `view` among the bytes copied, unless it is a tensor's.
    pub fn count_copy(&mut self, view: &View) {
        let bytes = view.layout().element_count().saturating_mul(view.element().size() as u64);
        let copied = &mut self.memory.statistics.bytes_copied;
        *copied = copied.saturating_add(view.buffer().placement.map_or(0, |_| bytes));
    }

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
        let element = view.element();
        let scalar = view.get(indices)?;
        let is_defined = scalar.is_defined();
        let mut datum = self.unpack_as(element, scalar)?;
        if let (Datum::Array(vector), false) = (&mut datum, is_defined) {
            let start = view.locate(indices)?;
            Rc::make_mut(&mut vector.storage).copy(
                0,
                &view.storage(),
                start,
                element.size(),
                element.granule(),
            );
        }
        Ok(datum)
    }

    /// [`View::set`] for elements of any type.
    #[inline]
    pub fn store(&mut self, view: &View, indices: &[i64], datum: Datum) -> Executed {
        let element = view.element();
        match datum {
            Datum::Array(vector) if !element.is_handle() && vector.bytes().len() == element.size() => {
                let start = view.check_writable().and_then(|()| view.locate(indices))?;
                view.storage_mut().copy(start, &vector.storage, 0, element.size(), element.granule());
                Ok(())
            }
            other => view.set(indices, &self.pack(element.ty, other)?),
        }
    }

    /// What the run has done with buffers so far.
    pub fn statistics(&self) -> Statistics {
        self.memory.statistics
    }

    /// An error for each op that allocated buffers which are neither freed nor among `results`.
    pub fn leaks(&self, results: &[Datum]) -> Vec<Diagnostic> {
        let mut sites = self.memory.sites.clone();
        let mut seen = foldhash::HashSet::default();
        for result in results {
            if let Datum::View(view) = result
                && let buffer = view.buffer()
                && buffer.placement == Some(Placement::Heap)
                && buffer.freed_at.get().is_none()
                && seen.insert(buffer.address)
            {
                sites.entry(buffer.location).or_default().1.remove(buffer);
            }
        }
        let mut leaking: List<_> =
            sites.into_iter().filter(|(_, (_, account))| account.buffers > 0).collect();
        leaking.sort_unstable_by_key(|&(_, (first_address, _))| first_address);
        let leak = |(location, (_, Account { buffers, bytes }))| {
            let what = if buffers == 1 { "1 buffer".into() } else { format!("{buffers} buffers") };
            Diagnostic::error(format!("{bytes} bytes in {what} allocated here are never freed")).at(location)
        };
        leaking.into_iter().map(leak).collect()
    }
}
