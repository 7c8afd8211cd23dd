//! Checks that the folders of `ir/src` form layers, so that a file's imports say what it may touch.
//!
//! A folder may use those of the rows before its own, and those of its own row where no cycle results. Calling a
//! method that another folder adds to a type counts as using that folder. What the macros generate is not seen.

mod source;

use std::collections::BTreeSet;

use source::{File, Reference};

/// The folders, lowest first.
const ROWS: [&[&str]; 8] = [
    &["support"],
    &["context"],
    &["storage"],
    &["definition"],
    &["interfaces", "analysis", "verify", "rewrite", "builtin"],
    &["text", "bytecode"],
    &["macro_support", "runtime"],
    &["pass", "interpreter", "driver", "testing"],
];

/// Methods of the standard library that have the name of one of ours.
const STANDARD_METHODS: [&str; 1] = ["parse"];

/// Some names that may be used against the layering.
struct Exception {
    /// How the paths of the files that may use them start.
    users: &'static [&'static str],
    names: &'static [&'static str],
    reason: &'static str,
}

const EXCEPTIONS: [Exception; 6] = [
    Exception {
        users: &["context/registry.rs"],
        names: &["BuiltinDialect", "Dialect", "DialectDefinition", "OpDefinition"],
        reason: "the registry lists the definitions of the dialects, and `builtin` is always among them",
    },
    Exception {
        users: &["context/models.rs", "context/types/dialect.rs", "context/attributes/dialect.rs"],
        names: &[
            "Found",
            "InterfaceModel",
            "MOST_BLANKETS",
            "OpDefinition",
            "Target",
            "Verified",
            "Verifier",
        ],
        reason: "the context, and the definition of a type or an attribute, hold implementations of interfaces",
    },
    Exception {
        users: &["storage/"],
        names: &["OpDefinition"],
        reason: "an op points at its definition, which makes a cast one comparison",
    },
    Exception {
        users: &["context/types/dialect.rs", "context/attributes/dialect.rs", "definition/"],
        names: &["Namer", "OpParser", "OpPrinter", "ParseResult", "Parser", "Printer", "Token"],
        reason: "a definition holds the functions that read and write its text",
    },
    Exception {
        users: &["definition/", "interfaces/", "builtin.rs"],
        names: &["Rewriter"],
        reason: "an op's hooks and interface methods may change the IR, which takes a rewriter",
    },
    Exception {
        users: &["context/attributes/dense.rs", "definition/", "interfaces/", "verify/"],
        names: &["display", "display_types"],
        reason: "a message shows types and attributes as text",
    },
];

impl Exception {
    fn covers(&self, reference: &Reference) -> bool {
        let is_user = self.users.iter().any(|user| reference.file.starts_with(user));
        is_user && self.names.contains(&reference.name.as_str())
    }
}

fn row_of(folder: &str) -> Option<usize> {
    ROWS.iter().position(|row| row.contains(&folder))
}

/// The imports and paths of all files, and their calls of methods that other folders add to a type.
fn references(files: &[File]) -> Vec<Reference> {
    let mut references: Vec<Reference> = files.iter().flat_map(|file| file.paths.clone()).collect();
    for caller in files {
        // Types are not known here, so a call counts only if no function of its name is plainly within reach.
        let is_in_reach =
            |file: &&File| file.folder == caller.folder || row_of(&file.folder) < row_of(&caller.folder);
        let in_reach: BTreeSet<&String> =
            files.iter().filter(is_in_reach).flat_map(|file| &file.functions).collect();
        for definer in files {
            for name in definer.added_methods.intersection(&caller.calls) {
                if !in_reach.contains(name) && !STANDARD_METHODS.contains(&name.as_str()) {
                    references.push(caller.reference(&definer.folder, name));
                }
            }
        }
    }
    references.retain(|reference| reference.from != reference.to);
    references
}

/// Whether a chain of references leads from one folder to the other.
fn leads(references: &[Reference], from: &str, to: &str) -> bool {
    let mut reached = BTreeSet::from([from]);
    let mut pending = vec![from];
    while let Some(folder) = pending.pop() {
        for reference in references {
            if reference.from == folder && reached.insert(&reference.to) {
                pending.push(&reference.to);
            }
        }
    }
    reached.contains(to)
}

fn faults(files: &[File]) -> BTreeSet<String> {
    let mut faults = BTreeSet::new();
    for file in files.iter().filter(|file| row_of(&file.folder).is_none()) {
        faults.insert(format!("{} is in no layer", file.path));
    }
    let mut within_rows = Vec::new();
    for reference in references(files) {
        let Reference { file, from, to, name } = &reference;
        if row_of(to).is_none() {
            faults
                .insert(format!("{file} takes `{name}` from the root or the prelude, which hides its layer"));
        } else if EXCEPTIONS.iter().any(|exception| exception.covers(&reference)) {
            continue;
        } else if row_of(to) > row_of(from) {
            faults.insert(format!("{file} uses `{name}` of the higher layer `{to}`"));
        } else if row_of(to) == row_of(from) {
            within_rows.push(reference);
        }
    }
    for Reference { file, from, to, name } in &within_rows {
        if leads(&within_rows, to, from) {
            faults.insert(format!("{file} uses `{name}` of `{to}`, which depends on `{from}`"));
        }
    }
    faults
}

fn faults_of(sources: &[(&str, &str)]) -> Vec<String> {
    let files: Vec<File> = sources.iter().map(|(path, text)| File::read(path, text)).collect();
    faults(&files).into_iter().collect()
}

#[test]
fn the_crate_keeps_to_its_layers() {
    let faults = Vec::from_iter(faults(&source::crate_files()));
    assert!(faults.is_empty(), "docs/architecture.md says what belongs where:\n{}", faults.join("\n"));
}

#[test]
fn every_exception_is_needed() {
    let references = references(&source::crate_files());
    for exception in &EXCEPTIONS {
        let covered: Vec<&Reference> = references.iter().filter(|it| exception.covers(it)).collect();
        for name in exception.names {
            assert!(covered.iter().any(|it| it.name == *name), "`{name}` is spare in: {}", exception.reason);
        }
        for user in exception.users {
            assert!(
                covered.iter().any(|it| it.file.starts_with(user)),
                "{user} is spare in: {}",
                exception.reason
            );
        }
    }
}

#[test]
fn imports_through_the_root_are_found() {
    for text in [
        "use crate::*;",
        "use crate::prelude::*;",
        "use crate::{Op};",
        "use super::super::Op;",
        "type T = irdl_ir::Op;",
    ] {
        let faults = faults_of(&[("text/lexer.rs", text)]);
        assert!(matches!(&faults[..], [fault] if fault.contains("hides its layer")), "{text}: {faults:?}");
    }
}

#[test]
fn upward_imports_and_calls_are_found() {
    let higher = ("text/a.rs", "use crate::storage::Op; impl Op { fn show(self) {} }");
    for text in [
        "use crate::{support::List, text::show};",
        "fn f() { crate::text::show() }",
        "fn f(op: Op) { op.show() }",
    ] {
        let faults = faults_of(&[higher, ("storage/b.rs", text)]);
        assert_eq!(faults, ["storage/b.rs uses `show` of the higher layer `text`"], "{text}");
    }
    assert!(faults_of(&[higher, ("storage/b.rs", "/// See [`crate::text::show`].\nfn f() {}")]).is_empty());
}

#[test]
fn a_cycle_within_a_row_is_found() {
    let there = ("verify/a.rs", "use crate::analysis::A;");
    let onward = ("analysis/a.rs", "use crate::interfaces::B;");
    let back = ("interfaces/a.rs", "use crate::verify::C;");
    assert!(faults_of(&[there, onward]).is_empty());
    assert_eq!(faults_of(&[there, onward, back]).len(), 3);
}
