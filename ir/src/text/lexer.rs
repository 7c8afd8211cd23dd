//! Splits text into tokens.

use logos::{Lexer, Logos};

/// The kind of a token. Keywords and type names such as `i32` are bare identifiers.
#[derive(Logos, Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum Token {
    /// The end of the input.
    Eof,
    /// `name`
    #[regex(r"[a-zA-Z_][a-zA-Z0-9_$.]*")]
    BareId,
    /// `%name`
    #[regex(r"%([0-9]+|[a-zA-Z_$.\-][a-zA-Z0-9_$.\-]*)")]
    ValueId,
    /// `^name`
    #[regex(r"\^([0-9]+|[a-zA-Z_$.\-][a-zA-Z0-9_$.\-]*)")]
    BlockId,
    /// `@name` or `@"name"`
    #[regex(r"@[a-zA-Z_][a-zA-Z0-9_$.]*")]
    #[token("@\"", finish_string)]
    SymbolId,
    /// `#name`
    #[regex(r"#([0-9]+|[a-zA-Z_$.\-][a-zA-Z0-9_$.\-]*)")]
    HashId,
    /// `!name`
    #[regex(r"!([0-9]+|[a-zA-Z_$.\-][a-zA-Z0-9_$.\-]*)")]
    BangId,
    /// `42` or `0x2A`
    #[regex(r"[0-9]+|0x[0-9a-fA-F]+")]
    Integer,
    /// `1.5e3`
    #[regex(r"[0-9]+\.[0-9]*([eE][+\-]?[0-9]+)?")]
    Float,
    /// `"text"`
    #[token("\"", finish_string)]
    String,
    /// `(`
    LParen,
    /// `)`
    RParen,
    /// `{`
    #[token("{")]
    LBrace,
    /// `}`
    RBrace,
    /// `[`
    LSquare,
    /// `]`
    RSquare,
    /// `<`
    Less,
    /// `>`
    Greater,
    /// `,`
    Comma,
    /// `:`
    Colon,
    /// `=`
    Equal,
    /// `->`
    #[token("->")]
    Arrow,
    /// `+`
    #[token("+")]
    Plus,
    /// `-`
    #[token("-")]
    Minus,
    /// `*`
    #[token("*")]
    Star,
    /// `?`
    #[token("?")]
    Question,
    /// `|`
    #[token("|")]
    Bar,
    /// `/`
    #[token("/")]
    Slash,
    /// `...`
    #[token("...")]
    Ellipsis,
    /// `{-#`
    #[token("{-#")]
    MetadataBegin,
    /// `#-}`
    #[token("#-}")]
    MetadataEnd,
    /// Text that is no token.
    Error,
}

impl Token {
    /// The token in words, for error messages.
    pub fn description(self) -> &'static str {
        match self {
            Self::Eof => "the end of the input",
            Self::BareId => "an identifier",
            Self::ValueId => "a value such as `%0`",
            Self::BlockId => "a block such as `^bb0`",
            Self::SymbolId => "a symbol such as `@name`",
            Self::HashId => "a name that starts with `#`",
            Self::BangId => "a name that starts with `!`",
            Self::Integer => "an integer",
            Self::Float => "a float",
            Self::String => "a string",
            Self::LParen => "`(`",
            Self::RParen => "`)`",
            Self::LBrace => "`{`",
            Self::RBrace => "`}`",
            Self::LSquare => "`[`",
            Self::RSquare => "`]`",
            Self::Less => "`<`",
            Self::Greater => "`>`",
            Self::Comma => "`,`",
            Self::Colon => "`:`",
            Self::Equal => "`=`",
            Self::Arrow => "`->`",
            Self::Plus => "`+`",
            Self::Minus => "`-`",
            Self::Star => "`*`",
            Self::Question => "`?`",
            Self::Bar => "`|`",
            Self::Slash => "`/`",
            Self::Ellipsis => "`...`",
            Self::MetadataBegin => "`{-#`",
            Self::MetadataEnd => "`#-}`",
            Self::Error => "an invalid token",
        }
    }
}

fn finish_string(lexer: &mut Lexer<'_, Token>) -> bool {
    string_length(lexer.remainder().as_bytes()).map(|length| lexer.bump(length)).is_ok()
}

/// The length of a string after its opening quote, with the closing one; or where and why it is malformed.
pub(super) fn string_length(bytes: &[u8]) -> Result<usize, (usize, &'static str)> {
    let mut at = 0;
    loop {
        // A long string is searched in windows, so that the second search finds the text still in the cache.
        let rest = &bytes[at..bytes.len().min(at + (16 << 10))];
        let plain = memchr::memchr3(b'"', b'\\', b'\n', rest).unwrap_or(rest.len());
        let plain = memchr::memchr(b'\r', &rest[..plain]).unwrap_or(plain);
        at += plain;
        at += match bytes[at..] {
            [_, ..] if plain == rest.len() => 0,
            [b'"', ..] => return Ok(at + 1),
            [b'\\', b'"' | b'\\' | b'n' | b't', ..] => 2,
            [b'\\', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => 3,
            [b'\\', ..] => return Err((at, "unknown escape in string literal")),
            _ => return Err((at, "expected `\"` to end the string literal on this line")),
        };
    }
}

/// The first offset from `at` that is neither white space nor in a comment.
#[inline]
pub(super) fn skip_trivia(bytes: &[u8], mut at: usize) -> usize {
    loop {
        match bytes.get(at) {
            Some(b' ' | b'\n' | b'\t' | b'\r' | 0) => at += 1,
            Some(b'/') if bytes.get(at + 1) == Some(&b'/') => {
                at = memchr::memchr2(b'\n', b'\r', &bytes[at..]).map_or(bytes.len(), |length| at + length);
            }
            _ => return at,
        }
    }
}

/// The token that is this byte alone. Half of all tokens are, and are not worth starting the lexer for.
#[inline(always)]
pub(super) fn punctuation(byte: u8) -> Option<Token> {
    Some(match byte {
        b'(' => Token::LParen,
        b')' => Token::RParen,
        b'}' => Token::RBrace,
        b'[' => Token::LSquare,
        b']' => Token::RSquare,
        b'<' => Token::Less,
        b'>' => Token::Greater,
        b',' => Token::Comma,
        b':' => Token::Colon,
        b'=' => Token::Equal,
        _ => return None,
    })
}

/// The token that starts at `offset`, and its length.
#[inline(always)]
pub(super) fn token_at(text: &str, offset: usize) -> (Token, usize) {
    if let Some(token) = text.as_bytes().get(offset).and_then(|&byte| punctuation(byte)) {
        return (token, 1);
    }
    let text = &text[offset..];
    let mut lexer = Token::lexer(text);
    match lexer.next() {
        Some(Ok(token)) => (token, lexer.span().end),
        Some(Err(())) => (Token::Error, text.ceil_char_boundary(1)),
        None => (Token::Eof, 0),
    }
}

/// Whether `name` can be written without quotes.
pub(crate) fn is_bare_identifier(name: &[u8]) -> bool {
    matches!(name.first(), Some(b'a'..=b'z' | b'A'..=b'Z' | b'_'))
        && name.iter().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.'))
}

/// The length of the bracketed group that `bytes` starts with; or where and why it is malformed.
pub(super) fn balanced_length(bytes: &[u8]) -> Result<usize, (usize, &'static str)> {
    let mut closers = smallvec::SmallVec::<[u8; 16]>::new();
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        at += 1;
        match byte {
            b'<' => closers.push(b'>'),
            b'(' => closers.push(b')'),
            b'[' => closers.push(b']'),
            b'{' => closers.push(b'}'),
            b'-' if bytes.get(at) == Some(&b'>') => at += 1,
            b'"' => at += string_length(&bytes[at..]).map_err(|(offset, why)| (at + offset, why))?,
            b'>' | b')' | b']' | b'}' if closers.pop() != Some(byte) => {
                return Err((at - 1, "unbalanced bracket"));
            }
            _ if closers.is_empty() => return Ok(at),
            _ => {}
        }
    }
    Err((0, "this bracket is never closed"))
}
