//! Pointers, aggregates and function types. Inside one of them, another is written without `!llvm.`.

use irdl_ir::prelude::*;

/// An untyped address: `!llvm.ptr`, or `!llvm.ptr<1>` in another address space.
#[irdl_type(name = "llvm.ptr")]
pub struct PointerType {
    /// The memory that the address is in.
    #[irdl(default = 0)]
    address_space: NonNegative<i64>,
}

/// The result type of a function that returns nothing.
#[irdl_type(name = "llvm.void")]
pub struct VoidType;

/// A fixed number of values of one type: `!llvm.array<4 x f32>`.
#[irdl_type(name = "llvm.array", parse, print, verify)]
pub struct ArrayType {
    /// How many there are.
    length: NonNegative<i64>,
    /// The type of each.
    element_type: AnyType,
}

impl ArrayType {
    fn parse(parser: &mut Parser<'_>) -> ParseResult<Self> {
        parser.angled(|parser| {
            let location = parser.location();
            let [length] = parser.dimensions()?[..] else {
                return Err(Diagnostic::error("expected one length, as in `4 x f32`").at(location));
            };
            let element = parse_inner(parser)?;
            Self::try_new(parser.context(), length, element).map_err(|error| error.at(location))
        })
    }

    fn print(self, printer: &mut Printer<'_>) {
        let cx = printer.context();
        write!(printer, "<{} x ", self.length(cx));
        print_inner(printer, self.element_type(cx));
        printer.write(">");
    }

    fn verify(self, cx: &Context) -> Verified {
        verify_members(cx, &[self.element_type(cx)])
    }
}

/// Values of several types: `!llvm.struct<(i32, ptr)>`, or with a name, `!llvm.struct<"pair", (i32, ptr)>`.
#[irdl_type(name = "llvm.struct", parse, print, verify)]
pub struct StructType {
    /// What tells it from other structs with the same fields.
    name: Option<StringAttr>,
    /// The type of each field.
    fields: Vec<AnyType>,
    /// Whether there is no padding between the fields.
    is_packed: bool,
    /// Whether the fields are unknown.
    is_opaque: bool,
}

impl StructType {
    /// The struct with these fields, and no name.
    pub fn of(cx: &Context, fields: &[Type]) -> Self {
        Self::new(cx, None, fields, false, false)
    }

    fn parse(parser: &mut Parser<'_>) -> ParseResult<Self> {
        parser.angled(|parser| {
            let location = parser.location();
            let mut name = None;
            if parser.at(Token::String) {
                name = Some(parser.string()?);
                parser.expect(Token::Comma)?;
                if parser.eat_keyword("opaque") {
                    return Ok(Self::new(parser.context(), name, List::new(), false, true));
                }
            }
            let is_packed = parser.eat_keyword("packed");
            let fields = parser.delimited(Token::LParen, parse_inner)?;
            Self::try_new(parser.context(), name, fields, is_packed, false)
                .map_err(|error| error.at(location))
        })
    }

    fn print(self, printer: &mut Printer<'_>) {
        let cx = printer.context();
        printer.write("<");
        if let Some(name) = self.name(cx) {
            printer.string(name.as_bytes(cx));
            printer.write(", ");
        }
        if self.is_opaque(cx) {
            return printer.write("opaque>");
        }
        printer.write(if self.is_packed(cx) { "packed (" } else { "(" });
        printer.separated(self.fields(cx).iter().copied(), print_inner);
        printer.write(")>");
    }

    fn verify(self, cx: &Context) -> Verified {
        verify_members(cx, &self.fields(cx))
    }
}

/// The type of a function: `!llvm.func<i32 (ptr, ...)>`.
#[irdl_type(name = "llvm.func", parse, print, verify)]
pub struct FuncType {
    /// What it returns, which may be `!llvm.void`.
    result: AnyType,
    /// What it takes.
    inputs: Vec<AnyType>,
    /// Whether it takes any further arguments too.
    is_variadic: bool,
}

impl FuncType {
    /// The type of a function that takes `inputs`, and returns `result` or nothing.
    pub fn of(cx: &Context, inputs: &[Type], result: Option<Type>) -> Self {
        Self::new(cx, result.unwrap_or_else(|| *VoidType::new(cx)), inputs, false)
    }

    /// What it returns, unless that is nothing.
    pub fn returned(self, cx: &Context) -> Option<Type> {
        Some(self.result(cx)).filter(|result| !result.is::<VoidType>(cx))
    }

    /// The builtin type with the same inputs and results.
    pub fn to_builtin(self, cx: &Context) -> FunctionType {
        FunctionType::new(cx, &self.inputs(cx), self.returned(cx).as_slice())
    }

    fn parse(parser: &mut Parser<'_>) -> ParseResult<Self> {
        parser.angled(|parser| {
            let location = parser.location();
            let result = parse_inner(parser)?;
            let mut is_variadic = false;
            let inputs = parser.delimited(Token::LParen, |parser| {
                if is_variadic {
                    return Err(parser.error("nothing can follow `...`"));
                }
                is_variadic = parser.eat(Token::Ellipsis);
                if is_variadic { Ok(None) } else { parse_inner(parser).map(Some) }
            })?;
            let inputs: List<Type> = inputs.into_iter().flatten().collect();
            Self::try_new(parser.context(), result, inputs, is_variadic).map_err(|error| error.at(location))
        })
    }

    fn print(self, printer: &mut Printer<'_>) {
        let cx = printer.context();
        let inputs = self.inputs(cx);
        printer.write("<");
        print_inner(printer, self.result(cx));
        printer.write(" (");
        printer.separated(inputs.iter().copied(), print_inner);
        if self.is_variadic(cx) {
            printer.write(if inputs.is_empty() { "..." } else { ", ..." });
        }
        printer.write(")>");
    }

    fn verify(self, cx: &Context) -> Verified {
        verify_members(cx, &self.inputs(cx))?;
        verify_members(cx, self.returned(cx).as_slice())
    }
}

fn verify_members(cx: &Context, members: &[Type]) -> Verified {
    for member in members {
        let has_values = !member.is::<VoidType>(cx) && !member.is::<FuncType>(cx);
        ensure!(has_values, "cannot hold {}, of which there are no values", member.display(cx));
    }
    Ok(())
}

fn parse_inner(parser: &mut Parser<'_>) -> ParseResult<Type> {
    parser.nested(|parser| {
        let cx = parser.context();
        if parser.eat_keyword("ptr") {
            let space: u32 = if parser.at(Token::Less) {
                parser.angled(|it| it.integer_as("an address space"))?
            } else {
                0
            };
            Ok(*PointerType::new(cx, i64::from(space)))
        } else if parser.eat_keyword("void") {
            Ok(*VoidType::new(cx))
        } else if parser.eat_keyword("array") {
            ArrayType::parse(parser).map(Type::from)
        } else if parser.eat_keyword("struct") {
            StructType::parse(parser).map(Type::from)
        } else if parser.eat_keyword("func") {
            FuncType::parse(parser).map(Type::from)
        } else {
            parser.ty()
        }
    })
}

fn print_inner(printer: &mut Printer<'_>, ty: Type) {
    let cx = printer.context();
    if let Some(pointer) = ty.cast::<PointerType>(cx) {
        match pointer.address_space(cx) {
            0 => printer.write("ptr"),
            space => write!(printer, "ptr<{space}>"),
        }
    } else if ty.is::<VoidType>(cx) {
        printer.write("void");
    } else if let Some(array) = ty.cast::<ArrayType>(cx) {
        printer.write("array");
        array.print(printer);
    } else if let Some(record) = ty.cast::<StructType>(cx) {
        printer.write("struct");
        record.print(printer);
    } else if let Some(function) = ty.cast::<FuncType>(cx) {
        printer.write("func");
        function.print(printer);
    } else {
        printer.ty(ty);
    }
}

/// The type of the member at `index` of a struct or an array.
pub fn member_type(cx: &Context, aggregate: Type, index: i64) -> Option<Type> {
    if let Some(array) = aggregate.cast::<ArrayType>(cx) {
        return (0..array.length(cx)).contains(&index).then(|| array.element_type(cx));
    }
    aggregate.cast::<StructType>(cx)?.fields(cx).get(usize::try_from(index).ok()?).copied()
}

/// How many members `ty` has, if it is a struct or an array.
pub fn member_count(cx: &Context, ty: Type) -> Option<i64> {
    match ty.cast::<ArrayType>(cx) {
        Some(array) => Some(array.length(cx)),
        None => Some(ty.cast::<StructType>(cx)?.fields(cx).len() as i64),
    }
}

/// One such value, or a vector of them in one dimension.
pub type Lanes<C> = Or<C, Row<C>>;
/// A vector in one dimension.
pub type Row<C> = And<VectorOf<C>, Rank<Count<1>>>;
