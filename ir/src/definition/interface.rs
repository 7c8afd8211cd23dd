//! What an implementation of an interface becomes.
//!
//! `#[irdl_interface]` turns a trait into a struct of function pointers. A *model* is that struct, filled in for one
//! implementation. The Rust type of the interface's handle identifies it, so interfaces need no registry of their own.
//!
//! A *blanket* model is one for the handle of another interface, its *base*:
//!
//! ```text
//! impl Execute for AnyStructured { ... }   // every structured op runs like this
//! ```
//!
//! Its methods need an `AnyStructured`, but some of them get no `Ir` in which to find one. So the cast that finds the
//! blanket model keeps the methods of the base too, in the [`Receiver`] that it passes to each call.

use std::any::{Any, TypeId};

use crate::context::{Attribute, Context, Type};
use crate::definition::{OpDeclaration, OpDefinition, Verified};
use crate::storage::{Ir, Op};
use crate::support::brief_debug;

/// How many blanket models may stand on one another. This also ends the search where two are each other's base.
pub(crate) const MOST_BLANKETS: usize = 2;

/// A struct of function pointers. The second reference makes this one word wide.
type Methods = &'static &'static (dyn Any + Sync);

/// One implementation of an interface: `<MyOp as MyInterface>::MODEL`.
///
/// `implements(...)` puts it in the definition of an op, a type or an attribute, and
/// [`Context::attach`](crate::Context::attach) adds or replaces it from outside.
#[derive(Clone, Copy)]
pub struct InterfaceModel {
    /// The interface's name.
    pub name: &'static str,
    pub(crate) interface: TypeId,
    pub(crate) methods: Methods,
    pub(crate) target: Target,
    pub(crate) verify: Option<Verifier>,
    /// The blanket models that the interface's declaration lists in `implies(...)`.
    pub(crate) implied: &'static [InterfaceModel],
}

brief_debug!(InterfaceModel { name });

/// What a model is for.
#[derive(Clone, Copy)]
pub enum Target {
    Ops(fn() -> &'static [OpDefinition]),
    Types(fn(Type, &Context) -> bool),
    Attributes(fn(Attribute, &Context) -> bool),
    /// All that implements this base.
    Implementors(TypeId),
}

/// An interface's check. It passes whatever does not implement the interface.
#[derive(Clone, Copy)]
pub enum Verifier {
    Op(fn(Op, &Ir) -> Verified),
    Type(fn(Type, &Context) -> Verified),
    Attribute(fn(Attribute, &Context) -> Verified),
}

impl InterfaceModel {
    #[doc(hidden)]
    pub const fn new<Handle: InterfaceHandle>(
        name: &'static str,
        methods: Methods,
        target: Target,
        verify: Option<Verifier>,
        implied: &'static [Self],
    ) -> Self {
        Self { name, interface: TypeId::of::<Handle>(), methods, target, verify, implied }
    }

    /// The handle that calls this model's methods.
    #[doc(hidden)]
    #[inline]
    pub fn handle<Handle: InterfaceHandle>(&self, receiver: Receiver<Handle::Root>) -> Handle {
        assemble(receiver, self.methods)
    }

    /// The base of a blanket model.
    #[inline]
    pub(crate) fn base(&self) -> Option<TypeId> {
        if let Target::Implementors(base) = self.target { Some(base) } else { None }
    }

    /// The kinds of op that the model names.
    pub(crate) fn definitions(&self) -> &'static [OpDefinition] {
        if let Target::Ops(definitions) = self.target { definitions() } else { &[] }
    }
}

#[inline]
fn assemble<Handle: InterfaceHandle>(receiver: Receiver<Handle::Root>, methods: Methods) -> Handle {
    Handle::assemble(receiver, *methods).expect("a model holds the methods of its own interface")
}

/// The op, type or attribute that a method is called on.
#[derive(Clone, Copy)]
pub struct Receiver<Root> {
    pub root: Root,
    /// For a blanket model, the methods of its base, and those of that one's base.
    bases: [Option<Methods>; MOST_BLANKETS],
}

impl<Root> Receiver<Root> {
    /// The `self` of a blanket model's methods.
    #[inline]
    pub fn into_base<Base: InterfaceHandle<Root = Root>>(self) -> Base {
        let [methods, further] = self.bases;
        let methods = methods.expect("a blanket model is found only through its base");
        assemble(Self { root: self.root, bases: [further, None] }, methods)
    }
}

/// The outcome of a search for a model.
#[derive(Clone, Copy)]
pub(crate) struct Found {
    methods: Methods,
    bases: [Option<Methods>; MOST_BLANKETS],
}

impl Found {
    #[inline]
    pub fn directly(model: &InterfaceModel) -> Self {
        Self { methods: model.methods, bases: [None; MOST_BLANKETS] }
    }

    /// The blanket model that has this as its base.
    pub fn under(self, blanket: &InterfaceModel) -> Self {
        Self { methods: blanket.methods, bases: [Some(self.methods), self.bases[0]] }
    }

    pub fn is(self, model: &InterfaceModel) -> bool {
        std::ptr::eq(self.methods, model.methods)
    }

    #[inline]
    pub fn handle<Handle: InterfaceHandle>(self, root: Handle::Root) -> Handle {
        assemble(Receiver { root, bases: self.bases }, self.methods)
    }
}

/// The handle `AnyName` of an interface.
#[diagnostic::on_unimplemented(message = "`{Self}` is not the handle of an interface")]
pub trait InterfaceHandle: Copy + 'static {
    /// `Op`, `Type` or `Attribute`.
    type Root;

    fn assemble(receiver: Receiver<Self::Root>, methods: &'static dyn Any) -> Option<Self>;
}

/// The handle of an interface that has the interface of `Super` as a supertrait.
pub trait Extends<Super> {
    fn upcast(self) -> Super;
}

/// What can implement an interface on `Root`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot implement an interface on `{Root}`",
    note = "an interface is for ops, unless it is declared with `on = Type` or `on = Attribute`",
    note = "it is implemented for a struct that `#[irdl_op]`, `#[irdl_type]` or `#[irdl_attr]` declares, for a builtin view, or for the handle of another interface"
)]
pub trait Implementor<Root>: Copy + Into<Root> + 'static {
    const TARGET: Target;

    fn receive(receiver: Receiver<Root>) -> Self;
}

#[diagnostic::do_not_recommend]
impl<O: OpDeclaration> Implementor<Op> for O {
    const TARGET: Target = Target::Ops(O::definitions);

    #[inline]
    fn receive(receiver: Receiver<Op>) -> Self {
        O::wrap(receiver.root)
    }
}

/// The handle for an op, if that implements the interface.
#[inline]
#[cfg_attr(debug_assertions, track_caller)]
pub fn cast_op<Handle: InterfaceHandle<Root = Op>>(op: Op, ir: &Ir) -> Option<Handle> {
    Some(ir.registry.models.of_op(op.definition(ir), TypeId::of::<Handle>())?.handle(op))
}

/// The handle for a type, if that implements the interface.
#[inline]
pub fn cast_type<Handle: InterfaceHandle<Root = Type>>(ty: Type, cx: &Context) -> Option<Handle> {
    Some(cx.registry.models.of_type(ty, cx, TypeId::of::<Handle>())?.handle(ty))
}

/// The handle for an attribute, if that implements the interface.
#[inline]
pub fn cast_attribute<Handle: InterfaceHandle<Root = Attribute>>(
    attribute: Attribute,
    cx: &Context,
) -> Option<Handle> {
    Some(cx.registry.models.of_attribute(attribute, cx, TypeId::of::<Handle>())?.handle(attribute))
}
