//! The tokens of a format, from Rust tokens or from a string in the spelling of ODS and xDSL.

use std::fmt::Display;
use std::ops::Range;
use std::rc::Rc;

use darling::FromMeta;
use logos::Logos;
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Lit, LitStr, Meta};

/// Where in a format something stands.
#[derive(Clone)]
pub struct Place {
    pub span: Span,
    /// The string and the bytes in it, since stable Rust has no span for a part of a literal.
    within: Option<(Rc<str>, Range<usize>)>,
}

impl Place {
    fn of(span: Span) -> Self {
        Self { span, within: None }
    }

    pub fn error(&self, message: impl Display) -> syn::Error {
        let Some((text, range)) = &self.within else { return syn::Error::new(self.span, message) };
        let start = text[..range.start].rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[start..].lines().next().unwrap_or_default();
        let indentation = line.len() - line.trim_start().len();
        let padding = " ".repeat(text[start..range.start].chars().count().saturating_sub(indentation));
        let carets =
            "^".repeat(text[range.clone()].lines().next().unwrap_or_default().chars().count().max(1));
        syn::Error::new(self.span, format!("{message}\n  {}\n  {padding}{carets}", line.trim()))
    }
}

#[derive(Clone, PartialEq)]
pub(super) enum Token {
    Literal(String),
    Variable(String),
    /// A word, with any hyphens in it.
    Word(String),
    Punctuation(char),
    /// The text of a Rust expression.
    Value(String),
}

#[derive(Logos)]
#[logos(skip r"\s+")]
enum Lexeme {
    #[regex("`[^`]*`")]
    Literal,
    #[regex(r"\$[A-Za-z_][A-Za-z0-9_]*")]
    Variable,
    #[regex("[A-Za-z_][A-Za-z0-9_-]*")]
    Word,
    #[regex(r"[()<>,:?^|]")]
    Punctuation,
    #[token("=")]
    Equals,
    #[regex(r#""[^"]*""#)]
    Value,
}

/// `format(tokens)` or `format = "string"`.
#[derive(Clone)]
pub struct FormatSource {
    pub(super) tokens: Vec<(Token, Place)>,
    /// The option's name, for mistakes of the whole format.
    pub place: Place,
    pub(super) mistakes: Vec<syn::Error>,
}

impl FromMeta for FormatSource {
    fn from_meta(meta: &Meta) -> darling::Result<Self> {
        let mut source =
            Self { tokens: Vec::new(), place: Place::of(meta.path().span()), mistakes: Vec::new() };
        match meta {
            Meta::List(list) => source.push_rust(list.tokens.clone()),
            _ => source.push_string(&LitStr::from_meta(meta)?),
        }
        Ok(source)
    }
}

impl FormatSource {
    fn push_string(&mut self, literal: &LitStr) {
        let text: Rc<str> = literal.value().into();
        for (lexeme, range) in Lexeme::lexer(&text).spanned() {
            let spelling = &text[range.clone()];
            let place = Place { span: literal.span(), within: Some((text.clone(), range)) };
            let token = match lexeme {
                Ok(Lexeme::Literal) => Token::Literal(spelling.trim_matches('`').replace("\\n", "\n")),
                Ok(Lexeme::Variable) => Token::Variable(spelling[1..].into()),
                Ok(Lexeme::Word) => Token::Word(spelling.into()),
                Ok(Lexeme::Punctuation) => Token::Punctuation(spelling.chars().next().unwrap_or_default()),
                Ok(Lexeme::Value) => Token::Value(spelling.trim_matches('"').into()),
                Ok(Lexeme::Equals) if matches!(self.tokens.last(), Some((Token::Variable(_), _))) => {
                    Token::Punctuation('=')
                }
                Ok(Lexeme::Equals) | Err(()) => {
                    return self.mistakes.push(
                        place.error("this is no part of a format; a literal stands between backticks"),
                    );
                }
            };
            self.tokens.push((token, place));
        }
    }

    fn push_rust(&mut self, stream: TokenStream) {
        for tree in stream {
            let place = Place::of(tree.span());
            let token = match tree {
                TokenTree::Group(group) if group.delimiter() == Delimiter::Parenthesis => {
                    self.tokens.push((Token::Punctuation('('), Place::of(group.span_open())));
                    self.push_rust(group.stream());
                    self.tokens.push((Token::Punctuation(')'), Place::of(group.span_close())));
                    continue;
                }
                TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                    self.push_rust(group.stream());
                    continue;
                }
                TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                    Token::Value(group.stream().to_string())
                }
                TokenTree::Group(_) => {
                    self.mistakes.push(
                        place.error("brackets of the text stand in quotes, as in `\"[\" $indices \"]\"`"),
                    );
                    continue;
                }
                TokenTree::Literal(literal) => match Lit::new(literal) {
                    Lit::Str(text) => Token::Literal(text.value()),
                    _ => {
                        self.mistakes
                            .push(place.error("a literal is a keyword or punctuation in double quotes"));
                        continue;
                    }
                },
                TokenTree::Punct(punctuation) => Token::Punctuation(punctuation.as_char()),
                TokenTree::Ident(word) => match &mut self.tokens[..] {
                    [.., (Token::Punctuation('$'), _)] => {
                        self.tokens.pop();
                        Token::Variable(word.unraw().to_string())
                    }
                    [.., (Token::Word(start), _), (Token::Punctuation('-'), _)] => {
                        *start = format!("{start}-{word}");
                        self.tokens.pop();
                        continue;
                    }
                    _ => Token::Word(word.to_string()),
                },
            };
            self.tokens.push((token, place));
        }
    }

    /// Replaces each variable for which there is a `piece` by the tokens of that.
    pub fn substitute<'a>(&mut self, piece: impl Fn(&str) -> Option<&'a Self>) {
        for (token, place) in std::mem::take(&mut self.tokens) {
            match if let Token::Variable(name) = &token { piece(name) } else { None } {
                Some(piece) => {
                    self.tokens.extend(piece.tokens.iter().map(|it| (it.0.clone(), place.clone())))
                }
                None => self.tokens.push((token, place)),
            }
        }
    }

    /// Whether the format has `$name`, in just this spelling.
    pub fn has_variable(&self, name: &str) -> bool {
        self.tokens.iter().any(|(token, _)| matches!(token, Token::Variable(variable) if variable == name))
    }

    /// The format on one line, as ODS spells it.
    pub fn text(&self) -> String {
        let mut text = String::new();
        let mut previous = &Token::Punctuation('(');
        for (token, _) in &self.tokens {
            let is_attached = match (previous, token) {
                (Token::Punctuation('(' | '<'), _)
                | (_, Token::Punctuation(')' | '<' | '>' | ',' | '?' | '^')) => true,
                (Token::Word(word), Token::Punctuation('(')) => super::grammar::takes_arguments(word),
                (Token::Punctuation('>'), _) => true,
                _ => false,
            };
            text += if is_attached { "" } else { " " };
            text += &match token {
                Token::Literal(literal) => format!("`{}`", literal.escape_default()),
                Token::Variable(name) => format!("${name}"),
                Token::Word(word) => word.clone(),
                Token::Value(value) => format!("\"{}\"", value.replace(" :: ", "::")),
                Token::Punctuation(punctuation) => punctuation.to_string(),
            };
            previous = token;
        }
        text
    }
}
