//! What a rewriter can do in a conversion: give values under their new types, and replace values with such ones.

use std::cell::RefCell;

use foldhash::HashMap;

use super::types::DynTypeConverter;
use super::{CastOp, TypeConverter};
use crate::context::Type;
use crate::rewrite::{Change, InsertionPoint, Rewriter};
use crate::storage::{Block, Ir, Op, Use, Value};
use crate::support::List;

/// The [`Rewriter`] that a conversion pattern gets. It knows what each type becomes: see [`Rewriter::converted`].
///
/// To any other rewriter every type stays as it is, so one function can serve in a conversion and outside.
pub type Converter<'a> = Rewriter<'a>;

/// What a rewriter holds while it converts.
pub(in crate::rewrite) struct Conversion<'a> {
    pub(super) types: &'a dyn DynTypeConverter,
    /// What the rules have answered.
    parts: RefCell<HashMap<Type, List<Type>>>,
    /// The cast that gives a value a list of types, shared by all who ask.
    pub(super) casts: HashMap<(Value, List<Type>), CastOp>,
}

impl<'a> Rewriter<'a> {
    pub(super) fn converting(ir: &'a mut Ir, types: &'a TypeConverter<'_>) -> Self {
        let mut rewriter = Rewriter::new(ir);
        rewriter.changes = Some(Vec::new());
        let conversion = Conversion { types, parts: RefCell::default(), casts: HashMap::default() };
        rewriter.conversion = Some(Box::new(conversion));
        rewriter
    }

    /// All changes since the conversion began.
    pub(super) fn history(&self) -> &[Change] {
        self.changes.as_deref().unwrap_or_default()
    }

    /// The one type that `ty` becomes in the conversion. If it has several parts or none, that is `ty` itself.
    pub fn converted_type(&self, ty: impl Into<Type>) -> Type {
        let ty = ty.into();
        if let [new] = self.part_types(ty)[..] { new } else { ty }
    }

    /// All the types that `ty` becomes in the conversion.
    pub fn part_types(&self, ty: impl Into<Type>) -> List<Type> {
        let ty = ty.into();
        let Some(conversion) = &self.conversion else { return [ty].into() };
        conversion.parts.borrow_mut().entry(ty).or_insert_with(|| conversion.types.parts(self, ty)).clone()
    }

    /// Whether `value` becomes several values, or none.
    pub(super) fn is_split(&self, value: Value) -> bool {
        self.part_types(value.ty(self)).len() != 1
    }

    /// `value` under its [new type](Self::converted_type): what has replaced it, or else a cast.
    pub fn converted(&mut self, value: Value) -> Value {
        self.value_as(value, self.converted_type(value.ty(self)))
    }

    /// All the values that `value` becomes: those that have replaced it, or else the results of a cast.
    pub fn parts(&mut self, value: Value) -> List<Value> {
        self.values_as(value, &self.part_types(value.ty(self)))
    }

    /// The [parts](Self::parts) of each of `values`, in one list.
    pub fn all_converted(&mut self, values: &[Value]) -> List<Value> {
        values.iter().flat_map(|&value| self.parts(value)).collect()
    }

    /// Replaces each result of `op` with its parts, and erases `op`. The parts are defined before `op`, or in its block.
    pub fn replace_with_parts(&mut self, op: impl Into<Op>, parts: &[List<Value>]) {
        let op = op.into();
        assert_eq!(op.result_count(self), parts.len(), "'{}' needs parts for each result", op.name(self));
        for (index, parts) in parts.iter().enumerate() {
            let result = op.result_at(self, index);
            if !result.is_used(self) {
                continue;
            }
            let whole = match parts[..] {
                [part] => self.value_as(part, result.ty(self)),
                _ => self.join(parts, result, self.point_after_all(op, parts)),
            };
            self.replace_all_uses(result, whole);
        }
        self.erase_op(op);
    }

    /// The place that follows both `op` and the definitions of `values`.
    fn point_after_all(&self, op: Op, values: &[Value]) -> InsertionPoint {
        let definitions = values.iter().filter_map(|value| value.defining_op(self));
        let last = definitions.fold(op, |last, other| if last.is_before(self, other) { other } else { last });
        if last == op { InsertionPoint::Before(op) } else { InsertionPoint::after(self, last) }
    }

    /// Gives a result or a block argument its [new type](Self::converted_type) in place. Its users still see the old
    /// one.
    pub fn retype(&mut self, value: Value) {
        let old = value.ty(self);
        let new = self.converted_type(old);
        if old != new {
            let uses: List<Use> = value.uses(self).collect();
            self.set_type(value, new);
            let cast = self.cast_after_definition(value, &[old]).result_at(self, 0);
            uses.into_iter().for_each(|operand| self.set_operand(operand, cast));
        }
    }

    /// Gives the arguments of a block their new types. Their users still see the old ones.
    ///
    /// If one of them becomes several or none, all get new handles.
    pub fn retype_arguments(&mut self, block: Block) {
        self.retype_arguments_if(block, |_| true);
    }

    /// As [`Self::retype_arguments`], for those that `is_picked` accepts.
    pub(super) fn retype_arguments_if(&mut self, block: Block, is_picked: impl Fn(Value) -> bool) {
        let arguments: List<Value> = block.arguments(self).collect();
        let picked: List<Value> = arguments.iter().copied().filter(|&argument| is_picked(argument)).collect();
        if !picked.iter().any(|&argument| self.is_split(argument)) {
            // Each cast goes to the start of the block, so this leaves them in order.
            return picked.into_iter().rev().for_each(|argument| self.retype(argument));
        }
        // Inserting the parts in place would renumber the later arguments each time.
        let start = InsertionPoint::start(self, block);
        let location = self.location();
        for &old in &arguments {
            self.set_location(old.location(self));
            let types = if is_picked(old) { self.part_types(old.ty(self)) } else { [old.ty(self)].into() };
            let parts: List<Value> = types.iter().map(|&ty| self.add_argument(block, ty)).collect();
            let whole = if *types == [old.ty(self)] { parts[0] } else { self.join(&parts, old, start) };
            self.replace_all_uses(old, whole);
        }
        self.set_location(location);
        self.erase_arguments(block, |index| index < arguments.len());
    }
}
