//! Source texts: decoding them, and finding the line of an offset.

use std::borrow::Cow;
use std::num::NonZeroU32;
use std::sync::{Arc, OnceLock};

use crate::context::{Context, Diagnostic, DiagnosticKind};
use crate::support::interner::id_at;
use crate::support::limits;

/// A text that was added to a [`Context`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct SourceId(pub(crate) NonZeroU32);

pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: Arc<String>,
    /// Whether decoding put U+FFFD in place of malformed bytes.
    pub(crate) is_malformed: bool,
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends =
                memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
            std::iter::once(0).chain(ends.map(|at| at as u32 + 1)).collect()
        })
    }

    /// The line and the column (in bytes) of an offset, both from 1.
    pub(crate) fn line_and_column(&self, offset: u32) -> (u32, u32) {
        let starts = self.line_starts();
        let line = starts.partition_point(|&start| start <= offset);
        (line as u32, (offset - starts[line - 1]).saturating_add(1))
    }

    /// The text of a line, counted from 1, without its end.
    pub(crate) fn line(&self, line: u32) -> Option<&str> {
        let rest = &self.text[*self.line_starts().get(line.checked_sub(1)? as usize)? as usize..];
        Some(&rest[..memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len())])
    }
}

impl Context {
    /// Keeps a text, so that locations can point into it. Fails at 4 GiB.
    pub fn add_source(&self, name: &str, text: String) -> Result<SourceId, Diagnostic> {
        self.push_source(name, text, false)
    }

    /// Decodes and keeps a file: UTF-8, or UTF-16 with a byte-order mark.
    ///
    /// Malformed bytes are harmless in comments; the parser refuses them anywhere else.
    pub fn add_source_bytes(&self, name: &str, bytes: Vec<u8>) -> Result<SourceId, Diagnostic> {
        if bytes.starts_with(b"ML\xEFR") {
            return Err(Diagnostic::error(format!("{name} is MLIR bytecode, where text is needed"))
                .with_kind(DiagnosticKind::Syntax)
                .help("convert it to text first: `irdl-opt input.mlirbc -o input.mlir`"));
        }
        let bytes = match String::from_utf8(bytes) {
            Ok(text) if !text.starts_with('\u{FEFF}') => return self.add_source(name, text),
            Ok(text) => text.into_bytes(),
            Err(error) => error.into_bytes(),
        };
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        self.push_source(name, Cow::into_owned(text), is_malformed)
    }

    /// The decoded text of a source.
    pub fn source_text(&self, id: SourceId) -> &str {
        &self.source(id).text
    }

    /// The name under which a source was added.
    pub fn source_name(&self, id: SourceId) -> &str {
        &self.source(id).name
    }

    pub(crate) fn source(&self, id: SourceId) -> &Source {
        &self.sources[id.0.get() as usize - 1]
    }

    fn push_source(&self, name: &str, text: String, is_malformed: bool) -> Result<SourceId, Diagnostic> {
        if text.len() > limits::SOURCE_LENGTH {
            return Err(Diagnostic::error(format!("{name} is too large: a source must be below 4 GiB"))
                .with_kind(DiagnosticKind::Limit));
        }
        let source =
            Source { name: name.to_owned(), text: text.into(), is_malformed, line_starts: OnceLock::new() };
        Ok(SourceId(id_at(self.sources.push(source))))
    }
}
