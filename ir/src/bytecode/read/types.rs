//! Reads the builtin types.

use super::entries::{Entry, EntryReader, Kind};
use super::tables::Tables;
use crate::bytecode::DialectEncoding;
use crate::bytecode::format::{FLOAT_CODES, type_code as code};
use crate::context::types::TypeData;
use crate::context::{
    AffineMap, Attribute, ComplexType, DYNAMIC, FloatType, FunctionType, IntegerType, MemRefType,
    RankedTensorType, Signedness, StridedLayoutAttr, TupleType, Type, UnrankedMemRefType, UnrankedTensorType,
    VectorType,
};
use crate::support::{List, limits};
use crate::text::{ParseResult, Parser};

impl Kind for Type {
    const NOUN: &'static str = "type";

    fn table<'t, 'a>(tables: &'t mut Tables<'a>) -> &'t mut [Entry<'a, Self>] {
        &mut tables.types
    }

    fn parse(parser: &mut Parser<'_>) -> ParseResult<Self> {
        parser.ty()
    }

    fn read_own(
        encoding: &dyn DialectEncoding,
        reader: &mut EntryReader<'_, '_>,
        version: &[u64],
    ) -> ParseResult<Self> {
        encoding.read_type(reader, version)
    }

    fn read_builtin(reader: &mut EntryReader<'_, '_>) -> ParseResult<Self> {
        let cx = reader.context();
        let code = reader.number()?;
        match code {
            code::INTEGER => reader.integer_type(),
            code::INDEX => Ok(Self::INDEX),
            code::NONE => Ok(Self::NONE),
            code::FUNCTION => {
                Ok(FunctionType::new(cx, &reader.list(EntryReader::ty)?, &reader.list(EntryReader::ty)?).0)
            }
            code::TUPLE => Ok(TupleType::new(cx, &reader.list(EntryReader::ty)?).0),
            code::COMPLEX => {
                Ok(ComplexType::new(cx, reader.element("complex", TypeData::is_complex_element)?).0)
            }
            code::VECTOR | code::SCALABLE_VECTOR => reader.vector(code == code::SCALABLE_VECTOR),
            code::TENSOR | code::ENCODED_TENSOR => reader.tensor(code == code::ENCODED_TENSOR),
            code::UNRANKED_TENSOR => {
                Ok(UnrankedTensorType::new(cx, reader.element("tensor", TypeData::is_tensor_element)?).0)
            }
            code::MEMREF | code::MEMREF_IN_SPACE => reader.memref(code == code::MEMREF_IN_SPACE),
            code::UNRANKED_MEMREF | code::UNRANKED_MEMREF_IN_SPACE => {
                reader.unranked_memref(code == code::UNRANKED_MEMREF_IN_SPACE)
            }
            _ => match FLOAT_CODES.iter().find(|float| float.0 == code) {
                Some(&(_, kind)) => Ok(FloatType::new(kind).0),
                None => Err(reader.error(format!("there is no builtin type with the code {code}"))),
            },
        }
    }
}

impl EntryReader<'_, '_> {
    fn integer_type(&mut self) -> ParseResult<Type> {
        let packed = self.number()?;
        let signedness = match packed & 3 {
            0 => Signedness::Signless,
            1 => Signedness::Signed,
            2 => Signedness::Unsigned,
            _ => return Err(self.error("an integer type is signless, signed or unsigned")),
        };
        let width = packed >> 2;
        let limit = limits::INTEGER_WIDTH;
        if width > limit.into() {
            return Err(self.cursor.past_limit(format!("integer bitwidth is limited to {limit} bits")));
        }
        Ok(IntegerType::with_signedness(self.context(), width as u32, signedness).0)
    }

    fn element(&mut self, container: &str, is_valid: fn(&TypeData) -> bool) -> ParseResult<Type> {
        let cx = self.context();
        let ty: Type = self.ty()?;
        if is_valid(ty.data(cx)) {
            return Ok(ty);
        }
        Err(self.error(format!("invalid {container} element type {}", ty.display(cx))))
    }

    fn shape(&mut self) -> ParseResult<List<i64>> {
        self.list(|reader| match reader.signed()? {
            size @ (0.. | DYNAMIC) => Ok(size),
            size => Err(reader.error(format!("a dimension cannot have the size {size}"))),
        })
    }

    fn vector(&mut self, is_scalable: bool) -> ParseResult<Type> {
        let stated = if is_scalable { Some(self.list(|reader| Ok(reader.byte()? != 0))?) } else { None };
        let shape = self.shape()?;
        let scalable = stated.unwrap_or_else(|| shape.iter().map(|_| false).collect());
        if shape.iter().any(|&size| size <= 0) || scalable.len() != shape.len() {
            return Err(
                self.error("each dimension of a vector must have a positive size, and be scalable or not")
            );
        }
        let element = self.element("vector", TypeData::is_vector_element)?;
        Ok(VectorType::with_scalable(self.context(), &shape, &scalable, element).0)
    }

    fn tensor(&mut self, has_encoding: bool) -> ParseResult<Type> {
        let encoding = if has_encoding { Some(self.attribute()?) } else { None };
        let shape = self.shape()?;
        let element = self.element("tensor", TypeData::is_tensor_element)?;
        Ok(RankedTensorType::with_encoding(self.context(), &shape, element, encoding).0)
    }

    fn memory_space(&mut self) -> ParseResult<Attribute> {
        let cx = self.context();
        let space: Attribute = self.attribute()?;
        if space.data(cx).is_memory_space() {
            return Ok(space);
        }
        Err(self.error(format!("unsupported memory space {}", space.display(cx))))
    }

    fn memref(&mut self, has_space: bool) -> ParseResult<Type> {
        let cx = self.context();
        let space = if has_space { Some(self.memory_space()?) } else { None };
        let shape = self.shape()?;
        let element = self.element("memref", TypeData::is_memref_element)?;
        let layout: Attribute = self.attribute()?;
        let map_rank = layout.cast::<AffineMap>(cx).map(|map| map.dim_count(cx));
        let rank = map_rank.or_else(|| Some(layout.cast::<StridedLayoutAttr>(cx)?.strides(cx).len()));
        if rank != Some(shape.len()) {
            return Err(self.error(format!(
                "{} is no layout for a memref of rank {}",
                layout.display(cx),
                shape.len()
            )));
        }
        Ok(MemRefType::new(cx, &shape, element, Some(layout), space).0)
    }

    fn unranked_memref(&mut self, has_space: bool) -> ParseResult<Type> {
        let space = if has_space { Some(self.memory_space()?) } else { None };
        let element = self.element("memref", TypeData::is_memref_element)?;
        Ok(UnrankedMemRefType::new(self.context(), element, space).0)
    }
}
