//! Reads, verifies and prints a module.

use std::io::{Read, stdin, stdout};
use std::process::ExitCode;

use irdl_ir::{Context, Ir, ParseOptions, PrintOptions};

fn main() -> ExitCode {
    let mut context = Context::new();
    irdl_dialects::add_dialects(&mut context);
    let (mut ir, mut bytes) = (Ir::new(context), Vec::new());
    stdin().read_to_end(&mut bytes).expect("standard input is readable");
    let (mut reading, mut printing) = (ParseOptions::default(), PrintOptions::default());
    reading.allow_unregistered = true;
    printing.generic = std::env::args().any(|flag| flag == "--mlir-print-op-generic");
    let module = ir.add_source_bytes("<stdin>", bytes).and_then(|source| ir.parse_source(source, &reading));
    match module.and_then(|module| module.verify_all(&ir).map(|()| module)) {
        Ok(module) if module.write_text(&ir, printing, &mut stdout()).is_ok() => ExitCode::SUCCESS,
        Ok(_) => ExitCode::FAILURE,
        Err(error) => {
            eprint!("{}", error.render(&ir));
            ExitCode::FAILURE
        }
    }
}
