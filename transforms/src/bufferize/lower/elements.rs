//! The ops that move or reinterpret elements, as loops that compute where each element comes from.

use irdl_dialects::arith::{self, CmpIPredicate, ConstantOp};
use irdl_dialects::linalg::{self, GenericOp, IteratorType, PackOp, UnPackOp};
use irdl_dialects::mixed::{Mixed, ToValue};
use irdl_dialects::scf::IfOp;
use irdl_dialects::tensor::{BitcastOp, DimOp, ExtractOp, GatherOp, InsertOp, ScatterOp};
use irdl_ir::builtin::UnrealizedConversionCastOp;
use irdl_ir::prelude::*;

use super::{as_index, can_replace, empty, loop_nest, position, replace};

/// Overwrites `destination` with what `element` makes of the elements of `inputs`, which have its shape.
fn map(
    rw: &mut Rewriter<'_>,
    inputs: &[Value],
    destination: Value,
    rank: usize,
    element: impl FnOnce(&mut Rewriter<'_>, &[Value]) -> Value,
) -> Value {
    let maps = vec![AffineMap::identity(rw, rank); inputs.len() + 1];
    let generic = GenericOp::create(rw, inputs, &[destination], &maps, &vec![IteratorType::Parallel; rank]);
    let payload = generic.region(rw);
    let types: List<Type> = generic.operand_types(rw).map(|ty| ty.element_type_or_self(rw)).collect();
    rw.build_block(payload, &types, |rw, elements| {
        linalg::YieldOp::builder(&[element(rw, elements)]).build(rw)
    });
    generic.result_at(rw, 0)
}

/// Overwrites `destination` with what `element` makes of each position.
fn generate(
    rw: &mut Rewriter<'_>,
    destination: Value,
    rank: usize,
    element: impl FnOnce(&mut Rewriter<'_>, &[Value]) -> Value,
) -> Value {
    map(rw, &[], destination, rank, |rw, _| {
        let position = position(rw, rank);
        element(rw, &position)
    })
}

fn extract(rw: &mut Rewriter<'_>, tensor: Value, position: &[Value]) -> Value {
    ExtractOp::builder(tensor, position).build(rw).result(rw)
}

pub(super) fn bitcast(op: BitcastOp, rw: &mut Rewriter<'_>) -> Matched {
    let source = op.source(rw);
    let element = op.dest_type(rw).element_type(rw);
    let source = match source.ty(rw).is::<RankedTensorType>(rw) {
        true => source,
        false => {
            let shape = op.dest(rw).ty(rw).cast::<RankedTensorType>(rw)?;
            let ranked = shape.with_element_type(rw, source.ty(rw).element_type_or_self(rw));
            irdl_dialects::tensor::CastOp::if_needed(rw, source, ranked)
        }
    };
    let ty = source.ty(rw).cast::<RankedTensorType>(rw)?.with_element_type(rw, element);
    let destination = empty(rw, ty, |rw, dimension| DimOp::size(rw, source, dimension));
    let rank = ty.rank(rw);
    let tensor = map(rw, &[source], destination, rank, |rw, elements| {
        // `arith` takes only signless integers.
        let signless = |cx: &Context, ty: Type| {
            ty.cast::<IntegerType>(cx).map_or(ty, |integer| IntegerType::new(cx, integer.width(cx)).into())
        };
        let from = signless(rw, elements[0].ty(rw));
        let to = signless(rw, element);
        let bits = with_sign(rw, elements[0], from);
        let bits = arith::BitcastOp::builder(bits).build_as(rw, to).out(rw);
        with_sign(rw, bits, element)
    });
    replace(rw, *op, tensor)
}

fn with_sign(rw: &mut Rewriter<'_>, value: Value, ty: Type) -> Value {
    if value.ty(rw) == ty {
        return value;
    }
    UnrealizedConversionCastOp::builder(&[value]).build_as(rw, &[ty]).result_at(rw, 0)
}

/// How the slices of a gather or a scatter lie in the whole tensor.
struct Slices {
    indices: Value,
    /// How many leading dimensions of the slices pick a coordinate.
    batch_rank: usize,
    /// For each dimension of the whole, which dimension of the slices it is, unless a coordinate gives it.
    dimensions: List<Option<usize>>,
}

impl Slices {
    fn new(
        ir: &Ir,
        indices: Value,
        indexed: &[i64],
        whole: RankedTensorType,
        slices: RankedTensorType,
    ) -> Option<Self> {
        let batch_rank = indices.ty(ir).cast::<RankedTensorType>(ir)?.rank(ir).checked_sub(1)?;
        let is_reduced = slices.rank(ir) < batch_rank + whole.rank(ir);
        let dimension = |dimension: usize| {
            let skipped = indexed.binary_search(&(dimension as i64)).err()?;
            Some(batch_rank + dimension - if is_reduced { skipped } else { 0 })
        };
        Some(Self { indices, batch_rank, dimensions: (0..whole.rank(ir)).map(dimension).collect() })
    }

    /// The position in the whole of the element at `position` in the slices.
    fn locate(&self, rw: &mut Rewriter<'_>, position: &[Value]) -> List<Value> {
        let mut components = 0..;
        let index = |dimension: &Option<usize>| {
            dimension.map(|dimension| position[dimension]).unwrap_or_else(|| {
                let component = ConstantOp::index(rw, components.next().unwrap_or_default());
                let index = extract(rw, self.indices, &[&position[..self.batch_rank], &[component]].concat());
                as_index(rw, index)
            })
        };
        self.dimensions.iter().map(index).collect()
    }
}

pub(super) fn gather(op: GatherOp, rw: &mut Rewriter<'_>) -> Matched {
    let source = op.source(rw);
    let ty = op.result_type(rw);
    let slices = Slices::new(rw, op.indices(rw), &op.gather_dims(rw), op.source_type(rw), ty)?;
    let destination =
        empty(rw, ty, |rw, dimension| match slices.dimensions.iter().position(|&it| it == Some(dimension)) {
            Some(of_source) => DimOp::size(rw, source, of_source),
            None => DimOp::size(rw, slices.indices, dimension),
        });
    let tensor = generate(rw, destination, ty.rank(rw), |rw, position| {
        let position = slices.locate(rw, position);
        extract(rw, source, &position)
    });
    replace(rw, *op, tensor)
}

pub(super) fn scatter(op: ScatterOp, rw: &mut Rewriter<'_>) -> Matched {
    let source = op.source(rw);
    let ty = op.source_type(rw);
    let destination = op.dest(rw);
    if !can_replace(rw, op.dest_type(rw), op.result_type(rw)) {
        return None;
    }
    let slices = Slices::new(rw, op.indices(rw), &op.scatter_dims(rw), op.dest_type(rw), ty)?;
    let zero = ConstantOp::index(rw, 0);
    let one = ConstantOp::index(rw, 1);
    let ranges: Vec<[Value; 3]> = (0..ty.rank(rw))
        .map(|dimension| [zero, DimOp::size(rw, source, dimension).to_value(rw), one])
        .collect();
    let updated = loop_nest(rw, &ranges, &[destination], |rw, position, carried| {
        let element = extract(rw, source, position);
        let position = slices.locate(rw, position);
        [InsertOp::builder(element, carried[0], &position).build(rw).result(rw)].into()
    });
    replace(rw, *op, updated[0])
}

/// For each outer dimension of a packed tensor, which one of the unpacked tensor it is.
fn outer_dimensions(order: &[i64], rank: usize) -> List<usize> {
    (0..rank).map(|position| order.get(position).map_or(position, |&moved| moved as usize)).collect()
}

/// Each tiled dimension with the size of its tiles.
fn tiles(rw: &mut Rewriter<'_>, dimensions: List<i64>, sizes: List<Mixed>) -> Vec<(usize, Value)> {
    dimensions
        .into_iter()
        .zip(sizes)
        .map(|(dimension, size)| (dimension as usize, size.to_value(rw)))
        .collect()
}

pub(super) fn pack(op: PackOp, rw: &mut Rewriter<'_>) -> Matched {
    let source = op.source(rw);
    let rank = op.source_type(rw).rank(rw);
    let padding = op.padding_value(rw);
    let outer = outer_dimensions(&op.outer_dims_perm(rw), rank);
    let tiles = tiles(rw, op.inner_dims_pos(rw), op.mixed_tiles(rw));
    // Without a padding value the tiles divide the source, and no position lies outside it.
    let padded = if padding.is_some() { &tiles[..] } else { &[] };
    let limits: Vec<(usize, Value)> = padded
        .iter()
        .map(|&(dimension, _)| (dimension, DimOp::size(rw, source, dimension).to_value(rw)))
        .collect();
    let tensor = generate(rw, op.dest(rw), rank + tiles.len(), |rw, packed| {
        let mut position = List::from(&packed[..rank]);
        outer.iter().zip(packed).for_each(|(&dimension, &index)| position[dimension] = index);
        for (&(dimension, size), &within) in tiles.iter().zip(&packed[rank..]) {
            let start = arith::MulIOp::builder(position[dimension], size).build(rw).result(rw);
            position[dimension] = arith::AddIOp::builder(start, within).build(rw).result(rw);
        }
        let Some(padding) = padding else { return extract(rw, source, &position) };
        let mut is_inside = ConstantOp::boolean(rw, true);
        for (dimension, limit) in limits {
            let fits =
                arith::CmpIOp::builder(CmpIPredicate::Ult, position[dimension], limit).build(rw).result(rw);
            is_inside = arith::AndIOp::builder(is_inside, fits).build(rw).result(rw);
        }
        let ty = padding.ty(rw);
        let read = |rw: &mut Rewriter<'_>| [extract(rw, source, &position)].into();
        IfOp::create(rw, is_inside, &[ty], read, |_| [padding].into()).result_at(rw, 0)
    });
    replace(rw, *op, tensor)
}

pub(super) fn unpack(op: UnPackOp, rw: &mut Rewriter<'_>) -> Matched {
    let source = op.source(rw);
    let rank = op.dest_type(rw).rank(rw);
    let outer = outer_dimensions(&op.outer_dims_perm(rw), rank);
    let tiles = tiles(rw, op.inner_dims_pos(rw), op.mixed_tiles(rw));
    let tensor = generate(rw, op.dest(rw), rank, |rw, position| {
        let mut counts = List::from(position);
        let mut within = List::new();
        for &(dimension, size) in &tiles {
            counts[dimension] = arith::DivUIOp::builder(position[dimension], size).build(rw).result(rw);
            within.push(arith::RemUIOp::builder(position[dimension], size).build(rw).result(rw));
        }
        let packed: List<Value> = outer.iter().map(|&dimension| counts[dimension]).chain(within).collect();
        extract(rw, source, &packed)
    });
    replace(rw, *op, tensor)
}
