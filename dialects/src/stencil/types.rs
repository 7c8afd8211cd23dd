//! Fields, temps, and the result at one point.

use std::marker::PhantomData;

use irdl_ir::prelude::*;

use super::{Bounds, BoundsAttr};

/// A grid in memory: `!stencil.field<[-4,68]x[-4,68]xf64>`, or `!stencil.field<?x?xf64>`.
#[irdl_type(name = "stencil.field", format("<" custom<Extent>($rank, $bounds) "" $element ">"))]
pub struct FieldType {
    /// The number of dimensions.
    rank: AnyCount,
    /// The points that it has, if they are known.
    bounds: Option<BoundsAttr>,
    /// What each point holds.
    element: AnyType,
}

/// A grid of values that never change, spelled as a field is.
#[irdl_type(name = "stencil.temp", format("<" custom<Extent>($rank, $bounds) "" $element ">"))]
pub struct TempType {
    /// The number of dimensions.
    rank: AnyCount,
    /// The points that it has, if they are known.
    bounds: Option<BoundsAttr>,
    /// What each point holds.
    element: AnyType,
}

/// What a stencil gives at one point, which may be nothing: `!stencil.result<f64>`.
#[irdl_type(name = "stencil.result")]
pub struct ResultType {
    /// The type of the value, if there is one.
    element: AnyType,
}

/// What fields and temps have in common.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Grid {
    /// The number of dimensions.
    pub rank: usize,
    /// The points that it has, if they are known.
    pub bounds: Option<Bounds>,
    /// What each point holds.
    pub element: Type,
}

impl Grid {
    /// The grid of a value that is a field or a temp.
    pub fn of(ir: &Ir, value: Value) -> Option<Self> {
        Self::of_type(ir, value.ty(ir))
    }

    /// The grid of a field or temp type.
    pub fn of_type(cx: &Context, ty: Type) -> Option<Self> {
        let field = ty.cast::<FieldType>(cx).map(|field| field.grid(cx));
        field.or_else(|| Some(ty.cast::<TempType>(cx)?.grid(cx)))
    }

    /// The same grid with other points.
    pub fn with_bounds(self, bounds: Bounds) -> Self {
        Self { rank: bounds.rank(), bounds: Some(bounds), ..self }
    }

    /// The type of a field with this grid.
    pub fn field(self, cx: &Context) -> FieldType {
        FieldType::new(cx, self.rank, self.bounds.map(|bounds| bounds.to_attribute(cx)), self.element)
    }

    /// The type of the memref that holds this grid, and starts at its lower bounds.
    pub fn memref(self, cx: &Context) -> MemRefType {
        let shape = self.bounds.map_or_else(|| vec![DYNAMIC; self.rank].into(), Bounds::sizes);
        MemRefType::new(cx, &shape, self.element, None, None)
    }

    /// The type of a temp with this grid.
    pub fn temp(self, cx: &Context) -> TempType {
        TempType::new(cx, self.rank, self.bounds.map(|bounds| bounds.to_attribute(cx)), self.element)
    }
}

impl FieldType {
    /// Its rank, bounds and element type.
    pub fn grid(self, cx: &Context) -> Grid {
        Grid { rank: self.rank(cx), bounds: self.bounds(cx).map(|it| it.get(cx)), element: self.element(cx) }
    }
}

impl TempType {
    /// Its rank, bounds and element type.
    pub fn grid(self, cx: &Context) -> Grid {
        Grid { rank: self.rank(cx), bounds: self.bounds(cx).map(|it| it.get(cx)), element: self.element(cx) }
    }
}

/// The points of a field or a temp, if its type states them.
pub fn bounds_of(ir: &Ir, value: Value) -> Option<Bounds> {
    Grid::of(ir, value)?.bounds
}

/// A field or a temp whose element type satisfies `Element`.
pub struct GridOf<Element>(PhantomData<Element>);

impl<Element: Constraint> Constraint for GridOf<Element> {
    type Subject = AnyType;
    const BINDS: Variables = Element::BINDS;

    fn verify(ty: Type, bindings: &Bindings<'_>) -> bool {
        Grid::of_type(bindings, ty).is_some_and(|grid| bindings.check::<Element>(grid.element))
    }

    fn describe(bindings: &Bindings<'_>) -> String {
        format!("a field or a temp whose element type is {}", Element::describe(bindings))
    }

    fn bind(ty: Type, bindings: &mut Bindings<'_>) {
        if let Some(grid) = Grid::of_type(bindings, ty) {
            bindings.bind::<Element>(grid.element);
        }
    }
}

/// `[0,8]x[0,8]x` or `?x?x`.
struct Extent;

impl Extent {
    fn parse(parser: &mut Parser) -> ParseResult<(usize, Option<BoundsAttr>)> {
        let location = parser.location();
        let mut rank = 0;
        let mut lower = List::new();
        let mut upper = List::new();
        while rank == 0 || parser.at(Token::Question) || parser.at(Token::LSquare) {
            if parser.eat(Token::LSquare) {
                lower.push(parser.integer()?);
                parser.expect(Token::Comma)?;
                upper.push(parser.integer()?);
                parser.expect(Token::RSquare)?;
            } else if !parser.eat(Token::Question) {
                return Err(parser.expected("`?`, or bounds such as `[0,64]`"));
            }
            parser.expect_x()?;
            rank += 1;
        }
        if lower.is_empty() {
            return Ok((rank, None));
        }
        if lower.len() < rank {
            return Err(Diagnostic::error("a grid has bounds in all dimensions, or in none").at(location));
        }
        let bounds =
            BoundsAttr::try_new(parser.context(), lower, upper).map_err(|error| error.at(location))?;
        Ok((rank, Some(bounds)))
    }

    fn print(printer: &mut Printer, rank: usize, bounds: Option<BoundsAttr>) {
        let cx = printer.context();
        printer.write(&bounds.map_or_else(|| "?x".repeat(rank), |bounds| format!("{}x", bounds.get(cx))));
    }
}
