//! The loop nest, and the fill that is its simplest case.

use irdl_ir::builtin::IntAttr;
use irdl_ir::prelude::*;

use super::syntax::{ExtraAttributes, Inits, Loops};
use super::{IteratorType, WritableStreamType, is_stream};

/// A nest of loops of fixed sizes around a scalar payload.
///
/// If the outputs' maps leave out the reduction loops, the nest is *imperfect*: an output's element is read
/// before those loops, carried through them, and written after them.
#[irdl_op(
    name = "memref_stream.generic",
    traits(RecursiveEffects),
    implements(MemoryEffects),
    canonicalize(remove_unused_inputs),
    verify,
    require(
        count(indexing_maps) == count(inputs) + count(outputs),
        each(indexing_maps).symbol_count() == 0,
        (self.loop_count(IteratorType::Interleaved) as interleaved_loops) <= 1,
        because(self.lane_count() > 0, "that is the bound of its interleaved loop"),
        each(init_indices).value() >= 0,
        each(init_indices).value() < count(outputs),
        count(body.arguments()) as payload_arguments == count(indexing_maps) * self.lane_count(),
    ),
    format(
        custom<Loops>($bounds, $indexing_maps, $iterator_types, $doc, $library_call)
        ("ins" "(" $inputs^ ":" type($inputs) ")")? ("outs" "(" $outputs^ ":" type($outputs) ")")?
        "" custom<Inits>(ref($outputs), $inits, type($inits), $init_indices)
        "" custom<ExtraAttributes>(attr-dict) $body
    )
)]
pub struct GenericOp {
    /// The memrefs and streams that are read, and scalars that every iteration gets.
    inputs: Vec<Operand<AnyType>>,
    /// What is written.
    outputs: Vec<Operand<Or<AnyRankedMemRef, WritableStreamType>>>,
    /// What some outputs' elements start from, in place of their old values.
    inits: Vec<Operand<AnyType>>,
    /// The number of iterations of each loop, from the outermost.
    bounds: Prop<Vec<NonNegative<IndexValue>>>,
    /// For each input and output, the map from the loops' indices to the element's.
    indexing_maps: Prop<Vec<AffineMap>>,
    /// The kind of each loop.
    #[irdl(per = bounds)]
    iterator_types: Prop<Vec<IteratorType>>,
    /// For each of `inits`, the position of its output.
    #[irdl(per = inits)]
    init_indices: Prop<Vec<IntAttr>>,
    /// A description for people.
    doc: Option<Prop<StringAttr>>,
    /// An external function that does the same.
    library_call: Option<Prop<StringAttr>>,
    /// The payload, which takes an element of each input and output for each lane.
    body: Region<SingleBlock>,
}

/// An input or an output of a [`GenericOp`], with all that the op says about it.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// The memref, stream or scalar.
    pub value: Value,
    /// The map from the loops' indices to the element's.
    pub map: AffineMap,
    /// The payload's arguments that hold its elements, one for each lane.
    pub elements: List<Value>,
    /// What an output's elements start from, if not from their old values.
    pub init: Option<Value>,
}

impl Parameter {
    /// Whether the payload looks at what the operand holds.
    pub fn is_read(&self, ir: &Ir) -> bool {
        self.init.is_none() && self.elements.iter().any(|element| element.is_used(ir))
    }
}

impl GenericOp {
    /// How many loops are of a kind.
    pub fn loop_count(self, ir: &Ir, kind: IteratorType) -> usize {
        self.iterator_types(ir).iter().filter(|&&other| other == kind).count()
    }

    /// The bound of the interleaved loop, or 1 if there is none.
    pub fn lane_count(self, ir: &Ir) -> usize {
        match (self.iterator_types(ir).last(), self.bounds(ir).last()) {
            (Some(IteratorType::Interleaved), Some(&bound)) => bound as usize,
            _ => 1,
        }
    }

    /// The bounds of the loops that are not reductions.
    pub fn parallel_bounds(self, ir: &Ir) -> List<i64> {
        let loops = self.iterator_types(ir).into_iter().zip(self.bounds(ir));
        loops.filter(|&(kind, _)| kind != IteratorType::Reduction).map(|(_, bound)| bound).collect()
    }

    /// Whether the outputs are read and written outside the reduction loops.
    pub fn is_imperfectly_nested(self, ir: &Ir) -> bool {
        self.indexing_maps(ir).last().is_some_and(|map| map.dim_count(ir) < self.bounds(ir).len())
    }

    /// The op that ends the payload, unless it is of another dialect.
    pub fn terminator(self, ir: &Ir) -> Option<YieldOp> {
        self.body(ir).entry(ir)?.last_op(ir)?.cast(ir)
    }

    /// The inputs, each with its map and its elements.
    pub fn input_parameters(self, ir: &Ir) -> Vec<Parameter> {
        self.parameters(ir, self.inputs_uses(ir))
    }

    /// The outputs, each with its map, its elements and its init.
    pub fn output_parameters(self, ir: &Ir) -> Vec<Parameter> {
        let mut outputs = self.parameters(ir, self.outputs_uses(ir));
        for (index, init) in self.init_indices(ir).into_iter().zip(self.inits(ir)) {
            if let Some(output) = outputs.get_mut(index.value(ir) as usize) {
                output.init = Some(init);
            }
        }
        outputs
    }

    /// Gives each output, in order, its init or none.
    pub fn set_output_inits(self, rewriter: &mut Rewriter<'_>, inits: &[Option<Value>]) {
        let given =
            (0..).zip(inits).filter_map(|(index, &init)| Some((IntAttr::new(rewriter, index), init?)));
        let (indices, values): (List<IntAttr>, List<Value>) = given.unzip();
        self.set_init_indices(rewriter, indices);
        self.set_inits(rewriter, &values);
    }

    /// It indexes nothing, since another op's verifier may ask for the effects before this op is verified.
    fn parameters(self, ir: &Ir, operands: Uses) -> Vec<Parameter> {
        let arguments = self.body(ir).arguments(ir);
        let all = self.indexing_maps(ir).into_iter().zip(arguments.chunks(self.lane_count(ir).max(1)));
        let own = all.skip(operands.range().start).zip(operands.values(ir));
        own.map(|((map, elements), value)| Parameter { value, map, elements: elements.into(), init: None })
            .collect()
    }

    fn verify(self, ir: &Ir) -> Verified {
        ensure!(
            self.iterator_types(ir).is_sorted_by_key(|&kind| kind as u8),
            "must have its parallel loops first, then the reductions, and an interleaved loop last"
        );
        self.verify_maps(ir)?;
        self.verify_inits(ir)
    }

    fn verify_maps(self, ir: &Ir) -> Verified {
        let maps = self.indexing_maps(ir);
        let inputs = self.inputs_uses(ir).len();
        let loops = self.bounds(ir).len();
        let parallel = self.parallel_bounds(ir).len();
        for (index, map) in maps.iter().enumerate() {
            let dims = map.dim_count(ir);
            if index < inputs {
                ensure!(dims == loops, "has {loops} loops, but indexing map #{index} takes {dims}");
                continue;
            }
            ensure!(
                dims == loops || dims == parallel,
                "has {loops} loops, {parallel} without the reductions, but indexing map #{index} takes {dims}"
            );
            ensure!(
                dims == maps[inputs].dim_count(ir),
                "needs the maps of all outputs to take the same loops"
            );
        }
        Ok(())
    }

    fn verify_inits(self, ir: &Ir) -> Verified {
        let inits = self.inits_uses(ir).len();
        let indices: List<i64> = self.init_indices(ir).iter().map(|index| index.value(ir)).collect();
        ensure!(indices.is_sorted_by(|first, next| first < next), "needs its init indices to increase");
        ensure!(
            inits == 0 || self.is_imperfectly_nested(ir) || self.loop_count(ir, IteratorType::Reduction) == 0,
            "can only have inits if the maps of its outputs leave out the reduction loops"
        );
        Ok(())
    }
}

impl MemoryEffects for GenericOp {
    fn memory_effects(self, ir: &Ir) -> List<Effect> {
        let mut effects = List::new();
        for input in self.inputs(ir) {
            if is_stream(ir, input) {
                effects.extend([Effect::on(EffectKind::Read, input), Effect::on(EffectKind::Write, input)]);
            } else if input.ty(ir).is::<BaseMemRefType>(ir) {
                effects.push(Effect::on(EffectKind::Read, input));
            }
        }
        for output in self.output_parameters(ir) {
            if output.is_read(ir) {
                effects.push(Effect::on(EffectKind::Read, output.value));
            }
            effects.push(Effect::on(EffectKind::Write, output.value));
        }
        effects
    }
}

/// A stream stays even if its elements are unused, since reading moves it on.
fn remove_unused_inputs(generic: GenericOp, rw: &mut Rewriter<'_>) -> Matched {
    let inputs = generic.input_parameters(rw);
    let outputs = generic.output_parameters(rw);
    let is_unused: List<bool> =
        inputs.iter().map(|input| !input.is_read(rw) && !is_stream(rw, input.value)).collect();
    if !is_unused.contains(&true) {
        return None;
    }
    let payload = generic.body(rw).entry(rw)?;
    let kept = || inputs.iter().zip(&is_unused).filter(|&(_, &is_unused)| !is_unused).map(|(input, _)| input);
    let lanes = generic.lane_count(rw);
    generic.set_inputs(rw, &kept().map(|input| input.value).collect::<List<_>>());
    generic.set_indexing_maps(rw, kept().chain(&outputs).map(|parameter| parameter.map).collect::<List<_>>());
    rw.erase_arguments(payload, |index| is_unused.get(index / lanes) == Some(&true));
    Some(())
}

/// Ends a payload, and gives the new element of each output for each lane.
#[irdl_op(
    name = "memref_stream.yield",
    traits(Pure, Terminator),
    format(attr-dict ($arguments^ ":" type($arguments))?)
)]
pub struct YieldOp {
    /// The new elements.
    arguments: Vec<Operand<AnyType>>,
}

/// Sets every element of a memref to one value.
#[irdl_op(name = "memref_stream.fill", format($memref "with" $value attr-dict ":" type($memref)))]
pub struct FillOp<T: AnyRankedMemRef> {
    /// The buffer.
    #[irdl(write)]
    memref: Operand<T>,
    /// The new value of each element.
    value: Operand<ElementOf<T>>,
}
