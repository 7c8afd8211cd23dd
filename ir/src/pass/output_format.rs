//! What a tool can write in place of the IR.

use crate::context::Diagnostic;
use crate::storage::{Ir, Op};

type Translate = fn(&Ir, Op) -> Result<Vec<u8>, Diagnostic>;

/// A value of `--emit`, for [`PassRegistry::add_output_format`](crate::PassRegistry::add_output_format).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OutputFormat {
    /// What follows `--emit=`.
    pub name: &'static str,
    /// What `--help` says that it is.
    pub help: &'static str,
    /// Whether it must not be written to a terminal.
    pub is_binary: bool,
    /// Gives the bytes for the outermost op, once all passes have run and it is verified.
    pub translate: Translate,
}

impl OutputFormat {
    /// A format that is text.
    pub const fn text(name: &'static str, help: &'static str, translate: Translate) -> Self {
        Self { name, help, is_binary: false, translate }
    }

    /// A format that is not.
    pub const fn binary(name: &'static str, help: &'static str, translate: Translate) -> Self {
        Self { name, help, is_binary: true, translate }
    }
}
