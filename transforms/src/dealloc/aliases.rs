//! Finding the buffers of a long list that may alias a given one, without trying each.
//!
//! [`Origins`] answers for a pair. Two buffers can alias only if they share an origin, if both may be arguments, or if
//! one has an unknown origin. So each buffer of the list is filed under those reasons, and a search asks about only the
//! buffers that are filed under one of its own.

use foldhash::HashMap;
use irdl_ir::prelude::*;

use crate::buffer_flow::{Origin, Origins};

/// A set of buffers that share a reason to alias others.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Group {
    All,
    Unknown,
    Arguments,
    From(Value),
    Family(Option<usize>),
    /// Those of a family that have too many origins to list.
    Unlisted(Option<usize>),
}

/// A buffer of the list that may show the same allocation as another.
#[derive(Clone, Copy)]
pub(super) struct Alias {
    pub position: usize,
    /// Whether it always does.
    pub is_certain: bool,
}

/// A list of buffers, indexed by where they come from.
pub(super) struct AliasIndex<'a> {
    origins: &'a Origins,
    buffers: &'a [Value],
    groups: HashMap<Group, List<usize>>,
}

impl<'a> AliasIndex<'a> {
    pub fn new(origins: &'a Origins, buffers: &'a [Value]) -> Self {
        let mut groups: HashMap<Group, List<usize>> = HashMap::default();
        for (position, &buffer) in buffers.iter().enumerate() {
            let mut join = |group| groups.entry(group).or_default().push(position);
            join(Group::All);
            match origins.vaguest(buffer) {
                Origin::Unknown => {
                    join(Group::Unknown);
                    continue;
                }
                Origin::Argument => join(Group::Arguments),
                Origin::Heap | Origin::Stack => {}
            }
            join(Group::Family(origins.family(buffer)));
            match origins.of(buffer) {
                Some(listed) => listed.into_iter().map(Group::From).for_each(join),
                None => join(Group::Unlisted(origins.family(buffer))),
            }
        }
        Self { origins, buffers, groups }
    }

    /// The buffers that `buffer` may be by their origins, some more than once.
    pub fn matches(&self, buffer: Value) -> impl Iterator<Item = Alias> {
        let vaguest = self.origins.vaguest(buffer);
        let family = self.origins.family(buffer);
        let mut groups: List<Group> = match self.origins.of(buffer) {
            Some(listed) => listed.into_iter().map(Group::From).chain([Group::Unlisted(family)]).collect(),
            None => [Group::Family(family)].into(),
        };
        match vaguest {
            Origin::Unknown => groups = [Group::All].into(),
            Origin::Argument => groups.extend([Group::Arguments, Group::Unknown]),
            Origin::Heap | Origin::Stack => groups.push(Group::Unknown),
        }
        let positions = groups.into_iter().filter_map(|group| self.groups.get(&group)).flatten();
        positions.filter_map(move |&position| {
            match self.origins.is_same_allocation(self.buffers[position], buffer) {
                Some(false) => None,
                Some(true) => Some(Alias { position, is_certain: true }),
                None => Some(Alias { position, is_certain: false }),
            }
        })
    }

    /// The positions of the same, without those of which one was allocated while the other was a block's argument already.
    pub fn possible_aliases(&self, ir: &Ir, buffer: Value) -> impl Iterator<Item = usize> {
        let base = self.origins.base(buffer);
        self.matches(buffer).map(|alias| alias.position).filter(move |&position| {
            let other = self.origins.base(self.buffers[position]);
            !is_newer(ir, base, other) && !is_newer(ir, other, base)
        })
    }
}

/// Whether `allocation` is made in the block that has `argument`, which was set before and so is another buffer.
fn is_newer(ir: &Ir, allocation: Value, argument: Value) -> bool {
    if !allocation.is_alive(ir) || !argument.is_alive(ir) || argument.defining_op(ir).is_some() {
        return false;
    }
    let Some(region) = argument.region(ir) else { return false };
    let holder = allocation.defining_op(ir).and_then(|op| op.ancestor_in(ir, region));
    holder.is_some_and(|holder| holder.block(ir) == argument.block(ir))
        && Origin::of(ir, allocation).is_allocation()
}
