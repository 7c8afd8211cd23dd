//! The transforms that find payload ops.

use foldhash::HashSet;
use irdl_dialects::linalg;
use irdl_dialects::transform::{CastOp, GetParentOp, MatchInterface, MatchOp, MergeHandlesOp};
use irdl_ir::prelude::*;

use super::{Applied, Bundled, Failure, Interpreter, Payload, Transform};
use crate::tiling::AnyTileable;

impl Transform<Bundled> for MatchOp {
    fn apply(self, operands: &[Payload], rewriter: &mut Rewriter<'_>, _: &mut Interpreter) -> Applied {
        let &[target] = &*operands.concat() else {
            let message = format!("searches one op, but its handle has {}", operands.concat().len());
            return Err(self.error(rewriter, message).into());
        };
        Ok(vec![target.walk_post_order::<Op>(rewriter).filter(|&op| is_match(rewriter, self, op)).collect()])
    }
}

fn is_match(ir: &Ir, query: MatchOp, op: Op) -> bool {
    let has_attributes = |wanted: DictionaryAttr| {
        wanted.entries(ir).iter().all(|&(name, value)| op.attribute(ir, &name.as_str(ir)) == Some(value))
    };
    let has_operands = |types: List<TypeAttr>| match *types {
        [all] => op.operand_types(ir).all(|ty| ty == all.value(ir)),
        _ => op.operand_types(ir).eq(types.iter().map(|ty| ty.value(ir))),
    };
    query.ops(ir).is_none_or(|names| names.iter().any(|name| name.as_str(ir) == op.name(ir)))
        && query.interface(ir).is_none_or(|family| belongs_to(ir, op, family))
        && query.op_attrs(ir).is_none_or(has_attributes)
        && query.filter_result_type(ir).is_none_or(|ty| op.result_types(ir).eq([ty.value(ir)]))
        && query.filter_operand_types(ir).is_none_or(has_operands)
}

fn belongs_to(ir: &Ir, op: Op, family: MatchInterface) -> bool {
    match family {
        MatchInterface::Structured => op.is::<linalg::AnyStructured>(ir),
        MatchInterface::Tileable => op.is::<AnyTileable>(ir),
        MatchInterface::Loop => op
            .cast::<AnyRegionBranch>(ir)
            .is_some_and(|branch| op.regions(ir).iter().any(|&region| branch.repeats(ir, region))),
    }
}

impl Transform<Bundled> for CastOp {
    fn apply(self, operands: &[Payload], _: &mut Rewriter<'_>, _: &mut Interpreter) -> Applied {
        Ok(operands.to_vec())
    }
}

impl Transform<Bundled> for GetParentOp {
    fn apply(self, operands: &[Payload], rewriter: &mut Rewriter<'_>, _: &mut Interpreter) -> Applied {
        let ir: &Ir = rewriter;
        let fits = |parent: &Op| {
            (!self.isolated_from_above(ir) || parent.has_trait::<IsolatedFromAbove>(ir))
                && self.op_name(ir).is_none_or(|name| name.as_str(ir) == parent.name(ir))
        };
        let skipped = usize::try_from(self.nth_parent(ir) - 1).unwrap_or(usize::MAX);
        let mut parents = Vec::new();
        for op in operands.concat() {
            match std::iter::successors(op.parent(ir), |op| op.parent(ir)).filter(fits).nth(skipped) {
                Some(parent) => parents.push(parent),
                None if self.allow_empty_results(ir) => break,
                None => {
                    let error = self.error(ir, "finds no such parent").note(op.location(ir), "of this op");
                    return Err(Failure::Silenceable(error));
                }
            }
        }
        Ok(vec![if self.deduplicate(ir) { distinct(parents) } else { parents }])
    }
}

impl Transform<Bundled> for MergeHandlesOp {
    fn apply(self, operands: &[Payload], rewriter: &mut Rewriter<'_>, _: &mut Interpreter) -> Applied {
        Ok(vec![if self.deduplicate(rewriter) { distinct(operands.concat()) } else { operands.concat() }])
    }
}

fn distinct(mut ops: Payload) -> Payload {
    let mut seen = HashSet::default();
    ops.retain(|&op| seen.insert(op));
    ops
}
