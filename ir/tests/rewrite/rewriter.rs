//! Cloning, moving, inlining and erasing, also across the borders of isolated ops.

use irdl_ir::Change;
use proptest::prelude::*;

use crate::*;

const TWO_MODULES: &str = r#"
module {
  "t.holder"() ({
  ^entry(%argument: i32):
    "t.early"(%late) : (i32) -> ()
    %late = "t.late"(%argument) : (i32) -> i32
  }) : () -> ()
}
module {
  %value = "t.value"() : () -> i32
  "t.anchor"() : () -> ()
}"#;

#[test]
fn a_clone_uses_its_own_values() {
    let (mut ir, root) = parse(TWO_MODULES);
    let holder = find(root, &ir, "holder");
    let anchor = find(root, &ir, "anchor");
    let mut rewriter = Rewriter::new(&mut ir);
    let mut mapping = Mapping::new();
    rewriter.position_before(anchor);
    let copy = rewriter.clone_op(holder, &mut mapping);
    let late = |holder| find(holder, &ir, "late").result_at(&ir, 0);
    assert_eq!(outline(root, &ir), "holder early late value holder early late anchor");
    assert_eq!(find(copy, &ir, "early").operand(&ir, 0), late(copy));
    assert_eq!(mapping.value(late(holder)), late(copy));
}

#[test]
fn a_body_moves_between_neighbours_with_all_its_handles() {
    let (mut ir, root) = parse(TWO_MODULES);
    let [holder, anchor] = ["holder", "anchor"].map(|name| find(root, &ir, name));
    let [from, to] = [holder, anchor].map(|op| op.parent_region(&ir).unwrap());
    let [source, target] = [from, to].map(|region| region.parent(&ir).unwrap());
    let mut rewriter = Rewriter::new(&mut ir);
    rewriter.clear_region(to);
    let body = rewriter.move_body(from, to);
    rewriter.erase_op(source);
    assert_eq!((body.parent(&ir), holder.parent(&ir)), (Some(target), Some(target)));
    assert_eq!(outline(root, &ir), "holder early late");
}

#[test]
fn erasing_a_module_erases_the_modules_in_it() {
    let (mut ir, root) = parse(r#"module { module { "t.inner"() : () -> () } } "t.stays"() : () -> ()"#);
    let inner = find(root, &ir, "inner");
    let outer = inner.ancestors(&ir).nth(1).unwrap();
    Rewriter::new(&mut ir).erase_op(outer);
    assert!(!inner.is_alive(&ir));
    assert_eq!(outline(root, &ir), "stays");
}

#[test]
fn a_move_issues_a_new_handle_only_across_a_border() {
    let (mut ir, root) = parse(TWO_MODULES);
    let [holder, value, anchor] = ["holder", "value", "anchor"].map(|name| find(root, &ir, name));
    let mut rewriter = Rewriter::new(&mut ir);
    assert_eq!(rewriter.move_op(anchor, InsertionPoint::Before(value)), anchor);
    let moved = rewriter.move_op(holder, InsertionPoint::Before(value));
    assert!(moved.is_alive(&ir) && !holder.is_alive(&ir));
    assert_eq!(outline(root, &ir), "anchor holder early late value");
}

#[test]
fn a_block_is_inlined_across_a_border() {
    let (mut ir, root) = parse(TWO_MODULES);
    let block = find(root, &ir, "early").block(&ir).unwrap();
    let value = find(root, &ir, "value").result_at(&ir, 0);
    let anchor = find(root, &ir, "anchor");
    let last = Rewriter::new(&mut ir).inline_block(block, InsertionPoint::Before(anchor), &[value]).unwrap();
    assert_eq!(outline(root, &ir), "holder value early late anchor");
    assert_eq!(last.operand(&ir, 0), value);
    assert_eq!(find(root, &ir, "early").operand(&ir, 0), last.result_at(&ir, 0));
    assert!(!block.is_alive(&ir));
}

#[test]
fn a_stale_handle_never_comes_back_to_life() {
    let (mut ir, root) = parse(TWO_MODULES);
    let anchor = find(root, &ir, "anchor");
    let early = find(root, &ir, "early");
    let mut rewriter = Rewriter::new(&mut ir);
    rewriter.position_before(anchor);
    let mut erased = vec![early];
    let module = early.ancestors(&rewriter).nth(1).unwrap();
    rewriter.erase_op(module);
    // More rounds than a slot has generations.
    for _ in 0..600 {
        let op = create(&mut rewriter, "brief");
        assert!(erased.iter().all(|old| !old.is_alive(&rewriter)));
        rewriter.erase_op(op);
        erased.push(op);
    }
}

#[test]
#[should_panic(expected = "erased")]
fn reading_a_stale_handle_panics() {
    let (mut ir, root) = parse(TWO_MODULES);
    let anchor = find(root, &ir, "anchor");
    Rewriter::new(&mut ir).erase_op(anchor);
    anchor.operand_count(&ir);
}

#[test]
fn changes_are_recorded_in_order() {
    let (mut ir, root) = parse(TWO_MODULES);
    let early = find(root, &ir, "early");
    let late = find(root, &ir, "late").result_at(&ir, 0);
    let (new, changes) = Rewriter::new(&mut ir).record_changes(|rewriter| {
        rewriter.position_before(early);
        rewriter.erase_op(early);
        create(rewriter, "new")
    });
    assert_eq!(changes, [Change::Released(late), Change::Erased(early), Change::Created(new)]);
    assert_eq!(outline(root, &ir), "holder new late value anchor");
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    /// Long runs at one place use up the gaps between sequence numbers.
    #[test]
    fn order_holds_under_many_insertions(runs in prop::collection::vec((any::<usize>(), 1..200usize, any::<bool>()), 1..12)) {
        let (mut ir, root) = parse(r#""t.last"() : () -> ()"#);
        let mut ops = vec![find(root, &ir, "last")];
        let mut rewriter = Rewriter::new(&mut ir);
        for (place, length, forwards) in runs {
            let place = place % ops.len();
            for step in 0..length {
                let index = if forwards { place + step } else { place };
                rewriter.position_before(ops[index]);
                ops.insert(index, create(&mut rewriter, "new"));
            }
        }
        prop_assert!(ops.windows(2).all(|pair| pair[0].is_before(&ir, pair[1]) && !pair[1].is_before(&ir, pair[0])));
    }
}

#[test]
fn isolated_work_starts_alike_on_any_number_of_threads() {
    for thread_count in [1, 3] {
        let (mut ir, root) = parse(&"module { \"t.a\"() : () -> () \"t.b\"() : () -> () }\n".repeat(200));
        ir.set_thread_count(thread_count);
        let members: Vec<Op> = root.regions(&ir)[0].ops(&ir).collect();
        let mut rewriter = Rewriter::new(&mut ir);
        let before = rewriter.location();
        rewriter.for_each_isolated(&members, |op, rewriter| {
            assert_eq!(rewriter.location(), op.location(rewriter));
            assert_eq!(rewriter.insertion_point(), InsertionPoint::Unset);
            rewriter.position_before(find(op, rewriter, "b"));
        });
        assert_eq!((rewriter.location(), rewriter.insertion_point()), (before, InsertionPoint::Unset));
    }
}

#[test]
fn detached_ops_have_no_order() {
    let (mut ir, root) = parse(r#""t.first"() : () -> ()  "t.second"() : () -> ()"#);
    let ops = ["first", "second"].map(|name| find(root, &ir, name));
    assert!(ops[0].is_before(&ir, ops[1]));
    let [first, second] = ops.map(|op| Rewriter::new(&mut ir).move_op(op, InsertionPoint::Detached));
    assert!(!first.is_before(&ir, second));
}
