//! Writes a module as Rust, laid out as rustfmt would. rustfmt itself leaves the options of macros as they are.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

use super::{Helper, Item, Module, Sort, Ty, docs};

const WIDTH: usize = 100;
/// rustfmt gives the options of an attribute less room than other code.
const ATTRIBUTE_WIDTH: usize = 70;

const HEADER: &str = "\
#![allow(
    clippy::doc_lazy_continuation,
    clippy::doc_overindented_list_items,
    clippy::enum_variant_names,
    rustdoc::all,
    reason = \"the names and the documentation are those of the source\"
)]

use irdl_ir::prelude::*;
";

impl Display for Module {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "//! The `{}` dialect, as `irdl-import` wrote it.\n\n{HEADER}", self.dialect.name)?;
        let mut dialect = self.dialect.clone();
        for (list, sort) in [("ops", Sort::Op), ("types", Sort::Type), ("attributes", Sort::Attribute)] {
            let names: Vec<_> =
                self.members.iter().filter(|it| it.sort == sort).map(|it| &*it.rust_name).collect();
            if !names.is_empty() {
                dialect.options.push(format!("{list}({})", names.join(", ")));
            }
        }
        write!(out, "\n{dialect}")?;
        for name in self.used_helpers() {
            write_helper(out, name, &self.helpers[name])?;
        }
        for sort in [Sort::IntegerEnum, Sort::Attribute, Sort::Type, Sort::Op] {
            self.members
                .iter()
                .filter(|item| item.sort == sort)
                .try_for_each(|item| write!(out, "\n{item}"))?;
        }
        Ok(())
    }
}

impl Module {
    fn used_helpers(&self) -> BTreeSet<&str> {
        let mut pending: Vec<&Ty> = Vec::new();
        for item in &self.members {
            pending.extend(item.fields.iter().map(|field| &field.ty));
            pending.extend(item.variables.0.iter().map(|(_, base)| base));
        }
        let mut used = BTreeSet::new();
        while let Some(ty) = pending.pop() {
            pending.extend(&ty.arguments);
            if let Some(helper) = self.helpers.get(&ty.head)
                && used.insert(&*ty.head)
                && let Helper::Alias { ty, .. } = helper
            {
                pending.push(ty);
            }
        }
        used
    }
}

fn write_docs(out: &mut Formatter<'_>, indent: &str, text: &str) -> fmt::Result {
    let space = |line: &str| if line.is_empty() { "" } else { " " };
    docs::lines(text).iter().try_for_each(|line| writeln!(out, "{indent}///{}{line}", space(line)))
}

/// The type, with each argument on a line of its own if it does not fit into `room`.
fn laid_out(ty: &Ty, indent: usize, room: usize) -> String {
    let line = ty.to_string();
    if line.len() <= room || ty.arguments.is_empty() {
        return line;
    }
    let inner = indent + 4;
    let arguments: String = ty
        .arguments
        .iter()
        .map(|argument| {
            format!("{:inner$}{},\n", "", laid_out(argument, inner, WIDTH.saturating_sub(inner + 1)))
        })
        .collect();
    format!("{}<\n{arguments}{:indent$}>", ty.head, "")
}

/// Writes `start`, the type and `end`. A type that fits only on the next line goes there.
fn write_typed(out: &mut Formatter<'_>, indent: usize, start: &str, ty: &Ty, end: char) -> fmt::Result {
    let room = WIDTH.saturating_sub(indent + start.len() + 2);
    let length = ty.to_string().len();
    if length > room && indent + 4 + length < WIDTH {
        return writeln!(out, "{0:indent$}{start}\n{0:indent$}    {ty}{end}", "");
    }
    writeln!(out, "{:indent$}{start} {}{end}", "", laid_out(ty, indent, room))
}

fn write_helper(out: &mut Formatter<'_>, name: &str, helper: &Helper) -> fmt::Result {
    writeln!(out)?;
    match helper {
        Helper::Alias { docs, ty } => {
            write_docs(out, "", docs)?;
            write_typed(out, 0, &format!("pub type {name} ="), &ty.with_counts(), ';')
        }
        Helper::Spelling(text) => {
            write_docs(out, "", &format!("Spells `{}`.", docs::one_line(text)))?;
            writeln!(
                out,
                "pub struct {name};\n\nimpl Spelling for {name} {{\n    const TEXT: &str = {text:?};\n}}"
            )
        }
    }
}

impl Item {
    fn write_options(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let name = match self.sort {
            Sort::Dialect => "irdl_dialect",
            Sort::IntegerEnum | Sort::Attribute => "irdl_attr",
            Sort::Type => "irdl_type",
            Sort::Op => "irdl_op",
        };
        let mut options = self.options.clone();
        if self.sort != Sort::IntegerEnum {
            options.insert(0, format!("name = {:?}", self.name));
        }
        options.extend(self.format.iter().map(|elements| format!("format({})", elements.join(" "))));
        if options.join(", ").len() <= ATTRIBUTE_WIDTH {
            return writeln!(out, "#[{name}({})]", options.join(", "));
        }
        writeln!(out, "#[{name}(")?;
        for (index, option) in options.iter().enumerate() {
            let comma = if index + 1 < options.len() { "," } else { "" };
            let is_format = comma.is_empty() && self.format.is_some();
            let room =
                if is_format { WIDTH - 5 } else { option.find('(').unwrap_or(0) + 2 + ATTRIBUTE_WIDTH };
            let Some((word, list)) =
                option.split_once('(').filter(|_| option.len() > room && option.ends_with(')'))
            else {
                writeln!(out, "    {option}{comma}")?;
                continue;
            };
            let lines = match &self.format {
                Some(elements) if is_format => docs::fill(elements.iter().map(String::as_str), WIDTH - 8),
                _ => list[..list.len() - 1]
                    .split_inclusive(", ")
                    .map(|item| item.trim_end().to_owned())
                    .collect(),
            };
            writeln!(out, "    {word}(\n        {}\n    ){comma}", lines.join("\n        "))?;
        }
        writeln!(out, ")]")
    }

    fn write_enum(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, "pub enum {} {{", self.rust_name)?;
        for case in &self.cases {
            if let Some(keyword) = &case.keyword {
                writeln!(out, "    #[irdl(keyword = {keyword:?})]")?;
            }
            writeln!(out, "    {} = {},", case.name, case.value)?;
        }
        writeln!(out, "}}")
    }

    fn write_struct(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "pub struct {}", self.rust_name)?;
        let variables: Vec<_> =
            self.variables.0.iter().map(|(name, base)| format!("{name}: {base}")).collect();
        if self.rust_name.len() + variables.join(", ").len() + "pub struct <> {".len() > WIDTH {
            writeln!(out, "<")?;
            for (name, base) in &self.variables.0 {
                writeln!(out, "    {name}: {},", laid_out(base, 8, WIDTH - name.len() - 7))?;
            }
            write!(out, ">")?;
        } else if !variables.is_empty() {
            write!(out, "<{}>", variables.join(", "))?;
        }
        if self.fields.is_empty() {
            return writeln!(out, ";");
        }
        writeln!(out, " {{")?;
        for field in &self.fields {
            write_docs(out, "    ", &field.docs)?;
            if !field.options.is_empty() {
                writeln!(out, "    #[irdl({})]", field.options.join(", "))?;
            }
            let ty = if self.sort == Sort::Op { field.ty.clone() } else { field.ty.with_counts() };
            write_typed(out, 4, &format!("{}:", field.name), &ty, ',')?;
        }
        writeln!(out, "}}")
    }

    fn write_effects(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, "\nimpl MemoryEffects for {} {{", self.rust_name)?;
        writeln!(out, "    fn memory_effects(self, _: &Ir) -> List<Effect> {{")?;
        let kinds: Vec<_> = self.effects.iter().map(|kind| format!("EffectKind::{kind}")).collect();
        writeln!(out, "        let kinds = [{}];", kinds.join(", "))?;
        writeln!(out, "        kinds.into_iter().map(Effect::anywhere).collect()\n    }}\n}}")
    }
}

impl Display for Item {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for note in &self.notes {
            let lines = docs::fill(["To", "port:"].into_iter().chain(note.split(' ')), WIDTH - 5);
            writeln!(out, "// {}", lines.join("\n//   "))?;
        }
        if self.docs.trim().is_empty() {
            write_docs(out, "", &format!("`{}`", self.name))?;
        }
        write_docs(out, "", &self.docs)?;
        self.write_options(out)?;
        if self.cases.is_empty() {
            self.write_struct(out)?
        } else {
            self.write_enum(out)?
        }
        if self.effects.is_empty() { Ok(()) } else { self.write_effects(out) }
    }
}
