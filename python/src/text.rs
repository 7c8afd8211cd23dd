//! Parsing, verifying and printing.

use std::collections::HashSet;

use irdl_ir::{
    Attribute, Diagnostic, Ir, Op, OpaqueAttr, OpaqueType, ParseOptions, PrintOptions, Rewriter, SubElement,
    Type, Value, ValueNames, Verified, Visit, limits,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::store::{Id, Object, Store, require, root};

/// Verifiers and printers trust the accessors of the ops around theirs, and of those that define its operands.
fn verify_surroundings(ir: &Ir, op: Op) -> Verified {
    let mut pending = vec![root(ir, op)];
    let mut seen: HashSet<Op> = pending.iter().copied().collect();
    while let Some(top) = pending.pop() {
        for inner in top.walk::<Op>(ir) {
            inner.verify_fields(ir)?;
            let definers = inner.operands(ir).filter_map(|value| value.owner(ir));
            pending.extend(definers.map(|definer| root(ir, definer)).filter(|&other| seen.insert(other)));
        }
    }
    Ok(())
}

pub fn verify(ir: &Ir, op: Op) -> Verified {
    verify_surroundings(ir, op)?;
    op.verify_all(ir)
}

/// The printer recurses into regions.
fn is_printable(ir: &Ir, op: Op) -> bool {
    let mut depth = 0;
    op.visits(ir).all(|visit| {
        depth = if matches!(visit, Visit::Enter(_)) { depth + 1 } else { depth - 1 };
        depth <= limits::NESTING + 2
    })
}

/// Whether all that is named together with `op` is valid, so that custom forms can be used.
fn has_valid_scope(ir: &Ir, op: Op) -> bool {
    let is_isolated = |op: &Op| op.has_trait::<irdl_ir::traits::IsolatedFromAbove>(ir);
    let scope = std::iter::once(op).chain(op.ancestors(ir)).find(is_isolated);
    verify(ir, scope.unwrap_or_else(|| root(ir, op))).is_ok()
}

#[pymethods]
impl Store {
    fn parse_module(&mut self, text: String, name: &str) -> PyResult<Id> {
        let mut options = ParseOptions::default();
        options.allow_unregistered = self.allow_unregistered;
        let parse = |ir: &mut Ir| -> Result<Op, Diagnostic> {
            let source = ir.add_source(name, text)?;
            let module = *ir.parse_source(source, &options)?;
            module.verify_all(ir).inspect_err(|_| Rewriter::new(ir).erase_op(module))?;
            Ok(module)
        };
        let parsed = parse(&mut self.ir);
        parsed.map(|module| self.id(module)).map_err(|error| self.error(&error))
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
        let value = field.parse_value(&self.ir, text).map_err(|error| self.error(&error))?;
        if !field.admits(&self.ir, value) {
            return Err(self.error(&Diagnostic::error(format!("`{name}` must be a {}", field.declaration))));
        }
        Ok(self.id(value))
    }

    fn verify(&self, op: &Object<'_>) -> PyResult<()> {
        verify(&self.ir, self.get(op)?).map_err(|error| self.error(&error))
    }

    fn type_text(&self, ty: &Object<'_>) -> PyResult<String> {
        Ok(self.get::<Type>(ty)?.to_text(&self.ir))
    }

    fn attribute_text(&self, attribute: &Object<'_>) -> PyResult<String> {
        Ok(self.get::<Attribute>(attribute)?.to_text(&self.ir))
    }

    fn op_text(
        &self,
        op: &Object<'_>,
        generic: bool,
        debug_info: bool,
        local_scope: bool,
        elements_limit: Option<u64>,
        resources_limit: Option<u64>,
    ) -> PyResult<String> {
        let op: Op = self.get(op)?;
        require(is_printable(&self.ir, op), "the operation is nested too deeply to be printed")?;
        let mut options = PrintOptions::default();
        options.generic = generic || !has_valid_scope(&self.ir, op);
        options.debug_info = debug_info;
        options.local_scope = local_scope;
        options.elide_elements_above = elements_limit;
        options.elide_resources_above = resources_limit;
        let mut text = Vec::new();
        op.write_text(&self.ir, options, &mut text)?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }

    /// The name under which a value is printed. There is none while the ops around it are invalid.
    fn value_name(&self, value: &Object<'_>) -> PyResult<Option<String>> {
        let value = self.get::<Value>(value)?;
        let ir = &self.ir;
        let owner = value.owner(ir).filter(|&owner| has_valid_scope(ir, owner));
        Ok(owner.map(|owner| ValueNames::around(ir, owner).of(value)))
    }
}
