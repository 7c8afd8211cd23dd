//! Writes ops, blocks and regions. `read::values` describes the numbers of values and the order of their uses.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::buffer::Buffer;
use super::properties::OpKind;
use super::tables::Tables;
use crate::bytecode::format::{has, section, since};
use crate::context::{Attribute, Diagnostic, DiagnosticKind, DictionaryAttr, Location, LocationAttr};
use crate::definition::{OpDefinition, Verified};
use crate::storage::{Block, Ir, Op, Region, SideTable, Use, Value};
use crate::support::limits;

struct OpWriter<'w, 'a> {
    ir: &'a Ir,
    tables: &'w mut Tables<'a>,
    buffer: Buffer<'a>,
    /// The properties of the op that is being written.
    properties: Buffer<'a>,
    /// By the definition, and for an unregistered op also by its name.
    kinds: HashMap<(*const OpDefinition, Option<Attribute>), OpKind>,
    /// Each op's position in the file.
    ops: SideTable<Op, u32>,
    values: SideTable<Value, u32>,
    blocks: SideTable<Block, u32>,
    next_value: u32,
    depth: usize,
}

/// The position of a value among its op's results or its block's arguments, and the place of each use in its list.
type UseOrder = (usize, Vec<usize>);

/// Returns the section of ops.
pub(super) fn write_ops<'a>(ir: &'a Ir, root: Op, tables: &mut Tables<'a>) -> Result<Buffer<'a>, Diagnostic> {
    let mut writer = OpWriter {
        ir,
        tables,
        buffer: Buffer::default(),
        properties: Buffer::default(),
        kinds: HashMap::default(),
        ops: SideTable::new(),
        values: SideTable::new(),
        blocks: SideTable::new(),
        next_value: 0,
        depth: 0,
    };
    let mut op_count = 0;
    for op in root.walk::<Op>(ir) {
        writer.ops.insert(op, op_count);
        op_count += 1;
    }
    // Most attributes are locations, of which most ops have their own.
    writer.tables.attributes.reserve(op_count as usize);
    // The top level is a block of one op and no arguments.
    writer.buffer.flagged(1, false);
    writer.op(root)?;
    Ok(writer.buffer)
}

impl OpWriter<'_, '_> {
    fn op(&mut self, op: Op) -> Verified {
        let ir = self.ir;
        let definition = op.definition(ir);
        let unregistered_name = if definition.is_registered() { None } else { op.properties(ir)[0] };
        let kind = self
            .kinds
            .entry((definition, unregistered_name))
            .or_insert_with(|| OpKind::new(ir, op, self.tables));
        self.properties.bytes.clear();
        let attributes = kind.write_properties(ir, op, self.tables, &mut self.properties)?;
        self.buffer.size(kind.name);
        let parts_offset = self.buffer.bytes.len();
        let mut parts = 0;
        self.buffer.byte(parts);
        self.location(op.location(ir));
        if attributes != DictionaryAttr::EMPTY {
            parts |= has::ATTRIBUTES;
            self.buffer.size(self.tables.attributes.position(&attributes.0));
        }
        if !self.properties.bytes.is_empty() {
            parts |= has::PROPERTIES;
            self.buffer.size(self.tables.properties.position(&self.properties.bytes[..]));
        }
        if op.result_count(ir) > 0 {
            parts |= has::RESULTS;
            self.buffer.size(op.result_count(ir));
            op.result_types(ir).for_each(|ty| self.buffer.size(self.tables.types.position(&ty)));
        }
        let outside = |what| op.error(ir, format!("uses a {what} from outside the op that is being written"));
        if op.operand_count(ir) > 0 {
            parts |= has::OPERANDS;
            self.buffer.size(op.operand_count(ir));
            for value in op.operands(ir) {
                self.buffer.size(*self.values.get(value).ok_or_else(|| outside("value"))? as usize);
            }
        }
        if op.successors(ir).len() > 0 {
            parts |= has::SUCCESSORS;
            self.buffer.size(op.successors(ir).len());
            for block in op.successors(ir) {
                self.buffer.size(*self.blocks.get(block).ok_or_else(|| outside("block"))? as usize);
            }
        }
        let orders = self.use_orders(op.result_values(ir));
        if !orders.is_empty() {
            parts |= has::USE_ORDERS;
            self.write_use_orders(&orders, op.result_count(ir));
        }
        if !op.regions(ir).is_empty() {
            parts |= has::REGIONS;
            self.regions(op)?;
        }
        self.buffer.bytes[parts_offset] = parts;
        Ok(())
    }

    fn location(&mut self, location: Location) {
        self.buffer.size(self.tables.attributes.position(&location.to_attribute(self.ir).0));
    }

    fn regions(&mut self, op: Op) -> Verified {
        let ir = self.ir;
        if self.depth > limits::NESTING {
            let error = op.error(ir, format!("is nested deeper than the limit of {}", limits::NESTING));
            return Err(error.with_kind(DiagnosticKind::Limit));
        }
        let is_isolated = op.definition(ir).is_isolated() || self.depth == 0;
        self.buffer.flagged(op.regions(ir).len(), is_isolated);
        let has_section = is_isolated && self.tables.version >= since::NESTED_SECTIONS;
        let outer_buffer = if has_section { Some(std::mem::take(&mut self.buffer)) } else { None };
        let outer_next = self.next_value;
        self.depth += 1;
        for &region in op.regions(ir) {
            self.next_value = if is_isolated { 0 } else { outer_next };
            self.region(region)?;
        }
        self.depth -= 1;
        self.next_value = outer_next;
        if let Some(outer) = outer_buffer {
            let contents = std::mem::replace(&mut self.buffer, outer);
            self.buffer.section(section::OPS, contents);
        }
        Ok(())
    }

    fn region(&mut self, region: Region) -> Verified {
        let ir = self.ir;
        let first_value = self.next_value;
        let mut block_count = 0;
        for block in region.blocks(ir) {
            self.blocks.insert(block, block_count);
            block_count += 1;
            block.arguments(ir).for_each(|argument| self.number_value(argument));
            for op in block.ops(ir) {
                op.result_values(ir).for_each(|result| self.number_value(result));
            }
        }
        self.buffer.number(block_count.into());
        if block_count > 0 {
            self.buffer.number((self.next_value - first_value).into());
        }
        for block in region.blocks(ir) {
            self.buffer.flagged(block.ops(ir).count(), block.argument_count(ir) > 0);
            if block.argument_count(ir) > 0 {
                self.arguments(block);
            }
            block.ops(ir).try_for_each(|op| self.op(op))?;
        }
        Ok(())
    }

    fn number_value(&mut self, value: Value) {
        self.values.insert(value, self.next_value);
        self.next_value += 1;
    }

    fn arguments(&mut self, block: Block) {
        let ir = self.ir;
        self.buffer.size(block.argument_count(ir));
        for argument in block.arguments(ir) {
            let ty = self.tables.types.position(&argument.ty(ir));
            let location = argument.location(ir);
            if self.tables.version < since::OPTIONAL_ARGUMENT_LOCATIONS {
                self.buffer.size(ty);
                self.location(location);
            } else if location == LocationAttr::UNKNOWN.into() {
                self.buffer.flagged(ty, false);
            } else {
                self.buffer.flagged(ty, true);
                self.location(location);
            }
        }
        if self.tables.version >= since::USE_ORDERS {
            let orders = self.use_orders(block.arguments(ir));
            self.buffer.byte(if orders.is_empty() { 0 } else { has::USE_ORDERS });
            if !orders.is_empty() {
                self.write_use_orders(&orders, block.argument_count(ir));
            }
        }
    }

    /// The orders of those `values` whose uses are not listed with the last in the file first.
    fn use_orders(&self, values: impl Iterator<Item = Value>) -> Vec<UseOrder> {
        let mut orders = Vec::new();
        if self.tables.version < since::USE_ORDERS {
            return orders;
        }
        let rank = |operand: Use| Some(Reverse((*self.ops.get(operand.op())?, operand.index())));
        for (position, value) in values.enumerate() {
            let ranks = || value.uses(self.ir).filter_map(rank);
            if value.single_use(self.ir).is_none() && !ranks().is_sorted() {
                let ranks: Vec<_> = ranks().collect();
                let mut places: Vec<usize> = (0..ranks.len()).collect();
                places.sort_by_key(|&place| ranks[place]);
                orders.push((position, places));
            }
        }
        orders
    }

    fn write_use_orders(&mut self, orders: &[UseOrder], value_count: usize) {
        if value_count > 1 {
            self.buffer.size(orders.len());
        }
        for (position, places) in orders {
            if value_count > 1 {
                self.buffer.size(*position);
            }
            self.buffer.flagged(places.len(), false);
            places.iter().for_each(|&place| self.buffer.size(place));
        }
    }
}
