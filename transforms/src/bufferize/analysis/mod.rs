//! Decides for each tensor operand whether its op may use the operand's own buffer, or needs a copy.
//!
//! Every tensor starts in an *alias set* of its own. To put an operand *in place* joins its set with those of the
//! results that alias it, and adds its write, if it has one, to the joined set:
//!
//! ```mlir
//! %b = tensor.insert %x into %a[0]     // in place: %a and %b are one set, which is written here
//! ```
//!
//! Operands are decided one at a time, and one is refused if the joined set would break an invariant:
//!
//! 1. No write of a set clobbers a read of the same set. `conflicts` defines that, and says why it is enough.
//! 2. No set has both a write and a member that is read-only.
//! 3. No write in a parallel region goes to a buffer from outside it that is read, unless the option
//!    `check_parallel_regions` is off.
//!
//! All three hold at the start, when no set has a write, and each decision keeps them. A refused operand gets a
//! new buffer, so its result stays apart from it, which keeps them too.
//!
//! Two kinds of operand cannot get a copy, and are decided first, so that all others give way to them. If one that
//! must be in place is still refused, bufferization fails. One that is *never copied* is placed all the same, and its
//! op answers for the conflict: the updates of a parallel loop then copy their sources, and a `dealloc_tensor` can
//! only conflict with a use after the free, which is the program's own mistake.
//!
//! Last, each op *reviews* the decisions, for what alias sets cannot say. A loop's argument is a tensor of its own
//! here, which is only true if the loop yields no buffer from outside, so the loop has such a yield copied.
//!
//! | module | job |
//! |---|---|
//! | `program`, `survey` | number the ops, and record what each says of its operands |
//! | `conflicts` | whether one write clobbers one read, with `tracing`, `slices` and `windows` for the exemptions |
//! | `protected`, `accesses`, `alias_sets` | find the pairs that are worth asking about, in near-linear time |
//! | `call_order`, `functions`, `recursion` | summarise each function for its callers |
//! | `plan`, `queries`, `annotate` | hand the decisions on |

mod accesses;
mod alias_sets;
mod annotate;
mod call_order;
mod conflicts;
mod functions;
#[cfg(test)]
mod oracle;
mod order;
mod plan;
mod program;
mod protected;
mod queries;
mod recursion;
mod slices;
mod survey;
mod tracing;
mod windows;

use alias_sets::{AliasSets, Obstacle, Partition};
pub use annotate::Annotations;
pub(super) use call_order::CallOrder;
use conflicts::ConflictFinder;
use foldhash::HashMap;
pub use functions::{ArgumentSummary, FunctionSummary, ResultSummary};
use irdl_ir::prelude::*;
pub(super) use plan::PlannedCopy;
use program::{Extent, Maker, OpId, OperandId, Program, TensorId};
pub use queries::{Conflict, Questions, Traversal};
pub(super) use slices::keeps_order;

use super::interface::{Origin, Placement, Relation};
use super::options::Options;

/// The decisions for one op and all that it holds, and what they imply about aliasing. It describes the IR as
/// it was when it was analysed.
pub struct OneShotAnalysis {
    options: Options,
    program: Program,
    aliases: AliasSets,
    equivalents: Partition,
    /// For each operand.
    decisions: Vec<Decision>,
    /// The operands that ops have asked to be copied beyond that.
    extra_copies: Vec<Use>,
    /// The ops that were surveyed, each once.
    extents: Vec<Extent>,
    /// What is known of each function, by the symbol table that holds it and its name.
    summaries: HashMap<(Op, StringAttr), FunctionSummary>,
}

#[derive(Clone, Copy)]
enum Decision {
    Open,
    InPlace,
    Refused(Obstacle),
    /// It is written, and nothing was analysed.
    CopiedBlindly,
}

/// Analyses `root` and all that it holds, which must be valid, and changes nothing.
///
/// With [`Options::bufferize_function_boundaries`], callees come before their callers, which then know what
/// each call does.
pub fn analyze(ir: &Ir, root: impl Into<Op>, options: &Options) -> Result<OneShotAnalysis, Diagnostic> {
    let mut analysis = OneShotAnalysis::new(options);
    match root.into() {
        root if options.bufferize_function_boundaries && root.has_trait::<SymbolTable>(ir) => {
            analysis.analyze_table(ir, root)?
        }
        root => analysis.analyze_op(ir, root, options.copy_before_write)?,
    }
    Ok(analysis)
}

impl OneShotAnalysis {
    pub(super) fn new(options: &Options) -> Self {
        Self {
            options: options.clone(),
            program: Program::default(),
            aliases: AliasSets::default(),
            equivalents: Partition::default(),
            decisions: Vec::new(),
            extra_copies: Vec::new(),
            extents: Vec::new(),
            summaries: HashMap::default(),
        }
    }

    /// Forgets all but the options.
    pub(super) fn clear(&mut self) {
        self.program = Program::default();
        self.aliases = AliasSets::default();
        self.equivalents = Partition::default();
        self.decisions = Vec::new();
        self.extra_copies.clear();
        self.extents.clear();
        self.summaries = HashMap::default();
    }

    fn analyze_op(&mut self, ir: &Ir, root: Op, copies_blindly: bool) -> Verified {
        let extent = self.survey(ir, root, copies_blindly);
        if copies_blindly {
            for operand in extent.operands.map(OperandId) {
                let decision =
                    if self.program[operand].writes { Decision::CopiedBlindly } else { Decision::InPlace };
                self.decisions[operand.0 as usize] = decision;
            }
            return Ok(());
        }
        self.decide(ir, &extent, AliasSets::clobbered_read)?;
        extent.tensors.clone().for_each(|tensor| self.find_equivalent(TensorId(tensor)));
        for op in extent.ops.map(OpId) {
            if let Some(model) = self.program[op].model {
                let copies = model.review(ir, self).map_err(|error| super::blame(ir, *model, error))?;
                self.extra_copies.extend(copies);
            }
        }
        Ok(())
    }

    fn survey(&mut self, ir: &Ir, root: Op, copies_blindly: bool) -> Extent {
        let questions = Questions { options: &self.options, summaries: &self.summaries, copies_blindly };
        let extent = self.program.survey(ir, root, &questions);
        if self.options.precise {
            self.program.windows = windows::Windows::of(ir, &self.program, &extent);
        }
        self.aliases.begin(&self.program, &extent);
        self.equivalents.grow(self.program.tensors.len());
        self.decisions.resize(self.program.operands.len(), Decision::Open);
        self.extents.push(extent.clone());
        extent
    }

    /// Decides the operands of `extent`. The tests pass another search than [`AliasSets::clobbered_read`].
    fn decide(
        &mut self,
        ir: &Ir,
        extent: &Extent,
        mut clobbered_read: impl FnMut(
            &mut AliasSets,
            &mut ConflictFinder<'_>,
            OperandId,
            &[TensorId],
        ) -> Option<Obstacle>,
    ) -> Verified {
        let Self { program, aliases, options, decisions, .. } = self;
        for tensor in extent.tensors.clone().map(TensorId) {
            if let Origin::SharedWith(other) = program[tensor].origin
                && let Some(&other) = program.tensor_ids.get(other)
            {
                aliases.join(program, tensor, other);
            }
        }
        let mut finder = ConflictFinder::new(ir, program);
        // Operands that must be in place go first, so that the others give way to them.
        let is_forced = |operand: &OperandId| program[*operand].placement != Placement::Free;
        let forced = extent.operands.clone().map(OperandId).filter(is_forced);
        let free = program
            .order(ir, extent, options)
            .into_iter()
            .flat_map(|op| program.operands_of(op))
            .filter(|it| !is_forced(it));
        // MLIR refuses the program instead.
        let may_yield_a_copy =
            |operand: OperandId| options.precise && program[program[operand].op].is_terminator;
        for operand in forced.chain(free) {
            let labels = aliases.joined_by(program, operand);
            if program.is_exclusive(operand) {
                finder.exclusive_operands.insert(operand);
            }
            let obstacle = clobbered_read(aliases, &mut finder, operand, &labels).or_else(|| {
                aliases.general_obstacle(program, operand, &labels, options.check_parallel_regions)
            });
            decisions[operand.0 as usize] = match obstacle {
                Some(obstacle) if program[operand].placement == Placement::NeverCopied => {
                    aliases.place(program, operand);
                    Decision::Refused(obstacle)
                }
                Some(obstacle) if is_forced(&operand) && !may_yield_a_copy(operand) => {
                    return Err(queries::refusal(ir, program, operand, obstacle));
                }
                Some(obstacle) => {
                    finder.exclusive_operands.remove(&operand);
                    Decision::Refused(obstacle)
                }
                None => {
                    aliases.place(program, operand);
                    Decision::InPlace
                }
            };
        }
        Ok(())
    }

    fn is_placed(&self, operand: OperandId) -> bool {
        matches!(self.decisions[operand.0 as usize], Decision::InPlace)
    }

    fn is_equivalent_alias(&self, operand: OperandId, alias: TensorId) -> bool {
        match self.program.relation(operand, alias) {
            Some(Relation::Equivalent) => true,
            Some(Relation::EquivalentIf(pairs)) => {
                pairs.iter().all(|&(left, right)| self.are_equivalent(left, right))
            }
            _ => false,
        }
    }

    /// A result is equivalent to what it aliases if all of that is in place, and one buffer.
    fn find_equivalent(&mut self, tensor: TensorId) {
        let program = &self.program;
        let (Maker::Op(_), Some(&first)) = (program[tensor].maker, program[tensor].sources.first()) else {
            return;
        };
        let is_same_buffer = |&source: &OperandId| {
            let label = |operand: OperandId| self.equivalents.label(program[operand].tensor);
            self.is_equivalent_alias(source, tensor)
                && self.is_placed(source)
                && label(source) == label(first)
        };
        if program[tensor].sources.iter().all(is_same_buffer) {
            self.equivalents.join(tensor, program[first].tensor);
        }
    }
}
