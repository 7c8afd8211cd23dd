//! How the format directives `leading-type`, `keyword` and `cases` are read and written.

use crate::context::{StringAttr, Type};
use crate::definition::constraints::{Constraint, Subject};
use crate::definition::{PropertySlot, RegionSlot, TypeSlot};
use crate::support::List;
use crate::text::{OpParser, OpPrinter, ParseResult, RegionStyle, Token};

/// Reads `A, B`, or only `B`. Which of the two it is shows only after the first type, so no group could say this.
pub fn parse_leading_type(parser: &mut OpParser<'_>, leading: TypeSlot, last: TypeSlot) -> ParseResult {
    let mut ty = parser.ty()?;
    if parser.eat(Token::Comma) {
        parser.push_type(leading, ty);
        ty = parser.ty()?;
    }
    parser.push_type(last, ty);
    Ok(())
}

pub fn print_leading_type(printer: &mut OpPrinter<'_>, leading: TypeSlot, last: TypeSlot, implied: Type) {
    if *printer.field_types(leading) != [implied] {
        printer.types_of(leading);
        printer.write(", ");
    }
    printer.types_of(last);
}

pub fn parse_keyword<C: Constraint<Subject: Subject<Value = StringAttr>>>(
    parser: &mut OpParser<'_>,
    slot: PropertySlot<C>,
    keywords: &[&str],
) -> ParseResult {
    let Some(keyword) = keywords.iter().find(|keyword| parser.eat_keyword(keyword)) else {
        return Err(parser.expected(&format!("`{}`", keywords.join("` or `"))));
    };
    parser.set(slot, StringAttr::new(parser.context(), keyword));
    Ok(())
}

/// The keyword that stands for the property, unless it holds another string. The first stands for an absent one too.
pub fn keyword_of<C: Constraint<Subject: Subject<Value = StringAttr>>>(
    printer: &OpPrinter<'_>,
    slot: PropertySlot<C>,
    keywords: &[&'static str],
) -> Option<&'static str> {
    let Some(value) = printer.get(slot) else { return keywords.first().copied() };
    keywords.iter().copied().find(|&keyword| value.as_str(printer.ir()) == keyword)
}

/// Reads any number of `keyword 4 { ... }`.
pub fn parse_cases<C: Constraint<Subject: Subject<Value = List<i64>>>>(
    parser: &mut OpParser<'_>,
    keyword: &str,
    numbers: PropertySlot<C>,
    regions: RegionSlot,
) -> ParseResult {
    let mut values: List<i64> = List::new();
    while parser.eat_keyword(keyword) {
        values.push(parser.integer()?);
        parser.region(regions, &[])?;
    }
    parser.set(numbers, values);
    Ok(())
}

pub fn print_cases<C: Constraint<Subject: Subject<Value = List<i64>>>>(
    printer: &mut OpPrinter<'_>,
    keyword: &str,
    numbers: PropertySlot<C>,
    regions: RegionSlot,
) {
    for (number, region) in
        printer.get(numbers).unwrap_or_default().into_iter().zip(printer.field_regions(regions))
    {
        printer.newline();
        write!(printer, "{keyword} {number} ");
        printer.region(region, RegionStyle::FULL);
    }
}
