//! Runs scripts of the `transform` dialect.
//!
//! The [`Interpreter`] knows a script's ops only through the [`Transform`] interface, which
//! [`attach_models`] implements for the bundled ones.

mod bufferization;
mod interpreter;
mod navigation;
mod pass;
mod tiling;

pub use interpreter::Interpreter;
use irdl_dialects::transform::*;
use irdl_ir::prelude::*;
pub use pass::TransformInterpreterPass;

/// The ops that one handle stands for.
pub type Payload = Vec<Op>;

/// Why a transform did not apply.
#[derive(Debug)]
#[non_exhaustive]
pub enum Failure {
    /// The payload is still valid, so a sequence with `failures(suppress)` goes on.
    Silenceable(Diagnostic),
    /// The script is wrong, or the payload is left half changed.
    Definite(Diagnostic),
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Definite(error)
    }
}

/// The payload of each result of a transform.
pub type Applied = Result<Vec<Payload>, Failure>;

/// An op of a script. One that erases or replaces its targets also has the trait [`ConsumesOperands`].
#[irdl_interface]
pub trait Transform {
    /// Works on the payload of each operand.
    fn apply(
        self,
        operands: &[Payload],
        rewriter: &mut Rewriter<'_>,
        interpreter: &mut Interpreter,
    ) -> Applied;
}

/// Marks the implementations that [`attach_models`] attaches.
pub struct Bundled;

/// Makes the bundled ops of the `transform` dialect runnable.
pub fn attach_models(context: &mut Context) {
    context
        .attach(<SequenceOp as Transform<Bundled>>::MODEL)
        .attach(<IncludeOp as Transform<Bundled>>::MODEL)
        .attach(<MatchOp as Transform<Bundled>>::MODEL)
        .attach(<CastOp as Transform<Bundled>>::MODEL)
        .attach(<GetParentOp as Transform<Bundled>>::MODEL)
        .attach(<MergeHandlesOp as Transform<Bundled>>::MODEL)
        .attach(<BufferLoopHoistingOp as Transform<Bundled>>::MODEL)
        .attach(<EliminateEmptyTensorsOp as Transform<Bundled>>::MODEL)
        .attach(<EmptyTensorToAllocTensorOp as Transform<Bundled>>::MODEL)
        .attach(<OneShotBufferizeOp as Transform<Bundled>>::MODEL)
        .attach(<TileUsingForOp as Transform<Bundled>>::MODEL)
        .attach(<TileUsingForallOp as Transform<Bundled>>::MODEL)
        .attach(<FuseOp as Transform<Bundled>>::MODEL);
}
