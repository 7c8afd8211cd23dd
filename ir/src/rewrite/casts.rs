//! Cancels the casts that conversions leave.
//!
//! ```text
//! %b = unrealized_conversion_cast %a : i64 to index
//! %c = unrealized_conversion_cast %b : index to i32
//! %d = unrealized_conversion_cast %c : i32 to i64    // is %a
//! ```
//!
//! Such a cast changes no data, so all the casts that follow from one value show the same thing. They form a tree. One
//! walk down that tree remembers the earliest value of each type on its path, and a cast that arrives at one of those
//! types again is that value.

use foldhash::{HashMap, HashSet};

use crate::builtin::UnrealizedConversionCastOp as CastOp;
use crate::context::Type;
use crate::rewrite::Rewriter;
use crate::storage::{Ir, Op};
use crate::support::List;

impl Rewriter<'_> {
    /// Skips each of `casts` that ends a chain at types which the chain has had before, and erases those
    /// that are then unused.
    pub fn reconcile_casts(&mut self, casts: &[CastOp]) {
        // A cast of exactly the results of another is its child. All casts of one tree show the same data.
        let mut children: HashMap<Op, List<CastOp>> = HashMap::default();
        let members: HashSet<Op> = casts.iter().map(|cast| **cast).collect();
        let mut pending = Vec::new();
        for &cast in casts {
            match source_cast(cast, self).filter(|source| members.contains(source)) {
                Some(source) => children.entry(source).or_default().push(cast),
                None => pending.push(cast),
            }
        }
        pending.into_iter().for_each(|root| self.shorten_chains(root, &mut children));
        let mut pending: Vec<Op> = casts.iter().map(|cast| **cast).collect();
        while let Some(cast) = pending.pop() {
            if cast.is_alive(self) && !cast.is_used(self) {
                let sources = cast.operands(self).filter_map(|input| input.defining_op(self));
                pending.extend(sources.filter(|source| members.contains(source)));
                self.erase_op(cast);
            }
        }
    }

    fn shorten_chains(&mut self, root: CastOp, children: &mut HashMap<Op, List<CastOp>>) {
        enum Step {
            Enter(CastOp),
            Forget(List<Type>),
        }
        // The earliest values of each list of types, on the way from the root to the present cast.
        let mut earliest = HashMap::from_iter([(root.operand_types(self).collect(), root.inputs(self))]);
        let mut steps = vec![Step::Enter(root)];
        while let Some(step) = steps.pop() {
            let cast = match step {
                Step::Enter(cast) => cast,
                Step::Forget(types) => {
                    earliest.remove(&types);
                    continue;
                }
            };
            let types: List<Type> = cast.result_types(self).collect();
            let outputs = cast.outputs(self);
            if let Some(values) = earliest.get(&types) {
                outputs
                    .into_iter()
                    .zip(values)
                    .for_each(|(output, &value)| self.replace_all_uses(output, value));
            } else {
                earliest.insert(types.clone(), outputs);
                steps.push(Step::Forget(types));
            }
            steps.extend(children.remove(&*cast).into_iter().flatten().map(Step::Enter));
        }
    }
}

/// The cast whose results are exactly the inputs of `cast`.
fn source_cast(cast: CastOp, ir: &Ir) -> Option<Op> {
    let source = cast.operands(ir).next()?.defined_by::<CastOp>(ir)?;
    source.result_values(ir).eq(cast.operands(ir)).then_some(*source)
}
