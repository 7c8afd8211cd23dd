//! Where an op or an error comes from.

use std::num::NonZeroU32;

use crate::context::{Attribute, Context, LocationAttr, LocationKind, SourceId, StringAttr};

/// An offset into a source text, which costs nothing to make, or any [`LocationAttr`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Location {
    source: Option<SourceId>,
    /// The offset if there is a source, else the attribute's id.
    value: u32,
}

/// A place in a file.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub struct Position<'a> {
    /// The file's name.
    pub file: &'a str,
    /// The line, from 1.
    pub line: u32,
    /// The column in bytes, from 1.
    pub column: u32,
}

impl Location {
    /// No location.
    pub const UNKNOWN: Self = Self { source: None, value: LocationAttr::UNKNOWN.0.0.get() };

    /// A byte offset into a source.
    pub fn in_source(source: SourceId, offset: usize) -> Self {
        Self { source: Some(source), value: u32::try_from(offset).unwrap_or(u32::MAX) }
    }

    /// The source and the byte offset, unless the location is an attribute.
    pub fn source_offset(self) -> Option<(SourceId, usize)> {
        Some((self.source?, self.value as usize))
    }

    /// The location as an attribute; an offset becomes a file, line and column.
    pub fn to_attribute(self, cx: &Context) -> LocationAttr {
        let Some(source) = self.source else {
            return NonZeroU32::new(self.value)
                .map_or(LocationAttr::UNKNOWN, |id| LocationAttr(Attribute(id)));
        };
        let source = cx.source(source);
        let (line, column) = source.line_and_column(self.value);
        LocationAttr::file(cx, StringAttr::new(cx, &source.name), line, column)
    }

    /// The first place in a file that the location names.
    pub fn position(self, cx: &Context) -> Option<Position<'_>> {
        if let Some(source) = self.source {
            let source = cx.source(source);
            let (line, column) = source.line_and_column(self.value);
            return Some(Position { file: &source.name, line, column });
        }
        // Locations share their parts, so a plain walk could take exponential time.
        let mut seen = foldhash::HashSet::default();
        let mut pending = vec![self.to_attribute(cx)];
        while let Some(location) = pending.pop() {
            match location.kind(cx) {
                _ if !seen.insert(location) => {}
                LocationKind::Unknown => {}
                &LocationKind::File { file, start: (line, column), .. } => {
                    let file = str::from_utf8(file.as_bytes(cx)).unwrap_or("<file name that is not UTF-8>");
                    return Some(Position { file, line, column });
                }
                LocationKind::Name { child, .. } => pending.push(*child),
                LocationKind::CallSite { callee, caller } => pending.extend([caller, callee]),
                LocationKind::Fused { parts, .. } => pending.extend(parts.iter().rev()),
            }
        }
        None
    }
}

impl Default for Location {
    fn default() -> Self {
        Self::UNKNOWN
    }
}

impl From<LocationAttr> for Location {
    fn from(attribute: LocationAttr) -> Self {
        Self { source: None, value: attribute.0.0.get() }
    }
}

impl std::fmt::Display for Position<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}:{}:{}", self.file, self.line, self.column)
    }
}
