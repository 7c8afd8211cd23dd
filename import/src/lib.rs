//! Turns the definition of a dialect, in TableGen or in IRDL, into a Rust module of irdl declarations.
//!
//! [`tablegen`] and [`irdl`] each read their input and map it to a [`Module`], which writes itself as Rust. Whatever
//! cannot be mapped is widened, so that no valid program is refused, and is listed in [`Module::left_to_port`].

pub mod irdl;
mod rust;
pub mod tablegen;

use irdl_ir::Diagnostic;
pub use rust::Module;

/// The position of the dialect that is `wanted`, or of the only one.
fn choose_dialect(names: &[&str], wanted: Option<&str>) -> Result<usize, Diagnostic> {
    let list = names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
    match (wanted, names.len()) {
        (_, 0) => Err(Diagnostic::error("the input defines no dialect")),
        (None, 1) => Ok(0),
        (None, _) => Err(Diagnostic::error(format!("the input has the dialects {list}"))
            .help("choose one with `--dialect`")),
        (Some(wanted), _) => names.iter().position(|&name| name == wanted).ok_or_else(|| {
            Diagnostic::error(format!("the input has no dialect `{wanted}`, but only {list}"))
        }),
    }
}

/// Whether the text of the IR can spell `name` without quotes.
fn is_keyword(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && name.chars().all(|it| it.is_ascii_alphanumeric() || "_$.".contains(it))
}
