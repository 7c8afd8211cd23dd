//! Chooses aliases such as `#map`, with MLIR's names and order.
//!
//! A survey is a run of the printer that writes nothing. It notes each type and attribute at its first
//! visit. Aliases are then sorted by depth, so that each is defined before the ones that use it.

use std::sync::Arc;

use foldhash::HashMap;

use super::Printer;
use super::attributes::TypeElision;
use super::cache::TextCache;
use crate::context::{Attribute, Context, Type};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum TypeOrAttribute {
    Type(Type),
    Attribute(Attribute),
}

impl TypeOrAttribute {
    /// Where the entity stands in a pair of tables indexed by id.
    pub(super) fn table_and_id(self) -> (usize, usize) {
        match self {
            Self::Type(ty) => (0, ty.0.get() as usize),
            Self::Attribute(attribute) => (1, attribute.0.get() as usize),
        }
    }

    fn alias_prefix(self, cx: &Context) -> Option<&'static str> {
        match self {
            Self::Type(ty) => ty.data(cx).alias_prefix(),
            Self::Attribute(attribute) => attribute.data(cx).alias_prefix(),
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Visit {
    is_seen: bool,
    /// Whether only ops' locations use it, so that its definition can follow the program.
    is_deferred: bool,
    /// The longest chain of parts that ends in an alias; 0 if there is none.
    depth: u32,
}

#[derive(Default)]
pub(super) struct Survey {
    visits: [Vec<Visit>; 2],
    aliasable: Vec<(TypeOrAttribute, &'static str)>,
    /// The greatest depth among the parts of the entity being visited.
    deepest_part: u32,
    pub(super) is_in_op_location: bool,
}

impl Survey {
    fn entry(&mut self, entity: TypeOrAttribute) -> &mut Visit {
        let (table, id) = entity.table_and_id();
        let visits = &mut self.visits[table];
        if visits.len() <= id {
            visits.resize(id + 1, Visit::default());
        }
        &mut visits[id]
    }
}

/// What a survey on another thread has met, in order.
pub(crate) struct Findings(Vec<(TypeOrAttribute, &'static str)>);

#[derive(Default)]
pub(super) struct Aliases {
    names: HashMap<TypeOrAttribute, String>,
    leading: Vec<TypeOrAttribute>,
    trailing: Vec<TypeOrAttribute>,
}

impl Printer<'_> {
    pub(crate) fn needs_alias_survey(&self) -> bool {
        !self.options.local_scope && (self.options.debug_info || self.cx.holds_aliasable())
    }

    pub(crate) fn begin_alias_survey(&mut self) {
        self.survey = Some(Survey::default());
    }

    #[inline]
    pub(crate) fn is_surveying(&self) -> bool {
        self.survey.is_some()
    }

    /// Takes from a fork what needs an alias and was new to it.
    pub(crate) fn take_findings(&mut self) -> Findings {
        Findings(self.survey.as_mut().map(|survey| std::mem::take(&mut survey.aliasable)).unwrap_or_default())
    }

    pub(crate) fn add_findings(&mut self, findings: Findings) {
        for (entity, _) in findings.0 {
            match entity {
                TypeOrAttribute::Type(ty) => self.ty(ty),
                TypeOrAttribute::Attribute(attribute) => self.attribute(attribute),
            }
        }
    }

    pub(crate) fn finish_alias_survey(&mut self) {
        let Some(mut survey) = self.survey.take() else { return };
        let mut aliasable = std::mem::take(&mut survey.aliasable);
        // `!` sorts before `#`, which puts types first.
        aliasable.sort_by_cached_key(|&(entity, prefix)| (survey.entry(entity).depth, prefix));
        let mut counts = HashMap::<&str, usize>::default();
        let mut aliases = Aliases::default();
        self.cache = TextCache::enabled();
        for (entity, prefix) in aliasable {
            let count = counts.entry(prefix).or_default();
            let name = if *count == 0 { prefix.to_owned() } else { format!("{prefix}{count}") };
            *count += 1;
            aliases.names.insert(entity, name);
            if survey.entry(entity).is_deferred {
                aliases.trailing.push(entity);
            } else {
                aliases.leading.push(entity);
            }
        }
        self.aliases = aliases.into();
    }

    /// Notes an entity in the survey; `print` leads to its parts.
    pub(super) fn visit(&mut self, entity: TypeOrAttribute, print: impl FnOnce(&mut Self)) {
        let Some(survey) = &mut self.survey else { return };
        let visit = *survey.entry(entity);
        let is_deferred = survey.is_in_op_location;
        // A use outside an op's location takes a second visit, to bring the parts forward too.
        if visit.is_seen && (is_deferred || !visit.is_deferred) {
            survey.deepest_part = survey.deepest_part.max(visit.depth);
            return;
        }
        let prefix = entity.alias_prefix(self.cx);
        if !visit.is_seen
            && let Some(prefix) = prefix
        {
            survey.aliasable.push((entity, prefix));
        }
        let deepest_sibling = std::mem::take(&mut survey.deepest_part);
        print(self);
        let Some(survey) = &mut self.survey else { return };
        let depth = if survey.deepest_part > 0 { survey.deepest_part + 1 } else { prefix.is_some().into() };
        *survey.entry(entity) = Visit { is_seen: true, is_deferred, depth };
        survey.deepest_part = deepest_sibling.max(depth);
    }

    /// Writes the entity's alias if it has one, and else calls `print`.
    pub(super) fn alias_or(&mut self, entity: TypeOrAttribute, print: impl FnOnce(&mut Self)) {
        if self.is_surveying() {
            self.visit(entity, print);
        } else if let Some(name) = self.aliases.names.get(&entity) {
            self.buffer.push_str(name);
        } else if !self.is_full() {
            print(self);
        }
    }

    /// Writes the definitions that precede the program, a line each.
    pub(crate) fn leading_aliases(&mut self) {
        self.alias_definitions(&Arc::clone(&self.aliases).leading);
    }

    /// Writes the definitions that follow the program, a line each.
    pub(crate) fn trailing_aliases(&mut self) {
        self.alias_definitions(&Arc::clone(&self.aliases).trailing);
    }

    fn alias_definitions(&mut self, entities: &[TypeOrAttribute]) {
        for entity in entities {
            self.buffer.extend([&self.aliases.names[entity], " = "]);
            match *entity {
                TypeOrAttribute::Type(ty) => self.spell_type(ty),
                TypeOrAttribute::Attribute(attribute) => self.spell_attribute(attribute, TypeElision::Never),
            }
            self.write("\n");
        }
    }
}
