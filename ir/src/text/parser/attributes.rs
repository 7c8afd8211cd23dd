//! Reads attributes, apart from elements, affine structures and locations.

use super::{ParseResult, Parser};
use crate::context::attributes::{ArrayValues, ScalarFormat};
use crate::context::{
    ArrayAttr, Attribute, AttributeView, DYNAMIC, DenseArrayAttr, DictionaryAttr, DistinctAttr, FloatAttr,
    IntegerAttr, StridedLayoutAttr, StringAttr, SymbolRefAttr, Type, TypeAttr,
};
use crate::support::List;
use crate::support::number::{Integer, IntegerFormat};
use crate::text::Token;

const ATTRIBUTE_KEYWORDS: [&str; 12] = [
    "true",
    "false",
    "unit",
    "dense",
    "array",
    "affine_map",
    "affine_set",
    "strided",
    "dense_resource",
    "sparse",
    "distinct",
    "loc",
];

impl Parser<'_> {
    /// Whether an attribute comes next.
    pub fn at_attribute(&self) -> bool {
        use Token::{BareId, Float, HashId, Integer, LBrace, LSquare, Minus, String, SymbolId};
        match self.peek() {
            Integer | Float | Minus | String | SymbolId | HashId | LSquare | LBrace => true,
            BareId if ATTRIBUTE_KEYWORDS.contains(&self.spelling()) => true,
            _ => self.at_type(),
        }
    }

    /// Reads an attribute.
    pub fn attribute(&mut self) -> ParseResult<Attribute> {
        self.attribute_with(None)
    }

    /// Reads an attribute whose literal takes the type `ty`, with no `: type` after it.
    pub fn attribute_of_type(&mut self, ty: Type) -> ParseResult<Attribute> {
        self.attribute_with(Some(ty))
    }

    /// Reads an attribute, which must be of the kind `V`.
    pub fn attribute_as<V: AttributeView>(&mut self) -> ParseResult<V> {
        let start = self.next.start;
        let attribute = self.attribute()?;
        attribute.cast(self.cx).ok_or_else(|| {
            self.error_at(start, format!("expected {}, found {}", V::DESCRIPTION, attribute.display(self.cx)))
        })
    }

    fn attribute_with(&mut self, ty: Option<Type>) -> ParseResult<Attribute> {
        let parse: fn(&mut Self, Option<Type>) -> ParseResult<Attribute> = match self.peek() {
            Token::HashId => return self.alias_or_dialect_attribute(ty),
            Token::Integer | Token::Float | Token::Minus => Self::number_attribute,
            Token::String => Self::string_attribute,
            Token::SymbolId => |parser, _| parser.symbol_reference().map(Attribute::from),
            Token::LBrace => |parser, _| parser.dictionary().map(Attribute::from),
            Token::LSquare => |parser, _| {
                Ok(ArrayAttr::new(parser.cx, &parser.delimited(Token::LSquare, Self::attribute)?).0)
            },
            _ => match self.spelling() {
                "true" | "false" => return Ok(Attribute::from_bool(self.bump() == "true")),
                "unit" => return self.expect(Token::BareId).map(|()| Attribute::UNIT),
                "dense" => Self::dense_elements,
                "sparse" => Self::sparse_elements,
                "dense_resource" => Self::dense_resource,
                "array" => |parser, _| parser.after_keyword(Self::dense_array_body),
                "strided" => |parser, _| parser.after_keyword(Self::strided_layout_body),
                "affine_map" => |parser, _| parser.after_keyword(Self::affine_map_body).map(Attribute::from),
                "affine_set" => |parser, _| parser.after_keyword(Self::integer_set_body).map(Attribute::from),
                "distinct" => |parser, _| parser.distinct_attribute(),
                "loc" => return self.location_attribute().map(Attribute::from),
                _ => return self.type_attribute(),
            },
        };
        self.nested(|parser| parse(parser, ty))
    }

    /// Skips a keyword and reads `<body>`.
    pub(super) fn after_keyword<T>(
        &mut self,
        body: impl FnOnce(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<T> {
        self.bump();
        self.angled(body)
    }

    /// The type that was given, or else the one after a colon, if there is one.
    pub(super) fn given_or_trailing_type(&mut self, given: Option<Type>) -> ParseResult<Option<Type>> {
        if given.is_none() && self.eat(Token::Colon) { self.ty().map(Some) } else { Ok(given) }
    }

    fn type_attribute(&mut self) -> ParseResult<Attribute> {
        if !self.at_type() {
            return Err(self.expected("an attribute value").suggest(self.spelling(), ATTRIBUTE_KEYWORDS));
        }
        Ok(TypeAttr::new(self.cx, self.ty()?).0)
    }

    fn number_attribute(&mut self, ty: Option<Type>) -> ParseResult<Attribute> {
        let start = self.next.start;
        let literal = self.number_literal("an integer or floating point literal")?;
        let ty =
            self.given_or_trailing_type(ty)?.unwrap_or(if literal.is_float { Type::F64 } else { Type::I64 });
        match ScalarFormat::of(self.cx, ty) {
            Some(ScalarFormat::Float(kind)) => {
                Ok(FloatAttr::from_bits(self.cx, ty, self.float_bits(literal, kind)?).0)
            }
            Some(ScalarFormat::Integer(format)) => {
                Ok(IntegerAttr::from_integer(self.cx, ty, self.integer_value(literal, ty, format)?).0)
            }
            None => {
                Err(self.error_at(start, format!("a number cannot have the type {}", ty.display(self.cx))))
            }
        }
    }

    fn string_attribute(&mut self, ty: Option<Type>) -> ParseResult<Attribute> {
        let bytes = self.string_bytes()?;
        Ok(StringAttr::with_type(self.cx, &bytes, self.given_or_trailing_type(ty)?.unwrap_or(Type::NONE)).0)
    }

    /// Reads `@root` or `@root::@nested`.
    pub fn symbol_reference(&mut self) -> ParseResult<SymbolRefAttr> {
        let root = self.symbol_name()?;
        let mut nested = List::new();
        loop {
            let checkpoint = self.checkpoint();
            if !(self.eat(Token::Colon) && self.eat(Token::Colon)) {
                self.rewind(checkpoint);
                return Ok(SymbolRefAttr::new(self.cx, root, &nested));
            }
            nested.push(self.symbol_name()?);
        }
    }

    /// Reads `{name = value, flag}`.
    pub fn dictionary(&mut self) -> ParseResult<DictionaryAttr> {
        self.remembered(*b"{}", |parser| &mut parser.known_dictionaries, Self::dictionary_entries)
    }

    fn dictionary_entries(&mut self) -> ParseResult<DictionaryAttr> {
        let entries = self.delimited(Token::LBrace, |parser| {
            let start = parser.next.start;
            if parser.spelling() == "\"\"" {
                return Err(parser.error("an attribute's name cannot be empty"));
            }
            let name = parser.keyword_or_string("an attribute name")?;
            let value = if parser.eat(Token::Equal) { parser.attribute()? } else { Attribute::UNIT };
            Ok((start, name, value))
        })?;
        self.without_duplicates(&entries)
    }

    fn without_duplicates(&self, entries: &[(usize, StringAttr, Attribute)]) -> ParseResult<DictionaryAttr> {
        let dictionary = DictionaryAttr::new(self.cx, entries.iter().map(|&(_, name, value)| (name, value)));
        let mut seen = foldhash::HashSet::default();
        if dictionary.entries(self.cx).len() < entries.len()
            && let Some(&(start, name, _)) = entries.iter().find(|(_, name, _)| !seen.insert(*name))
        {
            return Err(
                self.error_at(start, format!("duplicate key {} in dictionary", name.display(self.cx)))
            );
        }
        Ok(dictionary)
    }

    /// Reads an integer of a dense array or constant, which may be `true` or `false` if it has one bit.
    pub(super) fn integer_element(&mut self, ty: Type, format: IntegerFormat) -> ParseResult<Integer> {
        if self.at_keyword("true") || self.at_keyword("false") {
            if format.width != 1 {
                return Err(self.error("expected i1 type for `true` or `false` values"));
            }
            return Ok(format.wrap(Integer::Small((self.bump() == "true").into())));
        }
        let literal = self.number_literal("an integer")?;
        self.integer_value(literal, ty, format)
    }

    fn dense_array_body(&mut self) -> ParseResult<Attribute> {
        let cx = self.cx;
        let start = self.next.start;
        let element = self.ty()?;
        let is_storable = |format: &ScalarFormat| format.width() == 1 || format.width().is_multiple_of(8);
        let format = match ScalarFormat::of(cx, element) {
            Some(format) if is_storable(&format) && !element.is_index() => format,
            _ => return Err(self.error_at(start, "expected i1, or an integer or float type of whole bytes")),
        };
        let values = match format {
            ScalarFormat::Integer(format) => {
                // MLIR wraps negative members even of an unsigned type.
                let signless = IntegerFormat { is_unsigned: false, ..format };
                let values = self.dense_array_values(|parser| parser.integer_element(element, signless))?;
                if format.width <= 64 {
                    let small = values.iter().filter_map(Integer::as_i64);
                    ArrayValues::Integers(small.map(|value| format.wrap_i64(value)).collect())
                } else {
                    let attribute = |value| IntegerAttr::from_integer(cx, element, value).0;
                    ArrayValues::Attributes(values.into_iter().map(attribute).collect())
                }
            }
            ScalarFormat::Float(kind) => ArrayValues::Attributes(self.dense_array_values(|parser| {
                Ok(FloatAttr::from_bits(cx, element, parser.float_of_kind(kind)?).0)
            })?),
        };
        Ok(DenseArrayAttr::from_values(cx, element, values).0)
    }

    fn dense_array_values<T>(
        &mut self,
        value: impl FnMut(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<List<T>> {
        if self.eat(Token::Colon) { self.separated(value) } else { Ok(List::new()) }
    }

    /// Reads a signed integer, or `?` as [`DYNAMIC`].
    pub fn integer_or_dynamic(&mut self) -> ParseResult<i64> {
        let start = self.next.start;
        if self.eat(Token::Question) {
            return Ok(DYNAMIC);
        }
        match self.integer_as("a 64-bit signed integer or `?`")? {
            DYNAMIC => Err(self.error_at(start, "the most negative integer is reserved for `?`")),
            value => Ok(value),
        }
    }

    fn strided_layout_body(&mut self) -> ParseResult<Attribute> {
        let strides = self.delimited(Token::LSquare, Self::integer_or_dynamic)?;
        let mut offset = 0;
        if self.eat(Token::Comma) {
            self.expect_keyword("offset")?;
            self.expect(Token::Colon)?;
            offset = self.integer_or_dynamic()?;
        }
        Ok(StridedLayoutAttr::new(self.cx, &strides, offset).0)
    }

    fn distinct_attribute(&mut self) -> ParseResult<Attribute> {
        let cx = self.cx;
        let start = self.next.start;
        self.bump();
        self.expect(Token::LSquare)?;
        let id = self.integer_as("a distinct id")?;
        self.expect(Token::RSquare)?;
        let referenced =
            self.angled(
                |parser| if parser.at(Token::Greater) { Ok(Attribute::UNIT) } else { parser.attribute() },
            )?;
        let distinct = *self.distinct.entry(id).or_insert_with(|| DistinctAttr::new(cx, referenced));
        if distinct.referenced(cx) != referenced {
            let earlier = distinct.referenced(cx).display(cx);
            return Err(self.error_at(start, format!("distinct[{id}] was defined earlier as {earlier}")));
        }
        Ok(distinct.0)
    }
}
