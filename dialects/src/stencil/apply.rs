//! The stencil itself, and how its body gives results.

use irdl_ir::prelude::*;

use super::access::stencil_rank;
use super::*;

/// Runs its body at each point of a box, in any order, to make temps or to fill fields.
///
/// `%r = stencil.apply(%a = %t : type) -> (type) { ... }`, or once bufferized,
/// `stencil.apply(%a = %f : type) outs (%g : type) { ... } to <[0], [64]>`
#[irdl_op(
    name = "stencil.apply",
    traits(IsolatedFromAbove, RecursiveEffects),
    implements(MemoryEffects),
    canonicalize(merge_repeated_arguments, drop_unused_arguments, drop_unused_results),
    format(
        "(" typed($arguments = $args) ")" ("outs" " " "(" typed($dest)^ ")"):("->" enclosed-types($res))?
        attr-dict-with-keyword $region ("to" $bounds^)?
    ),
    verify,
    require(
        if has(dest) { !has(res); has(bounds) } else { has(res) },
        each(res).rank() == self.rank(),
        each(dest).rank() == self.rank(),
        count(bounds?.lower()) as dimensions_in_its_bounds == self.rank(),
    )
)]
pub struct ApplyOp {
    /// The temps, fields and scalars that the body reads.
    args: Vec<Operand<AnyType>>,
    /// The fields to write, in place of results.
    dest: Vec<Operand<FieldType>>,
    /// The points to compute, which the types of results give otherwise.
    bounds: Option<Prop<BoundsAttr>>,
    /// The computed temps, which share their bounds.
    res: Vec<Res<TempType>>,
    /// The body.
    #[irdl(block = body, terminator = terminator)]
    region: Region<SingleBlock, EndsWith<ReturnOp>>,
    /// What the body sees of `args`.
    #[irdl(like = args)]
    arguments: Vec<Arg<AnyType>>,
}

impl ApplyOp {
    /// Each of `args`, with the body's argument that stands for it.
    pub fn inputs(self, ir: &Ir) -> List<(Value, Value)> {
        self.args(ir).into_iter().zip(self.body(ir).arguments(ir)).collect()
    }

    /// The body's argument that stands for `operand`, unless that is a destination.
    pub fn argument_for(self, ir: &Ir, operand: Use) -> Option<Value> {
        Some(self.body(ir).argument(ir, self.args_uses(ir).index_of(operand)?))
    }

    /// The results, or else the destinations.
    pub fn outputs(self, ir: &Ir) -> List<Value> {
        self.res(ir).into_iter().chain(self.dest(ir)).collect()
    }

    /// The number of dimensions.
    pub fn rank(self, ir: &Ir) -> usize {
        let first = self.result_values(ir).chain(self.dest_uses(ir).values(ir)).next();
        first.and_then(|output| Grid::of(ir, output)).map_or(0, |grid| grid.rank)
    }

    /// The points that it computes, if they are known.
    pub fn domain(self, ir: &Ir) -> Option<Bounds> {
        let of_results = self.result_values(ir).next().and_then(|result| bounds_of(ir, result));
        of_results.or_else(|| Some(self.bounds(ir)?.get(ir)))
    }

    /// Whether some point may be left without a value, by a `stencil.store_result` of nothing.
    pub fn may_skip_points(self, ir: &Ir) -> bool {
        self.walk::<StoreResultOp>(ir).any(|result| result.arg(ir).is_none())
    }

    /// Makes a stencil with the same inputs and attributes but other outputs, and moves the body there.
    pub fn rebuild(self, rewriter: &mut Rewriter<'_>, results: &[Type], destinations: &[Value]) -> Self {
        let new = Self::builder(&self.args(rewriter), destinations).build_as(rewriter, results);
        new.set_bounds(rewriter, self.bounds(rewriter));
        rewriter.set_attributes(new, self.attributes(rewriter));
        rewriter.move_blocks(self.region(rewriter), new.region(rewriter));
        new
    }

    fn verify(self, ir: &Ir) -> Verified {
        let are_alike = |pair: &[Value]| bounds_of(ir, pair[0]) == bounds_of(ir, pair[1]);
        ensure!(self.res(ir).windows(2).all(are_alike), "needs the same bounds on all results");
        Ok(())
    }
}

impl MemoryEffects for ApplyOp {
    fn memory_effects(self, ir: &Ir) -> List<Effect> {
        let mut effects = List::new();
        for input in self.args(ir) {
            if input.ty(ir).is::<FieldType>(ir) || input.ty(ir).is::<BaseMemRefType>(ir) {
                effects.push(Effect::on(EffectKind::Read, input));
            }
        }
        effects.extend(self.dest(ir).into_iter().map(|field| Effect::on(EffectKind::Write, field)));
        effects
    }
}

/// Ends the body of a stencil with the value of each output at the present point.
#[irdl_op(name = "stencil.return", traits(Pure, Terminator, HasParent<ApplyOp>), verify,
    require(count(unroll?.coordinates()) == stencil_rank(self)),
    format($arg ("unroll" $unroll^)? attr-dict-with-keyword ":" type($arg)))]
pub struct ReturnOp {
    /// The values, plain or as results. If unrolled, each output has a tile of them, in row-major order.
    arg: Vec<Operand<AnyType>>,
    /// The size of the tile of points that one run of the body computes.
    unroll: Option<Prop<IndexAttr>>,
}

impl ReturnOp {
    /// How many values there are for each output.
    pub fn tile_size(self, ir: &Ir) -> usize {
        let sizes = self.unroll(ir).into_iter().flat_map(|unroll| unroll.coordinates(ir));
        sizes.map(|size| usize::try_from(size).unwrap_or(0)).fold(1, usize::saturating_mul)
    }

    fn verify(self, ir: &Ir) -> Verified {
        let Some(apply) = self.enclosing::<ApplyOp>(ir) else { return Ok(()) };
        let values = self.arg(ir);
        let outputs = apply.outputs(ir);
        let tile = self.tile_size(ir);
        ensure!(tile > 0, "needs positive numbers in `unroll`");
        let needed = outputs.len().saturating_mul(tile);
        ensure!(values.len() == needed, "needs {needed} values, but has {}", values.len());
        for (values, grid) in values.chunks(tile).zip(outputs.iter().filter_map(|&it| Grid::of(ir, it))) {
            for ty in values.iter().map(|value| value.ty(ir)) {
                ensure!(
                    ty.cast::<ResultType>(ir).map_or(ty, |result| result.element(ir)) == grid.element,
                    "returns {} for an output of {}",
                    ty.display(ir),
                    grid.element.display(ir)
                );
            }
        }
        Ok(())
    }
}

/// Makes the result for the present point from a value, or from nothing to leave the point unwritten.
#[irdl_op(name = "stencil.store_result", traits(Pure, Inside<ApplyOp>),
    format($arg attr-dict-with-keyword ":" qualified(type($res))))]
pub struct StoreResultOp<T: AnyType> {
    /// The value.
    arg: Option<Operand<T>>,
    /// What `stencil.return` takes.
    res: Res<ResultTypeOf<T>>,
}
