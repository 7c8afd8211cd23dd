//! Any bytes are refused with an error that can be shown, or are a program that survives being written again.

#![no_main]

use irdl_ir::{Context, Diagnostic, DiagnosticKind, Ir, Op, ParseOptions, PrintOptions, bytecode};

fn new_ir() -> Ir {
    let mut context = Context::new();
    irdl_dialects::add_dialects(&mut context);
    Ir::new(context)
}

/// The verified program and its text.
fn read(ir: &mut Ir, bytes: Vec<u8>) -> Result<(Op, String), Diagnostic> {
    let mut options = ParseOptions::default();
    options.allow_unregistered = true;
    let module = ir.read_bytecode("input", bytes, &options)?;
    module.verify_all(ir)?;
    let mut text = Vec::new();
    module.write_text(ir, PrintOptions::default(), &mut text).expect("a vector takes any write");
    Ok((*module, String::from_utf8_lossy(&text).into_owned()))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut ir = new_ir();
    let Ok((module, text)) = read(&mut ir, bytes.to_vec()).map_err(|error| error.render(&ir)) else { return };
    let mut written = Vec::new();
    if let Err(error) = module.write_bytecode(&ir, bytecode::VERSION, &mut written) {
        return assert_eq!(error.kind(), DiagnosticKind::Limit, "{error}");
    }
    let (_, again) =
        read(&mut new_ir(), written).unwrap_or_else(|error| panic!("the output is refused: {error}\n{text}"));
    assert_eq!(text, again, "the program changes when it is written");
});
