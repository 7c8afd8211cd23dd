//! Files that are cut, damaged or hostile.

use std::sync::Arc;

use irdl_ir::prelude::*;
use irdl_ir::{ArrayAttr, DiagnosticKind, bytecode};

use crate::{SAMPLE, bytecode_of, full_text, new_ir, read, write};

fn refusal(bytes: &[u8]) -> Diagnostic {
    read(&mut new_ir(), bytes).unwrap_err()
}

#[test]
fn every_cut_is_refused_with_an_offset() {
    let context = Arc::new(irdl_transforms::context());
    let whole = bytecode_of(SAMPLE, bytecode::VERSION);
    for length in 0..whole.len() {
        let error = read(&mut Ir::new(Arc::clone(&context)), &whole[..length]).unwrap_err();
        assert!(error.message().starts_with("input: at byte "), "{length}: {error}");
    }
}

#[test]
fn a_changed_file_is_refused_or_is_a_program() {
    let context = Arc::new(irdl_transforms::context());
    let mut random = fastrand::Rng::with_seed(22);
    let files = [0, 4, 5, 6].map(|version| bytecode_of(SAMPLE, version));
    let mut accepted = 0;
    for _ in 0..3000 {
        let mut bytes = files[random.usize(..files.len())].clone();
        for _ in 0..random.usize(1..3) {
            let at = random.usize(4..bytes.len());
            match random.u8(..4) {
                0 => bytes[at] = random.u8(..),
                1 => bytes[at] = bytes[at].wrapping_add(2),
                2 => bytes[at] ^= 1 << random.u8(..8),
                _ => bytes[at..]
                    .iter_mut()
                    .zip(*b"\0\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x7F")
                    .for_each(|(old, new)| *old = new),
            }
        }
        let mut ir = Ir::new(context.with_same_dialects());
        let Ok(root) = read(&mut ir, &bytes).map_err(|error| error.render(&ir)) else { continue };
        accepted += 1;
        let mut copy = Ir::new(context.with_same_dialects());
        let again = read(&mut copy, &write(&ir, root, bytecode::VERSION)).unwrap();
        assert_eq!(full_text(&copy, again), full_text(&ir, root));
    }
    assert!(accepted > 100, "only {accepted} changes left a program");
}

#[test]
fn a_newer_version_is_named() {
    assert!(refusal(b"ML\xEFR\x0Fproducer\0").message().contains("has version 7"));
}

/// A module with an array that nests `depth` deep, and holds the level below `width` times.
fn nested_arrays(depth: usize, width: usize) -> Vec<u8> {
    let mut ir = new_ir();
    let module = *ir.parse("").unwrap();
    let array = (0..depth).fold(Attribute::UNIT, |inner, _| ArrayAttr::new(&ir, &vec![inner; width]).into());
    Rewriter::new(&mut ir).set_attribute(module, "a.b", array);
    write(&ir, module, bytecode::VERSION)
}

#[test]
fn nesting_and_expansion_have_limits() {
    read(&mut new_ir(), &nested_arrays(250, 1)).unwrap();
    assert_eq!(refusal(&nested_arrays(10_000, 1)).kind(), DiagnosticKind::Limit);
    assert_eq!(refusal(&nested_arrays(60, 2)).kind(), DiagnosticKind::Limit);
}
