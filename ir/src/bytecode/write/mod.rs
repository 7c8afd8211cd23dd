//! Writing a file.
//!
//! The ops are written first, in one walk. Whatever they refer to gets the next position in its table when it is first
//! seen. The tables are written afterwards, and may grow while that happens.

mod attributes;
mod buffer;
mod entries;
mod ops;
mod properties;
mod resources;
mod tables;
mod types;

use std::io::Write;

use buffer::Buffer;
pub use entries::EntryWriter;
use tables::Tables;

use super::format::{MAGIC, VERSION, section, since};
use crate::context::{Diagnostic, DiagnosticKind};
use crate::storage::{Ir, Op};

const PRODUCER: &str = concat!("irdl", env!("CARGO_PKG_VERSION"), "\0");

impl Op {
    /// Writes the op as a file of bytecode, in a `version` up to [`VERSION`]. The op must be valid, and can have no
    /// operands, results or successors.
    ///
    /// Nothing is written if the op is refused. Large constants go to `output` straight from where they are stored.
    pub fn write_bytecode(self, ir: &Ir, version: u64, output: &mut dyn Write) -> Result<(), Diagnostic> {
        if version > VERSION {
            let message = format!("there is no version {version} of the bytecode; the newest is {VERSION}");
            return Err(Diagnostic::error(message).with_kind(DiagnosticKind::BadOption));
        }
        if self.operand_count(ir) + self.result_count(ir) + self.successors(ir).len() > 0 {
            let error = self.error(
                ir,
                "has operands, results or successors, so it cannot be the outermost op of bytecode",
            );
            return Err(error.help("write the function or the module around it"));
        }
        let mut tables = Tables::new(ir, version);
        let ops = ops::write_ops(ir, self, &mut tables)?;
        let (entry_sizes, entries) = tables.write_entries();
        let resources = tables.write_resources()?;

        let mut file = Buffer::default();
        file.data(MAGIC);
        file.number(version);
        file.data(PRODUCER.as_bytes());
        file.section(section::DIALECTS, tables.write_dialects()?);
        file.section(section::ENTRY_SIZES, entry_sizes);
        file.section(section::ENTRIES, entries);
        file.section(section::OPS, ops);
        resources.add_to(&mut file);
        file.section(section::STRINGS, tables.write_strings());
        if version >= since::PROPERTIES {
            file.section(section::PROPERTIES, tables.write_properties());
        }
        file.write_to(output).map_err(|error| Diagnostic::io("cannot write the output", error))
    }
}
