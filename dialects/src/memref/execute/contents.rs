//! The ops that make, free, read and write buffers.

use irdl_ir::interpreter::{Datum, Execute, Executed, Layout, Machine, Placement, View};
use irdl_ir::prelude::*;

use crate::arith::AtomicRmwKind;
use crate::execution::numbers;
use crate::memref::*;

/// Gives the next buffer the alignment that an op asks for.
fn align(machine: &mut Machine<'_>, alignment: Option<i64>) -> Executed {
    machine.align_next_buffer(alignment.map_or(1, i64::unsigned_abs))
}

/// The layout of `ty` with these values for its symbols, if it has some and is linear.
fn layout_with_symbols(cx: &Context, ty: MemRefType, sizes: &[i64], symbols: &[i64]) -> Option<Layout> {
    if symbols.is_empty() {
        return None;
    }
    let (mut strides, mut offset) = ty.strides_and_offset(cx)?;
    if let Some(map) = ty.layout(cx)?.cast::<AffineMap>(cx) {
        let mut index = vec![0; sizes.len()];
        offset = map.evaluate(cx, &index, symbols)?[0];
        for (dimension, stride) in strides.iter_mut().enumerate() {
            index[dimension] = 1;
            *stride = map.evaluate(cx, &index, symbols)?[0].checked_sub(offset)?;
            index[dimension] = 0;
        }
    } else {
        // The symbols stand for each `?` in turn, and the offset comes first.
        let unknowns =
            std::iter::once(&mut offset).chain(strides.iter_mut()).filter(|number| **number == DYNAMIC);
        for (unknown, &symbol) in unknowns.zip(symbols) {
            *unknown = symbol;
        }
    }
    Some(Layout { offset, sizes: sizes.into(), strides })
}

impl Execute for AllocLikeOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let placement = if self.is::<AllocaOp>(ir) { Placement::Stack } else { Placement::Heap };
        let ty = self.memref_type(ir);
        let sizes = numbers(machine, &self.sizes(ir))?;
        let symbols = machine.integers(&self.symbol_operands(ir))?;
        align(machine, self.alignment(ir))?;
        let view = match layout_with_symbols(ir, ty, &sizes, &symbols) {
            Some(layout) => machine.allocate_in(ty.element_type(ir), layout, placement)?,
            None => machine.allocate(ty, &sizes, placement)?,
        };
        machine.give(view)
    }
}

impl Execute for ReallocOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let old = machine.view(self.source(ir))?;
        let ty = self.result_type(ir);
        let shape = machine.mixed(ty.shape(ir), self.dynamic_result_size(ir).as_slice())?;
        align(machine, self.alignment(ir))?;
        let new = machine.allocate(ty, &shape, Placement::Heap)?;
        let kept: List<i64> = shape.iter().zip(old.shape()).map(|(new, old)| *new.min(old)).collect();
        let target = new.slice(&[0], &kept, &[1])?;
        target.copy_from(&old.slice(&[0], &kept, &[1])?)?;
        machine.count_copy(&target);
        machine.free(&old)?;
        machine.give(new)
    }
}

impl Execute for DeallocOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let view = machine.view(self.memref(ir))?;
        machine.free(&view)
    }
}

impl Execute for AllocaScopeOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let results = machine.run_region(self.body_region(ir), [])?;
        machine.give_all(results)
    }

    fn runs_one_region(self) -> bool {
        true
    }
}

impl Execute for GetGlobalOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let symbol = machine.symbol(self.name(ir))?;
        let global = symbol.cast::<GlobalOp>(ir).ok_or_else(|| Diagnostic::error("refers to no global"))?;
        let ty = self.result_type(ir);
        let placement = if global.constant(ir) { Placement::Constant } else { Placement::Global };
        let view = machine.global(symbol, |machine| {
            let Some(initial) = global.initial_value(ir) else {
                return Err(machine
                    .inconclusive("needs a global that is defined elsewhere")
                    .note(global.location(ir), "it is declared here"));
            };
            let contents = match initial.cast::<ElementsAttr>(ir) {
                Some(elements) => machine.constant_array(elements)?,
                None => machine.uninitialised(ty.element_type(ir), ty.shape(ir))?,
            };
            align(machine, global.alignment(ir))?;
            machine.allocate_with(ty.into(), contents, placement).map(Datum::from)
        });
        let view = view?.clone();
        machine.give(view)
    }
}

/// A memref, and the indices of one of its elements.
#[inline]
fn place(machine: &mut Machine<'_>, memref: Value, indices: &[Value]) -> Executed<(View, List<i64>)> {
    Ok((machine.view(memref)?, machine.integers(indices)?))
}

impl Execute for LoadOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let (view, indices) = place(machine, self.memref(ir), &self.indices(ir))?;
        let element = machine.load(&view, &indices)?;
        machine.give(element)
    }
}

impl Execute for StoreOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let (view, indices) = place(machine, self.memref(ir), &self.indices(ir))?;
        machine.store(&view, &indices, machine.get(self.value(ir)).clone())
    }
}

impl Execute for CopyOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let source = machine.view(self.source(ir))?;
        let target = machine.view(self.target(ir))?;
        machine.count_copy(&target);
        target.copy_from(&source)
    }
}

impl Execute for AtomicRMWOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let (view, indices) = place(machine, self.memref(ir), &self.indices(ir))?;
        let old = view.get(&indices)?;
        let mut new = machine.scalar(self.value(ir))?;
        if self.kind(ir) != AtomicRmwKind::Assign {
            let kernel = self.kind(ir).kernel(ir, view.element_type());
            let kernel = kernel.ok_or_else(|| Diagnostic::error("cannot be run on this type"))?;
            new = machine.apply_to_scalars(&kernel, &[old.clone(), new]);
        }
        view.set(&indices, &new)?;
        machine.give(old)
    }
}

impl Execute for GenericAtomicRMWOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let (view, indices) = place(machine, self.memref(ir), &self.indices(ir))?;
        let old = machine.load(&view, &indices)?;
        let new = machine.run_region(self.atomic_body(ir), [old.clone()])?.pop().unwrap_or_default();
        machine.store(&view, &indices, new)?;
        machine.give(old)
    }
}

// A prefetch is only a hint.
crate::execution::does_nothing!(PrefetchOp);
