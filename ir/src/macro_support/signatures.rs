//! Calls an op's hook, so that one with the wrong signature gets an error that shows the right one.
//!
//! `Call(op, function).run(...)` finds the inherent `run` only if the function fits. Otherwise the compiler goes on to
//! the `run` of `Mismatch`, whose bound never holds.

use crate::context::{Diagnostic, Type};
use crate::definition::{Folded, Matched, Verified};
use crate::rewrite::Rewriter;
use crate::storage::{Ir, Region};
use crate::support::List;
use crate::text::Namer;

macro_rules! signatures {
    ($($module:ident($($argument:ident: $parameter:ty),*) -> $result:ty, $remedy:literal;)*) => {$(
        #[allow(clippy::unused_unit, reason = "each row names its result")]
        pub mod $module {
            use super::*;

            pub struct Call<O, F>(pub O, pub F);

            impl<O, F: Fn(O, $($parameter),*) -> $result> Call<O, F> {
                #[inline(always)]
                pub fn run(self, $($argument: $parameter),*) -> $result {
                    self.1(self.0, $($argument),*)
                }
            }

            #[diagnostic::on_unimplemented(
                message = "this hook of `{Self}` has the wrong signature",
                label = "wrong parameters or result",
                note = $remedy
            )]
            pub trait Fits {}

            pub trait Mismatch<O>: Sized {
                fn run(self, $(_: $parameter),*) -> $result
                where
                    O: Fits,
                {
                    unreachable!("no type implements `Fits`")
                }
            }

            impl<O, F> Mismatch<O> for Call<O, F> {}
        }
    )*};
}

signatures! {
    verify(ir: &Ir) -> Verified, "declare it as `fn(self, ir: &Ir) -> Verified`";
    verify_regions(ir: &Ir) -> Verified, "declare it as `fn(self, ir: &Ir) -> Verified`";
    infer_result_types(ir: &Ir) -> Result<List<Type>, Diagnostic>,
        "declare it as `fn(self, ir: &Ir) -> Result<List<Type>, Diagnostic>`";
    name_results(ir: &Ir, namer: &mut Namer) -> (), "declare it as `fn(self, ir: &Ir, namer: &mut Namer)`";
    name_arguments(ir: &Ir, region: Region, namer: &mut Namer) -> (),
        "declare it as `fn(self, ir: &Ir, region: Region, namer: &mut Namer)`";
    fold_one(ir: &Ir) -> Option<Folded>,
        "the op has one result, so declare it as `fn(self, ir: &Ir) -> Option<Folded>`";
    fold_many(ir: &Ir) -> Option<List<Folded>>,
        "the op need not have just one result, so declare it as `fn(self, ir: &Ir) -> Option<List<Folded>>`";
    canonicalize(rewriter: &mut Rewriter<'_>) -> Matched,
        "declare it as `fn(op: {Self}, rewriter: &mut Rewriter) -> Matched`";
}
