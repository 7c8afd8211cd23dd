//! What fields and temps hold, and how a point of one is read.
//!
//! A field is a memref that starts at its type's lower bounds. A temp is a function from points to values, so
//! it needs no bounds: without them, a stencil runs at each point when that is first read.

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use irdl_ir::interpreter::{Datum, Executed, Machine, Placement, View, for_each_index};
use irdl_ir::prelude::*;

use crate::stencil::*;

/// How many temps without bounds may wait for one another. Reading and dropping them recurse that deep.
const MAX_PENDING_DEPTH: usize = 256;

/// The memref that a field is at run time, for [`Context::add_representation`].
pub fn representation(cx: &Context, ty: Type) -> Option<Type> {
    Some(ty.cast::<FieldType>(cx)?.grid(cx).memref(cx).into())
}

/// Memory, and the points that it holds.
#[derive(Clone)]
pub struct Stored {
    pub view: View,
    pub bounds: Bounds,
}

impl Stored {
    pub fn of_field(machine: &mut Machine<'_>, field: Value) -> Executed<Self> {
        Ok(Self { view: machine.view(field)?, bounds: known_bounds(machine.ir(), field)? })
    }

    /// New memory for a field or a temp, which nothing frees.
    pub fn allocate(machine: &mut Machine<'_>, grid: Value) -> Executed<Self> {
        let ir = machine.ir();
        let bounds = known_bounds(machine.ir(), grid)?;
        let ty = Grid::of(ir, grid).ok_or_else(|| Diagnostic::error("is not valid"))?.memref(ir);
        Ok(Self { view: machine.allocate(ty, &bounds.sizes(), Placement::Global)?, bounds })
    }

    /// A temp of what it holds now.
    pub fn snapshot(self, machine: &mut Machine<'_>) -> Executed<Temp> {
        Ok(Temp::Stored(Self { view: machine.snapshot(&self.view)?.into(), ..self }, HashSet::default()))
    }

    fn indices(&self, point: &[i64]) -> Executed<List<i64>> {
        check_point(point, self.bounds)?;
        Ok(point.iter().zip(self.bounds.lower()).map(|(coordinate, lower)| coordinate - lower).collect())
    }

    fn read(&self, machine: &mut Machine<'_>, point: &[i64]) -> Executed<Datum> {
        machine.load(&self.view, &self.indices(point)?)
    }

    /// [`Datum::Unset`] leaves the point as it is.
    pub fn write(&self, machine: &mut Machine<'_>, point: &[i64], value: Datum) -> Executed {
        match value {
            Datum::Unset => Ok(()),
            value => machine.store(&self.view, &self.indices(point)?, value),
        }
    }

    pub fn copy_from(&self, machine: &mut Machine<'_>, source: Value, points: Bounds) -> Executed {
        for_each_point(points, &mut |point| {
            let value = read(machine, source, point)?;
            self.write(machine, point, value)
        })
    }
}

pub enum Temp {
    /// Its values, and the points that its stencil skipped.
    Stored(Stored, HashSet<List<i64>>),
    /// The result at some position of a stencil without bounds.
    Pending(Rc<Pending>, usize),
    /// The temps below and above a plane.
    Joined { dimension: usize, plane: i64, sides: [Option<Rc<Temp>>; 2], depth: usize },
}

/// A stencil without bounds, with its arguments.
pub struct Pending {
    body: Region,
    arguments: List<Datum>,
    depth: usize,
    known: RefCell<HashMap<List<i64>, List<Datum>>>,
}

impl Pending {
    pub fn new(body: Region, arguments: List<Datum>) -> Executed<Rc<Self>> {
        let depth = depth_above(arguments.iter().filter_map(Temp::in_datum))?;
        Ok(Rc::new(Self { body, arguments, depth, known: RefCell::default() }))
    }

    fn result(&self, machine: &mut Machine<'_>, position: usize, point: &[i64]) -> Executed<Datum> {
        let key = List::from(point);
        if let Some(results) = self.known.borrow().get(&key) {
            return Ok(results[position].clone());
        }
        let results = machine.run_region_at(point, self.body, self.arguments.clone())?;
        Ok(self.known.borrow_mut().entry(key).or_insert(results)[position].clone())
    }
}

/// The depth of a temp that waits for these.
pub fn depth_above(temps: impl Iterator<Item = Rc<Temp>>) -> Executed<usize> {
    let depths = temps.map(|temp| match &*temp {
        Temp::Stored(..) => 0,
        Temp::Pending(pending, _) => pending.depth,
        Temp::Joined { depth, .. } => *depth,
    });
    match depths.max().unwrap_or(0) {
        depth @ ..MAX_PENDING_DEPTH => Ok(depth + 1),
        _ => Err(without_bounds(&format!("ends a chain of more than {MAX_PENDING_DEPTH} temps"))),
    }
}

impl From<Temp> for Datum {
    fn from(temp: Temp) -> Self {
        Self::Other(Rc::new(temp))
    }
}

impl Temp {
    pub fn in_datum(datum: &Datum) -> Option<Rc<Self>> {
        if let Datum::Other(held) = datum { held.clone().downcast().ok() } else { None }
    }

    pub fn read(&self, machine: &mut Machine<'_>, point: &[i64]) -> Executed<Datum> {
        match self {
            Self::Stored(_, skipped) if !skipped.is_empty() && skipped.contains(&List::from(point)) => {
                Ok(Datum::Unset)
            }
            Self::Stored(stored, _) => stored.read(machine, point),
            Self::Pending(pending, position) => pending.result(machine, *position, point),
            Self::Joined { dimension, plane, sides, .. } => {
                match &sides[usize::from(point[*dimension] >= *plane)] {
                    Some(side) => side.read(machine, point),
                    None => Ok(Datum::Unset),
                }
            }
        }
    }
}

/// The value at a point of a field or a temp, or [`Datum::Unset`] if it was skipped.
pub fn read(machine: &mut Machine<'_>, grid: Value, point: &[i64]) -> Executed<Datum> {
    let Some(temp) = Temp::in_datum(machine.get(grid)) else {
        return Stored::of_field(machine, grid)?.read(machine, point);
    };
    if let Some(bounds) = bounds_of(machine.ir(), grid) {
        check_point(point, bounds)?;
    }
    temp.read(machine, point)
}

fn check_point(point: &[i64], bounds: Bounds) -> Executed {
    let is_inside = bounds.ranges().zip(point).all(|(range, coordinate)| range.contains(coordinate));
    if point.len() != bounds.rank() || !is_inside {
        let error = Diagnostic::error(format!("is out of bounds: the point {point:?} is outside {bounds}"));
        return Err(error.with_kind(RunFault::OutOfBounds));
    }
    Ok(())
}

fn known_bounds(ir: &Ir, grid: Value) -> Executed<Bounds> {
    bounds_of(ir, grid).ok_or_else(|| without_bounds("needs the points of a grid"))
}

pub fn without_bounds(problem: &str) -> Diagnostic {
    Diagnostic::error(format!("{problem} without bounds")).help("`shape-inference` gives temps their bounds")
}

/// Calls `visit` with each point, in row-major order.
pub fn for_each_point(bounds: Bounds, visit: &mut dyn FnMut(&[i64]) -> Executed) -> Executed {
    for_each_index(&bounds.sizes(), &mut |index| visit(&moved(bounds.lower(), index)))
}

pub fn moved(point: &[i64], step: &[i64]) -> List<i64> {
    point.iter().zip(step).map(|(coordinate, &step)| coordinate.saturating_add(step)).collect()
}
