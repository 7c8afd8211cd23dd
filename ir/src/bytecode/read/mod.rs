//! Reading a file.
//!
//! Nothing in the file is trusted. A count is checked against the bytes that are left before anything is allocated for
//! it, and types and attributes must obey the rules that the text parser applies.

mod attributes;
mod cursor;
mod elements;
mod entries;
mod ops;
mod properties;
mod resources;
mod sections;
mod tables;
mod types;
mod values;

use std::sync::Arc;

pub use entries::EntryReader;
use ops::OpReader;
use sections::Sections;
use tables::Tables;

use super::format::section;
use crate::builtin::ModuleOp;
use crate::context::{Diagnostic, DiagnosticKind};
use crate::rewrite::Rewriter;
use crate::storage::{Block, Ir, Op, Region};
use crate::text::{ParseOptions, ParseResult};

impl Ir {
    /// Reads a file of bytecode, without verifying it. Unless it is one module, its ops are put in a new one.
    ///
    /// Errors call the file `name`. Large constants are not copied: the context keeps `bytes`, and they point into it.
    /// Of the options, only `allow_unregistered` applies.
    pub fn read_bytecode(
        &mut self,
        name: &str,
        bytes: Vec<u8>,
        options: &ParseOptions,
    ) -> Result<ModuleOp, Diagnostic> {
        self.read_file(name, bytes, options, |ir, region, block| Ok(ir.top_level_module(name, region, block)))
    }

    /// Reads a file of bytecode that is exactly one op, without verifying it or putting it in a module.
    pub fn read_bytecode_op(
        &mut self,
        name: &str,
        bytes: Vec<u8>,
        options: &ParseOptions,
    ) -> Result<Op, Diagnostic> {
        self.read_file(name, bytes, options, |ir, _, block| {
            let count = block.ops(ir).count();
            let only = block.first_op(ir).filter(|_| count == 1);
            let op = only
                .ok_or_else(|| Diagnostic::error(format!("expected a single top-level op, found {count}")))?;
            ir.unlink_op(op);
            Ok(op)
        })
    }

    /// Reads the file, makes the root of its top-level ops with `root`, and leaves nothing behind if that fails.
    fn read_file<T: Copy + Into<Op>>(
        &mut self,
        name: &str,
        bytes: Vec<u8>,
        options: &ParseOptions,
        root: impl FnOnce(&mut Self, Region, Block) -> ParseResult<T>,
    ) -> ParseResult<T> {
        let context = Arc::clone(self.context());
        let file = Arc::new(bytes);
        let in_file =
            |error: Diagnostic| error.prefixed(&format!("{name}: ")).or_kind(DiagnosticKind::Syntax);
        let sections = Sections::split(&file).map_err(in_file)?;
        let mut tables =
            Tables::read(&context, &file, &sections, options.allow_unregistered).map_err(in_file)?;
        let ops = sections.required(section::OPS).map_err(in_file)?;

        let unit = self.create_unit();
        let top_level = OpReader::new(self, &mut tables, ops, unit).top_level();
        let root = top_level.and_then(|(region, block)| root(self, region, block));
        let root = root.inspect_err(|_| self.discard_units_from(unit)).map_err(in_file)?;

        let mut rewriter = Rewriter::new(self);
        for dialect in &tables.dialects {
            if let Some(encoding) = dialect.encoding
                && *dialect.version < *encoding.version()
            {
                let upgraded = encoding.upgrade(root.into(), &dialect.version, &mut rewriter);
                upgraded.inspect_err(|_| rewriter.erase_op(root.into())).map_err(in_file)?;
            }
        }
        Ok(root)
    }
}
