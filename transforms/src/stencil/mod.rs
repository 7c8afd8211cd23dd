//! The passes that take a `stencil` kernel to loops over memrefs, under xDSL's names.

mod aliasing;
mod bufferize;
mod edit;
mod inline;
mod lower;
mod materialize;
mod shapes;
mod snapshots;

pub use bufferize::StencilBufferizePass;
pub use inline::StencilInliningPass;
pub use lower::ConvertStencilToLlMlirPass;
pub use materialize::{ApplyOpMaterialization, StencilStorageMaterializationPass, should_materialize};
pub use shapes::ShapeInferencePass;
