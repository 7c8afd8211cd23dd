//! Reads types.

use super::{ParseResult, Parser, shortened};
use crate::context::attributes::AttributeData;
use crate::context::types::TypeData;
use crate::context::{
    Attribute, ComplexType, DYNAMIC, Diagnostic, DiagnosticKind, FloatType, FunctionType, IntegerType,
    MemRefType, RankedTensorType, Signedness, TupleType, Type, TypeView, UnrankedMemRefType,
    UnrankedTensorType, VectorType,
};
use crate::support::{FloatKind, List, limits};
use crate::text::Token;
use crate::text::lexer::skip_trivia;

const TYPE_KEYWORDS: [&str; 7] = ["index", "tensor", "memref", "vector", "complex", "tuple", "none"];

/// The signedness and the width's digits of a name such as `ui8`.
fn integer_type_name(name: &str) -> Option<(Signedness, &str)> {
    let (signedness, digits) = match name.as_bytes() {
        [b'i', ..] => (Signedness::Signless, &name[1..]),
        [b's', b'i', ..] => (Signedness::Signed, &name[2..]),
        [b'u', b'i', ..] => (Signedness::Unsigned, &name[2..]),
        _ => return None,
    };
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    if is_number { Some((signedness, digits)) } else { None }
}

impl<'a> Parser<'a> {
    /// Whether a type comes next.
    pub fn at_type(&self) -> bool {
        match self.peek() {
            Token::LParen | Token::BangId => true,
            Token::BareId => {
                let name = self.spelling();
                TYPE_KEYWORDS.contains(&name)
                    || integer_type_name(name).is_some()
                    || FloatKind::from_name(name).is_some()
            }
            _ => false,
        }
    }

    /// Reads a type.
    pub fn ty(&mut self) -> ParseResult<Type> {
        match self.peek() {
            Token::BareId => match self.spelling() {
                "tensor" => self.remembered_type(Self::tensor_body),
                "memref" => self.remembered_type(Self::memref_body),
                "vector" => self.remembered_type(Self::vector_body),
                "complex" => self.remembered_type(Self::complex_body),
                "tuple" => self.nested(Self::tuple_type),
                _ => self.scalar_type(),
            },
            Token::LParen => self.nested(Self::function_type),
            Token::BangId => self.alias_or_dialect_type(),
            _ => Err(self.expected("a type")),
        }
    }

    /// Reads a type, which must be of the kind `V`.
    pub fn typed<V: TypeView>(&mut self) -> ParseResult<V> {
        let start = self.next.start;
        let ty = self.ty()?;
        ty.cast(self.cx).ok_or_else(|| {
            self.error_at(start, format!("expected {}, found {}", V::DESCRIPTION, ty.display(self.cx)))
        })
    }

    /// Reads one or more types with commas between them.
    pub fn types(&mut self) -> ParseResult<List<Type>> {
        self.separated(Self::ty)
    }

    /// Reads what follows `->`: one type, or any number in parentheses.
    pub fn result_types(&mut self) -> ParseResult<List<Type>> {
        if self.at(Token::LParen) { self.delimited(Token::LParen, Self::ty) } else { Ok([self.ty()?].into()) }
    }

    /// Reads sizes such as `4x?x`, up to the element type.
    pub fn dimensions(&mut self) -> ParseResult<List<i64>> {
        // As tokens, `0x4` would be one number and `x4x4xf32` one identifier, so this reads bytes.
        let bytes = self.text.as_bytes();
        let mut shape = List::new();
        let mut at = self.next.start;
        let mut read_to = self.next.previous_end;
        while let Some(&first @ (b'?' | b'0'..=b'9')) = bytes.get(at) {
            let end = at + bytes[at..].iter().take_while(|byte| byte.is_ascii_digit()).count().max(1);
            shape.push(match first {
                b'?' => DYNAMIC,
                _ => {
                    self.text[at..end].parse().map_err(|_| self.error_at(at, "the dimension is too large"))?
                }
            });
            let separator = skip_trivia(bytes, end);
            if bytes.get(separator) != Some(&b'x') {
                self.resume_at(end);
                return Err(self.expected("`x` in the dimension list"));
            }
            read_to = separator + 1;
            at = skip_trivia(bytes, read_to);
        }
        self.resume_at(read_to);
        Ok(shape)
    }

    /// Consumes an `x`, even if it is the start of an identifier such as `xf32`.
    pub fn eat_x(&mut self) -> bool {
        let found = self.at(Token::BareId) && self.spelling().starts_with('x');
        if found {
            self.resume_at(self.next.start + 1);
        }
        found
    }

    /// Consumes an `x` as [`Self::eat_x`] does; it must be there.
    pub fn expect_x(&mut self) -> ParseResult {
        if self.eat_x() { Ok(()) } else { Err(self.expected("`x` in the dimension list")) }
    }

    fn scalar_type(&mut self) -> ParseResult<Type> {
        let ty = match self.spelling() {
            "index" => Type::INDEX,
            // The two commonest types skip the general way below.
            "f32" => Type::F32,
            "i32" => Type::I32,
            "none" => Type::NONE,
            name => match integer_type_name(name) {
                Some((signedness, digits)) => {
                    let limit = limits::INTEGER_WIDTH;
                    let width = digits.parse().ok().filter(|&width| width <= limit);
                    let width = width.ok_or_else(|| {
                        self.error(format!("integer bitwidth is limited to {limit} bits"))
                            .with_kind(DiagnosticKind::Limit)
                    })?;
                    IntegerType::with_signedness(self.cx, width, signedness).0
                }
                None => FloatType::new(FloatKind::from_name(name).ok_or_else(|| self.unknown_type())?).0,
            },
        };
        self.bump();
        Ok(ty)
    }

    fn unknown_type(&self) -> Diagnostic {
        self.expected("a type").suggest(&shortened(self.spelling()), TYPE_KEYWORDS)
    }

    fn tuple_type(&mut self) -> ParseResult<Type> {
        self.bump();
        Ok(TupleType::new(self.cx, &self.delimited(Token::Less, Self::ty)?).0)
    }

    fn function_type(&mut self) -> ParseResult<Type> {
        let inputs = self.delimited(Token::LParen, Self::ty)?;
        self.expect(Token::Arrow)?;
        Ok(FunctionType::new(self.cx, &inputs, &self.result_types()?).0)
    }

    /// Reads `keyword<body>`.
    fn remembered_type(&mut self, body: fn(&mut Self) -> ParseResult<Type>) -> ParseResult<Type> {
        self.remembered(
            *b"<>",
            |parser| &mut parser.known_types,
            |parser| {
                parser.bump();
                parser.nested(|parser| parser.angled(body))
            },
        )
    }

    fn element_type(&mut self, container: &str, is_valid: fn(&TypeData) -> bool) -> ParseResult<Type> {
        let start = self.next.start;
        let ty = self.ty()?;
        if is_valid(ty.data(self.cx)) {
            return Ok(ty);
        }
        Err(self.error_at(start, format!("invalid {container} element type {}", ty.display(self.cx))))
    }

    fn complex_body(&mut self) -> ParseResult<Type> {
        Ok(ComplexType::new(self.cx, self.element_type("complex", TypeData::is_complex_element)?).0)
    }

    fn vector_body(&mut self) -> ParseResult<Type> {
        let mut shape = List::new();
        let mut scalable = List::new();
        let start = self.next.start;
        loop {
            shape.extend(self.dimensions()?);
            scalable.extend((scalable.len()..shape.len()).map(|_| false));
            if !self.eat(Token::LSquare) {
                break;
            }
            shape.push(self.integer()?);
            scalable.push(true);
            self.expect(Token::RSquare)?;
            self.expect_x()?;
        }
        if shape.iter().any(|&size| size <= 0) {
            return Err(self.error_at(start, "vector types must have positive constant sizes"));
        }
        let element = self.element_type("vector", TypeData::is_vector_element)?;
        Ok(VectorType::with_scalable(self.cx, &shape, &scalable, element).0)
    }

    fn shape_or_unranked(&mut self) -> ParseResult<Option<List<i64>>> {
        if self.eat(Token::Star) { self.expect_x().map(|()| None) } else { self.dimensions().map(Some) }
    }

    fn tensor_body(&mut self) -> ParseResult<Type> {
        let shape = self.shape_or_unranked()?;
        let element = self.element_type("tensor", TypeData::is_tensor_element)?;
        let Some(shape) = shape else {
            if self.at(Token::Comma) {
                return Err(self.error("an unranked tensor cannot have an encoding"));
            }
            return Ok(UnrankedTensorType::new(self.cx, element).0);
        };
        let encoding = if self.eat(Token::Comma) { Some(self.attribute()?) } else { None };
        Ok(RankedTensorType::with_encoding(self.cx, &shape, element, encoding).0)
    }

    fn memref_body(&mut self) -> ParseResult<Type> {
        let shape = self.shape_or_unranked()?;
        let element = self.element_type("memref", TypeData::is_memref_element)?;
        let mut layout = None;
        let mut memory_space = None;
        while self.eat(Token::Comma) {
            let start = self.next.start;
            let attribute = self.attribute()?;
            self.place_in_memref(attribute, shape.as_deref(), &mut layout, &mut memory_space)
                .map_err(|message| self.error_at(start, message))?;
        }
        Ok(match shape {
            Some(shape) => MemRefType::new(self.cx, &shape, element, layout, memory_space).0,
            None => UnrankedMemRefType::new(self.cx, element, memory_space).0,
        })
    }

    /// Takes `attribute` as the layout or the memory space, or says why it is neither.
    fn place_in_memref(
        &self,
        attribute: Attribute,
        shape: Option<&[i64]>,
        layout: &mut Option<Attribute>,
        memory_space: &mut Option<Attribute>,
    ) -> Result<(), String> {
        use AttributeData::{AffineMap, StridedLayout};
        let layout_rank = match attribute.data(self.cx) {
            AffineMap { dim_count, .. } => *dim_count,
            StridedLayout { strides, .. } => strides.len(),
            data if data.is_memory_space() => {
                return match memory_space.replace(attribute) {
                    Some(_) => Err("multiple memory spaces specified in memref type".into()),
                    None => Ok(()),
                };
            }
            _ => return Err(format!("unsupported memory space {}", attribute.display(self.cx))),
        };
        match shape.map(<[i64]>::len) {
            None => Err("an unranked memref cannot have a layout".into()),
            Some(_) if memory_space.is_some() => {
                Err("expected the memory space to be last in memref type".into())
            }
            Some(rank) if rank != layout_rank => {
                Err(format!("the layout has {layout_rank} dimensions, but the memref has rank {rank}"))
            }
            Some(_) => {
                *layout = Some(attribute);
                Ok(())
            }
        }
    }
}
