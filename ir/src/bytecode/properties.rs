//! The order and the form in which an op's properties are stored.
//!
//! A file holds their values without their names, so both sides must derive the same layout from the op's declaration.
//! MLIR's is: the properties sorted by name, with a mark of presence for each that is optional or has a default, and
//! then the sizes of the operand and result segments as plain numbers. Version 5 stores those sizes as attributes, in
//! their sorted places. Earlier versions put all properties in the attribute dictionary.

use super::format::since;
use crate::context::Context;
use crate::definition::segments::Layout;
use crate::definition::{OpDefinition, Presence, PropertyField};

/// How one property is stored, for [`DialectEncoding::properties`](super::DialectEncoding::properties).
///
/// A name that the op does not declare stands for the op's attribute of that name. A property that a list leaves out
/// is stored among the op's attributes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum PropertyEncoding {
    /// An attribute that is always there.
    Required(&'static str),
    /// An attribute that may be absent.
    Optional(&'static str),
    /// An `i32` attribute as a plain number, which is how MLIR stores an `EnumProp`. An absent one is stored as 0.
    Number(&'static str),
    /// `true` or `false` as a plain byte, which is how MLIR stores a `BoolProp`. An absent one is stored as `false`.
    Bool(&'static str),
    /// `unit` or `false` as a plain byte, which is how MLIR stores a `UnitProp`.
    Unit(&'static str),
    /// `operandSegmentSizes` or `resultSegmentSizes`, with the number of fields. It is listed in its sorted place.
    Segments(&'static str, usize),
}

impl PropertyEncoding {
    pub(super) fn name(self) -> &'static str {
        let (Self::Required(name)
        | Self::Optional(name)
        | Self::Number(name)
        | Self::Bool(name)
        | Self::Unit(name)
        | Self::Segments(name, _)) = self;
        name
    }

    fn declared(op: &OpDefinition, slot: usize, field: &PropertyField) -> Self {
        if op.operand_layout == Layout::Stored(slot) {
            Self::Segments(field.name, op.operands.len())
        } else if op.result_layout == Layout::Stored(slot) {
            Self::Segments(field.name, op.results.len())
        } else if matches!(field.presence, Presence::Optional | Presence::Flag) || field.default.is_some() {
            Self::Optional(field.name)
        } else {
            Self::Required(field.name)
        }
    }
}

/// A property in a file.
#[derive(Clone, Copy)]
pub(super) struct StoredProperty {
    pub encoding: PropertyEncoding,
    /// Where the op keeps it, if it declares it.
    pub slot: Option<usize>,
}

/// The properties of a registered op, in the order of a file with these versions.
pub(super) fn layout(
    cx: &Context,
    op: &OpDefinition,
    format_version: u64,
    dialect_version: &[u64],
) -> Vec<StoredProperty> {
    if format_version < since::PROPERTIES {
        return Vec::new();
    }
    let own = cx.dialect_encoding(op.dialect()).and_then(|it| it.properties(op, dialect_version));
    let declared = |(slot, field)| PropertyEncoding::declared(op, slot, field);
    // MLIR gives an op that it loads from IRDL no properties, but only attributes.
    let is_property = |it: &PropertyEncoding| !op.hooks.spelled_as_attributes.contains(&it.name());
    let mut encodings = match own {
        Some(own) => own.to_vec(),
        None => op.properties.iter().enumerate().map(declared).filter(is_property).collect(),
    };
    if format_version >= since::PLAIN_SEGMENT_SIZES {
        encodings.sort_by_key(|encoding| matches!(encoding, PropertyEncoding::Segments(..)));
    } else {
        for encoding in &mut encodings {
            if let PropertyEncoding::Segments(name, _) = *encoding {
                *encoding = PropertyEncoding::Required(name);
            }
        }
    }
    let with_slot = |encoding: PropertyEncoding| StoredProperty {
        encoding,
        slot: op.property_slot(encoding.name().as_bytes()),
    };
    encodings.into_iter().map(with_slot).collect()
}
