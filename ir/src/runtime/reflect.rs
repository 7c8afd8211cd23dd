//! Describes a compiled dialect as data, so that it can be written as IRDL.
//!
//! A compiled constraint is code, but it tells which kinds of type or attribute can satisfy it. Any of those kinds is
//! therefore a constraint that accepts at least as much. It accepts exactly as much if the compiled constraint describes
//! itself by those kinds alone.

use foldhash::HashMap;

use super::{BUILTIN_BASES, Condition, ConstraintId, Constraints, DialectSpec, MemberSpec, OpSpec};
use crate::context::{
    Attribute, BaseMemRefType, Context, Diagnostic, FloatType, TensorType, Type, VectorType, dialect_of,
};
use crate::definition::constraints::{Bindings, Kind, Rule, Subject, Variables};
use crate::definition::segments::Layout;
use crate::definition::{Multiplicity, OpDefinition, Presence, ValueField};
use crate::support::FloatKind;

impl Context {
    /// The dialect as data. What a [`DialectSpec`] cannot say of a compiled dialect is widened or left out, with a remark.
    pub fn dialect_spec(&self, name: &str, remarks: &mut Vec<Diagnostic>) -> Result<DialectSpec, Diagnostic> {
        let Some(dialect) = self.dialect(name) else {
            let known = self.dialects().map(|dialect| dialect.name);
            return Err(Diagnostic::error(format!("there is no dialect `{name}`")).suggest(name, known));
        };
        if let Some(spec) = self.loaded().and_then(|loaded| loaded.dialects.get(name)) {
            return Ok(DialectSpec::clone(spec));
        }
        let mut spec = DialectSpec::new(name);
        spec.documentation = dialect.documentation.into();
        for ty in dialect.types {
            spec.types.push(member('!', ty.name, ty.parameters, remarks));
        }
        for attribute in dialect.attributes {
            spec.attributes.push(member('#', attribute.name, attribute.parameters, remarks));
        }
        for definition in dialect.ops() {
            let mut op = OpSpec::new(short_name(definition.name));
            op.documentation = definition.documentation.into();
            let reflection = Reflection { cx: self, definition, op, variables: HashMap::default(), remarks };
            spec.ops.push(reflection.finish());
        }
        Ok(spec)
    }
}

fn short_name(name: &str) -> &str {
    name.split_once('.').map_or(name, |(_, short)| short)
}

fn member(sigil: char, name: &str, parameters: &[&str], remarks: &mut Vec<Diagnostic>) -> MemberSpec {
    let mut member = MemberSpec::new(short_name(name));
    for parameter in parameters {
        let anything = member.constraints.add(Condition::Any);
        member.parameter(parameter, anything);
    }
    if !parameters.is_empty() {
        let message =
            format!("'{sigil}{name}' is widened to take any parameters, which are written `<a, b>`");
        remarks.push(Diagnostic::remark(message));
    }
    member
}

/// The conditions of which one holds for exactly the kind with this description.
fn conditions_of_kind(description: &str, dialect: &str, cx: &Context) -> Option<Vec<Condition>> {
    let bases = |names: &[&str]| Some(names.iter().map(|&name| Condition::Base(name.into())).collect());
    if let Some(base) = BUILTIN_BASES.iter().find(|base| (base.description)() == description) {
        return bases(&[base.name]);
    }
    if description == Type::name() || description == Attribute::name() {
        return Some(vec![Condition::Any]);
    }
    if description == TensorType::name() {
        return bases(&["!builtin.tensor", "!builtin.unranked_tensor"]);
    }
    if description == BaseMemRefType::name() {
        return bases(&["!builtin.memref", "!builtin.unranked_memref"]);
    }
    if description == VectorType::name() {
        return bases(&["!builtin.vector"]);
    }
    if description == FloatType::name() {
        let exactly = |&kind| Condition::Is(Type::from(FloatType::new(kind)).to_text(cx));
        return Some(FloatKind::ALL.iter().map(exactly).collect());
    }
    if description == bool::name() {
        return Some(vec![Condition::Is("true".into()), Condition::Is("false".into())]);
    }
    // The kinds of other dialects may be unknown to whoever loads this one, and one with parameters has its own syntax.
    if let Some(name) = description.strip_prefix("a `").and_then(|rest| rest.strip_suffix('`')) {
        let is_plain = cx.registry.type_definition(&name[1..]).is_some_and(|ty| ty.parameters.is_empty());
        let is_own_type = name.starts_with('!') && dialect_of(&name[1..]) == dialect;
        return if is_own_type && is_plain { bases(&[name]) } else { None };
    }
    Type::parse(cx, description).ok().map(|_| vec![Condition::Is(description.into())])
}

fn any_of(constraints: &mut Constraints, mut conditions: Vec<Condition>) -> Condition {
    if conditions.iter().any(|condition| matches!(condition, Condition::Any)) {
        return Condition::Any;
    }
    if conditions.len() == 1 {
        return conditions.remove(0);
    }
    Condition::AnyOf(conditions.into_iter().map(|condition| constraints.add(condition)).collect())
}

struct Reflection<'a> {
    cx: &'a Context,
    definition: &'static OpDefinition,
    op: OpSpec,
    variables: HashMap<&'static str, ConstraintId>,
    remarks: &'a mut Vec<Diagnostic>,
}

impl Reflection<'_> {
    fn remark(&mut self, message: impl std::fmt::Display) {
        self.remarks.push(Diagnostic::remark(format!("'{}' {message}", self.definition.name)));
    }

    fn finish(mut self) -> OpSpec {
        let definition = self.definition;
        for (name, multiplicity, constraint) in self.values(definition.operands, definition.operand_layout) {
            self.op.operand(name, multiplicity, constraint);
        }
        for (name, multiplicity, constraint) in self.values(definition.results, definition.result_layout) {
            self.op.result(name, multiplicity, constraint);
        }
        for field in definition.properties {
            if field.presence == Presence::Segments {
                continue;
            }
            let is_required = field.presence == Presence::Required && field.default.is_none();
            let multiplicity = if is_required { Multiplicity::One } else { Multiplicity::Optional };
            let constraint = self.constraint(field.name, field.declaration, &field.rule);
            self.op.property(field.name, multiplicity, constraint);
        }
        for field in definition.regions {
            if field.multiplicity != Multiplicity::One {
                self.remark(format_args!(
                    "has exactly one region `{}`, since their number cannot vary",
                    field.name
                ));
            } else if !field.rules.is_empty()
                || field.arguments.is_some()
                || !field.named_arguments.is_empty()
            {
                self.remark(format_args!("is widened to take any region `{}`", field.name));
            }
            self.op.region(field.name, None, None);
        }
        if !definition.successors.is_empty() {
            self.remark("loses its successors");
        }
        if !definition.hooks.verify.is_empty() || !definition.hooks.verify_regions.is_empty() {
            self.remark("loses the rules between its fields, and its verifier");
        }
        self.op
    }

    fn values(
        &mut self,
        fields: &[ValueField],
        layout: Layout,
    ) -> Vec<(&'static str, Multiplicity, ConstraintId)> {
        if layout == Layout::Shared {
            self.remark(format_args!(
                "has one list `{}` in place of several of the same size",
                fields[0].name
            ));
            return vec![(fields[0].name, Multiplicity::Variadic, self.op.constraints.add(Condition::Any))];
        }
        let describe = |field: &ValueField| {
            let is_nested = matches!(field.multiplicity, Multiplicity::Nested { .. });
            let multiplicity = if is_nested { Multiplicity::Variadic } else { field.multiplicity };
            (field.name, multiplicity, self.constraint(field.name, field.declaration, &field.rule))
        };
        fields.iter().map(describe).collect()
    }

    fn constraint(&mut self, field: &str, declaration: &str, rule: &Rule) -> ConstraintId {
        let is_whole_field = |name: &&&str| {
            let item =
                declaration.trim_start_matches("Option<").trim_start_matches("Vec<").trim_end_matches('>');
            item.split_once('<').is_some_and(|(_, constraint)| constraint == **name)
        };
        let variable =
            self.definition.variables.iter().find(is_whole_field).filter(|_| rule.kind != Kind::TypeRange);
        if let Some(&known) = variable.and_then(|name| self.variables.get(name)) {
            return known;
        }
        let condition = self.condition(field, rule, variable.is_some());
        let Some(&name) = variable else { return self.op.constraints.add(condition) };
        let id = self.op.constraints.variable(name, condition);
        self.variables.insert(name, id);
        id
    }

    fn condition(&mut self, field: &str, rule: &Rule, is_variable: bool) -> Condition {
        let cx = self.cx;
        let bindings = Bindings::new(cx);
        let kinds = (rule.bases)();
        let dialect = self.definition.dialect();
        let known: Option<Vec<_>> = kinds.iter().map(|kind| conditions_of_kind(kind, dialect, cx)).collect();
        let description = (rule.describe)(&bindings);
        let is_described_by_kinds = kinds.iter().all(|kind| description.contains(kind))
            && description.len() == kinds.join(" or ").len();
        let is_tied = rule.binds != Variables::NONE && !is_variable;
        if known.is_none() || !is_described_by_kinds || is_tied {
            self.remark(format_args!("is widened in `{field}`, which must be {description}"));
        }
        known.map_or(Condition::Any, |known| any_of(&mut self.op.constraints, known.concat()))
    }
}
