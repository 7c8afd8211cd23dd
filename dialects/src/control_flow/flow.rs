//! The ways in which control and values move through loops and conditionals.

use irdl_ir::prelude::*;

/// A flow that carries nothing.
pub(crate) fn control(op: Op, from: Option<Region>, to: Option<Region>) -> Flow {
    Flow { from, to, sources: Uses::new(op, 0..0), targets: List::new() }
}

/// The flow from a terminator in `from` to the results of `op`.
pub(crate) fn exit(ir: &Ir, op: Op, from: Region, sources: Uses) -> Flow {
    Flow { from: Some(from), to: None, sources, targets: op.result_values(ir).collect() }
}

/// The flows of an op that runs one of its regions. Choosing a region without a block runs nothing.
pub(crate) fn alternatives(ir: &Ir, op: Op) -> Vec<Flow> {
    let mut flows = Vec::new();
    for &region in op.regions(ir) {
        match region.entry(ir).and_then(|block| block.last_op(ir)) {
            Some(last) => {
                flows.extend([control(op, None, Some(region)), exit(ir, op, region, last.operand_uses(ir))]);
            }
            None => flows.push(Flow { targets: op.result_values(ir).collect(), ..control(op, None, None) }),
        }
    }
    flows
}

/// The flows of a loop that runs `body` any number of times, and hands what it yields to the next run.
pub(crate) fn sequential(
    ir: &Ir,
    body: Region,
    inits: Uses,
    carried: List<Value>,
    yielded: Uses,
) -> Vec<Flow> {
    let op = inits.op();
    vec![
        Flow { from: None, to: Some(body), sources: inits.clone(), targets: carried.clone() },
        Flow { from: None, to: None, sources: inits, targets: op.result_values(ir).collect() },
        Flow { from: Some(body), to: Some(body), sources: yielded.clone(), targets: carried },
        exit(ir, op, body, yielded),
    ]
}

/// The flows of a parallel loop whose results combine `inits`, if it has any, with what each run yields.
pub(crate) fn reducing(ir: &Ir, body: Region, inits: Uses, yielded: Uses) -> Vec<Flow> {
    let op = inits.op();
    let targets = op.result_values(ir).take(inits.len()).collect();
    vec![
        control(op, None, Some(body)),
        Flow { from: None, to: None, sources: inits, targets },
        control(op, Some(body), Some(body)),
        exit(ir, op, body, yielded),
    ]
}
