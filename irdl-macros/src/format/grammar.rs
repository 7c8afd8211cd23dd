//! From a format's tokens to its elements.

use proc_macro2::Ident;

use super::tokens::{FormatSource, Place, Token};
use super::{Directive, Element, ElementKind, is_literal};
use crate::errors::Errors;
use crate::support::{nearest, suggestion};

/// Each directive, with the least and the most arguments that it takes.
const DIRECTIVES: [(&str, Directive, usize, usize); 24] = [
    ("attr-dict", Directive::AttrDict, 0, 0),
    ("attr-dict-with-keyword", Directive::AttrDictWithKeyword, 0, 0),
    ("prop-dict", Directive::PropDict, 0, 0),
    ("operands", Directive::Operands, 0, 0),
    ("results", Directive::Results, 0, 0),
    ("regions", Directive::Regions, 0, 0),
    ("successors", Directive::Successors, 0, 0),
    ("params", Directive::Params, 0, 0),
    ("type", Directive::Type, 1, 1),
    ("qualified", Directive::Qualified, 1, 1),
    ("ref", Directive::Ref, 1, 1),
    ("functional-type", Directive::FunctionalType, 2, 2),
    ("struct", Directive::Struct, 1, usize::MAX),
    ("typed", Directive::Typed, 1, 1),
    ("result-types", Directive::ResultTypes, 1, 1),
    ("enclosed-types", Directive::EnclosedTypes, 1, 1),
    ("either", Directive::Either, 3, 3),
    ("subscripts", Directive::Subscripts, 2, 2),
    ("map-inputs", Directive::MapInputs, 2, 2),
    ("loose-map-inputs", Directive::LooseMapInputs, 2, 2),
    ("bare-map", Directive::BareMap, 1, 1),
    ("leading-type", Directive::LeadingType, 2, 2),
    ("keyword", Directive::Keyword, 2, usize::MAX),
    ("cases", Directive::Cases, 3, 3),
];

pub(super) fn takes_arguments(word: &str) -> bool {
    word == "oilist" || DIRECTIVES.iter().any(|directive| directive.0 == word && directive.2 > 0)
}

struct Grammar<'a> {
    source: &'a FormatSource,
    position: usize,
    /// The names that each field answers to, its own first.
    fields: &'a [Vec<String>],
    /// Whether what each element means is clear, even where it has a mistake.
    is_understood: bool,
    errors: &'a mut Errors,
}

impl FormatSource {
    /// The elements, unless a mistake leaves their meaning open.
    pub fn parse(&self, fields: &[Vec<String>], errors: &mut Errors) -> Option<Vec<Element>> {
        if !self.mistakes.is_empty() {
            self.mistakes.iter().for_each(|mistake| errors.push(mistake.clone()));
            return None;
        }
        let mut grammar = Grammar { source: self, position: 0, fields, is_understood: true, errors };
        let elements = grammar.sequence().and_then(|elements| match grammar.peek() {
            None => Ok(elements),
            Some(_) => Err(grammar.stray()),
        });
        let is_understood = grammar.is_understood;
        let elements = errors.take(elements)?;
        if is_understood { Some(elements) } else { None }
    }
}

impl Grammar<'_> {
    fn peek(&self) -> Option<&Token> {
        self.source.tokens.get(self.position).map(|(token, _)| token)
    }

    fn place(&self) -> Place {
        let tokens = &self.source.tokens;
        tokens.get(self.position).or(tokens.last()).map_or(&self.source.place, |(_, place)| place).clone()
    }

    fn eat(&mut self, punctuation: char) -> bool {
        let is_there = self.peek() == Some(&Token::Punctuation(punctuation));
        if is_there {
            self.position += 1;
        }
        is_there
    }

    fn expect(&mut self, punctuation: char, purpose: &str) -> syn::Result<()> {
        if self.eat(punctuation) {
            Ok(())
        } else {
            Err(self.place().error(format!("expected `{punctuation}` {purpose}")))
        }
    }

    fn stray(&self) -> syn::Error {
        self.place().error(match self.peek() {
            Some(Token::Punctuation(stray)) => {
                format!("`{stray}` means nothing here; as part of the text it stands in quotes")
            }
            _ => "expected a literal, a `$field` or a directive".into(),
        })
    }

    fn sequence(&mut self) -> syn::Result<Vec<Element>> {
        let mut elements = Vec::new();
        while !matches!(self.peek(), None | Some(Token::Punctuation(')' | '|'))) {
            if matches!(self.peek(), Some(Token::Value(_))) {
                return Err(self.place().error("braces of the text stand in quotes, or in a string between backticks, as other literals do"));
            }
            elements.push(self.element()?);
        }
        Ok(elements)
    }

    fn element(&mut self) -> syn::Result<Element> {
        let place = self.place();
        let token = self.peek().filter(|token| !matches!(token, Token::Punctuation(other) if *other != '('));
        let token = token.cloned().ok_or_else(|| self.stray())?;
        self.position += 1;
        let mut kind = match token {
            Token::Value(value) => ElementKind::Value(self.value(&value, &place)?),
            Token::Literal(text) => self.literal(text, &place),
            Token::Variable(name) => self.variable(&name, &place),
            Token::Word(word) => self.directive(&word, &place)?,
            Token::Punctuation(_) => self.group(&place)?,
        };
        let next_place = self.place();
        let mut anchor = if self.eat('^') { Some(next_place) } else { None };
        // xDSL writes `type($name^)`.
        if let ElementKind::Directive(directive, arguments) = &mut kind
            && !matches!(directive, Directive::Ref | Directive::Struct)
            && let [only] = &mut arguments[..]
        {
            anchor = anchor.or(only.anchor.take());
        }
        if matches!(kind, ElementKind::Variable(_)) && self.at_assignment() {
            self.position += 1;
            let mut operands = self.element()?;
            anchor = anchor.or(operands.anchor.take());
            let arguments = Element { kind, place: place.clone(), anchor: None };
            kind = ElementKind::Directive(Directive::Assign, vec![arguments, operands]);
        }
        Ok(Element { kind, place, anchor })
    }

    /// Whether `= $field` comes next.
    fn at_assignment(&self) -> bool {
        matches!(
            self.source.tokens[self.position..],
            [(Token::Punctuation('='), _), (Token::Variable(_), _), ..]
        )
    }

    fn value(&self, text: &str, place: &Place) -> syn::Result<Box<syn::Expr>> {
        let expression = syn::LitStr::new(text, place.span).parse();
        expression.map_err(|_| {
            place.error("a value for a `custom` directive is a Rust expression, such as `Token::LParen`")
        })
    }

    fn literal(&mut self, text: String, place: &Place) -> ElementKind {
        if let Some(whitespace) = ["", " ", "\n"].into_iter().find(|whitespace| *whitespace == text) {
            return ElementKind::Whitespace(whitespace);
        }
        if !is_literal(&text) {
            self.errors
                .push(place.error("a literal is one keyword or one punctuation mark: split it into several"));
        }
        ElementKind::Literal(text)
    }

    fn variable(&mut self, name: &str, place: &Place) -> ElementKind {
        let by_own_name = self.fields.iter().position(|names| names[0] == name);
        let field = by_own_name
            .or_else(|| self.fields.iter().position(|names| names.iter().any(|known| known == name)));
        ElementKind::Variable(field.unwrap_or_else(|| self.unknown_field(name, place)))
    }

    /// Reports a name, and goes on with the field that was meant if the format lacks it.
    fn unknown_field(&mut self, name: &str, place: &Place) -> usize {
        let known = || self.fields.iter().map(|names| &names[0]);
        let list = || {
            format!(
                "; the fields are {}",
                known().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
            )
        };
        let remedy = suggestion(name, "$", known())
            .unwrap_or_else(|| if self.fields.is_empty() { String::new() } else { list() });
        self.errors.push(place.error(format!("there is no field `{name}`{remedy}")));
        let meant = nearest(name, known()).and_then(|meant| known().position(|known| known == meant));
        // If the format has that field elsewhere, the guess would lead to a false "twice in the format".
        // `$x` and `type($x)` are different parts, so only a mention of the same sort counts.
        let is_typed = |at: usize| at >= 2 && self.source.tokens[at - 2].0 == Token::Word("type".into());
        let repeats = |index: usize| {
            let mut others = self
                .source
                .tokens
                .iter()
                .enumerate()
                .filter(|&(at, _)| is_typed(at) == is_typed(self.position - 1));
            others.any(|(_, (token, _))| matches!(token, Token::Variable(other) if self.fields[index].contains(other)))
        };
        self.is_understood &= meant.is_some_and(|index| !repeats(index));
        meant.unwrap_or_default()
    }

    fn group(&mut self, place: &Place) -> syn::Result<ElementKind> {
        let then = self.sequence()?;
        let mut otherwise = Vec::new();
        self.expect(')', "to close the optional group")?;
        if self.eat(':') {
            self.expect('(', "to open the else-branch")?;
            otherwise = self.sequence()?;
            self.expect(')', "to close the else-branch")?;
        }
        if !self.eat('?') {
            return Err(
                place.error("an optional group ends with `)?`; parentheses of the text stand in quotes")
            );
        }
        Ok(ElementKind::Group { then, otherwise })
    }

    fn arguments(&mut self, word: &str) -> syn::Result<Vec<Element>> {
        self.expect('(', &format!("and the arguments of `{word}`"))?;
        let mut arguments = Vec::new();
        while !self.eat(')') {
            if !arguments.is_empty() {
                self.expect(',', "or `)`")?;
            }
            if word != "custom" && matches!(self.peek(), Some(Token::Value(_))) {
                return Err(self.stray());
            }
            arguments.push(self.element()?);
        }
        Ok(arguments)
    }

    fn directive(&mut self, word: &str, place: &Place) -> syn::Result<ElementKind> {
        if word == "custom" {
            return Ok(ElementKind::Custom(self.custom_path()?, self.arguments(word)?));
        }
        if word == "oilist" {
            self.expect('(', "and the clauses of `oilist`")?;
            let mut clauses = vec![self.sequence()?];
            while self.eat('|') {
                clauses.push(self.sequence()?);
            }
            self.expect(')', "to close `oilist`")?;
            return Ok(ElementKind::OiList(clauses));
        }
        let Some(&(_, directive, least, most)) = DIRECTIVES.iter().find(|directive| directive.0 == word)
        else {
            let as_field = self
                .fields
                .iter()
                .any(|names| names[0] == word)
                .then(|| format!("; write `${word}` for the field"));
            let known = DIRECTIVES.iter().map(|directive| directive.0).chain(["custom", "oilist"]);
            let remedy = as_field.or_else(|| suggestion(word, "", known));
            let remedy = remedy.unwrap_or_else(|| "; a keyword of the text stands in quotes".into());
            return Err(place.error(format!("there is no directive `{word}`{remedy}")));
        };
        let arguments = if least > 0 { self.arguments(word)? } else { Vec::new() };
        if !(least..=most).contains(&arguments.len()) {
            return Err(place.error(format!(
                "`{word}` takes {}",
                ["one argument", "two arguments", "three arguments"][least - 1]
            )));
        }
        Ok(ElementKind::Directive(directive, arguments))
    }

    fn custom_path(&mut self) -> syn::Result<syn::Path> {
        self.expect('<', "and the directive's type, as in `custom<MyList>($values)`")?;
        let mut path = syn::Path { leading_colon: None, segments: Default::default() };
        loop {
            let word = if let Some(Token::Word(word)) = self.peek() { word.as_str() } else { "" };
            let mut segment = syn::parse::Parser::parse_str(<Ident as syn::ext::IdentExt>::parse_any, word)
                .map_err(|_| self.place().error("expected the name of the directive's type"))?;
            segment.set_span(self.place().span);
            path.segments.push(segment.into());
            self.position += 1;
            if !(self.eat(':') && self.eat(':')) {
                self.expect('>', "after the directive's type")?;
                return Ok(path);
            }
        }
    }
}
