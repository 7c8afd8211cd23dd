//! Every block that is no command is tested too, here or by the test of its language.

use std::fs;

use crate::pages::{Block, Page, TUTORIAL, files, pages, quotes, read, root};
use crate::{assert_none, irdl_opt};

/// Whether a file with this ending in one of the folders has the block's lines.
fn is_quoted(block: &Block, folders: &[&str], ending: &str) -> bool {
    folders.iter().flat_map(|folder| files(folder, ending)).any(|file| quotes(&block.text, &read(file)))
}

fn is_doctest(page: &Page) -> bool {
    let hook = format!("../{}\")]", page.name);
    let crates =
        ["transforms", "dialects", "ir", "ui-tests"].iter().flat_map(|folder| files(folder, "lib.rs"));
    crates
        .map(read)
        .any(|source| source.lines().any(|line| line.starts_with("#[doc") && line.ends_with(&hook)))
}

fn check_program(block: &Block) -> Result<(), String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, &block.text).unwrap();
    let path = file.path().to_str().unwrap();
    irdl_opt(&["--split-input-file", "--verify-diagnostics", "--allow-unregistered-dialect", path]).map(drop)
}

fn check(page: &Page, block: &Block) -> Result<(), String> {
    let ensure = |holds: bool, remedy: &str| if holds { Ok(()) } else { Err(remedy.to_owned()) };
    match &*block.language {
        "rust" | "mlir" | "toml" if page.name == TUTORIAL => Ok(()),
        // `commands.rs` runs the first two, and `python/tests/test_guides.py` the third, on every page.
        "sh" | "console" | "python" => Ok(()),
        "rust" | "rust,no_run" | "rust,compile_fail" => {
            ensure(is_doctest(page), "make the page a doctest, in ui-tests/manual")
        }
        "rust,ignore" => ensure(
            is_quoted(block, &["python/examples", "ui-tests", "dialects/src", "transforms/src"], ".rs"),
            "code that is not compiled here must quote a file that is",
        ),
        "mlir" if is_quoted(block, &["docs/examples"], ".mlir") => Ok(()),
        "mlir" => check_program(block),
        "text" => ensure(
            is_quoted(block, &["ui-tests/tests/refused"], ".stderr"),
            "a `text` block quotes a compile error of ui-tests; show other output in a `console` block",
        ),
        language => {
            Err(format!("nothing tests a block of `{language}`; docs/contributing.md lists the kinds"))
        }
    }
}

#[test]
fn every_block_is_tested() {
    assert_none(pages().iter().flat_map(|page| {
        let mistake =
            |block| check(page, &block).map_err(|mistake| format!("{}: {mistake}", block.place)).err();
        page.blocks().into_iter().filter_map(mistake)
    }));
}

/// The anchor that a heading gets when the page is rendered.
fn anchor(heading: &str) -> String {
    let kept = heading.trim().chars().filter(|&it| it.is_alphanumeric() || matches!(it, ' ' | '-' | '_'));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

fn is_alive(page: &Page, link: &str) -> bool {
    let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
    let own = root().join(&page.name);
    let target = if file.is_empty() { own } else { own.parent().unwrap().join(file) };
    if wanted.is_empty() || !target.exists() {
        return target.exists();
    }
    let text = read(target);
    let lines = text.split("```").step_by(2).flat_map(str::lines);
    lines.filter(|line| line.starts_with('#')).any(|line| anchor(line.trim_start_matches('#')) == wanted)
}

#[test]
fn links_lead_to_files_and_headings() {
    assert_none(pages().iter().flat_map(|page| {
        let prose = page.text.split("```").step_by(2).flat_map(|text| text.split('`').step_by(2));
        let links = prose.flat_map(|text| text.split("](").skip(1)).filter_map(|link| link.split(')').next());
        let dead = links.filter(|link| !link.contains("://") && !is_alive(page, link));
        dead.map(|link| format!("{}: there is no {link}", page.name))
    }));
}
