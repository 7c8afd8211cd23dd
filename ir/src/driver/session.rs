//! One run over one file: each part is read, verified, transformed and printed.

use std::io::Write;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use super::arguments::Job;
use super::dump::Dumper;
use super::extensions::Extensions;
use super::flags::{Dumps, Flags};
use super::output::Writer;
#[cfg(feature = "driver")]
use super::run;
use super::timing::Timer;
use super::{Stop, expectations, round_trip, show};
use crate::bytecode;
use crate::context::{Diagnostic, DiagnosticKind, Severity, SourceId};
use crate::definition::{Verified, traits};
use crate::pass::{OutputFormat, Pass, PassManager, PassState};
use crate::rewrite::Rewriter;
use crate::storage::{Ir, Op};
use crate::text::ParseOptions;

/// The contents of some files, each with its path.
pub type Files = Vec<(PathBuf, Vec<u8>)>;

/// A file that was loaded.
pub enum Input {
    Text(SourceId),
    /// The file's name and its bytes.
    Bytecode(String, Vec<u8>),
}

/// What is read as one program.
enum Part {
    Text(SourceId, Range<usize>),
    Bytecode(String, Vec<u8>),
}

pub struct Session<'a> {
    flags: &'a Flags,
    pipeline: &'a PassManager,
    anchor: Option<&'a str>,
    extensions: &'a mut Extensions,
    format: Option<OutputFormat>,
    /// What is to be written once all parts have succeeded.
    files: Files,
    ir: &'a mut Ir,
    output: Writer<'a>,
    errors: &'a mut dyn Write,
    timer: Timer,
}

impl<'a> Session<'a> {
    pub fn new(job: &'a mut Job, ir: &'a mut Ir, output: Writer<'a>, errors: &'a mut dyn Write) -> Self {
        let Job { flags, pipeline, anchor, extensions, format } = job;
        Self {
            flags,
            pipeline,
            anchor: anchor.as_deref(),
            extensions,
            format: *format,
            files: Files::new(),
            ir,
            output,
            errors,
            timer: Timer::new(),
        }
    }

    /// A part that fails does not keep the later ones from running.
    pub fn run(mut self, input: Input) -> Result<Files, Stop> {
        let testing = &self.flags.testing;
        let mut succeeded = true;
        let parts = match input {
            Input::Text(source) => {
                let ranges = parts(self.ir.source_text(source), testing.split_marker());
                ranges.into_iter().map(|range| Part::Text(source, range)).collect()
            }
            Input::Bytecode(name, _) if testing.verify_diagnostics.is_some() => {
                let error = Diagnostic::error(format!(
                    "{name} is bytecode, which has no comments for `--verify-diagnostics`"
                ));
                return Err(error.with_kind(DiagnosticKind::BadOption).into());
            }
            Input::Bytecode(name, bytes) => vec![Part::Bytecode(name, bytes)],
        };
        if parts.len() > 1 && self.flags.emit_bytecode {
            let error = Diagnostic::error(format!(
                "a file of bytecode holds one program, but the input has {}",
                parts.len()
            ));
            return Err(error
                .with_kind(DiagnosticKind::BadOption)
                .help("leave out `--split-input-file`")
                .into());
        }
        for (index, part) in parts.into_iter().enumerate() {
            if index > 0 {
                *self.ir = Ir::new(Arc::clone(self.ir.context()));
                if !testing.output_split_marker.is_empty() {
                    writeln!(self.output, "{}", testing.output_split_marker)?;
                }
            }
            self.ir.clear_external_resources();
            succeeded &= self.run_part(part)?;
        }
        self.output.flush()?;
        if self.flags.mlir_timing {
            show(self.errors, &self.timer.report(self.flags.mlir_timing_display));
        }
        if succeeded { Ok(self.files) } else { Err(Stop::Reported) }
    }

    /// Returns whether the part succeeded.
    fn run_part(&mut self, part: Part) -> Result<bool, Stop> {
        let mut state = PassState::new();
        if self.flags.dumps != Dumps::default() {
            state.instrument(Dumper { flags: self.flags.dumps.clone(), options: self.flags.print_options() });
        }
        if self.flags.mlir_timing {
            state.instrument(self.timer.clone());
        }
        let text = match &part {
            Part::Text(source, range) => Some((*source, range.clone())),
            Part::Bytecode(..) => None,
        };
        let outcome = self.transform(part, &mut state);
        let mut diagnostics = state.take_diagnostics();
        let mut to_print = None;
        match (outcome, &self.flags.running.run) {
            (Err(error), _) => diagnostics.push(error),
            (Ok(root), None) if self.flags.emit_bytecode => {
                diagnostics.extend(self.write_bytecode(root).err())
            }
            (Ok(root), None) => match self.format.map(|format| self.translate(format, root)) {
                None => to_print = Some(root),
                Some(Ok(bytes)) => self.output.write_all(&bytes)?,
                Some(Err(error)) => diagnostics.push(error),
            },
            (Ok(root), Some(name)) => match self.run_function(name, root, &mut diagnostics) {
                Err(Stop::Error(error)) => diagnostics.push(error),
                outcome => outcome?,
            },
        }
        if let Some(strictness) = self.flags.testing.verify_diagnostics
            && let Some((source, range)) = text
        {
            diagnostics = expectations::compare(self.ir, source, range, &diagnostics, strictness);
        }
        for diagnostic in &diagnostics {
            show(self.errors, &diagnostic.render(self.ir));
        }
        if let Some(root) = to_print {
            self.print(root)?;
        }
        Ok(diagnostics.iter().all(|diagnostic| diagnostic.severity() != Severity::Error))
    }

    fn print(&mut self, root: Op) -> std::io::Result<()> {
        let mut options = self.flags.print_options();
        // Only valid ops have a custom form.
        if !self.flags.testing.verify_each && root.verify_all(self.ir).is_err() {
            options.generic = true;
        }
        self.timer.time("Output", || root.write_text(self.ir, options, &mut self.output))?;
        // As in mlir-opt, an empty line follows, except in local scope.
        if !options.local_scope {
            writeln!(self.output)?;
        }
        Ok(())
    }

    fn write_bytecode(&mut self, root: Op) -> Verified {
        if !self.flags.testing.verify_each {
            root.verify_all(self.ir)?;
        }
        let version = self.flags.emit_bytecode_version.unwrap_or(bytecode::VERSION);
        self.timer.time("Output", || root.write_bytecode(self.ir, version, &mut self.output))
    }

    fn translate(&mut self, format: OutputFormat, root: Op) -> Result<Vec<u8>, Diagnostic> {
        if !self.flags.testing.verify_each {
            root.verify_all(self.ir)?;
        }
        self.timer.time("Output", || (format.translate)(self.ir, root))
    }

    #[cfg(not(feature = "driver"))]
    fn run_function(&mut self, _: &str, _: Op, _: &mut Vec<Diagnostic>) -> Result<(), Stop> {
        Err(cannot_run("--run").into())
    }

    #[cfg(feature = "driver")]
    fn run_function(&mut self, name: &str, root: Op, diagnostics: &mut Vec<Diagnostic>) -> Result<(), Stop> {
        if !self.flags.testing.verify_each {
            root.verify_all(self.ir)?;
        }
        let flags = &self.flags.running;
        let function = run::find_function(self.ir, root, name.trim_start_matches('@'))?;
        let mut compiled = None;
        if flags.native {
            compiled = Some(self.timer.time("Compile", || run::compile(flags, function, self.ir))?);
        }
        let run = || run::run(flags, function, compiled, self.ir, &mut self.output, diagnostics);
        let (statistics, files) = self.timer.time("Run", run)?;
        self.files.extend(files);
        if flags.run_stats {
            show(self.errors, &run::report(statistics));
        }
        Ok(())
    }

    fn transform(&mut self, part: Part, state: &mut PassState) -> Result<Op, Diagnostic> {
        let root = self.read(part)?;
        if self.flags.dump_pass_pipeline {
            let text = self.pipeline.to_text(self.anchor.unwrap_or(root.name(self.ir)));
            show(self.errors, &format!("Pass Manager with {} passes:\n{text}\n\n", self.pipeline.len()));
        }
        self.check_pipeline_fits(root)?;
        let checks_text = self.flags.testing.verify_roundtrip;
        if checks_text {
            round_trip::check(root, self.ir)?;
        }
        let mut rewriter = Rewriter::new(self.ir);
        self.extensions.iter_mut().for_each(|extension| extension.before_passes(root, &mut rewriter));
        if self.flags.running.check_passes {
            #[cfg(not(feature = "driver"))]
            return Err(cannot_run("--check-passes"));
            #[cfg(feature = "driver")]
            run::check_passes(&self.flags.running, self.pipeline, root, &mut rewriter, state)?;
        } else {
            self.pipeline.run(root, &mut rewriter, state)?;
        }
        self.extensions.iter_mut().for_each(|extension| extension.after_passes(root, &mut rewriter, state));
        if checks_text && rewriter.revision() > 0 {
            round_trip::check(root, &rewriter)?;
        }
        Ok(root)
    }

    /// Parses and verifies a part, and returns its outermost op.
    fn read(&mut self, part: Part) -> Result<Op, Diagnostic> {
        let options = self.flags.parse_options();
        let is_bare = self.flags.no_implicit_module;
        let root = self.timer.time("Parser", || match part {
            Part::Text(source, range) => {
                let options = ParseOptions { range: Some(range), ..options };
                if is_bare {
                    self.ir.parse_source_op(source, &options)
                } else {
                    self.ir.parse_source(source, &options).map(Op::from)
                }
            }
            Part::Bytecode(name, bytes) if is_bare => self.ir.read_bytecode_op(&name, bytes, &options),
            Part::Bytecode(name, bytes) => self.ir.read_bytecode(&name, bytes, &options).map(Op::from),
        })?;
        self.timer.time("Verifier", || root.verify_all(self.ir))?;
        Ok(root)
    }

    /// With `--no-implicit-module`, the outermost op may be any op.
    fn check_pipeline_fits(&self, root: Op) -> Verified {
        if let Some(anchor) = self.anchor
            && anchor != PassManager::ANY
            && self.ir.op_definition(anchor).map_or(anchor, |definition| definition.name)
                != root.name(self.ir)
        {
            return Err(root.error(self.ir, format!("cannot be given to a pipeline for '{anchor}'")));
        }
        if !self.pipeline.is_empty() && !root.has_trait::<traits::IsolatedFromAbove>(self.ir) {
            let error = root.error(self.ir, "is not isolated from above, so no pass can run on it");
            return Err(error.help("leave out `--no-implicit-module`"));
        }
        Ok(())
    }
}

#[cfg(not(feature = "driver"))]
fn cannot_run(flag: &str) -> Diagnostic {
    Diagnostic::error("this tool cannot run programs")
        .with_kind(DiagnosticKind::BadOption)
        .help(format!("leave out `{flag}`, or build it with the feature `driver` of `irdl-ir`"))
}

/// The parts of a text between markers. What follows a marker on its line belongs to no part.
fn parts(text: &str, marker: Option<&str>) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    let mut start = 0;
    while let Some(marker) = marker
        && let Some(length) = text[start..].find(marker)
    {
        parts.push(start..start + length);
        start += length + marker.len();
        start += text[start..].find(['\n', '\r']).unwrap_or(text.len() - start);
    }
    parts.push(start..text.len());
    parts
}
