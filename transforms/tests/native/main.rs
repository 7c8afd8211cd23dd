//! Machine code does what the interpreter does.

mod failures;
mod numbers;
mod outputs;
mod programs;

use irdl_ir::driver::Driver;

/// What the tool writes for `program`, and its errors unless it succeeds.
fn tool(program: &str, flags: &[&str]) -> (Vec<u8>, Option<String>) {
    let input = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&input, program).unwrap();
    let mut driver = Driver::new("irdl-opt", irdl_transforms::context(), irdl_transforms::passes());
    let mut output = Vec::new();
    let mut errors = Vec::new();
    let arguments = [input.path().to_str().unwrap()].into_iter().chain(flags.iter().copied());
    let has_succeeded = driver.run(arguments, &mut output, &mut errors);
    (output, (!has_succeeded).then(|| String::from_utf8(errors).unwrap()))
}

/// The text that the tool writes, or its errors.
fn output(program: &str, flags: &[&str]) -> Result<String, String> {
    let (output, errors) = tool(program, flags);
    errors.map_or(Ok(String::from_utf8(output).unwrap()), Err)
}

fn native(program: &str, flags: &[&str]) -> Result<String, String> {
    output(program, &[&["--run", "--native"], flags].concat())
}
