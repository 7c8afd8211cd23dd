//! Writes the builtin types.

use super::entries::EntryWriter;
use crate::bytecode::format::{FLOAT_CODES, type_code as code};
use crate::context::types::TypeData;
use crate::context::{AffineMap, Attribute, Signedness, Type};

impl EntryWriter<'_, '_> {
    /// Returns whether the type has an encoding. If not, nothing is written.
    pub(super) fn builtin_type(&mut self, ty: Type) -> bool {
        let cx = self.context();
        match *ty.data(cx) {
            TypeData::Index => self.number(code::INDEX),
            TypeData::None => self.number(code::NONE),
            TypeData::Integer { width, signedness } => {
                let signedness = match signedness {
                    Signedness::Signless => 0,
                    Signedness::Signed => 1,
                    Signedness::Unsigned => 2,
                };
                self.number(code::INTEGER);
                self.number(u64::from(width) << 2 | signedness);
            }
            TypeData::Float(kind) => match FLOAT_CODES.iter().find(|float| float.1 == kind) {
                Some(&(code, _)) => self.number(code),
                None => return false,
            },
            TypeData::Complex(element) => {
                self.number(code::COMPLEX);
                self.ty(element);
            }
            TypeData::Tuple(ref members) => {
                self.number(code::TUPLE);
                self.list(members, Self::ty);
            }
            TypeData::Function { ref inputs, ref results } => {
                self.number(code::FUNCTION);
                self.list(inputs, Self::ty);
                self.list(results, Self::ty);
            }
            TypeData::Vector { ref shape, ref scalable, element } => {
                if scalable.contains(&true) {
                    self.number(code::SCALABLE_VECTOR);
                    self.list(scalable, |writer, is_scalable| writer.byte(is_scalable.into()));
                } else {
                    self.number(code::VECTOR);
                }
                self.list(shape, Self::signed);
                self.ty(element);
            }
            TypeData::RankedTensor { ref shape, element, encoding } => {
                self.code_and_attribute(code::TENSOR, code::ENCODED_TENSOR, encoding);
                self.list(shape, Self::signed);
                self.ty(element);
            }
            TypeData::UnrankedTensor { element } => {
                self.number(code::UNRANKED_TENSOR);
                self.ty(element);
            }
            TypeData::MemRef { ref shape, element, layout, memory_space } => {
                self.code_and_attribute(code::MEMREF, code::MEMREF_IN_SPACE, memory_space);
                self.list(shape, Self::signed);
                self.ty(element);
                self.attribute(layout.unwrap_or_else(|| AffineMap::identity(cx, shape.len()).into()));
            }
            TypeData::UnrankedMemRef { element, memory_space } => {
                self.code_and_attribute(code::UNRANKED_MEMREF, code::UNRANKED_MEMREF_IN_SPACE, memory_space);
                self.ty(element);
            }
            TypeData::Opaque { .. } | TypeData::Dialect(..) => return false,
        }
        true
    }

    /// Starts a type whose code says whether an attribute follows.
    fn code_and_attribute(&mut self, code_without: u64, code_with: u64, attribute: Option<Attribute>) {
        self.number(if attribute.is_some() { code_with } else { code_without });
        if let Some(attribute) = attribute {
            self.attribute(attribute);
        }
    }
}
