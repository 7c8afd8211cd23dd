//! Control flow: calls, regions, blocks and the steps in them.

use std::cell::Cell;
use std::io::Write;

use foldhash::{HashMap, HashSet};

use super::data::{Array, Datum, Scalar};
use super::kernel::Role;
use super::memory::Memory;
use super::plan::{Action, BlockPlan, Computation, Plan, Planner, Step};
use super::transfers::Transfers;
use super::undefined::{Cause, Origins};
use super::{Executed, Kernel};
use crate::context::{Diagnostic, DiagnosticKind, Location, RunFault, ensure};
use crate::interfaces::{AnyFunctionLike, Symbols};
use crate::storage::{Block, Ir, Op, Region};
use crate::support::{List, brief_debug};
use crate::verify::locate_at_op;

/// The seed and the limits of a run.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RunOptions {
    /// Decides seeded inputs, and the contents of resources that the file leaves out.
    pub seed: u64,
    /// How deep calls may nest.
    pub max_depth: usize,
    /// How many bytes buffers and tensors may hold at once.
    pub max_bytes: u64,
    /// How many ops may run. A structured op whose payload is compiled counts as one.
    pub max_steps: u64,
}

impl Default for RunOptions {
    fn default() -> Self {
        Self { seed: 0, max_depth: 10_000, max_bytes: 4 << 30, max_steps: u64::MAX }
    }
}

/// How far a run has come.
#[derive(Clone, Copy, Default, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The position of the running op in its block of the outermost function.
    pub position: usize,
    /// The number of ops in that block.
    pub length: usize,
    /// The ops that have run, with those of a payload counted at each point.
    pub work: u64,
}

/// The work between two reports of progress.
const REPORT_INTERVAL: u64 = 1 << 20;
/// The calls that an error lists.
const CALL_NOTES: usize = 6;
/// Regions are run by recursion. This much of the host's stack must be free when one starts.
const HOST_STACK_RESERVE: usize = 256 << 10;
/// How much is added to the host's stack if less is free.
const HOST_STACK_INCREMENT: usize = 4 << 20;

/// The state of a running program: values, memory, globals and output.
///
/// ```
/// use irdl_ir::prelude::*;
/// use irdl_ir::interpreter::{Execute, Executed, Machine, RunOptions};
///
/// /// Greets.
/// #[irdl_op(name = "demo.greet", implements(Execute), format(attr-dict))]
/// pub struct GreetOp {}
///
/// impl Execute for GreetOp {
///     fn execute(self, _: &Ir, machine: &mut Machine<'_>) -> Executed {
///         machine.print("hello")
///     }
/// }
///
/// #[irdl_dialect(name = "demo", ops(GreetOp))]
/// pub struct DemoDialect;
///
/// let mut context = Context::new();
/// context.add_dialect(DemoDialect);
/// let mut ir = Ir::new(context);
/// let module = ir.parse("demo.greet")?;
/// let mut output = Vec::new();
/// Machine::new(&ir, RunOptions::default(), &mut output).run_region(module.body(&ir), [])?;
/// assert_eq!(output, b"hello");
/// # Ok::<(), Diagnostic>(())
/// ```
pub struct Machine<'a> {
    pub(super) ir: &'a Ir,
    pub(super) options: RunOptions,
    pub(super) output: &'a mut dyn Write,
    pub(super) planner: Planner,
    pub(super) memory: Memory,
    pub(super) transfers: Transfers,
    pub(super) origins: Origins,
    pub(super) symbols: Symbols,
    pub(super) globals: HashMap<Op, Datum>,
    /// The values of the running function, by their slots.
    pub(super) frame: Vec<Datum>,
    /// The op that is running.
    pub(super) op: Option<Op>,
    pub(super) loop_indices: List<i64>,
    /// The functions that have run.
    pub(super) called: HashSet<Op>,
    /// Whether output must not depend on addresses, layouts or the clock.
    pub(super) is_reproducible: bool,
    /// Whether the run has met something that it cannot do, which is no fault of the program.
    pub(super) is_inconclusive: Cell<bool>,
    pub(super) progress: Progress,
    /// The work after which the run is given up.
    pub(super) max_work: u64,
    /// Where the running terminator has asked to go, and with which arguments.
    jump: Option<(Block, List<Datum>)>,
    /// The op that ended the latest region, at which a wrong result is reported.
    last_terminator: Option<Op>,
    call_depth: usize,
    region_depth: usize,
    steps: u64,
    next_report: u64,
    observer: Option<&'a dyn Fn(Progress) -> Executed>,
}

brief_debug!(Machine<'_>);

impl<'a> Machine<'a> {
    /// A machine for verified IR, which prints to `output`.
    pub fn new(ir: &'a Ir, options: RunOptions, output: &'a mut dyn Write) -> Self {
        Self {
            ir,
            options,
            output,
            planner: Planner::new(ir),
            memory: Memory::new(),
            transfers: Transfers::default(),
            origins: Origins::default(),
            symbols: Symbols::new(),
            globals: HashMap::default(),
            frame: Vec::new(),
            op: None,
            loop_indices: List::new(),
            called: HashSet::default(),
            is_reproducible: false,
            is_inconclusive: Cell::new(false),
            progress: Progress::default(),
            max_work: u64::MAX,
            jump: None,
            last_terminator: None,
            call_depth: 0,
            region_depth: 0,
            steps: 0,
            next_report: REPORT_INTERVAL,
            observer: None,
        }
    }

    /// The IR that it runs.
    pub fn ir(&self) -> &'a Ir {
        self.ir
    }

    /// Has `observer` called now and then during a long run. An error from it ends the run.
    pub fn observe(&mut self, observer: &'a dyn Fn(Progress) -> Executed) {
        self.observer = Some(observer);
    }

    /// Calls a function from outside. Unlike [`Machine::call`], it refuses arguments whose number or shapes are
    /// wrong, and results that are undefined or freed.
    pub fn run(&mut self, function: AnyFunctionLike, arguments: List<Datum>) -> Executed<List<Datum>> {
        let ir = self.ir;
        let at_function = |error| locate_at_op(*function, ir, error).or_kind(RunFault::Other);
        self.check_arguments(function, &arguments).map_err(at_function)?;
        let returned = self.call(function, arguments).map_err(at_function)?;
        self.finish_transfers();
        let terminator = self.last_terminator.unwrap_or(*function);
        let at_terminator = |error| locate_at_op(terminator, ir, error).or_kind(RunFault::Other);
        let mut results = List::new();
        for datum in returned {
            let result = self.unshared(datum).map_err(at_terminator)?;
            self.check_defined(&result, "returns").map_err(at_terminator)?;
            results.push(result);
        }
        Ok(results)
    }

    fn check_arguments(&self, function: AnyFunctionLike, arguments: &[Datum]) -> Executed {
        let inputs = function.signature(self.ir).inputs(self.ir);
        let taken = inputs.len();
        let given = arguments.len();
        ensure!(taken == given, "takes {taken} arguments, but {given} are given");
        arguments.iter().zip(inputs).try_for_each(|(argument, &ty)| self.check_type(argument, ty))
    }

    /// Calls a function, and returns its results.
    pub fn call(&mut self, function: AnyFunctionLike, arguments: List<Datum>) -> Executed<List<Datum>> {
        let ir = self.ir;
        let limit = self.options.max_depth;
        let body = function.function_body(ir);
        if body.is_empty(ir) {
            return self.call_external(function, &arguments);
        }
        if self.call_depth >= limit {
            return Err(Diagnostic::error(format!("nests calls more than {limit} deep"))
                .with_kind(DiagnosticKind::Limit)
                .help("`--run-max-depth` raises the limit"));
        }
        self.check_room(0)?;
        self.called.insert(*function);
        self.call_depth += 1;
        let plan = self.planner.plan(ir, body);
        let results = self.enter(&plan, true, &mut arguments.into_iter());
        self.call_depth -= 1;
        results.map_err(|error| match self.op {
            Some(call) if error.notes().len() < CALL_NOTES => error.note(call.location(ir), "in this call"),
            _ => error,
        })
    }

    /// Runs a region until a terminator that does not jump, and returns that terminator's operands.
    pub fn run_region(
        &mut self,
        region: Region,
        arguments: impl IntoIterator<Item = Datum>,
    ) -> Executed<List<Datum>> {
        let plan = self.planner.plan(self.ir, region);
        self.enter(&plan, plan.is_isolated, &mut arguments.into_iter())
    }

    /// [`Machine::run_region`] at one point of the running op's loops.
    pub fn run_region_at(
        &mut self,
        point: &[i64],
        region: Region,
        arguments: List<Datum>,
    ) -> Executed<List<Datum>> {
        let outer = std::mem::replace(&mut self.loop_indices, point.into());
        let yielded = self.run_region(region, arguments);
        self.loop_indices = outer;
        yielded
    }

    /// The point of the nearest [`Machine::run_region_at`].
    pub fn point(&self) -> &[i64] {
        &self.loop_indices
    }

    /// Makes `block` the next to run, after the running terminator.
    pub fn jump(&mut self, block: Block, arguments: List<Datum>) {
        self.jump = Some((block, arguments));
    }

    fn enter(
        &mut self,
        plan: &Plan,
        has_own_frame: bool,
        arguments: &mut dyn Iterator<Item = Datum>,
    ) -> Executed<List<Datum>> {
        let parent = self.op;
        let outer_scope = plan.is_stack_scope.then(|| self.memory.stack.open_scope());
        let outer_frame = has_own_frame.then(|| std::mem::take(&mut self.frame));
        self.region_depth += 1;
        let mut results = stacker::maybe_grow(HOST_STACK_RESERVE, HOST_STACK_INCREMENT, || {
            self.run_blocks(plan, arguments)
        });
        self.region_depth -= 1;
        if let Some(outer_scope) = outer_scope
            && let Err(error) = self.close_stack_scope(outer_scope)
            && results.is_ok()
            && let Some(terminator) = self.op
        {
            results = Err(locate_at_op(terminator, self.ir, error));
        }
        self.last_terminator = std::mem::replace(&mut self.op, parent);
        if let Some(frame) = outer_frame {
            self.frame = frame;
        }
        results
    }

    fn run_blocks(
        &mut self,
        plan: &Plan,
        arguments: &mut dyn Iterator<Item = Datum>,
    ) -> Executed<List<Datum>> {
        let Some(mut block) = plan.blocks.first() else { return Ok(List::new()) };
        block.arguments.iter().zip(arguments).for_each(|(&argument, datum)| self.set(argument, datum));
        loop {
            let yielded = self.run_block(block)?;
            let Some((next, arguments)) = self.jump.take() else { return Ok(yielded) };
            let number =
                plan.block_numbers.get(&next).ok_or_else(|| Diagnostic::error("jumps out of its region"))?;
            block = &plan.blocks[*number];
            block.arguments.iter().zip(arguments).for_each(|(&argument, datum)| self.set(argument, datum));
        }
    }

    fn run_block(&mut self, block: &BlockPlan) -> Executed<List<Datum>> {
        let length = block.steps.len();
        let mut yielded = List::new();
        // The block itself counts as a step, so that a loop over an empty body meets the limit too.
        self.count_steps(length as u64 + 1).map_err(|error| match block.steps.first() {
            Some(first) => locate_at_op(first.op, self.ir, error),
            None => error,
        })?;
        for (position, step) in block.steps.iter().enumerate() {
            if self.region_depth == 1 {
                self.progress.position = position;
                self.progress.length = length;
            }
            self.op = Some(step.op);
            self.run_step(step).map_err(|error| locate_at_op(step.op, self.ir, error))?;
            if position + 1 == length && self.jump.is_none() {
                block.yielded.iter().for_each(|&value| yielded.push(self.get(value).clone()));
            }
            step.releases.iter().for_each(|&value| self.set(value, Datum::Unset));
        }
        Ok(yielded)
    }

    #[inline]
    fn run_step(&mut self, step: &Step) -> Executed {
        match &step.action {
            Action::Compute(computation) => self.compute(computation),
            Action::Execute(executable) => {
                executable.execute(self.ir, self)?;
                self.check_copies()
            }
            Action::Constant(result, attribute, known) => {
                let datum = match known.get() {
                    Some(datum) => datum,
                    None => {
                        let datum = self.constant(*attribute, result.ty(self.ir))?;
                        known.get_or_init(|| datum)
                    }
                };
                self.set(*result, datum.clone());
                Ok(())
            }
            Action::Yield => Ok(()),
            Action::Unknown => Err(self
                .inconclusive("cannot be run")
                .help("an op gets its meaning from the interface `Execute` or `Compute`")),
        }
    }

    #[inline]
    fn compute(&mut self, computation: &Computation) -> Executed {
        let Computation { operands, results, is_scalar } = computation;
        let mut words = [0; 3];
        let mut may_use_fast_path = *is_scalar;
        for (word, &operand) in words.iter_mut().zip(operands) {
            match self.get(operand) {
                Datum::Scalar(scalar) if scalar.is_defined() => *word = scalar.word(),
                _ => may_use_fast_path = false,
            }
        }
        for (result, kernel) in results {
            let word = if may_use_fast_path { kernel.apply_fast(words) } else { None };
            let datum = match word {
                Some(word) => Scalar::from_word(word).into(),
                None => {
                    let mut data = List::new();
                    for &operand in operands {
                        data.push(self.unshared(self.get(operand).clone())?);
                    }
                    self.apply(kernel, &data, result.ty(self.ir))?
                }
            };
            self.set(*result, datum);
        }
        Ok(())
    }

    /// Applies a kernel to scalars, or to each element of some arrays, for a result of type `ty`.
    pub fn apply(
        &mut self,
        kernel: &Kernel,
        operands: &[Datum],
        ty: crate::context::Type,
    ) -> Executed<Datum> {
        if let Role::LoopIndex(dimension) = kernel.role {
            let index = self.loop_indices.get(dimension).copied();
            return index.map(Datum::from).ok_or_else(|| Diagnostic::error("is in no such loop"));
        }
        // `scalars` has a place for each operand. That of an array is filled anew for each element.
        let mut scalars = List::new();
        let mut arrays = List::<(usize, &Array)>::new();
        for (position, operand) in operands.iter().enumerate() {
            match operand {
                Datum::Scalar(scalar) => scalars.push(scalar.clone()),
                Datum::Array(array) => {
                    scalars.push(Scalar::default());
                    arrays.push((position, array));
                }
                _ => return Err(self.inconclusive("can only be run on numbers, vectors and tensors")),
            }
        }
        let Some(shape) = arrays.first().map(|(_, array)| array.shape()) else {
            return Ok(self.apply_to_scalars(kernel, &scalars).into());
        };
        for (_, array) in &arrays {
            ensure!(array.shape() == shape, "has operands of the shapes {shape:?} and {:?}", array.shape());
        }
        let mut result = self.zeros(ty.element_type_or_self(self.ir), shape)?;
        for position in 0..result.element_count() {
            arrays.iter().for_each(|&(operand, array)| scalars[operand] = array.at(position));
            result.set_at(position, &self.apply_to_scalars(kernel, &scalars));
        }
        Ok(result.into())
    }

    /// Applies a kernel to numbers. Poison is put down to the running op.
    pub fn apply_to_scalars(&mut self, kernel: &Kernel, operands: &[Scalar]) -> Scalar {
        kernel
            .evaluate(operands)
            .unwrap_or_else(|cause| Scalar::undefined(self.origins.of(self.location(), cause)))
    }

    /// An undefined number, which is put down to the running op.
    pub fn poison(&mut self) -> Scalar {
        Scalar::undefined(self.origins.of(self.location(), Cause::Poison))
    }

    /// Writes to the program's output.
    pub fn print(&mut self, text: &str) -> Executed {
        let written = self.output.write_all(text.as_bytes());
        written.map_err(|error| Diagnostic::io("cannot write the output", error))
    }

    /// An error that is no fault of the program, but a limit of the interpreter. A pass that leads to one is not
    /// blamed for it.
    pub fn inconclusive(&self, message: impl Into<String>) -> Diagnostic {
        self.is_inconclusive.set(true);
        Diagnostic::error(message).with_kind(DiagnosticKind::CannotRun)
    }

    pub(super) fn location(&self) -> Location {
        self.op.map_or(Location::UNKNOWN, |op| op.location(self.ir))
    }

    #[inline]
    fn count_steps(&mut self, count: u64) -> Executed {
        self.steps += count;
        if self.steps > self.options.max_steps {
            return Err(Diagnostic::error(format!(
                "is reached after more than {} steps",
                self.options.max_steps
            ))
            .with_kind(DiagnosticKind::Limit)
            .help("`--run-max-steps` raises the limit"));
        }
        self.count_work(count)
    }

    #[inline]
    pub(super) fn count_work(&mut self, count: u64) -> Executed {
        self.progress.work += count;
        if self.progress.work >= self.next_report { self.report() } else { Ok(()) }
    }

    #[cold]
    fn report(&mut self) -> Executed {
        self.next_report = self.progress.work + REPORT_INTERVAL;
        if self.progress.work > self.max_work {
            return Err(self.inconclusive("takes too long").with_kind(DiagnosticKind::Limit));
        }
        self.poll()
    }

    /// Asks the [observer](Self::observe) whether the run may go on.
    pub fn poll(&self) -> Executed {
        let verdict = self.observer.map_or(Ok(()), |observer| observer(self.progress));
        verdict.inspect_err(|_| self.is_inconclusive.set(true))
    }
}
