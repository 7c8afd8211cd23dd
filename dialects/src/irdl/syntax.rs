//! The custom directives of the `irdl` dialect.

use irdl_ir::prelude::*;

use super::{Variadicity, VariadicityArrayAttr};

type Names = PropertySlot<ArrayOf<String>>;

/// A region of one block, which is left out if that is empty.
pub(super) struct Body;

impl Body {
    pub fn parse(parser: &mut OpParser<'_>, slot: RegionSlot) -> ParseResult {
        if !parser.at(Token::LBrace) {
            return parser.build_region(slot, |rewriter, region| {
                rewriter.create_block(region, &[]);
                Ok(())
            });
        }
        let region = parser.region(slot, &[])?;
        let mut rewriter = parser.rewriter();
        if region.is_empty(&rewriter) {
            rewriter.create_block(region, &[]);
        }
        Ok(())
    }

    pub fn print(printer: &mut OpPrinter<'_>, slot: RegionSlot) {
        let ir = printer.ir();
        if printer.field_regions(slot).iter().any(|region| region.ops(ir).next().is_some()) {
            printer.regions(slot);
        }
    }
}

/// Reads `(a: %x, b: %y)`, with whatever `between` reads before each value.
fn parse_named(
    parser: &mut OpParser<'_>,
    values: OperandSlot,
    names: Names,
    mut between: impl FnMut(&mut OpParser<'_>),
) -> ParseResult {
    let read = parser.delimited(Token::LParen, |parser| {
        let name = parser.keyword()?.to_owned();
        parser.expect(Token::Colon)?;
        between(parser);
        let value = parser.value_name()?;
        parser.push_operand(values, value);
        Ok(name)
    })?;
    parser.set(names, read);
    Ok(())
}

fn print_named(
    printer: &mut OpPrinter<'_>,
    values: OperandSlot,
    names: Names,
    variadicities: &[Variadicity],
) {
    let fields = printer.get(names).unwrap_or_default().into_iter().zip(printer.operand_values(values));
    printer.write("(");
    printer.separated(fields.enumerate(), |printer, (index, (name, value))| {
        write!(printer, "{name}: ");
        if let Some(variadicity) = variadicities.get(index).filter(|&&it| it != Variadicity::Single) {
            write!(printer, "{variadicity} ");
        }
        printer.value(value);
    });
    printer.write(")");
}

/// `(a: %x, b: %y)`
pub(super) struct NamedList;

impl NamedList {
    pub fn parse(parser: &mut OpParser<'_>, values: OperandSlot, names: Names) -> ParseResult {
        parse_named(parser, values, names, |_| {})
    }

    pub fn print(printer: &mut OpPrinter<'_>, values: OperandSlot, names: Names) {
        print_named(printer, values, names, &[]);
    }
}

/// `(a: %x, b: variadic %y)`
pub(super) struct VaryingList;

impl VaryingList {
    pub fn parse(
        parser: &mut OpParser<'_>,
        values: OperandSlot,
        names: Names,
        slot: PropertySlot<VariadicityArrayAttr>,
    ) -> ParseResult {
        let mut variadicities = Vec::new();
        parse_named(parser, values, names, |parser| {
            let mut cases = [Variadicity::Single, Variadicity::Optional, Variadicity::Variadic].into_iter();
            let stated = cases.find(|case| parser.eat_keyword(&case.to_string()));
            variadicities.push(stated.unwrap_or(Variadicity::Single));
        })?;
        let attribute = VariadicityArrayAttr::new(parser.context(), &variadicities[..]);
        parser.set(slot, attribute);
        Ok(())
    }

    pub fn print(
        printer: &mut OpPrinter<'_>,
        values: OperandSlot,
        names: Names,
        slot: PropertySlot<VariadicityArrayAttr>,
    ) {
        let variadicities = printer.get(slot).map(|array| array.value(printer.ir())).unwrap_or_default();
        print_named(printer, values, names, &variadicities);
    }
}

/// `{"a" = %x, "b" = %y}`, or nothing.
pub(super) struct QuotedList;

impl QuotedList {
    pub fn parse(parser: &mut OpParser<'_>, values: OperandSlot, names: Names) -> ParseResult {
        let mut read = List::new();
        if parser.at(Token::LBrace) {
            read = parser.delimited(Token::LBrace, |parser| {
                let name = parser.string()?;
                parser.expect(Token::Equal)?;
                let value = parser.value_name()?;
                parser.push_operand(values, value);
                Ok(name.as_str(parser.context()).into_owned())
            })?;
        }
        parser.set(names, read);
        Ok(())
    }

    pub fn print(printer: &mut OpPrinter<'_>, values: OperandSlot, names: Names) {
        let names = printer.get(names).unwrap_or_default();
        if names.is_empty() {
            return;
        }
        printer.write("{");
        printer.separated(names.into_iter().zip(printer.operand_values(values)), |printer, (name, value)| {
            printer.string(name.as_bytes());
            printer.write(" = ");
            printer.value(value);
        });
        printer.write("}");
    }
}
