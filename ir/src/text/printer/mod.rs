//! The printer's state, and its steps for single tokens and lists.

mod affine;
mod aliases;
mod attributes;
mod cache;
mod elements;
mod locations;
mod metadata;
mod types;

use std::sync::Arc;
use std::{fmt, io};

use foldhash::HashMap;

use super::lexer::is_bare_identifier;
use crate::context::attributes::Blob;
use crate::context::{Context, StringAttr};
use crate::support::{FloatKind, brief_debug};

/// The length at which a type or attribute in a message is cut short.
const ABBREVIATED_LENGTH: usize = 1000;

/// What the printer writes, and what it leaves out.
#[derive(Default, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PrintOptions {
    /// Write every op in the generic form.
    pub generic: bool,
    /// Write locations.
    pub debug_info: bool,
    /// Write locations in a shorter form, which cannot be read back.
    pub pretty_debug_info: bool,
    /// Use no aliases.
    pub local_scope: bool,
    /// Name values and blocks as the input did.
    pub keep_names: bool,
    /// Name a value after the first name in its location, as in `loc("total")`.
    pub names_from_locations: bool,
    /// Never give two values the same number. The generic form never does.
    pub unique_numbers: bool,
    /// Write constants that have more elements than this in hexadecimal. By default it is 100.
    pub hexadecimal_above: Option<u64>,
    /// Leave out the data of constants that have more elements than this.
    pub elide_elements_above: Option<u64>,
    /// Leave out resources whose text is longer than this.
    pub elide_resources_above: Option<u64>,
}

/// Writes MLIR's text format.
pub struct Printer<'a> {
    cx: &'a Context,
    options: PrintOptions,
    pub(crate) buffer: String,
    /// Large blobs, each with the offset in the buffer at which its digits belong. Only a printer that streams
    /// has this list.
    blobs: Option<Vec<(usize, &'a Blob)>>,
    /// The length of the buffer past which the rest will be cut off anyway.
    length_limit: usize,
    /// While this is there, the printer writes nothing, and only notes what needs an alias.
    survey: Option<aliases::Survey>,
    aliases: Arc<aliases::Aliases>,
    cache: cache::TextCache,
    /// The number of each distinct attribute, in the order of printing.
    distinct_numbers: HashMap<u64, usize>,
    resources: metadata::PrintedResources,
}

brief_debug!(Printer<'_>);

/// A stretch of the output that was printed on another thread.
pub(crate) struct Fragment<'a> {
    text: String,
    blobs: Vec<(usize, &'a Blob)>,
}

impl Fragment<'_> {
    pub fn write_to(&self, output: &mut dyn io::Write) -> io::Result<()> {
        write_with_blobs(&self.text, &self.blobs, output)
    }
}

fn write_with_blobs(text: &str, blobs: &[(usize, &Blob)], output: &mut dyn io::Write) -> io::Result<()> {
    let mut written = 0;
    for &(offset, blob) in blobs {
        output.write_all(&text.as_bytes()[written..offset])?;
        blob.write_hexadecimal(output)?;
        written = offset;
    }
    output.write_all(&text.as_bytes()[written..])
}

impl<'a> Printer<'a> {
    /// A printer whose text is taken with [`Self::flush_to`].
    pub(crate) fn streaming(cx: &'a Context, options: PrintOptions) -> Self {
        Self {
            cache: cache::TextCache::enabled(),
            blobs: Some(Vec::new()),
            ..Self::without_cache(cx, options)
        }
    }

    /// Makes printers with the aliases of this one, for other threads.
    pub(crate) fn forks(&self) -> impl Fn() -> Self + Sync + use<'a> {
        let cx = self.cx;
        let options = self.options;
        let aliases = Arc::clone(&self.aliases);
        let is_surveying = self.is_surveying();
        move || Self {
            aliases: Arc::clone(&aliases),
            survey: is_surveying.then(Default::default),
            ..Self::streaming(cx, options)
        }
    }

    /// Takes the text of a fork, unless it has a name or a number that depends on all that precedes it.
    pub(crate) fn take_fragment(&mut self) -> Option<Fragment<'a>> {
        if self.has_numbered_parts() {
            // The next run starts from a fresh fork.
            *self = self.forks()();
            return None;
        }
        // The next run is about as long as this one.
        let room = String::with_capacity(self.buffer.len() + self.buffer.len() / 8);
        Some(Fragment {
            text: std::mem::replace(&mut self.buffer, room),
            blobs: self.blobs.replace(Vec::new())?,
        })
    }

    pub(crate) fn flush_to(&mut self, output: &mut dyn io::Write) -> io::Result<()> {
        let blobs = self.blobs.replace(Vec::new()).unwrap_or_default();
        let outcome = write_with_blobs(&self.buffer, &blobs, output);
        self.buffer.clear();
        outcome
    }

    /// Whether a `distinct` attribute or a resource was printed. Those are numbered in the order of the text.
    pub(crate) fn has_numbered_parts(&self) -> bool {
        !self.distinct_numbers.is_empty() || !self.resources.is_empty()
    }

    pub(crate) fn blob_count(&self) -> usize {
        self.blobs.as_ref().map_or(0, Vec::len)
    }

    fn without_cache(cx: &'a Context, options: PrintOptions) -> Self {
        Self {
            cx,
            options,
            buffer: String::new(),
            blobs: None,
            length_limit: usize::MAX,
            survey: None,
            aliases: Arc::default(),
            cache: cache::TextCache::default(),
            distinct_numbers: HashMap::default(),
            resources: metadata::PrintedResources::default(),
        }
    }

    /// The text that `print` writes, without aliases.
    pub fn standalone(cx: &'a Context, print: impl FnOnce(&mut Self)) -> String {
        let mut printer = Self::without_cache(cx, PrintOptions::default());
        print(&mut printer);
        printer.buffer
    }

    /// The start of the text that `print` writes, short enough for a message.
    pub(crate) fn abbreviated(cx: &'a Context, print: impl FnOnce(&mut Self)) -> String {
        let mut text = Self::standalone(cx, |printer| {
            printer.length_limit = ABBREVIATED_LENGTH;
            printer.options.elide_elements_above = Some(ABBREVIATED_LENGTH as u64);
            print(printer);
        });
        if text.len() > ABBREVIATED_LENGTH {
            text.truncate(text.floor_char_boundary(ABBREVIATED_LENGTH));
            text.push_str("...");
        }
        text
    }

    fn is_full(&self) -> bool {
        self.buffer.len() > self.length_limit
    }

    /// The context of what is printed.
    pub fn context(&self) -> &'a Context {
        self.cx
    }

    /// The options in force.
    pub fn options(&self) -> PrintOptions {
        self.options
    }

    /// Writes text as it is.
    #[inline]
    pub fn write(&mut self, text: &str) {
        if !self.is_surveying() {
            self.buffer.push_str(text);
        }
    }

    /// Lets `write!` be used without a result to handle.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) {
        if !self.is_surveying() {
            let _ = fmt::Write::write_fmt(&mut self.buffer, arguments);
        }
    }

    /// Writes an integer in decimal.
    pub fn integer(&mut self, value: i64) {
        if !self.is_surveying() {
            self.buffer.push_str(itoa::Buffer::new().format(value));
        }
    }

    /// Writes an `f64` so that it reads back exactly.
    pub fn float(&mut self, value: f64) {
        self.float_of_kind(FloatKind::F64, value.to_bits().into());
    }

    /// Writes the float with a bit pattern so that it reads back exactly.
    pub fn float_of_kind(&mut self, kind: FloatKind, bits: u128) {
        if !self.is_surveying() {
            kind.write_literal(bits, &mut self.buffer);
        }
    }

    /// Writes a string in quotes, with escapes for all but printable ASCII.
    pub fn string(&mut self, bytes: &[u8]) {
        if self.is_surveying() {
            return;
        }
        self.buffer.reserve(bytes.len() + 2);
        self.buffer.push('"');
        // Most strings need no escape, and are copied whole.
        let is_plain = |text: &&str| {
            text.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\')
        };
        let plain = str::from_utf8(bytes).ok().filter(is_plain).unwrap_or_default();
        self.buffer.push_str(plain);
        for &byte in &bytes[plain.len()..] {
            match byte {
                b'\\' => self.buffer.push_str("\\\\"),
                b' '..=b'~' if byte != b'"' => self.buffer.push(char::from(byte)),
                _ => write!(self, "\\{byte:02X}"),
            }
        }
        self.buffer.push('"');
    }

    /// Writes a name bare if it is an identifier, else in quotes.
    pub fn keyword_or_string(&mut self, name: &str) {
        if is_bare_identifier(name.as_bytes()) { self.write(name) } else { self.string(name.as_bytes()) }
    }

    fn name(&mut self, name: StringAttr) {
        let bytes = name.as_bytes(self.cx);
        match str::from_utf8(bytes) {
            Ok(text) => self.keyword_or_string(text),
            Err(_) => self.string(bytes),
        }
    }

    /// Writes `@name`.
    pub fn symbol_name(&mut self, name: StringAttr) {
        self.write("@");
        self.name(name);
    }

    /// Writes items with commas between them.
    pub fn separated<T>(&mut self, items: impl IntoIterator<Item = T>, mut print: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.write(", ");
            }
            print(self, item);
        }
    }

    /// Writes `!dialect.body` if the body looks like `name` or `name<...>`, else `!dialect<body>`.
    fn dialect_symbol(&mut self, sigil: &str, dialect: &str, body: impl FnOnce(&mut Self)) {
        if self.is_surveying() {
            return body(self);
        }
        self.buffer.extend([sigil, dialect, "."]);
        let start = self.buffer.len();
        body(self);
        let text = &self.buffer[start..];
        let rest =
            text.trim_start_matches(|next: char| next.is_ascii_alphanumeric() || matches!(next, '.' | '_'));
        let is_pretty = text.starts_with(|first: char| first.is_ascii_alphabetic())
            && (rest.is_empty() || is_one_bracketed_group(rest));
        if !is_pretty {
            self.buffer.replace_range(start - 1..start, "<");
            self.buffer.push('>');
        }
    }

    /// Writes a registered type or attribute, given its full name and what follows that.
    fn defined_symbol(&mut self, sigil: &str, full_name: &str, parameters: impl FnOnce(&mut Self)) {
        let (dialect, name) = full_name.split_once('.').unwrap_or((full_name, ""));
        self.dialect_symbol(sigil, dialect, |printer| {
            printer.write(name);
            parameters(printer);
        });
    }

    fn opaque_symbol(&mut self, sigil: &str, dialect: StringAttr, body: StringAttr) {
        let cx = self.cx;
        self.dialect_symbol(sigil, &dialect.as_str(cx), |printer| printer.write(&body.as_str(cx)));
    }
}

/// Whether `text` is `<...>`. Of `<a><b>`, the short spelling would read back only the first half.
fn is_one_bracketed_group(text: &str) -> bool {
    text.starts_with('<')
        && text.ends_with('>')
        && !super::lexer::balanced_length(text.as_bytes()).is_ok_and(|length| length < text.len())
}

impl fmt::Write for Printer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.write(text);
        Ok(())
    }
}
