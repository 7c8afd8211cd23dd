//! Splits text into tokens.

/// The kind of a token. Keywords and type names such as `i32` are bare identifiers.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum Token {
    /// The end of the input.
    Eof,
    /// `name`
    BareId,
    /// `%name`
    ValueId,
    /// `^name`
    BlockId,
    /// `@name` or `@"name"`
    SymbolId,
    /// `#name`
    HashId,
    /// `!name`
    BangId,
    /// `42` or `0x2A`
    Integer,
    /// `1.5e3`
    Float,
    /// `"text"`
    String,
    /// `(`
    LParen,
    /// `)`
    RParen,
    /// `{`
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
    Arrow,
    /// `+`
    Plus,
    /// `-`
    Minus,
    /// `*`
    Star,
    /// `?`
    Question,
    /// `|`
    Bar,
    /// `/`
    Slash,
    /// `...`
    Ellipsis,
    /// `{-#`
    MetadataBegin,
    /// `#-}`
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

/// The token that is this byte alone. Half of all tokens are, so they are looked for first.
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
    longer_token(text.as_bytes()).unwrap_or_else(|| (Token::Error, text.ceil_char_boundary(1)))
}

/// The longest token that `bytes` starts with, other than [`punctuation`], and its length.
#[inline(always)]
fn longer_token(bytes: &[u8]) -> Option<(Token, usize)> {
    Some(match bytes {
        [] => (Token::Eof, 0),
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => (Token::BareId, skip(bytes, 1, &IN_BARE_ID)),
        [b'%', ..] => (Token::ValueId, suffix_end(bytes)?),
        [b'^', ..] => (Token::BlockId, suffix_end(bytes)?),
        [b'!', ..] => (Token::BangId, suffix_end(bytes)?),
        [b'#', b'-', b'}', ..] => (Token::MetadataEnd, 3),
        [b'#', ..] => (Token::HashId, suffix_end(bytes)?),
        [b'@', b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => (Token::SymbolId, skip(bytes, 2, &IN_BARE_ID)),
        [b'@', b'"', rest @ ..] => (Token::SymbolId, 2 + string_length(rest).ok()?),
        [b'"', rest @ ..] => (Token::String, 1 + string_length(rest).ok()?),
        [b'0'..=b'9', ..] => number(bytes),
        [b'{', b'-', b'#', ..] => (Token::MetadataBegin, 3),
        [b'{', ..] => (Token::LBrace, 1),
        [b'-', b'>', ..] => (Token::Arrow, 2),
        [b'-', ..] => (Token::Minus, 1),
        [b'+', ..] => (Token::Plus, 1),
        [b'*', ..] => (Token::Star, 1),
        [b'?', ..] => (Token::Question, 1),
        [b'|', ..] => (Token::Bar, 1),
        [b'/', ..] => (Token::Slash, 1),
        [b'.', b'.', b'.', ..] => (Token::Ellipsis, 3),
        _ => return None,
    })
}

/// A set of bytes, in which one is found by a single load.
type ByteSet = [bool; 256];

const fn byte_set(mut members: &[u8]) -> ByteSet {
    let mut set = [false; 256];
    while let [member, rest @ ..] = members {
        set[*member as usize] = true;
        members = rest;
    }
    set
}

static DIGITS: ByteSet = byte_set(b"0123456789");
static HEX_DIGITS: ByteSet = byte_set(b"0123456789abcdefABCDEF");
static IN_BARE_ID: ByteSet = byte_set(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$.");
static IN_SUFFIX: ByteSet = byte_set(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$.-");

/// The first offset from `at` whose byte is not in the `set`.
#[inline(always)]
fn skip(bytes: &[u8], at: usize, set: &ByteSet) -> usize {
    let rest = bytes.get(at..).unwrap_or_default();
    at + rest.iter().position(|&byte| !set[usize::from(byte)]).unwrap_or(rest.len())
}

/// Where the name after a sigil such as `%` ends. One that starts with a digit has only digits.
#[inline(always)]
pub(super) fn suffix_end(bytes: &[u8]) -> Option<usize> {
    let set = if bytes.get(1)?.is_ascii_digit() { &DIGITS } else { &IN_SUFFIX };
    let end = skip(bytes, 1, set);
    if end > 1 { Some(end) } else { None }
}

/// Whether the byte may stand in the name after a sigil.
#[inline]
pub(super) fn is_in_suffix(byte: u8) -> bool {
    IN_SUFFIX[usize::from(byte)]
}

/// The integer or float that `bytes` starts with. An `x` or an `e` is part of it only if a digit follows.
#[inline(always)]
fn number(bytes: &[u8]) -> (Token, usize) {
    if let [b'0', b'x', digit, ..] = bytes
        && digit.is_ascii_hexdigit()
    {
        return (Token::Integer, skip(bytes, 3, &HEX_DIGITS));
    }
    let point = skip(bytes, 1, &DIGITS);
    if bytes.get(point) != Some(&b'.') {
        return (Token::Integer, point);
    }
    let exponent = skip(bytes, point + 1, &DIGITS);
    let end = match bytes[exponent..] {
        [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => {
            skip(bytes, exponent + 2, &DIGITS)
        }
        _ => exponent,
    };
    (Token::Float, end)
}

/// Whether `name` can be written without quotes.
pub(crate) fn is_bare_identifier(name: &[u8]) -> bool {
    matches!(name.first(), Some(b'a'..=b'z' | b'A'..=b'Z' | b'_'))
        && name.iter().all(|&byte| IN_BARE_ID[usize::from(byte)])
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

#[cfg(test)]
mod tests {
    use super::Token::*;
    use super::token_at;

    #[test]
    fn takes_the_longest_token() {
        for (text, token, taken) in [
            ("a.b$c-d", BareId, "a.b$c"),
            ("%-a.1 ", ValueId, "%-a.1"),
            ("%12ab", ValueId, "%12"),
            ("% a", Error, "%"),
            ("#-}", MetadataEnd, "#-}"),
            ("#-a}", HashId, "#-a"),
            ("{-x", LBrace, "{"),
            ("@a-b", SymbolId, "@a"),
            ("@\"a\\\"\"b", SymbolId, "@\"a\\\"\""),
            ("@1", Error, "@"),
            ("\"open", Error, "\""),
            ("0xf32", Integer, "0xf32"),
            ("0xi8", Integer, "0"),
            ("00x1", Integer, "00"),
            ("1e3", Integer, "1"),
            ("1.e-3x", Float, "1.e-3"),
            ("1.5e+", Float, "1.5"),
            ("..", Error, "."),
            ("éa", Error, "é"),
            ("", Eof, ""),
        ] {
            assert_eq!(token_at(text, 0), (token, taken.len()), "{text}");
        }
    }
}
