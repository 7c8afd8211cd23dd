//! Facts that hold for every op of a kind, listed as `traits(Pure, Commutative)`.

use std::any::TypeId;
use std::marker::PhantomData;

pub use super::agreement::*;
pub use super::position::{Inside, YieldsParentResults};
use crate::context::{Diagnostic, ShapedType, Type, VectorType, ensure, shapes_compatible};
use crate::definition::{OpDeclaration, Verified};
pub use crate::storage::flags::Flags;
use crate::storage::{Block, Ir, Op, OpView};

/// A fact about a kind of op, perhaps with a rule that the verifier enforces.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an op trait",
    label = "not an op trait",
    note = "use one from `irdl_ir::traits`, or write `impl OpTrait for {Self} {{}}`; an interface goes in `implements(...)`"
)]
pub trait OpTrait: 'static {
    /// What the op's fields must be like. It is checked at compile time.
    const REQUIRES: &'static [Requirement] = &[];

    #[doc(hidden)]
    const FLAGS: Flags = Flags::NONE;

    #[doc(hidden)]
    const FIND_ENCLOSING: Option<FindEnclosing> = None;

    /// Whether `verify` looks only at the op's types, properties and attributes. It may then be skipped for an op like one
    /// that has passed.
    const IS_CONTEXT_FREE: bool = false;

    /// Checks one op, whose fields satisfy their constraints.
    fn verify(_op: Op, _ir: &Ir) -> Verified {
        Ok(())
    }
}

type FindEnclosing = fn(Op, &Ir) -> Option<Op>;

/// A trait's demand on the op's fields, with the compile error for an op that does not meet it.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Requirement {
    /// The least and the most operand fields.
    Operands(usize, usize, &'static str),
    /// The least and the most result fields.
    Results(usize, usize, &'static str),
    /// The least and the most region fields.
    Regions(usize, usize, &'static str),
    /// A property of this name.
    Property(&'static str, &'static str),
    /// No field is marked with a memory effect.
    NoEffects(&'static str),
    /// The op has a `fold`.
    Fold(&'static str),
    /// No op can have the trait.
    Never(&'static str),
}

impl Flags {
    pub const fn of(traits: &[TraitModel]) -> Self {
        match traits {
            [] => Self::NONE,
            [first, rest @ ..] => first.flags.with(Self::of(rest)),
        }
    }
}

/// One trait of one kind of op, as its definition stores it.
#[derive(Clone, Copy)]
pub struct TraitModel {
    /// The trait, as it was written.
    pub name: &'static str,
    #[doc(hidden)]
    pub requires: &'static [Requirement],
    id: TypeId,
    flags: Flags,
    find_enclosing: Option<FindEnclosing>,
    pub(crate) is_context_free: bool,
    pub(crate) verify: fn(Op, &Ir) -> Verified,
}

crate::support::brief_debug!(TraitModel { name, id });

impl TraitModel {
    #[doc(hidden)]
    pub const fn of<T: OpTrait>() -> Self {
        Self {
            name: "",
            requires: T::REQUIRES,
            id: TypeId::of::<T>(),
            flags: T::FLAGS,
            find_enclosing: T::FIND_ENCLOSING,
            is_context_free: T::IS_CONTEXT_FREE,
            verify: T::verify,
        }
    }

    #[doc(hidden)]
    pub const fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }
}

impl Op {
    /// Whether the op's declaration lists the trait, or one that implies it.
    #[inline]
    pub fn has_trait<T: OpTrait>(self, ir: &Ir) -> bool {
        let definition = self.definition(ir);
        // A trait with flags is a test of bits. Any other is looked up in the op's short list.
        match T::FLAGS {
            Flags::NONE => definition.traits.iter().any(|listed| listed.id == TypeId::of::<T>()),
            flags => definition.flags.contains(flags),
        }
    }

    /// Whether the op is a terminator or, being unregistered, may be one.
    #[inline]
    pub fn may_be_terminator(self, ir: &Ir) -> bool {
        self.has_trait::<Terminator>(ir) || !self.is_registered(ir)
    }
}

impl Block {
    /// The last op, if it is a terminator or, being unregistered, may be one.
    pub fn terminator(self, ir: &Ir) -> Option<Op> {
        self.last_op(ir).filter(|op| op.may_be_terminator(ir))
    }
}

macro_rules! traits {
    ($($(#[$documentation:meta])* $name:ident: $flags:expr, [$($requirement:expr),*] $(, $verify:path)?;)*) => {$(
        $(#[$documentation])*
        pub struct $name;

        impl OpTrait for $name {
            const REQUIRES: &'static [Requirement] = &[$($requirement),*];
            const FLAGS: Flags = $flags;
            // Of these, only a symbol is checked against the op around it.
            const IS_CONTEXT_FREE: bool = !Self::FLAGS.contains(Flags::SYMBOL);

            $(fn verify(op: Op, ir: &Ir) -> Verified {
                $verify(op, ir)
            })?
        }
    )*};
}

const MANY: usize = usize::MAX;
const NO_EFFECTS: Requirement = Requirement::NoEffects(
    "this trait says that the op touches no memory, but a field has an effect: remove one of them",
);
const HAS_REGION: Requirement = Requirement::Regions(
    1,
    MANY,
    "this trait is about an op's regions: add a `Region` field, or remove the trait",
);

traits! {
    /// The op touches no memory and cannot fail, so it may be removed, merged or run speculatively.
    Pure: Flags::NO_EFFECTS.with(Flags::SPECULATABLE), [NO_EFFECTS];
    /// The op touches no memory, but may be undefined for some operands, as a division is.
    NoEffects: Flags::NO_EFFECTS, [NO_EFFECTS];
    /// The op's effects are those of the ops in its regions, and those that it declares.
    RecursiveEffects: Flags::RECURSIVE_EFFECTS, [HAS_REGION];
    /// Once bufferized, the op's tensor results show memory that other ops may still write. See
    /// [`Rewriter::can_read_later`](crate::Rewriter::can_read_later).
    ViewsMemoryAsTensor: Flags::VIEWS_MEMORY, [];
    /// Once bufferized, the op frees the memory of its tensor operands. See [`Rewriter::can_read_later`](crate::Rewriter::can_read_later).
    FreesTensors: Flags::FREES_TENSORS, [];
    /// The op ends a block.
    Terminator: Flags::TERMINATOR, [];
    /// The order of the operands does not matter.
    Commutative: Flags::COMMUTATIVE, [
        Requirement::Operands(1, MANY, "a `Commutative` op needs operands: add them, or remove the trait")
    ];
    /// The op's one result is a constant, which its `fold` returns.
    ConstantLike: Flags::CONSTANT, [
        Requirement::Operands(0, 0, "a `ConstantLike` op has no operands: remove them, or the trait"),
        Requirement::Results(1, 1, "a `ConstantLike` op has exactly one result: declare one `Res` field"),
        Requirement::Fold("a `ConstantLike` op gives its constant through `fold`: add that option, and return `Folded::Constant`")
    ];
    /// Ops in the regions use no value from outside.
    IsolatedFromAbove: Flags::ISOLATED, [HAS_REGION];
    /// A region's only block need not end with a terminator.
    NoTerminator: Flags::NO_TERMINATOR, [HAS_REGION];
    /// In the regions a value may be used before its definition.
    GraphRegions: Flags::GRAPH_REGIONS, [HAS_REGION];
    /// The op defines the symbol in its `sym_name` property, if that is there.
    Symbol: Flags::SYMBOL, [
        Requirement::Property("sym_name", "a `Symbol` needs its name: add the field `sym_name: Prop<SymbolName>`")
    ], super::symbol::verify_symbol;
    /// The symbols directly inside the op have distinct names, and references are resolved among them.
    SymbolTable: Flags::SYMBOL_TABLE, [
        Requirement::Regions(1, 1, "a `SymbolTable` has exactly one region: declare one `Region` field")
    ];
    /// Each `memref.alloca` directly in the op is freed when control leaves the op.
    AllocationScope: Flags::NONE, [HAS_REGION];
    /// Each `index` value defined directly in the op may be a symbol of the affine ops within.
    AffineScope: Flags::NONE, [HAS_REGION];
    /// The op changes what the ops in its regions compute, as a mask does, so none of them may be merged with
    /// an op outside, or moved there.
    AltersNestedOps: Flags::ALTERS_NESTED, [HAS_REGION];
    /// The op's `verify` and the verifiers of its interfaces look only at its types, properties and attributes,
    /// and at the types of its regions' arguments. They are then skipped for an op like one that has passed.
    ContextFree: Flags::CONTEXT_FREE, [];
    /// On vectors and tensors, the op does to each element what it does to scalars.
    Elementwise: Flags::NONE, [], verify_elementwise;
}

macro_rules! has_parent {
    ($($further:ident)*) => {
        /// The op stands directly in one of up to twelve kinds of op, each of which may be a family.
        #[allow(clippy::type_complexity)]
        pub struct HasParent<A, $($further = A),*>(PhantomData<(A, $($further),*)>);

        impl<A: OpDeclaration, $($further: OpDeclaration),*> OpTrait for HasParent<A, $($further),*> {
            fn verify(op: Op, ir: &Ir) -> Verified {
                let fits = |parent: Op| parent.is::<A>(ir) $(|| parent.is::<$further>(ir))*;
                if op.parent(ir).is_some_and(fits) { Ok(()) } else { wrong_parent(&[A::NAMES, $($further::NAMES),*]) }
            }
        }
    };
}

has_parent!(B C D E F G H I J K L);

#[cold]
fn wrong_parent(kinds: &[&[&str]]) -> Verified {
    let mut names = Vec::new();
    for name in kinds.concat() {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    Err(Diagnostic::error(format!("must stand directly in '{}'", names.join("' or '"))))
}

/// What the op gives depends on the nearest `A` around it, as `linalg.index` counts the loops of its structured op.
///
/// Two such ops are equal only within one `A`. A pass must not move one into or out of an `A`, even if it is
/// [`Pure`]: see [`Op::depends_on_position`].
pub struct DependsOnEnclosing<A>(PhantomData<A>);

impl<A: OpView> OpTrait for DependsOnEnclosing<A> {
    const FLAGS: Flags = Flags::DEPENDS_ON_ENCLOSING;
    const FIND_ENCLOSING: Option<FindEnclosing> =
        Some(|op, ir| op.ancestors(ir).find(|ancestor| ancestor.is::<A>(ir)));
}

impl Op {
    /// The op around this one that its [`DependsOnEnclosing`] trait names.
    #[inline]
    pub fn enclosing_dependency(self, ir: &Ir) -> Option<Op> {
        let definition = self.definition(ir);
        if !definition.flags.contains(Flags::DEPENDS_ON_ENCLOSING) {
            return None;
        }
        let find = definition.traits.iter().find_map(|listed| listed.find_enclosing)?;
        find(self, ir)
    }

    /// Whether the op, or one in it, depends on an op around it, and so may mean something else in another region.
    pub fn depends_on_position(self, ir: &Ir) -> bool {
        let mut dependencies = self.walk::<Op>(ir).filter_map(|op| op.enclosing_dependency(ir));
        dependencies.any(|enclosing| !self.contains(ir, enclosing))
    }

    /// Whether an op inside this one depends on it, so that its regions cannot be inlined.
    pub fn has_nested_dependents(self, ir: &Ir) -> bool {
        self.walk::<Op>(ir).any(|op| op.enclosing_dependency(ir) == Some(self))
    }
}

fn verify_elementwise(op: Op, ir: &Ir) -> Verified {
    let first = op.operand_types(ir).next();
    if op.operand_types(ir).all(|ty| Some(ty) == first) && op.result_types(ir).all(|ty| Some(ty) == first) {
        return Ok(());
    }
    let shaped = |ty: Type| ty.cast::<ShapedType>(ir);
    let Some(model) = op.operand_types(ir).find_map(shaped) else {
        ensure!(
            op.result_types(ir).all(|ty| shaped(ty).is_none()),
            "has scalar operands, so its results must be scalars"
        );
        return Ok(());
    };
    ensure!(
        op.result_types(ir).all(|ty| shaped(ty).is_some()),
        "has a shaped operand, so its results must be shaped"
    );
    let scalable = |ty: ShapedType| ty.cast::<VectorType>(ir).map(|vector| vector.scalable_dims(ir));
    for ty in op.operand_types(ir).chain(op.result_types(ir)).filter_map(shaped) {
        let sizes_agree =
            model.shape(ir).zip(ty.shape(ir)).is_some_and(|(left, right)| shapes_compatible(left, right));
        ensure!(
            (sizes_agree || model.rank(ir).or(ty.rank(ir)).is_none()) && scalable(model) == scalable(ty),
            "works element by element, but {} and {} differ in shape or kind",
            model.display(ir),
            ty.display(ir)
        );
    }
    Ok(())
}
