//! The descriptions of dialects and ops, from which Python makes its classes.

use irdl_ir::constraints::Kind;
use irdl_ir::{Multiplicity, OpDefinition, Presence};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::store::Store;

/// A field's name, its multiplicity, and the property with the sizes of its groups if it has some.
fn field(op: &OpDefinition, name: &'static str, multiplicity: Multiplicity) -> [&'static str; 3] {
    match multiplicity {
        Multiplicity::One => [name, "one", ""],
        Multiplicity::Optional => [name, "optional", ""],
        Multiplicity::Variadic => [name, "variadic", ""],
        Multiplicity::Nested { sizes_slot } => [name, "nested", op.properties[sizes_slot].name],
    }
}

#[pymethods]
impl Store {
    fn dialect_names(&self) -> Vec<&'static str> {
        self.ir.dialects().map(|dialect| dialect.name).collect()
    }

    fn op_names(&self, dialect: &str) -> Vec<&'static str> {
        self.ir.dialect(dialect).into_iter().flat_map(|dialect| dialect.ops()).map(|op| op.name).collect()
    }

    fn describe_op<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Option<Bound<'py, PyDict>>> {
        let Some(op) = self.ir.op_definition(name) else { return Ok(None) };
        let description = PyDict::new(py);
        description.set_item("documentation", op.documentation)?;
        description.set_item("field_order", op.field_order)?;
        let has_result_range = op.results.iter().any(|field| matches!(field.rule.kind, Kind::TypeRange));
        let infers_result_count = has_result_range || op.hooks.infer_result_types.is_some();
        description.set_item("infers_result_count", infers_result_count)?;
        macro_rules! describe {
            ($($list:ident),*) => {$(
                let fields: Vec<_> = op.$list.iter().map(|each| field(op, each.name, each.multiplicity)).collect();
                description.set_item(stringify!($list), fields)?;
            )*};
        }
        describe!(operands, results, regions, successors);
        let properties = op.properties.iter().map(|property| {
            let required = property.presence == Presence::Required && property.default.is_none();
            (
                property.field_name,
                property.name,
                required,
                property.presence == Presence::Flag,
                property.declaration,
            )
        });
        description.set_item("properties", properties.collect::<Vec<_>>())?;
        Ok(Some(description))
    }
}
