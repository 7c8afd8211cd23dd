//! The ops that end a block.

use std::iter::once;

use irdl_ir::prelude::*;

use super::{FuncOp, GlobalOp};
use crate::cases::{self, CaseSlots};

/// Jumps to a block.
#[irdl_op(name = "llvm.br", traits(Pure, Terminator), implements(Branch),
    format($dest ("(" $dest_operands^ ":" type($dest_operands) ")")? attr-dict))]
pub struct BranchOp {
    dest_operands: Vec<Operand<AnyType>>,
    loop_annotation: Option<Prop<AnyAttr>>,
    dest: Successor,
}

impl Branch for BranchOp {
    fn forwarded_operands(self, ir: &Ir, _: usize) -> Uses {
        self.dest_operands_uses(ir)
    }
}

/// Jumps to one of two blocks.
#[irdl_op(name = "llvm.cond_br", traits(Pure, Terminator), implements(Branch), format(
    $condition ("weights" "(" $branch_weights^ ")")? ","
    $true_dest ("(" $true_dest_operands^ ":" type($true_dest_operands) ")")? ","
    $false_dest ("(" $false_dest_operands^ ":" type($false_dest_operands) ")")? attr-dict))]
pub struct CondBranchOp {
    condition: Operand<I1>,
    true_dest_operands: Vec<Operand<AnyType>>,
    false_dest_operands: Vec<Operand<AnyType>>,
    /// How often each way is taken, relative to the other.
    branch_weights: Option<Prop<DenseArray<i32>>>,
    loop_annotation: Option<Prop<AnyAttr>>,
    true_dest: Successor,
    false_dest: Successor,
}

impl Branch for CondBranchOp {
    fn forwarded_operands(self, ir: &Ir, index: usize) -> Uses {
        if index == 0 { self.true_dest_operands_uses(ir) } else { self.false_dest_operands_uses(ir) }
    }
}

/// Jumps to the block of the case that equals an integer, or else to a default.
#[irdl_op(name = "llvm.switch", traits(Pure, Terminator), implements(Branch),
    require(
        count(case_operands) as lists_of_operands == count(case_destinations),
        if has(case_destinations) { has(case_values) },
        case_values?.ty().element_type() == value,
        case_values?.ty().element_count() as case_values == count(case_destinations),
    ),
    format(
    $value ":" type($value) "," $default_destination ("(" $default_operands^ ":" type($default_operands) ")")?
    custom<Cases>(ref(type($value)), $case_values, $case_destinations, $case_operands, type($case_operands))
    attr-dict))]
pub struct SwitchOp {
    value: Operand<SignlessInteger>,
    default_operands: Vec<Operand<AnyType>>,
    #[irdl(segments = "case_operand_segments")]
    case_operands: Vec<Vec<Operand<AnyType>>>,
    /// The integer of each case. It is absent if there is no case.
    case_values: Option<Prop<DenseElementsAttr>>,
    /// How often each way is taken, relative to the others.
    branch_weights: Option<Prop<DenseArray<i32>>>,
    default_destination: Successor,
    case_destinations: Vec<Successor>,
}

impl Branch for SwitchOp {
    fn forwarded_operands(self, ir: &Ir, index: usize) -> Uses {
        self.all_forwarded_operands(ir).get(index).cloned().unwrap_or_else(|| Uses::new(*self, 0..0))
    }

    fn all_forwarded_operands(self, ir: &Ir) -> List<Uses> {
        once(self.default_operands_uses(ir)).chain(self.case_operands_uses(ir)).collect()
    }
}

/// `[1: ^a(%x : i32), 2: ^b]`, one case to a line.
struct Cases;

impl Cases {
    fn parse(
        parser: &mut OpParser<'_>,
        flag: TypeSlot,
        values: PropertySlot<DenseElementsAttr>,
        destinations: SuccessorSlot,
        operands: OperandSlot,
        types: TypeSlot,
    ) -> ParseResult {
        let flag = cases::flag_type(parser, flag)?;
        parser.expect(Token::LSquare)?;
        if !parser.at(Token::RSquare) {
            CaseSlots { values, destinations, operands, types }.parse(parser, flag)?;
        }
        parser.expect(Token::RSquare)
    }

    fn print(
        printer: &mut OpPrinter<'_>,
        _flag: TypeSlot,
        values: PropertySlot<DenseElementsAttr>,
        destinations: SuccessorSlot,
        operands: OperandSlot,
        types: TypeSlot,
    ) {
        printer.write("[");
        printer.indented(|printer| CaseSlots { values, destinations, operands, types }.print(printer));
        printer.newline();
        printer.write("]");
    }
}

/// Ends a function, or the region that computes a global's value.
#[irdl_op(name = "llvm.return", traits(Pure, Terminator, ReturnsFrom<FuncOp>), verify,
    format(attr-dict ($arg^ ":" type($arg))?))]
pub struct ReturnOp {
    arg: Option<Operand<AnyType>>,
}

impl ReturnOp {
    fn verify(self, ir: &Ir) -> Verified {
        if let Some(global) = self.parent(ir).and_then(|parent| parent.cast::<GlobalOp>(ir)) {
            let ty = global.global_type(ir);
            let returned = self.arg(ir).map(|value| value.ty(ir));
            ensure!(returned == Some(ty), "must return {}, the type of the global", ty.display(ir));
        }
        Ok(())
    }
}

/// Ends a block that never runs to its end.
#[irdl_op(name = "llvm.unreachable", traits(Terminator), format(attr-dict))]
pub struct UnreachableOp;
