//! Reads dense, sparse and resource constants.
//!
//! The type follows the elements. It is read first, so that they go straight into their final bytes.

use super::{Checkpoint, ParseResult, Parser};
use crate::context::attributes::{
    AttributeData, Blob, ElementFormat, ScalarFormat, elements_of_raw_data, encode_float, indices_within,
};
use crate::context::{
    Attribute, DenseElementsAttr, DiagnosticKind, RankedTensorType, ShapedType, SparseElementsAttr,
    StringAttr, Type,
};
use crate::support::{List, limits};
use crate::text::Token;
use crate::text::lexer::{skip_trivia, string_length};

/// The elements of a literal, as they are read.
struct Elements {
    format: Option<ElementFormat>,
    bytes: Vec<u8>,
    strings: Vec<StringAttr>,
    /// Where the literal starts and what it holds, if it is a hexadecimal string.
    hexadecimal: Option<(usize, Blob)>,
}

/// The sizes of nested lists, innermost first; empty for a lone value.
type ReversedShape = List<i64>;

impl Parser<'_> {
    pub(super) fn dense_elements(&mut self, ty: Option<Type>) -> ParseResult<Attribute> {
        let start = self.next.start;
        let (ty, end) = self.look_ahead_to_type(ty)?;
        let mut elements = self.no_elements(ty.element_type(self.cx), start)?;
        let expected = ty.shape(self.cx).unwrap_or_default();
        if self.at(Token::Greater) {
            if !expected.contains(&0) {
                return Err(self.error(format!("expected elements for {}", ty.display(self.cx))));
            }
        } else if let Some(shape) = self.elements_literal(&mut elements)?
            && *shape != *expected
        {
            let message = format!("the elements have the shape {shape:?}, but the type has {expected:?}");
            return Err(self.error_at(start, message));
        }
        self.expect(Token::Greater)?;
        self.rewind(end);
        Ok(self.finish_elements(elements, ty)?.0)
    }

    pub(super) fn sparse_elements(&mut self, ty: Option<Type>) -> ParseResult<Attribute> {
        let cx = self.cx;
        let start = self.next.start;
        let (ty, end) = self.look_ahead_to_type(ty)?;
        let rank = ty.rank(cx).unwrap_or_default() as i64;
        let mut indices = self.no_elements(Type::I64, start)?;
        let mut values = self.no_elements(ty.element_type(cx), start)?;
        let mut index_shape = List::from([0, rank]);
        let mut value_shape = List::from([0]);
        if !self.at(Token::Greater) {
            index_shape = self.elements_literal(&mut indices)?.unwrap_or([1, rank].into());
            self.expect(Token::Comma)?;
            value_shape = self.elements_literal(&mut values)?.unwrap_or([index_shape[0]].into());
        }
        self.expect(Token::Greater)?;
        self.rewind(end);
        let count = index_shape[0];
        if value_shape != [count] || !(index_shape == [count, rank] || (rank == 1 && index_shape == [count]))
        {
            let shapes = format!("indices of shape {index_shape:?} and values of shape {value_shape:?}");
            return Err(self.error_at(start, format!("{shapes} do not describe {}", ty.display(cx))));
        }
        let indices =
            self.finish_elements(indices, RankedTensorType::new(cx, &index_shape, Type::I64).into())?;
        let values = self
            .finish_elements(values, RankedTensorType::new(cx, &value_shape, ty.element_type(cx)).into())?;
        if !indices_within(cx, indices, ty) {
            return Err(self.error_at(start, format!("a sparse index lies outside {}", ty.display(cx))));
        }
        Ok(SparseElementsAttr::new(cx, ty, indices, values).0)
    }

    pub(super) fn dense_resource(&mut self, ty: Option<Type>) -> ParseResult<Attribute> {
        let resource = self.after_keyword(Self::resource_name)?;
        let ty = self.elements_type(ty)?;
        Ok(AttributeData::DenseResource { ty, resource }.intern(self.cx))
    }

    fn elements_type(&mut self, given: Option<Type>) -> ParseResult<ShapedType> {
        let Some(ty) = given else {
            self.expect(Token::Colon)?;
            return self.typed();
        };
        ty.cast(self.cx)
            .ok_or_else(|| self.error(format!("elements cannot have the type {}", ty.display(self.cx))))
    }

    /// Enters `keyword<`, and returns the type after the closing `>` and the place after that type.
    fn look_ahead_to_type(&mut self, given: Option<Type>) -> ParseResult<(ShapedType, Checkpoint)> {
        self.bump();
        self.expect(Token::Less)?;
        let literal = self.checkpoint();
        let bytes = self.text.as_bytes();
        let mut at = if literal.token == Token::String { literal.end } else { literal.start };
        // The closing `>` is the first one outside strings and comments.
        loop {
            at = memchr::memchr3(b'>', b'"', b'/', &bytes[at..]).map_or(bytes.len(), |length| at + length);
            at = match bytes.get(at) {
                Some(b'"') => match string_length(&bytes[at + 1..]) {
                    Ok(length) => at + 1 + length,
                    Err((offset, message)) => return Err(self.error_at(at + 1 + offset, message)),
                },
                Some(b'/') => skip_trivia(bytes, at).max(at + 1),
                Some(_) => break,
                None => return Err(self.error("expected `>` after these elements")),
            };
        }
        self.resume_at(at + 1);
        let ty = self.elements_type(given)?;
        if !ty.has_static_shape(self.cx) {
            return Err(self.error_at(at + 1, "elements literal type must have static shape"));
        }
        let end = self.checkpoint();
        self.rewind(literal);
        Ok((ty, end))
    }

    fn no_elements(&self, element: Type, offset: usize) -> ParseResult<Elements> {
        let format = ElementFormat::of(self.cx, element);
        let limit = limits::DENSE_ELEMENT_WIDTH;
        if format.is_some_and(|format| format.scalar.width() > limit) {
            return Err(self
                .error_at(offset, format!("the elements of a constant are limited to {limit} bits"))
                .with_kind(DiagnosticKind::Limit));
        }
        Ok(Elements { format, bytes: Vec::new(), strings: Vec::new(), hexadecimal: None })
    }

    /// Reads a lone value, a hexadecimal string, or nested lists, whose shape it returns.
    fn elements_literal(&mut self, elements: &mut Elements) -> ParseResult<Option<List<i64>>> {
        if self.at(Token::String) && elements.format.is_some() {
            let offset = self.next.start;
            let digits = self.hex_digits()?;
            elements.hexadecimal = Some((offset, self.blob(digits, offset)?));
            return Ok(None);
        }
        let mut shape = self.element_or_list(elements)?;
        shape.reverse();
        Ok(if shape.is_empty() { None } else { Some(shape) })
    }

    fn element_or_list(&mut self, elements: &mut Elements) -> ParseResult<ReversedShape> {
        if !self.at(Token::LSquare) {
            return self.element(elements).map(|()| List::new());
        }
        let mut inner = None;
        let members = self.nested(|parser| {
            parser.delimited(Token::LSquare, |parser| {
                let start = parser.next.start;
                let shape = parser.element_or_list(elements)?;
                if *inner.get_or_insert_with(|| shape.clone()) != shape {
                    return Err(
                        parser.error_at(start, "the members of this list do not all have the same shape")
                    );
                }
                Ok(())
            })
        })?;
        let mut shape = inner.unwrap_or_default();
        shape.push(members.len() as i64);
        Ok(shape)
    }

    fn element(&mut self, elements: &mut Elements) -> ParseResult {
        match elements.format {
            None => self.string().map(|string| elements.strings.push(string)),
            Some(format) if format.is_complex => {
                self.expect(Token::LParen)?;
                self.scalar_element(format, &mut elements.bytes)?;
                self.expect(Token::Comma)?;
                self.scalar_element(format, &mut elements.bytes)?;
                self.expect(Token::RParen)
            }
            Some(format) => self.scalar_element(format, &mut elements.bytes),
        }
    }

    fn scalar_element(&mut self, format: ElementFormat, bytes: &mut Vec<u8>) -> ParseResult {
        match format.scalar {
            ScalarFormat::Integer(integer) => {
                integer.encode(&self.integer_element(format.scalar_type, integer)?, bytes)
            }
            ScalarFormat::Float(kind) => encode_float(kind, self.float_of_kind(kind)?, bytes),
        }
        Ok(())
    }

    fn finish_elements(&self, elements: Elements, ty: ShapedType) -> ParseResult<DenseElementsAttr> {
        let Elements { format, bytes, strings, hexadecimal } = elements;
        let Some(format) = format else {
            return Ok(DenseElementsAttr::from_strings(self.cx, ty, strings));
        };
        let Some((offset, blob)) = hexadecimal else {
            return Ok(DenseElementsAttr::from_bytes(self.cx, ty, bytes));
        };
        let blob = elements_of_raw_data(blob, format, ty.element_count(self.cx)).ok_or_else(|| {
            self.error_at(
                offset,
                format!("the hexadecimal data has the wrong size for {}", ty.display(self.cx)),
            )
        })?;
        Ok(DenseElementsAttr::from_blob(self.cx, ty, blob))
    }
}
