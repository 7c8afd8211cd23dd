//! Allocating and freeing buffers, with the accounts that limits, leaks and statistics need.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::data::{
    Array, Buffer, ByteCounter, Datum, Element, Footprint, Layout, Storage, View, check_sizes, element_count,
};
use super::stack::{Stack, slot_size};
use super::undefined::Cause;
use super::{Executed, Machine};
use crate::context::{Diagnostic, DiagnosticKind, Location, MemRefType, RunFault, Type, ensure};
use crate::support::List;

/// Where a buffer lives, which decides what may be done with it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Placement {
    /// It must be freed, once.
    Heap,
    /// It ends with its function, or with the nearest allocation scope that is not a loop.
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

/// What each buffer and each handle counts toward the limit beyond its bytes, for the machine's own records.
const OVERHEAD: u64 = 256;
/// Every address of a buffer is a multiple of this.
const LEAST_ALIGNMENT: u64 = 256;
const FIRST_ADDRESS: u64 = 1 << 16;
/// The size of the stack that Linux gives a program.
const STACK_LIMIT: u64 = 8 << 20;

/// A number of live buffers, and their bytes.
#[derive(Clone, Copy, Default)]
struct Account {
    buffers: u64,
    bytes: u64,
}

impl Account {
    fn add(&mut self, buffer: &Buffer) {
        self.buffers += 1;
        self.bytes += buffer.size as u64;
    }

    fn remove(&mut self, buffer: &Buffer) {
        self.buffers = self.buffers.saturating_sub(1);
        self.bytes = self.bytes.saturating_sub(buffer.size as u64);
    }
}

/// An op that allocates on the heap.
#[derive(Clone, Copy, Default)]
struct AllocationSite {
    /// Addresses only grow, so this orders the sites by when they first ran.
    first_address: u64,
    live: Account,
}

pub struct Memory {
    /// The bytes of all buffers, tensors and vectors. Those that are shared count once.
    pub held_bytes: ByteCounter,
    /// The stored elements that are not numbers.
    pub handles: Vec<Datum>,
    pub stack: Stack,
    stack_limit: u64,
    /// What a freed buffer holds.
    empty: Rc<Storage>,
    statistics: Statistics,
    /// The buffers on the heap and on the stack.
    live: Account,
    sites: HashMap<Location, AllocationSite>,
    /// Addresses are never used again, so two allocations never compare equal.
    next_address: u64,
}

impl Memory {
    pub fn new() -> Self {
        let held_bytes = ByteCounter::default();
        Self {
            empty: Rc::new(Storage::new(Vec::new(), 1, None, &held_bytes)),
            held_bytes,
            handles: Vec::new(),
            stack: Stack::default(),
            stack_limit: STACK_LIMIT,
            statistics: Statistics::default(),
            live: Account::default(),
            sites: HashMap::default(),
            next_address: FIRST_ADDRESS,
        }
    }

    fn release(&mut self, buffer: &Buffer, location: Location) -> Executed {
        if buffer.locks.are_held() {
            return Err(buffer.locks.violation("frees"));
        }
        self.live.remove(buffer);
        buffer.free(location, &self.empty);
        Ok(())
    }
}

impl Machine<'_> {
    /// Sets how many bytes the buffers on the stack may take at once. It is 8 MiB at first.
    pub fn limit_stack(&mut self, bytes: u64) {
        self.memory.stack_limit = bytes;
    }

    /// Refuses to hold `bytes` more than now, if that passes the limit.
    pub(super) fn check_room(&self, bytes: u64) -> Executed {
        let Memory { held_bytes, live, handles, .. } = &self.memory;
        // A clone shares its bytes until it is written, but compiled code would need them at once.
        let contents = held_bytes.get().max(live.bytes);
        let held = contents + (live.buffers + handles.len() as u64) * OVERHEAD;
        let limit = self.options.max_bytes;
        if held.saturating_add(bytes) > limit {
            let message = match bytes {
                0 => format!("has {held} bytes in use, which passes the limit of {limit}"),
                _ => format!("needs {bytes} bytes with {held} in use, which passes the limit of {limit}"),
            };
            return Err(self
                .inconclusive(message)
                .with_kind(DiagnosticKind::Limit)
                .help("`--run-max-bytes` raises the limit"));
        }
        Ok(())
    }

    /// Shared elements are copied at their first write, which cannot fail. So the limit is tested afterwards.
    #[inline]
    pub(super) fn check_copies(&self) -> Executed {
        if self.memory.held_bytes.get() > self.options.max_bytes { self.check_room(0) } else { Ok(()) }
    }

    /// An empty vector with room for the bytes of an array, and their number.
    pub(super) fn reserve(&self, element_size: usize, shape: &[i64]) -> Executed<(Vec<u8>, usize)> {
        check_sizes(shape)?;
        let size = element_count(shape).saturating_mul(element_size as u64);
        self.check_room(size)?;
        let mut bytes = Vec::new();
        match usize::try_from(size) {
            Ok(size) if bytes.try_reserve_exact(size).is_ok() => Ok((bytes, size)),
            _ => Err(self
                .inconclusive(format!("cannot get {size} bytes from the system"))
                .with_kind(DiagnosticKind::Limit)),
        }
    }

    /// Zeroed bytes, which are undefined if there is a `cause`.
    pub(super) fn make_storage(
        &mut self,
        element_size: usize,
        granule: usize,
        shape: &[i64],
        cause: Option<Cause>,
    ) -> Executed<Rc<Storage>> {
        let (mut bytes, size) = self.reserve(element_size, shape)?;
        bytes.resize(size, 0);
        let origin = cause.map(|cause| self.origins.of(self.location(), cause));
        Ok(Rc::new(Storage::new(bytes, granule, origin, &self.memory.held_bytes)))
    }

    /// Makes the address of the next buffer a multiple of `alignment`.
    pub fn align_next_buffer(&mut self, alignment: u64) -> Executed {
        match self.memory.next_address.checked_next_multiple_of(alignment.max(LEAST_ALIGNMENT)) {
            // What is left above holds any buffer, so adding its size cannot overflow.
            Some(address) if address <= i64::MAX as u64 => self.memory.next_address = address,
            _ => return Err(self.inconclusive(format!("finds no address that is a multiple of {alignment}"))),
        }
        Ok(())
    }

    /// A new, uninitialised buffer in the layout that `ty` states. A dynamic offset is as small as it can be,
    /// and a dynamic stride is the row-major one unless elements would then overlap.
    pub fn allocate(&mut self, ty: MemRefType, shape: &[i64], placement: Placement) -> Executed<View> {
        check_sizes(shape)?;
        self.allocate_in(ty.element_type(self.ir), self.layout_for(ty, shape), placement)
    }

    /// A new, uninitialised buffer that is just large enough for `layout`.
    pub fn allocate_in(&mut self, element: Type, layout: Layout, placement: Placement) -> Executed<View> {
        let memory = self.unplaced_memory(element, layout)?;
        self.place(&memory, placement)
    }

    /// A new buffer of type `ty` that holds `contents`.
    pub fn allocate_with(&mut self, ty: Type, contents: Array, placement: Placement) -> Executed<View> {
        let contents = View::from(contents);
        let layout = match ty.cast::<MemRefType>(self.ir) {
            Some(ty) => self.layout_for(ty, contents.shape()),
            None => contents.layout().clone(),
        };
        let footprint = Footprint::in_memory(self.ir, contents.element());
        if layout == *contents.layout() && footprint == contents.footprint() {
            self.check_room(0)?;
            return self.place(&contents, placement);
        }
        let memory = self.unplaced_memory(contents.element_type(), layout)?;
        memory.copy_from(&contents)?;
        self.place(&memory, placement)
    }

    fn layout_for(&self, ty: MemRefType, shape: &[i64]) -> Layout {
        if ty.has_identity_layout(self.ir) {
            return Layout::row_major(shape);
        }
        match ty.strides_and_offset(self.ir) {
            Some((strides, offset)) => Layout::completed(offset, shape, &strides),
            None => Layout::row_major(shape),
        }
    }

    /// Uninitialised memory for `layout`, which has no address and no lifetime yet.
    fn unplaced_memory(&mut self, element: Type, layout: Layout) -> Executed<View> {
        check_sizes(&layout.sizes)?;
        let span = layout.span();
        ensure!(span.start >= 0, "has a layout that reaches before the start of the buffer");
        let element = Element::new(self.ir, element);
        let footprint = Footprint::in_memory(self.ir, element);
        let granule = footprint.granule(element);
        let storage =
            self.make_storage(footprint.stride, granule, &[span.end], Some(Cause::Uninitialised))?;
        Ok(View::new(Rc::new(Buffer::new(storage, None, Location::UNKNOWN, 0)), element, footprint, layout))
    }

    /// Makes a buffer of the bytes behind `memory`, gives it an address, and enters it in the accounts.
    fn place(&mut self, memory: &View, placement: Placement) -> Executed<View> {
        let storage = memory.buffer().storage.borrow().clone();
        if placement == Placement::Stack {
            self.check_stack(storage.bytes().len())?;
        }
        self.align_next_buffer(memory.footprint().stride.next_power_of_two() as u64)?;
        let location = self.location();
        let address = self.memory.next_address;
        let buffer = Rc::new(Buffer::new(storage, Some(placement), location, address));
        // The byte in between keeps an empty buffer, or a pointer just past the end, off the next address.
        self.memory.next_address += buffer.size as u64 + 1;

        let Memory { statistics, sites, stack, live, .. } = &mut self.memory;
        match placement {
            Placement::Heap => {
                statistics.allocations += 1;
                let first = AllocationSite { first_address: address, live: Account::default() };
                sites.entry(location).or_insert(first).live.add(&buffer);
                live.add(&buffer);
            }
            Placement::Stack => {
                statistics.stack_allocations += 1;
                stack.push(self.ir, buffer.clone(), self.op);
                live.add(&buffer);
            }
            Placement::Global | Placement::Constant | Placement::Borrowed => {}
        }
        statistics.peak_bytes = statistics.peak_bytes.max(live.bytes);
        Ok(View::new(buffer, memory.element(), memory.footprint(), memory.layout().clone()))
    }

    fn check_stack(&self, size: usize) -> Executed {
        let used = self.memory.stack.bytes;
        let limit = self.memory.stack_limit;
        if used + slot_size(size) <= limit {
            return Ok(());
        }
        let message = format!("overflows the stack: it needs {size} bytes with {used} of {limit} in use");
        Err(Diagnostic::error(message)
            .with_kind(RunFault::StackOverflow)
            .help("stack memory is given back only where a function or a `memref.alloca_scope` ends"))
    }

    /// Frees the buffers of the stack's innermost scope, and goes back to the scope `outer`.
    #[inline]
    pub(super) fn close_stack_scope(&mut self, outer: usize) -> Executed {
        for buffer in self.memory.stack.close_scope(outer) {
            self.memory.release(&buffer, self.location())?;
        }
        Ok(())
    }

    /// Frees the buffer that `view` looks into.
    pub fn free(&mut self, view: &View) -> Executed {
        let buffer = view.buffer();
        let fault = match buffer.placement {
            Some(Placement::Heap) if !buffer.is_freed() => {
                self.memory.release(buffer, self.location())?;
                self.memory.sites.entry(buffer.location).or_default().live.remove(buffer);
                return Ok(());
            }
            Some(Placement::Heap) => "frees a buffer twice",
            Some(Placement::Stack) => "frees a buffer on the stack",
            Some(Placement::Global | Placement::Constant) => "frees a global or a constant",
            Some(Placement::Borrowed) | None => "frees a buffer that belongs to the caller or to a tensor",
        };
        Err(view.fault(RunFault::InvalidFree, fault.into()))
    }

    /// Counts the elements of `view` among the bytes copied, unless it is a tensor's.
    pub fn count_copy(&mut self, view: &View) {
        if view.buffer().placement.is_some() {
            let bytes = view.layout().element_count().saturating_mul(view.footprint().stride as u64);
            let copied = &mut self.memory.statistics.bytes_copied;
            *copied = copied.saturating_add(bytes);
        }
    }

    /// What the run has done with buffers so far.
    pub fn statistics(&self) -> Statistics {
        self.memory.statistics
    }

    /// An error for each op that allocated buffers which are neither freed nor among `results`.
    pub fn leaks(&self, results: &[Datum]) -> Vec<Diagnostic> {
        let mut sites = self.memory.sites.clone();
        let mut returned = HashSet::default();
        for result in results {
            let Datum::View(view) = result else { continue };
            let buffer = view.buffer();
            let is_live = buffer.placement == Some(Placement::Heap) && !buffer.is_freed();
            if is_live && returned.insert(buffer.address) {
                sites.entry(buffer.location).or_default().live.remove(buffer);
            }
        }
        let mut leaking: List<_> = sites.into_iter().filter(|(_, site)| site.live.buffers > 0).collect();
        leaking.sort_unstable_by_key(|(_, site)| site.first_address);
        leaking
            .into_iter()
            .map(|(location, site)| leak_error(location, site.live.buffers, site.live.bytes))
            .collect()
    }
}

/// The error for some `buffers` that were allocated at `location`, hold `bytes` in all, and are never freed.
pub fn leak_error(location: Location, buffers: u64, bytes: u64) -> Diagnostic {
    let what = if buffers == 1 { "1 buffer".into() } else { format!("{buffers} buffers") };
    Diagnostic::error(format!("{bytes} bytes in {what} allocated here are never freed"))
        .with_kind(RunFault::Leak)
        .at(location)
}
