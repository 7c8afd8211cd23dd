//! What the ops do when they run, with or without bounds, on temps or on fields.

mod grids;

use foldhash::HashSet;
pub use grids::representation;
use grids::*;
use irdl_ir::interpreter::{Datum, Execute, Executed, Machine, for_each_index};
use irdl_ir::prelude::*;

use super::*;

crate::execution::meanings! {
    Execute: AllocOp, CastOp, ExternalLoadOp, ExternalStoreOp, LoadOp, StoreOp, BufferOp, CombineOp, ApplyOp, AccessOp,
        DynAccessOp, IndexOp, StoreResultOp, ReduceOp;
}

impl Execute for ReduceOp {
    fn execute(self, _: &Ir, machine: &mut Machine<'_>) -> Executed {
        Err(machine.inconclusive("cannot be run, since nothing receives the result of the reduction"))
    }
}

impl Execute for AllocOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let field = Stored::allocate(machine, self.field(ir))?;
        machine.give(field.view)
    }
}

/// Gives the memory of `source`, unless the type of `result` states other sizes or elements.
fn give_view(machine: &mut Machine<'_>, source: Value, result: Value) -> Executed {
    let ir = machine.ir();
    let view = machine.view(source)?;
    let ty = ir.representation(result.ty(ir));
    ensure!(ty.element_type_or_self(ir) == view.element_type(), "cannot change the element type");
    let view = view.into();
    machine.check_type(&view, ty)?;
    machine.give(view)
}

impl Execute for CastOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        give_view(machine, self.field(ir), self.result(ir))
    }
}

impl Execute for ExternalLoadOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        give_view(machine, self.field(ir), self.result(ir))
    }
}

impl Execute for ExternalStoreOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        machine.view(self.field(ir))?.copy_from(&machine.view(self.temp(ir))?)
    }
}

impl Execute for LoadOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let temp = Stored::of_field(machine, self.field(ir))?.snapshot(machine)?;
        machine.give(temp)
    }
}

impl Execute for StoreOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        Stored::of_field(machine, self.field(ir))?.copy_from(machine, self.temp(ir), self.points(ir))
    }
}

impl Execute for BufferOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let source = self.temp(ir);
        let result = self.res(ir);
        if result.ty(ir).is::<TempType>(ir) {
            return machine.give(machine.get(source).clone());
        }
        let field = Stored::allocate(machine, result)?;
        field.copy_from(machine, source, field.bounds)?;
        machine.give(field.view)
    }
}

impl Execute for CombineOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let dimension = self.dim(ir) as usize;
        let plane = self.index(ir);
        for (position, result) in self.results(ir).into_iter().enumerate() {
            let sides = self.sides(ir, position).map(|side| Temp::in_datum(machine.get(side?.value(ir))));
            let depth = depth_above(sides.iter().flatten().cloned())?;
            let joined = Temp::Joined { dimension, plane, sides, depth };
            let Some(bounds) = bounds_of(ir, result) else {
                machine.set(result, joined);
                continue;
            };
            let mut output = Output::new(Stored::allocate(machine, result)?);
            for_each_point(bounds, &mut |point| {
                let value = joined.read(machine, point)?;
                output.write(machine, point, value)
            })?;
            machine.set(result, output);
        }
        Ok(())
    }
}

/// A grid that is being written.
struct Output {
    stored: Stored,
    /// The points for which the stencil gave no value.
    skipped: HashSet<List<i64>>,
}

impl Output {
    fn new(stored: Stored) -> Self {
        Self { stored, skipped: HashSet::default() }
    }

    fn write(&mut self, machine: &mut Machine<'_>, point: &[i64], value: Datum) -> Executed {
        if matches!(value, Datum::Unset) {
            self.skipped.insert(point.into());
        }
        self.stored.write(machine, point, value)
    }
}

impl From<Output> for Datum {
    fn from(output: Output) -> Self {
        Temp::Stored(output.stored, output.skipped).into()
    }
}

impl ApplyOp {
    /// Runs the body once for each tile of `domain`. A tile is one point, unless the stencil is unrolled.
    fn run_over(self, machine: &mut Machine<'_>, domain: Bounds, arguments: &List<Datum>) -> Executed {
        let ir = machine.ir();
        let mut outputs = Vec::new();
        for output in self.outputs(ir) {
            let memory = if self.result_count(ir) > 0 { Stored::allocate } else { Stored::of_field };
            outputs.push(Output::new(memory(machine, output)?));
        }
        let unroll = self.terminator(ir).unroll(ir);
        let sizes = domain.sizes();
        let tile: List<i64> =
            unroll.map_or_else(|| sizes.iter().map(|_| 1).collect(), |unroll| unroll.coordinates(ir));
        let counts: List<i64> =
            sizes.iter().zip(&tile).map(|(size, tile)| (size + tile - 1) / tile).collect();
        for_each_index(&counts, &mut |index| {
            let step: List<i64> = index.iter().zip(&tile).map(|(index, tile)| index * tile).collect();
            let origin = moved(domain.lower(), &step);
            let mut values = machine.run_region_at(&origin, self.region(ir), arguments.clone())?.into_iter();
            outputs.iter_mut().try_for_each(|output| {
                for_each_index(&tile, &mut |within| {
                    let point = moved(&origin, within);
                    let value = values.next().unwrap_or_default();
                    let overhangs =
                        point.iter().zip(domain.upper()).any(|(coordinate, end)| coordinate >= end);
                    if overhangs { Ok(()) } else { output.write(machine, &point, value) }
                })
            })
        })?;
        machine.give_all(outputs.into_iter().map(Datum::from).collect())
    }
}

impl Execute for ApplyOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let mut arguments = machine.take_all(&self.args(ir));
        let has_bounds = self.res(ir).iter().all(|&result| bounds_of(ir, result).is_some());
        if has_bounds && let Some(domain) = self.domain(ir) {
            return self.run_over(machine, domain, &arguments);
        }
        if self.terminator(ir).tile_size(ir) > 1 {
            return Err(without_bounds("is unrolled, and cannot be run"));
        }
        // The body runs later, and must not see what is written meanwhile.
        for argument in arguments.iter_mut() {
            if let Datum::View(view) = argument {
                *view = machine.snapshot(view)?.into();
            }
        }
        let pending = Pending::new(self.region(ir), arguments)?;
        machine.give_all(
            (0..self.result_count(ir))
                .map(|position| Temp::Pending(pending.clone(), position).into())
                .collect(),
        )
    }
}

/// Gives the value at a point. One that was skipped is poison.
fn give_point(machine: &mut Machine<'_>, grid: Value, point: &[i64]) -> Executed {
    let value = match read(machine, grid, point)? {
        Datum::Unset => machine.poison().into(),
        value => value,
    };
    machine.give(value)
}

impl Execute for AccessOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let here = self.project(ir, machine.point().iter().copied());
        give_point(machine, self.temp(ir), &moved(&here, &self.offset(ir).coordinates(ir)))
    }
}

impl Execute for DynAccessOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let point = machine.integers(&self.offset(ir))?;
        give_point(machine, self.temp(ir), &point)
    }
}

impl Execute for IndexOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let point = moved(machine.point(), &self.offset(ir).coordinates(ir));
        let Some(&coordinate) = point.get(self.dim(ir) as usize) else {
            bail!("is at no point of a stencil")
        };
        machine.give(coordinate)
    }
}

impl Execute for StoreResultOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        machine.give(self.arg(ir).map(|value| machine.get(value).clone()).unwrap_or_default())
    }
}
