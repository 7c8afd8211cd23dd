//! The casts that stand where old types meet new ones: making them, and settling them in the end.

use super::CastOp;
use crate::context::{Location, Type};
use crate::rewrite::{InsertionPoint, Rewriter};
use crate::storage::Value;
use crate::support::List;

impl Rewriter<'_> {
    /// `value` as a `ty`: see [`Self::values_as`].
    pub(in crate::rewrite) fn value_as(&mut self, value: Value, ty: Type) -> Value {
        if value.ty(self) == ty { value } else { self.values_as(value, &[ty])[0] }
    }

    /// `value` as values of `types`: itself, those that it is a cast of, an earlier cast of it, or else a new cast.
    pub(super) fn values_as(&mut self, value: Value, types: &[Type]) -> List<Value> {
        if types.is_empty() {
            return List::new();
        }
        if types == [value.ty(self)] {
            return [value].into();
        }
        if let Some(cast) = value.defined_by::<CastOp>(self)
            && cast.result_count(self) == 1
            && cast.operand_types(self).eq(types.iter().copied())
        {
            return cast.inputs(self);
        }
        let shared =
            self.conversion.as_ref().and_then(|conversion| conversion.casts.get(&(value, types.into())));
        let shared = shared.copied().filter(|cast| cast.is_alive(self));
        shared.unwrap_or_else(|| self.cast_after_definition(value, types)).outputs(self)
    }

    /// Creates a cast that is in scope wherever `value` is, and so can be shared.
    pub(super) fn cast_after_definition(&mut self, value: Value, types: &[Type]) -> CastOp {
        let point = InsertionPoint::after_value(self, value);
        let cast = self.create_cast(&[value], types, point, value.location(self));
        if let Some(conversion) = &mut self.conversion {
            conversion.casts.insert((value, types.into()), cast);
        }
        cast
    }

    /// Creates a cast of `parts` that can stand for `old`.
    pub(super) fn join(&mut self, parts: &[Value], old: Value, point: InsertionPoint) -> Value {
        self.create_cast(parts, &[old.ty(self)], point, old.location(self)).result_at(self, 0)
    }

    fn create_cast(
        &mut self,
        inputs: &[Value],
        types: &[Type],
        point: InsertionPoint,
        at: Location,
    ) -> CastOp {
        self.at(point, |rewriter| {
            rewriter.set_location(at);
            CastOp::builder(inputs).build_as(rewriter, types)
        })
    }

    /// Removes the casts that cancel, and lets the type converter replace the others.
    pub(super) fn settle_casts(&mut self, casts: &[CastOp]) {
        self.reconcile_casts(casts);
        // What replaces a cast must have the cast's own types, so the conversion is over.
        let Some(conversion) = self.conversion.take() else { return };
        for &cast in casts {
            if !cast.is_alive(self) {
                continue;
            }
            self.position_before(cast);
            let inputs = cast.inputs(self);
            let types: List<Type> = cast.result_types(self).collect();
            if let Some(values) = conversion.types.materialize(self, &inputs, &types) {
                self.replace_op(cast, &values);
            }
        }
    }
}
