//! Which box of a larger tensor each operand touches, as far as static slices tell. Only a precise analysis
//! has them.
//!
//! ```mlir
//! %low = tensor.extract_slice %all[0] [4] [1]      // the window 0..4 of the root %all
//! %high = tensor.extract_slice %all[4] [4] [1]     // the window 4..8
//! %sum = linalg.add ins(%low, %low) outs(%high)    // writes 4..8, so it cannot clobber %low
//! ```
//!
//! A *window* is relative to a *root*, from which its tensor comes by slices and updates. At each such step the
//! buffer is either kept or new. So two windows of one root either lie in one buffer as their boxes say, or
//! share no memory, and what is proved here holds whatever the decisions are.

use foldhash::{HashMap, HashSet};
use irdl_dialects::mixed::Mixed;
use irdl_dialects::slice::Slice;
use irdl_ir::prelude::*;

use super::program::{Extent, Maker, OperandId, Program, TensorId};
use crate::bufferize::interface::Subset;

/// A window with more windows than this inside it is divided into cells.
const CROWD: usize = if cfg!(test) { 1 } else { 16 };
/// How many enclosing windows are tried for one that is overwritten.
const MOST_ANCESTORS: usize = 16;

/// The indices `first`, `first + step` and so on, of one dimension of the root.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Span {
    first: i64,
    step: i64,
    /// No index is greater.
    last: i64,
    /// How many there are, unless that is the root's own dynamic size.
    count: Option<Mixed>,
}

impl Span {
    fn whole(size: i64) -> Self {
        let count = Some(size).filter(|&size| size != DYNAMIC);
        Self { first: 0, step: 1, last: count.map_or(i64::MAX, |it| it - 1), count: count.map(Mixed::Static) }
    }

    fn sliced(self, ir: &Ir, [offset, size, stride]: [Mixed; 3]) -> Option<Self> {
        let first =
            offset.constant(ir).filter(|&it| it >= 0)?.checked_mul(self.step)?.checked_add(self.first)?;
        let step = stride.constant(ir).filter(|&it| it > 0)?.checked_mul(self.step)?;
        let Some(count) = size.constant(ir) else {
            return Some(Self { first, step, count: Some(size), ..self });
        };
        let last = count.checked_sub(1)?.checked_mul(step)?.checked_add(first)?;
        Some(Self { first, step, last, count: Some(Mixed::Static(count)) })
    }

    fn is_apart_from(self, other: Self) -> bool {
        // Indices of the two differ by their first ones plus a multiple of the steps' greatest common divisor.
        let mut divisor = self.step;
        let mut rest = other.step;
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        self.last < other.first || other.last < self.first || (self.first - other.first) % divisor != 0
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Window {
    root: TensorId,
    spans: List<Span>,
    /// Otherwise it is some unknown part of the box.
    is_exact: bool,
}

type WindowId = usize;

/// A tensor's window, and the dimension of the root along which each of its own runs, if that is known.
#[derive(Clone)]
struct View {
    window: WindowId,
    axes: Option<List<usize>>,
}

/// A group of windows that no window in another cell of the same root overlaps.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cell {
    pub root: TensorId,
    number: WindowId,
}

/// What one operand reads, and what it writes if it is written.
struct Footprint {
    read: WindowId,
    written: View,
    /// For the destination of an insertion, the first of the chain that it is in. In a chain, each
    /// result is needed only as the next destination.
    chain: Option<OperandId>,
}

#[derive(Default)]
pub(super) struct Windows {
    /// Each with the one that it was first cut from.
    windows: Vec<(Window, Option<WindowId>)>,
    ids: HashMap<Window, WindowId>,
    /// Those that are also cut from another window than their first.
    cut_twice: HashSet<WindowId>,
    cells: HashMap<WindowId, Cell>,
    views: HashMap<TensorId, View>,
    footprints: HashMap<OperandId, Footprint>,
    /// For a chain and a window, the last insertion of the chain that overwrites the window.
    overwritten: HashMap<(OperandId, WindowId), OperandId>,
}

impl Windows {
    pub fn of(ir: &Ir, program: &Program, extent: &Extent) -> Self {
        let mut windows = Self::default();
        let operands = || extent.operands.clone().map(OperandId);
        // Without a slice there is nothing to prove.
        if operands().all(|operand| sliced_part(ir, program, operand).is_none()) {
            return windows;
        }
        for tensor in extent.tensors.clone().map(TensorId) {
            let view = windows.derived_view(ir, program, tensor);
            let view = view.unwrap_or_else(|| windows.root_view(ir, program, tensor));
            windows.views.insert(tensor, view);
        }
        let mut needs: HashMap<TensorId, usize> = HashMap::default();
        for operand in operands().filter(|&operand| program.needs_contents(operand)) {
            *needs.entry(program[operand].tensor).or_default() += 1;
        }
        operands().for_each(|operand| windows.add_footprint(ir, program, operand, &needs));
        windows.find_cells();
        windows
    }

    fn intern(&mut self, window: Window, parent: Option<WindowId>) -> WindowId {
        let id = *self.ids.entry(window).or_insert_with_key(|window| {
            self.windows.push((window.clone(), parent));
            self.windows.len() - 1
        });
        if parent != self.windows[id].1 && parent != Some(id) {
            self.cut_twice.insert(id);
        }
        id
    }

    /// `window` and some that are sure to hold it. One of dynamic size holds what is cut from it only if that cut
    /// runs, which is not known of a window that can be had in another way too.
    fn enclosing(&self, window: WindowId) -> impl Iterator<Item = WindowId> {
        let is_static = |id: WindowId| {
            self.windows[id].0.spans.iter().all(|span| !matches!(span.count, Some(Mixed::Dynamic(_))))
        };
        let mut has_run = true;
        let ancestors = std::iter::successors(Some(window), |&id| self.windows[id].1);
        ancestors.take(MOST_ANCESTORS).filter(move |&id| {
            let holds = has_run || is_static(id);
            has_run &= !self.cut_twice.contains(&id);
            holds
        })
    }

    fn root_view(&mut self, ir: &Ir, program: &Program, root: TensorId) -> View {
        let shape = shape_of(ir, program[root].value);
        let spans = shape.unwrap_or_default().iter().map(|&size| Span::whole(size)).collect();
        let window = self.intern(Window { root, spans, is_exact: true }, None);
        View { window, axes: shape.map(|shape| (0..shape.len()).collect()) }
    }

    fn derived_view(&mut self, ir: &Ir, program: &Program, tensor: TensorId) -> Option<View> {
        let (Maker::Op(maker), &[source]) = (program[tensor].maker, &program[tensor].sources[..]) else {
            return None;
        };
        let value = program[tensor].value;
        let from = program[program[source].tensor].value;
        let view = self.views.get(&program[source].tensor)?.clone();
        if let Some((Role::Extracted, slice, part)) = sliced_part(ir, program, source) {
            return Some(self.sliced(ir, &view, &slice, part));
        }
        let keeps_axes = program[maker].op.is::<AnyDestinationStyle>(ir)
            || shape_of(ir, value).is_some_and(|it| Some(it) == shape_of(ir, from) && !it.contains(&DYNAMIC));
        let is_same_memory = program.is_stated_equivalent(source, tensor);
        if !is_same_memory {
            return None;
        }
        Some(View { window: view.window, axes: if keeps_axes { view.axes } else { None } })
    }

    /// The view of `part`, which is `slice` of a tensor with the view `whole`.
    fn sliced(&mut self, ir: &Ir, whole: &View, slice: &Slice, part: Value) -> View {
        let mut window = self.windows[whole.window].0.clone();
        let mut axes = whole.axes.clone().filter(|axes| axes.len() == slice.sizes.len());
        window.is_exact &= axes.is_some();
        for (dimension, &axis) in axes.iter().flatten().enumerate() {
            let bounds = [&slice.offsets, &slice.sizes, &slice.strides].map(|list| list[dimension]);
            match window.spans[axis].sliced(ir, bounds) {
                Some(span) => window.spans[axis] = span,
                None => window.is_exact = false,
            }
        }
        let dropped = shape_of(ir, part).and_then(|shape| slice.dropped_dims(shape));
        if !window.is_exact {
            axes = None;
        }
        axes = axes.zip(dropped).map(|(axes, dropped)| {
            axes.into_iter().zip(dropped).filter(|(_, dropped)| !dropped).map(|(axis, _)| axis).collect()
        });
        View { window: self.intern(window, Some(whole.window)), axes }
    }

    fn add_footprint(
        &mut self,
        ir: &Ir,
        program: &Program,
        operand: OperandId,
        needs: &HashMap<TensorId, usize>,
    ) {
        let tensor = program[operand].tensor;
        let Some(view) = self.views.get(&tensor).cloned() else { return };
        let mut footprint = Footprint { read: view.window, written: view.clone(), chain: None };
        match sliced_part(ir, program, operand) {
            Some((Role::Extracted, slice, part)) => {
                footprint.read = self.sliced(ir, &view, &slice, part).window
            }
            Some((Role::Overwritten, slice, part)) => {
                footprint.written = self.sliced(ir, &view, &slice, part);
                let is_only_need = needs.get(&tensor) == Some(&1) && program.needs_contents(operand);
                let earlier = match program[tensor].sources[..] {
                    [source] if is_only_need => self.footprints.get(&source).and_then(|it| it.chain),
                    _ => None,
                };
                let chain = earlier.unwrap_or(operand);
                footprint.chain = Some(chain);
                if self.windows[footprint.written.window].0.is_exact {
                    self.overwritten.insert((chain, footprint.written.window), operand);
                }
            }
            None => {}
        }
        self.footprints.insert(operand, footprint);
    }

    /// Divides the small windows of each crowded root wherever a gap runs between them.
    fn find_cells(&mut self) {
        let mut inside = vec![0; self.windows.len()];
        let mut by_root: HashMap<TensorId, Vec<WindowId>> = HashMap::default();
        for (id, (window, parent)) in self.windows.iter().enumerate().rev() {
            if let Some(parent) = *parent {
                inside[parent] += inside[id] + 1;
                if inside[id] < CROWD {
                    by_root.entry(window.root).or_default().push(id);
                }
            }
        }
        for (root, members) in by_root.into_iter().filter(|(_, members)| members.len() > CROWD) {
            let rank = self.windows[members[0]].0.spans.len();
            let groups = (0..rank).fold(vec![members], |groups, axis| {
                groups.into_iter().flat_map(|group| self.split(group, axis)).collect()
            });
            for group in groups {
                self.cells.extend(group.iter().map(|&id| (id, Cell { root, number: group[0] })));
            }
        }
    }

    fn split(&self, mut group: Vec<WindowId>, axis: usize) -> Vec<Vec<WindowId>> {
        let span = |id: WindowId| self.windows[id].0.spans[axis];
        group.sort_by_key(|&id| span(id).first);
        let mut parts = Vec::<Vec<WindowId>>::new();
        let mut reach = i64::MIN;
        for id in group {
            match parts.last_mut() {
                Some(part) if span(id).first <= reach => part.push(id),
                _ => parts.push(vec![id]),
            }
            reach = reach.max(span(id).last);
        }
        parts
    }

    pub fn cell_read(&self, read: OperandId) -> Option<Cell> {
        self.cells.get(&self.footprints.get(&read)?.read).copied()
    }

    pub fn cell_written(&self, write: OperandId) -> Option<Cell> {
        self.cells.get(&self.footprints.get(&write)?.written.window).copied()
    }

    /// Whether `write` changes no element that `read` touches.
    pub fn are_disjoint(&self, read: OperandId, write: OperandId) -> bool {
        self.footprints.get(&read).zip(self.footprints.get(&write)).is_some_and(|(read, write)| {
            let read = &self.windows[read.read].0;
            let written = &self.windows[write.written.window].0;
            read.root == written.root
                && read.spans.iter().zip(&written.spans).any(|(read, &written)| read.is_apart_from(written))
        })
    }

    /// Whether `tensor` is, element for element, the memory that `write` writes, or else shares none with it.
    pub fn is_written_as_it_lies(&self, tensor: TensorId, write: OperandId) -> bool {
        self.views.get(&tensor).zip(self.footprints.get(&write)).is_some_and(|(view, footprint)| {
            let written = &footprint.written;
            let own = &self.windows[view.window].0;
            let other = &self.windows[written.window].0;
            let starts_alike = || {
                let mut spans = own.spans.iter().zip(&other.spans);
                own.root == other.root
                    && view.axes.is_some()
                    && view.axes == written.axes
                    && spans.all(|(own, other)| (own.first, own.step) == (other.first, other.step))
            };
            own.is_exact && (view.window == written.window || starts_alike())
        })
    }

    /// Whether `read` is the destination of an insertion, and this or a later one of its chain overwrites all
    /// that `write` changes.
    pub fn is_overwritten(&self, read: OperandId, write: OperandId) -> bool {
        let chain = self.footprints.get(&read).and_then(|read| read.chain);
        chain.zip(self.footprints.get(&write)).is_some_and(|(chain, write)| {
            self.enclosing(write.written.window)
                .any(|id| self.overwritten.get(&(chain, id)).is_some_and(|&it| it >= read))
        })
    }
}

enum Role {
    Extracted,
    Overwritten,
}

/// The slice that an op takes from this operand or puts into it, and the tensor that is that slice.
fn sliced_part(ir: &Ir, program: &Program, operand: OperandId) -> Option<(Role, Slice, Value)> {
    let facts = &program[operand];
    match (program[facts.op].model?.subset(ir)?, &facts.aliases[..]) {
        (Subset::Extraction { source, slice }, [(part, _)]) if source == facts.place && !facts.writes => {
            Some((Role::Extracted, slice, program[*part].value))
        }
        (Subset::Insertion { source, destination, slice }, _) if destination == facts.place => {
            Some((Role::Overwritten, slice?, source.value(ir)))
        }
        _ => None,
    }
}

fn shape_of(ir: &Ir, tensor: Value) -> Option<&[i64]> {
    Some(tensor.ty(ir).cast::<RankedTensorType>(ir)?.shape(ir))
}
