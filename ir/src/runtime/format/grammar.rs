//! From a format string to its elements.

use super::{Element, typed_fields};
use crate::context::{Diagnostic, bail, ensure};
use crate::definition::{OperandSlot, TypeSlot, Verified};
use crate::runtime::OpSpec;
use crate::text::lexer::is_bare_identifier;

const PUNCTUATION: [&str; 17] =
    ["(", ")", "{", "}", "[", "]", "<", ">", ",", ":", "=", "->", "+", "-", "*", "?", "|"];

struct Grammar<'a> {
    rest: &'a str,
    op: &'a OpSpec,
}

pub(super) fn read(format: &str, op: &OpSpec) -> Result<Vec<Element>, Diagnostic> {
    let mut grammar = Grammar { rest: format, op };
    let mut elements = Vec::new();
    while !grammar.rest.trim().is_empty() {
        elements.push(if grammar.eat('(') { grammar.group()? } else { grammar.element()? });
    }
    Ok(elements)
}

impl<'a> Grammar<'a> {
    fn eat(&mut self, mark: char) -> bool {
        let Some(rest) = self.rest.trim_start().strip_prefix(mark) else { return false };
        self.rest = rest;
        true
    }

    fn expect(&mut self, mark: char) -> Verified {
        ensure!(self.eat(mark), "expected `{mark}` {}", self.place());
        Ok(())
    }

    fn place(&self) -> String {
        match self.rest.trim() {
            "" => "at the end".into(),
            rest => format!("before \"{rest}\""),
        }
    }

    fn word(&mut self) -> &'a str {
        let text = self.rest.trim_start();
        let end = text.find(|it: char| !it.is_alphanumeric() && it != '_' && it != '-').unwrap_or(text.len());
        self.rest = &text[end..];
        &text[..end]
    }

    fn group(&mut self) -> Result<Element, Diagnostic> {
        let mut elements = Vec::new();
        let mut anchors = Vec::new();
        while !self.eat(')') {
            elements.push(self.element()?);
            if self.eat('^') {
                anchors.push(elements.len() - 1);
            }
        }
        self.expect('?')?;
        let [anchor] = anchors[..] else {
            bail!("an optional group has one `^`, after the field that it depends on")
        };
        Ok(Element::Group { elements, anchor })
    }

    fn element(&mut self) -> Result<Element, Diagnostic> {
        if self.eat('`') {
            return self.literal();
        }
        if self.eat('$') {
            return self.field();
        }
        let place = self.place();
        Ok(match self.word() {
            "attr-dict" => Element::AttrDict { has_keyword: false },
            "attr-dict-with-keyword" => Element::AttrDict { has_keyword: true },
            "type" => Element::Types(self.types_after('(', ')')?),
            "functional-type" => {
                self.expect('(')?;
                Element::FunctionalType(self.types()?, self.types_after(',', ')')?)
            }
            "" => bail!("expected a literal in backticks, a `$field` or a directive {place}"),
            word => bail!("there is no directive `{word}` for a loaded op; a keyword stands in backticks"),
        })
    }

    fn literal(&mut self) -> Result<Element, Diagnostic> {
        let Some((literal, rest)) = self.rest.split_once('`') else { bail!("a backtick is not closed") };
        self.rest = rest;
        ensure!(
            PUNCTUATION.contains(&literal) || is_bare_identifier(literal.as_bytes()),
            "the literal `{literal}` is not one keyword or one punctuation mark"
        );
        Ok(Element::Literal(literal.into()))
    }

    fn field(&mut self) -> Result<Element, Diagnostic> {
        let name = self.word();
        let op = self.op;
        if let Some(index) = op.operands.iter().position(|field| field.name == name) {
            return Ok(Element::Operand(index));
        }
        if let Some(index) = op.properties.iter().position(|field| field.name == name) {
            return Ok(Element::Property(index));
        }
        match op.regions.iter().position(|field| field.name == name) {
            Some(index) => Ok(Element::Region(index)),
            None => bail!("there is no operand, property or region `{name}`"),
        }
    }

    fn types_after(&mut self, open: char, close: char) -> Result<TypeSlot, Diagnostic> {
        self.expect(open)?;
        let slot = self.types()?;
        self.expect(close).map(|()| slot)
    }

    fn types(&mut self) -> Result<TypeSlot, Diagnostic> {
        if self.eat('$') {
            let name = self.word();
            let found = typed_fields(self.op).find(|(_, field)| field.name == name);
            let Some((slot, _)) = found else { bail!("there is no operand or result `{name}`") };
            return Ok(slot);
        }
        let place = self.place();
        match self.word() {
            "operands" => Ok(OperandSlot::ALL.types()),
            "results" => Ok(TypeSlot::AllResults),
            _ => bail!("expected a `$field`, `operands` or `results` {place}"),
        }
    }
}
