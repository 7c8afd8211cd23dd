//! The tokens of a format, from Rust tokens or from a string in the spelling of ODS and xDSL.

use std::fmt::Display;
use std::ops::Range;
use std::rc::Rc;

use darling::FromMeta;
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

/// The token that a format string's `text` starts with, and its length.
fn first_token(text: &str) -> Option<(Token, usize)> {
    let is_letter = |character: char| character.is_ascii_alphabetic() || character == '_';
    let is_in_name = |character: char| is_letter(character) || character.is_ascii_digit();
    let first = text.chars().next()?;
    let rest = &text[first.len_utf8()..];
    Some(match first {
        '`' => {
            let (literal, _) = rest.split_once('`')?;
            (Token::Literal(literal.replace("\\n", "\n")), literal.len() + 2)
        }
        '"' => {
            let (value, _) = rest.split_once('"')?;
            (Token::Value(value.into()), value.len() + 2)
        }
        '$' if rest.starts_with(is_letter) => {
            let name = rest.split(|character| !is_in_name(character)).next()?;
            (Token::Variable(name.into()), name.len() + 1)
        }
        _ if is_letter(first) => {
            let word = text.split(|character| !is_in_name(character) && character != '-').next()?;
            (Token::Word(word.into()), word.len())
        }
        _ if "()<>,:?^|=".contains(first) => (Token::Punctuation(first), 1),
        _ => return None,
    })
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
        let mut rest = text.trim_start();
        while !rest.is_empty() {
            let start = text.len() - rest.len();
            let place =
                |length| Place { span: literal.span(), within: Some((text.clone(), start..start + length)) };
            let follows_variable = matches!(self.tokens.last(), Some((Token::Variable(_), _)));
            match first_token(rest) {
                Some((token, length)) if token != Token::Punctuation('=') || follows_variable => {
                    self.tokens.push((token, place(length)));
                    rest = rest[length..].trim_start();
                }
                _ => {
                    // A quote that is never closed takes all that follows.
                    let length =
                        if rest.starts_with(['`', '"']) { rest.len() } else { rest.ceil_char_boundary(1) };
                    let message = "this is no part of a format; a literal stands between backticks";
                    return self.mistakes.push(place(length).error(message));
                }
            }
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
