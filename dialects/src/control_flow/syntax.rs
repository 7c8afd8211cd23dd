//! The pieces of text that loops share: induction variables and `(%argument = %init)`.

use irdl_ir::prelude::*;

use crate::syntax::EnclosedArrow;

/// Reads the name of a body's argument, whose type is `index` until it is changed.
pub(crate) fn parse_variable<'a>(parser: &mut OpParser<'a>) -> ParseResult<Argument<'a>> {
    let argument = parser.argument_name(Type::INDEX)?;
    parser.skip_location().map(|()| argument)
}

/// Reads `(%i, %j)`.
pub(crate) fn parse_variables<'a>(parser: &mut OpParser<'a>) -> ParseResult<List<Argument<'a>>> {
    parser.delimited(Token::LParen, parse_variable)
}

/// Writes `(%a, %b)`.
pub(crate) fn print_enclosed(printer: &mut OpPrinter<'_>, values: impl IntoIterator<Item = Value>) {
    printer.write("(");
    printer.values(values);
    printer.write(")");
}

/// Reads `(%argument = %init, ...)`.
pub(crate) fn parse_assignments<'a>(
    parser: &mut OpParser<'a>,
    inits: OperandSlot,
) -> ParseResult<List<Argument<'a>>> {
    parser.delimited(Token::LParen, |parser| {
        let argument = parse_variable(parser)?;
        parser.expect(Token::Equal)?;
        let init = parser.value_name()?;
        parser.push_operand(inits, init);
        Ok(argument)
    })
}

/// Writes `(%argument = %init, ...)`.
pub(crate) fn print_assignments(printer: &mut OpPrinter<'_>, arguments: &[Value], inits: OperandSlot) {
    printer.write("(");
    printer.separated(arguments.iter().zip(printer.operand_values(inits)), |printer, (&argument, init)| {
        printer.value(argument);
        printer.write(" = ");
        printer.value(init);
    });
    printer.write(")");
}

/// Gives the types to the assigned arguments and to their initial values.
pub(crate) fn type_assignments(
    parser: &mut OpParser<'_>,
    arguments: &mut [Argument<'_>],
    inits: OperandSlot,
    types: &[Type],
) -> ParseResult {
    if arguments.len() != types.len() {
        let message = format!("the loop carries {} values, but has {} types", arguments.len(), types.len());
        return Err(Diagnostic::error(message).at(parser.op_location()));
    }
    arguments.iter_mut().zip(types).for_each(|(argument, &ty)| argument.ty = ty);
    parser.set_types(inits.types(), types);
    Ok(())
}

/// Reads `keyword(%argument = %init, ...) -> (types)`, if the keyword is there.
pub(crate) fn parse_carried<'a>(
    parser: &mut OpParser<'a>,
    keyword: &str,
    inits: OperandSlot,
    results: TypeSlot,
) -> ParseResult<List<Argument<'a>>> {
    let mut arguments = List::new();
    let mut types = List::new();
    if parser.eat_keyword(keyword) {
        arguments = parse_assignments(parser, inits)?;
        parser.expect(Token::Arrow)?;
        types = parser.result_types()?;
    }
    parser.set_types(results, &types);
    type_assignments(parser, &mut arguments, inits, &types).map(|()| arguments)
}

/// Writes ` keyword(%argument = %init, ...) -> (types)`, if there are any arguments.
pub(crate) fn print_carried(
    printer: &mut OpPrinter<'_>,
    keyword: &str,
    arguments: &[Value],
    inits: OperandSlot,
) {
    if !arguments.is_empty() {
        write!(printer, " {keyword}");
        print_assignments(printer, arguments, inits);
        EnclosedArrow::print(printer, inits.types());
    }
}

/// Reads a loop's body and the attributes after it.
pub(crate) fn parse_body<'a>(
    parser: &mut OpParser<'a>,
    body: RegionSlot,
    arguments: &[Argument<'a>],
) -> ParseResult {
    parser.region(body, arguments)?;
    parser.attr_dict()
}

/// Writes a loop's body and the attributes after it. A loop with results always shows its terminator.
pub(crate) fn print_body(printer: &mut OpPrinter<'_>, body: RegionSlot, spelled: impl Into<Spelled>) {
    printer.write(" ");
    match *printer.field_regions(body) {
        [region] if printer.op().result_count(printer.ir()) > 0 => {
            printer.region(region, RegionStyle::NO_ARGUMENTS)
        }
        _ => printer.regions_in(body, RegionStyle::NO_ARGUMENTS),
    }
    printer.attr_dict(spelled);
}
