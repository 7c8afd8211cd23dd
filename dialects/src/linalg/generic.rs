//! The structured op that spells everything out, and the ops that stand in a payload.

use irdl_ir::prelude::*;

use super::canonicalize::*;
use super::structured::{element_of, loop_sizes, payload_in, shape_of, tensors_among};
use super::syntax::MapsSlot;
use super::{AnyStructured, IteratorType, Structured};
use crate::syntax::{AttributesAfterEquals, iterator_types_in, print_iterator_types};

/// A nest of loops with any indexing maps and any payload.
#[irdl_op(
    name = "linalg.generic",
    traits(RecursiveEffects, ContextFree),
    implements(Structured),
    canonicalize(erase_if_empty, refine_tensor_types, skip_memref_casts, erase_identity),
    name_arguments,
    format(
        custom<Traits>($doc, $maps, $iterators, $library_call)
        ("ins" "(" $inputs^ ":" type($inputs) ")")? ("outs" "(" $outputs^ ":" type($outputs) ")")?
        "" custom<ExtraAttributes>(attr-dict) $region ("->" result-types($result_tensors)^)?
    )
)]
pub struct GenericOp {
    /// What is only read.
    inputs: Vec<Operand<AnyType>>,
    /// The destinations.
    #[irdl(destination)]
    outputs: Vec<Operand<AnyShaped>>,
    /// For each operand, the map from the loops' indices to the element's.
    #[irdl(name = "indexing_maps")]
    maps: Prop<Vec<AffineMap>>,
    /// The kind of each loop.
    #[irdl(name = "iterator_types")]
    iterators: Prop<Vec<IteratorType>>,
    /// A description for people.
    doc: Option<Prop<StringAttr>>,
    /// An external function that does the same.
    library_call: Option<Prop<StringAttr>>,
    /// The updated destinations, if they are tensors.
    result_tensors: Vec<Res<AnyRankedTensor>>,
    /// The payload.
    region: Region<SingleBlock, EndsWith<YieldOp>>,
}

impl GenericOp {
    /// Makes the op, with a result for each tensor in `outputs`. The caller fills its region.
    pub fn create(
        rewriter: &mut Rewriter<'_>,
        inputs: &[Value],
        outputs: &[Value],
        maps: &[AffineMap],
        iterators: &[IteratorType],
    ) -> Self {
        let results = tensors_among(rewriter, outputs.iter().map(|output| output.ty(rewriter)));
        Self::builder(inputs, outputs, maps, iterators).build_as(rewriter, &results)
    }

    fn name_arguments(self, ir: &Ir, region: Region, namer: &mut Namer) {
        name_elements(ir, region, namer, self.inputs_uses(ir).len(), "out");
    }
}

/// Calls the elements of the inputs `%in`, and the others `output_name`.
pub(super) fn name_elements(
    ir: &Ir,
    region: Region,
    namer: &mut Namer,
    input_count: usize,
    output_name: &str,
) {
    for (index, argument) in region.arguments(ir).into_iter().enumerate() {
        namer.name(argument, if index < input_count { "in" } else { output_name });
    }
}

impl Structured for GenericOp {
    fn indexing_maps(self, ir: &Ir) -> List<AffineMap> {
        self.maps(ir)
    }

    fn iterator_types(self, ir: &Ir) -> List<IteratorType> {
        self.iterators(ir)
    }

    fn payload(self, ir: &Ir) -> Block {
        payload_in(ir, self.region(ir))
    }
}

/// The dictionary, or its alias, that opens a generic op. It spells the iterator types as strings.
struct Traits;

type IteratorsSlot = PropertySlot<Vec<IteratorType>>;
type TextSlot = PropertySlot<StringAttr>;

impl Traits {
    fn parse(
        parser: &mut OpParser<'_>,
        _: TextSlot,
        _: MapsSlot,
        iterators: IteratorsSlot,
        _: TextSlot,
    ) -> ParseResult {
        let cx = parser.context();
        let location = parser.location();
        let dictionary = parser.attribute_as::<DictionaryAttr>()?;
        parser.add_attributes(dictionary)?;
        let Some(kinds) = iterator_types_in(cx, dictionary, IteratorType::from_keyword) else {
            let message = r#"expected `iterator_types` here, as an array of "parallel" and "reduction""#;
            return Err(Diagnostic::error(message).at(location));
        };
        parser.set(iterators, kinds);
        Ok(())
    }

    fn print(
        printer: &mut OpPrinter<'_>,
        doc: TextSlot,
        maps: MapsSlot,
        iterators: IteratorsSlot,
        library_call: TextSlot,
    ) {
        printer.write("{");
        if let Some(doc) = printer.get(doc) {
            printer.named_attribute("doc", doc.into());
            printer.write(", ");
        }
        printer.write("indexing_maps = ");
        printer.property(maps);
        printer.write(", ");
        print_iterator_types(printer, printer.get(iterators).unwrap_or_default());
        if let Some(function) = printer.get(library_call) {
            printer.write(", ");
            printer.named_attribute("library_call", function.into());
        }
        printer.write("}");
    }
}

type ExtraAttributes = AttributesAfterEquals<true>;

fn structured_parent(ir: &Ir, op: Op) -> Result<AnyStructured, Diagnostic> {
    let parent = op.parent(ir).and_then(|parent| parent.cast(ir));
    parent
        .ok_or_else(|| Diagnostic::error("must stand directly in a structured op, such as 'linalg.generic'"))
}

/// Ends a payload, and gives the new element of each destination.
#[irdl_op(
    name = "linalg.yield",
    traits(Pure, Terminator),
    verify,
    format(($values^)? attr-dict (":" type($values)^)?)
)]
pub struct YieldOp {
    /// The new elements.
    values: Vec<Operand<AnyType>>,
}

impl YieldOp {
    /// The op that ends a payload.
    pub fn ending(ir: &Ir, payload: Block) -> Option<Self> {
        payload.last_op(ir)?.cast(ir)
    }

    /// Fills `region` with a payload that yields the first of its two arguments.
    pub(super) fn forward_input(rewriter: &mut Rewriter<'_>, region: Region, types: [Type; 2]) {
        rewriter
            .build_block(region, &types, |rewriter, elements| Self::builder(&elements[..1]).build(rewriter));
    }

    fn verify(self, ir: &Ir) -> Verified {
        let outputs = structured_parent(ir, *self)?.destinations(ir).values(ir);
        let needed = outputs.map(|output| element_of(ir, output.ty(ir)));
        ensure!(
            self.operand_types(ir).eq(needed.clone()),
            "yields {}, but the outputs hold {}",
            display_types(ir, &self.values_uses(ir).types(ir)),
            display_types(ir, &needed.collect::<List<_>>())
        );
        Ok(())
    }
}

/// Gives the index of one of the loops around the payload.
#[irdl_op(name = "linalg.index", traits(Pure, DependsOnEnclosing<AnyStructured>), verify, fold,
    format($dim attr-dict ":" type($result)))]
pub struct IndexOp {
    /// The loop, counted from the outermost.
    dim: Prop<NonNegative<i64>>,
    /// Its index.
    result: Res<Index>,
}

impl IndexOp {
    /// A loop of one iteration has only the index 0.
    fn fold(self, ir: &Ir) -> Option<Folded> {
        let parent = structured_parent(ir, *self).ok()?;
        let types: List<Type> = parent.operand_types(ir).collect();
        let maps = parent.indexing_maps(ir);
        let shapes = types.iter().map(|&ty| shape_of(ir, ty));
        let sizes = loop_sizes(ir, maps.iter().copied().zip(shapes), parent.iterator_types(ir).len()).ok()?;
        (sizes[self.dim(ir) as usize] == 1).then(|| crate::shape::folded_index(ir, 0))
    }

    fn verify(self, ir: &Ir) -> Verified {
        let dim = self.dim(ir);
        let loop_count = structured_parent(ir, *self)?.iterator_types(ir).len();
        ensure!(dim < loop_count as i64, "asks for loop {dim}, but there are only {loop_count}");
        Ok(())
    }
}
