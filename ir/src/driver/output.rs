//! Where the result goes. A file is replaced only once all of its new text is written.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::Diagnostic;

/// Linux gives up on a chain of symbolic links at this length.
const MOST_LINKS: usize = 40;

pub enum Output<'a> {
    Standard(&'a mut dyn Write),
    /// A device, a pipe or an inherited descriptor, which cannot be replaced.
    Stream(File),
    /// A new file beside the target, to be renamed.
    Beside {
        staged: NamedTempFile,
        target: PathBuf,
    },
    /// The target's folder takes no new file, so the text is staged elsewhere and then copied in.
    Elsewhere {
        staged: File,
        target: File,
    },
}

impl<'a> Output<'a> {
    pub fn open(path: &Path, standard: &'a mut dyn Write) -> Result<Self, Diagnostic> {
        if path == "-" || path == "/dev/stdout" {
            return Ok(Self::Standard(standard));
        }
        Self::open_file(path)
            .map_err(|error| Diagnostic::error(format!("cannot write {}: {error}", path.display())))
    }

    fn open_file(path: &Path) -> io::Result<Self> {
        // Opening changes nothing yet, and refuses a file that is protected from writing.
        let existing = match File::options().append(true).open(path) {
            Ok(file) => Some((file.metadata()?, file)),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let links = || std::iter::successors(Some(path.to_owned()), |link| follow(link)).take(MOST_LINKS + 1);
        let existing = match existing {
            Some((metadata, file)) if !metadata.is_file() || links().any(|link| is_descriptor(&link)) => {
                return Ok(Self::Stream(file));
            }
            existing => existing,
        };
        let target = links().last().unwrap_or_else(|| path.to_owned());
        let folder = target.parent().unwrap_or(Path::new("."));
        // Unlike the library's own way, this gives a new file the usual permissions.
        let staged = tempfile::Builder::new().make_in(folder, |path| File::create_new(path));
        match (staged, existing) {
            (Ok(staged), existing) => {
                existing.map_or(Ok(()), |(metadata, _)| {
                    staged.as_file().set_permissions(metadata.permissions())
                })?;
                Ok(Self::Beside { staged, target })
            }
            (Err(error), Some((_, target))) if error.kind() == ErrorKind::PermissionDenied => {
                Ok(Self::Elsewhere { staged: tempfile::tempfile()?, target })
            }
            (Err(error), _) => Err(error),
        }
    }

    pub fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Standard(standard) => standard,
            Self::Stream(file) | Self::Elsewhere { staged: file, .. } => file,
            Self::Beside { staged, .. } => staged.as_file_mut(),
        }
    }

    /// Puts the text in its place. Dropping the output instead leaves the target as it was.
    pub fn commit(mut self) -> io::Result<()> {
        self.writer().flush()?;
        match self {
            Self::Standard(_) | Self::Stream(_) => Ok(()),
            Self::Beside { staged, target } => staged.persist(target).map(drop).map_err(io::Error::from),
            Self::Elsewhere { mut staged, mut target } => {
                staged.rewind()?;
                target.set_len(0)?;
                io::copy(&mut staged, &mut target).map(drop)
            }
        }
    }
}

/// Where a symbolic link leads. The target need not exist.
fn follow(link: &Path) -> Option<PathBuf> {
    Some(link.parent()?.join(fs::read_link(link).ok()?))
}

fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.starts_with("/proc")
}
