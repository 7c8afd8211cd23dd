//! Holds the fast search for conflicts to the plain one, which tries every read against every write.

mod programs;

use irdl_ir::prelude::*;

use super::alias_sets::{AliasSets, Obstacle, conflict_between};
use super::conflicts::ConflictFinder;
use super::program::{OperandId, TensorId};
use super::{Decision, OneShotAnalysis};
use crate::bufferize::{Heuristic, Options};

type Search = fn(&mut AliasSets, &mut ConflictFinder<'_>, OperandId, &[TensorId]) -> Option<Obstacle>;

fn all_pairs(
    sets: &mut AliasSets,
    finder: &mut ConflictFinder<'_>,
    operand: OperandId,
    labels: &[TensorId],
) -> Option<Obstacle> {
    let program = finder.program;
    let all = (0..program.operands.len() as u32).map(OperandId);
    let reads: Vec<OperandId> =
        all.filter(|&read| labels.contains(&sets.partition.label(program[read].tensor))).collect();
    let placed = labels
        .iter()
        .filter_map(|label| sets.accesses.get(label))
        .flat_map(|set| &set.all.writes)
        .map(|write| write.1);
    let mut writes = placed.chain(program[operand].writes.then_some(operand));
    writes.find_map(|write| reads.iter().find_map(|&read| conflict_between(finder, read, write)))
}

fn decisions(ir: &Ir, function: Op, options: &Options, search: Search) -> Vec<bool> {
    let mut analysis = OneShotAnalysis::new(options);
    let extent = analysis.survey(ir, function, false);
    analysis.decide(ir, &extent, search).unwrap();
    analysis.decisions.iter().map(|decision| matches!(decision, Decision::InPlace)).collect()
}

#[test]
fn intervals_find_exactly_the_conflicts_that_all_pairs_do() {
    let mut ir = Ir::new(crate::context());
    let mut counts = [0, 0];
    for seed in 0..120 {
        let text = programs::function(seed);
        let module = ir.parse(&text).unwrap_or_else(|error| panic!("{}\n{text}", error.render(&ir)));
        let function = module.body(&ir).ops(&ir).next().unwrap();
        let heuristics = [Heuristic::BottomUp, Heuristic::TopDown, Heuristic::Fuzzer];
        for (heuristic, precise) in heuristics.into_iter().flat_map(|it| [(it, false), (it, true)]) {
            let options = Options {
                precise,
                bufferize_function_boundaries: true,
                heuristic,
                fuzzer_seed: seed,
                ..Options::default()
            };
            let fast = decisions(&ir, function, &options, AliasSets::clobbered_read);
            assert_eq!(
                fast,
                decisions(&ir, function, &options, all_pairs),
                "seed {seed}, {heuristic:?}, precise: {precise}:\n{text}"
            );
            fast.into_iter().for_each(|in_place| counts[usize::from(in_place)] += 1);
        }
    }
    assert!(counts.iter().all(|&count| count > 5000), "both decisions should be common: {counts:?}");
}
