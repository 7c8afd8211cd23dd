//! Copying between memrefs in the background.
//!
//! MLIR gives these ops one flat list of operands, which their maps divide, and keeps the maps as plain
//! attributes. They do the same here, so that the generic form is shared.

use irdl_ir::prelude::*;
use irdl_ir::{AwaitsTransfer, StartsTransfer, TransferTag};

use super::canonicalize::memory;
use super::role::verify_inputs;

/// One element of a memref, as a DMA op names it.
#[derive(Clone, Debug)]
pub struct DmaPlace {
    /// The memref.
    pub memref: Value,
    /// The subscripts.
    pub map: AffineMap,
    /// The dimensions and symbols of `map`.
    pub indices: Uses,
}

impl DmaPlace {
    fn into_tag(self, ir: &Ir) -> TransferTag {
        TransferTag { buffer: self.memref, map: Some(self.map), indices: self.indices.values(ir).collect() }
    }
}

/// The names of an op's maps, in the order of their operands.
#[derive(Clone, Copy)]
struct Layout<const N: usize>([&'static str; N]);

const START: Layout<3> = Layout(["src_map", "dst_map", "tag_map"]);
const WAIT: Layout<1> = Layout(["tag_map"]);

impl<const N: usize> Layout<N> {
    /// The places, and the operands after them.
    fn divide(self, op: Op, ir: &Ir) -> Result<(List<DmaPlace>, Uses), Diagnostic> {
        let mut places = List::new();
        let mut start = 0;
        for name in self.0 {
            let Some(map) = op.attribute(ir, name).and_then(|map| map.cast::<AffineMap>(ir)) else {
                bail!("needs an affine map as its attribute `{name}`");
            };
            let end = start + 1 + map.input_count(ir);
            ensure!(end <= op.operand_count(ir), "has too few operands for `{name}`");
            places.push(DmaPlace {
                memref: op.operand(ir, start),
                map,
                indices: Uses::new(op, start + 1..end),
            });
            start = end;
        }
        Ok((places, Uses::new(op, start..op.operand_count(ir))))
    }

    fn divide_verified(self, op: Op, ir: &Ir) -> (List<DmaPlace>, Uses) {
        self.divide(op, ir).expect("the verifier has divided the operands")
    }

    /// Checks the places, and returns how many counts follow them.
    fn verify(self, op: Op, ir: &Ir) -> Result<usize, Diagnostic> {
        let (places, counts) = self.divide(op, ir)?;
        for DmaPlace { memref, map, indices } in places {
            let ty = memref.ty(ir);
            ensure!(ty.is::<MemRefType>(ir), "needs a ranked memref, but has {}", ty.display(ir));
            verify_inputs(ir, indices, map.input_count(ir), 0)?;
        }
        ensure!(counts.clone().values(ir).all(|count| count.ty(ir).is_index()), "needs counts of type index");
        Ok(counts.len())
    }

    fn parse(self, parser: &mut OpParser<'_>, operands: OperandSlot) -> ParseResult {
        let cx = parser.context();
        let mut maps = List::new();
        for _ in self.0 {
            let memref = parser.value_name()?;
            parser.push_operand(operands, memref);
            maps.push(parser.subscripts(operands)?);
            parser.expect(Token::Comma)?;
        }
        let mut counts = List::from([parser.value_name()?]);
        if parser.eat(Token::Comma) {
            counts.extend(parser.value_names()?);
        }
        counts.iter().for_each(|&count| parser.push_operand(operands, count));
        let entries = self.0.iter().zip(&maps).map(|(name, &map)| (StringAttr::new(cx, name), map.into()));
        parser.add_attributes(DictionaryAttr::new(cx, entries))?;
        parser.attr_dict()?;
        for (position, map) in maps.into_iter().enumerate() {
            parser.expect(if position == 0 { Token::Colon } else { Token::Comma })?;
            let ty = parser.ty()?;
            parser.push_type(operands.types(), ty);
            (0..map.input_count(cx)).for_each(|_| parser.push_type(operands.types(), Type::INDEX));
        }
        counts.iter().for_each(|_| parser.push_type(operands.types(), Type::INDEX));
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let op = printer.op();
        let ir = printer.ir();
        let (places, counts) = self.divide_verified(op, ir);
        printer.write(" ");
        for place in &places {
            printer.value(place.memref);
            printer.subscripts(place.map, &place.indices.clone().values(ir).collect::<List<_>>());
            printer.write(", ");
        }
        printer.values(counts.values(ir));
        let others = self.0.iter().fold(op.attributes(ir), |others, name| others.without(ir, name));
        if !others.is_empty(ir) {
            printer.write(" ");
            printer.dictionary(others);
        }
        printer.write(" : ");
        printer.value_types(places.iter().map(|place| place.memref));
    }
}

/// Starts a copy, and returns at once.
///
/// `affine.dma_start %source[%i], %target[%j], %tag[0], %count : memref<...>, memref<...>, memref<...>`
#[irdl_op(
    name = "affine.dma_start",
    canonicalize(memory::look_through_casts),
    implements(MemoryEffects, StartsTransfer),
    parse,
    print,
    verify
)]
pub struct DmaStartOp {
    /// The source, the target and the tag, each with its indices; the number of elements; and optionally a
    /// stride with the number of elements in each.
    inputs: Vec<Operand<AnyType>>,
}

impl DmaStartOp {
    /// The first element to read.
    pub fn source(self, ir: &Ir) -> DmaPlace {
        START.divide_verified(*self, ir).0.remove(0)
    }

    /// The first element to write.
    pub fn target(self, ir: &Ir) -> DmaPlace {
        START.divide_verified(*self, ir).0.remove(1)
    }

    /// The element through which the end of the copy is signalled.
    pub fn tag(self, ir: &Ir) -> DmaPlace {
        START.divide_verified(*self, ir).0.remove(2)
    }

    /// The number of elements and, if the copy has one, the stride and the number of elements in each.
    pub fn counts(self, ir: &Ir) -> List<Value> {
        START.divide_verified(*self, ir).1.values(ir).collect()
    }

    fn verify(self, ir: &Ir) -> Verified {
        let count = START.verify(*self, ir)?;
        ensure!(
            count == 1 || count == 3,
            "needs 1 operand after its tag, or 3 with a stride, but has {count}"
        );
        Ok(())
    }

    fn parse(parser: &mut OpParser<'_>) -> ParseResult {
        START.parse(parser, Self::INPUTS)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        START.print(printer);
    }
}

impl MemoryEffects for DmaStartOp {
    fn memory_effects(self, ir: &Ir) -> List<Effect> {
        let places = START.divide_verified(*self, ir).0;
        let kinds = [EffectKind::Read, EffectKind::Write, EffectKind::Write];
        kinds.into_iter().zip(places).map(|(kind, place)| Effect::on(kind, place.memref)).collect()
    }
}

impl StartsTransfer for DmaStartOp {
    fn started_tag(self, ir: &Ir) -> Option<TransferTag> {
        Some(self.tag(ir).into_tag(ir))
    }
}

/// Waits until the copy with a given tag has ended.
///
/// `affine.dma_wait %tag[0], %count : memref<...>`
#[irdl_op(
    name = "affine.dma_wait",
    implements(MemoryEffects, AwaitsTransfer),
    canonicalize(memory::look_through_casts),
    parse,
    print,
    verify
)]
pub struct DmaWaitOp {
    /// The tag with its indices, and the number of elements.
    inputs: Vec<Operand<AnyType>>,
}

impl DmaWaitOp {
    /// The element through which the end of the copy is signalled.
    pub fn tag(self, ir: &Ir) -> DmaPlace {
        WAIT.divide_verified(*self, ir).0.remove(0)
    }

    fn verify(self, ir: &Ir) -> Verified {
        let count = WAIT.verify(*self, ir)?;
        ensure!(count == 1, "needs 1 operand after its tag, but has {count}");
        Ok(())
    }

    fn parse(parser: &mut OpParser<'_>) -> ParseResult {
        WAIT.parse(parser, Self::INPUTS)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        WAIT.print(printer);
    }
}

impl MemoryEffects for DmaWaitOp {
    fn memory_effects(self, ir: &Ir) -> List<Effect> {
        // Another op's verifier may ask before this op is verified.
        let tag = self.inputs(ir).first().copied();
        tag.map(crate::memref::wait_effects).unwrap_or_default()
    }
}

impl AwaitsTransfer for DmaWaitOp {
    fn awaited_tag(self, ir: &Ir) -> TransferTag {
        self.tag(ir).into_tag(ir)
    }
}
