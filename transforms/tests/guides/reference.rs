//! `docs/reference` is what `irdl-opt --describe` says of every dialect and pass.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use irdl_ir::DialectDefinition;

use crate::pages::{files, read, root};
use crate::{assert_none, irdl_opt, is_updating};

const FOLDER: &str = "docs/reference";
const NOTICE: &str =
    "<!-- Generated from the declarations by `UPDATE_EXPECT=1 cargo test --test guides`. -->";

/// A doc comment, without the links that only rustdoc can follow.
fn prose(documentation: &str) -> String {
    let mut pieces = documentation.split("[`");
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| {
        let (name, rest) = piece.split_once("`]").unwrap_or((piece, ""));
        let rest = rest.strip_prefix('(').and_then(|target| target.split_once(')')).map_or(rest, |it| it.1);
        format!("{text}`{name}`{rest}")
    })
}

/// The doc comment as prose, and the rest of the description as it is printed.
fn entry(name: &str, documentation: &str) -> String {
    let description = irdl_opt(&[&format!("--describe={name}")]).unwrap();
    // A type or an attribute with the name of an op is described after it.
    let ends = ["!", "#"].map(|sigil| description.find(&format!("\n{sigil}{name} (")));
    let own = &description[..ends.into_iter().flatten().min().unwrap_or(description.len())];
    let (_, body) = own.split_once('\n').unwrap();
    let details = prose(body.trim_start().strip_prefix(documentation.trim()).unwrap().trim());
    let details = if details.is_empty() { details } else { format!("```text\n{details}\n```") };
    let parts = [format!("## `{name}`"), prose(documentation.trim()), details];
    parts.iter().filter(|part| !part.is_empty()).map(|part| format!("\n{part}\n")).collect()
}

fn dialect_page(dialect: &'static DialectDefinition) -> String {
    let mut ops: Vec<_> = dialect.ops().collect();
    ops.sort_by_key(|op| op.name);
    let ops = ops.iter().map(|op| entry(op.name, op.documentation));
    let types = dialect.types.iter().map(|ty| entry(&format!("!{}", ty.name), ty.documentation));
    let attributes = dialect.attributes.iter().map(|it| entry(&format!("#{}", it.name), it.documentation));
    let entries: String = ops.chain(types).chain(attributes).collect();
    format!("# The `{}` dialect\n\n{}\n{entries}", dialect.name, prose(dialect.documentation))
}

/// Each page, by its file's name.
fn generate() -> BTreeMap<String, String> {
    let context = irdl_transforms::context();
    let mut pages = BTreeMap::new();
    let mut index = String::from(
        "# Reference\n\n[The passes](passes.md) and their options, and the ops, types and attributes of each dialect.\n\
         `irdl-opt --describe NAME` prints any entry. Syntax is given as ODS spells it.\n\n\
         | dialect | ops | about |\n|---|---|---|\n",
    );
    let mut dialects: Vec<_> = context.dialects().collect();
    dialects.sort_by_key(|dialect| dialect.name);
    for dialect in dialects {
        let summary =
            prose(dialect.documentation.split("\n\n").next().unwrap_or_default()).replace('\n', " ");
        index += &format!("| [`{0}`]({0}.md) | {1} | {summary} |\n", dialect.name, dialect.ops().count());
        pages.insert(format!("{}.md", dialect.name), dialect_page(dialect));
    }
    let passes = irdl_transforms::passes();
    let entries: String =
        passes.definitions().map(|it| entry(&format!("--{}", it.name), it.documentation)).collect();
    pages.extend([("passes.md".into(), format!("# Passes\n{entries}")), ("README.md".into(), index)]);
    pages.into_iter().map(|(name, text)| (name, format!("{NOTICE}\n\n{text}"))).collect()
}

#[test]
fn the_reference_is_up_to_date() {
    let pages = generate();
    let folder = root().join(FOLDER);
    let name = |path: &Path| path.file_name().unwrap().to_string_lossy().into_owned();
    let written: BTreeMap<_, _> = files(FOLDER, ".md").iter().map(|path| (name(path), read(path))).collect();
    let names = pages.keys().chain(written.keys().filter(|name| !pages.contains_key(*name)));
    let stale = names.filter(|name| pages.get(*name) != written.get(*name));
    if !is_updating() {
        return assert_none(
            stale.map(|name| format!("{FOLDER}/{name} is stale: run again with UPDATE_EXPECT=1")),
        );
    }
    fs::create_dir_all(&folder).unwrap();
    for name in stale {
        match pages.get(name) {
            Some(text) => fs::write(folder.join(name), text).unwrap(),
            None => fs::remove_file(folder.join(name)).unwrap(),
        }
    }
}
