//! Reads affine expressions, maps and sets.

use foldhash::HashMap;

use super::{ParseResult, Parser, shortened};
use crate::context::{AffineConstraint, AffineExpr, AffineMap, Context, DiagnosticKind, IntegerSet};
use crate::support::limits;
use crate::text::Token;

/// Reads an operand that is not a number, a negation or a parenthesis.
type Leaf<'l, 'a> = &'l mut dyn FnMut(&mut Parser<'a>) -> ParseResult<AffineExpr>;

/// The dimensions and symbols that a map or set declares.
struct Inputs<'a> {
    by_name: HashMap<&'a str, AffineExpr>,
    dim_count: usize,
    symbol_count: usize,
}

impl<'a> Parser<'a> {
    /// Reads `(d0)[s0] -> (d0 + s0)`.
    pub fn affine_map_body(&mut self) -> ParseResult<AffineMap> {
        let inputs = self.affine_inputs()?;
        self.expect(Token::Arrow)?;
        let results = self.delimited(Token::LParen, |parser| parser.affine_expr_over(&inputs))?;
        Ok(AffineMap::new(self.cx, inputs.dim_count, inputs.symbol_count, &results))
    }

    /// Reads `(d0)[s0] : (d0 - s0 >= 0)`.
    pub fn integer_set_body(&mut self) -> ParseResult<IntegerSet> {
        let inputs = self.affine_inputs()?;
        self.expect(Token::Colon)?;
        let constraints = self.delimited(Token::LParen, |parser| parser.affine_constraint(&inputs))?;
        Ok(IntegerSet::new(self.cx, inputs.dim_count, inputs.symbol_count, &constraints))
    }

    /// Reads an expression whose leaves are `%value` or `symbol(%value)`.
    ///
    /// `value` is called at each value, with whether it is a symbol, and consumes it.
    pub fn affine_expr_with(
        &mut self,
        value: &mut dyn FnMut(&mut Parser<'a>, bool) -> ParseResult<AffineExpr>,
    ) -> ParseResult<AffineExpr> {
        self.affine_sum(&mut |parser| {
            let is_symbol = parser.eat_keyword("symbol");
            if is_symbol {
                parser.expect(Token::LParen)?;
            }
            if !parser.at(Token::ValueId) {
                return Err(parser.expected(if is_symbol {
                    Token::ValueId.description()
                } else {
                    "an affine expression"
                }));
            }
            let expr = value(parser, is_symbol)?;
            if is_symbol {
                parser.expect(Token::RParen)?;
            }
            Ok(expr)
        })
    }

    fn affine_inputs(&mut self) -> ParseResult<Inputs<'a>> {
        let mut by_name = HashMap::default();
        let dim_count = self.declare_inputs(Token::LParen, AffineExpr::dim, &mut by_name)?;
        let mut symbol_count = 0;
        if self.at(Token::LSquare) {
            symbol_count = self.declare_inputs(Token::LSquare, AffineExpr::symbol, &mut by_name)?;
        }
        Ok(Inputs { by_name, dim_count, symbol_count })
    }

    /// Reads a list of names for dimensions or for symbols, and returns how many there are.
    fn declare_inputs(
        &mut self,
        open: Token,
        make: fn(&Context, usize) -> AffineExpr,
        by_name: &mut HashMap<&'a str, AffineExpr>,
    ) -> ParseResult<usize> {
        let mut count = 0;
        self.delimited(open, |parser| {
            let start = parser.next.start;
            let name = parser.keyword()?;
            if by_name.insert(name, make(parser.cx, count)).is_some() {
                return Err(
                    parser.error_at(start, format!("redefinition of identifier `{}`", shortened(name)))
                );
            }
            count += 1;
            Ok(())
        })?;
        Ok(count)
    }

    fn affine_expr_over(&mut self, inputs: &Inputs<'a>) -> ParseResult<AffineExpr> {
        self.affine_sum(&mut |parser| {
            if !parser.at(Token::BareId) {
                return Err(parser.expected("an affine expression"));
            }
            let name = parser.spelling();
            let undeclared = || parser.error(format!("use of undeclared identifier `{}`", shortened(name)));
            let expr = *inputs.by_name.get(name).ok_or_else(undeclared)?;
            parser.bump();
            Ok(expr)
        })
    }

    fn affine_constraint(&mut self, inputs: &Inputs<'a>) -> ParseResult<AffineConstraint> {
        let left = self.affine_expr_over(inputs)?;
        let relation = self.peek();
        let is_relation = matches!(relation, Token::Greater | Token::Less | Token::Equal);
        // `>=`, `<=` and `==` are two tokens each.
        if !(is_relation && self.eat(relation) && self.eat(Token::Equal)) {
            return Err(self.expected("`==`, `>=` or `<=`"));
        }
        let right = self.affine_expr_over(inputs)?;
        let expr = if relation == Token::Less { right.sub(self.cx, left) } else { left.sub(self.cx, right) };
        Ok(AffineConstraint { expr: self.within_affine_limits(expr)?, is_equality: relation == Token::Equal })
    }

    fn within_affine_limits(&self, expr: AffineExpr) -> ParseResult<AffineExpr> {
        let node = expr.node(self.cx);
        let depth = limits::AFFINE_DEPTH;
        let size = limits::AFFINE_SIZE;
        if node.depth as usize > depth || node.size as usize > size {
            return Err(self
                .error(format!("the affine expression exceeds the limit of {depth} levels or {size} nodes"))
                .with_kind(DiagnosticKind::Limit));
        }
        Ok(expr)
    }

    fn affine_sum(&mut self, leaf: Leaf<'_, 'a>) -> ParseResult<AffineExpr> {
        let mut sum = self.affine_product(leaf)?;
        loop {
            let operation = match self.peek() {
                Token::Plus => AffineExpr::add,
                Token::Minus => AffineExpr::sub,
                _ => return Ok(sum),
            };
            self.bump();
            let term = self.affine_product(leaf)?;
            sum = self.within_affine_limits(operation(sum, self.cx, term))?;
        }
    }

    fn affine_product(&mut self, leaf: Leaf<'_, 'a>) -> ParseResult<AffineExpr> {
        let cx = self.cx;
        let mut product = self.affine_operand(leaf)?;
        loop {
            let start = self.next.start;
            let operator = self.spelling();
            let operation = match operator {
                "*" => AffineExpr::mul,
                "floordiv" => AffineExpr::floor_div,
                "ceildiv" => AffineExpr::ceil_div,
                "mod" => AffineExpr::modulo,
                _ => return self.within_affine_limits(product),
            };
            self.bump();
            let right = self.affine_operand(leaf)?;
            if !(right.is_symbolic(cx) || (operator == "*" && product.is_symbolic(cx))) {
                let which = if operator == "*" { "one" } else { "the right" };
                let message = format!(
                    "non-affine expression: {which} operand of `{operator}` must be constant or symbolic"
                );
                return Err(self.error_at(start, message));
            }
            product = self.within_affine_limits(operation(product, cx, right))?;
        }
    }

    fn affine_operand(&mut self, leaf: Leaf<'_, 'a>) -> ParseResult<AffineExpr> {
        match self.peek() {
            Token::Integer => Ok(AffineExpr::constant(self.cx, self.integer()?)),
            Token::Minus => self.nested(|parser| {
                parser.bump();
                Ok(parser.affine_operand(leaf)?.neg(parser.cx))
            }),
            Token::LParen => self.nested(|parser| {
                parser.bump();
                let expr = parser.affine_sum(leaf)?;
                parser.expect(Token::RParen)?;
                Ok(expr)
            }),
            _ => leaf(self),
        }
    }
}
