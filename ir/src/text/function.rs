//! The text of a function: `private @name(%a: i32 {attributes}) -> i32 attributes {...} { body }`.

use super::{Argument, OpParser, OpPrinter, ParseResult, RegionStyle, Token};
use crate::context::{Diagnostic, DictionaryAttr, FunctionType, StringAttr, Type};
use crate::definition::constraints::{SymbolName, TypeAttrOf};
use crate::definition::{PropertySlot, RegionSlot, Spelled};
use crate::support::List;

type AttributeLists = PropertySlot<Vec<DictionaryAttr>>;

/// A function has one region.
const BODY: RegionSlot = RegionSlot(0);

/// The custom directive in the format of [`FunctionFields`](crate::FunctionFields).
///
/// One directive reads it all, since the body takes the arguments that the signature names.
#[derive(Debug)]
pub struct FunctionSyntax;

fn optional_dictionary(parser: &mut OpParser<'_>) -> ParseResult<DictionaryAttr> {
    if parser.at(Token::LBrace) { parser.dictionary() } else { Ok(DictionaryAttr::EMPTY) }
}

fn type_with_attributes(parser: &mut OpParser<'_>) -> ParseResult<(Type, DictionaryAttr)> {
    Ok((parser.ty()?, optional_dictionary(parser)?))
}

/// Sets the attributes, unless there are none, and returns the types.
fn set_attributes(
    parser: &mut OpParser<'_>,
    slot: AttributeLists,
    items: List<(Type, DictionaryAttr)>,
) -> List<Type> {
    let (types, lists): (List<Type>, List<DictionaryAttr>) = items.into_iter().unzip();
    if lists.iter().any(|&list| list != DictionaryAttr::EMPTY) {
        parser.set(slot, lists);
    }
    types
}

fn print_attributes(printer: &mut OpPrinter<'_>, lists: &[DictionaryAttr], index: usize) {
    if let Some(&list) = lists.get(index).filter(|&&list| list != DictionaryAttr::EMPTY) {
        printer.write(" ");
        printer.attribute(list);
    }
}

fn print_types(printer: &mut OpPrinter<'_>, types: &[Type], lists: &[DictionaryAttr]) {
    printer.separated(types.iter().enumerate(), |printer, (index, &ty)| {
        printer.ty(ty);
        print_attributes(printer, lists, index);
    });
}

/// What [`FunctionSyntax::parse_signature`] has read.
#[derive(Debug)]
pub struct ParsedSignature<'a> {
    /// The types of the arguments and results.
    pub ty: FunctionType,
    /// Whether the arguments end with `...`.
    pub is_variadic: bool,
    /// The arguments, if they have names.
    arguments: Vec<Argument<'a>>,
}

#[allow(clippy::too_many_arguments, reason = "a directive takes one argument for each field")]
impl FunctionSyntax {
    /// Reads all that follows the op's name.
    pub fn parse(
        parser: &mut OpParser<'_>,
        visibility: PropertySlot<StringAttr>,
        name: PropertySlot<SymbolName>,
        ty: PropertySlot<TypeAttrOf<FunctionType>>,
        argument_attributes: AttributeLists,
        result_attributes: AttributeLists,
        _: Spelled,
        _: RegionSlot,
    ) -> ParseResult {
        let cx = parser.context();
        if ["public", "private", "nested"].iter().any(|keyword| parser.at_keyword(keyword)) {
            let keyword = StringAttr::new(cx, parser.bump());
            parser.set(visibility, keyword);
        }
        parser.property(name)?;
        let signature = Self::parse_signature(parser, argument_attributes, result_attributes, false)?;
        parser.set(ty, signature.ty);
        Self::parse_body(parser, &signature)
    }

    /// Reads `(%a: i32) -> i32`, for a function whose other syntax is its own. `...` may end the arguments if
    /// `may_be_variadic`.
    pub fn parse_signature<'a>(
        parser: &mut OpParser<'a>,
        argument_attributes: AttributeLists,
        result_attributes: AttributeLists,
        may_be_variadic: bool,
    ) -> ParseResult<ParsedSignature<'a>> {
        let mut is_variadic = false;
        let mut arguments = Vec::new();
        let mut are_named = None;
        let inputs = parser.delimited(Token::LParen, |parser| {
            if may_be_variadic && parser.eat(Token::Ellipsis) {
                is_variadic = true;
                return if parser.at(Token::RParen) { Ok(None) } else { Err(parser.expected("`)`")) };
            }
            if !*are_named.get_or_insert(parser.at(Token::ValueId)) {
                let input = type_with_attributes(parser)?;
                return parser.skip_location().map(|()| Some(input));
            }
            let (argument, attributes) = parser.argument_then(optional_dictionary)?;
            arguments.push(argument);
            Ok(Some((argument.ty, attributes)))
        })?;
        let results = match parser.eat(Token::Arrow) {
            true if parser.at(Token::LParen) => parser.delimited(Token::LParen, type_with_attributes)?,
            true => [(parser.ty()?, DictionaryAttr::EMPTY)].into(),
            false => List::new(),
        };
        let inputs = set_attributes(parser, argument_attributes, inputs.into_iter().flatten().collect());
        let results = set_attributes(parser, result_attributes, results);
        Ok(ParsedSignature {
            ty: FunctionType::new(parser.context(), &inputs, &results),
            is_variadic,
            arguments,
        })
    }

    /// Reads what follows the signature: `attributes {...} { body }`, each if it is there.
    pub fn parse_body<'a>(parser: &mut OpParser<'a>, signature: &ParsedSignature<'a>) -> ParseResult {
        parser.attr_dict_after("attributes")?;

        let location = parser.location();
        if parser.at(Token::LBrace) && parser.region(BODY, &signature.arguments)?.is_empty(&parser.rewriter())
        {
            return Err(Diagnostic::error("the function's body is empty")
                .at(location)
                .help("end it with a terminator, such as `return`"));
        }
        Ok(())
    }

    /// Writes all that follows the op's name.
    pub fn print(
        printer: &mut OpPrinter<'_>,
        visibility: PropertySlot<StringAttr>,
        name: PropertySlot<SymbolName>,
        ty: PropertySlot<TypeAttrOf<FunctionType>>,
        argument_attributes: AttributeLists,
        result_attributes: AttributeLists,
        spelled: Spelled,
        _: RegionSlot,
    ) {
        let ir = printer.ir();
        let Some(ty) = printer.get(ty) else { return };
        if let Some(visibility) = printer.get(visibility) {
            write!(printer, "{} ", visibility.as_str(ir));
        }
        printer.property(name);
        Self::print_signature(printer, ty, argument_attributes, result_attributes, false);
        Self::print_body(printer, spelled);
    }

    /// Writes what [`Self::parse_signature`] reads.
    pub fn print_signature(
        printer: &mut OpPrinter<'_>,
        ty: FunctionType,
        argument_attributes: AttributeLists,
        result_attributes: AttributeLists,
        is_variadic: bool,
    ) {
        let ir = printer.ir();
        let body = printer.field_regions(BODY)[0];

        let lists = printer.get(argument_attributes).unwrap_or_default();
        printer.write("(");
        match body.entry(ir) {
            None => print_types(printer, ty.inputs(ir), &lists),
            Some(entry) => {
                printer.separated(entry.arguments(ir).enumerate(), |printer, (index, argument)| {
                    printer.argument_then(argument, |printer| print_attributes(printer, &lists, index));
                })
            }
        }
        if is_variadic {
            printer.write(if ty.inputs(ir).is_empty() { "..." } else { ", ..." });
        }
        printer.write(")");

        let results = ty.results(ir);
        let lists = printer.get(result_attributes).unwrap_or_default();
        if lists.iter().any(|&list| list != DictionaryAttr::EMPTY) {
            printer.write(" -> (");
            print_types(printer, results, &lists);
            printer.write(")");
        } else if !results.is_empty() {
            printer.write(" -> ");
            printer.result_types(results);
        }
    }

    /// Writes what [`Self::parse_body`] reads.
    pub fn print_body(printer: &mut OpPrinter<'_>, spelled: Spelled) {
        let body = printer.field_regions(BODY)[0];
        printer.attr_dict_after("attributes", spelled);
        if !body.is_empty(printer.ir()) {
            printer.write(" ");
            printer.region(body, RegionStyle::NO_ARGUMENTS);
        }
    }
}
