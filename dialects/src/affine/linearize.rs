//! Converting between a position in a grid and its number in row-major order.

use irdl_ir::prelude::*;

use super::canonicalize::{basis, round_trips};
use crate::mixed::{Mixed, ParenthesizedMixedList, verify_mixed};

/// Checks a basis for `rank` dimensions. The outermost size may be left out, since no stride depends on it.
fn verify_basis(rank: usize, statics: &[i64], operands: Uses) -> Verified {
    let count = statics.len();
    ensure!(
        rank == count || rank == count + 1,
        "has {rank} indices, which do not fit a basis of {count} sizes"
    );
    verify_mixed("basis", statics, operands.len())
}

/// Splits a number into a position in a grid.
#[irdl_op(name = "affine.delinearize_index", fold = basis::fold_delinearize,
    canonicalize(basis::simplify_delinearize, round_trips::split_last_index_alone), traits(NoEffects), implements(Speculatable), verify, format(
    $linear_index "into" custom<ParenthesizedMixedList>($dynamic_basis, $static_basis) attr-dict ":" type($multi_index)))]
pub struct DelinearizeIndexOp {
    /// The number.
    linear_index: Operand<Index>,
    /// The sizes that are not static.
    dynamic_basis: Vec<Operand<Index>>,
    /// The grid's positive sizes, with or without the outermost.
    static_basis: Prop<DenseArray<i64>>,
    /// The position, outermost dimension first.
    multi_index: Vec<Res<Index>>,
}

impl DelinearizeIndexOp {
    /// The grid's sizes, with or without the outermost.
    pub fn basis(self, ir: &Ir) -> List<Mixed> {
        Mixed::join(&self.static_basis(ir), &self.dynamic_basis(ir))
    }

    fn verify(self, ir: &Ir) -> Verified {
        let basis = self.static_basis(ir);
        verify_basis(self.result_count(ir), &basis, self.dynamic_basis_uses(ir))?;
        ensure!(basis.iter().all(|&size| size > 0 || size == DYNAMIC), "needs positive sizes in its basis");
        Ok(())
    }
}

/// Gives the number of a position in a grid.
#[irdl_op(name = "affine.linearize_index", fold = basis::fold_linearize,
    canonicalize(basis::simplify_linearize, round_trips::join_split_indices), traits(Pure), verify, format(
    custom<Disjoint>($disjoint) "" "[" $multi_index "]" "by" custom<ParenthesizedMixedList>($dynamic_basis, $static_basis)
    attr-dict ":" type($linear_index)))]
pub struct LinearizeIndexOp {
    /// The position, outermost dimension first.
    multi_index: Vec<Operand<Index>>,
    /// The sizes that are not static.
    dynamic_basis: Vec<Operand<Index>>,
    /// The grid's sizes, with or without the outermost.
    static_basis: Prop<DenseArray<i64>>,
    /// Promises that each index is at least 0, and below its size.
    #[irdl(default = false)]
    disjoint: Prop<Disjoint>,
    /// The number.
    linear_index: Res<Index>,
}

impl LinearizeIndexOp {
    /// The grid's sizes, with or without the outermost.
    pub fn basis(self, ir: &Ir) -> List<Mixed> {
        Mixed::join(&self.static_basis(ir), &self.dynamic_basis(ir))
    }

    fn verify(self, ir: &Ir) -> Verified {
        verify_basis(self.multi_index_uses(ir).len(), &self.static_basis(ir), self.dynamic_basis_uses(ir))
    }
}

/// The optional keyword `disjoint`. Unlike a `Flag`, MLIR stores it as `false` when it is not set.
pub struct Disjoint;

impl Disjoint {
    fn parse(parser: &mut OpParser<'_>, slot: PropertySlot<Self>) -> ParseResult {
        if parser.eat_keyword("disjoint") {
            parser.set(slot, true);
        }
        Ok(())
    }

    fn print(printer: &mut OpPrinter<'_>, slot: PropertySlot<Self>) {
        if printer.get(slot) == Some(true) {
            printer.write("disjoint ");
        }
    }
}

impl Subject for Disjoint {
    type Value = bool;
    type Root = Attribute;

    fn name() -> String {
        "a unit attribute, true or false".into()
    }

    fn view(term: Term, cx: &Context) -> Option<bool> {
        if term == Attribute::UNIT.into() { Some(true) } else { bool::view(term, cx) }
    }

    fn to_term(is_set: bool, _: &Context) -> Term {
        if is_set { Attribute::UNIT } else { Attribute::FALSE }.into()
    }
}
