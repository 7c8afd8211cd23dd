//! Compiles a program in memory, and runs it in this process.
//!
//! [`Program`] takes a function at any level and does what `--run --native` does. [`Engine`] is the part of it that takes
//! the `llvm` dialect.
//!
//! The code is as unchecked as C's. An access out of bounds may crash it, which is reported as an error, or may damage other
//! memory of the process.
//!
//! ```
//! use irdl_ir::interpreter::{CompiledFunction, Datum, Machine, RunOptions};
//! use irdl_ir::prelude::*;
//! use irdl_transforms::target::native::Program;
//!
//! let mut ir = Ir::new(irdl_transforms::context());
//! let module = ir.parse(
//!     "func.func @square(%x: i64) -> i64 {
//!        %y = arith.muli %x, %x : i64
//!        return %y : i64
//!      }",
//! )?;
//! let square: AnyFunctionLike = module.walk(&ir).next().unwrap();
//! let options = RunOptions::default();
//! let mut program = Program::new(&mut Rewriter::new(&mut ir), square, options, false)?;
//! let results = program.run(&mut Machine::new(&ir, options, &mut std::io::stdout()), [Datum::from(7)].into())?;
//! assert!(matches!(&results[0], Datum::Scalar(square) if square.word() == 49));
//! # Ok::<(), Diagnostic>(())
//! ```

#[allow(unsafe_code, reason = "generated code is called here")]
mod boundary;
mod engine;
mod events;
mod heap;
mod hooks;
mod host;
mod library;
mod packed;
mod passing;
mod prepare;
mod program;
mod threads;

pub use engine::{Engine, Linking};
use irdl_ir::interpreter::{CompiledFunction, Executed, RunOptions};
use irdl_ir::prelude::*;
pub use passing::{Argument, Buffer, Passed};
pub use program::Program;

/// What a tool calls for `--native`.
pub(crate) fn compile(
    rewriter: &mut Rewriter<'_>,
    function: AnyFunctionLike,
    options: RunOptions,
    keeps_statistics: bool,
) -> Executed<Box<dyn CompiledFunction>> {
    Ok(Box::new(Program::new(rewriter, function, options, keeps_statistics)?))
}
