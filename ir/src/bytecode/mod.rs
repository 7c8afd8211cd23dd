//! MLIR's bytecode, versions 0 to 6.
//!
//! ```
//! use irdl_ir::prelude::*;
//! use irdl_ir::{ParseOptions, bytecode};
//!
//! let mut ir = Ir::new(Context::new());
//! let module = ir.parse("module @model {}")?;
//! let mut bytes = Vec::new();
//! module.write_bytecode(&ir, bytecode::VERSION, &mut bytes)?;
//!
//! let copy = ir.read_bytecode("model.mlirbc", bytes, &ParseOptions::default())?;
//! copy.verify_all(&ir)?;
//! assert_eq!(copy.sym_name(&ir), module.sym_name(&ir));
//! # Ok::<(), Diagnostic>(())
//! ```
//!
//! A file is a header and some sections. Most sections are tables: of strings, op names, attributes and types,
//! properties, and resources. One holds the ops, which refer to the entries of the tables by their positions.

mod dialect;
mod format;
mod properties;
mod read;
mod write;

pub use dialect::DialectEncoding;
pub use format::{VERSION, is_bytecode};
pub use properties::PropertyEncoding;
pub use read::EntryReader;
pub use write::EntryWriter;
