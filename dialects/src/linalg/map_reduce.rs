//! `map` and `reduce`, whose payloads are free but whose loops follow from the shapes.

use irdl_ir::prelude::*;

use super::canonicalize::*;
use super::generic::name_elements;
use super::pointwise::identity_maps;
use super::rearrange::without_dimensions;
use super::short_form::{OperandOrder, ShortPayload, parse_payload, print_payload};
use super::structured::{
    Ranked, element_of, loops_writing, parallel_loops, payload_in, shape_of, tensors_among,
};
use super::syntax::{at_op, element_types};
use super::{IteratorType, Structured, YieldOp};
use crate::dimensions::Dimensions;

/// Reads `keyword(%a, %b : type, type)`, if the keyword is there.
fn parse_operands(parser: &mut OpParser<'_>, keyword: &str, slot: OperandSlot) -> ParseResult {
    if parser.eat_keyword(keyword) {
        parser.expect(Token::LParen)?;
        parser.operands(slot)?;
        parser.expect(Token::Colon)?;
        parser.types_of(slot.types())?;
        parser.expect(Token::RParen)?;
    }
    Ok(())
}

/// Reads up to the destinations, and sets the results that go with them.
fn parse_head(
    parser: &mut OpParser<'_>,
    inputs: OperandSlot,
    inits: OperandSlot,
    results: TypeSlot,
) -> ParseResult<Option<ShortPayload>> {
    let short = ShortPayload::parse(parser)?;
    parser.attr_dict()?;
    parse_operands(parser, "ins", inputs)?;
    if !parser.at_keyword("outs") {
        return Err(parser.expected("`outs`"));
    }
    parse_operands(parser, "outs", inits)?;
    let tensors = tensors_among(parser.context(), parser.parsed_types(inits.types()));
    parser.set_types(results, &tensors);
    Ok(short)
}

fn print_operands(printer: &mut OpPrinter<'_>, inputs: OperandSlot, inits: OperandSlot) {
    for (keyword, slot) in [("ins", inputs), ("outs", inits)] {
        if printer.has_operands(slot) {
            write!(printer, " {keyword}(");
            printer.operands(slot);
            printer.write(" : ");
            printer.types_of(slot.types());
            printer.write(")");
        }
    }
}

/// What the payload takes: an element of each operand. Both ops check this early, since `yield` would take the blame.
fn operand_elements(ir: &Ir, op: impl Into<Op>) -> List<Type> {
    op.into().operand_types(ir).map(|ty| element_of(ir, ty)).collect()
}

/// Computes each element of the destination from those at the same place in the inputs.
#[irdl_op(
    name = "linalg.map",
    traits(RecursiveEffects),
    implements(Structured),
    canonicalize(erase_if_empty, refine_tensor_types),
    require(mapper.argument_types() == operand_elements(self), each(inputs).shape() == init.shape()),
    name_arguments,
    parse,
    print
)]
pub struct MapOp {
    /// What is only read. Each has the shape of `init`.
    inputs: Vec<Operand<Ranked>>,
    /// The destination.
    #[irdl(destination)]
    init: Operand<Ranked>,
    /// The updated destination, if that is a tensor.
    #[irdl(printed = "mapped")]
    result: Vec<Res<AnyTensor>>,
    /// The payload.
    mapper: Region<SingleBlock, EndsWith<YieldOp>>,
}

impl MapOp {
    /// Makes the op, with a result if `init` is a tensor. The caller fills its region with a block that takes
    /// an element of each input and of `init`.
    pub fn create(rewriter: &mut Rewriter<'_>, inputs: &[Value], init: Value) -> Self {
        Self::builder(inputs, init).build_as(rewriter, &tensors_among(rewriter, [init.ty(rewriter)]))
    }

    fn name_arguments(self, ir: &Ir, region: Region, namer: &mut Namer) {
        name_elements(ir, region, namer, self.inputs_uses(ir).len(), "init");
    }

    fn parse(parser: &mut OpParser<'_>) -> ParseResult {
        let short = parse_head(parser, Self::INPUTS, Self::INIT, Self::RESULT)?;
        parser.attr_dict()?;
        let types = element_types(parser, Self::INPUTS.types(), Self::INIT.types());
        if let Some(short) = short {
            return short.build(parser, Self::MAPPER, &types, OperandOrder::Inputs);
        }
        // Before MLIR 22 the payload had no argument for `init`.
        let payload = parse_payload(parser, Self::MAPPER)?;
        let mut rewriter = parser.rewriter();
        if let Some(block) = payload.entry(&rewriter)
            && let Some(&[init]) = types.get(block.argument_count(&rewriter)..)
        {
            rewriter.add_argument(block, init);
        }
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        let is_short = ShortPayload::print(printer, self.payload(ir), OperandOrder::Inputs);
        print_operands(printer, Self::INPUTS, Self::INIT);
        printer.attr_dict(Spelled::NONE);
        if !is_short {
            print_payload(printer, self.mapper(ir));
        }
    }
}

impl Structured for MapOp {
    fn indexing_maps(self, ir: &Ir) -> List<AffineMap> {
        identity_maps(ir, *self)
    }

    fn iterator_types(self, ir: &Ir) -> List<IteratorType> {
        parallel_loops(ir, *self)
    }

    fn payload(self, ir: &Ir) -> Block {
        payload_in(ir, self.mapper(ir))
    }
}

/// Folds some dimensions of the inputs into the destinations.
#[irdl_op(
    name = "linalg.reduce",
    traits(RecursiveEffects),
    implements(Structured),
    canonicalize(erase_if_empty, refine_tensor_types),
    same_size_operands,
    require(
        count(inputs) >= 1,
        increasing(dimensions),
        dimensions(dimensions, self.input_rank()),
        each(inputs).shape() == self.first_input_shape(),
        each(inits).shape() == self.first_input_shape().without(dimensions),
        combiner.argument_types() == operand_elements(self),
    ),
    name_arguments,
    parse,
    print
)]
pub struct ReduceOp {
    /// What is reduced. All have the same shape.
    inputs: Vec<Operand<Ranked>>,
    /// A destination for each input, which holds the values to start from.
    #[irdl(destination)]
    inits: Vec<Operand<Ranked>>,
    /// The dimensions that are reduced, in increasing order.
    dimensions: Prop<DenseArray<i64>>,
    /// The updated destinations, if they are tensors.
    #[irdl(printed = "reduced")]
    results: Vec<Res<AnyTensor>>,
    /// The payload.
    combiner: Region<SingleBlock, EndsWith<YieldOp>>,
}

impl ReduceOp {
    fn first_input_shape(self, ir: &Ir) -> &[i64] {
        self.operand_types(ir).next().map_or(&[], |ty| shape_of(ir, ty))
    }

    fn input_rank(self, ir: &Ir) -> usize {
        self.first_input_shape(ir).len()
    }

    fn output_map(self, ir: &Ir) -> AffineMap {
        without_dimensions(ir, self.input_rank(ir), &self.dimensions(ir))
    }

    fn name_arguments(self, ir: &Ir, region: Region, namer: &mut Namer) {
        name_elements(ir, region, namer, self.inputs_uses(ir).len(), "init");
    }

    fn parse(parser: &mut OpParser<'_>) -> ParseResult {
        let short = parse_head(parser, Self::INPUTS, Self::INITS, Self::RESULTS)?;
        // Nothing records where the inputs end, so this cannot be checked later.
        let inputs = parser.operand_count(Self::INPUTS);
        let inits = parser.operand_count(Self::INITS);
        if inputs != inits {
            let message = format!("needs as many `outs` as `ins` operands, but has {inits} and {inputs}");
            return Err(at_op(parser, Diagnostic::error(message)));
        }
        parser.expect_keyword("dimensions")?;
        parser.expect(Token::Equal)?;
        parser.property(Self::DIMENSIONS)?;
        parser.attr_dict()?;
        let Some(short) = short else { return parse_payload(parser, Self::COMBINER).map(drop) };
        let types = element_types(parser, Self::INPUTS.types(), Self::INITS.types());
        short.build(parser, Self::COMBINER, &types, OperandOrder::InitThenInputs)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        let is_short = ShortPayload::print(printer, self.payload(ir), OperandOrder::InitThenInputs);
        print_operands(printer, Self::INPUTS, Self::INITS);
        printer.write(" dimensions = ");
        printer.property(Self::DIMENSIONS);
        printer.write(" ");
        printer.attr_dict(Self::DIMENSIONS);
        if !is_short {
            print_payload(printer, self.combiner(ir));
        }
    }
}

impl Structured for ReduceOp {
    fn indexing_maps(self, ir: &Ir) -> List<AffineMap> {
        let maps = [AffineMap::identity(ir, self.input_rank(ir)), self.output_map(ir)];
        maps.into_iter().flat_map(|map| std::iter::repeat_n(map, self.inputs_uses(ir).len())).collect()
    }

    fn iterator_types(self, ir: &Ir) -> List<IteratorType> {
        loops_writing(ir, self.output_map(ir))
    }

    fn payload(self, ir: &Ir) -> Block {
        payload_in(ir, self.combiner(ir))
    }
}
