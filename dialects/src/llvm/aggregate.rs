//! Reading and replacing the members of structs and arrays, and the lanes of vectors.

use irdl_ir::prelude::*;

use super::{ArrayType, Row, StructType, member_type};

type Aggregate = Or<StructType, ArrayType>;

/// How many `insertvalue`s are looked through. A memref descriptor of rank 30 is made by fewer.
const MOST_INSERTIONS: usize = 64;

/// The type that `position` leads to, through nested structs and arrays.
fn type_at(cx: &Context, container: Type, position: &[i64]) -> Result<Type, Diagnostic> {
    let found = position.iter().try_fold(container, |ty, &index| member_type(cx, ty, index));
    let found = found.filter(|_| !position.is_empty());
    found.ok_or_else(|| {
        Diagnostic::error(format!("finds no member {position:?} in {}", container.display(cx)))
    })
}

/// Reads a member of a struct or an array.
#[irdl_op(name = "llvm.extractvalue", traits(Pure), fold, infer_result_types,
    format($container "" $position attr-dict ":" type($container) " "))]
pub struct ExtractValueOp {
    container: Operand<Aggregate>,
    /// The index at each level of nesting.
    position: Prop<DenseArray<i64>>,
    res: Res<AnyType>,
}

impl ExtractValueOp {
    /// The member of `container` at `position`, if an `insertvalue` is seen to have put it there.
    pub fn inserted(ir: &Ir, mut container: Value, position: &[i64]) -> Option<Value> {
        for _ in 0..MOST_INSERTIONS {
            let insertion = container.defined_by::<InsertValueOp>(ir)?;
            let written = insertion.position(ir);
            if *written == *position {
                return Some(insertion.value(ir));
            }
            if written.starts_with(position) || position.starts_with(&written) {
                return None;
            }
            container = insertion.container(ir);
        }
        None
    }

    fn infer_result_types(self, ir: &Ir) -> Result<List<Type>, Diagnostic> {
        Ok([type_at(ir, self.container(ir).ty(ir), &self.position(ir))?].into())
    }

    fn fold(self, ir: &Ir) -> Option<Folded> {
        Self::inserted(ir, self.container(ir), &self.position(ir)).map(Folded::Value)
    }
}

/// Gives a struct or an array with one member replaced.
#[irdl_op(name = "llvm.insertvalue", traits(Pure), verify, format(
    $value "," $container "" $position attr-dict ":" type($container)
    custom<MemberType>(type($value), ref(type($container)), ref($position))))]
pub struct InsertValueOp<T: Aggregate> {
    container: Operand<T>,
    /// The new member.
    value: Operand<AnyType>,
    /// The index at each level of nesting.
    position: Prop<DenseArray<i64>>,
    res: Res<T>,
}

impl InsertValueOp {
    fn verify(self, ir: &Ir) -> Verified {
        let member = type_at(ir, self.container(ir).ty(ir), &self.position(ir))?;
        let given = self.value_type(ir);
        ensure!(member == given, "puts {} in the place of {}", given.display(ir), member.display(ir));
        Ok(())
    }
}

/// Nothing, since the type follows from the container's.
struct MemberType;

type Position = PropertySlot<DenseArray<i64>>;

impl MemberType {
    fn parse(
        parser: &mut OpParser<'_>,
        member: TypeSlot,
        container: TypeSlot,
        position: Position,
    ) -> ParseResult {
        let position = parser.get(position).unwrap_or_default();
        let found = type_at(parser.context(), parser.parsed_types(container)[0], &position);
        let found =
            found.map_err(|error| error.prefixed("'llvm.insertvalue' op ").at(parser.op_location()))?;
        parser.push_type(member, found);
        Ok(())
    }

    fn print(_: &mut OpPrinter<'_>, _: TypeSlot, _: TypeSlot, _: Position) {}
}

/// Reads a lane of a vector.
#[irdl_op(name = "llvm.extractelement", traits(Pure),
    format($vector "[" $position ":" type($position) "]" attr-dict ":" type($vector)))]
pub struct ExtractElementOp<T: Row<AnyType>> {
    vector: Operand<T>,
    position: Operand<SignlessInteger>,
    res: Res<ElementOf<T>>,
}

/// Gives a vector with one lane replaced.
#[irdl_op(name = "llvm.insertelement", traits(Pure),
    format($value "," $vector "[" $position ":" type($position) "]" attr-dict ":" type($vector)))]
pub struct InsertElementOp<T: Row<AnyType>> {
    vector: Operand<T>,
    value: Operand<ElementOf<T>>,
    position: Operand<SignlessInteger>,
    res: Res<T>,
}

/// Makes a vector of lanes from two others.
#[irdl_op(name = "llvm.shufflevector", traits(Pure), infer_result_types,
    format($v1 "," $v2 $mask attr-dict ":" type($v1) " "))]
pub struct ShuffleVectorOp<T: Row<AnyType>> {
    v1: Operand<T>,
    v2: Operand<T>,
    /// For each lane, its index in the two vectors joined, or -1 for poison.
    mask: Prop<DenseArray<i32>>,
    res: Res<Row<AnyType>>,
}

impl ShuffleVectorOp {
    fn infer_result_types(self, ir: &Ir) -> Result<List<Type>, Diagnostic> {
        let mask = self.mask(ir);
        let source = self.v1(ir).ty(ir).cast::<VectorType>(ir).filter(|source| source.rank(ir) == 1);
        let Some(source) = source else { bail!("needs vectors of one dimension") };
        let lanes = source.shape(ir)[0].saturating_mul(2);
        ensure!(!mask.is_empty(), "needs a mask that is not empty");
        ensure!(
            mask.iter().all(|&lane| (-1..lanes).contains(&lane.into())),
            "has a mask beyond its {lanes} lanes"
        );
        let shape = [mask.len() as i64];
        Ok([*VectorType::with_scalable(ir, &shape, &[source.is_scalable(ir)], source.element_type(ir))]
            .into())
    }
}
