//! Reads numbers, strings and names.

use std::borrow::Cow;
use std::ops::Range;

use super::{ParseResult, Parser};
use crate::context::attributes::Blob;
use crate::context::{Context, DiagnosticKind, IntegerType, Signedness, StringAttr, Type};
use crate::support::number::{Integer, IntegerFormat};
use crate::support::{BigInt, FloatKind, limits};
use crate::text::Token;

/// A number whose type may not be known yet.
#[derive(Clone, Copy)]
pub(super) struct NumberLiteral<'a> {
    offset: usize,
    is_negative: bool,
    pub(super) is_float: bool,
    digits: &'a str,
}

impl<'a> NumberLiteral<'a> {
    fn digits_and_radix(self) -> (&'a str, u32) {
        self.digits.strip_prefix("0x").map_or((self.digits, 10), |digits| (digits, 16))
    }
}

/// The bytes that a well-formed string literal stands for.
fn unescape(literal: &str) -> Cow<'_, [u8]> {
    let mut rest = &literal.as_bytes()[1..literal.len() - 1];
    let mut bytes = Vec::new();
    while let Some(at) = memchr::memchr(b'\\', rest) {
        bytes.extend_from_slice(&rest[..at]);
        let digit = |index: usize| char::from(rest[at + index]).to_digit(16).unwrap_or(0) as u8;
        let (byte, length) = match rest[at + 1] {
            b'n' => (b'\n', 2),
            b't' => (b'\t', 2),
            byte @ (b'"' | b'\\') => (byte, 2),
            _ => (digit(1) << 4 | digit(2), 3),
        };
        bytes.push(byte);
        rest = &rest[at + length..];
    }
    if bytes.is_empty() {
        return rest.into();
    }
    bytes.extend_from_slice(rest);
    bytes.into()
}

/// Whether a literal may not use the sign bit to stand for a large positive number.
fn is_signed(cx: &Context, ty: Type) -> bool {
    ty.cast::<IntegerType>(cx).is_none_or(|ty| ty.signedness(cx) == Signedness::Signed)
}

impl<'a> Parser<'a> {
    pub(super) fn number_literal(&mut self, what: &str) -> ParseResult<NumberLiteral<'a>> {
        let is_negative = self.eat(Token::Minus);
        let is_float = self.at(Token::Float);
        if !is_float && !self.at(Token::Integer) {
            return Err(self.expected(what));
        }
        if self.spelling().len() > limits::LITERAL_LENGTH {
            let limit = limits::LITERAL_LENGTH;
            return Err(self
                .error(format!("the number is longer than the limit of {limit} characters"))
                .with_kind(DiagnosticKind::Limit));
        }
        Ok(NumberLiteral { offset: self.next.start, is_negative, is_float, digits: self.bump() })
    }

    fn magnitude(&self, literal: NumberLiteral<'_>) -> ParseResult<Integer> {
        if literal.is_float {
            return Err(self.error_at(literal.offset, "expected an integer, found a floating point literal"));
        }
        let (digits, radix) = literal.digits_and_radix();
        if let Ok(value) = i64::from_str_radix(digits, radix) {
            return Ok(Integer::Small(value));
        }
        let limit = limits::INTEGER_LITERAL_BITS;
        BigInt::parse_bytes(digits.as_bytes(), radix)
            .filter(|value| value.bits() <= limit)
            .map(Integer::from)
            .ok_or_else(|| {
                self.error_at(literal.offset, format!("the integer exceeds the limit of {limit} bits"))
                    .with_kind(DiagnosticKind::Limit)
            })
    }

    /// The value of a literal in an integer or index type.
    pub(super) fn integer_value(
        &self,
        literal: NumberLiteral<'_>,
        ty: Type,
        format: IntegerFormat,
    ) -> ParseResult<Integer> {
        let magnitude = self.magnitude(literal)?;
        let bits = magnitude.magnitude_bits();
        let width = u64::from(format.width);
        let out_of_range = || {
            self.error_at(
                literal.offset,
                format!("integer constant out of range for {}", ty.display(self.cx)),
            )
        };
        if bits > width || (literal.is_negative && format.is_unsigned) {
            return Err(out_of_range());
        }
        let written = if literal.is_negative { magnitude.negated() } else { magnitude };
        let value = format.wrap(written);
        // A signless type takes either reading of its bits: `200 : i8` is `-56 : i8`.
        let fits = if literal.is_negative {
            value.is_negative()
        } else {
            !value.is_negative() || !is_signed(self.cx, ty)
        };
        if fits { Ok(value) } else { Err(out_of_range()) }
    }

    /// The bit pattern of a decimal literal with a point, or of a hexadecimal one.
    pub(super) fn float_bits(&self, literal: NumberLiteral<'_>, kind: FloatKind) -> ParseResult<u128> {
        let error = |message: &str| self.error_at(literal.offset, message);
        match literal.digits_and_radix() {
            _ if literal.is_negative && !kind.is_signed() => {
                Err(error(&format!("{} has no negative numbers", kind.name())))
            }
            (digits, _) if literal.is_float => kind
                .parse_decimal(literal.is_negative, digits)
                .ok_or_else(|| error("invalid floating point literal")),
            (_, 10) => Err(error("unexpected decimal integer literal for a floating point value")
                .help("add a trailing dot to make the literal a float")),
            _ if literal.is_negative => {
                Err(error("hexadecimal float literal should not have a leading minus"))
            }
            (digits, radix) => u128::from_str_radix(digits, radix)
                .ok()
                .filter(|bits| u128::BITS - bits.leading_zeros() <= kind.width())
                .ok_or_else(|| {
                    error(&format!("hexadecimal float constant out of range for {}", kind.name()))
                }),
        }
    }

    /// Whether an integer, perhaps negative, comes next.
    pub fn at_integer(&self) -> bool {
        self.at(Token::Integer) || self.at(Token::Minus)
    }

    /// Reads a signed integer of 64 bits.
    pub fn integer(&mut self) -> ParseResult<i64> {
        if self.at(Token::Integer)
            && let Ok(value) = self.spelling().parse()
        {
            self.bump();
            return Ok(value);
        }
        let literal = self.number_literal("an integer")?;
        let magnitude = self.magnitude(literal)?;
        let value = if literal.is_negative { magnitude.negated() } else { magnitude };
        value
            .as_i64()
            .ok_or_else(|| self.error_at(literal.offset, "integer value too large for 64 signed bits"))
    }

    /// Reads an integer that must fit `T`; `what` names it in errors.
    pub fn integer_as<T: TryFrom<i64>>(&mut self, what: &str) -> ParseResult<T> {
        if !self.at_integer() {
            return Err(self.expected(what));
        }
        let start = self.next.start;
        T::try_from(self.integer()?)
            .map_err(|_| self.error_at(start, format!("the integer is out of range for {what}")))
    }

    /// Reads an `f64`: a decimal with a point, or a hexadecimal bit pattern.
    pub fn float(&mut self) -> ParseResult<f64> {
        Ok(f64::from_bits(self.float_of_kind(FloatKind::F64)? as u64))
    }

    /// Reads a float of any format, as its bit pattern.
    pub fn float_of_kind(&mut self, kind: FloatKind) -> ParseResult<u128> {
        let literal = self.number_literal("a floating point literal")?;
        self.float_bits(literal, kind)
    }

    /// Reads a quoted string without interning it.
    pub fn string_bytes(&mut self) -> ParseResult<Cow<'a, [u8]>> {
        if self.at(Token::String) { Ok(unescape(self.bump())) } else { Err(self.expected("a string")) }
    }

    /// Reads a quoted string.
    pub fn string(&mut self) -> ParseResult<StringAttr> {
        Ok(StringAttr::from_bytes(self.cx, &self.string_bytes()?))
    }

    /// Reads a bare identifier or a quoted string; `what` names it in errors.
    pub fn keyword_or_string(&mut self, what: &str) -> ParseResult<StringAttr> {
        match self.peek() {
            Token::BareId => Ok(StringAttr::new(self.cx, self.bump())),
            Token::String => self.string(),
            _ => Err(self.expected(what)),
        }
    }

    /// Reads `@name` or `@"name"`.
    pub fn symbol_name(&mut self) -> ParseResult<StringAttr> {
        if !self.at(Token::SymbolId) {
            return Err(self.expected(Token::SymbolId.description()));
        }
        let name = &self.bump()[1..];
        let bytes = if name.starts_with('"') { unescape(name) } else { name.as_bytes().into() };
        Ok(StringAttr::from_bytes(self.cx, &bytes))
    }

    /// Reads `"0x..."`, and returns where the digits are.
    pub(super) fn hex_digits(&mut self) -> ParseResult<Range<usize>> {
        let digits = self.next.start + "\"0x".len()..self.next.end.saturating_sub(1);
        if !self.at(Token::String) || !self.spelling().starts_with("\"0x") {
            return Err(self.expected("a string of hexadecimal digits that starts with `0x`"));
        }
        self.bump();
        Ok(digits)
    }

    /// The bytes that some digits of the string at `offset` stand for.
    pub(super) fn blob(&self, digits: Range<usize>, offset: usize) -> ParseResult<Blob> {
        Blob::from_hexadecimal(&self.cx.source(self.source).text, digits)
            .ok_or_else(|| self.error_at(offset, "expected pairs of hexadecimal digits after `0x`"))
    }
}
