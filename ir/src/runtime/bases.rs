//! The names by which MLIR knows the builtin kinds of type and attribute.

use crate::context::*;
use crate::definition::constraints::{Subject, Term};
use crate::support::FloatKind;

/// A builtin kind of type or attribute, for [`Condition::Base`](super::Condition::Base).
#[derive(Debug)]
pub struct BuiltinBase {
    /// The name, such as `!builtin.integer`.
    pub name: &'static str,
    /// The compiled constraint that accepts the same, such as `IntegerType`.
    pub constraint: &'static str,
    pub(super) description: fn() -> String,
    accepts: fn(Term, &Context) -> bool,
}

macro_rules! bases {
    ($($name:literal $view:ident,)*) => {
        /// The builtin kinds with parameters. Each other builtin type is a kind of its own, such as `!builtin.f32`.
        pub static BUILTIN_BASES: &[BuiltinBase] = &[$(BuiltinBase {
            name: $name,
            constraint: stringify!($view),
            description: <$view as Subject>::name,
            accepts: |term, cx| <$view as Subject>::view(term, cx).is_some(),
        }),*];
    };
}

bases! {
    "!builtin.integer" IntegerType,
    "!builtin.complex" ComplexType,
    "!builtin.tuple" TupleType,
    "!builtin.function" FunctionType,
    "!builtin.vector" VectorType,
    "!builtin.tensor" RankedTensorType,
    "!builtin.unranked_tensor" UnrankedTensorType,
    "!builtin.memref" MemRefType,
    "!builtin.unranked_memref" UnrankedMemRefType,
    "#builtin.unit" UnitAttr,
    "#builtin.integer" IntegerAttr,
    "#builtin.float" FloatAttr,
    "#builtin.string" StringAttr,
    "#builtin.array" ArrayAttr,
    "#builtin.dictionary" DictionaryAttr,
    "#builtin.symbol_ref" SymbolRefAttr,
    "#builtin.dense_array" DenseArrayAttr,
    "#builtin.dense_int_or_fp_elements" DenseElementsAttr,
    "#builtin.strided_layout" StridedLayoutAttr,
    "#builtin.affine_map" AffineMap,
    "#builtin.integer_set" IntegerSet,
}

/// The kind of every type, seen as an attribute.
const ANY_TYPE: &str = "#builtin.type";

/// The type that is the only one of the kind `name`.
fn lone_type(name: &str) -> Option<Type> {
    match name.strip_prefix("!builtin.")? {
        "index" => Some(Type::INDEX),
        "none" => Some(Type::NONE),
        float => Some(FloatType::new(FloatKind::from_name(float)?).into()),
    }
}

pub(super) fn is_builtin(name: &str) -> bool {
    name == ANY_TYPE || lone_type(name).is_some() || BUILTIN_BASES.iter().any(|base| base.name == name)
}

/// Whether `term` is of the kind `name`.
pub(super) fn is_of(term: Term, name: &str, cx: &Context) -> bool {
    let declared = match term {
        Term::Type(_) if name == ANY_TYPE => return true,
        Term::Type(ty) => ty.definition(cx).map(|definition| ('!', definition.name)),
        Term::Attribute(attribute) => attribute.definition(cx).map(|definition| ('#', definition.name)),
        _ => None,
    };
    if let Some((sigil, own)) = declared {
        return name.strip_prefix(sigil) == Some(own);
    }
    match BUILTIN_BASES.iter().find(|base| base.name == name) {
        Some(base) => (base.accepts)(term, cx),
        None => lone_type(name).map(Term::Type) == Some(term),
    }
}
