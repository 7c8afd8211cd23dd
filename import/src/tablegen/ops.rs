//! Ops and their fields.

use irdl_ir::Diagnostic;

use super::format::{Count, Role, Slot};
use super::op_format::{note_short_forms, op_format};
use super::records::{Argument, Record};
use super::{Importer, note_hooks, ties, traits};
use crate::rust::{Field, FieldNames, Item, Sort, Ty, docs};

/// As many as the macro takes, less the two properties that may hold segment sizes.
const MOST_FIELDS: usize = 125;

/// A field while it is worked on.
pub struct OpField {
    pub slot: Slot,
    /// The constraint on each item. For a region, its arguments are the constraints.
    pub constraint: Ty,
    /// Whether `constraint` is on the whole list of types.
    pub is_range: bool,
    /// Whether MLIR has a short spelling for it that only another dialect can read.
    pub has_foreign_short_form: bool,
    pub docs: String,
    pub options: Vec<String>,
    /// What the op does to the memory of these values, as the names of `EffectKind`s.
    pub effects: Vec<&'static str>,
}

/// The name of the op's C++ class.
pub fn class_name(op: Record<'_>) -> &str {
    if op.is_anonymous() {
        return op.text("opName");
    }
    op.name.split_once('_').map(|(_, class)| class).filter(|class| !class.is_empty()).unwrap_or(op.name)
}

impl OpField {
    fn new(names: &mut FieldNames, name: &str, role: Role, count: Count, constraint: Ty) -> Self {
        let slot = Slot::new(name, &names.field(name, role.noun()), role, count);
        Self {
            slot,
            constraint,
            is_range: false,
            has_foreign_short_form: false,
            docs: String::new(),
            options: Vec::new(),
            effects: Vec::new(),
        }
    }

    /// Whether the field holds exactly one type or attribute, from which it can bind variables.
    pub fn is_certain(&self) -> bool {
        self.slot.count == Count::One || self.is_range
    }

    fn finish(self) -> Field {
        let item = match self.slot.role {
            Role::Operand if self.is_range => self.constraint.within("Operands"),
            Role::Operand => self.constraint.within("Operand"),
            Role::Result => self.constraint.within("Res"),
            Role::Property => self.constraint.within("Prop"),
            Role::Flag if self.constraint.head == "UnitOrFalse" => self.constraint.within("Prop"),
            Role::Flag => Ty::named("Flag"),
            _ => self.constraint,
        };
        let is_bare = self.is_range || self.slot.role == Role::Flag;
        let ty = if is_bare { item } else { self.slot.count.around(item) };
        Field { name: self.slot.rust_name, docs: self.docs, options: self.options, ty }
    }
}

impl<'a> Importer<'a> {
    pub(super) fn op(&mut self, op: Record<'a>, rust_name: &str) -> Result<Item, Diagnostic> {
        let mut item = Item::new(Sort::Op, rust_name, &self.full_name(op));
        item.docs = op.docs();
        let mut fields = self.fields(op, &mut item)?;
        let mut traits = traits::flatten(op);
        ties::tie(self, &mut traits, &mut fields, &mut item);
        self.traits(traits, &mut fields, &mut item);
        let hooks = [
            ("hasCustomAssemblyFormat", "the parser and the printer"),
            ("hasVerifier", "the verifier"),
            ("hasRegionVerifier", "the verifier of the regions"),
            ("hasFolder", "the fold"),
            ("hasCanonicalizer", "the canonicalization patterns"),
            ("hasCanonicalizeMethod", "`canonicalize`"),
        ];
        note_hooks(&mut item, op, &hooks);
        let written = op.text("assemblyFormat");
        if !written.trim().is_empty() {
            match op_format(written, &fields, &item) {
                Ok(elements) => item.format = Some(elements),
                Err(reason) => item.note(format!("the format \"{written}\", {reason}")),
            }
        }
        note_short_forms(&mut item, &fields);
        item.fields = fields.into_iter().map(OpField::finish).collect();
        Ok(item)
    }

    fn fields(&mut self, op: Record<'a>, item: &mut Item) -> Result<Vec<OpField>, Diagnostic> {
        let mut names = FieldNames::default();
        let mut fields: Vec<OpField> = Vec::new();
        let group_sizes: Vec<_> = op
            .arguments("arguments")
            .filter_map(|it| Some(constraint_of(&it)?.text("segmentAttrName")))
            .collect();
        for list in ["arguments", "results", "regions", "successors"] {
            for argument in op.arguments(list) {
                let name = argument.name;
                if !name.is_empty() && group_sizes.contains(&name) {
                    continue;
                }
                if !name.is_empty() && fields.iter().any(|field| field.slot.name == name) {
                    return Err(op.error(&format!("has two fields called `{name}`")));
                }
                let constraint = constraint_of(&argument);
                let mut field = match (list, constraint) {
                    ("arguments", Some(it)) if it.is("TypeConstraint") => {
                        self.value(&mut names, name, Role::Operand, it)
                    }
                    ("results", Some(it)) if it.is("TypeConstraint") => {
                        self.value(&mut names, name, Role::Result, it)
                    }
                    ("arguments", Some(it)) if !name.is_empty() && (it.is("Attr") || it.is("Property")) => {
                        self.property(&mut names, name, it, item)
                    }
                    ("regions", Some(it)) => self.region(&mut names, name, it),
                    ("successors", Some(it)) => {
                        let count = if it.is("VariadicSuccessor") { Count::Variadic } else { Count::One };
                        OpField::new(&mut names, name, Role::Successor, count, Ty::named("Successor"))
                    }
                    _ => {
                        return Err(
                            op.error(&format!("has `{name}` among its {list}, which cannot stand there"))
                        );
                    }
                };
                if let Some(decorated) = argument.record.filter(|record| record.is("OpVariable")) {
                    field.docs = docs::join(decorated.text("summary"), "");
                    field.effects = decorated.records("decorators").filter_map(traits::effect_kind).collect();
                }
                self.note_unknown(item, &field.slot.rust_name);
                fields.push(field);
            }
        }
        for role in [Role::Operand, Role::Result, Role::Property, Role::Region, Role::Successor] {
            let of_role = || {
                fields
                    .iter()
                    .filter(|it| it.slot.role == role || (it.slot.role, role) == (Role::Flag, Role::Property))
            };
            if of_role().count() > MOST_FIELDS {
                return Err(op.error(&format!("has more than {MOST_FIELDS} {} fields", role.noun())));
            }
            if matches!(role, Role::Region | Role::Successor)
                && of_role().filter(|it| !it.is_certain()).count() > 1
            {
                return Err(op.error(&format!("has more than one variadic {}", role.noun())));
            }
        }
        Ok(fields)
    }

    /// Whether it is a type or an attribute of another dialect, and has parameters.
    fn is_foreign(&self, definition: Record<'_>) -> bool {
        !self.declared.contains_key(definition.name)
            && !self.full_name(definition).starts_with("builtin.")
            && definition.arguments("parameters").next().is_some()
    }

    fn value(&mut self, names: &mut FieldNames, name: &str, role: Role, constraint: Record<'a>) -> OpField {
        let count = if constraint.is("VariadicOfVariadic") && role == Role::Operand {
            Count::Nested
        } else if constraint.is("Variadic") {
            Count::Variadic
        } else if constraint.is("Optional") {
            Count::Optional
        } else {
            Count::One
        };
        let mut field = OpField::new(names, name, role, count, self.type_constraint(constraint));
        if count == Count::Nested {
            field.options.push(format!("segments = {:?}", constraint.text("segmentAttrName")));
        }
        // MLIR leaves out the name of a dialect's type only where the constraint has that type's own C++ class.
        let class = super::cpp::normalize(constraint.text("cppType"));
        let definition = self.definition_of(super::classes::Kind::Type, &class);
        let has_own_class = definition.is_some();
        field.has_foreign_short_form =
            count != Count::Variadic && definition.is_some_and(|it| self.is_foreign(it));
        let has_short_form = |own: &super::Declared| {
            let constraint = &field.constraint;
            own.parameters.as_ref().is_none_or(|parameters| !parameters.is_empty())
                && (constraint.mentions(&own.rust_name)
                    || constraint.mentions(&format!("{}Of", own.rust_name)))
        };
        field.slot.is_qualified =
            (!has_own_class || count == Count::Variadic) && self.declared.values().any(has_short_form);
        field
    }

    fn property(
        &mut self,
        names: &mut FieldNames,
        name: &str,
        record: Record<'a>,
        item: &mut Item,
    ) -> OpField {
        let is_attribute = record.is("Attr");
        let constraint =
            if is_attribute { self.attribute_constraint(record) } else { self.property_constraint(record) };
        let is_optional = record.flag("isOptional");
        let is_flag = constraint.head == "UnitOrFalse" || (constraint.head == "UnitAttr" && is_optional);
        let role = if is_flag { Role::Flag } else { Role::Property };
        let mut field = OpField::new(
            names,
            name,
            role,
            if is_optional || is_flag { Count::Optional } else { Count::One },
            constraint,
        );
        if field.slot.rust_name != name {
            field.options.push(format!("name = {name:?}"));
        }
        let is_bare =
            |it| super::parametric::enum_option(it).is_some_and(|options| options.contains(&"bare"));
        field.slot.is_indented = record.chain("baseAttr").any(is_bare);
        if field.constraint.head == "UnitOrFalse" {
            field.options.push("default = false".into());
            field.slot.is_attached = true;
        }
        let default = record.text("defaultValue");
        if is_flag || default.is_empty() || default == "nullptr" {
            return field;
        }
        if let Some(value) = self.default_value(&field.constraint, default) {
            field.options.push(format!("default = {value}"));
            field.slot.has_default = true;
        } else {
            field.slot.count = Count::Optional;
            item.note(format!("the default of `{}`, `{default}`", field.slot.rust_name));
        }
        field
    }

    fn region(&mut self, names: &mut FieldNames, name: &str, record: Record<'a>) -> OpField {
        let code = record.record("predicate").map(super::predicates::code_of).unwrap_or_default();
        let constraint = match &*super::cpp::normalize(&code) {
            "" | "true" => None,
            "hasNItems($_self,1)" => Some("SingleBlock"),
            "hasNItemsOrLess($_self,1)" => Some("AtMostOneBlock"),
            "hasNItemsOrMore($_self,1)" => Some("NotEmpty"),
            _ => {
                self.unknown.push(docs::one_line(&code));
                None
            }
        };
        let count = if record.is("VariadicRegion") { Count::Variadic } else { Count::One };
        OpField::new(names, name, Role::Region, count, Ty::new("Region", constraint.map(Ty::named)))
    }
}

/// The constraint of an argument, without the `Arg` or `Res` around it.
pub fn constraint_of<'a>(argument: &Argument<'a>) -> Option<Record<'a>> {
    argument.record?.chain("constraint").last()
}
