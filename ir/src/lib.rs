//! The core of irdl: IR storage, the builtin types and attributes, MLIR's text format, the verifier and the
//! rewriter, and the macros that declare dialects on top of them.
//!
//! ```
//! use irdl_ir::prelude::*;
//!
//! /// Adds two numbers.
//! #[irdl_op(name = "demo.add", traits(Pure), format($lhs "," $rhs attr-dict ":" type($sum)))]
//! pub struct AddOp<T: AnyInteger> {
//!     lhs: Operand<T>,
//!     rhs: Operand<T>,
//!     sum: Res<T>,
//! }
//!
//! #[irdl_dialect(name = "demo", ops(AddOp))]
//! pub struct DemoDialect;
//!
//! let mut context = Context::new();
//! context.add_dialect(DemoDialect);
//! let mut ir = Ir::new(context);
//! let module = ir.parse(r#"%x = "other.source"() : () -> i32  %y = demo.add %x, %x : i32"#).unwrap();
//! let add: AddOp = module.walk(&ir).next().unwrap();
//! assert_eq!(add.lhs(&ir), add.rhs(&ir));
//! ```

// The macros name this crate by its path, also when they are used inside it.
extern crate self as irdl_ir;

mod affine;
mod analysis;
mod attributes;
pub mod builtin;
pub mod constraints;
mod context;
mod debug;
mod definition;
mod diagnostics;
#[cfg(feature = "driver")]
pub mod driver;
mod interfaces;
mod interner;
#[cfg(feature = "interpreter")]
pub mod interpreter;
pub mod limits;
mod list;
mod location;
mod number;
mod op_syntax;
mod parameters;
mod pass;
pub mod prelude;
mod registry;
mod rewrite;
mod source;
mod storage;
mod syntax;
#[cfg(feature = "testing")]
pub mod testing;
mod threads;
mod types;
mod verify;
mod view;

pub use affine::*;
pub use analysis::*;
pub use attributes::*;
pub use context::*;
pub use definition::*;
pub use diagnostics::*;
pub use interfaces::*;
pub use irdl_macros::*;
pub use list::List;
pub use location::*;
pub use number::*;
pub use op_syntax::*;
pub use pass::*;
pub use rewrite::*;
pub use source::*;
pub use storage::*;
pub use syntax::*;
pub use types::*;

/// What generated code calls. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::definition::Hooks;
    pub use crate::definition::builder::*;
    pub use crate::definition::enums::*;
    pub use crate::definition::gates::*;
    pub use crate::definition::parameter_syntax::*;
    pub use crate::definition::segments::Layout;

    pub mod access {
        pub use crate::definition::access::*;
    }

    pub mod checks {
        pub use crate::definition::checks::*;
    }

    pub mod parameter_rules {
        pub use crate::definition::parameter_rules::*;
    }

    pub mod parametric {
        pub use crate::definition::parametric::*;
    }

    pub mod missing_hooks {
        pub use crate::definition::missing_hooks::*;
    }
}
