//! Reads ops, blocks and regions.

use super::cursor::Cursor;
use super::entries::{EntryReader, too_deep};
use super::properties::{Fields, OpKind};
use super::tables::Tables;
use super::values::{Scope, Values};
use crate::bytecode::format::{has, section, since};
use crate::context::{DictionaryAttr, Location, LocationAttr, Type};
use crate::definition::OpDefinition;
use crate::rewrite::draft::fill_defaults;
use crate::storage::{Block, Ir, Op, OpParts, Region, UnitId};
use crate::support::{List, limits};
use crate::text::ParseResult;

pub(super) struct OpReader<'r, 'a> {
    ir: &'r mut Ir,
    reader: EntryReader<'r, 'a>,
    /// For each op name, filled at its first use.
    kinds: Vec<Option<OpKind>>,
    fields: Fields,
    values: Values<'a>,
    scope: Scope,
    depth: usize,
    /// How many more regions, blocks and values may be announced. They are made before they are read, and each takes
    /// a byte at least.
    room: u64,
    /// For the large function that is being read, the offset from which on its size can be foreseen.
    sample_end: Option<(UnitId, usize)>,
}

/// A function of at least this many bytes gets room for all its ops once a sample of them has been read.
const LARGE_BYTES: usize = 32 << 10;
/// How many such samples make up the function.
const SAMPLE_COUNT: usize = 16;

/// The regions of an op, which are still empty.
struct Inside {
    regions: List<Region>,
    unit: UnitId,
    restarts_numbering: bool,
}

impl<'r, 'a> OpReader<'r, 'a> {
    pub fn new(ir: &'r mut Ir, tables: &'r mut Tables<'a>, cursor: Cursor<'a>, unit: UnitId) -> Self {
        Self {
            ir,
            kinds: tables.op_names.iter().map(|_| None).collect(),
            reader: EntryReader { tables, cursor },
            fields: Fields { properties: Vec::new(), attributes: DictionaryAttr::EMPTY },
            values: Values::default(),
            scope: Scope { unit, base: 0, first_visible: 0, next: 0 },
            depth: 0,
            room: cursor.rest().len() as u64,
            sample_end: None,
        }
    }

    /// Reads the whole section into a new region of one block.
    pub fn top_level(mut self) -> ParseResult<(Region, Block)> {
        let region = self.ir.create_region(self.scope.unit);
        let block = self.append_block(region);
        self.block(block, &[])?;
        self.reader.cursor.expect_end("the ops")?;
        self.values.apply_orders(self.ir)?;
        Ok((region, block))
    }

    fn append_block(&mut self, region: Region) -> Block {
        let block = self.ir.create_detached_block(self.scope.unit);
        self.ir.link_block(block, region, None);
        block
    }

    fn announce(&mut self, count: u64, what: &str) -> ParseResult<usize> {
        let room = self.room.checked_sub(count);
        self.room =
            room.ok_or_else(|| self.reader.error(format!("the file is too short for {count} more {what}")))?;
        Ok(count as usize)
    }

    fn region(&mut self, region: Region) -> ParseResult {
        let block_count = self.reader.number()?;
        if block_count == 0 {
            return Ok(());
        }
        let blocks: List<Block> =
            (0..self.announce(block_count, "blocks")?).map(|_| self.append_block(region)).collect();
        let value_count = self.reader.number()?;
        let first = self.values.slots.len();
        let end = first + self.announce(value_count, "values")?;
        self.values.slots.resize(end, None);
        self.scope.next = first;
        for &block in &blocks {
            self.block(block, &blocks)?;
        }
        if self.scope.next != end {
            return Err(self.reader.error("the region defines fewer values than it announced"));
        }
        self.values.slots.truncate(first);
        Ok(())
    }

    fn block(&mut self, block: Block, siblings: &[Block]) -> ParseResult {
        let (op_count, has_arguments) = self.reader.cursor.flagged()?;
        if has_arguments {
            self.arguments(block)?;
        }
        for _ in 0..op_count {
            let (op, inside) = self.op(siblings)?;
            self.ir.link_op(op, block, None);
            if let Some(inside) = inside {
                self.regions(&inside)?;
            }
            self.reserve_after_sample();
        }
        Ok(())
    }

    /// Takes the rest of a large function to be like its start, so that its arenas need not be copied as they grow.
    #[inline]
    fn reserve_after_sample(&mut self) {
        let rest = self.reader.cursor.range();
        let is_reached =
            |&mut (unit, end): &mut (UnitId, usize)| unit == self.scope.unit && end <= rest.start;
        if let Some((unit, _)) = self.sample_end.take_if(is_reached) {
            let expected = self.ir.unit_size(unit).times(SAMPLE_COUNT + SAMPLE_COUNT / 8);
            self.ir.reserve_like(unit, expected.at_most(rest.len()));
        }
    }

    fn arguments(&mut self, block: Block) -> ParseResult {
        let version = self.reader.tables.version;
        let mut arguments = List::new();
        for _ in 0..self.reader.cursor.count()? {
            let (ty, has_location) = if version >= since::OPTIONAL_ARGUMENT_LOCATIONS {
                self.reader.cursor.flagged()?
            } else {
                (self.reader.number()?, true)
            };
            let ty = self.reader.entry(ty)?;
            let location = if has_location { self.location()? } else { Location::UNKNOWN };
            let argument = self.ir.push_argument(block, ty, location);
            self.values.define(self.ir, &mut self.scope, argument, &self.reader.cursor)?;
            arguments.push(argument);
        }
        if version >= since::USE_ORDERS && self.reader.byte()? != 0 {
            for (index, order) in Values::read_orders(arguments.len(), &mut self.reader.cursor)? {
                self.values.orders.push((arguments[index], order));
            }
        }
        Ok(())
    }

    fn location(&mut self) -> ParseResult<Location> {
        self.reader.attribute::<LocationAttr>().map(Location::from)
    }

    /// Reads all of an op but the contents of its regions.
    fn op(&mut self, blocks: &[Block]) -> ParseResult<(Op, Option<Inside>)> {
        let name = self.reader.cursor.index(self.kinds.len(), "op name")?;
        let parts = self.reader.byte()?;
        let has = |part: u8| parts & part != 0;
        let location = self.location()?;
        let definition = self.read_fields(name, parts)?;
        let types = if has(has::RESULTS) { self.reader.list(EntryReader::ty::<Type>)? } else { List::new() };
        let mut operands = List::new();
        if has(has::OPERANDS) {
            for _ in 0..self.reader.cursor.count()? {
                operands.push(self.values.operand(self.ir, &self.scope, &mut self.reader.cursor)?);
            }
        }
        let mut successors = List::new();
        if has(has::SUCCESSORS) {
            successors =
                self.reader.list(|reader| Ok(blocks[reader.cursor.index(blocks.len(), "block")?]))?;
        }
        let mut orders = Vec::new();
        if has(has::USE_ORDERS) && self.reader.tables.version >= since::USE_ORDERS {
            orders = Values::read_orders(types.len(), &mut self.reader.cursor)?;
        }
        let inside = if has(has::REGIONS) { self.empty_regions(definition)? } else { None };
        let op = self.ir.create_op(
            self.scope.unit,
            OpParts {
                definition,
                location,
                operands: &operands,
                properties: &self.fields.properties,
                attributes: self.fields.attributes,
                regions: inside.as_ref().map_or(&[], |inside| &inside.regions),
                successors: &successors,
            },
        );
        self.ir.create_results(op, &types);
        for index in 0..types.len() {
            let result = op.result_at(self.ir, index);
            self.values.define(self.ir, &mut self.scope, result, &self.reader.cursor)?;
        }
        for (index, order) in orders {
            self.values.orders.push((op.result_at(self.ir, index), order));
        }
        Ok((op, inside))
    }

    /// Reads the attributes and properties of an op into `self.fields`.
    fn read_fields(&mut self, name: usize, parts: u8) -> ParseResult<&'static OpDefinition> {
        let reader = &mut self.reader;
        let cx = reader.context();
        let kind = match &mut self.kinds[name] {
            Some(kind) => kind,
            unknown => unknown.insert(reader.op_kind(reader.tables.op_names[name])?),
        };
        if !kind.definition.is_registered() {
            reader.tables.budget.expand(kind.name.as_bytes(cx).len() as u64, &reader.cursor)?;
        }
        let dictionary =
            if parts & has::ATTRIBUTES != 0 { reader.attribute()? } else { DictionaryAttr::EMPTY };
        self.fields.restart(cx, kind, dictionary);
        if parts & has::PROPERTIES != 0 {
            let index = reader.cursor.index(reader.tables.properties.len(), "set of properties")?;
            let cursor = reader.tables.properties[index];
            EntryReader { tables: reader.tables, cursor }.properties(kind, &mut self.fields)?;
        }
        fill_defaults(cx, kind.definition, &mut self.fields.properties);
        Ok(kind.definition)
    }

    fn empty_regions(&mut self, definition: &OpDefinition) -> ParseResult<Option<Inside>> {
        let (count, restarts_numbering) = self.reader.cursor.flagged()?;
        if self.announce(count, "regions")? == 0 {
            return Ok(None);
        }
        if !self.ir.has_room_for_unit() {
            return Err(self.reader.cursor.past_limit("there are too many functions and modules for one IR"));
        }
        let unit = self.ir.unit_for_regions(definition, self.scope.unit);
        let regions = (0..count).map(|_| self.ir.create_region(unit)).collect();
        Ok(Some(Inside { regions, unit, restarts_numbering }))
    }

    fn regions(&mut self, inside: &Inside) -> ParseResult {
        // The module around a text's ops does not count towards its nesting.
        if self.depth > limits::NESTING {
            return Err(too_deep(&self.reader.cursor));
        }
        let outer = self.scope;
        if inside.unit != outer.unit {
            self.scope.unit = inside.unit;
            self.scope.first_visible = self.values.slots.len();
        }
        let mut after_section = None;
        if inside.restarts_numbering {
            self.scope.base = self.values.slots.len();
            if self.reader.tables.version >= since::NESTED_SECTIONS {
                let contents = self.reader.cursor.nested_section(section::OPS)?;
                let bytes = contents.range();
                if inside.unit != outer.unit && bytes.len() >= LARGE_BYTES {
                    self.sample_end = Some((inside.unit, bytes.start + bytes.len() / SAMPLE_COUNT));
                }
                after_section = Some(std::mem::replace(&mut self.reader.cursor, contents));
            }
        }
        self.depth += 1;
        for &region in &inside.regions {
            self.region(region)?;
        }
        self.depth -= 1;
        if let Some(after) = after_section {
            self.reader.cursor.expect_end("the regions of an op")?;
            self.reader.cursor = after;
        }
        self.scope = outer;
        Ok(())
    }
}
