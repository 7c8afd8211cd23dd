//! The `builtin` dialect's ops, which every context has.

use irdl_macros::{irdl_attr, irdl_dialect, irdl_op};

use crate::context::{StringAttr, ensure};
use crate::definition::constraints::{AnyType, NoArguments, SingleBlock, SymbolName};
use crate::definition::traits::{
    AffineScope, GraphRegions, IsolatedFromAbove, NoTerminator, Pure, Symbol, SymbolTable,
};
use crate::definition::{Folded, Verified};
use crate::rewrite::Rewriter;
use crate::storage::{Ir, Value};
use crate::support::List;

/// The top-level container and the cast that stands at the seams of a partial conversion.
#[irdl_dialect(name = "builtin", ops(ModuleOp, UnrealizedConversionCastOp), attributes(IntAttr))]
pub struct BuiltinDialect;

/// An integer that has no type, `#builtin.int<3>`. Only xDSL and its dialects have it.
#[irdl_attr(name = "builtin.int")]
pub struct IntAttr {
    /// The number.
    value: i64,
}

/// Holds functions, globals and other ops, in any order.
#[irdl_op(
    name = "builtin.module",
    traits(AffineScope, IsolatedFromAbove, NoTerminator, GraphRegions, Symbol, SymbolTable),
    default_dialect = "builtin",
    verify,
    format(($sym_name^)? attr-dict-with-keyword $body)
)]
pub struct ModuleOp {
    /// The name by which an enclosing module refers to this one.
    sym_name: Option<Prop<SymbolName>>,
    /// `public`, `private` or `nested`.
    sym_visibility: Option<Prop<StringAttr>>,
    /// The contents.
    body: Region<SingleBlock, NoArguments>,
}

impl ModuleOp {
    /// Makes an empty module at the rewriter's insertion point.
    pub fn create(rewriter: &mut Rewriter<'_>) -> Self {
        let module = Self::builder().build(rewriter);
        rewriter.create_block(module.body(rewriter), &[]);
        module
    }

    fn verify(self, ir: &Ir) -> Verified {
        for (name, _) in self.attributes(ir).entries(ir) {
            let name = name.as_str(ir);
            ensure!(
                name.contains('.'),
                "can only have attributes whose names start with a dialect, but has `{name}`"
            );
        }
        Ok(())
    }
}

/// Stands for a conversion between types that has no meaning of its own, and is expected to cancel out.
#[irdl_op(
    name = "builtin.unrealized_conversion_cast",
    traits(Pure),
    verify,
    fold,
    format(($inputs^ ":" type($inputs))? "to" type($outputs) attr-dict)
)]
pub struct UnrealizedConversionCastOp {
    /// The values to convert.
    inputs: Vec<Operand<AnyType>>,
    /// The same, under other types.
    outputs: Vec<Res<AnyType>>,
}

impl UnrealizedConversionCastOp {
    fn verify(self, ir: &Ir) -> Verified {
        ensure!(self.result_count(ir) > 0, "needs at least one result");
        Ok(())
    }

    /// A cast to the same types, or back from another cast, is its source.
    fn fold(self, ir: &Ir) -> Option<List<Folded>> {
        let has_result_types =
            |values: &[Value]| values.iter().map(|value| value.ty(ir)).eq(self.result_types(ir));
        let mut source = self.inputs(ir);
        if !has_result_types(&source) {
            let earlier = source.first()?.defined_by::<Self>(ir)?;
            if earlier.outputs(ir) != source || !has_result_types(&earlier.inputs(ir)) {
                return None;
            }
            source = earlier.inputs(ir);
        }
        Some(source.into_iter().map(Folded::Value).collect())
    }
}
