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

// The layers, lowest first. Each imports only from those before it, which `tests/layers` checks.
mod support;

mod context;

mod storage;

mod definition;

mod analysis;
pub mod builtin;
mod interfaces;
mod rewrite;
mod verify;

pub mod bytecode;
mod text;

#[allow(missing_docs, reason = "only generated code reaches it")]
mod macro_support;

pub mod runtime;

#[cfg(feature = "command-line")]
pub mod driver;
#[cfg(feature = "interpreter")]
pub mod interpreter;
mod pass;
#[cfg(feature = "testing")]
pub mod testing;

pub mod prelude;

pub use analysis::*;
pub use context::*;
pub use definition::*;
pub use interfaces::*;
pub use irdl_macros::*;
pub use macro_support::*;
pub use pass::*;
pub use rewrite::*;
pub use storage::*;
pub use support::*;
pub use text::*;

/// What generated code calls. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::definition::Hooks;
    pub use crate::definition::arguments::{FieldSlot, Tie};
    pub use crate::definition::segments::Layout;
    pub use crate::macro_support::enums::*;
    pub use crate::macro_support::gates::*;
    pub use crate::macro_support::inputs::Input;
    pub use crate::macro_support::listing::{Listed, Unmarked, key};
    pub use crate::macro_support::parameter_syntax::*;
    pub use crate::rewrite::builder::RawBuilder;

    pub mod access {
        pub use crate::macro_support::access::*;
    }

    pub mod checks {
        pub use crate::macro_support::checks::*;
    }

    pub mod directives {
        pub use crate::macro_support::directives::*;
    }

    pub mod functions {
        pub use crate::macro_support::functions::*;
    }

    pub mod interface {
        pub use crate::definition::interface::*;
    }

    pub mod refusals {
        pub use crate::macro_support::refusals::*;
    }

    pub mod tables {
        pub use crate::macro_support::tables::*;
    }

    pub mod requirements {
        pub use crate::macro_support::requirements::*;
    }

    pub mod parameter_rules {
        pub use crate::macro_support::parameter_rules::*;
    }

    pub mod parametric {
        pub use crate::macro_support::parametric::*;
    }

    pub mod signatures {
        pub use crate::macro_support::signatures::*;
    }

    pub mod unlisted {
        pub use crate::macro_support::unlisted::*;
    }

    pub mod missing_hooks {
        pub use crate::macro_support::missing_hooks::*;
    }
}
