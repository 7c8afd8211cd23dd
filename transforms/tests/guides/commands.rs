//! Runs the commands of `sh` and `console` blocks, and compares what the latter show.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::pages::{Block, Page, TUTORIAL, pages, read, root, shows};
use crate::{assert_none, is_updating};

/// A command that builds or installs cannot run inside a test, so one of [`SCRIPTS`] must have it.
const BUILDERS: [&str; 6] = ["cargo ", "git ", "maturin ", "pip ", ".ci/", "python/"];
const SCRIPTS: [&str; 3] = [".ci/run", "python/check", ".ci/try-installs"];
const BUILD_AND_RUN: &str = "cargo run --bin irdl-opt -- ";
/// Tools that are run only if `$LLVM` says where they are. Otherwise a pipeline ends before them.
const PEERS: [&str; 3] = ["mlir-opt ", "mlir-runner ", "irdl-import "];

struct Example {
    command: String,
    /// All that the command prints, if the block shows it.
    shown: Option<String>,
}

fn examples(block: &Block) -> Vec<Example> {
    let mut examples = Vec::<Example>::new();
    let mut lines = block.text.lines();
    let is_console = block.language == "console";
    while let Some(line) = lines.next() {
        if let Some(start) = if is_console { line.strip_prefix("$ ") } else { Some(line) } {
            let mut command = start.to_owned();
            while command.ends_with(['\\', '|'])
                && let Some(next) = lines.next()
            {
                command = format!("{command}\n{next}");
            }
            examples.push(Example { command, shown: is_console.then(String::new) });
        } else {
            let shown = examples.last_mut().and_then(|example| example.shown.as_mut());
            shown.unwrap_or_else(|| panic!("{}: start with `$ `", block.place)).extend([line, "\n"]);
        }
    }
    examples
}

/// Whether `command` succeeded, and all that it printed.
fn run(command: &str, folder: &Path) -> (bool, String) {
    let tools = [
        Path::new(env!("CARGO_BIN_EXE_irdl-opt")).parent().map(Path::to_owned),
        env::var_os("LLVM").map(|llvm| Path::new(&llvm).join("bin")),
    ];
    let path = env::var_os("PATH").unwrap_or_default();
    let output = Command::new("bash")
        .args(["-o", "pipefail", "-c", &format!("exec 2>&1\n{command}")])
        .env("PATH", env::join_paths(tools.into_iter().flatten().chain(env::split_paths(&path))).unwrap())
        .env("HOME", folder)
        .current_dir(folder)
        .stdin(Stdio::null())
        .output()
        .unwrap();
    (output.status.success(), String::from_utf8_lossy(&output.stdout).into_owned())
}

fn check_scripted(command: &str) -> Result<(), String> {
    let bare = command.split(" #").next().unwrap_or_default().trim();
    let is_in = |script: &&str| {
        *script == bare
            || read(script).lines().any(|line| !line.trim_start().starts_with('#') && line.contains(bare))
    };
    if SCRIPTS.iter().any(is_in) { Ok(()) } else { Err(format!("it is in none of {SCRIPTS:?}")) }
}

fn check(page: &Page, Example { command, shown }: &Example, folder: &Path) -> Result<(), String> {
    let direct = command.replace(BUILD_AND_RUN, "irdl-opt ");
    if BUILDERS.iter().any(|start| direct.starts_with(start)) {
        return check_scripted(command);
    }
    let is_at_hand = |stage: &&str| {
        env::var_os("LLVM").is_some() || !PEERS.iter().any(|peer| stage.trim_start().starts_with(peer))
    };
    let at_hand = direct.split('|').take_while(is_at_hand).collect::<Vec<_>>().join("|");
    let (succeeded, output) = run(&at_hand, folder);
    // A pipeline that was cut short prints something else than the page shows.
    let shown = if at_hand == direct { shown.as_ref() } else { None };
    match shown {
        shown if !succeeded && !shown.is_some_and(|shown| shown.contains("error")) => {
            Err(format!("it fails:\n{output}"))
        }
        Some(shown) if !shows(shown, &output) => {
            if !is_updating() || shown.contains("...\n") {
                return Err(format!("it prints something else:\n{output}"));
            }
            let [old, new] =
                [shown, &format!("{}\n", output.trim_end())].map(|it| format!("$ {command}\n{it}"));
            fs::write(root().join(&page.name), read(&page.name).replace(&old, &new))
                .map_err(|error| error.to_string())
        }
        _ => Ok(()),
    }
}

#[test]
fn commands_do_what_the_pages_say() {
    let mut mistakes = Vec::new();
    for page in pages().into_iter().filter(|page| page.name != TUTORIAL) {
        // A page's commands see the examples and each other's files, and leave nothing in the checkout.
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(root().join("docs"), folder.path().join("docs")).unwrap();
        for block in page.blocks().iter().filter(|block| matches!(&*block.language, "sh" | "console")) {
            for example in examples(block) {
                let mistake = check(&page, &example, folder.path()).err();
                mistakes.extend(
                    mistake.map(|mistake| format!("{}: `{}`: {mistake}", block.place, example.command)),
                );
            }
        }
    }
    assert_none(mistakes);
}
