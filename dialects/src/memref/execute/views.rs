//! The ops that describe a buffer, or look at it in another way. Each checks that its result's type is true.

use irdl_ir::interpreter::{Execute, Executed, Layout, Machine};
use irdl_ir::prelude::*;

use crate::execution::*;
use crate::memref::*;

impl Execute for CastOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let view = machine.view(self.source(ir))?;
        give_checked(machine, view, self.dest(ir))
    }
}

impl Execute for MemorySpaceCastOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let view = machine.view(self.source(ir))?;
        machine.give(view)
    }
}

/// An untrue promise gives poison. That about a buffer from outside is believed, since its address is made up.
impl Execute for AssumeAlignmentOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let view = machine.view(self.memref(ir))?;
        if view.is_allocated_by_program() && !view.first_address().is_multiple_of(self.alignment(ir) as u64) {
            let poison = machine.poison();
            return machine.give(poison);
        }
        machine.give(view)
    }
}

impl Execute for DistinctObjectsOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let views = machine.take_all(&self.memrefs(ir));
        machine.give_all(views)
    }
}

impl Execute for DimOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        give_size(machine, self.source(ir), self.index(ir))
    }
}

impl Execute for RankOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        machine.give(machine.shape(self.memref(ir))?.len() as i64)
    }
}

impl Execute for ExtractAlignedPointerAsIndexOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let view = machine.view(self.source(ir))?;
        machine.give(view.address() as i64)
    }
}

impl Execute for ExtractStridedMetadataOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let view = machine.view(self.source(ir))?;
        let base = view.with_layout(Layout::row_major(&[]))?;
        let Layout { offset, sizes, strides } = view.layout();
        let numbers = [offset].into_iter().chain(sizes).chain(strides).map(|&number| number.into());
        machine.give_all([base.into()].into_iter().chain(numbers).collect())
    }
}

impl Execute for SubViewOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let [offsets, sizes, strides] = slice_numbers(machine, &self.slice(ir))?;
        let mut view = machine.view(self.source(ir))?.slice(&offsets, &sizes, &strides)?;
        if self.result_type(ir).rank(ir) < sizes.len() {
            let dropped = self.dropped_dims(ir).ok_or_else(|| Diagnostic::error("is not valid"))?;
            view = view.with_layout(view.layout().select((0..sizes.len()).filter(|&at| !dropped[at])))?;
        }
        machine.give(view)
    }
}

impl Execute for ReinterpretCastOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let [offsets, sizes, strides] = slice_numbers(machine, &self.slice(ir))?;
        let layout = Layout { offset: offsets.first().copied().unwrap_or(0), sizes, strides };
        let view = machine.view(self.source(ir))?.with_layout(layout)?;
        give_checked(machine, view, self.result(ir))
    }
}

impl Execute for TransposeOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let view = machine.view(self.r#in(ir))?;
        let order = self.permutation(ir).results(ir).iter().filter_map(|result| result.as_dim(ir));
        machine.give(view.with_layout(view.layout().select(order))?)
    }
}

impl Execute for ViewOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let ty = self.result_type(ir);
        let shift = machine.integer(self.byte_shift(ir))?;
        let sizes = machine.mixed(ty.shape(ir), &self.sizes(ir))?;
        let view = machine.view(self.source(ir))?.reinterpreted(ir, shift, ty.element_type(ir), &sizes)?;
        machine.give(view)
    }
}

impl Execute for ReshapeOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let source = machine.view(self.source(ir))?;
        let sizes = machine.view(self.shape(ir))?;
        let sizes = machine.snapshot(&sizes).and_then(|sizes| machine.integers_of(&sizes))?;
        let layout = Layout { offset: source.layout().offset, ..Layout::row_major(&sizes) };
        ensure!(
            layout.element_count() == source.layout().element_count(),
            "cannot make the shape {sizes:?} of the shape {:?}",
            source.shape()
        );
        give_checked(machine, source.with_layout(layout)?, self.result(ir))
    }
}

impl Execute for ExpandShapeOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let source = machine.view(self.src(ir))?;
        let groups = self.reassociation(ir);
        let sizes = numbers(machine, &self.output_sizes(ir))?;
        check_expansion(source.shape(), &groups, &sizes)?;
        let mut layout = Layout { offset: source.layout().offset, ..Layout::row_major(&sizes) };
        for (group, &stride) in groups.iter().zip(&source.layout().strides) {
            let mut running = stride;
            for &at in group.iter().rev() {
                layout.strides[at as usize] = running;
                running = running.saturating_mul(sizes[at as usize]);
            }
        }
        give_checked(machine, source.with_layout(layout)?, self.result(ir))
    }
}

impl Execute for CollapseShapeOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let source = machine.view(self.src(ir))?;
        let groups = self.reassociation(ir);
        let Layout { offset, ref sizes, ref strides } = *source.layout();
        let stride = |group: &List<i64>| {
            // The stride of a dimension of size 1 says nothing.
            let moving: List<usize> =
                group.iter().map(|&at| at as usize).filter(|&at| sizes[at] != 1).collect();
            let adjoin = |pair: &[usize]| strides[pair[0]] == strides[pair[1]].saturating_mul(sizes[pair[1]]);
            ensure!(
                sizes.contains(&0) || moving.windows(2).all(adjoin),
                "joins dimensions that are not contiguous, with the sizes {sizes:?} and the strides {strides:?}"
            );
            Ok(match (moving.last(), group.last()) {
                (Some(&innermost), _) => strides[innermost],
                (None, Some(&last)) => strides[last as usize],
                (None, None) => 1,
            })
        };
        let strides = groups.iter().map(stride).collect::<Executed<_>>()?;
        let view = source.with_layout(Layout { offset, sizes: collapsed_shape(sizes, &groups), strides })?;
        give_checked(machine, view, self.result(ir))
    }
}
