//! The ops that make, read and write fields.

use irdl_ir::prelude::*;

use super::{Bounds, BoundsAttr, FieldType, Grid, TempType, bounds_of};

/// Makes a field whose contents are undefined.
#[irdl_op(name = "stencil.alloc", format(attr-dict ":" qualified(type($field))))]
pub struct AllocOp {
    /// The new field.
    #[irdl(allocate)]
    field: Res<FieldType>,
}

/// States the bounds of a field.
#[irdl_op(name = "stencil.cast", traits(Pure),
    require(result.element() == field.element(), result.rank() == field.rank(), result.bounds() == field.bounds()?), fold, format(
    $field
    attr-dict-with-keyword ":" qualified(type($field)) "->" qualified(type($result))))]
pub struct CastOp {
    /// The field.
    #[irdl(viewed)]
    field: Operand<FieldType>,
    /// The same memory.
    result: Res<FieldType>,
}

impl CastOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        (self.field_type(ir) == self.result_type(ir)).then(|| Folded::Value(self.field(ir)))
    }
}

/// Shows the host program's array as a field.
#[irdl_op(name = "stencil.external_load", format(
    $field
    attr-dict-with-keyword ":" qualified(type($field)) "->" qualified(type($result))))]
pub struct ExternalLoadOp {
    /// The array, such as a memref.
    #[irdl(viewed)]
    field: Operand<AnyType>,
    /// The same memory.
    result: Res<Or<FieldType, MemRefType>>,
}

/// Hands the contents of a field to the host program's array.
#[irdl_op(name = "stencil.external_store", format(
    $temp "to" $field
    attr-dict-with-keyword ":" qualified(type($temp)) "to" qualified(type($field))))]
pub struct ExternalStoreOp {
    /// The field to read.
    #[irdl(read)]
    temp: Operand<FieldType>,
    /// The array to write, such as a memref.
    #[irdl(write)]
    field: Operand<AnyType>,
}

/// Gives what a field holds now. Later writes to the field do not change the temp.
#[irdl_op(name = "stencil.load", verify,
    require(
        res.rank() == field.rank(),
        because(has(field.bounds()), "they say where each point lies ('stencil.cast' gives them)"),
    ),
    format(
    $field
    attr-dict-with-keyword ":" qualified(type($field)) "->" qualified(type($res))))]
pub struct LoadOp {
    /// The field, which must have bounds.
    #[irdl(read)]
    field: Operand<FieldType>,
    /// The values at some of its points.
    res: Res<TempType>,
}

impl LoadOp {
    fn verify(self, ir: &Ir) -> Verified {
        let field = self.field_type(ir).grid(ir);
        let temp = self.res_type(ir).grid(ir);
        verify_transfer(ir, field, temp)?;
        if let Some((field, temp)) = field.bounds.zip(temp.bounds) {
            ensure!(field.contains(temp), "loads {temp}, but the field only has {field}");
        }
        Ok(())
    }
}

/// Writes some points of a temp to the same points of a field.
#[irdl_op(name = "stencil.store", verify,
    require(
        count(bounds.lower()) as dimensions_in_its_bounds <= field.rank(),
        temp.rank() == field.rank(),
        because(has(field.bounds()), "they say where each point lies ('stencil.cast' gives them)"),
    ),
    format(
    $temp "to" $field "" "(" $bounds ")"
    attr-dict-with-keyword ":" qualified(type($temp)) "to" qualified(type($field))))]
pub struct StoreOp {
    /// The values.
    temp: Operand<TempType>,
    /// The field, which must have bounds.
    #[irdl(write)]
    field: Operand<FieldType>,
    /// The points to write.
    bounds: Prop<BoundsAttr>,
}

impl StoreOp {
    /// The points that are written. Dimensions that `bounds` leaves out are the temp's, or else the field's.
    pub fn points(self, ir: &Ir) -> Bounds {
        let stated = self.bounds(ir).get(ir);
        let whole = bounds_of(ir, self.temp(ir)).or_else(|| bounds_of(ir, self.field(ir))).unwrap_or(stated);
        Bounds::from_ranges(stated.ranges().chain(whole.ranges().skip(stated.rank())))
    }

    fn verify(self, ir: &Ir) -> Verified {
        verify_transfer(ir, self.field_type(ir).grid(ir), self.temp_type(ir).grid(ir))
    }
}

/// Where a dimension has been folded into tensor elements, the field's halo makes their sizes differ.
fn verify_transfer(cx: &Context, field: Grid, temp: Grid) -> Verified {
    let sizeless =
        |ty: Type| ty.cast::<RankedTensorType>(cx).map(|it| (it.rank(cx), it.element_type(cx))).ok_or(ty);
    ensure!(
        sizeless(field.element) == sizeless(temp.element),
        "has a field of {}, but a temp of {}",
        field.element.display(cx),
        temp.element.display(cx)
    );
    Ok(())
}
