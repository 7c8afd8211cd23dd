//! Reading and writing the parameters of a type or attribute. Generated formats are straight calls to these.

use crate::context::{Attribute, Context, Type};
use crate::definition::Multiplicity;
use crate::definition::constraints::{Kind, Term};
use crate::definition::parametric::{Handle, Owner, Parameter, Schema, Values, list_of, values};
use crate::support::List;
use crate::text::{ParseResult, Parser, Printer, Token};

/// The parameters that have been read so far. They are given by their position.
pub struct ParameterReader {
    schema: &'static Schema,
    pub values: List<Option<Attribute>>,
}

impl ParameterReader {
    pub fn new(schema: &'static Schema, cx: &Context) -> Self {
        Self { schema, values: schema.parameters.iter().map(|parameter| parameter.implied(cx)).collect() }
    }

    pub fn starts(&self, parser: &Parser<'_>, index: usize, is_qualified: bool) -> bool {
        let rule = &self.schema.parameters[index].rule;
        if is_qualified && rule.kind == Kind::Attribute {
            parser.at_attribute()
        } else {
            (rule.starts)(parser)
        }
    }

    fn item(
        &self,
        parser: &mut Parser<'_>,
        parameter: &Parameter,
        is_qualified: bool,
    ) -> ParseResult<Attribute> {
        let cx = parser.context();
        let location = parser.location();
        let term = if is_qualified && parameter.rule.kind == Kind::Attribute {
            parser.attribute()?.into()
        } else {
            (parameter.rule.parse)(parser)?
        };
        parameter.check(term, cx).map_err(|error| self.schema.name_in_error(error).at(location))?;
        Ok(term.to_attribute(cx))
    }

    /// Reads one item, or for a list, one or more.
    pub fn parameter(&mut self, parser: &mut Parser<'_>, index: usize, is_qualified: bool) -> ParseResult {
        let parameter = &self.schema.parameters[index];
        self.values[index] = match parameter.multiplicity {
            Multiplicity::Variadic => list_of(
                &parser.separated(|parser| self.item(parser, parameter, is_qualified))?,
                parser.context(),
            ),
            _ => Some(self.item(parser, parameter, is_qualified)?),
        };
        Ok(())
    }

    /// Reads `a, b`, which may end once no required parameter is left.
    pub fn positional(&mut self, parser: &mut Parser<'_>, indices: &[usize]) -> ParseResult {
        let parameters = self.schema.parameters;
        let required =
            indices.iter().rposition(|&index| parameters[index].is_required()).map_or(0, |last| last + 1);
        for (position, &index) in indices.iter().enumerate() {
            let goes_on = if position == 0 {
                required > 0 || self.starts(parser, index, false)
            } else {
                parser.eat(Token::Comma)
            };
            if goes_on {
                self.parameter(parser, index, false)?;
            } else if position < required {
                return Err(parser.expected(&format!("`,` and `{}`", parameters[index].name)));
            } else {
                break;
            }
        }
        Ok(())
    }

    pub fn at_key(&self, parser: &Parser<'_>, indices: &[usize]) -> bool {
        indices.iter().any(|&index| parser.at_keyword(self.schema.parameters[index].name))
    }

    /// Reads `a = 1, b = [2, 3]`, in any order.
    pub fn keyed(&mut self, parser: &mut Parser<'_>, indices: &[usize]) -> ParseResult {
        let parameters = self.schema.parameters;
        let mut left = List::from(indices);
        let mut goes_on = parser.at(Token::BareId);
        while goes_on {
            let Some(position) = left.iter().position(|&index| parser.at_keyword(parameters[index].name))
            else {
                if self.at_key(parser, indices) {
                    return Err(parser.error(format!("`{}` is given twice", parser.spelling())));
                }
                let names: Vec<&str> = indices.iter().map(|&index| parameters[index].name).collect();
                return Err(parser.expected(&format!("one of `{}`", names.join("`, `"))));
            };
            let index = left.remove(position);
            parser.bump();
            parser.expect(Token::Equal)?;
            if parameters[index].multiplicity == Multiplicity::Variadic {
                let items = parser
                    .delimited(Token::LSquare, |parser| self.item(parser, &parameters[index], false))?;
                self.values[index] = list_of(&items, parser.context());
            } else {
                self.parameter(parser, index, false)?;
            }
            goes_on = parser.eat(Token::Comma);
        }
        match left.iter().map(|&index| &parameters[index]).find(|parameter| parameter.is_required()) {
            Some(missing) => Err(parser.expected(&format!("`{} = ...`", missing.name))),
            None => Ok(()),
        }
    }

    /// The type or attribute. One whose own type is yet to come is checked once it has it.
    pub fn finish<H: Handle>(self, cx: &Context) -> ParseResult<H> {
        let handle: H = self.schema.intern(&self.values, cx);
        if self.schema.self_type.is_none_or(|index| self.values[index].is_some()) {
            self.schema.check(handle, cx)?;
        }
        Ok(handle)
    }
}

/// The parameters of what is being printed.
pub struct ParameterWriter<'a> {
    schema: &'static Schema,
    pub values: &'a Values,
    cx: &'a Context,
}

impl<'a> ParameterWriter<'a> {
    pub fn new(schema: &'static Schema, term: impl Into<Term>, cx: &'a Context) -> Self {
        Self { schema, values: values(term, cx), cx }
    }

    /// Whether any of the parameters is there, and differs from its default.
    pub fn has(&self, indices: &[usize]) -> bool {
        indices.iter().any(|&index| self.values[index] != self.schema.parameters[index].implied(self.cx))
    }

    pub fn parameter(&self, printer: &mut Printer<'_>, index: usize, is_qualified: bool) {
        let parameter = &self.schema.parameters[index];
        printer.separated(parameter.items(&self.values[index], self.cx), |printer, &item| {
            match parameter.term(item, self.cx) {
                Term::Type(ty) if is_qualified => printer.ty(ty),
                Term::Attribute(attribute) if is_qualified => printer.attribute(attribute),
                term => (parameter.rule.print)(term, printer),
            }
        });
    }

    pub fn positional(&self, printer: &mut Printer<'_>, indices: &[usize]) {
        let count = indices.iter().rposition(|&index| self.has(&[index])).map_or(0, |last| last + 1);
        printer.separated(&indices[..count], |printer, &index| self.parameter(printer, index, false));
    }

    pub fn keyed(&self, printer: &mut Printer<'_>, indices: &[usize]) {
        printer.separated(indices.iter().filter(|&&index| self.has(&[index])), |printer, &index| {
            let Parameter { name, multiplicity, .. } = self.schema.parameters[index];
            let (open, close) = if multiplicity == Multiplicity::Variadic { ("[", "]") } else { ("", "") };
            write!(printer, "{name} = {open}");
            self.parameter(printer, index, false);
            printer.write(close);
        });
    }
}

/// The spelling where a format expects this very kind, and so can leave out its name: `<f32>`.
impl Schema {
    fn at_stripped(&self, parser: &Parser<'_>) -> bool {
        self.opening == Some(parser.spelling())
    }

    pub fn starts(&self, parser: &Parser<'_>) -> bool {
        self.at_stripped(parser) || parser.spelling().starts_with(self.sigil())
    }

    pub fn parse(&self, parser: &mut Parser<'_>) -> ParseResult<Term> {
        let location = parser.location();
        let term = match (self.owner, self.at_stripped(parser)) {
            (Owner::Type(definition), true) => parser.nested(definition.parse).map(Term::Type),
            (Owner::Type(_), false) => parser.ty().map(Term::Type),
            (Owner::Attribute(definition), true) => parser.nested(definition.parse).map(Term::Attribute),
            (Owner::Attribute(_), false) => parser.attribute().map(Term::Attribute),
        };
        term.map_err(|error| error.or_at(location))
    }

    pub fn print(&'static self, term: Term, printer: &mut Printer<'_>) {
        let start = printer.buffer.len();
        // Try the short spelling. It stands only if it starts with the token by which the parser knows it.
        if let Some(opening) = self.opening
            && self.owns(term, printer.context())
        {
            match self.owner {
                Owner::Type(definition) => (definition.print)(Type::of(term), printer),
                Owner::Attribute(definition) => (definition.print)(Attribute::of(term), printer),
            }
            let text = &printer.buffer[start..];
            let spaces = text.len() - text.trim_start().len();
            if printer.is_surveying() || text[spaces..].starts_with(opening) {
                return printer.buffer.replace_range(start..start + spaces, "");
            }
            printer.buffer.truncate(start);
        }
        match term {
            Term::Type(ty) => printer.ty(ty),
            _ => printer.attribute(term.to_attribute(printer.context())),
        }
    }
}
