//! `convert-memref-stream-to-loops`: generic ops and fills become `scf.for` loops around loads and stores.

use irdl_dialects::affine::ApplyOp;
use irdl_dialects::arith::ConstantOp;
use irdl_dialects::memref::{DimOp, LoadOp, StoreOp};
use irdl_dialects::memref_stream::*;
use irdl_dialects::mixed::{Mixed, ToValue};
use irdl_dialects::scf::ForOp;
use irdl_dialects::ub::PoisonOp;
use irdl_ir::prelude::*;

use super::{convert_each, erase_dead_ops};

/// The deepest nest that is built. It keeps the result within what parsers read.
const MOST_LOOPS: usize = 64;

/// Lowers each `memref_stream.generic` and `memref_stream.fill` to `scf.for` loops.
#[irdl_pass(name = "convert-memref-stream-to-loops")]
#[non_exhaustive]
pub struct ConvertMemRefStreamToLoopsPass;

impl Pass for ConvertMemRefStreamToLoopsPass {
    fn run(&self, root: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        convert_each(root, rewriter, lower_fill)?;
        convert_each(root, rewriter, lower_generic)?;
        erase_dead_ops(root, rewriter)
    }
}

fn lower_fill(fill: FillOp, rw: &mut Rewriter<'_>) -> Result<(), Diagnostic> {
    let buffer = fill.memref(rw);
    let value = fill.value(rw);
    let rank = fill.memref_type(rw).rank(rw);
    let loop_builder = LoopBuilder::new(rw, rank)?;
    let sizes: List<Value> =
        (0..rank).map(|dimension| DimOp::size(rw, buffer, dimension).to_value(rw)).collect();
    loop_builder.nest(rw, &sizes, &[], &[], |rw, indices, _| {
        StoreOp::builder(value, buffer, indices).build(rw);
        List::new()
    });
    rw.erase_op(fill);
    Ok(())
}

/// The outputs are read and written in the outer loops and carried through the inner ones, of which a perfect
/// nest has none. Loads that the payload ignores are left for the erasure of dead ops.
fn lower_generic(generic: GenericOp, rw: &mut Rewriter<'_>) -> Result<(), Diagnostic> {
    let inputs = generic.input_parameters(rw);
    let outputs = generic.output_parameters(rw);
    let Some((end, payload)) = generic.terminator(rw).zip(generic.body(rw).entry(rw)) else {
        bail!("needs a payload that ends with 'memref_stream.yield'");
    };
    check_types(rw, &inputs, &outputs, end)?;

    let parallel = generic.loop_count(rw, IteratorType::Parallel);
    let depth = parallel + generic.loop_count(rw, IteratorType::Reduction);
    let loop_builder = LoopBuilder::new(rw, depth)?;
    let bounds: List<Value> =
        generic.bounds(rw)[..depth].iter().map(|&bound| ConstantOp::index(rw, bound)).collect();
    let (outer, inner) = bounds.split_at(if generic.is_imperfectly_nested(rw) { parallel } else { depth });

    loop_builder.nest(rw, outer, &[], &[], |rw, point, _| {
        let starts: List<Value> = elements(&outputs).map(|element| element.read(rw, point)).collect();
        let results = loop_builder.nest(rw, inner, point, &starts, |rw, point, carried| {
            let mut arguments: List<Value> =
                elements(&inputs).map(|element| element.read(rw, point)).collect();
            arguments.extend(carried.iter().copied());
            rw.inline_block(payload, rw.insertion_point(), &arguments);
            let yielded = end.arguments(rw);
            rw.erase_op(end);
            yielded
        });
        elements(&outputs).zip(results).for_each(|(element, result)| element.write(rw, point, result));
        List::new()
    });
    rw.erase_op(generic);
    Ok(())
}

/// The dialect lets a payload take other types than its operands hold, as vectors for one. Loops cannot.
fn check_types(ir: &Ir, inputs: &[Parameter], outputs: &[Parameter], end: YieldOp) -> Verified {
    for (index, parameter) in inputs.iter().chain(outputs).enumerate() {
        let ty = parameter.value.ty(ir);
        let is_output = index >= inputs.len();
        let element_type = if let Some(memref) = ty.cast::<MemRefType>(ir) {
            let rank = memref.rank(ir);
            let indices = parameter.map.results(ir).len();
            ensure!(
                rank == indices,
                "has rank {rank} in operand #{index}, but its map gives {indices} indices"
            );
            memref.element_type(ir)
        } else if let Some(stream) = ty.cast::<WritableStreamType>(ir) {
            ensure!(
                is_output && !parameter.is_read(ir),
                "reads operand #{index}, which is a writable stream"
            );
            stream.element_type(ir)
        } else {
            ty.cast::<ReadableStreamType>(ir).map_or(ty, |stream| stream.element_type(ir))
        };
        if let Some(other) =
            parameter.elements.iter().chain(&parameter.init).find(|value| value.ty(ir) != element_type)
        {
            let held = element_type.display(ir);
            let used = other.ty(ir).display(ir);
            bail!("has elements of {held} in operand #{index}, but uses them as {used}");
        }
    }
    let held: List<Type> =
        outputs.iter().flat_map(|output| &output.elements).map(|element| element.ty(ir)).collect();
    let yielded = end.arguments_uses(ir).types(ir);
    ensure!(
        yielded == held,
        "yields {}, but its outputs hold {}",
        display_types(ir, &yielded),
        display_types(ir, &held)
    );
    Ok(())
}

/// The element of an operand that one lane works on.
#[derive(Clone, Copy)]
struct Element<'a> {
    of: &'a Parameter,
    lane: i64,
}

/// The elements in the order of the payload's arguments.
fn elements(parameters: &[Parameter]) -> impl Iterator<Item = Element<'_>> {
    parameters.iter().flat_map(|of| (0..of.elements.len() as i64).map(move |lane| Element { of, lane }))
}

impl Element<'_> {
    fn read(self, rw: &mut Rewriter<'_>, point: &[Value]) -> Value {
        let source = self.of.value;
        let ty = self.of.value.ty(rw);
        if let Some(init) = self.of.init {
            init
        } else if ty.is::<MemRefType>(rw) {
            LoadOp::builder(source, &self.indices(rw, point)).build(rw).result(rw)
        } else if ty.is::<ReadableStreamType>(rw) {
            ReadOp::builder(source).build(rw).res(rw)
        } else if let Some(stream) = ty.cast::<WritableStreamType>(rw) {
            let ty = stream.element_type(rw);
            PoisonOp::builder().build_as(rw, ty).result(rw)
        } else {
            source
        }
    }

    fn write(self, rw: &mut Rewriter<'_>, point: &[Value], value: Value) {
        if is_stream(rw, self.of.value) {
            WriteOp::builder(value, self.of.value).build(rw);
        } else {
            StoreOp::builder(value, self.of.value, &self.indices(rw, point)).build(rw);
        }
    }

    /// Where the element is when the loops are at `point`. The lane stands for the interleaved loop.
    fn indices(self, rw: &mut Rewriter<'_>, point: &[Value]) -> List<Value> {
        let loops: List<Mixed> =
            point.iter().copied().map(Mixed::Dynamic).chain([Mixed::Static(self.lane)]).collect();
        let symbols: List<AffineExpr> =
            (0..loops.len()).map(|position| AffineExpr::symbol(rw, position)).collect();
        let indices: List<_> =
            self.of.map.results(rw).iter().map(|index| index.replace(rw, &symbols, &[])).collect();
        indices.iter().map(|&index| ApplyOp::create_folded(rw, index, &loops).to_value(rw)).collect()
    }
}

/// Builds loops that count up from zero.
#[derive(Clone, Copy)]
struct LoopBuilder {
    zero: Value,
    one: Value,
}

impl LoopBuilder {
    fn new(rw: &mut Rewriter<'_>, depth: usize) -> Result<Self, Diagnostic> {
        ensure!(depth <= MOST_LOOPS, "needs {depth} nested loops, but at most {MOST_LOOPS} are supported");
        Ok(Self { zero: ConstantOp::index(rw, 0), one: ConstantOp::index(rw, 1) })
    }

    /// Builds a loop for each bound, inside loops that are at `point`, and returns what they carry at the end.
    /// `body` gets the indices of all loops and the carried values, and returns the next ones.
    fn nest(
        self,
        rw: &mut Rewriter<'_>,
        bounds: &[Value],
        point: &[Value],
        carried: &[Value],
        body: impl FnOnce(&mut Rewriter<'_>, &[Value], &[Value]) -> List<Value>,
    ) -> List<Value> {
        let Some((&bound, inner)) = bounds.split_first() else { return body(rw, point, carried) };
        let outermost = ForOp::create(rw, self.zero, bound, self.one, carried, |rw, index, carried| {
            self.nest(rw, inner, &[point, &[index]].concat(), carried, body)
        });
        outermost.results(rw)
    }
}
