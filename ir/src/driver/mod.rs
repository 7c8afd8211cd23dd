//! The command line of an opt tool, which reads a file, runs passes and prints the result.
//!
//! ```no_run
//! use irdl_ir::driver::Driver;
//! use irdl_ir::{Context, PassRegistry};
//!
//! fn main() -> std::process::ExitCode {
//!     let context = Context::new();
//!     let passes = PassRegistry::new();
//!     // Add dialects with `context.add_dialect(...)`, and passes with `passes.add::<...>()`.
//!     Driver::new("my-opt", context, passes).main()
//! }
//! ```

mod arguments;
mod describe;
mod dialect_files;
mod dump;
mod expectations;
mod extensions;
mod flags;
#[cfg(feature = "driver")]
mod npy;
mod output;
#[cfg(feature = "driver")]
mod progress;
pub(crate) mod round_trip;
#[cfg(feature = "driver")]
mod run;
mod session;
mod signals;
mod staged;
mod timing;

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use arguments::{Job, Request};
use output::{Output, Writer};
use session::{Input, Session};

use crate::bytecode::is_bytecode;
use crate::context::{Context, Diagnostic};
use crate::pass::PassRegistry;
use crate::storage::Ir;
use crate::support::brief_debug;

/// An opt tool for some dialects and passes, with mlir-opt's flags.
///
/// ```
/// use irdl_ir::prelude::*;
/// use irdl_ir::driver::Driver;
///
/// let mut driver = Driver::new("my-opt", Context::new(), PassRegistry::new()).version("1.2.3");
/// let mut output = Vec::new();
/// let mut errors = Vec::new();
/// assert!(driver.run(["--version"], &mut output, &mut errors));
/// assert!(String::from_utf8_lossy(&output).contains("1.2.3"));
/// ```
pub struct Driver {
    name: &'static str,
    version: &'static str,
    context: Arc<Context>,
    passes: PassRegistry,
    /// What the last run read. It is kept here so that [`Driver::main`] can leave it to the system to free.
    ir: Option<Ir>,
}

brief_debug!(Driver);

/// Why a run failed.
enum Stop {
    /// This is still to be shown.
    Error(Diagnostic),
    /// The errors have been shown.
    Reported,
    /// Nobody read what a running program printed, so it was stopped. Whether it would have failed is unknown.
    #[cfg_attr(not(feature = "driver"), expect(dead_code, reason = "no program runs"))]
    Abandoned,
}

impl From<Diagnostic> for Stop {
    fn from(error: Diagnostic) -> Self {
        Self::Error(error)
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Error(Diagnostic::io("cannot write the output", error))
    }
}

impl Driver {
    /// A tool called `name`.
    pub fn new(name: &'static str, context: Context, passes: PassRegistry) -> Self {
        Self { name, version: env!("CARGO_PKG_VERSION"), context: Arc::new(context), passes, ir: None }
    }

    /// Sets what `--version` shows, in place of irdl's own version.
    #[must_use]
    pub fn version(self, version: &'static str) -> Self {
        Self { version, ..self }
    }

    /// Does what the process's arguments ask. It frees no memory, since the process is about to end.
    pub fn main(mut self) -> ExitCode {
        let succeeded = self.run(std::env::args_os().skip(1), &mut io::stdout().lock(), &mut io::stderr());
        std::mem::forget(self);
        if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }

    /// Does what `arguments` ask, and returns whether all went well. They do not start with the tool's name.
    pub fn run(
        &mut self,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
        output: &mut dyn Write,
        errors: &mut dyn Write,
    ) -> bool {
        // Dialects from `--irdl-file` last for one run.
        let own_context = Arc::clone(&self.context);
        let succeeded = match self.try_run(arguments.into_iter().map(Into::into).collect(), output, errors) {
            Ok(()) => true,
            Err(Stop::Reported | Stop::Abandoned) => false,
            Err(Stop::Error(error)) => {
                show(errors, &error.render(&self.context));
                false
            }
        };
        self.context = own_context;
        succeeded
    }

    fn try_run(
        &mut self,
        arguments: Vec<OsString>,
        standard: &mut dyn Write,
        errors: &mut dyn Write,
    ) -> Result<(), Stop> {
        match self.read_arguments(arguments)? {
            Request::Transform(mut job) => self.transform(&mut job, standard, errors),
            Request::Export { dialect, output } => self.export_dialect(&dialect, &output, standard, errors),
            Request::Show(text) => Ok(Writer::new(standard).write_last(&text)?),
        }
    }

    fn transform(
        &mut self,
        job: &mut Job,
        standard: &mut dyn Write,
        errors: &mut dyn Write,
    ) -> Result<(), Stop> {
        if let Some(count) = job.flags.thread_count() {
            self.context.set_thread_count(count);
        }
        let input = read_input(&self.context, &job.flags.input)?;
        let mut output = Output::open(&job.flags.output)?;
        if let Some(format) = job.format.filter(|format| format.is_binary) {
            output.refuse_terminal(format.help)?;
        }
        if job.flags.emit_bytecode {
            output.refuse_terminal("bytecode")?;
        }
        // An extension or a run may write files too.
        if output.is_file() || !job.extensions.is_empty() || !job.flags.running.run_output.is_empty() {
            output::prepare_threads(&self.context);
        }
        let ir = self.ir.insert(Ir::new(Arc::clone(&self.context)));
        let mut files = Session::new(job, ir, output.writer(standard), errors).run(input)?;
        let texts = job.extensions.iter_mut().flat_map(|extension| extension.files(&self.context));
        files.extend(texts.map(|(path, text)| (path, text.into_bytes())));

        // No file is replaced until the text of all of them is written.
        let mut outputs = Vec::new();
        for (path, contents) in files {
            outputs.push(Output::with_contents(&path, &contents, standard)?);
        }
        outputs.push(output);
        Ok(output::commit(outputs)?)
    }
}

fn read_input(cx: &Context, path: &Path) -> Result<Input, Diagnostic> {
    let (name, bytes) = read_file(path)?;
    if is_bytecode(&bytes) {
        Ok(Input::Bytecode(name, bytes))
    } else {
        cx.add_source_bytes(&name, bytes).map(Input::Text)
    }
}

/// The name for messages, and the contents.
fn read_file(path: &Path) -> Result<(String, Vec<u8>), Diagnostic> {
    let is_standard = path == "-";
    let name = if is_standard { "<stdin>".into() } else { path.to_string_lossy() };
    let bytes = if is_standard { read_standard_input() } else { std::fs::read(path) };
    let bytes = bytes.map_err(|error| Diagnostic::io(&format!("cannot read {name}"), error))?;
    Ok((name.into_owned(), bytes))
}

fn read_standard_input() -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Writes to the stream for errors. If that fails there is nowhere left to say so.
fn show(errors: &mut dyn Write, text: &str) {
    let _ = errors.write_all(text.as_bytes());
}
