//! The jump that an integer steers.

use std::iter::once;

use irdl_ir::ExtendableBranch;
use irdl_ir::prelude::*;

use super::canonicalize::{follow_known_case, prune_cases};
use crate::cases::{CaseSlots, flag_type, parse_target, print_target};

/// Jumps to the block of the first case that equals an integer, or else to a default.
#[irdl_op(name = "cf.switch", traits(Pure, Terminator), implements(Branch, ExtendableBranch),
    require(
        count(case_operands) as lists_of_operands == count(case_destinations),
        if has(case_destinations) { has(case_values) },
        case_values?.ty().element_type() == flag,
        case_values?.ty().element_count() as case_values == count(case_destinations),
    ),
    canonicalize(follow_known_case, prune_cases), format(
    $flag ":" type($flag) "," "[" "" custom<Cases>(
        ref(type($flag)), $default_destination, $default_operands, type($default_operands),
        $case_values, $case_destinations, $case_operands, type($case_operands))
    "]" attr-dict))]
pub struct SwitchOp {
    /// The integer.
    flag: Operand<AnyInteger>,
    /// The arguments of `default_destination`.
    default_operands: Vec<Operand<AnyType>>,
    /// The arguments of each case's block.
    #[irdl(segments = "case_operand_segments")]
    case_operands: Vec<Vec<Operand<AnyType>>>,
    /// The integer of each case. It is absent if there is no case.
    case_values: Option<Prop<DenseElementsAttr>>,
    /// Where to go if no case fits.
    default_destination: Successor,
    /// The block of each case.
    case_destinations: Vec<Successor>,
}

impl SwitchOp {
    /// The integer attribute of each case.
    pub fn case_constants(self, ir: &Ir) -> impl Iterator<Item = Attribute> {
        let values = self.case_values(ir);
        let count = self.successors(ir).len() - 1;
        (0..count).filter_map(move |index| Some(values?.element(ir, index)))
    }
}

impl ExtendableBranch for SwitchOp {
    fn extend_forwarded_operands(self, rewriter: &mut Rewriter<'_>, added: &[List<Value>]) {
        let old = self.all_forwarded_operands(rewriter);
        let extended =
            |(old, added): (Uses, &List<Value>)| old.values(rewriter).chain(added.iter().copied()).collect();
        let lists: Vec<List<Value>> = old.into_iter().zip(added).map(extended).collect();
        self.set_default_operands(rewriter, &lists[0]);
        self.set_case_operands(rewriter, &lists[1..]);
    }
}

impl Branch for SwitchOp {
    fn forwarded_operands(self, ir: &Ir, index: usize) -> Uses {
        self.all_forwarded_operands(ir).get(index).cloned().unwrap_or_else(|| Uses::new(*self, 0..0))
    }

    fn all_forwarded_operands(self, ir: &Ir) -> List<Uses> {
        once(self.default_operands_uses(ir)).chain(self.case_operands_uses(ir)).collect()
    }

    fn known_successor(self, ir: &Ir) -> Option<usize> {
        let flag: Attribute = self.flag(ir).constant(ir)?.cast::<IntegerAttr>(ir)?.into();
        Some(self.case_constants(ir).position(|case| case == flag).map_or(0, |case| case + 1))
    }
}

/// `default: ^a(%x : i32), 1: ^b`, one case to a line.
struct Cases;

#[expect(clippy::too_many_arguments, reason = "a directive takes one for each field that it spells")]
impl Cases {
    fn parse(
        parser: &mut OpParser<'_>,
        flag: TypeSlot,
        default: SuccessorSlot,
        default_operands: OperandSlot,
        default_types: TypeSlot,
        values: PropertySlot<DenseElementsAttr>,
        destinations: SuccessorSlot,
        operands: OperandSlot,
        types: TypeSlot,
    ) -> ParseResult {
        let flag = flag_type(parser, flag)?;
        parser.expect_keyword("default")?;
        for name in parse_target(parser, default, default_types)? {
            parser.push_operand(default_operands, name);
        }
        if parser.eat(Token::Comma) {
            CaseSlots { values, destinations, operands, types }.parse(parser, flag)?;
        }
        Ok(())
    }

    fn print(
        printer: &mut OpPrinter<'_>,
        _flag: TypeSlot,
        default: SuccessorSlot,
        default_operands: OperandSlot,
        _default_types: TypeSlot,
        values: PropertySlot<DenseElementsAttr>,
        destinations: SuccessorSlot,
        operands: OperandSlot,
        types: TypeSlot,
    ) {
        let has_cases = !printer.field_successors(destinations).is_empty();
        printer.indented(|printer| {
            printer.newline();
            printer.write("default");
            print_target(
                printer,
                printer.field_successors(default)[0],
                &printer.operand_values(default_operands),
            );
            if has_cases {
                printer.write(",");
                CaseSlots { values, destinations, operands, types }.print(printer);
            }
        });
        if has_cases {
            printer.newline();
        }
    }
}
