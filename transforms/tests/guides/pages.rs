//! The pages of the manual, and their blocks of code.

use std::fs;
use std::path::{Path, PathBuf};

/// `ui-tests/tutorial` builds this page and runs its examples, and `.ci/try-installs` uses its manifest.
pub const TUTORIAL: &str = "docs/tutorial.md";

pub struct Page {
    /// The path from the root of the repository.
    pub name: String,
    pub text: String,
}

pub struct Block {
    /// The page and the line, for messages.
    pub place: String,
    /// What follows the opening fence.
    pub language: String,
    pub text: String,
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub fn read(path: impl AsRef<Path>) -> String {
    let path = root().join(path);
    let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    text.replace("\r\n", "\n")
}

/// The files in `folder` and below it whose names end with `ending`, from the root of the repository.
pub fn files(folder: impl AsRef<Path>, ending: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(root().join(&folder)).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let path = folder.as_ref().join(entry.file_name());
        if entry.path().is_dir() && name != "target" {
            found.extend(files(path, ending));
        } else if name.to_string_lossy().ends_with(ending) {
            found.push(path);
        }
    }
    found.sort();
    found
}

/// The README and the pages that are written by hand.
pub fn pages() -> Vec<Page> {
    let guides = files("docs", ".md").into_iter().filter(|path| !path.starts_with("docs/reference"));
    let page = |path: PathBuf| Page { name: path.to_string_lossy().replace('\\', "/"), text: read(path) };
    guides.chain(["README.md".into(), "CHANGELOG.md".into()]).map(page).collect()
}

impl Page {
    pub fn blocks(&self) -> Vec<Block> {
        let mut lines = self.text.lines().zip(1..);
        let mut blocks = Vec::new();
        while let Some((line, number)) = lines.next() {
            let Some((indentation, language)) = line.split_once("```") else { continue };
            let inside = lines.by_ref().map(|(line, _)| line).take_while(|line| line.trim() != "```");
            let text =
                inside.flat_map(|line| [line.strip_prefix(indentation).unwrap_or(line), "\n"]).collect();
            blocks.push(Block { place: format!("{}:{number}", self.name), language: language.into(), text });
        }
        blocks
    }
}

/// Whether `shown` is all of `whole`, but for indentation, blank lines and what a line of `...` stands for.
pub fn shows(shown: &str, whole: &str) -> bool {
    let lines = |text| str::lines(text).map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>();
    let shown = lines(shown);
    let whole = lines(whole);
    let mut runs = shown.split(|line| matches!(*line, "..." | "// ..."));
    let Some(mut rest) = runs.next().and_then(|first| whole.strip_prefix(first)) else { return false };
    let Some(last) = runs.next_back() else { return rest.is_empty() };
    for run in runs.filter(|run| !run.is_empty()) {
        let Some(start) = rest.windows(run.len()).position(|window| window == run) else { return false };
        rest = &rest[start + run.len()..];
    }
    rest.ends_with(last)
}

/// Whether `shown` is a part of `whole`.
pub fn quotes(shown: &str, whole: &str) -> bool {
    shows(&format!("...\n{shown}\n..."), whole)
}

#[test]
fn only_dots_stand_for_lines() {
    let whole = "a\n  b\nc\nd\n";
    assert!(["a\nb\nc\nd", "a\n...\nd", "...\nb\n...", "..."].iter().all(|shown| shows(shown, whole)));
    assert!(
        !["a\nb\nc", "a\nd", "...\nc", "...\nc\n...\nb\n...", ""].iter().any(|shown| shows(shown, whole))
    );
}
