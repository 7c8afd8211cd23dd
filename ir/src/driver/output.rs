//! Where a result goes: the standard output, a stream such as a pipe, or a file.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::signals;
use super::staged::StagedFile;
use crate::context::{Context, Diagnostic, ensure};

pub struct Output {
    /// The path as the user wrote it, for messages.
    path: PathBuf,
    kind: Kind,
}

enum Kind {
    Standard,
    /// A device or a pipe. It has no old contents to keep, so it is written directly.
    Stream(File),
    File(StagedFile),
}

impl Output {
    /// Checks that `path` can be written. A file is not changed before [`commit`].
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        let kind = Kind::open(path).map_err(|error| cannot_write(path, error))?;
        Ok(Self { path: path.to_owned(), kind })
    }

    pub fn is_file(&self) -> bool {
        matches!(self.kind, Kind::File(_))
    }

    /// Where the text is to be written. `standard` is the tool's standard output.
    pub fn writer<'a>(&'a mut self, standard: &'a mut dyn Write) -> Writer<'a> {
        match &mut self.kind {
            Kind::Standard => Writer::new(standard),
            Kind::Stream(stream) => Writer::new(stream),
            Kind::File(file) => Writer::new(file.contents()),
        }
    }

    /// Fails if this is a terminal, which `what` would garble.
    pub fn refuse_terminal(&self, what: &str) -> Result<(), Diagnostic> {
        let is_terminal = match &self.kind {
            Kind::Standard => io::stdout().is_terminal(),
            Kind::Stream(stream) => stream.is_terminal(),
            Kind::File(_) => false,
        };
        if is_terminal {
            return Err(Diagnostic::error(format!("{what} is not written to a terminal"))
                .help("name a file with `-o`"));
        }
        Ok(())
    }

    /// Opens `path`, and writes all of its contents.
    pub fn with_contents(path: &Path, contents: &[u8], standard: &mut dyn Write) -> Result<Self, Diagnostic> {
        let mut output = Self::open(path)?;
        output.writer(standard).write_last(contents).map_err(|error| cannot_write(path, error))?;
        Ok(output)
    }
}

impl Kind {
    fn open(path: &Path) -> io::Result<Self> {
        // A pipe or a socket may not allow being opened a second time, and need not be.
        let is_standard_stream = path == "/dev/stdout" && !fs::metadata(path).is_ok_and(|it| it.is_file());
        if path == "-" || is_standard_stream {
            return Ok(Self::Standard);
        }
        // Opening changes nothing yet, and refuses a file that is protected from writing.
        match File::options().write(true).open(path) {
            Ok(stream) if !stream.metadata()?.is_file() => Ok(Self::Stream(stream)),
            Ok(existing) => StagedFile::new(path, Some(existing)).map(Self::File),
            Err(error) if error.kind() == ErrorKind::NotFound => StagedFile::new(path, None).map(Self::File),
            Err(error) => Err(error),
        }
    }
}

/// Makes sure that no other thread of `cx` takes a signal during [`commit`]. It must come before they start.
pub fn prepare_threads(cx: &Context) {
    // A thread inherits the blocked signals of the one that starts it.
    cx.threads.start_within(|start| signals::postponed(start));
}

/// Gives each file among `outputs` its new text. An output that is dropped instead leaves its file as it was.
pub fn commit(outputs: Vec<Output>) -> Result<(), Diagnostic> {
    let mut files: Vec<(PathBuf, StagedFile)> = Vec::new();
    for Output { path, kind } in outputs {
        if let Kind::File(file) = kind {
            let is_taken = files.iter().any(|(_, other)| other.target() == file.target());
            ensure!(!is_taken, "two outputs would be written to {}", path.display());
            files.push((path, file));
        }
    }
    signals::postponed(|| {
        for (path, file) in files {
            file.commit().map_err(|error| cannot_write(&path, error))?;
        }
        Ok(())
    })
}

fn cannot_write(path: &Path, error: io::Error) -> Diagnostic {
    Diagnostic::io(&format!("cannot write {}", path.display()), error)
}

/// A writer that discards its text once nobody reads it, as after `| head -1`.
///
/// The run then goes on to its end, so that its exit status and its other files are what they would have been.
pub struct Writer<'a> {
    output: &'a mut dyn Write,
    is_closed: Rc<Cell<bool>>,
}

impl<'a> Writer<'a> {
    pub fn new(output: &'a mut dyn Write) -> Self {
        Self { output, is_closed: Rc::default() }
    }

    /// A flag that is set when the reader goes away.
    #[cfg(feature = "driver")]
    pub fn closed_flag(&self) -> Rc<Cell<bool>> {
        Rc::clone(&self.is_closed)
    }

    /// Writes `text` and flushes, so that no failure stays hidden in a buffer.
    pub fn write_last(mut self, text: impl AsRef<[u8]>) -> io::Result<()> {
        self.write_all(text.as_ref())?;
        self.flush()
    }

    /// Does `action`, or pretends that it gave `pretended` if the pipe is closed.
    fn unless_closed<T>(
        &mut self,
        pretended: T,
        action: impl FnOnce(&mut dyn Write) -> io::Result<T>,
    ) -> io::Result<T> {
        if self.is_closed.get() {
            return Ok(pretended);
        }
        match action(self.output) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {
                self.is_closed.set(true);
                Ok(pretended)
            }
            outcome => outcome,
        }
    }
}

impl Write for Writer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unless_closed(bytes.len(), |output| output.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unless_closed((), |output| output.flush())
    }
}
