//! The reference texts of `--describe`, and the lists of dialects and passes.

use std::fmt::Write;

use crate::context::{AttributeDefinition, Context, Diagnostic, TypeDefinition};
use crate::definition::{DialectDefinition, OpDefinition, Presence, ValueField};
use crate::pass::{PassDefinition, PassRegistry};

/// The width at which lists of names wrap.
const WIDTH: usize = 100;

/// The reference of whatever is called `name`. A type may be written with its `!`, an attribute with its
/// `#`, and a pass with its dashes.
pub fn reference(cx: &Context, passes: &PassRegistry, name: &str) -> Result<String, Diagnostic> {
    let bare = name.trim_start_matches(['!', '#', '-']);
    let may_have = |sigil: char| name == bare || name.starts_with(sigil);
    let mut found = Vec::new();
    found.extend(cx.dialect(name).map(dialect));
    found.extend(cx.op_definition(name).map(|definition| op(cx, definition)));
    if may_have('!') {
        found.extend(cx.registry.type_definition(bare).map(ty));
    }
    if may_have('#') {
        found.extend(cx.registry.attribute_definition(bare).map(attribute));
    }
    if may_have('-') {
        found.extend(passes.definition(bare).map(pass));
    }
    if !found.is_empty() {
        return Ok(found.join("\n"));
    }
    let dialects = cx.dialects().flat_map(|dialect| dialect.ops().map(|op| op.name).chain([dialect.name]));
    let names = dialects
        .chain(cx.registry.type_names())
        .chain(cx.registry.attribute_names())
        .chain(passes.definitions().map(|pass| pass.name));
    Err(passes.referral(bare).unwrap_or_else(|| {
        Diagnostic::error(format!("no op, type, attribute, dialect or pass is called `{name}`"))
            .help("`--show-dialects` and `--list-passes` list what there is")
            .suggest(bare, names)
    }))
}

pub fn dialect_list(cx: &Context) -> String {
    let mut names: Vec<&str> = cx.dialects().map(|dialect| dialect.name).collect();
    names.sort_unstable();
    format!("Available Dialects: {}\n", names.join(","))
}

pub fn pass_list(passes: &PassRegistry) -> String {
    let rows = passes.definitions().map(|pass| (format!("--{}", pass.name), summary(pass.documentation)));
    Page::default().table("Passes", rows).0.trim_start().to_owned()
}

/// The end of `--help`.
pub fn pass_names(passes: &PassRegistry) -> String {
    let mut text = String::from("Passes (see --list-passes, and --describe PASS for its options):");
    let mut column = WIDTH;
    for pass in passes.definitions() {
        if column + pass.name.len() + 4 > WIDTH {
            text.push('\n');
            column = 0;
        }
        let _ = write!(text, "  --{}", pass.name);
        column += pass.name.len() + 4;
    }
    text
}

fn dialect(dialect: &'static DialectDefinition) -> String {
    Page::new("dialect", dialect.name, dialect.documentation)
        .table("Ops", dialect.ops().map(|op| (op.name.to_owned(), summary(op.documentation))))
        .table("Types", dialect.types.iter().map(|ty| (format!("!{}", ty.name), summary(ty.documentation))))
        .table(
            "Attributes",
            dialect
                .attributes
                .iter()
                .map(|attribute| (format!("#{}", attribute.name), summary(attribute.documentation))),
        )
        .0
}

fn op(cx: &Context, op: &'static OpDefinition) -> String {
    let row = |name: &str, declaration: &str, documentation: &str| {
        (format!("{name}: {declaration}"), one_line(documentation))
    };
    let value = |field: &ValueField| row(field.name, field.declaration, field.documentation);
    let syntax = match op.format {
        Some(format) => format!("{} {}", op.name, one_line(format)),
        None if op.has_custom_form() => "hand-written".into(),
        None => "the generic form only".into(),
    };
    let properties = op.properties.iter().filter(|field| field.presence != Presence::Segments).map(|field| {
        let (head, text) = row(field.name, field.declaration, field.documentation);
        let default = field.default.map(|default| default(cx).display(cx).to_string());
        (head, with_default(text, &default.unwrap_or_default()))
    });
    Page::new("op", op.name, op.documentation)
        .list("Syntax", [syntax.as_str()])
        .list("Older names", op.aliases.iter().copied())
        .list("Patterns", op.pattern_names().iter().copied())
        .table(
            "Variables",
            op.variables.iter().zip(op.variable_bases).map(|(name, base)| row(name, base, "")),
        )
        .table("Operands", op.operands.iter().map(value))
        .table("Results", op.results.iter().map(value))
        .table("Properties", properties)
        .table(
            "Regions",
            op.regions.iter().map(|field| row(field.name, field.declaration, field.documentation)),
        )
        .table(
            "Region arguments",
            op.regions.iter().flat_map(|region| {
                region.named_arguments.iter().map(move |field| {
                    row(&format!("{}.{}", region.name, field.name), field.declaration, field.documentation)
                })
            }),
        )
        .table(
            "Successors",
            op.successors.iter().map(|field| row(field.name, field.declaration, field.documentation)),
        )
        .table("Requires", op.hooks.requirements.iter().map(|&rule| (rule.to_owned(), String::new())))
        .list("Traits", op.traits.iter().map(|model| model.name))
        .list("Interfaces", cx.interfaces(op).map(|model| model.name))
        .0
}

fn ty(ty: &'static TypeDefinition) -> String {
    Page::new("type", &format!("!{}", ty.name), ty.documentation).list("Syntax", [ty.syntax]).0
}

fn attribute(attribute: &'static AttributeDefinition) -> String {
    Page::new("attribute", &format!("#{}", attribute.name), attribute.documentation)
        .list("Syntax", [attribute.syntax])
        .0
}

fn pass(pass: &'static PassDefinition) -> String {
    let options = pass.options.iter().map(|option| {
        let head = format!("{}=<{}>", option.name, (option.expected)());
        (head, with_default(one_line(option.documentation), &(option.default)()))
    });
    Page::new("pass", &format!("--{}", pass.name), pass.documentation)
        .list("Other names", pass.aliases.iter().copied())
        .table("Options", options)
        .0
}

fn with_default(text: String, default: &str) -> String {
    if default.is_empty() { text } else { format!("{text} [default: {default}]").trim_start().to_owned() }
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The first sentence of a doc comment.
pub fn summary(documentation: &str) -> String {
    let paragraph = one_line(documentation.split("\n\n").next().unwrap_or_default());
    paragraph.split_inclusive(". ").next().unwrap_or_default().trim_end().to_owned()
}

/// A text of sections, in which an empty one is left out.
#[derive(Default)]
struct Page(String);

impl Page {
    /// A row's head that is longer than this has its text on the next line.
    const HEAD_WIDTH: usize = 44;

    fn new(kind: &str, name: &str, documentation: &str) -> Self {
        Self(format!("{}\n", format!("{name} ({kind})\n\n{documentation}").trim_end()))
    }

    fn list<'a>(self, heading: &str, items: impl IntoIterator<Item = &'a str>) -> Self {
        let line = items.into_iter().collect::<Vec<_>>().join(", ");
        if line.is_empty() { self } else { self.table(heading, [(line, String::new())]) }
    }

    fn table(mut self, heading: &str, rows: impl IntoIterator<Item = (String, String)>) -> Self {
        let rows: Vec<_> = rows.into_iter().collect();
        let lengths = rows.iter().map(|(head, _)| head.len());
        let width = lengths.filter(|&length| length <= Self::HEAD_WIDTH).max().unwrap_or(2);
        if !rows.is_empty() {
            let _ = writeln!(self.0, "\n{heading}:");
        }
        for (head, text) in rows {
            let _ = match head.len() {
                _ if text.is_empty() => writeln!(self.0, "  {head}"),
                length if length > width => writeln!(self.0, "  {head}\n  {:width$}  {text}", ""),
                _ => writeln!(self.0, "  {head:width$}  {text}"),
            };
        }
        self
    }
}
