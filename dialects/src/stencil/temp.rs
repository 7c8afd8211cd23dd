//! The ops that join temps and give them storage.

use irdl_ir::prelude::*;

use super::{ApplyOp, Bounds, Grid, GridOf, TempType};

/// Keeps a temp in memory of its own, so that its stencil is not inlined into those that read it.
#[irdl_op(name = "stencil.buffer", traits(Pure), verify,
    format($temp attr-dict-with-keyword ":" type($temp) "->" type($res)))]
pub struct BufferOp<Element: AnyType> {
    /// The values.
    temp: Operand<GridOf<Element>>,
    /// The same values, as a temp or as a field to read them from.
    res: Res<GridOf<Element>>,
}

impl BufferOp {
    fn verify(self, ir: &Ir) -> Verified {
        let temp = self.temp(ir);
        let res = self.res(ir);
        ensure!(Grid::of(ir, temp) == Grid::of(ir, res), "needs the same bounds on its operand and result");
        if res.ty(ir).is::<TempType>(ir) {
            ensure!(
                temp.defining_op(ir).is_some_and(|op| op.is::<ApplyOp>(ir) || op.is::<CombineOp>(ir)),
                "can only buffer the result of 'stencil.apply' or 'stencil.combine'"
            );
            ensure!(
                temp.users(ir).all(|user| user.is::<Self>(ir)),
                "buffers a temp that has other uses, which should use the buffer's result"
            );
        }
        Ok(())
    }
}

/// Joins temps along a plane: points below it come from one, and the others from another.
#[irdl_op(name = "stencil.combine", traits(Pure), implements(SpelledAsAttributes), verify,
    require(count(results) == count(lower) + count(lowerext) + count(upperext), dim >= 0, dim < each(results).rank()), format(
    $dim "at" $index "lower" "=" "(" $lower ":" qualified(type($lower)) ")"
    "upper" "=" "(" $upper ":" qualified(type($upper)) ")"
    ("lowerext" "=" $lowerext^ ":" qualified(type($lowerext)))?
    ("upperext" "=" $upperext^ ":" qualified(type($upperext)))?
    attr-dict-with-keyword ":" qualified(type($results))))]
pub struct CombineOp {
    /// The dimension that the plane cuts.
    dim: Prop<IndexValue>,
    /// The first coordinate of the upper side.
    index: Prop<IndexValue>,
    /// The lower sides of the first results.
    lower: Vec<Operand<TempType>>,
    /// Their upper sides.
    #[irdl(per = lower)]
    upper: Vec<Operand<TempType>>,
    /// The next results, which are only defined on the lower side.
    lowerext: Vec<Operand<TempType>>,
    /// The last results, which are only defined on the upper side.
    upperext: Vec<Operand<TempType>>,
    /// The joined temps.
    results: Vec<Res<TempType>>,
}

impl CombineOp {
    /// The operands that `result` is made of, each with the part of `bounds` that it supplies.
    pub fn parts(self, ir: &Ir, result: Value, bounds: Bounds) -> List<(Use, Bounds)> {
        let dimension = usize::try_from(self.dim(ir)).unwrap_or(usize::MAX);
        let plane = self.index(ir);
        let sides = self.sides(ir, result.index(ir)).into_iter().zip([i64::MIN..plane, plane..i64::MAX]);
        sides.filter_map(|(operand, side)| operand.zip(bounds.restrict(dimension, side))).collect()
    }

    /// The lower and the upper operand of the result at this position.
    pub fn sides(self, ir: &Ir, result: usize) -> [Option<Use>; 2] {
        let Some(extra) = result.checked_sub(self.lower_uses(ir).len()) else {
            return [self.lower_uses(ir).get(result), self.upper_uses(ir).get(result)];
        };
        let upper = extra.checked_sub(self.lowerext_uses(ir).len());
        [self.lowerext_uses(ir).get(extra), upper.and_then(|index| self.upperext_uses(ir).get(index))]
    }

    fn verify(self, ir: &Ir) -> Verified {
        let kind = |value| Grid::of(ir, value).map(|grid| (grid.rank, grid.element));
        for (index, result) in self.results(ir).into_iter().enumerate() {
            ensure!(
                self.sides(ir, index).into_iter().flatten().all(|side| kind(side.value(ir)) == kind(result)),
                "needs the rank and element type of result #{index} on the operands that it is made of"
            );
        }
        Ok(())
    }
}

impl SpelledAsAttributes for CombineOp {
    fn attribute_names(self, _: &Ir) -> &'static [&'static str] {
        &["operandSegmentSizes"]
    }
}
