//! Reads an `assemblyFormat`.

use std::iter::Peekable;
use std::vec::IntoIter;

use logos::Logos;

use super::Slot;

const MOST_DEPTH: usize = 32;

pub struct Element {
    pub node: Node,
    pub is_anchor: bool,
}

pub enum Node {
    Literal(String),
    Whitespace(String),
    /// The position of a slot.
    Field(usize),
    Directive(String, Vec<Element>),
    /// An optional group, with its other branch.
    Group(Vec<Element>, Vec<Element>),
    /// An `oilist`.
    Clauses(Vec<Vec<Element>>),
}

#[derive(Logos)]
#[logos(skip r"\s+")]
enum Lexeme {
    #[regex("`[^`]*`")]
    #[regex(r"\$[A-Za-z_][A-Za-z0-9_]*")]
    #[regex("[A-Za-z_][A-Za-z0-9_-]*")]
    #[regex(r"[()<>,:?^|]")]
    Token,
}

struct Grammar<'a> {
    tokens: Peekable<IntoIter<&'a str>>,
    slots: &'a [Slot],
}

pub fn parse(text: &str, slots: &[Slot]) -> Result<Vec<Element>, String> {
    let lexemes: Vec<_> =
        Lexeme::lexer(text).spanned().map(|(lexeme, range)| (lexeme, &text[range])).collect();
    if lexemes.iter().any(|&(_, token)| token == "custom") {
        return Err("for its `custom` directive".into());
    }
    if let Some((_, stray)) = lexemes.iter().find(|(lexeme, _)| lexeme.is_err()) {
        return Err(unexpected(stray));
    }
    let tokens: Vec<_> = lexemes.into_iter().map(|(_, token)| token).collect();
    let mut grammar = Grammar { tokens: tokens.into_iter().peekable(), slots };
    let elements = grammar.sequence(0)?;
    grammar.tokens.next().map_or(Ok(elements), |stray| Err(unexpected(stray)))
}

fn unexpected(token: &str) -> String {
    format!("where `{token}` is not understood")
}

impl Grammar<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.tokens.next_if_eq(&token).is_some()
    }

    fn expect(&mut self, token: &str) -> Result<(), String> {
        if self.eat(token) { Ok(()) } else { Err(format!("which lacks a `{token}`")) }
    }

    fn sequence(&mut self, depth: usize) -> Result<Vec<Element>, String> {
        let mut elements = Vec::new();
        while self.tokens.peek().is_some_and(|&token| token != ")" && token != "|") {
            elements.push(self.element(depth + 1)?);
        }
        Ok(elements)
    }

    fn element(&mut self, depth: usize) -> Result<Element, String> {
        let token = self
            .tokens
            .next()
            .filter(|_| depth < MOST_DEPTH)
            .ok_or("which is cut short or nested too deeply")?;
        let node = if let Some(literal) = token.strip_prefix('`') {
            literal_node(&literal[..literal.len() - 1])?
        } else if let Some(name) = token.strip_prefix('$') {
            Node::Field(
                self.slots.iter().position(|slot| slot.name == name).ok_or_else(|| unexpected(token))?,
            )
        } else if token == "(" {
            self.group(depth)?
        } else if token == "oilist" {
            self.clauses(depth)?
        } else {
            self.directive(token, depth)?
        };
        Ok(Element { node, is_anchor: self.eat("^") })
    }

    fn group(&mut self, depth: usize) -> Result<Node, String> {
        let then = self.sequence(depth)?;
        self.expect(")")?;
        let mut otherwise = Vec::new();
        if self.eat(":") {
            self.expect("(")?;
            otherwise = self.sequence(depth)?;
            self.expect(")")?;
        }
        self.expect("?")?;
        Ok(Node::Group(then, otherwise))
    }

    fn clauses(&mut self, depth: usize) -> Result<Node, String> {
        self.expect("(")?;
        let mut clauses = vec![self.sequence(depth)?];
        while self.eat("|") {
            clauses.push(self.sequence(depth)?);
        }
        self.expect(")")?;
        clauses.iter_mut().flatten().for_each(|element| element.is_anchor = false);
        Ok(Node::Clauses(clauses))
    }

    fn directive(&mut self, name: &str, depth: usize) -> Result<Node, String> {
        let counts = match name {
            "attr-dict"
            | "attr-dict-with-keyword"
            | "prop-dict"
            | "operands"
            | "results"
            | "regions"
            | "successors"
            | "params" => return Ok(Node::Directive(name.into(), Vec::new())),
            "type" | "qualified" => 1..=1,
            "functional-type" => 2..=2,
            "struct" => 1..=usize::MAX,
            _ => return Err(unexpected(name)),
        };
        self.expect("(")?;
        let mut arguments = vec![self.element(depth + 1)?];
        while self.eat(",") {
            arguments.push(self.element(depth + 1)?);
        }
        self.expect(")")?;
        if !counts.contains(&arguments.len()) || arguments.iter().any(|argument| argument.is_anchor) {
            return Err(unexpected(name));
        }
        Ok(Node::Directive(name.into(), arguments))
    }
}

fn literal_node(text: &str) -> Result<Node, String> {
    let is_punctuation = "( ) { } [ ] < > , : = -> + - * ? | / ...".split(' ').any(|mark| mark == text);
    match text {
        "" | " " => Ok(Node::Whitespace(text.into())),
        "\\n" | "\n" => Ok(Node::Whitespace("\n".into())),
        _ if is_punctuation || crate::is_keyword(text) => Ok(Node::Literal(text.into())),
        _ => Err(unexpected(text)),
    }
}
