//! One run over one file: each part is read, verified, transformed and printed.

use std::io::Write;
use std::ops::Range;
use std::sync::Arc;

use super::dump::Dumper;
use super::extensions::Extensions;
use super::flags::Flags;
use super::timing::Timer;
use super::{Stop, expectations, round_trip, run, show};
use crate::*;

pub struct Session<'a> {
    flags: &'a Flags,
    pipeline: &'a PassManager,
    extensions: &'a mut Extensions,
    ir: &'a mut Ir,
    output: &'a mut dyn Write,
    errors: &'a mut dyn Write,
    timer: Timer,
}

impl<'a> Session<'a> {
    pub fn new(
        flags: &'a Flags,
        pipeline: &'a PassManager,
        extensions: &'a mut Extensions,
        ir: &'a mut Ir,
        output: &'a mut dyn Write,
        errors: &'a mut dyn Write,
    ) -> Self {
        Self { flags, pipeline, extensions, ir, output, errors, timer: Timer::new() }
    }

    /// A part that fails does not keep the later ones from running.
    pub fn run(mut self, source: SourceId) -> Result<(), Stop> {
        let testing = &self.flags.testing;
        let mut succeeded = true;
        for (index, range) in
            parts(self.ir.source_text(source), testing.split_input_file.as_deref()).into_iter().enumerate()
        {
            if index > 0 {
                *self.ir = Ir::new(Arc::clone(self.ir.context()));
                if !testing.output_split_marker.is_empty() {
                    writeln!(self.output, "{}", testing.output_split_marker)?;
                }
            }
            self.ir.clear_external_resources();
            succeeded &= self.run_part(source, range)?;
        }
        if self.flags.mlir_timing {
            show(self.errors, &self.timer.report());
        }
        if succeeded { Ok(()) } else { Err(Stop::Reported) }
    }

    fn run_part(&mut self, source: SourceId, range: Range<usize>) -> Result<bool, Stop> {
        let mut state = PassState::new();
        if self.flags.dumps != Default::default() {
            state.instrument(Dumper { flags: self.flags.dumps.clone(), options: self.flags.print_options() });
        }
        if self.flags.mlir_timing {
            state.instrument(self.timer.clone());
        }
        let outcome = self.transform(source, range.clone(), &mut state);
        let mut diagnostics = state.take_diagnostics();
        let mut module = outcome.map_err(|error| diagnostics.push(error)).ok();
        if let Some(name) = &self.flags.running.run
            && let Some(module) = module.take()
        {
            match self.run_function(name, module, &mut diagnostics) {
                Err(Stop::Error(error)) => diagnostics.push(error),
                outcome => outcome?,
            }
        }
        if let Some(strictness) = self.flags.testing.verify_diagnostics {
            diagnostics = expectations::compare(self.ir, source, range, &diagnostics, strictness);
        }
        diagnostics.iter().for_each(|diagnostic| show(self.errors, &diagnostic.render(self.ir)));
        if let Some(module) = module {
            let mut options = self.flags.print_options();
            // Only valid ops have a custom form.
            options.generic |= !self.flags.testing.verify_each && module.verify_all(self.ir).is_err();
            self.timer.time("Output", || module.write_text(self.ir, options, self.output))?;
            // As in mlir-opt, an empty line follows, except in local scope.
            self.output.write_all(if options.local_scope { b"" } else { b"\n" })?;
        }
        Ok(diagnostics.iter().all(|diagnostic| diagnostic.severity() != Severity::Error))
    }

    fn run_function(
        &mut self,
        name: &str,
        module: Op,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<(), Stop> {
        if !self.flags.testing.verify_each {
            module.verify_all(self.ir)?;
        }
        let flags = &self.flags.running;
        let statistics =
            self.timer.time("Run", || run::run(flags, name, module, self.ir, self.output, diagnostics))?;
        if flags.run_stats {
            show(self.errors, &run::report(statistics));
        }
        Ok(())
    }

    fn transform(
        &mut self,
        source: SourceId,
        range: Range<usize>,
        state: &mut PassState,
    ) -> Result<Op, Diagnostic> {
        let options = ParseOptions { range: Some(range), ..self.flags.parse_options() };
        let module = *self.timer.time("Parser", || self.ir.parse_source(source, &options))?;
        self.timer.time("Verifier", || module.verify_all(self.ir))?;
        let checks_text = self.flags.testing.verify_roundtrip;
        if checks_text {
            round_trip::check(module, self.ir)?;
        }
        let mut rewriter = Rewriter::new(self.ir);
        self.extensions.iter_mut().for_each(|extension| extension.before_passes(module, &mut rewriter));
        if self.flags.running.check_passes {
            run::check_passes(&self.flags.running, self.pipeline, module, &mut rewriter, state)?;
        } else {
            self.pipeline.run(module, &mut rewriter, state)?;
        }
        self.extensions.iter_mut().for_each(|extension| extension.after_passes(module, &mut rewriter, state));
        if checks_text && rewriter.revision() > 0 {
            round_trip::check(module, &rewriter)?;
        }
        Ok(module)
    }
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
