//! The dialect's attributes.

use irdl_ir::prelude::*;

/// The kind of a loop. In a nest, the kinds come in this order.
#[irdl_attr(name = "memref_stream.iterator_type")]
pub enum IteratorType {
    /// Each iteration writes other elements.
    Parallel,
    /// The iterations accumulate into the same elements.
    Reduction,
    /// A parallel loop that is unrolled: the payload does all its iterations, the lanes, at once.
    Interleaved,
}

/// The order in which a stream visits the elements of a memref.
///
/// `#memref_stream.stride_pattern<ub = [4, 2], index_map = (i, j) -> (j, i)>`
#[irdl_attr(name = "memref_stream.stride_pattern", parse, print,
    require(count(ub) as bounds == index_map.dim_count(), index_map.symbol_count() == 0))]
pub struct StridePattern {
    /// The number of iterations of each loop, from the outermost.
    ub: Vec<IndexValue>,
    /// The map from the loops' indices to the element's.
    index_map: AffineMap,
}

impl StridePattern {
    fn parse(parser: &mut Parser<'_>) -> ParseResult<Self> {
        parser.angled(|parser| {
            parser.expect_keyword("ub")?;
            parser.expect(Token::Equal)?;
            let bounds = parser.delimited(Token::LSquare, Parser::integer)?;
            parser.expect(Token::Comma)?;
            parser.expect_keyword("index_map")?;
            parser.expect(Token::Equal)?;
            Self::try_new(parser.context(), bounds, parser.affine_map_body()?)
        })
    }

    fn print(self, printer: &mut Printer<'_>) {
        let cx = printer.context();
        printer.write("<ub = [");
        printer.separated(self.ub(cx), Printer::integer);
        printer.write("], index_map = ");
        printer.affine_map_body(self.index_map(cx));
        printer.write(">");
    }
}
