//! Which bands of its operands give the bands of an op's result.

use irdl_dialects::linalg::{AnyStructured, IteratorType};
use irdl_dialects::tensor::{CollapseShapeOp, ExpandShapeOp};
use irdl_ir::prelude::*;

use super::division::{Cut, Division};
use crate::pipeline::sizes::{Sizes, shape_of};
use crate::pipeline::tensors::pads::UniformPad;
use crate::pipeline::tensors::structured::is_repeatable;
use crate::pipeline::tensors::views::TransposedOp;

/// How the tensors of an op are cut.
#[derive(Clone)]
pub(super) struct Cuts {
    pub result: Cut,
    /// An operand has none if each band reads all of it.
    pub operands: List<Option<Cut>>,
}

impl Cuts {
    /// The cuts that give the result of `op` in bands along `dimension`, if there are any.
    pub fn of(ir: &Ir, sizes: &mut Sizes, op: Op, dimension: usize, division: Division) -> Option<Self> {
        let result = division.cut(ir, sizes, op.result_at(ir, 0), dimension)?;
        let dimensions: List<Option<usize>> = match op.cast::<AnyStructured>(ir) {
            Some(structured) => dimensions_of_structured(ir, structured, dimension)?,
            None => {
                let (source, position) = dimension_of_source(ir, op, dimension)?;
                op.operands(ir).map(|operand| (operand == source).then_some(position)).collect()
            }
        };
        let mut operands = List::new();
        for (operand, position) in op.operands(ir).zip(dimensions) {
            let Some(position) = position else {
                operands.push(None);
                continue;
            };
            let cut = division.cut(ir, sizes, operand, position)?;
            if division.has_rest && !have_same_units(ir, op, cut, result) {
                return None;
            }
            operands.push(Some(cut));
        }
        Some(Self { result, operands })
    }
}

/// For each operand, the dimension that goes with `dimension` of the result.
fn dimensions_of_structured(ir: &Ir, op: AnyStructured, dimension: usize) -> Option<List<Option<usize>>> {
    let maps = op.indexing_maps(ir);
    let position = maps.last()?.results(ir)[dimension].as_dim(ir)?;
    if op.iterator_types(ir)[position] != IteratorType::Parallel || !is_repeatable(ir, op) {
        return None;
    }
    let cut = |map: &AffineMap| {
        let mut users = map.results(ir).iter().enumerate().filter(|(_, index)| index.uses_dim(ir, position));
        match (users.next(), users.next()) {
            (None, _) => Some(None),
            (Some((dimension, index)), None) if index.as_dim(ir).is_some() => Some(Some(dimension)),
            _ => None,
        }
    };
    maps.iter().map(cut).collect()
}

/// The same for a view or a pad. Of the dimensions that a reshape joins, only the outermost has contiguous bands.
fn dimension_of_source(ir: &Ir, op: Op, dimension: usize) -> Option<(Value, usize)> {
    let outermost = |expanded: Value, group: &[i64]| {
        group.iter().map(|&it| it as usize).find(|&it| shape_of(ir, expanded)[it] != 1)
    };
    if let Some(expand) = op.cast::<ExpandShapeOp>(ir) {
        let groups = expand.reassociation(ir);
        let cut = groups.iter().position(|group| outermost(expand.result(ir), group) == Some(dimension))?;
        Some((expand.src(ir), cut))
    } else if let Some(collapse) = op.cast::<CollapseShapeOp>(ir) {
        Some((collapse.src(ir), outermost(collapse.src(ir), &collapse.reassociation(ir)[dimension])?))
    } else if let Some(transposed) = op.cast::<TransposedOp>(ir) {
        Some((transposed.source(ir), transposed.permutation(ir).results(ir)[dimension].as_dim(ir)?))
    } else {
        let pad = UniformPad::of(ir, op.cast(ir)?)?;
        (pad.borders[dimension] == [0, 0]).then_some((pad.source, dimension))
    }
}

/// Whether a unit of an operand of `op` holds just the elements that give a unit of its result.
fn have_same_units(ir: &Ir, op: Op, operand: Cut, result: Cut) -> bool {
    // The unit of a joined dimension, given the cut of the outermost one in it.
    let joined_unit = |expanded: Value, group: &[i64], outermost: Cut| {
        let inner = group.iter().map(|&it| it as usize).filter(|&it| it != outermost.dimension);
        let mut sizes = inner.map(|it| shape_of(ir, expanded)[it]);
        sizes.try_fold(
            outermost.unit,
            |unit, size| if size == DYNAMIC { None } else { unit.checked_mul(size) },
        )
    };
    if let Some(expand) = op.cast::<ExpandShapeOp>(ir) {
        joined_unit(expand.result(ir), &expand.reassociation(ir)[operand.dimension], result)
            == Some(operand.unit)
    } else if let Some(collapse) = op.cast::<CollapseShapeOp>(ir) {
        joined_unit(collapse.src(ir), &collapse.reassociation(ir)[result.dimension], operand)
            == Some(result.unit)
    } else {
        operand.unit == result.unit
    }
}
