//! Exercises the sample dialect as another crate would.

mod blankets;
mod directives;
mod functions;
mod hygiene;
mod interfaces;
mod limits;
mod mistakes;
mod ops;
mod parameters;
mod plain_values;
mod presence;
mod regions;
mod rules;
mod shared_fields;
mod spelling;
mod type_interfaces;

use irdl_ir::prelude::*;

/// An IR whose context has `dialect`.
fn ir_with(dialect: impl Dialect) -> Ir {
    let mut context = Context::new();
    context.add_dialect(dialect);
    Ir::new(context)
}

/// Parses and verifies `text`.
fn read(ir: &mut Ir, text: &str) -> Result<Op, Diagnostic> {
    let module = *ir.parse(text)?;
    module.verify_all(ir).map(|()| module)
}

/// Checks that the custom and the generic form both read back as the same program.
fn assert_round_trips(ir: &Ir, module: Op) {
    let mut options = PrintOptions::default();
    options.generic = true;
    let generic = module.to_text_with(ir, options);
    for text in [&module.to_text(ir), &generic] {
        let mut again = Ir::new(ir.context().clone());
        let module =
            read(&mut again, text).unwrap_or_else(|error| panic!("{}\n{text}", error.render(&again)));
        assert_eq!(module.to_text_with(&again, options), generic, "read from {text}");
    }
}
