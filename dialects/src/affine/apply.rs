//! Computing an index from an affine map.

use irdl_ir::prelude::*;

use super::Application;
use super::canonicalize::{indices, round_trips};
use super::role::Role;
use crate::mixed::Mixed;

/// Evaluates a map that has one result.
#[irdl_op(name = "affine.apply", fold = indices::fold_apply,
    canonicalize(indices::simplify_apply, round_trips::apply_to_unsplit_number),
    traits(NoEffects),
    implements(Speculatable, InferRanges), verify,
    require(count(map_operands) as operands == map.input_count(), count(map.results()) == 1),
    format(map-inputs($map, $map_operands) attr-dict))]
pub struct ApplyOp {
    /// The function.
    map: Prop<AffineMap>,
    /// Its dimensions, and then its symbols.
    map_operands: Vec<Operand<Index>>,
    /// Its value.
    result: Res<Index>,
}

impl ApplyOp {
    /// Computes `expr`, whose symbols stand for `symbols`. Constants and other `affine.apply` ops are folded
    /// into it, and an op is only created if more than a number or one value is left.
    pub fn create_folded(rewriter: &mut Rewriter<'_>, expr: AffineExpr, symbols: &[Mixed]) -> Mixed {
        let application = Application::over_symbols(rewriter, &[expr], symbols).simplified(rewriter);
        application.as_mixed(rewriter).unwrap_or_else(|| {
            Mixed::Dynamic(
                Self::builder(application.map, &application.operands).build(rewriter).result(rewriter),
            )
        })
    }

    /// The map with its operands.
    pub fn application(self, ir: &Ir) -> Application {
        Application { map: self.map(ir), operands: self.map_operands(ir) }
    }

    fn verify(self, ir: &Ir) -> Verified {
        let map = self.map(ir);
        let operands = self.map_operands(ir);
        let varies = |&symbol: &Value| Role::of(symbol, ir) == Some(Role::Dimension);
        ensure!(
            !operands[map.dim_count(ir)..].iter().any(varies),
            "has a symbol that changes with an affine loop, and so must be a dimension"
        );
        Ok(())
    }
}

/// Picks one of a map's results.
#[irdl_op(traits(NoEffects), implements(Speculatable, InferRanges), fold = indices::fold_extremum, canonicalize(indices::simplify_extremum),
    require(count(map_operands) as operands == map.input_count(), count(map.results()) >= 1),
    // MLIR lets these two write a symbol among the dimensions, and real files do.
    format(loose-map-inputs($map, $map_operands) attr-dict), family(
    /// The least of a map's results.
    MinOp(name = "affine.min"),
    /// The greatest of a map's results.
    MaxOp(name = "affine.max"),
))]
pub struct ExtremumOp {
    /// The candidates.
    map: Prop<AffineMap>,
    /// Its dimensions, and then its symbols.
    map_operands: Vec<Operand<Index>>,
    /// The one that is picked.
    result: Res<Index>,
}

impl ExtremumOp {
    /// The map with its operands.
    pub fn application(self, ir: &Ir) -> Application {
        Application { map: self.map(ir), operands: self.map_operands(ir) }
    }
}
