//! Runs functions, with every access to memory checked.
//!
//! An op says what it does through [`Execute`], or through [`Compute`] if it is a function of numbers. A
//! constant needs neither, nor does a terminator that only hands its operands to the op around it.
//!
//! A [`Machine`] plans each region once, when it first runs, and then steps through the plan. Each value holds a
//! [`Datum`] in the frame of its function. [`PassChecker`] compares the runs before and after each pass.

mod arrays;
mod builtin;
mod check;
mod compiled;
mod constants;
mod data;
mod elements;
mod inputs;
mod kernel;
mod last_uses;
mod loop_nest;
mod machine;
mod memory;
mod models;
mod operands;
mod plan;
mod runtime;
mod shared_tensors;
mod stack;
mod text;
mod transfers;
mod undefined;

pub use check::PassChecker;
pub use compiled::{CompiledFunction, Compiler};
pub use data::{Array, Datum, Layout, Scalar, View, for_each_index};
pub use kernel::Kernel;
pub use loop_nest::LoopNest;
pub use machine::{Machine, Progress, RunOptions};
pub use memory::{Placement, Statistics, leak_error};
use models::ModelTable;

use irdl_macros::irdl_interface;

use crate::context::{Context, Diagnostic, Type};
use crate::definition::{InterfaceModel, OpDefinition};
use crate::storage::Ir;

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

    /// Whether the op reads the arguments of a region after it has run. They then keep their tensors, which are
    /// otherwise dropped at their last use.
    fn reads_arguments_afterwards(self) -> bool {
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

/// The lists that [`Context::add_meanings`] was given.
#[derive(Clone, Default)]
struct Meanings(Vec<&'static [InterfaceModel]>);

/// The functions that [`Context::add_representation`] was given.
#[derive(Clone, Default)]
struct Representations(Vec<fn(&Context, Type) -> Option<Type>>);

impl Context {
    /// Adds models of [`Execute`] and [`Compute`] for the ops that have none otherwise. Unlike
    /// [`Context::attach`], this costs nothing until a program is run.
    pub fn add_meanings(&mut self, models: &'static [InterfaceModel]) -> &mut Self {
        self.registry.tables.update(|meanings: &mut Meanings| meanings.0.push(models));
        self
    }

    /// Says which of a dialect's types hold at run time what some builtin type holds, as a field holds a memref.
    /// A function that takes them can then be given arguments.
    pub fn add_representation(&mut self, builtin_type: fn(&Context, Type) -> Option<Type>) -> &mut Self {
        self.registry
            .tables
            .update(|representations: &mut Representations| representations.0.push(builtin_type));
        self
    }

    /// The builtin type that stands for `ty` at run time, or else `ty`.
    pub fn representation(&self, ty: Type) -> Type {
        let Some(representations) = self.registry.tables.get::<Representations>() else { return ty };
        representations.0.iter().find_map(|builtin_type| builtin_type(self, ty)).unwrap_or(ty)
    }

    /// The kinds of op that implement neither [`Execute`] nor [`Compute`].
    pub fn ops_without_meaning(&self) -> impl Iterator<Item = &'static OpDefinition> {
        let models = ModelTable::new(self);
        self.dialects()
            .flat_map(|dialect| dialect.ops())
            .filter(move |&definition| !models.has_model_for(self, definition))
    }
}
