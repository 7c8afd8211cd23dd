//! What the ops do when they run.

use std::cell::Cell;
use std::rc::Rc;

use irdl_ir::interpreter::{Datum, Execute, Executed, LoopNest, Machine, View, for_each_index};
use irdl_ir::prelude::*;

use super::*;
use crate::execution::evaluate;

crate::execution::meanings! {
    Execute: GenericOp, FillOp, StreamingRegionOp, ReadOp, WriteOp;
}

/// What a stream holds.
struct Stream {
    view: View,
    pattern: StridePattern,
    /// How many elements have passed.
    position: Cell<i64>,
}

/// The point that loops with these bounds reach after `count` iterations, unless they have ended.
fn point_at(bounds: &[i64], count: i64) -> Option<List<i64>> {
    let mut point = List::from(bounds);
    let mut rest = count;
    for (index, &bound) in point.iter_mut().zip(bounds).rev() {
        if bound <= 0 {
            return None;
        }
        *index = rest % bound;
        rest /= bound;
    }
    (rest == 0).then_some(point)
}

/// The memref under a stream and the indices of its next element, past which the stream moves.
fn advance(machine: &Machine<'_>, stream: Value) -> Executed<(View, List<i64>)> {
    let held = if let Datum::Other(held) = machine.get(stream) { held.downcast_ref() } else { None };
    let Some(Stream { view, pattern, position }) = held else { bail!("uses a stream that is not open") };
    let ir = machine.ir();
    let bounds = pattern.ub(ir);
    let passed = position.replace(position.get() + 1);
    let Some(point) = point_at(&bounds, passed) else {
        bail!("goes past the end of a stream with the bounds {bounds:?}")
    };
    Ok((view.clone(), evaluate(ir, pattern.index_map(ir), &point)?))
}

/// Refuses to take the elements of `view` for values of another type.
fn check_element(cx: &Context, view: &View, ty: Type) -> Executed {
    let held = view.element_type();
    ensure!(held == ty, "has elements of {}, but uses them as {}", held.display(cx), ty.display(cx));
    Ok(())
}

impl Execute for StreamingRegionOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let patterns = self.patterns(ir);
        let mut streams = List::new();
        ensure!(patterns.len() == self.operand_count(ir), "can only be run with a pattern for each memref");
        for (memref, pattern) in self.operands(ir).zip(patterns) {
            let stream = Stream { view: machine.view(memref)?, pattern, position: Cell::new(0) };
            streams.push(Datum::Other(Rc::new(stream)));
        }
        machine.run_region(self.body(ir), streams).map(drop)
    }
}

impl Execute for ReadOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let (view, indices) = advance(machine, self.stream(ir))?;
        check_element(ir, &view, self.res(ir).ty(ir))?;
        let element = machine.load(&view, &indices)?;
        machine.give(element)
    }
}

impl Execute for WriteOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let (view, indices) = advance(machine, self.stream(ir))?;
        check_element(ir, &view, self.value(ir).ty(ir))?;
        machine.store(&view, &indices, machine.get(self.value(ir)).clone())
    }
}

impl Execute for FillOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let view = machine.view(self.memref(ir))?;
        view.fill(&machine.pack(view.element_type(), machine.get(self.value(ir)).clone())?)
    }
}

impl Parameter {
    /// Where the element of a lane is when the loops are at `point`. The lane stands for the interleaved loop.
    fn place(&self, machine: &mut Machine<'_>, point: &[i64], lane: usize) -> Executed<(View, List<i64>)> {
        let ir = machine.ir();
        let (view, indices) = if is_stream(ir, self.value) {
            advance(machine, self.value)?
        } else {
            let loops: List<i64> =
                point.iter().copied().chain([lane as i64]).take(self.map.dim_count(ir)).collect();
            (machine.view(self.value)?, evaluate(ir, self.map, &loops)?)
        };
        check_element(ir, &view, self.elements[lane].ty(ir))?;
        Ok((view, indices))
    }

    fn read(&self, machine: &mut Machine<'_>, point: &[i64], lane: usize) -> Executed<Datum> {
        let ir = machine.ir();
        let ty = self.value.ty(machine.ir());
        if let Some(init) = self.init {
            Ok(machine.get(init).clone())
        } else if ty.is::<WritableStreamType>(ir) {
            Ok(machine.poison().into())
        } else if ty.is::<MemRefType>(ir) || ty.is::<ReadableStreamType>(ir) {
            let (view, indices) = self.place(machine, point, lane)?;
            machine.load(&view, &indices)
        } else {
            Ok(machine.get(self.value).clone())
        }
    }
}

/// Each parameter with each of its lanes, in the order of the payload's arguments.
fn lanes(parameters: &[Parameter]) -> impl Iterator<Item = (&Parameter, usize)> {
    parameters.iter().flat_map(|parameter| (0..parameter.elements.len()).map(move |lane| (parameter, lane)))
}

fn read_all(machine: &mut Machine<'_>, parameters: &[Parameter], point: &[i64]) -> Executed<List<Datum>> {
    lanes(parameters).map(|(parameter, lane)| parameter.read(machine, point, lane)).collect()
}

impl GenericOp {
    /// The op as a structured one, which runs faster, if it is a perfect nest over memrefs with one lane.
    fn as_loop_nest(
        self,
        machine: &mut Machine<'_>,
        inputs: &[Parameter],
        outputs: &[Parameter],
    ) -> Option<LoopNest> {
        let ir = machine.ir();
        let operand = |parameter: &Parameter| {
            let &[element] = &parameter.elements[..] else { return None };
            let ty = parameter.value.ty(ir).cast::<MemRefType>(ir)?;
            let fits = parameter.init.is_none()
                && ty.element_type(ir) == element.ty(ir)
                && parameter.map.results(ir).len() == ty.rank(ir)
                && !self.is_imperfectly_nested(ir);
            if !fits {
                return None;
            }
            Some((machine.view(parameter.value).ok()?, parameter.map))
        };
        let operands = inputs.iter().chain(outputs).map(operand).collect::<Option<_>>()?;
        Some(LoopNest::new(self.bounds(ir), operands, inputs.len(), self.body(ir)))
    }
}

/// The outputs are read and written in the outer loops and carried through the inner ones, of which a perfect
/// nest has none.
impl Execute for GenericOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let inputs = self.input_parameters(ir);
        let outputs = self.output_parameters(ir);
        let held = lanes(&outputs).map(|(output, lane)| output.elements[lane].ty(ir));
        ensure!(
            self.terminator(ir).is_some_and(|end| end.operand_types(ir).eq(held)),
            "can only be run if it yields an element of each output for each lane"
        );
        if let Some(nest) = self.as_loop_nest(machine, &inputs, &outputs) {
            return machine.run_loop_nest(&nest);
        }
        let bounds = self.bounds(ir);
        let parallel = self.loop_count(ir, IteratorType::Parallel);
        let depth = parallel + self.loop_count(ir, IteratorType::Reduction);
        let (outer, inner) =
            bounds[..depth].split_at(if self.is_imperfectly_nested(ir) { parallel } else { depth });
        for_each_index(outer, &mut |point| {
            let mut carried = read_all(machine, &outputs, point)?;
            for_each_index(inner, &mut |step| {
                let elements = read_all(machine, &inputs, &[point, step].concat())?;
                carried = machine
                    .run_region(self.body(ir), elements.into_iter().chain(std::mem::take(&mut carried)))?;
                Ok(())
            })?;
            for ((output, lane), element) in lanes(&outputs).zip(carried) {
                let (view, indices) = output.place(machine, point, lane)?;
                machine.store(&view, &indices, element)?;
            }
            Ok(())
        })
    }
}
