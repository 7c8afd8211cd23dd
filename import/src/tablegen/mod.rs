//! Maps the records of ODS, MLIR's language for dialects, to declarations.
//!
//! A record is understood by its classes and by the C++ that ODS's own classes put in it, never by the name of a dialect
//! or an op.

mod classes;
mod constraints;
mod cpp;
mod enums;
mod format;
mod op_format;
mod ops;
mod parametric;
mod predicates;
mod records;
mod simplify;
mod ties;
mod traits;

use std::collections::{HashMap, HashSet};

use irdl_ir::{Context, Diagnostic, SourceId};
use records::{Record, Records};

use crate::rust::{Item, Module, Ty};
use crate::{choose_dialect, is_keyword};

/// Imports a dialect from a source that holds what `llvm-tblgen --dump-json` prints.
pub fn import(cx: &Context, source: SourceId, dialect: Option<&str>) -> Result<Module, Diagnostic> {
    let records = Records::read(cx, source)?;
    let has_ops = |dialect: &Record<'_>| records.of_class("Op").any(|op| belongs_to(op, *dialect));
    let mut dialects: Vec<_> = records.of_class("Dialect").collect();
    if dialect.is_none() && dialects.iter().any(has_ops) {
        dialects.retain(has_ops);
    }
    let names: Vec<_> = dialects.iter().map(|dialect| dialect.text("name")).collect();
    let dialect = dialects[choose_dialect(&names, dialect)?];
    let name = dialect.text("name");
    if !is_keyword(name) || name.contains('.') {
        return Err(dialect.error("needs a `name` that is one word"));
    }
    let mut importer = Importer {
        records: &records,
        dialect,
        module: Module::new(name),
        declared: HashMap::new(),
        enums: HashMap::new(),
        ops: Vec::new(),
        named_predicates: HashMap::new(),
        aliases: HashMap::new(),
        unknown: Vec::new(),
        is_partial: false,
    };
    importer.run()?;
    Ok(importer.module)
}

fn belongs_to(member: Record<'_>, dialect: Record<'_>) -> bool {
    let own = member.record("opDialect").or(member.record("dialect"));
    own.is_some_and(|own| own.text("name") == dialect.text("name"))
}

/// A type or an attribute of the dialect.
#[derive(Clone)]
struct Declared {
    rust_name: String,
    /// The names of the parameters, unless they are kept as text.
    parameters: Option<Vec<String>>,
}

struct Importer<'a> {
    records: &'a Records,
    dialect: Record<'a>,
    module: Module,
    /// The dialect's types and attributes, by the names of their records.
    declared: HashMap<&'a str, Declared>,
    /// The Rust names of the enums that are stored as integers, by the names of their records.
    enums: HashMap<&'a str, String>,
    /// The dialect's ops, with their Rust names.
    ops: Vec<(Record<'a>, String)>,
    /// The type constraints that have a name, by the names of their predicates.
    named_predicates: HashMap<&'a str, Record<'a>>,
    /// What those have been mapped to, with the C++ in them that is not understood.
    aliases: HashMap<&'a str, (Ty, Vec<String>)>,
    /// The C++ that was not understood in the present field.
    unknown: Vec<String>,
    /// Whether the dialect has members that only C++ declares.
    is_partial: bool,
}

impl<'a> Importer<'a> {
    fn run(&mut self) -> Result<(), Diagnostic> {
        let dialect = self.dialect;
        let own = |class| self.records.of_class(class).filter(move |&member| belongs_to(member, dialect));
        let members: Vec<_> = own("AttrOrTypeDef").collect();
        let ops: Vec<_> = own("Op").collect();
        for constraint in self.records.of_class("Type").filter(|it| !it.is_anonymous() && !it.is("TypeDef")) {
            if let Some(predicate) = constraint.record("predicate") {
                self.named_predicates.entry(predicate.name).or_insert(constraint);
            }
        }
        let mut names = HashSet::new();
        for &op in &ops {
            if !is_keyword(&self.full_name(op)) || op.text("opName").is_empty() {
                return Err(op.error("needs an `opName` of letters, digits, `_`, `$` and `.`"));
            }
            if !names.insert(op.text("opName")) {
                return Err(op.error("has the `opName` of another op"));
            }
            let rust_name = self.module.names.item(ops::class_name(op));
            self.ops.push((op, rust_name));
        }
        self.types_and_attributes(&members)?;
        for (op, rust_name) in self.ops.clone() {
            let item = self.op(op, &rust_name)?;
            self.module.members.push(item);
        }
        self.unused_enums();
        self.describe_dialect();
        Ok(())
    }

    /// The name of an op, a type or an attribute in the text of the IR.
    fn full_name(&self, member: Record<'_>) -> String {
        let dialect = member.record("dialect").unwrap_or(self.dialect).text("name");
        let stated =
            ["typeName", "attrName"].map(|field| member.text(field).split_once('.').unwrap_or_default().1);
        let names = [
            member.text("opName"),
            member.text("mnemonic"),
            stated[0],
            stated[1],
            member.text("cppClassName"),
        ];
        format!("{dialect}.{}", names.into_iter().find(|name| !name.is_empty()).unwrap_or_default())
    }

    /// Notes on `item` the C++ that was not understood since the last call.
    fn note_unknown(&mut self, item: &mut Item, field: &str) {
        let mut seen = HashSet::new();
        let quoted: Vec<_> = self
            .unknown
            .drain(..)
            .filter(|code| seen.insert(code.clone()))
            .map(|code| format!("`{code}`"))
            .collect();
        if !quoted.is_empty() {
            item.note(format!("in the constraint of `{field}`, {}", quoted.join(", ")));
        }
    }

    fn describe_dialect(&mut self) {
        let item = &mut self.module.dialect;
        item.docs = self.dialect.docs();
        if self.is_partial {
            item.options.push("partial".into());
            item.note(
                "the types or attributes that only C++ declares; until then they count as unregistered",
            );
        }
        let hooks = [
            ("hasConstantMaterializer", "`materializeConstant`"),
            ("hasCanonicalizer", "the dialect's canonicalization patterns"),
            ("hasOperationAttrVerify", "`verifyOperationAttribute`"),
            ("hasRegionArgAttrVerify", "`verifyRegionArgAttribute`"),
            ("hasRegionResultAttrVerify", "`verifyRegionResultAttribute`"),
        ];
        note_hooks(item, self.dialect, &hooks);
    }
}

/// Notes the hooks that the record says C++ has.
fn note_hooks(item: &mut Item, record: Record<'_>, hooks: &[(&str, &str)]) {
    let present: Vec<_> = hooks.iter().filter(|(flag, _)| record.flag(flag)).map(|&(_, hook)| hook).collect();
    if !present.is_empty() {
        item.note(format!("the C++ of {}", present.join(", ")));
    }
}
