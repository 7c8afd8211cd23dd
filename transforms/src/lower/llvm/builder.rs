//! What a lowering builds with: a rewriter, with short names for the ops of `llvm`.

use std::ops::{Deref, DerefMut};

use irdl_dialects::llvm::{self, DataLayout, FastMath, PointerType};
use irdl_ir::prelude::*;

use super::LlvmOptions;
use super::symbols::Needs;

/// A [`Rewriter`] in the conversion to `llvm`. It knows what each type becomes, and declares the functions that it calls.
pub struct LlvmBuilder<'a, 'ir> {
    rewriter: &'a mut Rewriter<'ir>,
    pub(super) options: LlvmOptions,
    pub(super) needs: &'a mut Needs,
    /// The flags of the ops on floats that it builds.
    pub(super) fastmath: FastMath,
}

impl std::fmt::Debug for LlvmBuilder<'_, '_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("LlvmBuilder").finish_non_exhaustive()
    }
}

impl<'ir> Deref for LlvmBuilder<'_, 'ir> {
    type Target = Rewriter<'ir>;

    fn deref(&self) -> &Rewriter<'ir> {
        self.rewriter
    }
}

impl DerefMut for LlvmBuilder<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.rewriter
    }
}

impl<'a, 'ir> LlvmBuilder<'a, 'ir> {
    pub(super) fn new(rewriter: &'a mut Rewriter<'ir>, options: LlvmOptions, needs: &'a mut Needs) -> Self {
        Self { rewriter, options, needs, fastmath: FastMath::NONE }
    }

    /// `value` under the type that it becomes.
    pub fn converted(&mut self, value: Value) -> Value {
        self.rewriter.converted(value)
    }

    /// Each of `values` under the type that it becomes.
    pub fn all_converted(&mut self, values: &[Value]) -> List<Value> {
        self.rewriter.all_converted(values)
    }

    /// Replaces the results of `op` with `values`, which may have their old types or the new ones.
    pub fn replace(&mut self, op: impl Into<Op>, values: &[Value]) -> Verified {
        self.rewriter.replace_op(op, values);
        Ok(())
    }

    /// The type that the type of `value` becomes.
    pub(super) fn type_for(&self, value: Value) -> Type {
        self.converted_type(value.ty(self))
    }

    pub(super) fn index_type(&self) -> Type {
        self.options.index_type(self)
    }

    pub(super) fn pointer_type(&self) -> Type {
        *PointerType::new(self, 0)
    }

    pub(super) fn layout(&self, ty: Type) -> Result<DataLayout, Diagnostic> {
        DataLayout::of(self, ty)
            .ok_or_else(|| Diagnostic::error(format!("needs the size of {}", ty.display(self))))
    }

    /// Runs `build` at `point`, and then goes on where it was.
    pub(super) fn at_point<T>(&mut self, point: InsertionPoint, build: impl FnOnce(&mut Self) -> T) -> T {
        let old = self.insertion_point();
        self.set_insertion_point(point);
        let built = build(self);
        self.set_insertion_point(old);
        built
    }

    pub(super) fn constant(&mut self, value: impl Into<Attribute>, ty: Type) -> Value {
        llvm::ConstantOp::builder(value.into()).build_as(self, ty).res(self)
    }

    /// `number`, or a vector of it if `ty` is one.
    fn uniform(&mut self, number: Attribute, ty: Type) -> Value {
        match ty.cast::<VectorType>(self) {
            Some(vector) => self.constant(DenseElementsAttr::splat(self, vector, number), ty),
            None => self.constant(number, ty),
        }
    }

    /// The integer `value` of type `ty`, or a vector of it.
    pub fn integer(&mut self, ty: Type, value: i64) -> Value {
        self.uniform(*IntegerAttr::new(self, ty.element_type_or_self(self), value), ty)
    }

    pub(super) fn float(&mut self, ty: Type, value: f64) -> Value {
        self.uniform(*FloatAttr::new(self, ty.element_type_or_self(self), value), ty)
    }

    pub(super) fn poison(&mut self, ty: Type) -> Value {
        llvm::PoisonOp::builder().build_as(self, ty).res(self)
    }

    pub(super) fn member(&mut self, aggregate: Value, position: &[i64]) -> Value {
        if position.is_empty() {
            return aggregate;
        }
        llvm::ExtractValueOp::inserted(self, aggregate, position)
            .unwrap_or_else(|| llvm::ExtractValueOp::builder(aggregate, position).build(self).res(self))
    }

    pub(super) fn with_member(&mut self, aggregate: Value, position: &[i64], member: Value) -> Value {
        if position.is_empty() {
            return member;
        }
        llvm::InsertValueOp::builder(aggregate, member, position).build(self).res(self)
    }

    /// The struct or the array of type `ty` that has these members.
    pub(super) fn aggregate(&mut self, ty: Type, members: &[Value]) -> Value {
        let empty = self.poison(ty);
        (0..).zip(members).fold(empty, |whole, (index, &member)| self.with_member(whole, &[index], member))
    }

    pub(super) fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        llvm::SelectOp::builder(condition, then, otherwise).build(self).res(self)
    }

    pub(super) fn load(&mut self, address: Value, ty: Type) -> Value {
        llvm::LoadOp::builder(address).build_as(self, ty).res(self)
    }

    pub(super) fn store(&mut self, value: Value, address: Value) {
        llvm::StoreOp::builder(value, address).build(self);
    }

    /// The address that is `count` elements of type `element` after `base`.
    pub(super) fn advance(&mut self, base: Value, element: Type, count: impl Into<Mixed>) -> Value {
        match count.into() {
            Mixed::Static(0) => base,
            count => {
                let count = self.index(count);
                llvm::GetElementPtrOp::create(self, base, element, count).res(self)
            }
        }
    }

    /// `address` as a pointer of type `ty`.
    pub(super) fn in_space(&mut self, address: Value, ty: Type) -> Value {
        if address.ty(self) == ty {
            return address;
        }
        llvm::AddrSpaceCastOp::builder(address).build_as(self, ty).res(self)
    }

    pub(super) fn copy_bytes(&mut self, target: Value, source: Value, count: impl Into<Mixed>) {
        let count = self.index(count);
        llvm::MemmoveOp::builder(target, source, count, false).build(self);
    }

    /// New stack memory for `count` values of type `ty`.
    pub(super) fn alloca(&mut self, ty: Type, count: impl Into<Mixed>) -> Value {
        let count = self.index(count);
        let pointer = self.pointer_type();
        llvm::AllocaOp::builder(count, ty).build_as(self, pointer).res(self)
    }

    /// The address of a copy of `value`, which lasts until this place in the function runs again. So a loop does not
    /// make the stack grow.
    pub(super) fn spill(&mut self, value: Value) -> Value {
        let block = self.insertion_point().block(self).expect("a lowering builds inside a block");
        let mut regions = std::iter::successors(block.region(self), |region| region.parent_region(self));
        let is_body =
            |region: &Region| region.parent(self).is_some_and(|op| op.has_trait::<IsolatedFromAbove>(self));
        let entry = regions.find(is_body).and_then(|body| body.entry(self)).unwrap_or(block);
        let start = InsertionPoint::start(self, entry);
        let slot = self.at_point(start, |builder| builder.alloca(value.ty(builder), 1));
        self.store(value, slot);
        slot
    }
}
