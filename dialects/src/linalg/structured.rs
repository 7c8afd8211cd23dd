//! The interface of ops that run a scalar payload in a nest of loops, and the rules that they all keep.

use irdl_ir::prelude::*;

use super::{IteratorType, YieldOp};

/// Where MLIR keeps the maps that follow from an op's name. We only write it, and check it.
pub const MEMOIZED_MAPS: &str = "linalg.memoized_indexing_maps";

/// A ranked tensor or memref.
pub(super) type Ranked = And<AnyShaped, Or<AnyRankedTensor, AnyRankedMemRef>>;

/// An op that stands for a perfect nest of loops. Each iteration reads one element of every operand, runs
/// the payload on them, and stores what that yields in the destinations, which are the last operands.
///
/// The op's memory effects follow from this, and so does how it is run and bufferized.
#[irdl_interface(verify = verify_structured, implies(MemoryEffects, Speculatable))]
pub trait Structured: DestinationStyle {
    /// For each operand, the map from the loops' indices to the element's.
    fn indexing_maps(self, ir: &Ir) -> List<AffineMap>;

    /// The kind of each loop, from the outermost.
    fn iterator_types(self, ir: &Ir) -> List<IteratorType>;

    /// The scalar computation, which has an argument for each operand.
    fn payload(self, ir: &Ir) -> Block;
}

impl AnyStructured {
    /// Whether the payload looks at the elements of `operand`.
    pub fn payload_uses(self, ir: &Ir, operand: Use) -> bool {
        self.payload(ir).argument(ir, operand.index()).is_used(ir)
    }

    /// For each loop, an operand and a dimension that it indexes by itself, and whose size it therefore has. It is
    /// the first such one that is static, or else the first of all.
    pub fn size_sources(self, ir: &Ir) -> List<(Value, usize)> {
        let mut sources = vec![None; self.iterator_types(ir).len()];
        let is_static =
            |(operand, dimension): (Value, usize)| shape_of(ir, operand.ty(ir))[dimension] != DYNAMIC;
        for (operand, map) in self.operands(ir).zip(self.indexing_maps(ir)) {
            for (dimension, index) in map.results(ir).iter().enumerate() {
                let Some(position) = index.as_dim(ir) else { continue };
                let source = (operand, dimension);
                if sources[position].is_none_or(|known| !is_static(known) && is_static(source)) {
                    sources[position] = Some(source);
                }
            }
        }
        sources.into_iter().map(|source| source.expect("each loop of a verified op has a size")).collect()
    }

    /// How many iterations each loop has, or [`DYNAMIC`] where no operand's type tells.
    pub fn static_loop_sizes(self, ir: &Ir) -> List<i64> {
        let size = |(operand, dimension): (Value, usize)| shape_of(ir, operand.ty(ir))[dimension];
        self.size_sources(ir).into_iter().map(size).collect()
    }
}

/// Every input buffer is read. An output buffer is written, and read if the payload looks at it.
impl MemoryEffects for AnyStructured {
    fn memory_effects(self, ir: &Ir) -> List<Effect> {
        let outputs = self.destinations(ir).range();
        let payload = self.payload(ir);
        let mut effects = List::new();
        for (index, (operand, element)) in self.operands(ir).zip(payload.arguments(ir)).enumerate() {
            if operand.ty(ir).is::<BaseMemRefType>(ir) {
                let is_output = outputs.contains(&index);
                if !is_output || element.is_used(ir) {
                    effects.push(Effect::on(EffectKind::Read, operand));
                }
                if is_output {
                    effects.push(Effect::on(EffectKind::Write, operand));
                }
            }
        }
        // Without this trait, nobody else looks at what the payload does.
        if !self.has_trait::<RecursiveEffects>(ir) && !payload.ops(ir).all(|op| op.has_no_effects(ir)) {
            effects.extend([EffectKind::Read, EffectKind::Write].map(Effect::anywhere));
        }
        effects
    }
}

/// The only block of a region that holds a payload.
pub(super) fn payload_in(ir: &Ir, region: Region) -> Block {
    region.entry(ir).expect("a verified structured op has a payload")
}

/// The type, if the loops range over it. Any other operand, even a vector, is a single element.
pub(super) fn as_container(cx: &Context, ty: Type) -> Option<ShapedType> {
    if ty.is::<TensorType>(cx) || ty.is::<BaseMemRefType>(cx) { ty.cast(cx) } else { None }
}

/// The sizes of an operand that the loops range over.
pub(super) fn shape_of(cx: &Context, ty: Type) -> &[i64] {
    as_container(cx, ty).and_then(|ty| ty.shape(cx)).unwrap_or_default()
}

/// What the payload sees of an operand.
pub(super) fn element_of(cx: &Context, ty: Type) -> Type {
    as_container(cx, ty).map_or(ty, |ty| ty.element_type(cx))
}

/// The types of the results that go with these destinations.
pub(super) fn tensors_among(cx: &Context, destinations: impl IntoIterator<Item = Type>) -> List<Type> {
    destinations.into_iter().filter(|ty| ty.is::<TensorType>(cx)).collect()
}

/// The rank of the op's last operand, which is a destination.
pub(super) fn output_rank(ir: &Ir, op: Op) -> usize {
    op.operand_types(ir).last().map_or(0, |ty| shape_of(ir, ty).len())
}

/// A parallel loop for each dimension of the op's destination.
pub(super) fn parallel_loops(ir: &Ir, op: Op) -> List<IteratorType> {
    std::iter::repeat_n(IteratorType::Parallel, output_rank(ir, op)).collect()
}

/// A loop is parallel if it indexes the output, whose map is given.
pub(super) fn loops_writing(cx: &Context, output: AffineMap) -> List<IteratorType> {
    let mut loops: List<_> = std::iter::repeat_n(IteratorType::Reduction, output.dim_count(cx)).collect();
    for dimension in output.results(cx).iter().filter_map(|result| result.as_dim(cx)) {
        loops[dimension] = IteratorType::Parallel;
    }
    loops
}

fn verify_structured(op: AnyStructured, ir: &Ir) -> Verified {
    verify_operand_kinds(*op, ir)?;
    let maps = op.indexing_maps(ir);
    let loop_count = op.iterator_types(ir).len();
    verify_maps(*op, ir, &maps, loop_count)?;
    verify_sizes(ir, &op.operand_types(ir).collect::<List<_>>(), &maps, loop_count)?;

    let payload = op.payload(ir);
    let operand_count = op.operand_count(ir);
    let argument_count = payload.argument_count(ir);
    ensure!(
        argument_count == operand_count,
        "has {operand_count} operands, but its payload takes {argument_count}"
    );
    for (index, (ty, argument)) in op.operand_types(ir).zip(payload.arguments(ir)).enumerate() {
        ensure!(
            argument.ty(ir) == element_of(ir, ty),
            "has {} as operand #{index}, but its payload takes {}",
            ty.display(ir),
            argument.ty(ir).display(ir)
        );
    }
    verify_outputs(op, ir, payload)
}

/// The bundled ops keep these rules by their declarations, but one of another dialect may not.
fn verify_outputs(op: AnyStructured, ir: &Ir, payload: Block) -> Verified {
    let outputs = op.destinations(ir).range();
    ensure!(
        outputs.is_empty() || outputs.end == op.operand_count(ir),
        "must have its destinations as its last operands"
    );
    let Some(end) = payload.terminator(ir) else { bail!("needs a payload that ends with a terminator") };
    // A `linalg.yield` checks its own operands.
    if end.is::<YieldOp>(ir) {
        return Ok(());
    }
    let needed: List<Type> =
        op.operand_types(ir).skip(outputs.start).take(outputs.len()).map(|ty| element_of(ir, ty)).collect();
    let yielded: List<Type> = end.operand_types(ir).collect();
    ensure!(
        yielded == needed,
        "has a payload that yields {}, but the outputs hold {}",
        display_types(ir, &yielded),
        display_types(ir, &needed)
    );
    Ok(())
}

fn verify_operand_kinds(op: Op, ir: &Ir) -> Verified {
    let mut has_tensor = false;
    let mut has_memref = false;
    for ty in op.operand_types(ir).filter_map(|ty| as_container(ir, ty)) {
        ensure!(ty.rank(ir).is_some(), "needs operands of known rank, but has {}", ty.display(ir));
        if ty.is::<TensorType>(ir) {
            has_tensor = true;
        } else {
            has_memref = true;
        }
    }
    ensure!(!(has_tensor && has_memref), "must work on tensors or on memrefs, but has both");
    Ok(())
}

fn verify_maps(op: Op, ir: &Ir, maps: &[AffineMap], loop_count: usize) -> Verified {
    let operand_count = op.operand_count(ir);
    ensure!(maps.len() == operand_count, "has {operand_count} operands, but {} indexing maps", maps.len());
    for (index, (map, ty)) in maps.iter().zip(op.operand_types(ir)).enumerate() {
        let dims = map.dim_count(ir);
        let results = map.results(ir).len();
        let rank = shape_of(ir, ty).len();
        ensure!(map.symbol_count(ir) == 0, "cannot have symbols in indexing map #{index}");
        ensure!(dims == loop_count, "has {loop_count} loops, but indexing map #{index} takes {dims}");
        ensure!(rank == results, "needs rank {results} for operand #{index}, but has {}", ty.display(ir));
    }
    // MLIR believes this attribute, so a wrong one would give the op two meanings.
    if let Some(memoized) = op.attributes(ir).get(ir, MEMOIZED_MAPS) {
        ensure!(
            <Vec<AffineMap>>::view(memoized.into(), ir).is_some_and(|memoized| *memoized == *maps),
            "has a `{MEMOIZED_MAPS}` that differs from its indexing maps; remove it"
        );
    }
    Ok(())
}

/// The loops whose size an operand of this shape tells when it is read through `map`, each with that size. Only a
/// dimension that one loop indexes by itself tells anything: `i + j` does not.
pub fn indexed_sizes(cx: &Context, map: AffineMap, shape: &[i64]) -> impl Iterator<Item = (usize, i64)> {
    map.results(cx).iter().zip(shape).filter_map(|(index, &size)| Some((index.as_dim(cx)?, size)))
}

/// The size of each loop, as the first operand that tells it has it. An operand is its map and its shape.
pub(super) fn loop_sizes<'a>(
    cx: &Context,
    operands: impl IntoIterator<Item = (AffineMap, &'a [i64])>,
    loop_count: usize,
) -> Result<List<i64>, Diagnostic> {
    let mut sizes: List<Option<i64>> = std::iter::repeat_n(None, loop_count).collect();
    for (map, shape) in operands {
        for (position, size) in indexed_sizes(cx, map, shape) {
            sizes[position].get_or_insert(size);
        }
    }
    if let Some(unsized_loop) = sizes.iter().position(Option::is_none) {
        bail!("has no size for loop d{unsized_loop}, since no indexing map has it as a result");
    }
    Ok(sizes.into_iter().flatten().collect())
}

/// If all loops have static sizes, checks that their first and last iterations stay in bounds.
pub(super) fn verify_sizes(cx: &Context, types: &[Type], maps: &[AffineMap], loop_count: usize) -> Verified {
    let sizes =
        loop_sizes(cx, maps.iter().copied().zip(types.iter().map(|&ty| shape_of(cx, ty))), loop_count)?;
    if sizes.contains(&DYNAMIC) {
        return Ok(());
    }
    let (firsts, lasts): (List<i64>, List<i64>) = sizes.iter().map(|size| (0, size - 1)).unzip();
    for (index, (map, &ty)) in maps.iter().zip(types).enumerate() {
        for (dimension, (result, &size)) in map.results(cx).iter().zip(shape_of(cx, ty)).enumerate() {
            if size == DYNAMIC || size == 0 {
                continue;
            }
            if let Some(needed) = result.as_dim(cx).map(|position| sizes[position]) {
                ensure!(
                    size == needed,
                    "needs size {needed} in dimension {dimension} of operand #{index}, but has {size}"
                );
                continue;
            }
            for corner in [&firsts, &lasts] {
                let Some(reached) = result.evaluate(cx, corner, &[]) else {
                    bail!("cannot compute the index {} into operand #{index}", result.display(cx));
                };
                ensure!(
                    (0..size).contains(&reached),
                    "reaches index {reached} in dimension {dimension} of operand #{index}, of size {size}"
                );
            }
        }
    }
    Ok(())
}
