//! `--convert-elementwise-to-linalg`: arithmetic on tensors has no destination, so it cannot be bufferized.

use irdl_dialects::arith::SelectOp;
use irdl_dialects::linalg::{GenericOp, IteratorType, YieldOp};
use irdl_dialects::tensor::EmptyOp;
use irdl_ir::prelude::*;

use super::copies::dynamic_sizes;
use super::exposure::Exposure;

/// Turns each elementwise op on ranked tensors into a `linalg.generic` around the same op on scalars.
#[irdl_pass(name = "convert-elementwise-to-linalg")]
#[non_exhaustive]
pub struct ConvertElementwiseToLinalgPass;

impl Pass for ConvertElementwiseToLinalgPass {
    fn run(&self, root: Op, rewriter: &mut Rewriter<'_>, _: &mut PassState) -> Result<(), Diagnostic> {
        let exposure = Exposure::of(rewriter, root);
        convert_elementwise_ops(rewriter, root, |_, _| true, &exposure);
        Ok(())
    }
}

/// Does the pass's work on the ops that `picked` accepts. An operand serves as the destination, unless somebody
/// could see that its buffer changes.
pub(crate) fn convert_elementwise_ops(
    rw: &mut Rewriter<'_>,
    root: Op,
    picked: impl Fn(&Ir, Op) -> bool,
    exposure: &Exposure,
) {
    let ops = root.walk::<Op>(rw).filter(|&op| op.has_trait::<Elementwise>(rw) && picked(rw, op));
    for op in ops.collect::<Vec<_>>() {
        convert(rw, op, exposure);
    }
}

/// What helps a user whose elementwise op cannot be bufferized.
pub(super) fn advice(ir: &Ir, op: Op) -> &'static str {
    if op.operand_types(ir).chain(op.result_types(ir)).any(|ty| ty.is::<UnrankedTensorType>(ir)) {
        "give its operands and results a rank first, with `tensor.cast`"
    } else {
        "run `--convert-elementwise-to-linalg` first"
    }
}

/// Whether `op` picks one of two tensors as a whole, which may then differ in size.
fn selects_between_sizes(ir: &Ir, op: Op) -> bool {
    let Some(select) = op.cast::<SelectOp>(ir) else { return false };
    let ty = select.result(ir).ty(ir).cast::<TensorType>(ir);
    select.condition_type(ir) == Type::I1 && ty.is_some_and(|ty| !ty.has_static_shape(ir))
}

fn convert(rw: &mut Rewriter<'_>, op: Op, exposure: &Exposure) -> Matched {
    if selects_between_sizes(rw, op) {
        return None;
    }
    let inputs: List<Value> = op.operands(rw).collect();
    let result_types: List<Type> = op.result_types(rw).collect();
    let is_ranked = |cx: &Context, ty: Type| ty.is::<RankedTensorType>(cx);
    let model = inputs.iter().copied().find(|input| is_ranked(rw, input.ty(rw)))?;
    let fits = |ty: Type| is_ranked(rw, ty) || !ty.is::<ShapedType>(rw);
    if !op.operand_types(rw).all(fits) {
        return None;
    }
    let rank = result_types.first()?.cast::<RankedTensorType>(rw)?.rank(rw);
    rw.position_before(op);

    let output_for = |&ty: &Type| {
        inputs.iter().copied().find(|&input| input.ty(rw) == ty && !exposure.contains(input)).unwrap_or_else(
            || {
                let shaped_alike = model.ty(rw).with_element_type_or_self(rw, ty.element_type_or_self(rw));
                let sizes = dynamic_sizes(rw, model);
                let empty = EmptyOp::builder(&sizes).build_as(rw, shaped_alike).result(rw);
                irdl_dialects::tensor::CastOp::if_needed(rw, empty, ty)
            },
        )
    };
    let outputs: List<Value> = result_types.iter().map(output_for).collect();
    let all = || inputs.iter().chain(&outputs).map(|operand| operand.ty(rw));
    let map_for =
        |ty| if is_ranked(rw, ty) { AffineMap::identity(rw, rank) } else { AffineMap::new(rw, rank, 0, &[]) };
    let (maps, scalars): (List<AffineMap>, List<Type>) =
        all().map(|ty| (map_for(ty), ty.element_type_or_self(rw))).unzip();
    let generic = GenericOp::create(rw, &inputs, &outputs, &maps, &vec![IteratorType::Parallel; rank]);

    let mut scalar = OpState::like(rw, op);
    rw.build_block(generic.region(rw), &scalars, |rw, arguments| {
        scalar.operands = arguments[..inputs.len()].into();
        scalar.result_types = scalars[inputs.len()..].into();
        let results: List<Value> = rw.create(&scalar).result_values(rw).collect();
        YieldOp::builder(&results).build(rw);
    });
    rw.replace_with(op, generic);
    Some(())
}
