//! What is worked out about a region once, before it first runs: what each op does, and after which op each
//! tensor can be dropped.

use std::cell::OnceCell;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::data::Datum;
use super::last_uses::{LastUse, last_uses};
use super::{AnyExecute, Kernel, ModelTable};
use crate::context::{Attribute, ShapedType};
use crate::definition::traits::{AllocationScope, ConstantLike, IsolatedFromAbove, Terminator};
use crate::interfaces::AnyRegionBranch;
use crate::storage::{Block, Ir, Op, Region, Value};
use crate::support::List;

pub struct Plan {
    /// The entry block comes first.
    pub blocks: Vec<BlockPlan>,
    pub block_numbers: HashMap<Block, usize>,
    pub is_isolated: bool,
    /// Whether the stack memory that it allocates is given back at its end.
    pub is_stack_scope: bool,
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
    /// A result, its constant, and what that comes to once it has been needed.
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
    /// Whether no operand is a vector or a tensor.
    pub is_scalar: bool,
}

pub struct Planner {
    models: ModelTable,
    plans: HashMap<Region, Rc<Plan>>,
    /// The operands whose arrays an op may take.
    takeable: HashSet<(Op, Value)>,
    /// The arrays whose last use is inside an op that runs one region, once. That region treats them as its own.
    inherited: HashMap<Op, List<Value>>,
}

impl Planner {
    pub fn new(ir: &Ir) -> Self {
        Self {
            models: ModelTable::new(ir),
            plans: HashMap::default(),
            takeable: HashSet::default(),
            inherited: HashMap::default(),
        }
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

    /// The arrays that can be dropped after each op of `region`. It also notes which of them an op may take.
    fn plan_releases(&mut self, ir: &Ir, region: Region) -> HashMap<Op, List<Value>> {
        let parent = region.parent(ir);
        let inherited = parent.and_then(|parent| self.inherited.get(&parent)).cloned().unwrap_or_default();
        let owner = parent.and_then(|parent| self.models.execute(parent, ir));
        let keeps_arguments = owner.is_some_and(AnyExecute::reads_arguments_afterwards);
        let mut releases = HashMap::<Op, List<Value>>::default();
        for LastUse { op, value, as_operand, is_nested } in last_uses(ir, region, &inherited) {
            if keeps_arguments && value.defining_op(ir).is_none() {
                continue;
            }
            if as_operand == 1 && !is_nested {
                self.takeable.insert((op, value));
            } else if is_nested && self.models.execute(op, ir).is_some_and(AnyExecute::runs_one_region) {
                self.inherited.entry(op).or_default().push(value);
            }
            // The regions of a terminator are run later, by the op around it, and still need the value.
            if !(is_nested && op.has_trait::<Terminator>(ir)) {
                releases.entry(op).or_default().push(value);
            }
        }
        releases
    }

    fn make_plan(&mut self, ir: &Ir, region: Region) -> Plan {
        let parent = region.parent(ir);
        let mut releases = self.plan_releases(ir, region);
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
            is_stack_scope: parent.is_some_and(|parent| restores_stack(ir, parent, region)),
        }
    }

    fn action(&self, ir: &Ir, op: Op) -> Action {
        if let Some(computation) = self.computation(ir, op) {
            Action::Compute(Box::new(computation))
        } else if let Some(executable) = self.models.execute(op, ir) {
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
        let computes = self.models.compute(op, ir)?;
        let results =
            op.result_values(ir).zip(0..).map(|(result, at)| Some((result, computes.kernel(ir, at)?)));
        Some(Computation {
            operands: op.operands(ir).collect(),
            results: results.collect::<Option<_>>()?,
            is_scalar: !op.operand_types(ir).any(|ty| ty.is::<ShapedType>(ir)),
        })
    }
}

/// A loop may be an allocation scope too, but it is lowered to branches, which give no memory back.
fn restores_stack(ir: &Ir, parent: Op, region: Region) -> bool {
    let is_loop = |op: AnyRegionBranch| op.is_parallel(ir) || op.repeats(ir, region);
    parent.has_trait::<AllocationScope>(ir) && !parent.cast(ir).is_some_and(is_loop)
}
