//! The ops that multiply vectors and accumulate the products.

use irdl_ir::prelude::*;

use super::shape::{Dim, dims, scalar_type, vector_of};
use super::{CombiningKind, IteratorType, Maskable, NonZeroRankVector, OuterProductOf, RowVector};
use crate::syntax::{iterator_types_in, print_iterator_types};

/// Multiplies two vectors and adds a third, element by element, rounding once.
#[irdl_op(name = "vector.fma", traits(Pure, Elementwise), format(
    $lhs "," $rhs "," $acc attr-dict ":" type($lhs)))]
pub struct FMAOp<T: VectorOf<AnyFloat>> {
    /// One factor.
    lhs: Operand<T>,
    /// The other.
    rhs: Operand<T>,
    /// What is added.
    acc: Operand<T>,
    /// `lhs * rhs + acc`.
    result: Res<T>,
}

/// Multiplies each element of a vector by each of another, or by a scalar.
#[irdl_op(name = "vector.outerproduct", traits(Pure), implements(Maskable),
    require(
        kind.applies_to(result.element_type()),
        if lhs.is_scalable() { result.scalable_dim_count() == result.rank() },
    ),
    format(
    $lhs "," $rhs ("," $acc^)? "" custom<AttributesWithKind>(attr-dict, ref($acc))
    ":" type($lhs) "," type($rhs)))]
pub struct OuterProductOp<Left: RowVector, Right: AnyType> {
    /// The factor of each row.
    lhs: Operand<Left>,
    /// The factor of each column, or the scalar.
    rhs: Operand<And<Right, Or<ElementOf<Left>, ShapedOf<ElementOf<Left>, RowVector>>>>,
    /// What the products are combined with.
    acc: Option<Operand<OuterProductOf<Left, Right>>>,
    /// How they are combined with it.
    #[irdl(default = CombiningKind::Add)]
    kind: Prop<CombiningKind>,
    /// The products.
    result: Res<OuterProductOf<Left, Right>>,
}

impl Maskable for OuterProductOp {
    fn expected_mask_type(self, ir: &Ir) -> Option<VectorType> {
        Some(self.result_type(ir).with_element_type(ir, Type::I1))
    }
}

/// An outer product's attribute dictionary, which shows even the default `kind` if there is an accumulator.
struct AttributesWithKind;

impl AttributesWithKind {
    fn parse(parser: &mut OpParser<'_>, _: Spelled, _: OperandSlot) -> ParseResult {
        parser.attr_dict()
    }

    fn print(printer: &mut OpPrinter<'_>, spelled: Spelled, acc: OperandSlot) {
        if !printer.has_operands(acc) {
            return printer.attr_dict(spelled);
        }
        let ir = printer.ir();
        let kind = OuterProductOp::wrap(printer.op()).kind(ir).to_attribute(ir);
        let entries = printer.op().attributes(ir).with(ir, "kind", kind);
        printer.write(" ");
        printer.dictionary(entries);
    }
}

/// Multiplies elements of two vectors at each point of an iteration space, and combines the products into an
/// accumulator: a dot product, a matrix product, or the like.
#[irdl_op(name = "vector.contract", traits(Pure), implements(Maskable), verify,
    require(
        count(indexing_maps) == 3,
        each(indexing_maps).dim_count() == count(iterator_types),
        kind.applies_to(scalar_type(result)),
        count(each(indexing_maps).results()) == count(dims(matching(self.operand_types()))),
        each(indexing_maps).is_projected_permutation(false),
    ),
    format(
    custom<LeadingDictionary>($indexing_maps, $iterator_types, $kind) $lhs "," $rhs "," $acc
    attr-dict ":" type($lhs) "," type($rhs) "into" type($result)),
    also_parse(custom<LeadingDictionary>($indexing_maps, $iterator_types, $kind) $lhs "," $rhs "," $acc
    attr-dict ":" type($lhs) "," type($rhs) "," type($acc) "into" type($result)))]
pub struct ContractionOp<Element: Or<SignlessInteger, Not<AnyInteger>>, T: AnyType> {
    /// One factor.
    lhs: Operand<ShapedOf<Element, NonZeroRankVector>>,
    /// The other.
    rhs: Operand<ShapedOf<Element, NonZeroRankVector>>,
    /// The values to start from, whose element type may be wider.
    acc: Operand<T>,
    /// For `lhs`, `rhs` and `acc`, the element that belongs to each point.
    indexing_maps: Prop<Vec<AffineMap>>,
    /// What happens along each dimension of the space.
    iterator_types: Prop<Vec<IteratorType>>,
    /// How the products are combined.
    #[irdl(default = CombiningKind::Add)]
    kind: Prop<CombiningKind>,
    /// What they come to.
    result: Res<T>,
}

impl ContractionOp {
    /// For each dimension of the iteration space, the dimensions of `lhs` and of `rhs` that run along it.
    fn extents(self, ir: &Ir) -> Option<List<[Option<Dim>; 2]>> {
        let mut extents: List<_> = self.iterator_types(ir).iter().map(|_| [None; 2]).collect();
        let factors = [self.lhs_type(ir), self.rhs_type(ir)].into_iter().zip(self.indexing_maps(ir));
        for (side, (factor, map)) in factors.enumerate() {
            for (result, dim) in map.results(ir).iter().zip(dims(ir, factor)) {
                extents.get_mut(result.as_dim(ir)?)?[side] = Some(dim);
            }
        }
        Some(extents)
    }

    fn verify(self, ir: &Ir) -> Verified {
        let mut sizes = List::new();
        let mut contracted_count = 0;
        let extents = self.extents(ir).unwrap_or_default().into_iter().zip(self.iterator_types(ir));
        for (index, ([left, right], iterator)) in extents.enumerate() {
            let Some(dim) = left.or(right) else { bail!("must use d{index} to index `lhs` or `rhs`") };
            if let Some((left, right)) = left.zip(right) {
                ensure!(
                    left.size == right.size,
                    "gives d{index} the size {left} in `lhs`, but {right} in `rhs`"
                );
                contracted_count += usize::from(iterator == IteratorType::Reduction);
            }
            sizes.push(dim.size);
        }
        ensure!(contracted_count > 0, "needs a reduction dimension that indexes both `lhs` and `rhs`");
        let result = self.result_type(ir);
        let Some(vector) = result.cast::<VectorType>(ir) else {
            ensure!(contracted_count == sizes.len(), "keeps some dimensions, so its result must be a vector");
            return Ok(());
        };
        ensure!(contracted_count < sizes.len(), "contracts every dimension, so its result must be a scalar");
        let shape =
            self.indexing_maps(ir).last().and_then(|map| map.evaluate(ir, &sizes, &[])).unwrap_or_default();
        ensure!(
            *shape == *vector.shape(ir),
            "must have a result of shape {shape:?}, but has {}",
            result.display(ir)
        );
        Ok(())
    }
}

impl Maskable for ContractionOp {
    fn expected_mask_type(self, ir: &Ir) -> Option<VectorType> {
        let space: Option<List<Dim>> =
            self.extents(ir)?.into_iter().map(|[left, right]| right.or(left)).collect();
        Some(vector_of(ir, &space?, Type::I1))
    }
}

/// The dictionary before a contraction's operands, in which iterator types are strings.
struct LeadingDictionary;

impl LeadingDictionary {
    fn parse(
        parser: &mut OpParser<'_>,
        _: PropertySlot<Vec<AffineMap>>,
        iterator_types: PropertySlot<Vec<IteratorType>>,
        _: PropertySlot<CombiningKind>,
    ) -> ParseResult {
        let cx = parser.context();
        let location = parser.location();
        let dictionary = parser.attribute_as::<DictionaryAttr>()?;
        let Some(iterators) = iterator_types_in(cx, dictionary, IteratorType::from_keyword) else {
            let problem = "expected `iterator_types`, an array of \"parallel\" and \"reduction\"";
            return Err(Diagnostic::error(problem).at(location));
        };
        parser.set(iterator_types, iterators);
        parser.add_attributes(dictionary.without(cx, "iterator_types"))
    }

    fn print(
        printer: &mut OpPrinter<'_>,
        indexing_maps: PropertySlot<Vec<AffineMap>>,
        iterator_types: PropertySlot<Vec<IteratorType>>,
        kind: PropertySlot<CombiningKind>,
    ) {
        printer.write("{indexing_maps = ");
        printer.property(indexing_maps);
        printer.write(", ");
        print_iterator_types(printer, printer.get(iterator_types).unwrap_or_default());
        printer.write(", kind = #vector.kind");
        printer.property(kind);
        printer.write("}");
    }
}
