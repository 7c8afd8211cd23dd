//! The mistakes in a dialect that is to be loaded.

use foldhash::HashSet;

use super::outline::{OPERAND_SIZES, RESULT_SIZES};
use super::{
    Condition, ConstraintId, Constraints, DialectSpec, FieldSpec, MOST_CONDITIONS, MemberSpec, OpSpec, bases,
};
use crate::context::{Context, Diagnostic, DiagnosticKind, bail, dialect_of, ensure};
use crate::definition::{Multiplicity, Verified};
use crate::macro_support::checks::{Outline, Properties, unmet};
use crate::support::limits;
use crate::text::lexer::is_bare_identifier;

/// As for a compiled op, whose sets of fields are the bits of one number.
const MOST_FIELDS: usize = 127;

struct Checker<'a> {
    cx: &'a Context,
    dialect: &'a DialectSpec,
    /// The number of parameters of the dialect's types and attributes, by their names with the sigil.
    members: foldhash::HashMap<String, usize>,
}

pub(super) fn check_dialect(dialect: &DialectSpec, cx: &Context) -> Verified {
    let mut checker = Checker { cx, dialect, members: Default::default() };
    checker.check().map_err(|error| error.or_at(dialect.location).or_kind(DiagnosticKind::InvalidIr))
}

fn check_name(name: &str) -> Verified {
    // After a dot, a name may start with a digit.
    let is_word = !name.is_empty() && is_bare_identifier(format!("_{name}").as_bytes());
    ensure!(is_word, "needs a name of letters, digits, `_`, `$` and `.`");
    Ok(())
}

fn check_distinct<'a>(names: impl IntoIterator<Item = &'a str>) -> Verified {
    let mut seen = HashSet::default();
    for name in names {
        ensure!(!name.is_empty(), "has a field without a name");
        ensure!(seen.insert(name), "has two fields called `{name}`");
    }
    Ok(())
}

fn check_reference(constraints: &Constraints, field: &str, id: ConstraintId) -> Verified {
    ensure!(id.index() < constraints.ids().len(), "gives `{field}` a constraint that is not among its own");
    Ok(())
}

impl Checker<'_> {
    fn check(&mut self) -> Verified {
        let dialect = self.dialect;
        let name = &dialect.name;
        let is_word = is_bare_identifier(name.as_bytes()) && !name.contains('.');
        ensure!(is_word, "a dialect's name is one word without a dot, but this is {name:?}");
        ensure!(self.cx.dialect(name).is_none(), "there is a dialect called `{name}` already");
        let types = dialect.types.iter().map(|member| ('!', member));
        let members: Vec<_> = types.chain(dialect.attributes.iter().map(|member| ('#', member))).collect();
        for (sigil, member) in &members {
            let full_name = format!("{sigil}{name}.{}", member.name);
            if self.members.insert(full_name.clone(), member.parameters.len()).is_some() {
                return Err(Diagnostic::error(format!("'{full_name}' is defined twice")).at(member.location));
            }
        }
        for (sigil, member) in members {
            let prefix = format!("'{sigil}{name}.{}' ", member.name);
            self.member(member).map_err(|error| error.prefixed(&prefix).at(member.location))?;
        }
        let mut names = HashSet::default();
        for op in &dialect.ops {
            let checked =
                if names.insert(&op.name) { self.op(op) } else { Err(Diagnostic::error("is defined twice")) };
            checked.map_err(|error| error.prefixed(&format!("'{name}.{}' ", op.name)).at(op.location))?;
        }
        Ok(())
    }

    fn member(&self, member: &MemberSpec) -> Verified {
        check_name(&member.name)?;
        check_distinct(member.parameters.iter().map(|field| &*field.name))?;
        self.constraints(&member.constraints)?;
        member
            .parameters
            .iter()
            .try_for_each(|it| check_reference(&member.constraints, &it.name, it.constraint))
    }

    fn op(&self, op: &OpSpec) -> Verified {
        check_name(&op.name)?;
        self.constraints(&op.constraints)?;
        for (fields, kind) in
            [(&op.operands, "operand"), (&op.results, "result"), (&op.properties, "property")]
        {
            ensure!(fields.len() + 2 <= MOST_FIELDS, "has more than {} {kind} fields", MOST_FIELDS - 2);
            for FieldSpec { name, multiplicity, constraint } in fields {
                check_reference(&op.constraints, name, *constraint)?;
                match multiplicity {
                    Multiplicity::One | Multiplicity::Optional => {}
                    Multiplicity::Variadic if kind != "property" => {}
                    _ => bail!("cannot have the multiplicity {multiplicity:?} for the {kind} `{name}`"),
                }
            }
        }
        for region in &op.regions {
            let mut arguments = region.arguments.iter().flatten();
            arguments.try_for_each(|&id| check_reference(&op.constraints, &region.name, id))?;
        }
        let values = op.operands.iter().chain(&op.results).map(|field| &*field.name);
        check_distinct(values.chain(op.regions.iter().map(|region| &*region.name)))?;
        let properties: Vec<&str> = op.properties.iter().map(|field| &*field.name).collect();
        check_distinct(properties.iter().copied().chain([OPERAND_SIZES, RESULT_SIZES]))?;
        let outline = Outline {
            operands: op.operands.len(),
            results: op.results.len(),
            regions: op.regions.len(),
            has_effects: false,
            has_fold: op.fold.is_some(),
            properties: Properties::Named(&properties),
        };
        if let Some(complaint) = op.traits.iter().find_map(|model| unmet(model.requires, &outline)) {
            bail!("has a trait that does not fit: {complaint}");
        }
        Ok(())
    }

    /// Also bounds the depth and the size of each constraint, on which the evaluator and the messages recurse.
    fn constraints(&self, constraints: &Constraints) -> Verified {
        let mut measures: Vec<(usize, usize)> = Vec::new();
        for id in constraints.ids() {
            let condition = constraints.condition(id);
            let (mut depth, mut size) = (1, 1);
            for part in condition.parts() {
                let Some(&(its_depth, its_size)) = measures.get(part.index()) else {
                    bail!("has a constraint that is made of one which does not come before it");
                };
                depth = depth.max(its_depth + 1);
                size += its_size;
            }
            ensure!(depth <= limits::NESTING, "has constraints nested more than {} deep", limits::NESTING);
            ensure!(size <= MOST_CONDITIONS, "has a constraint of more than {MOST_CONDITIONS} conditions");
            measures.push((depth, size));
            match condition {
                Condition::Base(name) => self.base(name)?,
                Condition::Parametric(name, parts) => {
                    self.base(name)?;
                    ensure!(
                        dialect_of(&name[1..]) != "builtin",
                        "cannot constrain the parameters of `{name}`"
                    );
                    let count = self.members.get(name).copied().unwrap_or(parts.len());
                    ensure!(
                        count == parts.len(),
                        "gives `{name}` {} parameters, but it takes {count}",
                        parts.len()
                    );
                }
                Condition::Is(text) => {
                    if let Err(error) = crate::definition::constraints::read_constant(text, self.cx) {
                        bail!("has the constant `{text}`, which cannot be read: {}", error.message());
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn base(&self, name: &str) -> Verified {
        let Some(plain) = name.strip_prefix(['!', '#']).filter(|plain| plain.contains('.')) else {
            bail!("names the kind `{name}`, which is neither `!dialect.type` nor `#dialect.attribute`");
        };
        let registry = &self.cx.registry;
        let exists = match dialect_of(plain) {
            "builtin" => bases::is_builtin(name),
            own if own == self.dialect.name => self.members.contains_key(name),
            other if !registry.has_dialect(other) => true,
            _ if name.starts_with('!') => registry.type_definition(plain).is_some(),
            _ => registry.attribute_definition(plain).is_some(),
        };
        ensure!(exists, "names the kind `{name}`, which does not exist");
        Ok(())
    }
}
