//! Reads the builtin attributes, apart from those that hold elements.

use num_bigint::{BigInt, Sign};

use super::entries::{Entry, EntryReader, Kind};
use super::tables::Tables;
use crate::bytecode::DialectEncoding;
use crate::bytecode::format::attribute_code as code;
use crate::context::{
    ArrayAttr, Attribute, DictionaryAttr, DistinctAttr, FloatAttr, FloatType, IntegerAttr, LocationAttr,
    LocationKind, StringAttr, SymbolRefAttr, Type, TypeAttr,
};
use crate::support::limits;
use crate::support::number::Integer;
use crate::text::{ParseResult, Parser};

impl Kind for Attribute {
    const NOUN: &'static str = "attribute";

    fn table<'t, 'a>(tables: &'t mut Tables<'a>) -> &'t mut [Entry<'a, Self>] {
        &mut tables.attributes
    }

    fn parse(parser: &mut Parser<'_>) -> ParseResult<Self> {
        parser.attribute()
    }

    fn read_own(
        encoding: &dyn DialectEncoding,
        reader: &mut EntryReader<'_, '_>,
        version: &[u64],
    ) -> ParseResult<Self> {
        encoding.read_attribute(reader, version)
    }

    fn read_builtin(reader: &mut EntryReader<'_, '_>) -> ParseResult<Self> {
        let cx = reader.context();
        match reader.number()? {
            code::ARRAY => Ok(ArrayAttr::new(cx, &reader.list(EntryReader::attribute)?).0),
            code::DICTIONARY => reader.dictionary(),
            code::STRING => Ok(StringAttr::from_bytes(cx, reader.string()?).0),
            code::TYPED_STRING => Ok(StringAttr::with_type(cx, reader.string()?, reader.ty::<Type>()?).0),
            code::FLAT_SYMBOL => Ok(SymbolRefAttr::new(cx, reader.name()?, &[]).0),
            code::SYMBOL => reader.nested_symbol(),
            code::TYPE => Ok(TypeAttr::new(cx, reader.ty::<Type>()?).0),
            code::UNIT => Ok(Self::UNIT),
            code::INTEGER => reader.integer(),
            code::FLOAT => reader.float(),
            code::DISTINCT => Ok(DistinctAttr::new(cx, reader.attribute::<Self>()?).0),
            code::DENSE_RESOURCE => reader.dense_resource(),
            code::DENSE_ARRAY => reader.dense_array(),
            code::DENSE_NUMBERS => reader.dense_numbers(),
            code::DENSE_STRINGS => reader.dense_strings(),
            code::SPARSE => reader.sparse_elements(),
            other => reader.location(other).map(Self::from),
        }
    }
}

impl EntryReader<'_, '_> {
    /// Reads a string that serves as a name, and so has no type.
    fn name(&mut self) -> ParseResult<StringAttr> {
        let name: StringAttr = self.attribute()?;
        if name.ty(self.context()).is_some() {
            Err(self.error("a name cannot have a type"))
        } else {
            Ok(name)
        }
    }

    fn dictionary(&mut self) -> ParseResult<Attribute> {
        let cx = self.context();
        let entries = self.list(|reader| Ok((reader.name()?, reader.attribute()?)))?;
        let dictionary = DictionaryAttr::new(cx, entries.iter().copied());
        if dictionary.entries(cx).len() < entries.len() || dictionary.get(cx, "").is_some() {
            return Err(self.error("the names in a dictionary must differ, and cannot be empty"));
        }
        Ok(dictionary.0)
    }

    fn nested_symbol(&mut self) -> ParseResult<Attribute> {
        let cx = self.context();
        let root = self.name()?;
        let nested = self.list(|reader| match reader.attribute::<SymbolRefAttr>()? {
            flat if flat.nested(cx).is_empty() => Ok(flat.root(cx)),
            _ => Err(reader.error("each part of a nested symbol reference must be one name")),
        })?;
        Ok(SymbolRefAttr::new(cx, root, &nested).0)
    }

    /// Reads a bit pattern: a byte, a signed number, or a list of those with the lowest 64 bits first.
    fn bits(&mut self, width: u32) -> ParseResult<Integer> {
        match width {
            0..=8 => Ok(Integer::Small(self.byte()?.into())),
            9..=64 => Ok(Integer::Small(self.signed()?)),
            _ => {
                let bytes: Vec<u8> =
                    self.list(Self::signed)?.into_iter().flat_map(i64::to_le_bytes).collect();
                Ok(BigInt::from_bytes_le(Sign::Plus, &bytes).into())
            }
        }
    }

    fn integer(&mut self) -> ParseResult<Attribute> {
        let cx = self.context();
        let ty: Type = self.ty()?;
        let format = ty.integer_format(cx);
        let format = format
            .ok_or_else(|| self.error(format!("an integer cannot have the type {}", ty.display(cx))))?;
        let value = format.wrap(self.bits(format.width)?);
        self.check_magnitude(&value)?;
        Ok(IntegerAttr::from_integer(cx, ty, value).0)
    }

    pub(super) fn check_magnitude(&self, value: &Integer) -> ParseResult {
        let limit = limits::INTEGER_LITERAL_BITS;
        if value.magnitude_bits() > limit {
            return Err(self.cursor.past_limit(format!("an integer is limited to {limit} significant bits")));
        }
        Ok(())
    }

    fn float(&mut self) -> ParseResult<Attribute> {
        let cx = self.context();
        let ty: FloatType = self.ty()?;
        let bits = match self.bits(ty.width(cx))? {
            Integer::Small(bits) => u128::from(bits as u64),
            Integer::Big(bits) => {
                u128::try_from(*bits).map_err(|_| self.error("this float has too many bits"))?
            }
        };
        Ok(FloatAttr::from_bits(cx, ty, bits).0)
    }

    fn location(&mut self, code: u64) -> ParseResult<LocationAttr> {
        let cx = self.context();
        Ok(match code {
            code::UNKNOWN_LOCATION => LocationAttr::UNKNOWN,
            code::FILE_POINT => LocationAttr::file(cx, self.name()?, self.coordinate()?, self.coordinate()?),
            code::FILE_RANGE => self.file_range()?,
            code::NAMED_LOCATION => LocationAttr::name(cx, self.name()?, self.attribute()?),
            code::CALL_SITE => LocationAttr::call_site(cx, self.attribute()?, self.attribute()?),
            code::FUSED | code::FUSED_WITH_METADATA => {
                self.fused_location(code == code::FUSED_WITH_METADATA)?
            }
            _ => return Err(self.error(format!("there is no builtin attribute with the code {code}"))),
        })
    }

    fn fused_location(&mut self, has_metadata: bool) -> ParseResult<LocationAttr> {
        let cx = self.context();
        let parts = self.list(Self::attribute::<LocationAttr>)?;
        let metadata = if has_metadata { Some(self.attribute()?) } else { None };
        let fused = LocationAttr::fused(cx, &parts, metadata);
        // Fusing copies the parts of each part that is fused itself.
        if let LocationKind::Fused { parts, .. } = fused.kind(cx) {
            self.tables.budget.copy(size_of_val(&**parts), &self.cursor)?;
        }
        Ok(fused)
    }

    fn coordinate(&mut self) -> ParseResult<u32> {
        u32::try_from(self.number()?).map_err(|_| self.error("a line or a column must fit 32 bits"))
    }

    fn file_range(&mut self) -> ParseResult<LocationAttr> {
        let file = self.name()?;
        let (start, end) = match *self.list(Self::coordinate)? {
            [] => ((0, 0), (0, 0)),
            [line] => ((line, 0), (line, 0)),
            [line, column] => ((line, column), (line, column)),
            [line, column, end_column] => ((line, column), (line, end_column)),
            [line, column, end_line, end_column] => ((line, column), (end_line, end_column)),
            _ => return Err(self.error("a range in a file has at most four numbers")),
        };
        Ok(LocationAttr::file_range(self.context(), file, start, end))
    }
}
