//! One run of a function, on inputs made for the signature that it first had.

use foldhash::HashSet;

use crate::context::{
    Context, Diagnostic, FunctionType, Location, MemRefType, ShapedType, Type, shapes_compatible,
};
use crate::interfaces::{AnyFunctionLike, Symbols};
use crate::interpreter::inputs::InputProfile;
use crate::interpreter::stack::Growth;
use crate::interpreter::{Array, Datum, Executed, Machine, Placement, Progress, RunOptions};
use crate::storage::{Ir, Op};
use crate::support::List;

/// How many steps a later run may take for each unit of the first one's work, since passes lower ops to loops.
const SLOWDOWN: u64 = 100;
/// The work that a run on wide integers may add to that on small ones.
const PROBE_WORK: u64 = 1_000_000;
/// The bytes that it may hold.
const PROBE_BYTES: u64 = 256 << 20;

/// All that can be seen of a run from outside. What holds no numbers is `None`, and a scalar has rank 0.
#[derive(Default)]
pub struct Observation {
    /// The inputs, in words.
    pub inputs: String,
    pub output: Vec<u8>,
    pub results: Vec<Option<Array>>,
    /// What the arguments hold afterwards.
    pub arguments: Vec<Option<Array>>,
    pub leaks: Vec<Diagnostic>,
    pub stack_growth: Growth,
    /// The first division that had no result.
    pub first_trap: Option<Location>,
    pub work: u64,
}

pub struct Failure {
    pub error: Diagnostic,
    /// Whether the program may be right, and only beyond what can be run.
    pub is_inconclusive: bool,
    pub work: u64,
}

pub struct Runner {
    options: RunOptions,
    max_work: u64,
    observer: Box<dyn Fn(Progress) -> Executed>,
    /// Lent to each machine, which would otherwise index the whole module again.
    pub symbols: Symbols,
    /// The functions that runs have entered since this was last emptied.
    pub entered: HashSet<Op>,
}

impl Runner {
    pub fn new(options: RunOptions, observer: Box<dyn Fn(Progress) -> Executed>) -> Self {
        Self { options, max_work: u64::MAX, observer, symbols: Symbols::new(), entered: HashSet::default() }
    }

    /// Runs `function`, whose arguments first had the types `inputs`, and gave `expected`.
    pub fn observe(
        &mut self,
        ir: &Ir,
        function: AnyFunctionLike,
        inputs: &[Type],
        profile: InputProfile,
        expected: Option<&Observation>,
    ) -> Result<Observation, Failure> {
        let allowance = expected.map_or(0, |expected| expected.work.saturating_mul(SLOWDOWN));
        let options =
            RunOptions { max_steps: self.options.max_steps.saturating_add(allowance), ..self.options };
        let mut output = Vec::new();
        let mut machine = Machine::new(ir, options, &mut output);
        machine.is_reproducible = true;
        machine.max_work = self.max_work;
        machine.observe(&*self.observer);
        let signature = function.signature(ir);
        let (arguments, inputs) = machine
            .trial_arguments(signature, inputs, profile, expected)
            .map_err(|error| Failure { error: error.prefixed("it "), is_inconclusive: true, work: 0 })?;
        machine.symbols = std::mem::take(&mut self.symbols);
        let observed = machine.trial(function, arguments);
        self.symbols = std::mem::take(&mut machine.symbols);
        self.entered.extend(machine.called.drain());
        let is_inconclusive = machine.is_inconclusive.get();
        let work = machine.progress.work;
        let observed = observed.map_err(|error| Failure { error, is_inconclusive, work })?;
        Ok(Observation { inputs, output, work, ..observed })
    }

    /// Tries a first run on inputs that may be huge sizes or trip counts to the function. It is given up if it
    /// costs much more than the run `small`.
    pub fn probe(
        &mut self,
        ir: &Ir,
        function: AnyFunctionLike,
        inputs: &[Type],
        profile: InputProfile,
        small: &Observation,
    ) -> Option<Observation> {
        let options = self.options;
        self.options.max_bytes = options.max_bytes.min(PROBE_BYTES);
        self.max_work = small.work + PROBE_WORK;
        let observed = self.observe(ir, function, inputs, profile, None);
        self.options = options;
        self.max_work = u64::MAX;
        observed.ok()
    }
}

impl Machine<'_> {
    /// The arguments, and the inputs among them in words. Those that a pass has added are out-parameters.
    fn trial_arguments(
        &mut self,
        signature: FunctionType,
        originals: &[Type],
        profile: InputProfile,
        expected: Option<&Observation>,
    ) -> Executed<(List<Datum>, String)> {
        let ir = self.ir;
        let results = expected.map_or(&[][..], |expected| &expected.results);
        let changed = || Diagnostic::error(format!("now has the signature {}", signature.display(ir)));
        let (kept, added) = signature.inputs(ir).split_at_checked(originals.len()).ok_or_else(changed)?;
        if expected.is_some() && added.len() + signature.results(ir).len() > results.len() {
            return Err(changed());
        }
        let mut arguments = List::new();
        let mut words = Vec::new();
        for (position, (&original, &ty)) in originals.iter().zip(kept).enumerate() {
            let array = self.seeded_input(position, original, profile)?;
            if ir.representation(original).is::<ShapedType>(ir) {
                words.push(format!("shape {:?}", array.shape()));
            } else {
                words.push(self.text(&array.at(0).into(), original)?);
            }
            arguments.push(self.argument(ty, array)?);
        }
        let shaped: Vec<&Array> =
            results.iter().flatten().filter(|result| !result.shape().is_empty()).collect();
        for (position, ty) in added.iter().enumerate() {
            let ty = ty.cast::<MemRefType>(ir).ok_or_else(changed)?;
            // Dynamic sizes are those of the result that it stands for, if it is clear which that is.
            let candidates = if shaped.len() == added.len() { &shaped[position..=position] } else { &shaped };
            let shape = out_parameter_shape(ir, ty, candidates).ok_or_else(changed)?;
            arguments.push(self.allocate(ty, shape, Placement::Borrowed)?.into());
        }
        Ok((arguments, format!("it ran with the seed {}, on ({})", self.options.seed, words.join(", "))))
    }

    fn trial(&mut self, function: AnyFunctionLike, arguments: List<Datum>) -> Executed<Observation> {
        let returned = self.call(function, arguments.clone())?;
        self.finish_transfers();
        let mut observation = Observation {
            leaks: self.leaks(&returned),
            stack_growth: self.memory.stack.growth,
            first_trap: self.origins.first_trap,
            ..Observation::default()
        };
        for (result, &ty) in returned.iter().zip(function.signature(self.ir).results(self.ir)) {
            let contents = self.contents(result, ty).map_err(|error| error.prefixed("its caller "))?;
            observation.results.push(contents);
        }
        for (argument, &ty) in arguments.iter().zip(function.signature(self.ir).inputs(self.ir)) {
            observation.arguments.push(self.contents(argument, ty)?);
        }
        Ok(observation)
    }
}

/// The shape of an out-parameter of type `ty` that stands for one of `results`, unless that is ambiguous.
fn out_parameter_shape<'a>(cx: &'a Context, ty: MemRefType, results: &[&'a Array]) -> Option<&'a [i64]> {
    if ty.has_static_shape(cx) {
        return Some(ty.shape(cx));
    }
    let shapes = results.iter().map(|&result| result.shape());
    let mut fitting = shapes.filter(|shape| shapes_compatible(shape, ty.shape(cx)));
    let first = fitting.next()?;
    fitting.all(|other| other == first).then_some(first)
}
