//! What is worked out about a region once, before it first runs.

use std::cell::OnceCell;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::data::Datum;
use super::last_uses::{LastUse, last_uses};
use super::{AnyExecute, Kernel, Meanings};
use crate::traits::{AllocationScope, ConstantLike, IsolatedFromAbove, Terminator};
use crate::{Attribute, Block, Ir, List, Op, Region, ShapedType, Value};

pub struct Plan {
    /// The entry block comes first.
    pub blocks: Vec<BlockPlan>,
    pub block_numbers: HashMap<Block, usize>,
    pub is_isolated: bool,
    pub is_allocation_scope: bool,
}

pub struct BlockPlan {
    pub arguments: List<Value>,
    pub steps: Vec<Step>,
    /// The operands of the terminator.
    pub yielded: List<Value>,
}

pub struct Step {
    pub op: Op,
    pub action: Action,
    /// The arrays that are needed no more after it.
    pub releases: List<Value>,
}

pub enum Action {
    Constant(Value, Attribute, OnceCell<Datum>),
    Compute(Box<Computation>),
    Execute(AnyExecute),
    /// A terminator that only hands on its operands.
    Yield,
    Unknown,
}

pub struct Computation {
    pub operands: List<Value>,
    pub results: Vec<(Value, Kernel)>,
    pub is_scalar: bool,
}

pub struct Planner {
    meanings: Meanings,
    plans: HashMap<Region, Rc<Plan>>,
    /// The operands whose arrays an op may take.
    takeable: HashSet<(Op, Value)>,
    /// The arrays that an op leaves to the one region that it runs.
    inherited: HashMap<Op, List<Value>>,
}

impl Planner {
    pub fn new(ir: &Ir) -> Self {
        let (plans, takeable, inherited) = Default::default();
        Self { meanings: Meanings::new(ir), plans, takeable, inherited }
    }

    pub fn may_take(&self, op: Op, value: Value) -> bool {
        self.takeable.contains(&(op, value))
    }

    #[inline]
    pub fn plan(&mut self, ir: &Ir, region: Region) -> Rc<Plan> {
        if let Some(plan) = self.plans.get(&region) {
            return plan.clone();
        }
        let plan = Rc::new(self.make_plan(ir, region));
        self.plans.insert(region, plan.clone());
        plan
    }

    fn make_plan(&mut self, ir: &Ir, region: Region) -> Plan {
        let parent = region.parent(ir);
        let inherited = parent.and_then(|parent| self.inherited.get(&parent));
        let mut releases = HashMap::<Op, List<Value>>::default();
        for LastUse { op, value, as_operand, is_nested } in
            last_uses(ir, region, inherited.map_or(&[], |all| all))
        {
            if as_operand == 1 && !is_nested {
                self.takeable.insert((op, value));
            } else if is_nested && self.meanings.execute(op, ir).is_some_and(AnyExecute::runs_one_region) {
                self.inherited.entry(op).or_default().push(value);
            }
            // The op around such a terminator runs its regions afterwards.
            if !(is_nested && op.has_trait::<Terminator>(ir)) {
                releases.entry(op).or_default().push(value);
            }
        }
        let mut step =
            |op| Step { op, action: self.action(ir, op), releases: releases.remove(&op).unwrap_or_default() };
        let blocks = region.blocks(ir).map(|block| BlockPlan {
            arguments: block.arguments(ir).collect(),
            steps: block.ops(ir).map(&mut step).collect(),
            yielded: block.terminator(ir).into_iter().flat_map(|last| last.operands(ir)).collect(),
        });
        Plan {
            blocks: blocks.collect(),
            block_numbers: region.blocks(ir).zip(0..).collect(),
            is_isolated: parent.is_some_and(|parent| parent.has_trait::<IsolatedFromAbove>(ir)),
            is_allocation_scope: parent.is_some_and(|parent| parent.has_trait::<AllocationScope>(ir)),
        }
    }

    fn action(&self, ir: &Ir, op: Op) -> Action {
        if let Some(computation) = self.computation(ir, op) {
            Action::Compute(Box::new(computation))
        } else if let Some(executable) = self.meanings.execute(op, ir) {
            Action::Execute(executable)
        } else if op.has_trait::<ConstantLike>(ir)
            && let Some(result) = op.result_values(ir).next()
            && let Some(constant) = result.constant(ir)
        {
            Action::Constant(result, constant, OnceCell::new())
        } else if op.has_trait::<Terminator>(ir) && op.successors(ir).len() == 0 {
            Action::Yield
        } else {
            Action::Unknown
        }
    }

    fn computation(&self, ir: &Ir, op: Op) -> Option<Computation> {
        let computes = self.meanings.compute(op, ir)?;
        let results =
            op.result_values(ir).zip(0..).map(|(result, at)| Some((result, computes.kernel(ir, at)?)));
        Some(Computation {
            operands: op.operands(ir).collect(),
            results: results.collect::<Option<_>>()?,
            is_scalar: !op.operand_types(ir).any(|ty| ty.is::<ShapedType>(ir)),
        })
    }
}
