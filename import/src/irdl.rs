//! Maps IRDL to declarations.
//!
//! Every value of IRDL stands for one type or attribute. One that is used once needs no name, and becomes a plain
//! constraint. One that is used more often becomes a variable, if some field is sure to bind it.

use std::collections::{BTreeSet, HashMap};

use irdl_ir::runtime::{BUILTIN_BASES, Condition, ConstraintId, Constraints, FieldSpec, MemberSpec, OpSpec};
use irdl_ir::{Attribute, Context, Diagnostic, Ir, Multiplicity, ParseOptions, SourceId, TypeAttr};

use crate::choose_dialect;
use crate::rust::{Field, FieldNames, Item, Module, Sort, Ty};

/// Imports a dialect from a source in the context of `ir`, which must have the `irdl` dialect.
pub fn import(ir: &mut Ir, source: SourceId, dialect: Option<&str>) -> Result<Module, Diagnostic> {
    let mut options = ParseOptions::default();
    options.allow_unregistered = true;
    let root = ir.parse_source(source, &options)?;
    root.verify_all(ir)?;
    let dialects = irdl_dialects::irdl::read(ir, root.into())?;
    let names: Vec<_> = dialects.iter().map(|dialect| &*dialect.name).collect();
    let dialect = &dialects[choose_dialect(&names, dialect)?];
    // Loading finds the mistakes, and bounds the size of the constraints.
    Context::new().load_dialect(dialect.clone())?;

    let mut module = Module::new(&dialect.name);
    let mut declared = HashMap::new();
    let sorts =
        [(Sort::Type, '!', "type", &dialect.types), (Sort::Attribute, '#', "attr", &dialect.attributes)];
    for (_, sigil, suffix, members) in sorts {
        for member in members {
            let rust_name = module.names.item(&format!("{}_{suffix}", member.name));
            declared.insert(format!("{sigil}{}.{}", dialect.name, member.name), rust_name);
        }
    }
    for (sort, sigil, _, members) in sorts {
        for member in members {
            let name = format!("{}.{}", dialect.name, member.name);
            let item = Item::new(sort, &declared[&format!("{sigil}{name}")], &name);
            Mapper::new(ir, &mut module, &declared, &member.constraints, item).member(member);
        }
    }
    for op in &dialect.ops {
        let rust_name = module.names.item(&format!("{}_op", op.name));
        let item = Item::new(Sort::Op, &rust_name, &format!("{}.{}", dialect.name, op.name));
        Mapper::new(ir, &mut module, &declared, &op.constraints, item).op(op);
    }
    Ok(module)
}

struct Mapper<'a> {
    cx: &'a Context,
    module: &'a mut Module,
    /// The Rust names of the dialect's types and attributes.
    declared: &'a HashMap<String, String>,
    constraints: &'a Constraints,
    item: Item,
    field_names: FieldNames,
    /// The names of the constraints that have become variables.
    variables: HashMap<ConstraintId, String>,
    /// Whether each constraint is met by types only.
    is_on_types: Vec<bool>,
}

impl<'a> Mapper<'a> {
    fn new(
        cx: &'a Context,
        module: &'a mut Module,
        declared: &'a HashMap<String, String>,
        constraints: &'a Constraints,
        item: Item,
    ) -> Self {
        let mut is_on_types: Vec<bool> = Vec::new();
        for id in constraints.ids() {
            is_on_types.push(match constraints.condition(id) {
                Condition::Is(text) => Attribute::parse(cx, text).is_ok_and(|it| it.is::<TypeAttr>(cx)),
                Condition::Base(name) | Condition::Parametric(name, _) => {
                    name.starts_with('!') || name == "#builtin.type"
                }
                Condition::AnyOf(parts) => parts.iter().all(|part| is_on_types[part.index()]),
                Condition::AllOf(parts) => parts.iter().any(|part| is_on_types[part.index()]),
                Condition::Any | Condition::Predicate(..) => false,
            });
        }
        let field_names = FieldNames::default();
        Self { cx, module, declared, constraints, item, field_names, variables: HashMap::new(), is_on_types }
    }

    /// The constraints that are met more than once, given how often the fields use each.
    fn shared(&self, uses: impl Iterator<Item = (ConstraintId, usize)>) -> Vec<ConstraintId> {
        let mut counts = vec![0; self.constraints.ids().len()];
        uses.for_each(|(id, count)| counts[id.index()] += count);
        for id in self.constraints.ids().rev() {
            if counts[id.index()] > 0 {
                self.constraints.condition(id).parts().iter().for_each(|part| counts[part.index()] += 1);
            }
        }
        let is_variable = |id| self.constraints.variable_name(id).is_some();
        self.constraints.ids().filter(|&id| counts[id.index()] > 1 && is_variable(id)).collect()
    }

    /// Adds the constraints that are sure to be met when `id` is.
    fn add_certain(&self, id: ConstraintId, certain: &mut BTreeSet<usize>) {
        let condition = self.constraints.condition(id);
        let passes_on = match condition {
            Condition::Parametric(name, _) => self.declared.contains_key(name),
            _ => matches!(condition, Condition::AllOf(_)),
        };
        if certain.insert(id.index()) && passes_on {
            condition.parts().iter().for_each(|&part| self.add_certain(part, certain));
        }
    }

    fn note_untied(&mut self, id: ConstraintId) {
        let name = self.constraints.variable_name(id).unwrap_or_default();
        self.item.note(format!("all that `{name}` constrains must be the same"));
    }

    /// The constraint for a place that holds a type, or else an attribute.
    fn constraint(&mut self, id: ConstraintId, wants_type: bool) -> Ty {
        let is_on_types = self.is_on_types[id.index()];
        let ty = match self.variables.get(&id) {
            Some(name) if is_on_types || !wants_type => Ty::named(name),
            _ => self.condition(id, wants_type || is_on_types),
        };
        if is_on_types && !wants_type { ty.within("TypeAttrOf") } else { ty }
    }

    /// The constraint on whichever of types and attributes it is about.
    fn natural(&mut self, id: ConstraintId) -> Ty {
        self.constraint(id, self.is_on_types[id.index()])
    }

    fn condition(&mut self, id: ConstraintId, on_types: bool) -> Ty {
        let any = if on_types { "AnyType" } else { "AnyAttr" };
        let condition = self.constraints.condition(id);
        let is_on_attributes = match condition {
            Condition::Is(text) => {
                !Attribute::parse(self.cx, text).is_ok_and(|it| it.is::<TypeAttr>(self.cx))
            }
            Condition::Base(name) | Condition::Parametric(name, _) => {
                name.starts_with('#') && name != "#builtin.type"
            }
            _ => false,
        };
        if on_types && is_on_attributes {
            return Ty::named(any).within("Not");
        }
        match condition {
            Condition::Any => Ty::named(any),
            Condition::Is(text) if on_types => self.module.exact_type(text),
            Condition::Is(text) => self.module.spelled("AttrSpelled", text),
            Condition::Base(name) => self.base(name),
            Condition::AnyOf(parts) => {
                Ty::any_of(any, parts.iter().map(|&it| self.constraint(it, on_types)).collect())
            }
            Condition::AllOf(parts) => Ty::all_of(any, parts.iter().map(|&it| self.constraint(it, on_types))),
            Condition::Parametric(name, parts) => match self.declared.get(name) {
                Some(declared) if !parts.is_empty() => {
                    Ty::parameters_of(declared, parts.iter().map(|&part| self.natural(part)).collect())
                }
                Some(_) => self.base(name),
                None => {
                    self.item.note(format!("the parameters of {}", self.constraints.describe(id)));
                    self.base(name)
                }
            },
            Condition::Predicate(code, _) => {
                self.item.note(format!("the predicate `{code}`"));
                Ty::named(any)
            }
        }
    }

    fn base(&mut self, name: &str) -> Ty {
        if let Some(declared) = self.declared.get(name) {
            return Ty::named(declared);
        }
        if let Some(base) = BUILTIN_BASES.iter().find(|base| base.name == name) {
            return Ty::named(base.constraint);
        }
        match name.strip_prefix("!builtin.") {
            Some(lone) => self.module.exact_type(lone),
            None if name == "#builtin.type" => Ty::named("AnyType"),
            None => {
                self.module.spelled(if name.starts_with('!') { "TypeCalled" } else { "AttrCalled" }, name)
            }
        }
    }

    fn add_field(&mut self, name: &str, noun: &str, ty: Ty) {
        let rust_name = self.field_names.field(name, noun);
        let is_renamed = noun == "property" && rust_name != name;
        let options = Vec::from_iter(is_renamed.then(|| format!("name = {name:?}")));
        self.item.fields.push(Field { name: rust_name, docs: String::new(), options, ty });
    }

    fn member(mut self, member: &MemberSpec) {
        for id in self.shared(member.parameters.iter().map(|field| (field.constraint, 1))) {
            self.note_untied(id);
        }
        for field in &member.parameters {
            let ty = self.natural(field.constraint);
            // IRDL writes each parameter in full, where a declaration leaves out what its constraint implies.
            let any = if self.is_on_types[field.constraint.index()] { "AnyType" } else { "AnyAttr" };
            let is_written_in_full = ty.is_any() || ty.head == "Or";
            self.add_field(
                &field.name,
                "parameter",
                if is_written_in_full { ty } else { Ty::new("And", [Ty::named(any), ty]) },
            );
        }
        self.module.members.push(self.item);
    }

    fn declare_variables(&mut self, op: &OpSpec) {
        let arguments: Vec<_> =
            op.regions.iter().flat_map(|region| region.arguments.iter().flatten().copied()).collect();
        let fields = || op.operands.iter().chain(&op.results).chain(&op.properties);
        for id in op
            .operands
            .iter()
            .chain(&op.results)
            .map(|field| field.constraint)
            .chain(arguments.iter().copied())
        {
            self.is_on_types[id.index()] |=
                matches!(self.constraints.condition(id), Condition::Any | Condition::Predicate(..));
        }
        let mut certain = BTreeSet::new();
        for field in fields().filter(|field| field.multiplicity == Multiplicity::One) {
            self.add_certain(field.constraint, &mut certain);
        }
        let weight = |field: &FieldSpec| if field.multiplicity == Multiplicity::Variadic { 2 } else { 1 };
        let uses = fields()
            .map(|field| (field.constraint, weight(field)))
            .chain(arguments.iter().map(|&id| (id, 1)));
        for id in self.shared(uses) {
            match self.item.variables.fresh_name('T').filter(|_| certain.contains(&id.index())) {
                Some(name) => {
                    let base = self.natural(id);
                    self.item.variables.0.push((name.clone(), base));
                    self.variables.insert(id, name);
                }
                None => self.note_untied(id),
            }
        }
    }

    fn op(mut self, op: &OpSpec) {
        self.declare_variables(op);
        let kinds = [
            (&op.operands, "Operand", "operand"),
            (&op.properties, "Prop", "property"),
            (&op.results, "Res", "result"),
        ];
        for (fields, kind, noun) in kinds {
            for field in fields {
                let item = self.constraint(field.constraint, kind != "Prop").within(kind);
                let ty = match field.multiplicity {
                    Multiplicity::One => item,
                    Multiplicity::Optional => item.within("Option"),
                    _ => item.within("Vec"),
                };
                self.add_field(&field.name, noun, ty);
            }
        }
        for region in &op.regions {
            let mut constraints = Vec::new();
            match region.block_count {
                Some(1) => constraints.push(Ty::named("SingleBlock")),
                Some(count) => self.item.note(format!("`{}` must have {count} blocks", region.name)),
                None => {}
            }
            if let Some(arguments) = &region.arguments {
                let none = Ty::new("RangeOf", [Ty::named("AnyType"), Ty::number(0)]);
                let prefixed = |rest, &id| Ty::new("Prefixed", [self.constraint(id, true), rest]);
                constraints.push(arguments.iter().rev().fold(none, prefixed).within("Arguments"));
            }
            self.add_field(&region.name, "region", Ty::new("Region", constraints));
        }
        self.module.members.push(self.item);
    }
}
