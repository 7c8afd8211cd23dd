//! Making addresses: on the stack, and from other addresses.

use irdl_ir::prelude::*;

use super::{ArrayType, Lanes, NoWrap, PointerType, StructType, member_type};

/// Reserves memory on the stack, until the function returns.
#[irdl_op(name = "llvm.alloca", format(
    ("inalloca" $inalloca^)? $count "x" $elem_type attr-dict ":" functional-type($count, $res)))]
pub struct AllocaOp {
    /// How many elements.
    count: Operand<SignlessInteger>,
    /// What the address must be a multiple of.
    alignment: Option<Prop<i64>>,
    /// The type of the elements.
    elem_type: Prop<TypeAttrOf<AnyType>>,
    /// Whether the memory holds the arguments of a call.
    inalloca: Flag,
    #[irdl(allocate_on_stack)]
    res: Res<PointerType>,
}

/// What stands among the constant indices in the place of each operand.
const OPERAND: i32 = i32::MIN;

/// Computes an address. The first index counts whole elements, and each further one picks a member.
#[irdl_op(name = "llvm.getelementptr", traits(Pure), verify, format(
    ($no_wrap^)? $base "[" custom<Indices>($dynamic_indices, $constant_indices) "]" attr-dict ":"
    functional-type(operands, results) "," $elem_type))]
pub struct GetElementPtrOp {
    base: Operand<Lanes<PointerType>>,
    /// The indices that are not constants.
    dynamic_indices: Vec<Operand<Lanes<SignlessInteger>>>,
    /// All indices, with -2^31 in the place of each operand.
    #[irdl(name = "rawConstantIndices")]
    constant_indices: Prop<DenseArray<i32>>,
    /// The type that `base` points to.
    elem_type: Prop<TypeAttrOf<AnyType>>,
    /// The promises about the result.
    #[irdl(name = "noWrapFlags", default = NoWrap::NONE)]
    no_wrap: Prop<NoWrap>,
    res: Res<Lanes<PointerType>>,
}

impl GetElementPtrOp {
    /// Creates the address `base[index]`, for elements of type `element`. A vector of indices gives a vector.
    pub fn create(rewriter: &mut Rewriter<'_>, base: Value, element: Type, index: Value) -> Self {
        let ty = index.ty(rewriter).with_element_type_or_self(rewriter, base.ty(rewriter));
        Self::builder(base, &[index], &[OPERAND][..], element).build_as(rewriter, ty)
    }

    /// All indices, in their order.
    pub fn indices(self, ir: &Ir) -> List<Mixed> {
        join(&self.constant_indices(ir), &self.dynamic_indices(ir))
    }

    fn verify(self, ir: &Ir) -> Verified {
        let places = self.constant_indices(ir).iter().filter(|&&index| index == OPERAND).count();
        let given = self.dynamic_indices(ir).len();
        ensure!(places == given, "has places for {places} dynamic indices, but {given} are given");
        let mut ty = self.elem_type(ir);
        for index in self.indices(ir).into_iter().skip(1) {
            let member = if ty.is::<StructType>(ir) {
                index.constant(ir).and_then(|index| member_type(ir, ty, index))
            } else if let Some(vector) = ty.cast::<VectorType>(ir) {
                Some(vector.element_type(ir))
            } else {
                ty.cast::<ArrayType>(ir).map(|array| array.element_type(ir))
            };
            let Some(member) = member else {
                bail!("has an index that picks no member of {}", ty.display(ir))
            };
            ty = member;
        }
        let shape = |ty: Type| ty.cast::<VectorType>(ir).map(|vector| vector.shape(ir));
        let wanted = shape(self.res(ir).ty(ir));
        let shapes: List<_> = self.operand_types(ir).filter_map(shape).collect();
        let agree = shapes.iter().all(|&own| Some(own) == wanted) && shapes.is_empty() == wanted.is_none();
        ensure!(agree, "needs as many lanes in its result as in each operand that is a vector");
        Ok(())
    }
}

fn join(constants: &[i32], operands: &[Value]) -> List<Mixed> {
    let numbers: List<i64> =
        constants.iter().map(|&index| if index == OPERAND { DYNAMIC } else { index.into() }).collect();
    Mixed::join(&numbers, operands)
}

/// `%i, 1, %j`
struct Indices;

impl Indices {
    fn parse(
        parser: &mut OpParser<'_>,
        operands: OperandSlot,
        constants: PropertySlot<DenseArray<i32>>,
    ) -> ParseResult {
        let index = |parser: &mut OpParser<'_>| {
            if !parser.at(Token::ValueId) {
                return parser.integer_as("an index");
            }
            let name = parser.value_name()?;
            parser.push_operand(operands, name);
            Ok(OPERAND)
        };
        let indices = if parser.at(Token::RSquare) { List::new() } else { parser.separated(index)? };
        parser.set(constants, indices);
        Ok(())
    }

    fn print(printer: &mut OpPrinter<'_>, operands: OperandSlot, constants: PropertySlot<DenseArray<i32>>) {
        let indices = join(&printer.get(constants).unwrap_or_default(), &printer.operand_values(operands));
        printer.separated(indices, |printer, index| match index {
            Mixed::Static(index) => printer.integer(index),
            Mixed::Dynamic(index) => printer.value(index),
        });
    }
}
