//! The rewriter that conversion patterns get, which joins old and new types with casts.

use std::ops::{Deref, DerefMut};

use foldhash::HashMap;

use super::{CastOp, TypeConverter};
use crate::context::{Context, Type};
use crate::definition::OpDeclaration;
use crate::rewrite::{Change, InsertionPoint, OpState, Rewriter};
use crate::storage::{Block, Ir, Op, Use, Value};
use crate::support::{List, brief_debug};

/// A [`Rewriter`], to which it derefs, that knows what each type becomes.
pub struct Converter<'a> {
    rewriter: Rewriter<'a>,
    types: &'a dyn DynTypeConverter,
    /// The cast that gives a value a type, shared by all who ask.
    casts: HashMap<(Value, Type), Value>,
}

brief_debug!(Converter<'_>);

/// A [`TypeConverter`] without its lifetime, which patterns would otherwise have to spell out.
trait DynTypeConverter {
    fn convert(&self, cx: &Context, ty: Type) -> Type;
    fn materialize(&self, rewriter: &mut Rewriter<'_>, value: Value, ty: Type) -> Option<Value>;
}

impl DynTypeConverter for TypeConverter<'_> {
    fn convert(&self, cx: &Context, ty: Type) -> Type {
        TypeConverter::convert(self, cx, ty)
    }

    fn materialize(&self, rewriter: &mut Rewriter<'_>, value: Value, ty: Type) -> Option<Value> {
        self.materialize.as_ref()?(rewriter, value, ty)
    }
}

impl<'a> Deref for Converter<'a> {
    type Target = Rewriter<'a>;

    fn deref(&self) -> &Rewriter<'a> {
        &self.rewriter
    }
}

impl DerefMut for Converter<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.rewriter
    }
}

impl<'a> Converter<'a> {
    pub(super) fn new(ir: &'a mut Ir, types: &'a TypeConverter<'_>) -> Self {
        let mut rewriter = Rewriter::new(ir);
        rewriter.changes = Some(Vec::new());
        Self { rewriter, types, casts: HashMap::default() }
    }

    pub(super) fn take_changes(&mut self) -> Vec<Change> {
        self.rewriter.changes.replace(Vec::new()).unwrap_or_default()
    }

    /// What `ty` becomes.
    pub fn converted_type(&self, ty: impl Into<Type>) -> Type {
        self.types.convert(self, ty.into())
    }

    /// `value` under its new type: what has replaced it, or else a cast.
    pub fn converted(&mut self, value: Value) -> Value {
        self.with_type(value, self.converted_type(value.ty(self)))
    }

    /// [`Converter::converted`] for each of `values`.
    pub fn all_converted(&mut self, values: &[Value]) -> List<Value> {
        values.iter().map(|&value| self.converted(value)).collect()
    }

    /// Replaces each result of `op` with a value, which may have another type, and erases `op`.
    pub fn replace_op(&mut self, op: impl Into<Op>, values: &[Value]) {
        let op = op.into();
        let mut values = List::from(values);
        for (value, result) in values.iter_mut().zip(op.result_values(self).collect::<List<_>>()) {
            if result.is_used(self) {
                *value = self.with_type(*value, result.ty(self));
            }
        }
        self.rewriter.replace_op(op, &values);
    }

    /// Replaces the results of `op` with those of `replacement`, which may have other types, and erases `op`.
    pub fn replace_with(&mut self, op: impl Into<Op>, replacement: impl Into<Op>) {
        let values: List<Value> = replacement.into().result_values(self).collect();
        self.replace_op(op, &values);
    }

    /// Gives a result or a block argument its new type in place. Its users still see the old one.
    pub fn retype(&mut self, value: Value) {
        let old = value.ty(self);
        let new = self.converted_type(value.ty(self));
        if old != new {
            let uses: List<Use> = value.uses(self).collect();
            self.set_type(value, new);
            let cast = self.create_cast(value, old);
            uses.into_iter().for_each(|operand| self.set_operand(operand, cast));
        }
    }

    /// [`Converter::retype`] for each argument of a block.
    pub fn retype_arguments(&mut self, block: Block) {
        // Each cast goes to the start of the block, so this leaves them in order.
        let arguments: List<Value> = block.arguments(self).rev().collect();
        for argument in arguments {
            self.retype(argument);
        }
    }

    /// `value` as a `ty`: itself, the value that it is a cast of, an earlier cast of it, or else a new cast.
    pub(super) fn with_type(&mut self, value: Value, ty: Type) -> Value {
        let source = value.defined_by::<CastOp>(self).and_then(|cast| sole_input(cast, self));
        let shared = self.casts.get(&(value, ty)).copied().filter(|cast| cast.is_alive(self));
        let at_hand = [Some(value), source, shared].into_iter().flatten().find(|value| value.ty(self) == ty);
        at_hand.unwrap_or_else(|| self.create_cast(value, ty))
    }

    fn create_cast(&mut self, value: Value, ty: Type) -> Value {
        let mut state = OpState::new(&CastOp::definitions()[0]);
        state.operands.push(value);
        state.result_types.push(ty);
        let point = InsertionPoint::after_value(self, value);
        let cast = self.at(point, |rewriter| {
            rewriter.set_location(value.location(rewriter));
            rewriter.create(&state).result_at(rewriter, 0)
        });
        self.casts.insert((value, ty), cast);
        cast
    }

    /// Removes the casts that cancel, and lets the type converter replace the others.
    pub(super) fn settle_casts(&mut self, casts: &[CastOp]) {
        self.reconcile_casts(casts);
        for &cast in casts {
            if !cast.is_alive(self) {
                continue;
            }
            let Some(input) = sole_input(cast, self) else { continue };
            self.position_before(cast);
            let ty = cast.result_at(self, 0).ty(self);
            if let Some(value) = self.types.materialize(&mut self.rewriter, input, ty) {
                self.rewriter.replace_op(cast, &[value]);
            }
        }
    }
}

/// The input of a cast from one value to one value.
fn sole_input(cast: CastOp, ir: &Ir) -> Option<Value> {
    if cast.operand_count(ir) != 1 || cast.result_count(ir) != 1 {
        return None;
    }
    cast.operands(ir).next()
}
