//! Writes types.

use super::Printer;
use super::aliases::TypeOrAttribute;
use crate::context::types::TypeData;
use crate::context::{Attribute, DYNAMIC, FunctionType, Signedness, Type};

impl Printer<'_> {
    /// Writes a type, or its alias.
    pub fn ty(&mut self, ty: impl Into<Type>) {
        self.cached_type(ty.into());
    }

    fn cached_type(&mut self, ty: Type) {
        self.cached(TypeOrAttribute::Type(ty), |printer| printer.spell_type(ty));
    }

    /// Writes types with commas between them.
    pub fn types(&mut self, types: impl IntoIterator<Item = Type>) {
        self.separated(types, Self::cached_type);
    }

    /// Writes what follows `->`: a lone type bare, unless it is a function; else a list in parentheses.
    pub fn result_types(&mut self, types: &[Type]) {
        match *types {
            [ty] if !ty.is::<FunctionType>(self.cx) => self.ty(ty),
            _ => self.enclosed_types("(", types, ")"),
        }
    }

    /// Writes `(inputs) -> results`.
    pub fn function_type(&mut self, inputs: &[Type], results: &[Type]) {
        self.enclosed_types("(", inputs, ") -> ");
        self.result_types(results);
    }

    /// Writes `4x?`, with no `x` at the end.
    pub fn dimensions(&mut self, shape: &[i64]) {
        for (index, &size) in shape.iter().enumerate() {
            if index > 0 {
                self.write("x");
            }
            self.integer_or_dynamic(size);
        }
    }

    /// Writes an integer, or `?` for [`DYNAMIC`].
    pub fn integer_or_dynamic(&mut self, value: i64) {
        if value == DYNAMIC { self.write("?") } else { self.integer(value) }
    }

    fn enclosed_types(&mut self, open: &str, types: &[Type], close: &str) {
        self.write(open);
        self.types(types.iter().copied());
        self.write(close);
    }

    pub(super) fn spell_type(&mut self, ty: Type) {
        match *ty.data(self.cx) {
            TypeData::Index => self.write("index"),
            TypeData::None => self.write("none"),
            TypeData::Integer { width, signedness } => {
                self.write(match signedness {
                    Signedness::Signless => "i",
                    Signedness::Signed => "si",
                    Signedness::Unsigned => "ui",
                });
                self.integer(width.into());
            }
            TypeData::Float(kind) => self.write(kind.name()),
            TypeData::Complex(element) => self.enclosed_types("complex<", &[element], ">"),
            TypeData::Tuple(ref types) => self.enclosed_types("tuple<", types, ">"),
            TypeData::Function { ref inputs, ref results } => self.function_type(inputs, results),
            TypeData::Vector { ref shape, ref scalable, element } => {
                self.write("vector<");
                for (size, &is_scalable) in shape.iter().zip(scalable) {
                    if is_scalable { write!(self, "[{size}]x") } else { write!(self, "{size}x") }
                }
                self.enclosed_types("", &[element], ">");
            }
            TypeData::RankedTensor { ref shape, element, encoding } => {
                self.shaped_type("tensor<", Some(shape), element, encoding, None);
            }
            TypeData::UnrankedTensor { element } => self.shaped_type("tensor<", None, element, None, None),
            TypeData::MemRef { ref shape, element, layout, memory_space } => {
                self.shaped_type("memref<", Some(shape), element, layout, memory_space);
            }
            TypeData::UnrankedMemRef { element, memory_space } => {
                self.shaped_type("memref<", None, element, None, memory_space);
            }
            TypeData::Opaque { dialect, body } => self.opaque_symbol("!", dialect, body),
            TypeData::Dialect(definition, _) => {
                self.defined_symbol("!", definition.name, |printer| (definition.print)(ty, printer));
            }
        }
    }

    fn shaped_type(
        &mut self,
        open: &str,
        shape: Option<&[i64]>,
        element: Type,
        encoding_or_layout: Option<Attribute>,
        memory_space: Option<Attribute>,
    ) {
        self.write(open);
        match shape {
            None => self.write("*x"),
            Some([]) => {}
            Some(shape) => {
                self.dimensions(shape);
                self.write("x");
            }
        }
        self.ty(element);
        if let Some(attribute) = encoding_or_layout {
            self.write(", ");
            self.attribute(attribute);
        }
        if let Some(memory_space) = memory_space {
            self.write(", ");
            self.attribute_without_default_type(memory_space);
        }
        self.write(">");
    }
}
