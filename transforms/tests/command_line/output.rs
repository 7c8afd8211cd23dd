//! `-o`, and readers that go away.

use std::fs;

use crate::*;

#[test]
fn a_file_is_replaced_only_by_a_whole_result() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.mlir");
    let name = path.to_str().unwrap();
    let files = || fs::read_dir(&folder).unwrap().count();
    assert_refused(&["-o", name], "bad", "error");
    assert_eq!(files(), 0);

    fs::write(&path, FUNCTION).unwrap();
    assert_refused(&["-o", name, "--split-input-file"], "module {}\n// -----\nbad", "error");
    assert_refused(&["-o", name, "-p", "func.func(symbol-dce)"], FUNCTION, "not a symbol table");
    assert_eq!((fs::read_to_string(&path).unwrap().as_str(), files()), (FUNCTION, 1));

    assert_eq!(printed(&[name, "--cse", "-o", name], ""), "");
    assert_eq!((fs::read_to_string(&path).unwrap(), files()), (printed(&["--cse"], FUNCTION), 1));
    assert_refused(&["-o", folder.path().to_str().unwrap()], FUNCTION, "cannot write");
    assert_refused(
        &["-o", folder.path().join("absent/out.mlir").to_str().unwrap()],
        FUNCTION,
        "cannot write",
    );
}

#[test]
fn a_bare_name_is_written_in_the_working_folder() {
    let folder = tempfile::tempdir().unwrap();
    assert!(feed(tool(&["-o=out.mlir"]).current_dir(&folder).spawn().unwrap(), "").status.success());
    assert_eq!(fs::read_to_string(folder.path().join("out.mlir")).unwrap(), "module {\n}\n\n");
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("link");
    let target = folder.path().join("target");
    symlink("target", &link).unwrap();
    printed(&["-o", link.to_str().unwrap()], "");
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    printed(&["-o", link.to_str().unwrap()], FUNCTION);
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&target).unwrap(), printed(&[], FUNCTION));
    assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn devices_are_written_directly() {
    assert_eq!(printed(&["-o", "/dev/null"], FUNCTION), "");
    assert_eq!(printed(&["-o", "/dev/stdout"], FUNCTION), printed(&[], FUNCTION));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = tool(&[]).spawn().unwrap();
    drop(child.stdout.take());
    let output = feed(child, FUNCTION);
    assert!(output.status.success() && output.stderr.is_empty());
}
