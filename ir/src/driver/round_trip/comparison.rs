//! Decides whether a program and the copy that was read from its text are the same but for spelling.
//!
//! A custom form need not keep what makes no difference. These two loads print alike, so one reads back as the other:
//!
//! ```text
//! "affine.load"(%m, %i, %j) <{map = affine_map<(d0, d1) -> (d1, d0)>}>
//! "affine.load"(%m, %j, %i) <{map = affine_map<(d0, d1) -> (d0, d1)>}>
//! ```
//!
//! So ops are paired in order, and each pair must agree in everything, with these exceptions:
//!
//! - A property that is left out equals its default, and a list that is left out equals the empty one.
//! - The parser may spell out the indexing maps that an op's name implies.
//! - An affine map equals what the parser simplifies it to.
//! - A map with its operands equals another that computes the same from the same values.
//! - The two operands of a commutative op may be exchanged.
//! - A constant operand equals the same number in a list of static sizes.
//! - A constant equals any other of the same value, and the copy may have more of them: a region that has no text is
//!   built anew, with constants of its own.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use foldhash::{HashMap, HashSet};

use crate::context::{AffineMap, ArrayAttr, Attribute, Context, DYNAMIC, DenseArrayAttr};
use crate::definition::access::property_or_default;
use crate::definition::{Presence, traits};
use crate::storage::{Block, Ir, Op, Value};
use crate::support::List;
use crate::text::Parser;

/// At how many points two affine maps must give the same results.
const SAMPLE_COUNT: u32 = 32;

/// How often a map is read again in search of its simplest spelling.
const MOST_READINGS: usize = 8;

/// Each subset of an op's differing maps may be tried, so there must be few.
const MOST_MAPS: usize = 8;

/// An op of the original, and the op of the copy that stands in its place.
pub type Pair = (Op, Op);

pub struct Comparison<'a> {
    original: &'a Ir,
    copy: &'a Ir,
    /// The counterpart in the copy of each value and block of the original.
    values: HashMap<Value, Value>,
    blocks: HashMap<Block, Block>,
}

/// An affine map that both ops of a pair have under one name.
struct MapPair {
    original: AffineMap,
    copy: AffineMap,
    /// Whether they are the same map, whatever their operands.
    are_equal: bool,
}

impl<'a> Comparison<'a> {
    pub fn new(original: &'a Ir, copy: &'a Ir) -> Self {
        Self { original, copy, values: HashMap::default(), blocks: HashMap::default() }
    }

    /// Fails with a pair of ops that differ.
    pub fn compare(mut self, original: Op, copy: Op) -> Result<(), Pair> {
        // All values are paired before any use is compared, since a use may come before its definition.
        let mut pairs = vec![(original, copy)];
        let mut next = 0;
        while let Some(&pair) = pairs.get(next) {
            if !self.pair_contents(pair, &mut pairs) {
                return Err(pair);
            }
            next += 1;
        }
        match pairs.into_iter().find(|&pair| !self.ops_agree(pair)) {
            Some(pair) => Err(pair),
            None => Ok(()),
        }
    }

    /// Pairs the results, blocks and nested ops of two ops. Returns whether each has a counterpart.
    fn pair_contents(&mut self, (op, copied): Pair, pairs: &mut Vec<Pair>) -> bool {
        let Self { original, copy, .. } = *self;
        if op.name(original) != copied.name(copy)
            || op.regions(original).len() != copied.regions(copy).len()
            || !self.pair_values(op.result_values(original).collect(), copied.result_values(copy).collect())
        {
            return false;
        }
        for (region, copied_region) in op.regions(original).iter().zip(copied.regions(copy)) {
            if region.blocks(original).count() != copied_region.blocks(copy).count() {
                return false;
            }
            for (block, copied_block) in region.blocks(original).zip(copied_region.blocks(copy)) {
                if !self.pair_blocks(block, copied_block, pairs) {
                    return false;
                }
            }
        }
        true
    }

    fn pair_blocks(&mut self, block: Block, copied: Block, pairs: &mut Vec<Pair>) -> bool {
        let Self { original, copy, .. } = *self;
        self.blocks.insert(block, copied);
        let mut copied_ops = copied.ops(copy);
        for op in block.ops(original) {
            let is_additional_constant = |copied: Op| {
                copied.has_trait::<traits::ConstantLike>(copy) && !self.are_equal_constants((op, copied))
            };
            match copied_ops.find(|&copied| !is_additional_constant(copied)) {
                Some(copied) => pairs.push((op, copied)),
                None => return false,
            }
        }
        copied_ops.next().is_none()
            && self.pair_values(block.arguments(original).collect(), copied.arguments(copy).collect())
    }

    fn pair_values(&mut self, values: List<Value>, copied: List<Value>) -> bool {
        self.values.extend(values.iter().copied().zip(copied.iter().copied()));
        values.len() == copied.len()
            && values.iter().zip(&copied).all(|(&it, &copied)| self.types_agree(it, copied))
    }

    fn types_agree(&self, value: Value, copied: Value) -> bool {
        let text = value.ty(self.original).to_text(self.original);
        self.texts_agree(&text, &copied.ty(self.copy).to_text(self.copy))
    }

    fn attributes_agree(&self, attribute: Attribute, copied: Attribute) -> bool {
        self.texts_agree(&attribute.to_text(self.original), &copied.to_text(self.copy))
    }

    /// The two programs have contexts of their own, so only the text of types and attributes can be compared.
    fn texts_agree(&self, text: &str, copied: &str) -> bool {
        text == copied || with_simplest_maps(self.copy, text) == with_simplest_maps(self.copy, copied)
    }

    fn are_equal_constants(&self, (op, copied): Pair) -> bool {
        if !op.has_trait::<traits::ConstantLike>(self.original)
            || op.name(self.original) != copied.name(self.copy)
        {
            return false;
        }
        let value = op.result_at(self.original, 0);
        let copied = copied.result_at(self.copy, 0);
        match (value.constant(self.original), copied.constant(self.copy)) {
            (Some(constant), Some(other)) => {
                self.attributes_agree(constant, other) && self.types_agree(value, copied)
            }
            // Their values are unknown here, and are compared with their properties.
            (constant, other) => constant.is_none() && other.is_none(),
        }
    }

    fn values_agree(&self, value: Value, copied: Value) -> bool {
        if self.values.get(&value) == Some(&copied) {
            return true;
        }
        let definitions = value.defining_op(self.original).zip(copied.defining_op(self.copy));
        value.constant(self.original).is_some()
            && definitions.is_some_and(|pair| self.are_equal_constants(pair))
    }

    fn ops_agree(&self, (op, copied): Pair) -> bool {
        let Self { original, copy, .. } = *self;
        let successors = op.successors(original).map(|block| self.blocks.get(&block).copied());
        if !successors.eq(copied.successors(copy).map(Some)) {
            return false;
        }

        let mut copied_entries = entries(copied, copy);
        let mut maps = Vec::new();
        let mut made_static = Vec::new();
        let mut segments_agree = true;
        for (name, value) in entries(op, original) {
            let Some(copied_value) = copied_entries.remove(&name) else {
                if is_empty_list(value, original) {
                    continue;
                }
                return false;
            };
            let are_equal = self.attributes_agree(value, copied_value);
            if let (Some(map), Some(copied_map)) = (value.cast(original), copied_value.cast(copy)) {
                maps.push(MapPair { original: map, copy: copied_map, are_equal });
            } else if holds_segment_sizes(op, original, &name) {
                segments_agree &= are_equal;
            } else if !are_equal {
                match self.sizes_made_static(value, copied_value) {
                    Some(sizes) => made_static.extend(sizes),
                    None => return false,
                }
            }
        }
        if !copied_entries
            .into_values()
            .all(|added| is_empty_list(added, copy) || is_list_of_maps(added, copy))
        {
            return false;
        }

        let operands: Vec<Value> = op.operands(original).collect();
        let copied_operands: Vec<Value> = copied.operands(copy).collect();
        // Operands may change their field only by leaving the list.
        if !segments_agree && operands.len() == copied_operands.len() {
            return false;
        }
        let operands = self.without_constants(&operands, &copied_operands, &mut made_static);
        if !made_static.is_empty() {
            return false;
        }
        if let [first, second] = operands[..]
            && op.has_trait::<traits::Commutative>(original)
            && self.operands_agree(&[second, first], &copied_operands, &maps)
        {
            return true;
        }
        self.operands_agree(&operands, &copied_operands, &maps)
    }

    /// The numbers that the copy's list has in place of [`DYNAMIC`], if the lists differ in nothing else.
    fn sizes_made_static(&self, sizes: Attribute, copied: Attribute) -> Option<Vec<i64>> {
        let sizes = sizes.cast::<DenseArrayAttr>(self.original)?.integers(self.original)?;
        let copied = copied.cast::<DenseArrayAttr>(self.copy)?.integers(self.copy)?;
        if sizes.len() != copied.len() || sizes == copied {
            return None;
        }
        let mut made_static = Vec::new();
        for (&size, &copied) in sizes.iter().zip(copied) {
            if size == copied {
                continue;
            }
            if size != DYNAMIC {
                return None;
            }
            made_static.push(copied);
        }
        Some(made_static)
    }

    /// Drops each operand that the copy lacks and that is one of `constants`, from which it is taken too.
    fn without_constants(
        &self,
        operands: &[Value],
        copied: &[Value],
        constants: &mut Vec<i64>,
    ) -> Vec<Value> {
        let mut kept = Vec::new();
        for &operand in operands {
            let is_in_copy = copied.get(kept.len()).is_some_and(|&copied| self.values_agree(operand, copied));
            let number = operand.constant_integer(self.original);
            match constants.iter().position(|&constant| Some(constant) == number) {
                Some(position) if !is_in_copy => {
                    constants.swap_remove(position);
                }
                _ => kept.push(operand),
            }
        }
        kept
    }

    /// Whether both lists can be used up in step, by taking either one equal operand from each, or the inputs of a
    /// pair of maps that compute the same. Each pair of unequal maps must be accounted for in this way.
    fn operands_agree(&self, operands: &[Value], copied: &[Value], maps: &[MapPair]) -> bool {
        let are_all_equal = operands.len() == copied.len()
            && operands.iter().zip(copied).all(|(&operand, &copied)| self.values_agree(operand, copied));
        if are_all_equal && maps.iter().all(|pair| pair.are_equal) {
            return true;
        }
        if maps.len() > MOST_MAPS {
            return false;
        }
        // A state is how many operands of each list are taken, and a bit for each pair of maps that is.
        let mut pending = vec![(0, 0, 0u32)];
        let mut seen = HashSet::default();
        while let Some(state @ (taken, copied_taken, taken_maps)) = pending.pop() {
            if !seen.insert(state) {
                continue;
            }
            let rest = &operands[taken..];
            let copied_rest = &copied[copied_taken..];
            let open_maps = || maps.iter().enumerate().filter(|&(index, _)| taken_maps & (1 << index) == 0);
            if rest.is_empty() && copied_rest.is_empty() && open_maps().all(|(_, pair)| pair.are_equal) {
                return true;
            }
            if let ([operand, ..], [copied, ..]) = (rest, copied_rest)
                && self.values_agree(*operand, *copied)
            {
                pending.push((taken + 1, copied_taken + 1, taken_maps));
            }
            for (index, pair) in open_maps() {
                if let Some(inputs) = rest.get(..pair.original.input_count(self.original))
                    && let Some(copied_inputs) = copied_rest.get(..pair.copy.input_count(self.copy))
                    && self.compute_the_same(pair, inputs, copied_inputs)
                {
                    pending.push((
                        taken + inputs.len(),
                        copied_taken + copied_inputs.len(),
                        taken_maps | (1 << index),
                    ));
                }
            }
        }
        false
    }

    /// Tries both maps with numbers that depend only on which value each input is.
    fn compute_the_same(&self, maps: &MapPair, inputs: &[Value], copied_inputs: &[Value]) -> bool {
        let Some(inputs) =
            inputs.iter().map(|input| self.values.get(input).copied()).collect::<Option<Vec<_>>>()
        else {
            return false;
        };
        if !inputs.iter().chain(copied_inputs).all(|input| input.ty(self.copy).is_index()) {
            return false;
        }
        (0..SAMPLE_COUNT).all(|sample| {
            evaluate(self.original, maps.original, &inputs, sample)
                == evaluate(self.copy, maps.copy, copied_inputs, sample)
        })
    }
}

fn evaluate(cx: &Context, map: AffineMap, inputs: &[Value], sample: u32) -> Option<List<i64>> {
    // The numbers are positive, since a symbol may be a divisor.
    let number = |input: &Value| 1 + (FixedState::default().hash_one((input, sample)) % (1 << 16)) as i64;
    let numbers: Vec<i64> = inputs.iter().map(number).collect();
    let (dims, symbols) = numbers.split_at(map.dim_count(cx));
    map.evaluate(cx, dims, symbols)
}

/// The attributes and properties of an op by name, with defaults filled in.
fn entries(op: Op, ir: &Ir) -> BTreeMap<String, Attribute> {
    let mut entries = BTreeMap::new();
    for &(name, value) in op.attributes(ir).entries(ir) {
        entries.insert(name.as_str(ir).into_owned(), value);
    }
    for (slot, field) in op.definition(ir).properties.iter().enumerate() {
        if let Some(value) = property_or_default(op, ir, slot) {
            entries.insert(field.name.to_owned(), value);
        }
    }
    entries
}

fn holds_segment_sizes(op: Op, ir: &Ir, name: &str) -> bool {
    op.definition(ir)
        .properties
        .iter()
        .any(|field| field.name == name && field.presence == Presence::Segments)
}

fn is_empty_list(attribute: Attribute, cx: &Context) -> bool {
    attribute.cast::<DenseArrayAttr>(cx).is_some_and(|list| list.is_empty(cx))
        || attribute.cast::<ArrayAttr>(cx).is_some_and(|list| list.elements(cx).is_empty())
}

fn is_list_of_maps(attribute: Attribute, cx: &Context) -> bool {
    attribute
        .cast::<ArrayAttr>(cx)
        .is_some_and(|list| list.elements(cx).iter().all(|it| it.is::<AffineMap>(cx)))
}

/// The text of a type or attribute, with each affine map and set in it as simple as the parser can make it.
fn with_simplest_maps(cx: &Context, text: &str) -> String {
    let mut simplest = String::new();
    // A map or a set ends at the first `)>` after its keyword.
    for piece in text.split_inclusive(")>") {
        let start = piece.rfind("affine_map<").or_else(|| piece.rfind("affine_set<"));
        let (before, map) = piece.split_at(start.unwrap_or(piece.len()));
        simplest.push_str(before);
        if !map.is_empty() {
            simplest.push_str(&simplest_spelling(cx, map));
        }
    }
    simplest
}

/// One reading can make room for the next to simplify more.
fn simplest_spelling(cx: &Context, map: &str) -> String {
    let mut spelling = map.to_owned();
    for _ in 0..MOST_READINGS {
        match Parser::parse_text(cx, &spelling, |parser| parser.attribute()).map(|read| read.to_text(cx)) {
            Ok(simpler) if simpler != spelling => spelling = simpler,
            _ => break,
        }
    }
    spelling
}
