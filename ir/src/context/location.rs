//! Where an op or an error comes from.

use std::num::NonZeroU32;
use std::sync::OnceLock;

use crate::context::attributes::AttributeData;
use crate::context::{Attribute, Context, LocationAttr, LocationKind, SourceId, StringAttr};

/// An offset into a source text, which costs nothing to make, or any [`LocationAttr`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Location(
    /// The high half is the source, or 0. The low half is the offset if there is a source, and else the attribute's id or
    /// the number of the call site. One number is quicker to copy than two.
    u64,
);

/// In place of a source, this marks a location that is one of the context's [`CallSite`]s.
const CALL_SITES: SourceId = SourceId(NonZeroU32::MAX);

/// `callsite(callee at caller)`, of locations that are no attributes. An inliner makes one for each op that it copies,
/// and hardly any is ever shown, so it becomes an attribute only when that is asked for.
pub(crate) struct CallSite {
    callee: Location,
    caller: Location,
    depth: u32,
    attribute: OnceLock<LocationAttr>,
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
    pub const UNKNOWN: Self = Self::new(None, LocationAttr::UNKNOWN.0.0.get());

    #[inline]
    const fn new(source: Option<SourceId>, value: u32) -> Self {
        let source = if let Some(source) = source { source.0.get() } else { 0 };
        Self((source as u64) << 32 | value as u64)
    }

    #[inline]
    fn source(self) -> Option<SourceId> {
        NonZeroU32::new((self.0 >> 32) as u32).map(SourceId)
    }

    #[inline]
    fn value(self) -> u32 {
        self.0 as u32
    }

    /// A byte offset into a source.
    #[inline]
    pub fn in_source(source: SourceId, offset: usize) -> Self {
        Self::new(Some(source), u32::try_from(offset).unwrap_or(u32::MAX))
    }

    /// The location of a module that is all of a file.
    pub(crate) fn whole_file(cx: &Context, file: StringAttr) -> Self {
        // Unlike `LocationAttr::file`, this does not make the printer search the program for aliases.
        let kind = LocationKind::File { file, start: (0, 0), end: (0, 0) };
        LocationAttr(Attribute(cx.attributes.intern(AttributeData::Location(kind)))).into()
    }

    /// `callsite(callee at caller)`, unless one of them is an attribute, or it would nest deeper than `depth_limit`.
    pub(crate) fn plain_call_site(
        cx: &Context,
        callee: Self,
        caller: Self,
        depth_limit: usize,
    ) -> Option<Self> {
        let depth = 1 + callee.plain_depth(cx)?.max(caller.plain_depth(cx)?);
        if depth as usize > depth_limit {
            return None;
        }
        let number = cx.call_sites.push(CallSite { callee, caller, depth, attribute: OnceLock::new() });
        Some(Self::new(Some(CALL_SITES), number.try_into().ok()?))
    }

    fn plain_depth(self, cx: &Context) -> Option<u32> {
        match self.source() {
            Some(CALL_SITES) => Some(cx.call_sites[self.value() as usize].depth),
            _ if self.is_plain() => Some(1),
            _ => None,
        }
    }

    /// Whether the location is known to hold nothing but places in the input: no name, and no metadata.
    pub fn is_plain(self) -> bool {
        self.source().is_some() || self == Self::UNKNOWN
    }

    /// The source and the byte offset, if the location is just that.
    pub fn source_offset(self) -> Option<(SourceId, usize)> {
        Some((self.source().filter(|&source| source != CALL_SITES)?, self.value() as usize))
    }

    /// The location as an attribute; an offset becomes a file, line and column.
    pub fn to_attribute(self, cx: &Context) -> LocationAttr {
        let Some(source) = self.source() else {
            // It may now be put where it gets an alias.
            cx.note_aliasable();
            return NonZeroU32::new(self.value())
                .map_or(LocationAttr::UNKNOWN, |id| LocationAttr(Attribute(id)));
        };
        if source == CALL_SITES {
            let CallSite { callee, caller, attribute, .. } = &cx.call_sites[self.value() as usize];
            return *attribute.get_or_init(|| {
                LocationAttr::call_site(cx, callee.to_attribute(cx), caller.to_attribute(cx))
            });
        }
        let source = cx.source(source);
        let (line, column) = source.line_and_column(self.value());
        LocationAttr::file(cx, StringAttr::new(cx, &source.name), line, column)
    }

    /// The first place in a file that the location names.
    pub fn position(self, cx: &Context) -> Option<Position<'_>> {
        if let Some((source, _)) = self.source_offset() {
            let source = cx.source(source);
            let (line, column) = source.line_and_column(self.value());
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
        Self::new(None, attribute.0.0.get())
    }
}

impl std::fmt::Display for Position<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}:{}:{}", self.file, self.line, self.column)
    }
}
