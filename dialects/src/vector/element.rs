//! The ops that take a vector apart by position, and that put one together.

use irdl_ir::prelude::*;

use super::FixedVector;
use super::canonicalize::{elements, extraction, insertion, masks};
use super::shape::{Dim, dims, vector_of, vector_or_scalar, verify_type};

/// The index, in a position or a shuffle's mask, that selects poison.
pub const POISON_INDEX: i64 = -1;

/// The most results that a `vector.to_elements` may have. A few bytes of text can ask for any number.
const MAX_UNPACKED_ELEMENTS: usize = 1 << 16;

/// Gives the scalar or the subvector at a position in the leading dimensions.
#[irdl_op(name = "vector.extract", traits(Pure), verify,
    require((count(position) as indices) <= source.rank()), fold = extraction::fold_extract,
    canonicalize(ExtractOp::make_position_static, extraction::join_extractions,
        extraction::extract_before_insertions, extraction::extract_before_broadcast,
        extraction::extract_before_shuffle, extraction::extract_before_shape_cast, extraction::extract_before_slice,
        extraction::extract_from_inserted_slice, extraction::extract_from_elements, masks::extract_from_mask),
    format($source "[" $position "]"
    attr-dict ":" type($result) "from" type($source)))]
pub struct ExtractOp {
    /// The vector.
    source: Operand<AnyVector>,
    /// An index for each of the leading dimensions.
    position: Vec<Mixed>,
    /// What is at the position. A scalar and a `vector<1x...>` of rank 1 can stand for each other.
    result: Res<AnyType>,
}

impl ExtractOp {
    fn verify(self, ir: &Ir) -> Verified {
        let source = self.source_type(ir);
        let result = self.result_type(ir);
        let part = part_at(ir, source, &self.static_position(ir))?;
        let element = source.element_type(ir);
        let is_one_element =
            |ty: Type| ty == element || ty == vector_of(ir, &[Dim::fixed(1)], element).into();
        if is_one_element(part) && is_one_element(result) {
            Ok(())
        } else {
            verify_type(ir, "a result", result, part)
        }
    }
}

/// Replaces the scalar or the subvector at a position in the leading dimensions.
#[irdl_op(name = "vector.insert", traits(Pure), verify,
    require((count(position) as indices) <= dest.rank()), fold = insertion::fold_insert,
    canonicalize(InsertOp::make_position_static, insertion::skip_overwritten_insertion,
        insertion::insert_as_broadcast, insertion::list_inserted_elements),
    format(
    $value_to_store "," $dest " " "[" $position "]"
    attr-dict ":" type($value_to_store) "into" type($dest)))]
pub struct InsertOp<T: AnyVector> {
    /// What goes to the position.
    value_to_store: Operand<AnyType>,
    /// The vector that gives all other elements.
    dest: Operand<T>,
    /// An index for each of the leading dimensions.
    position: Vec<Mixed>,
    /// The updated vector.
    result: Res<T>,
}

impl InsertOp {
    fn verify(self, ir: &Ir) -> Verified {
        let part = part_at(ir, self.dest_type(ir), &self.static_position(ir))?;
        verify_type(ir, "a value to store", self.value_to_store_type(ir), part)
    }
}

/// Checks a position, and gives the type of what is there.
fn part_at(cx: &Context, vector: VectorType, position: &[i64]) -> Result<Type, Diagnostic> {
    let dims = dims(cx, vector);
    let (indexed, rest) = dims.split_at(position.len());
    for (&index, dim) in position.iter().zip(indexed) {
        ensure!(
            index == DYNAMIC || index == POISON_INDEX || (0..dim.size).contains(&index),
            "has the index {index}, which is outside a dimension of size {dim}"
        );
    }
    Ok(vector_or_scalar(cx, rest, vector.element_type(cx)))
}

/// Gives each element of a vector, in row-major order.
#[irdl_op(name = "vector.to_elements",
    fold = elements::fold_to_elements, canonicalize(elements::split_before_broadcast),
    traits(Pure), infer_result_types, format(
    $source attr-dict ":" type($source)))]
pub struct ToElementsOp {
    /// The vector.
    source: Operand<AnyVector>,
    /// Its elements.
    elements: Vec<Res<AnyType>>,
}

impl ToElementsOp {
    fn infer_result_types(self, ir: &Ir) -> Result<List<Type>, Diagnostic> {
        let source = self.source_type(ir);
        match source.element_count(ir).and_then(|count| usize::try_from(count).ok()) {
            Some(count @ ..=MAX_UNPACKED_ELEMENTS) => {
                Ok(std::iter::repeat_n(source.element_type(ir), count).collect())
            }
            _ => bail!(
                "can give at most {MAX_UNPACKED_ELEMENTS} elements, and {} has more",
                source.display(ir)
            ),
        }
    }
}

/// Makes a vector of scalars, in row-major order.
#[irdl_op(name = "vector.from_elements",
    fold = elements::fold_from_elements, canonicalize(elements::list_as_broadcast, elements::list_as_shape_cast),
    traits(Pure),
    require(count(elements) == dest.element_count()), format($elements attr-dict ":" type($dest)))]
pub struct FromElementsOp<T: FixedVector> {
    /// The scalars.
    elements: Vec<Operand<ElementOf<T>>>,
    /// The vector.
    dest: Res<T>,
}
