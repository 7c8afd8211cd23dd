//! What each type becomes in a conversion.

use crate::context::{Context, FunctionType, Type, TypeView};
use crate::rewrite::Rewriter;
use crate::storage::Value;
use crate::support::{List, brief_debug};

type Rule<'a> = dyn Fn(Type, &Context, &TypeConverter<'a>) -> Option<List<Type>> + 'a;
type Materialize<'a> = dyn Fn(&mut Rewriter<'_>, Value, Type) -> Option<Value> + 'a;
type Join<'a> = dyn Fn(&mut Rewriter<'_>, &[Value], Type) -> Option<Value> + 'a;
type Split<'a> = dyn Fn(&mut Rewriter<'_>, Value, &[Type]) -> Option<List<Value>> + 'a;

/// Rules that turn a type into another, into several, or into none. What a rule returns must need no further conversion.
///
/// The first rule that answers decides. If none does, a function type has its inputs and results converted,
/// and any other type stays.
#[derive(Default)]
pub struct TypeConverter<'a> {
    rules: Vec<Box<Rule<'a>>>,
    materialize: Option<Box<Materialize<'a>>>,
    join: Option<Box<Join<'a>>>,
    split: Option<Box<Split<'a>>>,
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
        self.add_parts(move |ty: T, cx, types| Some([rule(ty, cx, types)?].into()))
    }

    /// Adds a rule by which a `T` becomes any number of types, its parts.
    pub fn add_parts<T: TypeView>(
        &mut self,
        rule: impl Fn(T, &Context, &Self) -> Option<List<Type>> + 'a,
    ) -> &mut Self {
        self.rules.push(Box::new(move |ty, cx, types| rule(ty.cast(cx)?, cx, types)));
        self
    }

    /// Sets how one value is given another type, old or new, at a seam that is left in the end. It is tried before
    /// [`Self::join_with`] and [`Self::split_with`]. Where all return `None`, an `unrealized_conversion_cast` stays.
    pub fn materialize_with(
        &mut self,
        materialize: impl Fn(&mut Rewriter<'_>, Value, Type) -> Option<Value> + 'a,
    ) -> &mut Self {
        self.materialize = Some(Box::new(materialize));
        self
    }

    /// Sets how a value of an old type is made of its parts, for an op that is not converted. MLIR calls this a source
    /// materialization.
    pub fn join_with(
        &mut self,
        join: impl Fn(&mut Rewriter<'_>, &[Value], Type) -> Option<Value> + 'a,
    ) -> &mut Self {
        self.join = Some(Box::new(join));
        self
    }

    /// Sets how a value from an op that is not converted is taken apart into values of the given types. MLIR calls this
    /// a target materialization.
    pub fn split_with(
        &mut self,
        split: impl Fn(&mut Rewriter<'_>, Value, &[Type]) -> Option<List<Value>> + 'a,
    ) -> &mut Self {
        self.split = Some(Box::new(split));
        self
    }

    /// The one type that `ty` becomes. If it has several [parts](Self::parts) or none, that is `ty` itself.
    pub fn convert(&self, cx: &Context, ty: Type) -> Type {
        if let [new] = self.parts(cx, ty)[..] { new } else { ty }
    }

    /// All the types that `ty` becomes.
    pub fn parts(&self, cx: &Context, ty: Type) -> List<Type> {
        if let Some(parts) = self.rules.iter().find_map(|rule| rule(ty, cx, self)) {
            return parts;
        }
        let Some(function) = ty.cast::<FunctionType>(cx) else { return [ty].into() };
        let inputs = self.all_parts(cx, function.inputs(cx));
        let results = self.all_parts(cx, function.results(cx));
        [*FunctionType::new(cx, &inputs, &results)].into()
    }

    /// The parts of each of `types`, in one list.
    pub fn all_parts(&self, cx: &Context, types: &[Type]) -> List<Type> {
        types.iter().flat_map(|&ty| self.parts(cx, ty)).collect()
    }

    /// Whether there is no rule, so that every type stays.
    pub(super) fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }
}

/// A [`TypeConverter`] without its lifetime, which patterns would otherwise have to spell out.
pub(super) trait DynTypeConverter {
    fn parts(&self, cx: &Context, ty: Type) -> List<Type>;

    /// Builds what the user has given in place of a cast from `inputs` to `types`.
    fn materialize(
        &self,
        rewriter: &mut Rewriter<'_>,
        inputs: &[Value],
        types: &[Type],
    ) -> Option<List<Value>>;
}

impl DynTypeConverter for TypeConverter<'_> {
    fn parts(&self, cx: &Context, ty: Type) -> List<Type> {
        TypeConverter::parts(self, cx, ty)
    }

    fn materialize(
        &self,
        rewriter: &mut Rewriter<'_>,
        inputs: &[Value],
        types: &[Type],
    ) -> Option<List<Value>> {
        if let (&[input], &[ty], Some(materialize)) = (inputs, types, &self.materialize)
            && let Some(value) = materialize(rewriter, input, ty)
        {
            return Some([value].into());
        }
        match (inputs, types) {
            (&[whole], _) if *self.parts(rewriter, whole.ty(rewriter)) == *types => {
                self.split.as_ref()?(rewriter, whole, types)
            }
            (_, &[old]) => Some([self.join.as_ref()?(rewriter, inputs, old)?].into()),
            _ => None,
        }
    }
}
