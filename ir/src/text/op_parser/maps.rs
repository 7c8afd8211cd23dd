//! The two ways to write an affine map's operands: after it, as `(%d)[%s]`, or inside it, as `[%d + symbol(%s)]`.

use foldhash::HashMap;

use super::{OpParser, ValueName};
use crate::context::{AffineExpr, AffineMap, Context, Diagnostic, IntegerSet};
use crate::definition::constraints::{Constraint, Subject};
use crate::definition::{OperandSlot, PropertySlot};
use crate::support::List;
use crate::text::{ParseResult, Token};

/// An affine map or an integer set.
#[diagnostic::on_unimplemented(
    message = "this directive takes an `AffineMap` or an `IntegerSet`, not `{Self}`"
)]
pub trait HasInputs {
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

impl OpParser<'_> {
    /// Reads the `(%dims)[%symbols]` after a map or a set that has been read. Unless `is_strict`, the text may divide the
    /// operands otherwise than the map does.
    pub fn map_inputs<C: Constraint<Subject: Subject<Value: HasInputs>>>(
        &mut self,
        map: PropertySlot<C>,
        operands: OperandSlot,
        is_strict: bool,
    ) -> ParseResult {
        let given_dims = self.enclosed_operands(Token::LParen, operands)?;
        let given_symbols =
            if self.at(Token::LSquare) { self.enclosed_operands(Token::LSquare, operands)? } else { 0 };
        match self.get(map).map(|map| map.input_counts(self.context())) {
            Some((dims, symbols)) if is_strict && (dims, symbols) != (given_dims, given_symbols) => {
                let message = format!(
                    "expected {dims} dimensions and {symbols} symbols, found {given_dims} and {given_symbols}"
                );
                Err(Diagnostic::error(message).at(self.op_location()))
            }
            _ => Ok(()),
        }
    }

    /// Reads operands in brackets, and returns their number.
    fn enclosed_operands(&mut self, open: Token, operands: OperandSlot) -> ParseResult<usize> {
        let names = self.delimited(open, Self::value_name)?;
        names.iter().for_each(|&name| self.push_operand(operands, name));
        Ok(names.len())
    }

    /// Reads `[%i + 1, symbol(%n)]`, adds the values to `operands`, and returns the map from them to the subscripts.
    pub fn subscripts(&mut self, operands: OperandSlot) -> ParseResult<AffineMap> {
        let mut reader = AffineMapReader::default();
        self.delimited(Token::LSquare, |parser| reader.result(parser))?;
        Ok(reader.finish(self, operands))
    }
}

/// Builds a map from expressions over values, such as `%i + symbol(%n)`.
#[derive(Default)]
pub struct AffineMapReader<'a> {
    /// The position of each value among the dimensions, and among the symbols.
    positions: [HashMap<ValueName<'a>, usize>; 2],
    /// Whether a value is a symbol. Its first use in a group decides.
    is_symbol: HashMap<ValueName<'a>, bool>,
    results: List<AffineExpr>,
}

impl<'a> AffineMapReader<'a> {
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

crate::support::brief_debug!(AffineMapReader<'_>);
