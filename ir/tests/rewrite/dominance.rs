//! Dominance, against its definition.

use proptest::prelude::*;

use crate::*;

/// The blocks that can be reached from the first without passing `avoided`.
fn reachable(successors: &[Vec<usize>], avoided: Option<usize>) -> Vec<bool> {
    let mut reached = vec![false; successors.len()];
    let mut pending = vec![0];
    while let Some(block) = pending.pop() {
        if Some(block) != avoided && !std::mem::replace(&mut reached[block], true) {
            pending.extend(&successors[block]);
        }
    }
    reached
}

fn graphs() -> impl Strategy<Value = Vec<Vec<usize>>> {
    (2..12usize).prop_flat_map(|blocks| prop::collection::vec(prop::collection::vec(1..blocks, 0..4), blocks))
}

proptest! {
    #[test]
    fn a_block_dominates_what_cannot_be_reached_without_it(successors in graphs()) {
        let block = |(index, targets): (usize, &Vec<usize>)| {
            let labels = targets.iter().map(|target| format!("^b{target}")).collect::<Vec<_>>().join(", ");
            let labels = if targets.is_empty() { labels } else { format!("[{labels}]") };
            format!("^b{index}: \"t.branch\"(){labels} : () -> ()\n")
        };
        let body: String = successors.iter().enumerate().map(block).collect();
        let (ir, root) = parse(&format!("\"t.graph\"() ({{ {body} }}) : () -> ()"));
        let blocks: Vec<Block> = find(root, &ir, "graph").regions(&ir)[0].blocks(&ir).collect();
        let mut dominance = Dominance::new();
        let is_reachable = reachable(&successors, None);
        for (index, &earlier) in blocks.iter().enumerate() {
            prop_assert_eq!(dominance.is_reachable(&ir, earlier), is_reachable[index]);
            for (&later, is_bypassed) in blocks.iter().zip(reachable(&successors, Some(index))) {
                prop_assert_eq!(dominance.block_dominates(&ir, earlier, later), !is_bypassed);
            }
        }
    }
}

#[test]
fn an_op_dominates_what_is_nested_in_later_ones() {
    let (ir, root) = parse(
        r#""t.graph"() ({
          "t.before"() : () -> ()
          "t.outer"() ({ "t.inner"() : () -> () }) : () -> ()
          "t.branch"()[^next] : () -> ()
        ^next:
          "t.after"() : () -> ()
        }) : () -> ()"#,
    );
    let dominates =
        |earlier, later| Dominance::new().op_dominates(&ir, find(root, &ir, earlier), find(root, &ir, later));
    assert!(dominates("before", "inner") && dominates("outer", "after"));
    assert!(!dominates("outer", "inner") && !dominates("inner", "after") && !dominates("after", "inner"));
}
