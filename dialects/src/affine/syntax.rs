//! The two ways to write a map's operands: after it, as `(%d)[%s]`, or inside it, as `[%d + symbol(%s)]`.

use foldhash::HashMap;
use irdl_ir::prelude::*;

/// Reads `(%dims)[%symbols]`, and returns how many there are of each.
fn parse_inputs(parser: &mut OpParser<'_>, operands: OperandSlot) -> ParseResult<(usize, usize)> {
    let list = |parser: &mut OpParser<'_>, open| {
        let names = parser
            .delimited(open, |parser| parser.value_name().map(|name| parser.push_operand(operands, name)));
        names.map(|names| names.len())
    };
    let dim_count = list(parser, Token::LParen)?;
    Ok((dim_count, if parser.at(Token::LSquare) { list(parser, Token::LSquare)? } else { 0 }))
}

/// A map or a set.
pub(super) trait HasInputs: Subject<Value = Self> + Copy {
    /// The numbers of dimensions and of symbols.
    fn input_counts(self, cx: &Context) -> (usize, usize);
}

impl HasInputs for AffineMap {
    fn input_counts(self, cx: &Context) -> (usize, usize) {
        (self.dim_count(cx), self.symbol_count(cx))
    }
}

impl HasInputs for IntegerSet {
    fn input_counts(self, cx: &Context) -> (usize, usize) {
        (self.dim_count(cx), self.symbol_count(cx))
    }
}

/// The directive for `(%dims)[%symbols]` after a map or a set. Unless `IS_STRICT`, the text may divide the
/// operands otherwise than the map does.
pub(super) struct InputList<const IS_STRICT: bool>;

pub(super) type Inputs = InputList<true>;

/// MLIR lets `affine.min` and `affine.max` write a symbol among the dimensions, and real files do.
pub(super) type LooseInputs = InputList<false>;

impl<const IS_STRICT: bool> InputList<IS_STRICT> {
    pub fn parse<C: HasInputs>(
        parser: &mut OpParser<'_>,
        map: PropertySlot<C>,
        operands: OperandSlot,
    ) -> ParseResult {
        let given = parse_inputs(parser, operands)?;
        match parser.get(map).map(|map| map.input_counts(parser.context())) {
            Some((dims, symbols)) if IS_STRICT && (dims, symbols) != given => {
                let message = format!(
                    "expected {dims} dimensions and {symbols} symbols, found {} and {}",
                    given.0, given.1
                );
                Err(Diagnostic::error(message).at(parser.op_location()))
            }
            _ => Ok(()),
        }
    }

    pub fn print<C: HasInputs>(printer: &mut OpPrinter<'_>, map: PropertySlot<C>, operands: OperandSlot) {
        let Some(map) = printer.get(map) else { return };
        let values = printer.operand_values(operands);
        let (dims, symbols) = values.split_at(map.input_counts(printer.ir()).0);
        crate::control_flow::syntax::print_enclosed(printer, dims.iter().copied());
        if !symbols.is_empty() {
            printer.write("[");
            printer.values(symbols.iter().copied());
            printer.write("]");
        }
    }
}

/// Builds a map from expressions over values.
#[derive(Default)]
pub(super) struct MapReader<'a> {
    /// The position of each value among the dimensions, and among the symbols.
    positions: [HashMap<ValueName<'a>, usize>; 2],
    /// Whether a value is a symbol. Its first use in a group decides.
    is_symbol: HashMap<ValueName<'a>, bool>,
    results: List<AffineExpr>,
}

impl<'a> MapReader<'a> {
    /// Lets each value be a dimension or a symbol anew.
    pub fn start_group(&mut self) {
        self.is_symbol = HashMap::default();
    }

    /// Reads the map's next result.
    pub fn result(&mut self, parser: &mut OpParser<'a>) -> ParseResult {
        let result = parser.affine_expr_with(&mut |parser, is_symbol| {
            let name = parser.value_name()?;
            let is_symbol = *self.is_symbol.entry(name).or_insert(is_symbol);
            let positions = &mut self.positions[usize::from(is_symbol)];
            let next = positions.len();
            let make = if is_symbol { AffineExpr::symbol } else { AffineExpr::dim };
            Ok(make(parser.context(), *positions.entry(name).or_insert(next)))
        })?;
        self.results.push(result);
        Ok(())
    }

    /// Adds the values to `operands`, and returns the map.
    pub fn finish(self, parser: &mut OpParser<'a>, operands: OperandSlot) -> AffineMap {
        let map =
            AffineMap::new(parser.context(), self.positions[0].len(), self.positions[1].len(), &self.results);
        for positions in self.positions {
            let mut names: List<_> = positions.into_iter().collect();
            names.sort_by_key(|&(_, position)| position);
            names.into_iter().for_each(|(name, _)| parser.push_operand(operands, name));
        }
        map
    }
}

/// Writes some of a map's results, with `operands` in place of its inputs.
pub(super) fn print_results(
    printer: &mut OpPrinter<'_>,
    map: AffineMap,
    results: &[AffineExpr],
    operands: &[Value],
) {
    let (dims, symbols) = operands.split_at(map.dim_count(printer.ir()));
    printer.separated(results, |printer, &result| printer.affine_expr_over(result, dims, symbols));
}

/// The directive for `[%i + 1, symbol(%n)]`.
pub(super) struct Subscripts;

impl Subscripts {
    pub fn parse(
        parser: &mut OpParser<'_>,
        map: PropertySlot<AffineMap>,
        operands: OperandSlot,
    ) -> ParseResult {
        Self::parse_map(parser, operands).map(|parsed| parser.set(map, parsed))
    }

    pub fn parse_map(parser: &mut OpParser<'_>, operands: OperandSlot) -> ParseResult<AffineMap> {
        let mut reader = MapReader::default();
        parser.delimited(Token::LSquare, |parser| reader.result(parser))?;
        Ok(reader.finish(parser, operands))
    }

    pub fn print(printer: &mut OpPrinter<'_>, map: PropertySlot<AffineMap>, operands: OperandSlot) {
        if let Some(map) = printer.get(map) {
            Self::print_map(printer, map, &printer.operand_values(operands));
        }
    }

    pub fn print_map(printer: &mut OpPrinter<'_>, map: AffineMap, operands: &[Value]) {
        printer.write("[");
        print_results(printer, map, map.results(printer.ir()), operands);
        printer.write("]");
    }
}
