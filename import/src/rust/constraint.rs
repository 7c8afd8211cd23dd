//! Constraints as Rust types, and what the macros will conclude about them.
//!
//! A format that leaves out a type which cannot be inferred does not compile. So [`Variables`] repeats the macros'
//! reasoning for the constraints that the importer writes. Where it is unsure, it says that nothing is inferred.

use std::collections::BTreeSet;
use std::fmt;

/// The constraints that accept one builtin type, which they spell in lower case.
pub const EXACT_TYPES: [&str; 10] = ["Index", "I1", "I8", "I16", "I32", "I64", "F16", "BF16", "F32", "F64"];

const MOST_IN_OR: usize = 16;
const MOST_IN_AND: usize = 8;

/// A Rust type.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Ty {
    pub head: String,
    pub arguments: Vec<Ty>,
    form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
enum Form {
    Plain,
    /// It accepts one type.
    Exact,
    /// It constrains the parameters of a declared type or attribute.
    Parameters,
}

impl Ty {
    pub fn new(head: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self { head: head.into(), arguments: arguments.into_iter().collect(), form: Form::Plain }
    }

    pub fn named(name: &str) -> Self {
        Self::new(name, [])
    }

    pub fn exact(name: &str) -> Self {
        Self { form: Form::Exact, ..Self::named(name) }
    }

    /// `NameOf<A, B>`
    pub fn parameters_of(name: &str, arguments: Vec<Self>) -> Self {
        Self { form: Form::Parameters, ..Self::new(&format!("{name}Of"), arguments) }
    }

    pub fn number(number: usize) -> Self {
        Self::named(&number.to_string())
    }

    /// `head<self>`
    pub fn within(self, head: &str) -> Self {
        Self::new(head, [self])
    }

    pub fn is_any(&self) -> bool {
        self.head == "AnyType" || self.head == "AnyAttr"
    }

    /// The constraints that must all hold.
    pub fn conjuncts(self) -> Vec<Self> {
        self.flattened("And")
    }

    fn flattened(self, head: &str) -> Vec<Self> {
        if self.head == head {
            self.arguments.into_iter().flat_map(|part| part.flattened(head)).collect()
        } else {
            vec![self]
        }
    }

    fn joined(head: &str, most: usize, parts: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut distinct: Vec<Self> = Vec::new();
        for part in parts.into_iter().flat_map(|part| part.flattened(head)) {
            if !distinct.contains(&part) {
                distinct.push(part);
            }
        }
        while distinct.len() > most {
            let group = |parts: &[Self]| {
                if let [only] = parts { only.clone() } else { Self::new(head, parts.to_vec()) }
            };
            distinct = distinct.chunks(most).map(group).collect();
        }
        if distinct.len() > 1 { Some(Self::new(head, distinct)) } else { distinct.pop() }
    }

    /// All of `parts`. `any` is the constraint that accepts everything of their kind.
    pub fn all_of(any: &str, parts: impl IntoIterator<Item = Self>) -> Self {
        Self::joined("And", MOST_IN_AND, parts.into_iter().filter(|part| !part.is_any()))
            .unwrap_or_else(|| Self::named(any))
    }

    /// One of `parts`.
    pub fn any_of(any: &str, parts: Vec<Self>) -> Self {
        if parts.iter().any(Self::is_any) {
            return Self::named(any);
        }
        Self::joined("Or", MOST_IN_OR, parts).unwrap_or_else(|| Self::named(any).within("Not"))
    }

    /// Whether `name` stands anywhere in the type.
    pub fn mentions(&self, name: &str) -> bool {
        self.head == name || self.arguments.iter().any(|argument| argument.mentions(name))
    }

    /// The type for a place outside an op, where a number does not stand for a constraint.
    pub fn with_counts(&self) -> Self {
        if self.head.starts_with(|first: char| first.is_ascii_digit()) {
            return self.clone().within("Count");
        }
        Self { arguments: self.arguments.iter().map(Self::with_counts).collect(), ..self.clone() }
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.head)?;
        for (index, argument) in self.arguments.iter().enumerate() {
            write!(formatter, "{}{argument}", if index == 0 { "<" } else { ", " })?;
        }
        formatter.write_str(if self.arguments.is_empty() { "" } else { ">" })
    }
}

/// The variables of an op, with their bases. A base mentions only variables before it.
#[derive(Clone, Default, Debug)]
pub struct Variables(pub Vec<(String, Ty)>);

impl Variables {
    /// A name that no variable has yet, unless there is no room for one more.
    pub fn fresh_name(&self, letter: char) -> Option<String> {
        let numbered = (2..).map(|number| format!("{letter}{number}"));
        let name = [letter.to_string()].into_iter().chain(numbered).find(|name| self.base(name).is_none());
        name.filter(|_| self.0.len() < irdl_ir::constraints::Variables::LIMIT)
    }

    pub fn base(&self, name: &str) -> Option<&Ty> {
        self.0.iter().find(|(own, _)| own == name).map(|(_, base)| base)
    }

    /// Adds the variables that `ty` is sure to bind.
    pub fn bind(&self, ty: &Ty, bound: &mut BTreeSet<String>) {
        let passes_on = ["And", "ShapedOf", "OfElement", "TypedAttrOf", "TypeAttrOf", "Rank", "ElementCount"];
        if let Some(base) = self.base(&ty.head) {
            bound.insert(ty.head.clone());
            self.bind(base, bound);
        } else if ty.form == Form::Parameters || passes_on.contains(&&*ty.head) {
            ty.arguments.iter().for_each(|argument| self.bind(argument, bound));
        }
    }

    /// Whether `ty` has one value once these variables are bound.
    pub fn infers(&self, ty: &Ty, bound: &BTreeSet<String>) -> bool {
        let infers = |argument| self.infers(argument, bound);
        if let Some(base) = self.base(&ty.head) {
            return bound.contains(&ty.head) || infers(base);
        }
        match (ty.form, &*ty.head) {
            (Form::Exact, _) | (_, "TypeSpelled") => true,
            (Form::Parameters, _) | (_, "ElementOf" | "WithElement") => ty.arguments.iter().all(infers),
            (_, "And") => ty.arguments.iter().any(infers),
            _ => false,
        }
    }
}
