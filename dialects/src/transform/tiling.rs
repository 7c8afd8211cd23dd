//! The transforms that cut ops into tiles.
//!
//! A size in their lists is a number, or a handle to a payload op whose result gives it when the program runs.

use irdl_ir::prelude::*;

use super::{ConsumesFirstOperand, OpHandle};

/// Replaces each target with a nest of `scf.for` loops, whose body computes one tile.
#[irdl_op(name = "transform.structured.tile_using_for", traits(ConsumesFirstOperand), verify, format(
    $target "tile_sizes" custom<ScalableSizes>($dynamic_sizes, $static_sizes, $scalable_sizes)
    ("interchange" "=" $interchange^)? attr-dict ":" functional-type(operands, results)))]
pub struct TileUsingForOp {
    /// The ops to tile.
    target: Operand<OpHandle>,
    /// For each size that is no number, the op that computes it for each target.
    dynamic_sizes: Vec<Operand<OpHandle>>,
    /// The size of a tile in each loop. A loop with 0, or with no size, is not cut.
    #[irdl(default = List::new())]
    static_sizes: Option<Prop<DenseArray<i64>>>,
    /// The order of the new loops, from the outermost.
    #[irdl(default = List::new())]
    interchange: Option<Prop<DenseArray<i64>>>,
    /// Which sizes are multiplied by `vector.vscale`. They are written in brackets.
    #[irdl(default = List::new())]
    scalable_sizes: Option<Prop<DenseArray<bool>>>,
    /// The ops that compute a tile.
    #[irdl(printed = "tiled_linalg_op")]
    tiled_linalg_op: Res<OpHandle>,
    /// The loops, from the outermost.
    #[irdl(printed = "loops")]
    loops: Vec<Res<OpHandle>>,
}

impl TileUsingForOp {
    fn verify(self, ir: &Ir) -> Verified {
        let sizes = self.static_sizes(ir);
        verify_sizes(&sizes, self.dynamic_sizes(ir).len())?;
        let flag_count = self.scalable_sizes(ir).len();
        ensure!(flag_count == sizes.len(), "has {} sizes, but {flag_count} `scalable_sizes`", sizes.len());
        verify_order(&self.interchange(ir))?;
        verify_loop_count(cut_count(&sizes), self.loops(ir).len())
    }
}

/// Replaces each target with an `scf.forall`, whose body computes one tile.
#[irdl_op(name = "transform.structured.tile_using_forall", traits(ConsumesFirstOperand), verify, format(
    $target oilist(
        "num_threads" custom<PackedOrSizes>($packed_num_threads, $num_threads, $static_num_threads) |
        "tile_sizes" custom<PackedOrSizes>($packed_tile_sizes, $tile_sizes, $static_tile_sizes))
    (" " "(" "mapping" "=" $mapping^ ")")? attr-dict ":" functional-type(operands, results)))]
pub struct TileUsingForallOp {
    /// The ops to tile.
    target: Operand<OpHandle>,
    /// For each count that is no number, the op that computes it.
    num_threads: Vec<Operand<OpHandle>>,
    /// For each size that is no number, the op that computes it.
    tile_sizes: Vec<Operand<OpHandle>>,
    /// The ops that compute all the counts, written `*(%handle)`.
    packed_num_threads: Option<Operand<OpHandle>>,
    /// The ops that compute all the sizes.
    packed_tile_sizes: Option<Operand<OpHandle>>,
    /// How many tiles each loop is cut into. A loop with 0, or with no count, is not cut.
    #[irdl(default = List::new())]
    static_num_threads: Option<Prop<DenseArray<i64>>>,
    /// The size of a tile in each loop, if no counts are given.
    #[irdl(default = List::new())]
    static_tile_sizes: Option<Prop<DenseArray<i64>>>,
    /// The `mapping` of the new loop.
    mapping: Option<Prop<Vec<AnyAttr>>>,
    /// The ops that compute a tile.
    #[irdl(printed = "tiled_op")]
    tiled_op: Res<OpHandle>,
    /// The loops.
    #[irdl(printed = "forall_op")]
    forall_op: Res<OpHandle>,
}

impl TileUsingForallOp {
    fn verify(self, ir: &Ir) -> Verified {
        let counts = self.static_num_threads(ir);
        let sizes = self.static_tile_sizes(ir);
        verify_sizes(&counts, self.num_threads(ir).len())?;
        verify_sizes(&sizes, self.tile_sizes(ir).len())?;
        let packed_count = self.packed_num_threads(ir).into_iter().chain(self.packed_tile_sizes(ir)).count();
        let list_count = usize::from(!counts.is_empty()) + usize::from(!sizes.is_empty());
        ensure!(packed_count + list_count == 1, "needs either `num_threads` or `tile_sizes`");
        Ok(())
    }
}

/// Tiles each target, and computes the tiles of its operands in the same loops.
#[irdl_op(name = "transform.structured.fuse", traits(ConsumesFirstOperand), verify, format(
    $target oilist(
        "tile_sizes" custom<Sizes>($tile_sizes, $static_tile_sizes) |
        "interchange" custom<Sizes>($tile_interchange, $static_tile_interchange))
    attr-dict ":" functional-type(operands, results)))]
pub struct FuseOp {
    /// The ops to tile.
    target: Operand<OpHandle>,
    /// For each size that is no number, the op that computes it.
    tile_sizes: Vec<Operand<OpHandle>>,
    /// For each position in the order that is no number, the constant op that gives it.
    tile_interchange: Vec<Operand<OpHandle>>,
    /// The size of a tile in each loop. A loop with 0, or with no size, is not cut.
    #[irdl(default = List::new())]
    static_tile_sizes: Option<Prop<DenseArray<i64>>>,
    /// The order of the new loops, from the outermost.
    #[irdl(default = List::new())]
    static_tile_interchange: Option<Prop<DenseArray<i64>>>,
    /// Also fuses producers that stand behind a `tensor.extract_slice`.
    apply_cleanup: Flag,
    /// Makes one `scf.forall`, and no `scf.for`.
    use_forall: Flag,
    /// The ops that compute a tile of the targets.
    #[irdl(printed = "transformed")]
    transformed: Res<OpHandle>,
    /// The loops, from the outermost.
    #[irdl(printed = "loops")]
    loops: Vec<Res<OpHandle>>,
}

impl FuseOp {
    fn verify(self, ir: &Ir) -> Verified {
        let sizes = self.static_tile_sizes(ir);
        let order = self.static_tile_interchange(ir);
        verify_sizes(&sizes, self.tile_sizes(ir).len())?;
        verify_sizes(&order, self.tile_interchange(ir).len())?;
        verify_order(&order)?;
        verify_loop_count(if self.use_forall(ir) { 1 } else { cut_count(&sizes) }, self.loops(ir).len())
    }
}

fn verify_sizes(numbers: &[i64], handle_count: usize) -> Verified {
    if let Some(negative) = numbers.iter().find(|&&number| number < 0 && number != DYNAMIC) {
        bail!("cannot have the negative number {negative}");
    }
    let gap_count = numbers.iter().filter(|&&number| number == DYNAMIC).count();
    ensure!(
        gap_count == handle_count,
        "has a list with room for {gap_count} handles, but has {handle_count}"
    );
    Ok(())
}

fn verify_order(order: &[i64]) -> Verified {
    let mut is_listed = vec![false; order.len()];
    for &position in order.iter().filter(|&&position| position != DYNAMIC) {
        let place = usize::try_from(position).ok().and_then(|position| is_listed.get_mut(position));
        let is_new = place.is_some_and(|is_listed| !std::mem::replace(is_listed, true));
        ensure!(is_new, "needs an `interchange` that lists each of the first {} loops once", order.len());
    }
    Ok(())
}

fn cut_count(sizes: &[i64]) -> usize {
    sizes.iter().filter(|&&size| size != 0).count()
}

fn verify_loop_count(made: usize, handles: usize) -> Verified {
    ensure!(made == handles, "makes {made} loops, but has results for {handles}");
    Ok(())
}

type NumbersSlot = PropertySlot<DenseArray<i64>>;

/// `[4, %size]`.
struct Sizes;

impl Sizes {
    fn parse(parser: &mut OpParser<'_>, handles: OperandSlot, numbers: NumbersSlot) -> ParseResult {
        parser.expect(Token::LSquare)?;
        parser.mixed_list(handles, numbers)?;
        parser.expect(Token::RSquare)
    }

    fn print(printer: &mut OpPrinter<'_>, handles: OperandSlot, numbers: NumbersSlot) {
        printer.write("[");
        printer.mixed_list(handles, numbers);
        printer.write("]");
    }
}

/// `*(%all)`, or [`Sizes`].
struct PackedOrSizes;

impl PackedOrSizes {
    fn parse(
        parser: &mut OpParser<'_>,
        packed: OperandSlot,
        handles: OperandSlot,
        numbers: NumbersSlot,
    ) -> ParseResult {
        if !parser.eat(Token::Star) {
            return Sizes::parse(parser, handles, numbers);
        }
        parser.expect(Token::LParen)?;
        let name = parser.value_name()?;
        parser.push_operand(packed, name);
        parser.expect(Token::RParen)
    }

    fn print(printer: &mut OpPrinter<'_>, packed: OperandSlot, handles: OperandSlot, numbers: NumbersSlot) {
        if !printer.has_operands(packed) {
            return Sizes::print(printer, handles, numbers);
        }
        printer.write("*(");
        printer.operands(packed);
        printer.write(")");
    }
}

/// As [`Sizes`], with scalable ones in brackets of their own: `[4, [8]]`.
struct ScalableSizes;

impl ScalableSizes {
    fn parse(
        parser: &mut OpParser<'_>,
        handles: OperandSlot,
        numbers: NumbersSlot,
        flags: PropertySlot<DenseArray<bool>>,
    ) -> ParseResult {
        let items = parser.delimited(Token::LSquare, |parser| {
            let is_scalable = parser.eat(Token::LSquare);
            let mut number = DYNAMIC;
            if parser.at(Token::ValueId) {
                let name = parser.value_name()?;
                parser.push_operand(handles, name);
            } else {
                number = parser.integer()?;
            }
            if is_scalable {
                parser.expect(Token::RSquare)?;
            }
            Ok((number, is_scalable))
        })?;
        let (sizes, are_scalable): (List<i64>, List<bool>) = items.into_iter().unzip();
        parser.set(numbers, sizes);
        parser.set(flags, are_scalable);
        Ok(())
    }

    fn print(
        printer: &mut OpPrinter<'_>,
        handles: OperandSlot,
        numbers: NumbersSlot,
        flags: PropertySlot<DenseArray<bool>>,
    ) {
        let sizes = Mixed::join(&printer.get(numbers).unwrap_or_default(), &printer.operand_values(handles));
        let are_scalable = printer.get(flags).unwrap_or_default();
        printer.write("[");
        printer.separated(sizes.into_iter().zip(are_scalable), |printer, (size, is_scalable)| {
            printer.write(if is_scalable { "[" } else { "" });
            match size {
                Mixed::Static(number) => printer.integer(number),
                Mixed::Dynamic(handle) => printer.value(handle),
            }
            printer.write(if is_scalable { "]" } else { "" });
        });
        printer.write("]");
    }
}
