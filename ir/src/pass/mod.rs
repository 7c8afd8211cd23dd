//! Passes: declaring them, finding them by name, and running them in pipelines.

mod definition;
mod dialect_format;
mod extension;
mod manager;
mod options;
mod output_format;
mod pipeline;
mod registry;
mod state;

pub use definition::{Pass, PassDeclaration, PassDefinition, PassOption};
pub use dialect_format::DialectFormat;
pub use extension::{Extension, ExtensionDefinition, ExtensionFlag};
pub use manager::PassManager;
pub use options::{OptionValue, is_same_name};
pub use output_format::OutputFormat;
pub use registry::PassRegistry;
pub use state::{Analysis, Instrumentation, PassOutcome, PassState};
