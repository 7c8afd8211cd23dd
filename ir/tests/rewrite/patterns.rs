//! The greedy driver.

use irdl_ir::Rewritten;
use std::cell::Cell;

use crate::*;

/// Replaces each op of one name with an op of another.
struct Rename(&'static str, &'static str);

impl Pattern for Rename {
    type Root = Op;

    fn rewrite(&self, op: Op, rewriter: &mut Rewriter<'_>) -> Matched {
        (op.name(rewriter).strip_prefix("t.")? == self.0).then(|| {
            create(rewriter, self.1);
            rewriter.erase_op(op);
        })
    }
}

const NESTED: &str = r#""t.a"() : () -> ()  "t.holder"() ({ "t.a"() : () -> () }) : () -> ()"#;

#[test]
fn new_ops_are_rewritten_too_and_the_first_pattern_wins() {
    let (mut ir, root) = parse(NESTED);
    let mut patterns = PatternSet::new();
    patterns.add(Rename("b", "c")).add(Rename("a", "b")).add(Rename("a", "loser"));
    assert_eq!(patterns.apply(root, &mut Rewriter::new(&mut ir)).unwrap(), Rewritten::Changed);
    assert_eq!(outline(root, &ir), "c holder c");
    assert_eq!(patterns.apply(root, &mut Rewriter::new(&mut ir)).unwrap(), Rewritten::Unchanged);
}

#[test]
fn nothing_outside_the_root_is_rewritten() {
    let (mut ir, root) = parse(NESTED);
    let holder = find(root, &ir, "holder");
    PatternSet::new()
        .add(Rename("a", "b"))
        .add(Rename("holder", "gone"))
        .apply(holder, &mut Rewriter::new(&mut ir))
        .unwrap();
    assert_eq!(outline(root, &ir), "a holder b");
}

#[test]
fn patterns_that_undo_one_another_are_stopped() {
    let (mut ir, root) = parse(NESTED);
    let mut patterns = PatternSet::new();
    let mut rewriter = Rewriter::new(&mut ir);
    patterns.add(Rename("a", "b")).add(Rename("b", "a"));
    let bounded = Greedy::default().max_sweeps(2).max_rewrites_per_sweep(5);
    assert_eq!(bounded.apply(&patterns, root, &mut rewriter).unwrap(), Rewritten::Unfinished);
    assert!(patterns.apply(root, &mut rewriter).unwrap_err().message().contains("is still being rewritten"));
}

#[test]
fn a_chain_that_dies_backwards_costs_linear_time() {
    const LENGTH: usize = 2000;
    let link = |index| format!("%v{} = \"t.link\"(%v{index}) : (i1) -> i1\n", index + 1);
    let (mut ir, root) =
        parse(&format!("%v0 = \"t.start\"() : () -> i1\n{}", (0..LENGTH).map(link).collect::<String>()));
    let tries = Cell::new(0);
    let erase_unused = |op: Op, rewriter: &mut Rewriter<'_>| {
        tries.set(tries.get() + 1);
        (!op.is_used(rewriter)).then(|| rewriter.erase_op(op))
    };
    PatternSet::new().add_fn(erase_unused).apply(root, &mut Rewriter::new(&mut ir)).unwrap();
    assert_eq!(outline(root, &ir), "");
    assert!(tries.get() < 3 * LENGTH, "{} tries", tries.get());
}

#[test]
fn a_check_ends_the_rewriting() {
    let (mut ir, root) = parse(NESTED);
    let has_rewritten = Cell::new(false);
    let mut patterns = PatternSet::new();
    patterns
        .add_fn(|op: Op, rewriter| Rename("a", "b").rewrite(op, rewriter).map(|()| has_rewritten.set(true)));
    let check = || if has_rewritten.get() { Err(Diagnostic::error("enough")) } else { Ok(()) };
    let outcome =
        irdl_ir::Greedy::default().apply_while(&patterns, root, &mut Rewriter::new(&mut ir), &check);
    assert_eq!(outcome.unwrap_err().message(), "enough");
    assert_eq!(outline(root, &ir), "b holder a");
}
