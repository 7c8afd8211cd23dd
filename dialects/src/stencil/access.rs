//! What the body of a stencil can ask about its point and that point's neighbours.

use irdl_ir::prelude::*;

use super::{ApplyOp, Bounds, FieldType, Grid, GridOf, IndexAttr};

/// Reads a grid at a fixed step from the present point: `stencil.access %t[-1, 0]`.
///
/// A grid with fewer dimensions than the stencil has `_` for those that it lacks: `%row[_, 1]`.
#[irdl_op(name = "stencil.access", traits(Inside<ApplyOp>, DependsOnEnclosing<ApplyOp>),
    implements(MemoryEffects, SpelledAsAttributes),
    require(
        count(offset.coordinates()) == grid_rank(temp),
        if has(offset_mapping) {
            count(offset_mapping?.coordinates()) == grid_rank(temp);
            increasing(offset_mapping?.coordinates());
            dimensions(offset_mapping?.coordinates(), stencil_rank(self))
        } else {
            grid_rank(temp) == stencil_rank(self)
        },
    ),
    format($temp "" custom<Offset>($offset, $offset_mapping) attr-dict-with-keyword ":" type($temp)))]
pub struct AccessOp<Element: AnyType> {
    /// The temp or field.
    temp: Operand<GridOf<Element>>,
    /// The step along each of the grid's dimensions.
    offset: Prop<IndexAttr>,
    /// The stencil's dimension for each of the grid's, if the grid has fewer.
    offset_mapping: Option<Prop<IndexAttr>>,
    /// The value there.
    res: Res<Element>,
}

impl AccessOp {
    /// The items of `per_dimension`, which has one for each of the stencil's dimensions, that are the grid's.
    pub fn project<T>(self, ir: &Ir, per_dimension: impl IntoIterator<Item = T>) -> List<T> {
        let mapping = self.offset_mapping(ir).map(|mapping| mapping.coordinates(ir));
        let is_kept = |dimension: &i64| mapping.as_ref().is_none_or(|mapping| mapping.contains(dimension));
        (0..).zip(per_dimension).filter(|(dimension, _)| is_kept(dimension)).map(|(_, item)| item).collect()
    }

    /// The points that are read when the body runs at `points`.
    pub fn footprint(self, ir: &Ir, points: Bounds) -> Bounds {
        let offset = self.offset(ir).coordinates(ir);
        Bounds::from_ranges(self.project(ir, points.ranges())).moved(&offset, &offset)
    }
}

impl MemoryEffects for AccessOp {
    fn memory_effects(self, ir: &Ir) -> List<Effect> {
        read_if_field(ir, self.temp(ir)).into_iter().collect()
    }
}

impl SpelledAsAttributes for AccessOp {
    fn attribute_names(self, _: &Ir) -> &'static [&'static str] {
        &["offset", "offset_mapping"]
    }
}

/// `[1, 0]` or `[_, 1, _]`.
struct Offset;

impl Offset {
    fn parse(
        parser: &mut OpParser<'_>,
        offset: PropertySlot<IndexAttr>,
        mapping: PropertySlot<IndexAttr>,
    ) -> ParseResult {
        let cx = parser.context();
        let location = parser.location();
        let items = parser.delimited(Token::LSquare, |parser| {
            if parser.eat_keyword("_") { Ok(None) } else { parser.integer().map(Some) }
        })?;
        let (dimensions, steps): (Vec<i64>, Vec<i64>) =
            (0..).zip(&items).filter_map(|(dimension, &step)| Some((dimension, step?))).unzip();
        parser.set(offset, IndexAttr::try_new(cx, steps.clone()).map_err(|error| error.at(location))?);
        if steps.len() < items.len() {
            parser.set(mapping, IndexAttr::new(cx, dimensions));
        }
        Ok(())
    }

    fn print(printer: &mut OpPrinter<'_>, offset: PropertySlot<IndexAttr>, mapping: PropertySlot<IndexAttr>) {
        let ir = printer.ir();
        let steps = printer.get(offset).map(|offset| offset.coordinates(ir)).unwrap_or_default();
        let mut items: List<Option<i64>> = steps.iter().copied().map(Some).collect();
        if let Some(mapping) = printer.get(mapping).map(|mapping| mapping.coordinates(ir)) {
            // Only a `_` shows that there is a mapping, so one that skips nothing gets a spare.
            let count = stencil_rank(ir, printer.op()).max(steps.len() + 1);
            let step = |dimension| steps.get(mapping.iter().position(|&it| it == dimension)?).copied();
            items = (0..).take(count).map(step).collect();
        }
        printer.write("[");
        printer.separated(items, |printer, item| match item {
            Some(step) => printer.integer(step),
            None => printer.write("_"),
        });
        printer.write("]");
    }
}

/// Reads a grid at computed coordinates, which stay within a stated reach of the present point.
#[irdl_op(name = "stencil.dyn_access", traits(Inside<ApplyOp>, DependsOnEnclosing<ApplyOp>), implements(MemoryEffects),
    require(
        grid_rank(temp) == stencil_rank(self),
        count(offset) as coordinates == grid_rank(temp),
        count(lb.coordinates()) == grid_rank(temp),
        count(ub.coordinates()) == grid_rank(temp),
        each(lb.coordinates()) <= matching(ub.coordinates()),
    ),
    format($temp "[" $offset "]" "in" $lb ":" $ub attr-dict-with-keyword ":" type($temp)))]
pub struct DynAccessOp<Element: AnyType> {
    /// The temp or field.
    temp: Operand<GridOf<Element>>,
    /// The coordinates, in the grid and not from the present point.
    offset: Vec<Operand<Index>>,
    /// The least step from the present point.
    lb: Prop<IndexAttr>,
    /// The greatest step from the present point.
    ub: Prop<IndexAttr>,
    /// The value there.
    res: Res<Element>,
}

impl DynAccessOp {
    /// The points that may be read when the body runs at `points`.
    pub fn footprint(self, ir: &Ir, points: Bounds) -> Bounds {
        points.moved(&self.lb(ir).coordinates(ir), &self.ub(ir).coordinates(ir))
    }
}

impl MemoryEffects for DynAccessOp {
    fn memory_effects(self, ir: &Ir) -> List<Effect> {
        read_if_field(ir, self.temp(ir)).into_iter().collect()
    }
}

/// Gives one coordinate of the point at a fixed step from the present one.
#[irdl_op(name = "stencil.index", traits(Pure, Inside<ApplyOp>, DependsOnEnclosing<ApplyOp>),
    require(dim >= 0, dim < stencil_rank(self), count(offset.coordinates()) == stencil_rank(self)),
    format($dim $offset attr-dict-with-keyword))]
pub struct IndexOp {
    /// Which coordinate.
    dim: Prop<IndexValue>,
    /// The step.
    offset: Prop<IndexAttr>,
    /// The coordinate.
    idx: Res<Index>,
}

fn read_if_field(ir: &Ir, value: Value) -> Option<Effect> {
    value.ty(ir).is::<FieldType>(ir).then(|| Effect::on(EffectKind::Read, value))
}

/// The rank of the stencil that `op` stands in.
pub(super) fn stencil_rank(ir: &Ir, op: impl Into<Op>) -> usize {
    op.into().enclosing::<ApplyOp>(ir).map_or(0, |apply| apply.rank(ir))
}

fn grid_rank(cx: &Context, ty: Type) -> Option<usize> {
    Grid::of_type(cx, ty).map(|grid| grid.rank)
}
