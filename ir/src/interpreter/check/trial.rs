//! One run of a function, on inputs made for the signature that it first had.

use super::SLOWDOWN;
use crate::interpreter::inputs::Recipe;
use crate::interpreter::{Array, Datum, Executed, Machine, Placement, Progress, RunOptions};
use crate::*;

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
    pub called: Vec<Op>,
    pub work: u64,
}

pub struct Failure {
    pub error: Diagnostic,
    /// Whether the program may be right, and only beyond what can be run.
    pub is_inconclusive: bool,
}

pub struct Runner {
    pub options: RunOptions,
    pub observer: Box<dyn Fn(Progress) -> Executed>,
    /// Lent to each machine, which would otherwise index the whole module again.
    pub symbols: Symbols,
}

impl Runner {
    /// Runs `function`, whose arguments first had the types `inputs`, and gave `expected`.
    pub fn observe(
        &mut self,
        ir: &Ir,
        function: AnyFunctionLike,
        inputs: &[Type],
        recipe: Recipe,
        expected: Option<&Observation>,
    ) -> Result<Observation, Failure> {
        let allowance = expected.map_or(0, |expected| expected.work.saturating_mul(SLOWDOWN));
        let options =
            RunOptions { max_steps: self.options.max_steps.saturating_add(allowance), ..self.options };
        let mut output = Vec::new();
        let mut machine = Machine::new(ir, options, &mut output);
        machine.is_reproducible = true;
        machine.observe(&*self.observer);
        let signature = function.signature(ir);
        let (arguments, inputs) = machine
            .trial_arguments(signature, inputs, recipe, expected)
            .map_err(|error| Failure { error: error.prefixed("it "), is_inconclusive: true })?;
        machine.symbols = std::mem::take(&mut self.symbols);
        let observed = machine.trial(function, arguments);
        self.symbols = std::mem::take(&mut machine.symbols);
        let observed =
            observed.map_err(|error| Failure { error, is_inconclusive: machine.is_inconclusive.get() })?;
        Ok(Observation { inputs, output, ..observed })
    }
}

impl Machine<'_> {
    /// The arguments, and the inputs among them in words. Those that a pass has added are out-parameters.
    fn trial_arguments(
        &mut self,
        signature: FunctionType,
        originals: &[Type],
        recipe: Recipe,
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
            let array = self.seeded_input(position, original, recipe)?;
            words.push(match ir.representation(original).is::<ShapedType>(ir) {
                true => format!("shape {:?}", array.shape()),
                false => self.text(&array.at(0).into(), original)?,
            });
            arguments.push(self.argument(ty, array)?);
        }
        let shaped: Vec<&Array> =
            results.iter().flatten().filter(|result| !result.shape().is_empty()).collect();
        for (position, ty) in added.iter().enumerate() {
            let ty = ty.cast::<MemRefType>(ir).ok_or_else(changed)?;
            // Dynamic sizes are those of the result that it stands for, if it is clear which that is.
            let candidates = if shaped.len() == added.len() { &shaped[position..=position] } else { &shaped };
            let mut shapes = candidates
                .iter()
                .map(|result| result.shape())
                .filter(|shape| shapes_compatible(shape, ty.shape(ir)));
            let shape = match ty.has_static_shape(ir) {
                true => ty.shape(ir),
                false => {
                    shapes.next().filter(|&first| shapes.all(|other| other == first)).ok_or_else(changed)?
                }
            };
            arguments.push(self.allocate(ty, shape, Placement::Borrowed)?.into());
        }
        Ok((arguments, format!("it ran with the seed {}, on ({})", self.options.seed, words.join(", "))))
    }

    fn trial(&mut self, function: AnyFunctionLike, arguments: List<Datum>) -> Executed<Observation> {
        let returned = self.call(function, arguments.clone())?;
        let mut observation = Observation { leaks: self.leaks(&returned), ..Observation::default() };
        for (result, &ty) in returned.iter().zip(function.signature(self.ir).results(self.ir)) {
            let contents = self.contents(result, ty).map_err(|error| error.prefixed("its caller "))?;
            observation.results.push(contents);
        }
        for (argument, &ty) in arguments.iter().zip(function.signature(self.ir).inputs(self.ir)) {
            observation.arguments.push(self.contents(argument, ty)?);
        }
        Ok(Observation {
            called: self.called.iter().copied().collect(),
            work: self.progress.work,
            ..observation
        })
    }
}
