//! Transfers between buffers that run while the program goes on.

use irdl_ir::prelude::*;
use irdl_ir::{AwaitsTransfer, StartsTransfer, TransferTag};

use super::canonicalize;

/// Starts a transfer, whose end a `dma_wait` on the same tag awaits.
///
/// The ranks of the buffers decide which operand is which: see [`DmaStartOp::transfer`].
#[irdl_op(
    name = "memref.dma_start",
    implements(MemoryEffects, StartsTransfer),
    verify,
    parse,
    print,
    canonicalize(canonicalize::absorb_casts)
)]
pub struct DmaStartOp {
    /// The parts of the [`Transfer`], in order.
    arguments: Vec<Operand<AnyType>>,
}

/// One element of a buffer.
#[derive(Clone, Debug)]
pub struct Position {
    /// The buffer.
    pub memref: Value,
    /// One index for each dimension.
    pub indices: List<Value>,
}

/// The operands of a [`DmaStartOp`].
#[derive(Clone, Debug)]
pub struct Transfer {
    /// The first element to read.
    pub source: Position,
    /// The first element to write.
    pub target: Position,
    /// How many elements to move.
    pub element_count: Value,
    /// The element that signals the end.
    pub tag: Position,
    /// How far apart the runs of elements start, and how long each is.
    pub stride: Option<[Value; 2]>,
}

impl DmaStartOp {
    /// The operands by their meaning, or `None` if the op is not valid.
    pub fn transfer(self, ir: &Ir) -> Option<Transfer> {
        let rest = &mut self.arguments_uses(ir).values(ir);
        let source = take_position(ir, rest)?;
        let target = take_position(ir, rest)?;
        let element_count = take_index(ir, rest)?;
        let tag = take_position(ir, rest)?;
        let stride =
            if rest.len() == 2 { Some([take_index(ir, rest)?, take_index(ir, rest)?]) } else { None };
        rest.next().is_none().then_some(Transfer { source, target, element_count, tag, stride })
    }

    fn verify(self, ir: &Ir) -> Verified {
        ensure!(
            self.transfer(ir).is_some(),
            "needs a source, a target, a count and a tag, each memref with one index for each dimension, \
             and then two strides or none"
        );
        Ok(())
    }

    fn parse(parser: &mut OpParser<'_>) -> ParseResult {
        let mut is_memref = List::new();
        parser.separated(|parser| {
            let name = parser.value_name()?;
            parser.push_operand(Self::ARGUMENTS, name);
            is_memref.push(parser.at(Token::LSquare));
            if parser.at(Token::LSquare) {
                for index in parser.delimited(Token::LSquare, OpParser::value_name)? {
                    parser.push_operand(Self::ARGUMENTS, index);
                    is_memref.push(false);
                }
            }
            Ok(())
        })?;
        parser.attr_dict()?;
        parser.expect(Token::Colon)?;
        let location = parser.location();
        let memrefs = parser.types()?;
        if memrefs.len() != 3 || is_memref.iter().filter(|&&is_memref| is_memref).count() != 3 {
            return Err(
                Diagnostic::error("expected three indexed memrefs, and their three types").at(location)
            );
        }
        let mut memrefs = memrefs.into_iter();
        for is_memref in is_memref {
            let ty = if is_memref { memrefs.next() } else { None };
            parser.push_type(Self::ARGUMENTS.types(), ty.unwrap_or(Type::INDEX));
        }
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let Some(Transfer { source, target, element_count, tag, stride }) = self.transfer(printer.ir())
        else {
            return;
        };
        print_position(printer, " ", &source);
        print_position(printer, ", ", &target);
        printer.write(", ");
        printer.value(element_count);
        print_position(printer, ", ", &tag);
        if let Some(stride) = stride {
            printer.write(", ");
            printer.values(stride);
        }
        printer.attr_dict(Spelled::NONE);
        printer.write(" : ");
        printer.value_types([source.memref, target.memref, tag.memref]);
    }
}

fn take_index(ir: &Ir, rest: &mut impl Iterator<Item = Value>) -> Option<Value> {
    rest.next().filter(|value| value.ty(ir).is_index())
}

fn take_position(ir: &Ir, rest: &mut impl Iterator<Item = Value>) -> Option<Position> {
    let memref = rest.next()?;
    let rank = memref.ty(ir).cast::<MemRefType>(ir)?.rank(ir);
    Some(Position { memref, indices: (0..rank).map(|_| take_index(ir, rest)).collect::<Option<_>>()? })
}

fn print_position(printer: &mut OpPrinter<'_>, before: &str, position: &Position) {
    printer.write(before);
    printer.value(position.memref);
    printer.write("[");
    printer.values(position.indices.iter().copied());
    printer.write("]");
}

impl MemoryEffects for DmaStartOp {
    fn memory_effects(self, ir: &Ir) -> List<Effect> {
        let Some(Transfer { source, target, tag, .. }) = self.transfer(ir) else { return List::new() };
        List::from([
            Effect::on(EffectKind::Read, source.memref),
            Effect::on(EffectKind::Write, target.memref),
            Effect::on(EffectKind::Write, tag.memref),
        ])
    }
}

impl StartsTransfer for DmaStartOp {
    fn started_tag(self, ir: &Ir) -> Option<TransferTag> {
        let tag = self.transfer(ir)?.tag;
        Some(TransferTag { buffer: tag.memref, map: None, indices: tag.indices })
    }
}

/// Waits for the end of a transfer.
#[irdl_op(name = "memref.dma_wait", implements(MemoryEffects, AwaitsTransfer),
    require(count(tag_indices) == tag_mem_ref.rank()),
    canonicalize(canonicalize::absorb_casts),
    format($tag_mem_ref "[" $tag_indices "]" "," $num_elements attr-dict ":" type($tag_mem_ref)))]
pub struct DmaWaitOp {
    /// The buffer that holds the transfer's tag.
    tag_mem_ref: Operand<AnyRankedMemRef>,
    /// Where the tag is in it.
    tag_indices: Vec<Operand<Index>>,
    /// How many elements the transfer moves.
    num_elements: Operand<Index>,
}

impl MemoryEffects for DmaWaitOp {
    fn memory_effects(self, ir: &Ir) -> List<Effect> {
        wait_effects(self.tag_mem_ref(ir))
    }
}

impl AwaitsTransfer for DmaWaitOp {
    fn awaited_tag(self, ir: &Ir) -> TransferTag {
        TransferTag { buffer: self.tag_mem_ref(ir), map: None, indices: self.tag_indices(ir) }
    }
}

/// The effects of a wait on `tag`. The transfer touches its buffers until it ends, and a wait does not name them.
pub(crate) fn wait_effects(tag: Value) -> List<Effect> {
    List::from([
        Effect::on(EffectKind::Read, tag),
        Effect::anywhere(EffectKind::Read),
        Effect::anywhere(EffectKind::Write),
    ])
}
