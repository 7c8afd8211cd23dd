//! Marks in locations, by which a copy in the output remembers where it came from and why.
//!
//! A new op takes the location of the op that it stands for. So a mark follows its op through any pass, is
//! cloned and erased with it, and needs no table beside the IR. A pass that has a reason for a copy adds it only
//! to a location that is marked already, so nothing is spent unless [`mark_origins`] has run.

use irdl_ir::prelude::*;
use irdl_ir::{LocationAttr, LocationKind};

/// How the origin of a block argument starts.
pub(crate) const ARGUMENT: &str = "argument #";
/// The first entry of a mark, which tells it from any other metadata.
const MARK: &str = "irdl.explain";

/// Why a pass made a copy, where the op that it was made for does not say.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Cause {
    /// A write would overwrite what a read needs.
    Conflict { write: Location, read: Location, definition: Location },
    /// The buffer that was defined there must not be written.
    ReadOnly(Location),
    /// Parallel runs would share the buffer that is written there.
    Race(Location),
    /// The analysis was skipped.
    Unanalyzed,
    /// The op around this one needs it to pass on a buffer of its own.
    Shared,
    /// The buffer may change while its contents are needed.
    Borrowed,
    /// The buffer does not have the layout that is asked for.
    Layout,
    /// A buffer that its block does not own is handed to something that frees it.
    Ownership,
    /// A result goes into an argument of the caller's.
    OutParameter,
}

impl Cause {
    const PLAIN: [Self; 6] =
        [Self::Unanalyzed, Self::Shared, Self::Borrowed, Self::Layout, Self::Ownership, Self::OutParameter];

    /// `location` with this cause, if it is marked.
    pub fn at(self, cx: &Context, location: Location) -> Location {
        let Some(marks) = Marks::of(cx, location) else { return location };
        let (number, places): (usize, &[Location]) = match &self {
            &Self::Conflict { write, read, definition } => (0, &[write, read, definition]),
            Self::ReadOnly(definition) => (0, std::slice::from_ref(definition)),
            Self::Race(write) => (1, std::slice::from_ref(write)),
            plain => (Self::PLAIN.iter().position(|it| it == plain).unwrap_or_default(), &[]),
        };
        let number = IntegerAttr::new(cx, Type::I64, number as i64).into();
        let places = places.iter().map(|place| place.to_attribute(cx).into());
        marked(cx, marks.unmarked, marks.origin, [number].into_iter().chain(places))
    }

    /// Runs `make` with this cause in the rewriter's location.
    pub fn of<T>(self, rewriter: &mut Rewriter<'_>, make: impl FnOnce(&mut Rewriter<'_>) -> T) -> T {
        let location = rewriter.location();
        rewriter.set_location(self.at(rewriter, location));
        let made = make(rewriter);
        rewriter.set_location(location);
        made
    }

    fn read(cx: &Context, entries: &[Attribute]) -> Option<Self> {
        let (number, places) = entries.split_first()?;
        let number = usize::try_from(number.cast::<IntegerAttr>(cx)?.as_i64(cx)?).ok()?;
        let place = |place: &Attribute| place.cast::<LocationAttr>(cx).map(Location::from);
        match (number, &places.iter().map(place).collect::<Option<List<_>>>()?[..]) {
            (0, &[write, read, definition]) => Some(Self::Conflict { write, read, definition }),
            (0, &[definition]) => Some(Self::ReadOnly(definition)),
            (1, &[write]) => Some(Self::Race(write)),
            _ => Self::PLAIN.get(number).copied(),
        }
    }
}

/// The place that an explanation gives for `value`. That of a block argument says which argument of which op it is.
#[cfg(feature = "bufferize")]
pub(crate) fn place_of(ir: &Ir, value: Value) -> Location {
    let (Definition::Argument(_, index), Some(owner)) = (value.definition(ir), value.owner(ir)) else {
        return value.location(ir);
    };
    let Some(marks) = Marks::of(ir, owner.location(ir)) else { return Location::UNKNOWN };
    let origin = format!("{ARGUMENT}{index} of '{}'", marks.origin.as_str(ir));
    let own = value.location(ir);
    let location = match own.position(ir) {
        Some(_) => Marks::of(ir, own).map_or(own, |own| own.unmarked),
        None => marks.unmarked,
    };
    marked(ir, location, StringAttr::new(ir, &origin), [])
}

/// What a marked location holds.
#[derive(Clone, Copy)]
pub(crate) struct Marks {
    pub unmarked: Location,
    /// The name of the op in the input, or a description of the block argument.
    pub origin: StringAttr,
    pub cause: Option<Cause>,
}

impl Marks {
    pub fn of(cx: &Context, location: Location) -> Option<Self> {
        if location.source_offset().is_some() {
            return None;
        }
        let LocationKind::Fused { parts, metadata: Some(metadata) } = location.to_attribute(cx).kind(cx)
        else {
            return None;
        };
        let [mark, origin, cause @ ..] = metadata.cast::<ArrayAttr>(cx)?.elements(cx) else { return None };
        mark.cast::<StringAttr>(cx).filter(|mark| mark.as_bytes(cx) == MARK.as_bytes())?;
        Some(Self {
            unmarked: (*parts.first()?).into(),
            origin: origin.cast(cx)?,
            cause: Cause::read(cx, cause),
        })
    }
}

fn marked(
    cx: &Context,
    location: Location,
    origin: StringAttr,
    cause: impl IntoIterator<Item = Attribute>,
) -> Location {
    let entries: List<Attribute> =
        [StringAttr::new(cx, MARK).into(), origin.into()].into_iter().chain(cause).collect();
    LocationAttr::fused(cx, &[location.to_attribute(cx)], Some(ArrayAttr::new(cx, &entries).into())).into()
}

/// Notes in the location of each op in `root` which op it is. Passes that run afterwards then leave their
/// reasons for copies there too.
pub fn mark_origins(rewriter: &mut Rewriter<'_>, root: impl Into<Op>) {
    for op in root.into().walk::<Op>(rewriter).collect::<Vec<_>>() {
        let location = op.location(rewriter);
        let name = StringAttr::new(rewriter, op.name(rewriter));
        if Marks::of(rewriter, location).is_none() {
            rewriter.set_op_location(op, marked(rewriter, location, name, []));
        }
    }
}

/// Gives the ops in `root` the locations that they would have without [`mark_origins`].
pub fn unmark_origins(rewriter: &mut Rewriter<'_>, root: impl Into<Op>) {
    for op in root.into().walk::<Op>(rewriter).collect::<Vec<_>>() {
        if let Some(marks) = Marks::of(rewriter, op.location(rewriter)) {
            rewriter.set_op_location(op, marks.unmarked);
        }
        for block in
            op.regions(rewriter).iter().flat_map(|region| region.blocks(rewriter)).collect::<List<_>>()
        {
            for index in 0..block.argument_count(rewriter) {
                if let Some(marks) = Marks::of(rewriter, block.argument(rewriter, index).location(rewriter)) {
                    rewriter.set_argument_location(block, index, marks.unmarked);
                }
            }
        }
    }
}
