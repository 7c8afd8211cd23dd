//! `.npy` files as NumPy loads them, and broken ones.

use crate::*;

fn npy(header: &str, data: &[u8]) -> Vec<u8> {
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

fn header(description: &str, shape: &str) -> String {
    format!("{{'descr': {description}, 'fortran_order': False, 'shape': {shape}, }}   \n")
}

/// The output and the errors of a function that returns its argument, a vector of `element`.
#[track_caller]
fn echo(element: &str, contents: &[u8], status: i32) -> (String, String) {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(contents).unwrap();
    let ty = format!("tensor<?x{element}>");
    let program = format!("func.func @main(%t: {ty}) -> {ty} {{ return %t : {ty} }}");
    run(&["--run", "--run-args", file.path().to_str().unwrap()], program, status)
}

#[test]
fn every_spelling_of_a_header_gives_one_array() {
    let data = [5i32.to_ne_bytes(), 6i32.to_ne_bytes()].concat();
    let reordered = r#"{ "shape":(2,),"descr":u"i4","fortran_order":True}"#;
    for text in [
        header("'=i4'", "(2,)"),
        header("'i4'", "(2L,)"),
        header("'|i4'", "( 2 , )"),
        header("'int32'", "(2,)"),
        reordered.to_owned(),
    ] {
        assert_eq!(echo("i32", &npy(&text, &data), 0).0, "( 5, 6 )\n", "{text}");
    }
    let length = (reordered.len() as u32).to_le_bytes();
    let second_version = [b"\x93NUMPY\x02\x00", &length[..], reordered.as_bytes(), &data].concat();
    assert_eq!(echo("i32", &second_version, 0).0, "( 5, 6 )\n");
}

#[test]
fn any_byte_but_zero_is_true() {
    assert_eq!(echo("i1", &npy(&header("'|b1'", "(3,)"), &[2, 0, 255]), 0).0, "( 1, 0, 1 )\n");
}

#[test]
fn a_broken_file_is_refused_with_its_cause() {
    for (contents, cause) in [
        (b"\x93NUMPY\x02\x00\xFF\xFF\xFF\xFF{}".to_vec(), "ends inside its header"),
        (b"\x93NUMPY\x09\x00".to_vec(), "version 9.0"),
        (b"PK\x03\x04".to_vec(), ".npz"),
        (b"1,2,3".to_vec(), "not a .npy file"),
        (npy(&"[".repeat(60_000), &[]), "expected `{`"),
        (npy(&header("'<i4'", &"(".repeat(60_000)), &[]), "expected a size"),
        (npy(&header("'<i4'", "(-1,)"), &[]), "expected a size"),
        (npy(&header("[('x', '<i4')]", "(0,)"), &[]), "records"),
        (npy(&header("'|O'", "(0,)"), &[]), "holds '|O'"),
        (npy(&header("'<i4'", "(2,)"), &[0; 7]), "7 bytes"),
        (npy("{'descr': '<i4'}", &[]), "no 'fortran_order'"),
    ] {
        assert_contains(&echo("i32", &contents, 1).1, cause);
    }
}
