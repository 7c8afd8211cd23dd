//! The ops that count lanes, and the one that prints.

use irdl_ir::prelude::*;

use super::canonicalize::steps;
use super::{PrintPunctuation, RowVector};
use crate::arith::VectorScale;

/// Gives the factor by which this machine multiplies every scalable dimension.
#[irdl_op(name = "vector.vscale", traits(Pure, VectorScale), format(attr-dict))]
pub struct VectorScaleOp {
    /// The factor, which is the same all through a run.
    #[irdl(printed = "vscale")]
    res: Res<Index>,
}

/// Gives the vector 0, 1, 2 and so on.
#[irdl_op(name = "vector.step",
    canonicalize(steps::decide_comparisons),
    traits(Pure), format(attr-dict ":" type($result)))]
pub struct StepOp {
    /// The index of each lane.
    result: Res<ShapedOf<Index, RowVector>>,
}

/// Writes a value, a string or only punctuation to standard output.
#[irdl_op(name = "vector.print", implements(MemoryEffects),
    require(if has(string_literal) { !has(source); !has(punctuation) }), format(
    ($source^ ":" type($source))? oilist("str" $string_literal | "punctuation" $punctuation) attr-dict))]
pub struct PrintOp {
    /// The value.
    source: Option<Operand<Or<AnyVector, AnyInteger, Index, AnyFloat>>>,
    /// What follows it.
    #[irdl(default = PrintPunctuation::NewLine)]
    punctuation: Prop<PrintPunctuation>,
    /// The string, which is written as it is.
    #[irdl(name = "stringLiteral")]
    string_literal: Option<Prop<StringAttr>>,
}

impl MemoryEffects for PrintOp {
    fn memory_effects(self, _: &Ir) -> List<Effect> {
        [Effect::anywhere(EffectKind::Write)].into()
    }
}
