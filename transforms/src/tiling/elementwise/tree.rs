//! Merges the payloads of elementwise ops into that of the op which reads their results.
//!
//! ```text
//! %sum = generic ins(%a, %b) { a + b }
//! %out = generic ins(%sum, %c) { sum * c }    =>    %out = generic ins(%a, %b, %c) { (a + b) * c }
//! ```
//!
//! A producer has one iteration for each element of its result, and no effects. So where the consumer reads an
//! element, it can run that iteration itself: the inverse of the result's map tells which one it is.
//!
//! All producers of one consumer, and theirs, are taken in before the new op is made. So each op of a payload moves
//! twice, however long a chain is. A producer is erased as it is taken in, and one that has no use left is then read
//! by this consumer alone.

use foldhash::HashMap;
use irdl_dialects::arith::ConstantOp;
use irdl_dialects::linalg::{AnyStructured, GenericOp, IndexOp, IteratorType, MEMOIZED_MAPS};
use irdl_dialects::mixed::ToValue;
use irdl_ir::prelude::*;

use crate::tiling::fuse::can_run_later;
use crate::tiling::indices::evaluate;

/// Composing maps may lengthen an index, which must not go on without bound.
const LONGEST_INDEX: usize = 32;

/// A producer that can be fused, for a [`Policy`] to judge.
#[cfg_attr(not(feature = "pipeline"), allow(dead_code, reason = "the pipeline judges by these"))]
pub(crate) struct Candidate<'a> {
    pub producer: AnyStructured,
    pub result: Value,
    /// Through which the consumer reads the result.
    pub map: AffineMap,
    /// The operands that the consumer would read in its place, and does not read yet.
    pub new_inputs: &'a [Value],
    /// How many inputs the consumer has now.
    pub input_count: usize,
}

/// Whether fusing a producer is wanted.
pub(crate) type Policy<'a> = &'a mut dyn FnMut(&Ir, &Candidate<'_>) -> bool;

/// A way in which the consumer reads a value.
struct Input {
    value: Value,
    map: AffineMap,
    /// What stands for its element in the payload.
    element: Value,
    /// The inputs that have taken its place.
    replaced_by: Option<List<usize>>,
}

/// A consumer with the producers that it has taken in so far.
struct Tree {
    consumer: AnyStructured,
    payload: Block,
    inputs: Vec<Input>,
    /// The positions in `inputs` that read each value, and are not replaced.
    readers: HashMap<Value, List<usize>>,
    input_count: usize,
    /// For each loop, how many indices are that loop alone. An op needs one, to tell the loop's size.
    size_sources: List<usize>,
    /// The elements that are read a second time, each with the first.
    repeated: Vec<(Value, Value)>,
    pending: Vec<usize>,
}

/// Fuses into `consumer` the producers that `policy` accepts, and returns the op that then stands in its place.
pub(crate) fn fuse_producers(rewriter: &mut Rewriter<'_>, consumer: AnyStructured, policy: Policy<'_>) -> Op {
    let outputs = consumer.destinations(rewriter);
    if outputs.is_empty() || outputs.len() != consumer.result_count(rewriter) {
        return *consumer;
    }
    let maps = consumer.indexing_maps(rewriter);
    let iterators = consumer.iterator_types(rewriter);
    let operands: List<Value> = consumer.operands(rewriter).collect();
    let input_count = outputs.range().start;
    let payload = consumer.payload(rewriter);
    let elements: List<Value> = payload.arguments(rewriter).collect();

    let size_sources = iterators.iter().map(|_| 0).collect();
    let (inputs, readers, repeated, pending) = Default::default();
    let mut tree =
        Tree { consumer, payload, inputs, readers, input_count: 0, size_sources, repeated, pending };
    maps[input_count..].iter().for_each(|&map| count_sources(rewriter, map, &mut tree.size_sources, 1));
    let read = |index: usize| tree.read(rewriter, operands[index], maps[index], elements[index]);
    let roots: List<usize> = (0..input_count).map(read).collect();
    let mut has_changed = false;
    while let Some(position) = tree.pending.pop() {
        has_changed |= tree.take_in(rewriter, position, policy).is_some();
    }
    if !has_changed {
        return *consumer;
    }

    let kept = tree.leaves(&roots);
    let inputs: List<Value> = kept.iter().map(|input| input.value).collect();
    let all_maps: List<_> =
        kept.iter().map(|input| input.map).chain(maps[input_count..].iter().copied()).collect();
    let used: List<_> =
        kept.iter().map(|input| input.element).chain(elements[input_count..].iter().copied()).collect();
    rewriter.position_before(consumer);
    let fused = GenericOp::create(rewriter, &inputs, &operands[input_count..], &all_maps, &iterators);
    rewriter.set_attributes(fused, consumer.attributes(rewriter));
    rewriter.remove_attribute(fused, MEMOIZED_MAPS);
    let types: List<Type> = used.iter().map(|element| element.ty(rewriter)).collect();
    let block = rewriter.create_block(fused.region(rewriter), &types);
    for op in payload.ops(rewriter).collect::<Vec<_>>() {
        rewriter.move_op(op, InsertionPoint::End(block));
    }
    for (index, element) in used.into_iter().enumerate() {
        rewriter.replace_all_uses(element, block.argument(rewriter, index));
    }
    rewriter.replace_with(consumer, fused);
    *fused
}

fn count_sources(cx: &Context, map: AffineMap, counts: &mut [usize], change: isize) {
    for position in map.results(cx).iter().filter_map(|index| index.as_dim(cx)) {
        counts[position] = counts[position].wrapping_add_signed(change);
    }
}

impl Tree {
    /// Notes that the payload reads `value` through `map` as `element`, and returns the position of that input.
    fn read(&mut self, cx: &Context, value: Value, map: AffineMap, element: Value) -> usize {
        let readers = self.readers.entry(value).or_default();
        let position = match readers.iter().find(|&&position| self.inputs[position].map == map) {
            Some(&position) => {
                self.repeated.push((element, self.inputs[position].element));
                position
            }
            None => {
                readers.push(self.inputs.len());
                self.inputs.push(Input { value, map, element, replaced_by: None });
                self.input_count += 1;
                count_sources(cx, map, &mut self.size_sources, 1);
                self.inputs.len() - 1
            }
        };
        // The op that made this read may have been the value's last other user.
        self.pending.push(position);
        position
    }

    fn take_in(&mut self, rewriter: &mut Rewriter<'_>, position: usize, policy: Policy<'_>) -> Matched {
        let ir: &Ir = rewriter;
        let Input { value, map, element, replaced_by: None } = self.inputs[position] else { return None };
        let producer = value.defined_by::<AnyStructured>(ir)?;
        let only_feeds_consumer =
            |result: Value| result.users(ir).all(|user| result == value && user == *self.consumer);
        let is_destination = self.consumer.destinations(ir).values(ir).any(|output| output == value);
        if self.readers[&value].len() > 1
            || is_destination
            || producer.block(ir) != self.consumer.block(ir)
            || !producer.result_values(ir).all(only_feeds_consumer)
            || producer.iterator_types(ir).contains(&IteratorType::Reduction)
        {
            return None;
        }
        let maps = producer.indexing_maps(ir);
        let result_map = maps[producer.destinations(ir).get(value.index(ir))?.index()];
        if !result_map.is_permutation(ir) {
            return None;
        }
        let to_producer = result_map.inverse_permutation(ir)?.compose(ir, map);
        let reads = self.reads_of(ir, producer, to_producer, map)?;
        if !can_run_later(rewriter, *producer, *self.consumer) {
            return None;
        }
        let values = reads.iter().map(|(operand, _)| operand.value(ir));
        let new_inputs: List<Value> = values.filter(|value| !self.readers.contains_key(value)).collect();
        let input_count = self.input_count;
        if !policy(ir, &Candidate { producer, result: value, map, new_inputs: &new_inputs, input_count }) {
            return None;
        }

        count_sources(rewriter, map, &mut self.size_sources, -1);
        self.readers.remove(&value);
        self.input_count -= 1;
        let body = producer.payload(rewriter);
        let mut replacements = List::new();
        for (operand, map) in reads {
            let old = body.argument(rewriter, operand.index());
            let new = rewriter.add_argument(self.payload, old.ty(rewriter));
            rewriter.replace_all_uses(old, new);
            replacements.push(self.read(rewriter, operand.value(rewriter), map, new));
        }
        self.inputs[position].replaced_by = Some(replacements);
        for (second, first) in self.repeated.drain(..) {
            rewriter.replace_all_uses(second, first);
        }
        self.move_payload(rewriter, body, to_producer, value.index(rewriter), element);
        // The consumer is made anew, so until then any value will do as its operand.
        let stand_in = self.consumer.destinations(rewriter).get(0)?.value(rewriter);
        rewriter.replace_all_uses(value, stand_in);
        rewriter.erase_op(producer);
        Some(())
    }

    /// The operands of `producer` that the consumer would read instead of its result, each with its map.
    fn reads_of(
        &self,
        ir: &Ir,
        producer: AnyStructured,
        to_producer: AffineMap,
        old_map: AffineMap,
    ) -> Option<List<(Use, AffineMap)>> {
        let mut size_sources = self.size_sources.clone();
        count_sources(ir, old_map, &mut size_sources, -1);
        let mut reads = List::new();
        for (operand, own_map) in producer.operand_uses(ir).zip(producer.indexing_maps(ir)) {
            let is_input = operand.index() < producer.destinations(ir).range().start;
            if !is_input && !producer.payload_uses(ir, operand) {
                continue;
            }
            let map = own_map.compose(ir, to_producer);
            for (own, new) in own_map.results(ir).iter().zip(map.results(ir)) {
                // An index such as `i + j` may shrink to `i`, which would make the loop as long as the operand.
                let tells_wrong_size = new.as_dim(ir).is_some() && own.as_dim(ir).is_none();
                if tells_wrong_size || new.size(ir) > LONGEST_INDEX {
                    return None;
                }
            }
            count_sources(ir, map, &mut size_sources, 1);
            reads.push((operand, map));
        }
        if size_sources.contains(&0) { None } else { Some(reads) }
    }

    /// Moves the ops of `body` to the start of the payload, and lets what it yields for `result` replace `element`.
    fn move_payload(
        &self,
        rewriter: &mut Rewriter<'_>,
        body: Block,
        to_producer: AffineMap,
        result: usize,
        element: Value,
    ) {
        let start = InsertionPoint::start(rewriter, self.payload);
        rewriter.set_insertion_point(start);
        for op in body.ops(rewriter).collect::<Vec<_>>() {
            if op.next_op(rewriter).is_none() {
                rewriter.replace_all_uses(element, op.operand(rewriter, result));
            } else if let Some(index) = op.cast::<IndexOp>(rewriter) {
                rewriter.set_location(index.location(rewriter));
                let expr = to_producer.results(rewriter)[index.dim(rewriter) as usize];
                let value = evaluate_on_loops(rewriter, expr, to_producer.dim_count(rewriter));
                rewriter.replace_op(index, &[value]);
            } else {
                rewriter.move_op(op, start);
            }
        }
    }

    /// The inputs that are left, each where the one that it replaced first stood.
    fn leaves(&self, roots: &[usize]) -> Vec<&Input> {
        let mut leaves = Vec::new();
        let mut is_seen = vec![false; self.inputs.len()];
        let mut pending: Vec<usize> = roots.iter().rev().copied().collect();
        while let Some(position) = pending.pop() {
            if !std::mem::replace(&mut is_seen[position], true) {
                match &self.inputs[position].replaced_by {
                    Some(replacements) => pending.extend(replacements.iter().rev()),
                    None => leaves.push(&self.inputs[position]),
                }
            }
        }
        leaves
    }
}

/// Computes `expr` of the indices of the loops around a payload.
fn evaluate_on_loops(rewriter: &mut Rewriter<'_>, expr: AffineExpr, loop_count: usize) -> Value {
    if let Some(number) = expr.as_constant(rewriter) {
        return ConstantOp::index(rewriter, number);
    }
    let mut indices = vec![Mixed::Static(0); loop_count];
    for (position, index) in indices.iter_mut().enumerate() {
        if expr.uses_dim(rewriter, position) {
            *index = IndexOp::builder(position as i64).build(rewriter).result(rewriter).into();
        }
    }
    let symbols: List<_> = (0..loop_count).map(|position| AffineExpr::symbol(rewriter, position)).collect();
    evaluate(rewriter, expr.replace(rewriter, &symbols, &[]), &indices).to_value(rewriter)
}
