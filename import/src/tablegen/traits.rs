//! Traits and effects.

use heck::ToSnakeCase;

use super::format::{Count, Role};
use super::ops::{OpField, class_name, constraint_of};
use super::records::Record;
use super::{Importer, cpp, predicates};
use crate::rust::{Item, Ty};

const MOST_PARENTS: usize = 12;

/// The traits that mean the same here, with our names for them. Those of the second list need a region.
const PLAIN: [(&str, &str); 9] = [
    ("IsTerminator", "Terminator"),
    ("Elementwise", "Elementwise"),
    ("SameTypeOperands", "OneOperandType"),
    ("SameOperandsAndResultType", "OneType"),
    ("SameOperandsElementType", "OneOperandElementType"),
    ("SameOperandsAndResultElementType", "OneElementType"),
    ("SameOperandsShape", "OneOperandShape"),
    ("SameOperandsAndResultShape", "OneShape"),
    ("SameOperandsAndResultRank", "OneRank"),
];
const ON_REGIONS: [(&str, &str); 6] = [
    ("IsIsolatedFromAbove", "IsolatedFromAbove"),
    ("NoTerminator", "NoTerminator"),
    ("HasOnlyGraphRegion", "GraphRegions"),
    ("AutomaticAllocationScope", "AllocationScope"),
    ("AffineScope", "AffineScope"),
    ("HasRecursiveMemoryEffects", "RecursiveEffects"),
];

/// The traits of a record, with each list replaced by its members.
pub fn flatten(owner: Record<'_>) -> Vec<Record<'_>> {
    owner.records("traits").flat_map(|it| if it.is("TraitList") { flatten(it) } else { vec![it] }).collect()
}

/// The name of a trait's C++ class, with any arguments.
pub fn name(record: Record<'_>) -> &str {
    let name = record.text("trait").trim_end_matches("::Trait").trim_end_matches("::Impl");
    name.trim_start_matches("::mlir::OpTrait::")
}

/// The name of the `EffectKind` of a memory effect.
pub fn effect_kind(effect: Record<'_>) -> Option<&'static str> {
    Some(match effect.text("effect").strip_prefix("::mlir::MemoryEffects::")? {
        "Read" => "Read",
        "Write" => "Write",
        "Free" => "Free",
        "Allocate" if effect.text("resource").ends_with("AutomaticAllocationScopeResource") => {
            "AllocateOnStack"
        }
        "Allocate" => "Allocate",
        _ => return None,
    })
}

/// Notes traits that have no counterpart.
pub fn note_others(item: &mut Item, traits: &[Record<'_>]) {
    let mut names = Vec::new();
    for &record in traits {
        match record.record("predicate").filter(|_| record.is("PredTrait")) {
            Some(_) if record.is("TypesMatchWith") => item.note(format!(
                "the type of `{}` is `{}`, where `$_self` is that of `{}`",
                record.text("rhs"),
                record.text("transformer").trim(),
                record.text("lhs")
            )),
            Some(_) if record.is("AllMatchSameOperatorTrait") => item.note(record.text("summary")),
            Some(it) => item.note(format!("{}: `{}`", record.text("summary"), predicates::code_of(it))),
            None if names.contains(&format!("`{}`", name(record))) => {}
            None => names.push(format!("`{}`", name(record))),
        }
    }
    if !names.is_empty() {
        item.note(format!("the traits or interfaces {}", names.join(", ")));
    }
}

fn count(fields: &[OpField], test: impl Fn(&OpField) -> bool) -> usize {
    fields.iter().filter(|field| test(field)).count()
}

fn constrain_regions(fields: &mut [OpField], constraint: Ty) {
    for field in fields.iter_mut().filter(|field| field.slot.role == Role::Region) {
        let constraints = &mut field.constraint.arguments;
        let is_implied =
            constraint.head == "AtMostOneBlock" && constraints.iter().any(|it| it.head == "SingleBlock");
        if !is_implied && !constraints.contains(&constraint) {
            constraints.push(constraint.clone());
        }
    }
}

/// Declares the op's effects, takes the traits that state them out of the list, and gives the trait that says "none".
///
/// A declaration promises that the op has no other effects. So if C++ states some, none is declared, and the op may do
/// anything. An effect that is on no value is said of all memory, and then so are the others.
fn effects(traits: &mut Vec<Record<'_>>, fields: &mut [OpField], item: &mut Item) -> Option<&'static str> {
    let stated: Vec<_> = traits.extract_if(.., |record| record.is("MemoryEffects")).collect();
    if traits.iter().any(|&record| name(record) == "MemoryEffectOpInterface") {
        return None;
    }
    let mut anywhere: Vec<_> =
        stated.iter().flat_map(|it| it.records("effects")).filter_map(effect_kind).collect();
    anywhere
        .extend(fields.iter().filter(|field| !field.slot.role.is_value()).flat_map(|field| &field.effects));
    let on_values = count(fields, |field| !field.effects.is_empty());
    if !anywhere.is_empty() {
        anywhere.extend(fields.iter().flat_map(|field| &field.effects));
        anywhere.sort_unstable();
        anywhere.dedup();
        item.effects = anywhere;
    } else if on_values > 0 {
        for field in fields {
            field.effects.sort_unstable();
            field.effects.dedup();
            field.options.extend(field.effects.iter().map(|kind| kind.to_snake_case()));
        }
    } else if !stated.is_empty() {
        let is_speculatable = traits.iter().any(|&record| name(record) == "AlwaysSpeculatableImplTrait");
        return Some(if is_speculatable { "Pure" } else { "NoEffects" });
    }
    None
}

impl<'a> Importer<'a> {
    fn op_of_class(&self, class: &str) -> Option<&(Record<'a>, String)> {
        let namespace = cpp::normalize(self.dialect.text("cppNamespace"));
        let class = cpp::normalize(class);
        let own = class.strip_prefix(&format!("{namespace}::")).unwrap_or(&class);
        self.ops.iter().find(|(op, _)| class_name(*op) == own)
    }

    /// The constraint on a region that ends with the op of this class.
    fn terminator(&self, class: &str) -> Option<Ty> {
        let (op, rust_name) = self.op_of_class(class)?;
        let may_be_absent = |it: Record<'_>| it.is("Variadic") || it.is("Optional") || it.flag("isOptional");
        let lists = ["arguments", "results", "regions", "successors"];
        let needs_nothing = lists
            .iter()
            .flat_map(|list| op.arguments(list))
            .all(|it| constraint_of(&it).is_some_and(may_be_absent));
        Some(Ty::named(rust_name).within(if needs_nothing { "ImplicitTerminator" } else { "EndsWith" }))
    }

    fn parents(&self, classes: &str) -> Option<String> {
        let names: Option<Vec<_>> =
            classes.split(',').map(|class| Some(&*self.op_of_class(class)?.1)).collect();
        names
            .filter(|names| names.len() <= MOST_PARENTS)
            .map(|names| format!("HasParent<{}>", names.join(", ")))
    }

    pub(super) fn traits(&mut self, mut traits: Vec<Record<'a>>, fields: &mut [OpField], item: &mut Item) {
        let of_role = |role| count(fields, |field| field.slot.role == role);
        let varying = |role| count(fields, |field| field.slot.role == role && field.slot.count != Count::One);
        let [operands, results, regions, successors] =
            [Role::Operand, Role::Result, Role::Region, Role::Successor].map(of_role);
        let [operand_lists, result_lists] = [Role::Operand, Role::Result].map(varying);
        let has_name =
            fields.iter().any(|field| field.slot.role == Role::Property && field.slot.name == "sym_name");
        if results > 1 && result_lists == 0 && traits.iter().all(|&record| name(record) != "OpAsmOpInterface")
        {
            for field in fields
                .iter_mut()
                .filter(|it| it.slot.role == Role::Result && crate::is_keyword(&it.slot.name))
            {
                field.options.push(format!("printed = {:?}", field.slot.name));
            }
        }
        let mut own = Vec::from_iter(effects(&mut traits, fields, item).map(String::from));
        let mut layout = Vec::new();
        let mut others = Vec::new();
        for record in traits {
            let name = name(record);
            let mut table = PLAIN.iter().chain(ON_REGIONS.iter().filter(|_| regions > 0));
            let terminator = cpp::matches(name, "SingleBlockImplicitTerminator<@>")
                .and_then(|[class]| self.terminator(class));
            let parents = cpp::matches(name, "HasParent<@>").and_then(|[classes]| self.parents(classes));
            match name {
                _ if let Some((_, ours)) = table.find(|known| known.0 == name) => own.push((*ours).into()),
                _ if let Some(constraint) = terminator => constrain_regions(fields, constraint),
                _ if let Some(parents) = parents => own.push(parents),
                "IsCommutative" if operands > 0 => own.push("Commutative".into()),
                "SymbolOpInterface" if has_name => own.push("Symbol".into()),
                "SymbolTable" if regions == 1 => own.push("SymbolTable".into()),
                "SingleBlock" => constrain_regions(fields, Ty::named("AtMostOneBlock")),
                "NoRegionArguments" => constrain_regions(fields, Ty::named("NoArguments")),
                "AttrSizedOperandSegments" if operand_lists < 2 => layout.push("operand_segments"),
                "SameVariadicOperandSize" if operand_lists > 1 => layout.push("same_size_operands"),
                "SameVariadicResultSize" if result_lists > 1 => layout.push("same_size_results"),
                "AttrSizedResultSegments" if result_lists > 1 => {}
                "AttrSizedOperandSegments" | "SameVariadicOperandSize" | "SameVariadicResultSize" => {}
                // `Pure` says what these say. Without it, the op is never run speculatively, which is safe.
                "AlwaysSpeculatableImplTrait" | "ConditionallySpeculatable"
                    if !record.is("DeclareInterfaceMethods") => {}
                _ => others.push(record),
            }
        }
        if successors > 0 {
            own.push("Terminator".into());
        }
        own.sort();
        own.dedup();
        layout.sort_unstable();
        layout.dedup();
        item.options.extend((!own.is_empty()).then(|| format!("traits({})", own.join(", "))));
        item.options.extend((!item.effects.is_empty()).then(|| "implements(MemoryEffects)".into()));
        item.options.extend(layout.into_iter().map(String::from));
        note_others(item, &others);
    }
}
