//! The manual is true: its commands run, its snippets are tested, and its references are up to date.
//!
//! `UPDATE_EXPECT=1` rewrites the references, and the output that `console` blocks show in full.

#[cfg(unix)]
mod commands;
mod pages;
mod reference;
mod snippets;

use irdl_ir::driver::Driver;

/// What `irdl-opt` prints, or its errors.
fn irdl_opt(arguments: &[&str]) -> Result<String, String> {
    let mut output = Vec::new();
    let mut errors = Vec::new();
    let mut driver = Driver::new("irdl-opt", irdl_transforms::context(), irdl_transforms::passes());
    let succeeded = driver.run(arguments, &mut output, &mut errors);
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if succeeded { Ok(text(output)) } else { Err(text(errors)) }
}

fn is_updating() -> bool {
    std::env::var_os("UPDATE_EXPECT").is_some()
}

#[track_caller]
fn assert_none(mistakes: impl IntoIterator<Item = String>) {
    let mistakes = Vec::from_iter(mistakes);
    assert!(mistakes.is_empty(), "\n{}\n", mistakes.join("\n\n"));
}
