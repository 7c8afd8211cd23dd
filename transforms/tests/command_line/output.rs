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

#[test]
fn a_closed_pipe_hides_no_failure() {
    for input in ["bad\n// -----\nmodule {}", "module {}\n// -----\nbad"] {
        let mut child = tool(&["--split-input-file"]).spawn().unwrap();
        drop(child.stdout.take());
        let output = feed(child, input);
        assert_eq!(output.status.code(), Some(1));
        assert_contains(&String::from_utf8_lossy(&output.stderr), "unknown op 'bad'");
    }
}

#[test]
fn a_closed_pipe_loses_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = tool(&["--memory-report=report.html"]).current_dir(&folder).spawn().unwrap();
    drop(child.stdout.take());
    assert!(feed(child, FUNCTION).status.success());
    assert!(folder.path().join("report.html").exists());
}

#[test]
fn outputs_are_written_together_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    for report in ["--memory-report=absent/report.html", "--memory-report=./out"] {
        let child = tool(&["-o", "out", report]).current_dir(&folder).spawn().unwrap();
        assert_eq!(feed(child, FUNCTION).status.code(), Some(1));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }
}

#[cfg(unix)]
#[test]
fn hard_links_and_the_owner_are_kept() {
    use std::os::unix::fs::{MetadataExt, chown};

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    let link = folder.path().join("link");
    let owner = || path.metadata().map(|file| (file.uid(), file.gid())).unwrap();
    fs::write(&path, "old").unwrap();
    // Only the superuser can give a file away.
    let _ = chown(&path, Some(1234), Some(5678));
    let old_owner = owner();
    printed(&["-o", path.to_str().unwrap()], "");
    assert_eq!(owner(), old_owner);

    fs::hard_link(&path, &link).unwrap();
    for longer_then_shorter in [FUNCTION, ""] {
        printed(&["-o", path.to_str().unwrap()], longer_then_shorter);
        assert_eq!(fs::read_to_string(&link).unwrap(), printed(&[], longer_then_shorter));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_descriptor_is_overwritten_as_by_a_shell() {
    for name in ["/dev/fd/1", "/dev/stdout", "/proc/self/fd/1"] {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(FUNCTION.as_bytes()).unwrap();
        let child = tool(&["-o", name]).stdout(file.reopen().unwrap()).spawn().unwrap();
        assert!(feed(child, "").status.success());
        assert_eq!(std::io::read_to_string(file.reopen().unwrap()).unwrap(), "module {\n}\n\n");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_device_is_an_error() {
    assert_refused(&["-o", "/dev/full"], FUNCTION, "cannot write");
    assert_refused(&["--memory-report=/dev/full"], FUNCTION, "cannot write /dev/full");
}

#[cfg(unix)]
#[test]
fn a_killed_run_leaves_only_the_old_file() {
    use std::io::Read;

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    fs::write(&path, "old").unwrap();
    let arguments = ["-o", "out", "--run", "--dump-pass-pipeline"];
    let mut child = tool(&arguments).current_dir(&folder).spawn().unwrap();
    let endless = "func.func @main() { cf.br ^again  ^again: cf.br ^again }";
    child.stdin.take().unwrap().write_all(endless.as_bytes()).unwrap();
    // The dump comes after the output is opened.
    child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
}
