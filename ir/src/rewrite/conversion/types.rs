//! What each type becomes in a conversion.

use crate::context::{Context, FunctionType, Type, TypeView};
use crate::rewrite::Rewriter;
use crate::storage::Value;
use crate::support::{List, brief_debug};

type Rule<'a> = dyn Fn(Type, &Context, &TypeConverter<'a>) -> Option<Type> + 'a;
type Materialize<'a> = dyn Fn(&mut Rewriter<'_>, Value, Type) -> Option<Value> + 'a;

/// Rules that turn one type into another. What a rule returns must need no further conversion.
///
/// The first rule that answers decides. If none does, a function type has its inputs and results converted,
/// and any other type stays.
#[derive(Default)]
pub struct TypeConverter<'a> {
    rules: Vec<Box<Rule<'a>>>,
    pub(super) materialize: Option<Box<Materialize<'a>>>,
}

brief_debug!(TypeConverter<'_>);

impl<'a> TypeConverter<'a> {
    /// Adds a rule for the types that are a `T`.
    pub fn add<T: TypeView>(&mut self, rule: impl Fn(T, &Context) -> Option<Type> + 'a) -> &mut Self {
        self.add_compound(move |ty: T, cx, _| rule(ty, cx))
    }

    /// Adds a rule that gets the converter too, for the types inside a `T`.
    pub fn add_compound<T: TypeView>(
        &mut self,
        rule: impl Fn(T, &Context, &Self) -> Option<Type> + 'a,
    ) -> &mut Self {
        self.rules.push(Box::new(move |ty, cx, types| rule(ty.cast(cx)?, cx, types)));
        self
    }

    /// Sets how a value is given another type at a seam that is left in the end. Where `materialize` returns
    /// `None`, an `unrealized_conversion_cast` stays.
    pub fn materialize_with(
        &mut self,
        materialize: impl Fn(&mut Rewriter<'_>, Value, Type) -> Option<Value> + 'a,
    ) -> &mut Self {
        self.materialize = Some(Box::new(materialize));
        self
    }

    /// What `ty` becomes.
    pub fn convert(&self, cx: &Context, ty: Type) -> Type {
        let all = |types: &[Type]| types.iter().map(|&ty| self.convert(cx, ty)).collect::<List<_>>();
        let function = |ty: FunctionType| *FunctionType::new(cx, &all(ty.inputs(cx)), &all(ty.results(cx)));
        self.rules
            .iter()
            .find_map(|rule| rule(ty, cx, self))
            .or_else(|| ty.cast(cx).map(function))
            .unwrap_or(ty)
    }
}
