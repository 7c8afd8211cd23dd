//! Replacing a file, so that it holds either its old text or all of the new one.
//!
//! While the tool runs, the new text goes to a temporary file that has no name. However the process ends, the
//! system removes that file. Only the commit touches the folder, in one of two ways:
//!
//! - It gives the text a name, and the old file's owner and mode, and renames it over the old file.
//!   The rename is atomic, so this way is preferred.
//! - A rename would cut the file off from its other hard links and from an inherited descriptor such as
//!   `/dev/fd/3`, and it needs rights to the folder and to the owner's name. In those cases the commit overwrites
//!   the old file.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

/// Linux gives up on a chain of symbolic links at this length.
const MOST_LINKS: usize = 40;

/// The new text of a file, which is not in its place yet.
pub struct StagedFile {
    contents: File,
    /// The file's absolute path, with symbolic links followed, so that they stay links.
    target: PathBuf,
    /// The file, opened for writing, if there is one already.
    existing: Option<File>,
}

impl StagedFile {
    pub fn new(path: &Path, existing: Option<File>) -> io::Result<Self> {
        let target = follow_links(path)?;
        // The target's own disk is the one that is sure to have room for a large result.
        let contents = match nameless_file(folder_of(&target)) {
            Err(_) if existing.is_some() => tempfile::tempfile()?,
            contents => contents?,
        };
        Ok(Self { contents, target, existing })
    }

    pub fn contents(&mut self) -> &mut File {
        &mut self.contents
    }

    pub fn target(&self) -> &Path {
        &self.target
    }

    /// Puts the text in its place.
    pub fn commit(mut self) -> io::Result<()> {
        let Some(existing) = self.existing.take() else {
            return self.rename_into_place(None);
        };
        let old = existing.metadata()?;
        let may_rename = !is_descriptor(&self.target) && !has_other_links(&old);
        if may_rename && self.rename_into_place(Some(&old)).is_ok() {
            return Ok(());
        }
        self.overwrite(existing, old.len())
    }

    /// A failure leaves the folder as it was.
    fn rename_into_place(&mut self, old: Option<&Metadata>) -> io::Result<()> {
        let new = tempfile::Builder::new()
            .make_in(folder_of(&self.target), |path| give_name(&self.contents, path))?;
        if let Some(old) = old {
            copy_owner(old, new.as_file())?;
            new.as_file().set_permissions(old.permissions())?;
        }
        new.persist(&self.target)?;
        Ok(())
    }

    fn overwrite(&mut self, mut file: File, old_length: u64) -> io::Result<()> {
        // What makes the file longer goes first: if the disk is full, cutting that off restores the old text.
        self.contents.seek(SeekFrom::Start(old_length))?;
        file.seek(SeekFrom::Start(old_length))?;
        if let Err(error) = io::copy(&mut self.contents, &mut file) {
            file.set_len(old_length)?;
            return Err(error);
        }
        self.contents.rewind()?;
        file.rewind()?;
        io::copy(&mut (&self.contents).take(old_length), &mut file)?;
        file.set_len(self.contents.metadata()?.len())
    }
}

/// Unlike the library's nameless files, this one has the permissions that a new file usually gets.
#[cfg(target_os = "linux")]
fn nameless_file(folder: &Path) -> io::Result<File> {
    use std::os::unix::fs::OpenOptionsExt;

    File::options()
        .read(true)
        .write(true)
        .custom_flags(nix::libc::O_TMPFILE)
        .open(folder)
        .or_else(|_| tempfile::tempfile_in(folder))
}

#[cfg(not(target_os = "linux"))]
fn nameless_file(folder: &Path) -> io::Result<File> {
    tempfile::tempfile_in(folder)
}

/// Makes a new file at `path` with the text of a nameless one. Linux can do so without writing the text again.
fn give_name(mut contents: &File, path: &Path) -> io::Result<File> {
    #[cfg(target_os = "linux")]
    {
        use std::os::fd::AsRawFd;

        use nix::fcntl::{AT_FDCWD, AtFlags};

        let descriptor = PathBuf::from(format!("/proc/self/fd/{}", contents.as_raw_fd()));
        if nix::unistd::linkat(AT_FDCWD, descriptor.as_path(), AT_FDCWD, path, AtFlags::AT_SYMLINK_FOLLOW)
            .is_ok()
        {
            return contents.try_clone();
        }
    }
    let mut file = File::create_new(path)?;
    contents.rewind()?;
    if let Err(error) = io::copy(&mut contents, &mut file) {
        fs::remove_file(path)?;
        return Err(error);
    }
    Ok(file)
}

/// The absolute path of the file that writing to `path` would reach. That file need not exist.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    if path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(ErrorKind::IsADirectory.into());
    }
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let folder = fs::canonicalize(folder_of(&path))?;
        path = folder.join(path.file_name().ok_or(ErrorKind::IsADirectory)?);
        match fs::read_link(&path) {
            // A descriptor looks like a link, but stands for an open file, whatever has that name now.
            Ok(next) if !is_descriptor(&path) => path = folder.join(next),
            _ => break,
        }
    }
    Ok(path)
}

fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if folder != "" => folder,
        _ => Path::new("."),
    }
}

fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.starts_with("/proc")
}

#[cfg(unix)]
fn has_other_links(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(unix)]
fn copy_owner(old: &Metadata, new: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    fchown(new, Some(old.uid()), Some(old.gid()))
}

/// Where the standard library cannot count links, any file may have others.
#[cfg(not(unix))]
fn has_other_links(_: &Metadata) -> bool {
    true
}

#[cfg(not(unix))]
fn copy_owner(_: &Metadata, _: &File) -> io::Result<()> {
    Ok(())
}
