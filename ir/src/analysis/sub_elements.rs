//! The types and attributes that a type or an attribute is made of.

use crate::context::attributes::AttributeData;
use crate::context::types::TypeData;
use crate::context::{Attribute, Context, LocationKind, Type};
use crate::support::List;

/// A type or an attribute. Each may hold others of both kinds.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum SubElement {
    /// A type.
    Type(Type),
    /// An attribute, which may be a location.
    Attribute(Attribute),
}

impl SubElement {
    /// The types and attributes directly inside this one, without names and numbers.
    ///
    /// It is `None` for a type or an attribute of a dialect, whose parameters only its text shows.
    pub fn children(self, cx: &Context) -> Option<List<Self>> {
        match self {
            Self::Type(ty) => children_of_type(ty, cx),
            Self::Attribute(attribute) => children_of_attribute(attribute, cx),
        }
    }
}

fn children_of_type(ty: Type, cx: &Context) -> Option<List<SubElement>> {
    let shaped = |element: Type, attributes: &[Option<Attribute>]| -> List<SubElement> {
        let attributes = attributes.iter().flatten().copied().map(SubElement::Attribute);
        attributes.chain([SubElement::Type(element)]).collect()
    };
    Some(match ty.data(cx) {
        TypeData::Index | TypeData::None | TypeData::Integer { .. } | TypeData::Float(_) => List::new(),
        TypeData::Complex(element)
        | TypeData::Vector { element, .. }
        | TypeData::UnrankedTensor { element } => shaped(*element, &[]),
        TypeData::RankedTensor { element, encoding, .. } => shaped(*element, &[*encoding]),
        TypeData::MemRef { element, layout, memory_space, .. } => shaped(*element, &[*layout, *memory_space]),
        TypeData::UnrankedMemRef { element, memory_space } => shaped(*element, &[*memory_space]),
        TypeData::Tuple(types) => types.iter().copied().map(SubElement::Type).collect(),
        TypeData::Function { inputs, results } => {
            inputs.iter().chain(results.iter()).copied().map(SubElement::Type).collect()
        }
        TypeData::Opaque { .. } | TypeData::Dialect(..) => return None,
    })
}

fn children_of_attribute(attribute: Attribute, cx: &Context) -> Option<List<SubElement>> {
    let attributes: List<Attribute> = match attribute.data(cx) {
        AttributeData::Opaque { .. } | AttributeData::Dialect(..) => return None,
        AttributeData::Type(ty) => return Some([SubElement::Type(*ty)].into()),
        AttributeData::Array(elements) => elements.clone(),
        AttributeData::Dictionary(entries) => entries.iter().map(|&(_, value)| value).collect(),
        AttributeData::Distinct { referenced, .. } => [*referenced].into(),
        AttributeData::Location(location) => children_of_location(location),
        _ => return Some(attribute.value_type(cx).map(SubElement::Type).into_iter().collect()),
    };
    Some(attributes.into_iter().map(SubElement::Attribute).collect())
}

fn children_of_location(location: &LocationKind) -> List<Attribute> {
    match location {
        LocationKind::Unknown | LocationKind::File { .. } => List::new(),
        LocationKind::Name { child, .. } => [Attribute::from(*child)].into(),
        LocationKind::CallSite { callee, caller } => [*callee, *caller].map(Attribute::from).into(),
        LocationKind::Fused { parts, metadata } => {
            parts.iter().copied().map(Attribute::from).chain(*metadata).collect()
        }
    }
}
