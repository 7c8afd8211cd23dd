//! Writes attributes, apart from elements, affine structures and locations.

use super::Printer;
use super::aliases::TypeOrAttribute;
use crate::context::attributes::{ArrayValues, AttributeData};
use crate::context::{
    AffineMap, Attribute, DenseArrayAttr, DenseElementsAttr, DictionaryAttr, FloatAttr, IntegerSet,
    LocationAttr, SparseElementsAttr, Type,
};
use crate::support::number::{Integer, IntegerFormat};

/// When the `: type` after an attribute is left out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TypeElision {
    Never,
    /// When the parser would assume the type: `i64` or `f64`.
    IfDefault,
    Always,
}

impl Printer<'_> {
    /// Writes an attribute, or its alias.
    pub fn attribute(&mut self, attribute: impl Into<Attribute>) {
        self.cached_attribute(attribute.into());
    }

    fn cached_attribute(&mut self, attribute: Attribute) {
        self.cached(TypeOrAttribute::Attribute(attribute), |printer| {
            printer.spell_attribute(attribute, TypeElision::Never)
        });
    }

    /// Writes an attribute without its `: type`.
    pub fn attribute_without_type(&mut self, attribute: impl Into<Attribute>) {
        self.elided_attribute(attribute.into(), TypeElision::Always);
    }

    /// Writes an attribute as in an array, where numbers leave out `: i64` and `: f64`.
    pub fn attribute_without_default_type(&mut self, attribute: impl Into<Attribute>) {
        self.elided_attribute(attribute.into(), TypeElision::IfDefault);
    }

    fn elided_attribute(&mut self, attribute: Attribute, elision: TypeElision) {
        if attribute.value_type(self.cx).is_none() {
            self.cached_attribute(attribute);
        } else if !self.is_surveying() {
            self.spell_attribute(attribute, elision);
        } else if elision == TypeElision::Always {
            // Not a visit: a later use may yet show the type, with aliases in it.
            self.spell_attribute(attribute, elision);
        } else {
            self.cached_attribute(attribute);
        }
    }

    /// Writes `name = value`, or only `name` for a unit attribute.
    pub fn named_attribute(&mut self, name: &str, value: Attribute) {
        self.keyword_or_string(name);
        self.entry_value(value);
    }

    fn entry_value(&mut self, value: Attribute) {
        if value != Attribute::UNIT {
            self.write(" = ");
            self.attribute(value);
        }
    }

    /// Writes `{name = value, flag}`.
    pub fn dictionary(&mut self, dictionary: DictionaryAttr) {
        self.write("{");
        self.separated(dictionary.entries(self.cx), |printer, &(name, value)| {
            printer.name(name);
            printer.entry_value(value);
        });
        self.write("}");
    }

    pub(super) fn spell_attribute(&mut self, attribute: Attribute, elision: TypeElision) {
        if let Some(value) = attribute.as_bool() {
            return self.write(if value { "true" } else { "false" });
        }
        let is_type_implied = self.attribute_value(attribute);
        let is_elided =
            elision == TypeElision::Always || (elision == TypeElision::IfDefault && is_type_implied);
        if !is_elided
            && let Some(ty) = attribute.value_type(self.cx)
            && ty != Type::NONE
        {
            self.write(" : ");
            self.ty(ty);
        }
    }

    /// Writes all but the `: type`. Returns whether the parser would assume the right type without it.
    fn attribute_value(&mut self, attribute: Attribute) -> bool {
        match *attribute.data(self.cx) {
            AttributeData::Integer { ty, ref value } => {
                self.any_integer(value);
                return ty == Type::I64;
            }
            AttributeData::Float { ty, bits } => {
                let kind = FloatAttr(attribute).kind(self.cx);
                if self.is_surveying() {
                    return false;
                }
                // Without its type, a bit pattern would read back as an integer.
                let is_decimal = kind.write_literal(bits.0, &mut self.buffer);
                return is_decimal && ty == Type::F64;
            }
            AttributeData::Unit => self.write("unit"),
            AttributeData::String { ref bytes, .. } => self.string(bytes),
            AttributeData::Type(ty) => self.ty(ty),
            AttributeData::Array(ref elements) => {
                self.write("[");
                self.separated(elements, |printer, &element| printer.attribute_without_default_type(element));
                self.write("]");
            }
            AttributeData::Dictionary(_) => self.dictionary(DictionaryAttr(attribute)),
            AttributeData::SymbolRef { root, ref nested } => {
                self.symbol_name(root);
                for &name in nested {
                    self.write("::");
                    self.symbol_name(name);
                }
            }
            AttributeData::DenseArray { .. } => self.dense_array(DenseArrayAttr(attribute)),
            AttributeData::DenseElements { .. } => self.dense_elements(DenseElementsAttr(attribute)),
            AttributeData::SparseElements { .. } => self.sparse_elements(SparseElementsAttr(attribute)),
            AttributeData::DenseResource { resource, .. } => self.dense_resource(resource),
            AttributeData::StridedLayout { ref strides, offset } => self.strided_layout(strides, offset),
            AttributeData::AffineMap { .. } => {
                self.write("affine_map<");
                self.affine_map_body(AffineMap(attribute));
                self.write(">");
            }
            AttributeData::IntegerSet { .. } => {
                self.write("affine_set<");
                self.integer_set_body(IntegerSet(attribute));
                self.write(">");
            }
            AttributeData::Distinct { id, referenced } => self.distinct(id, referenced),
            AttributeData::Location(_) if self.options.pretty_debug_info => {
                self.location_body(LocationAttr(attribute));
            }
            AttributeData::Location(_) => {
                self.write("loc(");
                self.location_body(LocationAttr(attribute));
                self.write(")");
            }
            AttributeData::Opaque { dialect, body, .. } => self.opaque_symbol("#", dialect, body),
            AttributeData::Dialect(definition, _) => {
                self.defined_symbol("#", definition.name, |printer| (definition.print)(attribute, printer));
            }
        }
        false
    }

    fn any_integer(&mut self, value: &Integer) {
        match value {
            Integer::Small(value) => self.integer(*value),
            Integer::Big(value) => write!(self, "{value}"),
        }
    }

    /// Writes an integer of a dense array or constant.
    pub(super) fn integer_element(&mut self, value: &Integer, format: IntegerFormat) {
        match (format.width, value) {
            (1, Integer::Small(0)) => self.write("false"),
            (1, _) => self.write("true"),
            _ => self.any_integer(value),
        }
    }

    fn dense_array(&mut self, array: DenseArrayAttr) {
        let element = array.element_type(self.cx);
        self.write("array<");
        self.ty(element);
        if !array.is_empty(self.cx) {
            self.write(": ");
        }
        match array.values(self.cx) {
            ArrayValues::Integers(values) => {
                let format = element.integer_format(self.cx).expect("only integers are stored as such");
                self.separated(values, |printer, &value| {
                    printer.integer_element(&format.wrap(Integer::Small(value)), format);
                });
            }
            ArrayValues::Attributes(values) => {
                self.separated(values, |printer, &value| printer.attribute_without_type(value));
            }
        }
        self.write(">");
    }

    fn strided_layout(&mut self, strides: &[i64], offset: i64) {
        self.write("strided<[");
        self.separated(strides.iter().copied(), Self::integer_or_dynamic);
        self.write("]");
        if offset != 0 {
            self.write(", offset: ");
            self.integer_or_dynamic(offset);
        }
        self.write(">");
    }

    fn distinct(&mut self, id: u64, referenced: Attribute) {
        if !self.is_surveying() {
            let next = self.distinct_numbers.len();
            let number = *self.distinct_numbers.entry(id).or_insert(next);
            write!(self, "distinct[{number}]<");
        }
        if referenced != Attribute::UNIT {
            self.attribute(referenced);
        }
        self.write(">");
    }
}
