//! Parsing, and the text of types and attributes.

use std::collections::HashSet;

use irdl_ir::{
    Attribute, Diagnostic, Ir, Op, OpaqueAttr, OpaqueType, ParseOptions, Rewriter, SubElement, Type,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::lending::take_out_to_add;
use crate::store::{Id, Object, Store};

#[pymethods]
impl Store {
    fn parse_module(this: &Bound<'_, Self>, text: String, name: &str) -> PyResult<Id> {
        let mut options = ParseOptions::default();
        options.allow_unregistered = this.try_borrow()?.allow_unregistered;
        let parse = |ir: &mut Ir| -> Result<Op, Diagnostic> {
            let source = ir.add_source(name, text)?;
            let module = *ir.parse_source(source, &options)?;
            module.verify_all(ir).inspect_err(|_| Rewriter::new(ir).erase_op(module))?;
            Ok(module)
        };
        let parsed = take_out_to_add(this, parse)?;
        let store = this.borrow();
        parsed.map(|module| store.id(module)).map_err(|error| store.error(&error))
    }

    fn parse_type(&self, text: &str) -> PyResult<Id> {
        Type::parse(&self.ir, text).map(|ty| self.id(ty)).map_err(|error| self.error(&error))
    }

    fn parse_attribute(&self, text: &str) -> PyResult<Id> {
        Attribute::parse(&self.ir, text).map(|value| self.id(value)).map_err(|error| self.error(&error))
    }

    /// Refuses a type or an attribute with a part from an unknown dialect, such as a misspelt one.
    fn check_dialects(&self, object: &Object<'_>) -> PyResult<()> {
        let ir = &self.ir;
        let whole = match self.get::<Type>(object) {
            Ok(ty) => SubElement::Type(ty),
            Err(_) => SubElement::Attribute(self.get(object)?),
        };
        let mut pending = vec![whole];
        let mut seen = HashSet::from([whole]);
        while let Some(part) = pending.pop() {
            let dialect = match part {
                SubElement::Type(ty) => ty.cast::<OpaqueType>(ir).map(|opaque| opaque.dialect(ir)),
                SubElement::Attribute(value) => value.cast::<OpaqueAttr>(ir).map(|opaque| opaque.dialect(ir)),
            };
            if let Some(name) = dialect.map(|name| name.as_str(ir))
                && ir.dialect(&name).is_none()
            {
                let message = format!("there is no dialect '{name}', and allow_unregistered_dialects is off");
                return Err(self.error(&Diagnostic::error(message)));
            }
            pending.extend(part.children(ir).into_iter().flatten().filter(|&child| seen.insert(child)));
        }
        Ok(())
    }

    /// Reads a property of an op as its custom form has it.
    fn parse_property(&self, op: &str, name: &str, text: &str) -> PyResult<Id> {
        let field =
            self.ir.op_definition(op).and_then(|op| op.properties.iter().find(|field| field.name == name));
        let field = field.ok_or_else(|| PyValueError::new_err(format!("'{op}' has no property '{name}'")))?;
        // An enum may also be given as the integer or the attribute that it is stored as.
        let as_stored = |error| Attribute::parse(&self.ir, text).map_err(|_| self.error(&error));
        let value = field.parse_value(&self.ir, text).or_else(as_stored)?;
        if !field.admits(&self.ir, value) {
            return Err(self.error(&Diagnostic::error(format!("`{name}` must be a {}", field.declaration))));
        }
        Ok(self.id(value))
    }

    fn type_text(&self, ty: &Object<'_>) -> PyResult<String> {
        Ok(self.get::<Type>(ty)?.to_text(&self.ir))
    }

    fn attribute_text(&self, attribute: &Object<'_>) -> PyResult<String> {
        Ok(self.get::<Attribute>(attribute)?.to_text(&self.ir))
    }
}
