//! Locations as attributes.

use super::AttributeData;
use crate::context::view::{attribute_view, project};
use crate::context::{Attribute, Context, StringAttr};
use crate::support::List;

/// The root of a [`LocationAttr`].
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum LocationKind {
    /// `unknown`
    Unknown,
    /// `"file":1:2`, or `"file":1:2 to 3:4`.
    File {
        /// The file's name.
        file: StringAttr,
        /// The first line and column.
        start: (u32, u32),
        /// The last line and column; for a point, the first ones again.
        end: (u32, u32),
    },
    /// `"name"(child)`
    Name {
        /// The name.
        name: StringAttr,
        /// What is named; it may be unknown.
        child: LocationAttr,
    },
    /// `callsite(callee at caller)`
    CallSite {
        /// The place inside the called function.
        callee: LocationAttr,
        /// The call.
        caller: LocationAttr,
    },
    /// `fused<metadata>[a, b]`
    Fused {
        /// The locations that were merged.
        parts: List<LocationAttr>,
        /// Why they were.
        metadata: Option<Attribute>,
    },
}

attribute_view! {
    /// `loc(...)`.
    LocationAttr, "a location", AttributeData::Location(_)
}

impl LocationAttr {
    fn from_kind(cx: &Context, kind: LocationKind) -> Self {
        Self(AttributeData::Location(kind).intern(cx))
    }

    /// A point in a file.
    pub fn file(cx: &Context, file: StringAttr, line: u32, column: u32) -> Self {
        Self::file_range(cx, file, (line, column), (line, column))
    }

    /// The range between two pairs of a line and a column.
    pub fn file_range(cx: &Context, file: StringAttr, start: (u32, u32), end: (u32, u32)) -> Self {
        Self::from_kind(cx, LocationKind::File { file, start, end })
    }

    /// A name for `child`.
    pub fn name(cx: &Context, name: StringAttr, child: Self) -> Self {
        Self::from_kind(cx, LocationKind::Name { name, child })
    }

    /// `callee`, reached through the call at `caller`.
    pub fn call_site(cx: &Context, callee: Self, caller: Self) -> Self {
        Self::from_kind(cx, LocationKind::CallSite { callee, caller })
    }

    /// Merges locations, dropping unknown and repeated ones and flattening those with the same metadata.
    pub fn fused(cx: &Context, locations: &[Self], metadata: Option<Attribute>) -> Self {
        let mut seen = foldhash::HashSet::default();
        let mut parts = List::new();
        for location in locations.iter().filter(|&&location| location != Self::UNKNOWN) {
            let flattened = match location.kind(cx) {
                LocationKind::Fused { parts, metadata: inner } if *inner == metadata => parts,
                _ => std::slice::from_ref(location),
            };
            parts.extend(flattened.iter().copied().filter(|&part| seen.insert(part)));
        }
        if parts.is_empty() {
            parts.push(Self::UNKNOWN);
        }
        match (&*parts, metadata) {
            (&[only], None) => only,
            _ => Self::from_kind(cx, LocationKind::Fused { parts, metadata }),
        }
    }

    /// The root, to match on.
    pub fn kind(self, cx: &Context) -> &LocationKind {
        project!(self, cx, AttributeData::Location(kind) => kind)
    }
}
