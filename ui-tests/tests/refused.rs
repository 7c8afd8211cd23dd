//! Each file under `refused/` makes one mistake, and the `.stderr` beside it is all that the compiler says.
//!
//! `TRYBUILD=overwrite` rewrites those files. No passing case stands here, as trybuild would then run
//! `cargo build`, and every mistake must be found by `cargo check`.

#[test]
fn mistakes_do_not_compile() {
    trybuild::TestCases::new().compile_fail("tests/refused/*/*.rs");
}
