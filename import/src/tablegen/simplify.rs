//! Joins constraints into the forms that a person would write, and that give accessors their best types.
//!
//! ODS states "a tensor of floats" as "a tensor, and something shaped whose elements are floats". Each rule here
//! replaces some parts of a conjunction by one that accepts the same.

use super::classes::Kind;
use crate::rust::Ty;

/// Stands for a bound on an integer attribute, until it is joined with the constraint that gives its type.
pub const VALUE: &str = "?value";
/// Stands for a bound on the length of a list, in the same way.
pub const LENGTH: &str = "?length";

pub fn any_of(kind: Kind, parts: Vec<Ty>) -> Ty {
    if parts.len() > 1 && parts.iter().all(|part| part.head == "Rank" || part.head == "ElementCount") {
        let head = &parts[0].head;
        if parts.iter().all(|part| part.head == *head) {
            return Ty::any_of("AnyCount", parts.iter().map(|part| part.arguments[0].clone()).collect())
                .within(head);
        }
    }
    Ty::any_of(kind.any(), parts)
}

pub fn all_of(kind: Kind, parts: Vec<Ty>) -> Ty {
    let mut parts: Vec<Ty> =
        parts.into_iter().flat_map(Ty::conjuncts).filter(|part| !part.is_any()).collect();
    'again: loop {
        for first in 0..parts.len() {
            for second in (0..parts.len()).filter(|&second| second != first) {
                if let Some(both) = joined(&parts[first], &parts[second]) {
                    parts[first.min(second)] = both;
                    parts.remove(first.max(second));
                    continue 'again;
                }
            }
        }
        return Ty::all_of(kind.any(), parts);
    }
}

/// The name of the constraint on the elements of a container, with the container.
const CONTAINERS: [(&str, &str); 4] = [
    ("TensorOf", "AnyTensor"),
    ("RankedTensorOf", "AnyRankedTensor"),
    ("RankedMemRefOf", "AnyRankedMemRef"),
    ("VectorOf", "AnyVector"),
];

const SIGNED: [&str; 5] = ["i64", "i32", "i16", "i8", "IndexValue"];
const NON_NEGATIVE: [&str; 7] = ["u64", "u32", "u16", "u8", "Bounded", "Positive", "NonNegative"];

/// One constraint for "`main` and `detail`", if there is one.
fn joined(main: &Ty, detail: &Ty) -> Option<Ty> {
    let argument = detail.arguments.first();
    match (&*main.head, &*detail.head) {
        _ if main == detail => Some(main.clone()),
        (_, "ShapedOf") if argument?.is_any() && main.head != "ShapedOf" && is_shaped(main) => {
            Some(main.clone())
        }
        ("AnyShaped", "ShapedOf") | ("ComplexType", "ComplexOf") | ("ArrayAttr", "Vec") => {
            Some(detail.clone())
        }
        (container, "ShapedOf")
            if is_shaped(main) && main.arguments.is_empty() && detail.arguments.len() == 1 =>
        {
            Some(match CONTAINERS.iter().find(|known| known.1 == container) {
                Some((name, _)) => argument?.clone().within(name),
                None => Ty::new("ShapedOf", [argument?.clone(), main.clone()]),
            })
        }
        (own, container) if CONTAINERS.contains(&(own, container)) => Some(main.clone()),
        ("ShapedOf", _) if main.arguments.get(1) == Some(detail) => Some(main.clone()),
        ("Rank", "Rank") if argument?.head == "AnyCount" => Some(main.clone()),
        ("TypeAttrOf", "TypeAttrOf") => {
            Some(all_of(Kind::Type, vec![main.arguments[0].clone(), argument?.clone()]).within("TypeAttrOf"))
        }
        ("IntegerAttr" | "FloatAttr", "TypedAttrOf") => number_of_type(&argument?.to_string()).map(Ty::named),
        // A count cannot be negative, so an upper bound alone would refuse too much.
        (integer, VALUE) if argument?.mentions("AtMost") && !NON_NEGATIVE.contains(&integer) => None,
        (integer, VALUE) if SIGNED.contains(&integer) || NON_NEGATIVE.contains(&integer) => {
            Some(match &*argument?.to_string() {
                "AtLeast<0>" => main.clone().within("NonNegative"),
                "AtLeast<1>" => main.clone().within("Positive"),
                _ => Ty::new("Bounded", [main.clone(), argument?.clone()]),
            })
        }
        ("ArrayAttr", LENGTH) => {
            Some(Ty::new("WithLength", [Ty::named("AnyAttr").within("Vec"), argument?.clone()]))
        }
        ("Vec" | "DenseArray" | "WithLength", LENGTH) => {
            Some(Ty::new("WithLength", [main.clone(), argument?.clone()]))
        }
        (own, parameters) if parameters.strip_suffix("Of") == Some(own) => Some(detail.clone()),
        _ => None,
    }
}

fn is_shaped(ty: &Ty) -> bool {
    let others = ["AnyShaped", "AnyMemRef", "UnrankedTensorType", "UnrankedMemRefType", "ScalableVector"];
    CONTAINERS.iter().any(|known| known.1 == ty.head) || others.contains(&&*ty.head)
}

/// The Rust number that stands for the attributes of a type.
fn number_of_type(ty: &str) -> Option<&'static str> {
    let numbers = [
        ("I1", "bool"),
        ("I8", "i8"),
        ("I16", "i16"),
        ("I32", "i32"),
        ("I64", "i64"),
        ("Index", "IndexValue"),
        ("F32", "f32"),
        ("F64", "f64"),
        ("And<UnsignedInteger, Width<8>>", "u8"),
        ("And<UnsignedInteger, Width<16>>", "u16"),
        ("And<UnsignedInteger, Width<32>>", "u32"),
        ("And<UnsignedInteger, Width<64>>", "u64"),
    ];
    numbers.into_iter().find(|known| known.0 == ty).map(|known| known.1)
}

/// The constraint without the bounds that found nothing to join. What is under a `Not` goes as a whole.
pub fn without_loose_bounds(ty: Ty) -> Ty {
    if !ty.mentions(VALUE) && !ty.mentions(LENGTH) {
        return ty;
    }
    let parts = || ty.arguments.iter().cloned().map(without_loose_bounds);
    match &*ty.head {
        "And" => Ty::all_of("AnyAttr", parts()),
        "Or" => Ty::any_of("AnyAttr", parts().collect()),
        "Vec" => Ty::new("Vec", parts()),
        _ => Ty::named("AnyAttr"),
    }
}
