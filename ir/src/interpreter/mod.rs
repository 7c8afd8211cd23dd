//! Runs functions, with every access to memory checked.
//!
//! An op says what it does through [`Execute`], or through [`Compute`] if it is a function of numbers. A
//! constant needs neither, nor does a terminator that only hands its operands to the op around it.

mod builtin;
mod check;
mod constants;
mod data;
mod faults;
mod inputs;
mod kernel;
mod last_uses;
mod machine;
mod memory;
mod operands;
mod plan;
mod runtime;
mod structured;
mod text;

pub use check::PassChecker;
pub use data::{Array, Datum, Layout, Scalar, View, for_each_index};
pub use kernel::Kernel;
pub use machine::{Machine, Progress, RunOptions};
pub use memory::{Placement, Statistics};
pub use structured::LoopNest;

use crate::{Context, Diagnostic, InterfaceModel, Ir, Op, OpDefinition, Type, irdl_interface};

/// What running gives, or the error that stopped it. An error without a location is put at the running op.
pub type Executed<T = ()> = Result<T, Diagnostic>;

/// An op that can be run.
#[irdl_interface]
pub trait Execute {
    /// Reads the operands from `machine`, and gives it the results.
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed;

    /// Whether one execution runs at most one region, once. That region may then update in place a tensor
    /// that is not used after this op.
    fn runs_one_region(self) -> bool {
        false
    }
}

/// An op whose results are functions of numbers. One definition serves scalars, the elements of vectors and
/// tensors, and the payloads of structured ops.
#[irdl_interface]
pub trait Compute {
    /// The function that gives an element of the result at this position. Without one, [`Execute`] is tried.
    fn kernel(self, ir: &Ir, result: usize) -> Option<Kernel>;
}

impl Context {
    /// Adds models of [`Execute`] and [`Compute`] for the ops that have none otherwise. Unlike
    /// [`Context::attach`], this costs nothing until a program is run.
    pub fn add_meanings(&mut self, models: &'static [InterfaceModel]) -> &mut Self {
        self.registry.meanings.push(models);
        self
    }

    /// Says which of a dialect's types hold at run time what some builtin type holds, as a field holds a memref.
    /// A function that takes them can then be given arguments.
    pub fn add_representation(&mut self, builtin_type: fn(&Context, Type) -> Option<Type>) -> &mut Self {
        self.registry.representations.push(builtin_type);
        self
    }

    /// The builtin type that stands for `ty` at run time, or else `ty`.
    pub fn representation(&self, ty: Type) -> Type {
        self.registry.representations.iter().find_map(|builtin_type| builtin_type(self, ty)).unwrap_or(ty)
    }

    /// The kinds of op that implement neither [`Execute`] nor [`Compute`].
    pub fn ops_without_meaning(&self) -> impl Iterator<Item = &'static OpDefinition> {
        let meanings = Meanings::new(self);
        let is_meaning = |model: &InterfaceModel| matches!(model.name, "Execute" | "Compute");
        self.dialects().flat_map(|dialect| dialect.ops()).filter(move |&definition| {
            !meanings.0.contains_key(&std::ptr::from_ref(definition).addr())
                && !self.interfaces(definition).any(is_meaning)
        })
    }
}

/// The models from [`Context::add_meanings`], by the address of the op's definition.
struct Meanings(foldhash::HashMap<usize, crate::List<&'static InterfaceModel>>);

impl Meanings {
    fn new(cx: &Context) -> Self {
        let mut meanings = Self(Default::default());
        for model in cx.registry.meanings.iter().copied().flatten().chain(builtin::MEANINGS) {
            for definition in (model.definitions)() {
                meanings.0.entry(std::ptr::from_ref(definition).addr()).or_default().insert(0, model);
            }
        }
        meanings
    }

    fn methods<Methods: 'static>(&self, op: Op, ir: &Ir) -> Option<&'static Methods> {
        let models = self.0.get(&std::ptr::from_ref(op.definition(ir)).addr())?;
        models.iter().find_map(|model| (model.methods as &'static dyn std::any::Any).downcast_ref())
    }

    fn execute(&self, op: Op, ir: &Ir) -> Option<AnyExecute> {
        op.cast(ir).or_else(|| Some(AnyExecute { op, methods: self.methods(op, ir)? }))
    }

    fn compute(&self, op: Op, ir: &Ir) -> Option<AnyCompute> {
        op.cast(ir).or_else(|| Some(AnyCompute { op, methods: self.methods(op, ir)? }))
    }
}
