//! Finding the buffers of a long list that may alias a given one, without trying each.

use foldhash::HashMap;
use irdl_ir::prelude::*;

use crate::buffer_flow::{Origin, Origins, is_defined_with};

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

    /// The positions of the buffers that `buffer` may be by their origins, some more than once, each with
    /// whether it is sure to be.
    pub fn matches(&self, buffer: Value) -> impl Iterator<Item = (usize, bool)> {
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
            let answer = self.origins.is_same_allocation(self.buffers[position], buffer);
            (answer != Some(false)).then_some((position, answer.is_some()))
        })
    }

    /// The same, without those of which one was allocated while the other was a block's argument already.
    pub fn possible_aliases(&self, ir: &Ir, buffer: Value) -> impl Iterator<Item = usize> {
        let base = self.origins.base(buffer);
        self.matches(buffer).map(|(position, _)| position).filter(move |&position| {
            let other = self.origins.base(self.buffers[position]);
            !is_newer(ir, base, other) && !is_newer(ir, other, base)
        })
    }
}

fn is_newer(ir: &Ir, allocation: Value, argument: Value) -> bool {
    let is_in_block = || {
        let user = allocation.defining_op(ir)?.ancestor_in(ir, argument.region(ir)?)?;
        Some(user.block(ir) == argument.block(ir))
    };
    let allocates = |kind| is_defined_with(ir, allocation, kind);
    allocation.is_alive(ir)
        && argument.is_alive(ir)
        && argument.defining_op(ir).is_none()
        && is_in_block() == Some(true)
        && (allocates(EffectKind::Allocate) || allocates(EffectKind::AllocateOnStack))
}
