//! Any bytes are refused with an error that can be shown, or are a program whose text reads back the same.

#![no_main]

use irdl_ir::{Context, Diagnostic, Ir, ParseOptions, PrintOptions};

/// The verified program's custom and generic forms.
fn forms(ir: &mut Ir, bytes: Vec<u8>) -> Result<[Vec<u8>; 2], Diagnostic> {
    let mut reading = ParseOptions::default();
    reading.allow_unregistered = true;
    let source = ir.add_source_bytes("input", bytes)?;
    let module = ir.parse_source(source, &reading)?;
    module.verify_all(ir)?;
    Ok([false, true].map(|generic| {
        let mut printing = PrintOptions::default();
        let mut text = Vec::new();
        printing.generic = generic;
        module.write_text(ir, printing, &mut text).expect("a vector takes any write");
        text
    }))
}

fn read(bytes: &[u8]) -> Result<[Vec<u8>; 2], String> {
    let mut context = Context::new();
    irdl_dialects::add_dialects(&mut context);
    let mut ir = Ir::new(context);
    forms(&mut ir, bytes.to_vec()).map_err(|error| error.render(&ir))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(printed) = read(bytes) else { return };
    for (form, text) in printed.iter().enumerate() {
        let shown = String::from_utf8_lossy(text);
        let again = read(text).unwrap_or_else(|error| panic!("the output is refused: {error}\n{shown}"));
        assert_eq!(shown, String::from_utf8_lossy(&again[form]), "the output changes when it is read");
    }
});
