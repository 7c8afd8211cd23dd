//! How a tool reads and writes the definitions of dialects.

use crate::context::{Diagnostic, SourceId};
use crate::rewrite::Rewriter;
use crate::runtime::DialectSpec;
use crate::storage::{Ir, Op};

type Read = fn(&mut Ir, SourceId) -> Result<Vec<DialectSpec>, Diagnostic>;
type Write = fn(&mut Rewriter<'_>, &DialectSpec, &mut Vec<Diagnostic>) -> Result<Op, Diagnostic>;

/// What `--irdl-file` and `--export-irdl` do, for [`PassRegistry::set_dialect_format`](crate::PassRegistry::set_dialect_format).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DialectFormat {
    /// Describes the dialects that a source defines.
    pub read: Read,
    /// Builds the op that defines a dialect, and adds a remark for each thing that it cannot state.
    pub write: Write,
}

impl DialectFormat {
    /// The format that these functions read and write.
    pub const fn new(read: Read, write: Write) -> Self {
        Self { read, write }
    }
}
