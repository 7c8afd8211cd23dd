//! The traits of ODS and xDSL that are said in another way here. Listing one is an error that says how.

use std::marker::PhantomData;

use super::gates::IsOpTrait;
use crate::definition::constraints::{
    AtMostOneBlock, EndsWith, ImplicitTerminator, NoArguments, NotEmpty, SingleBlock,
};
use crate::definition::traits::{Elementwise, Requirement, TraitModel};

macro_rules! refuse {
    ($remedy:literal: $($name:ident $(<$parameter:ident>)?),+) => {$(
        #[diagnostic::do_not_recommend]
        impl$(<$parameter>)? IsOpTrait for $name$(<$parameter>)? {
            const MODEL: TraitModel = {
                // Any trait serves as the base, since the op will not compile.
                let mut model = TraitModel::of::<Elementwise>();
                model.requires = &[Requirement::Never($remedy)];
                model
            };
        }
    )+};
}

macro_rules! foreign_traits {
    ($($remedy:literal: $($name:ident $(<$parameter:ident>)?),+;)*) => {$(
        $(
            #[doc(hidden)]
            pub struct $name$(<$parameter>(PhantomData<$parameter>))?;
        )+

        refuse!($remedy: $($name $(<$parameter>)?),+);
    )*};
}

refuse!(
    "this is a constraint on one region, not a trait: move it to that field, as in `body: Region<SingleBlock>`":
    SingleBlock, AtMostOneBlock, NotEmpty, NoArguments, EndsWith<T>, ImplicitTerminator<T>
);

foreign_traits! {
    "equal types are said with a variable: write `struct MyOp<T: AnyType>`, with the fields `Operand<T>` and `Res<T>`":
        SameOperandsAndResultType, SameTypeOperands, AllTypesMatch, TypesMatchWith;
    "equal element types are said with a variable: write `struct MyOp<E: AnyType>`, with fields such as `Operand<Like<E>>`":
        SameOperandsAndResultElementType, SameOperandsElementType;
    "equal shapes are said with a variable: give one field the type `T`, and the others `WithElement<T, AnyType>`":
        SameOperandsAndResultShape, SameOperandsShape;
    "segment sizes are stored as soon as two fields are an `Option` or a `Vec`: remove this":
        AttrSizedOperandSegments, AttrSizedResultSegments;
    "this is an option of the op: write `same_size_operands` or `same_size_results` beside `traits(...)`":
        SameVariadicOperandSize, SameVariadicResultSize;
    "this is said on the region's field: write `body: Region<SingleBlock, ImplicitTerminator<MyYieldOp>>`":
        SingleBlockImplicitTerminator<T>;
    "this is said on the region's field: write `body: Region<NoArguments>`": NoRegionArguments;
    "this trait has another name: write `NoEffects`, or `Pure` if the op also cannot fail": NoMemoryEffect;
    "this trait has another name: write `RecursiveEffects`": RecursiveMemoryEffects;
    "this trait has another name: write `Terminator`": IsTerminator;
}
