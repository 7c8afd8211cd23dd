//! `--irdl-file` and `--export-irdl`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::output::{self, Output};
use super::{Driver, Stop, read_file, show};
use crate::context::{Diagnostic, DiagnosticKind};
use crate::pass::DialectFormat;
use crate::rewrite::{InsertionPoint, Rewriter};
use crate::storage::Ir;

impl Driver {
    fn dialect_format(&self) -> Result<DialectFormat, Diagnostic> {
        self.passes.dialect_format().ok_or_else(|| {
            Diagnostic::error("this tool cannot read or write IRDL")
                .with_kind(DiagnosticKind::BadOption)
                .help("add the `irdl` dialect, and call `passes.set_dialect_format(irdl_dialects::irdl::FORMAT)`")
        })
    }

    /// Goes on with a context that also has the dialects which the files define.
    pub(super) fn load_dialects(&mut self, paths: &[PathBuf]) -> Result<(), Diagnostic> {
        if paths.is_empty() {
            return Ok(());
        }
        let read = self.dialect_format()?.read;
        let mut context = self.context.with_same_dialects();
        for path in paths {
            let (name, bytes) = read_file(path)?;
            let source = self.context.add_source_bytes(&name, bytes)?;
            for dialect in read(&mut Ir::new(Arc::clone(&self.context)), source)? {
                context.load_dialect(dialect)?;
            }
        }
        self.context = Arc::new(context);
        Ok(())
    }

    pub(super) fn export_dialect(
        &self,
        name: &str,
        path: &Path,
        standard: &mut dyn Write,
        errors: &mut dyn Write,
    ) -> Result<(), Stop> {
        let write = self.dialect_format()?.write;
        let mut remarks = Vec::new();
        let dialect = self.context.dialect_spec(name, &mut remarks)?;
        let mut ir = Ir::new(Arc::clone(&self.context));
        let module = ir.parse("module {}")?;
        let body = module.body(&ir).entry(&ir).expect("a module has a block");
        let mut rewriter = Rewriter::new(&mut ir);
        rewriter.set_insertion_point(InsertionPoint::End(body));
        write(&mut rewriter, &dialect, &mut remarks)?;
        module.verify_all(&ir)?;
        remarks.iter().for_each(|remark| show(errors, &remark.render(&ir)));
        let text = module.to_text(&ir).trim_end().to_owned() + "\n";
        Ok(output::commit(vec![Output::with_contents(path, text.as_bytes(), standard)?])?)
    }
}
