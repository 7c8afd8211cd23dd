//! Turns an `assemblyFormat` into the tokens of a `format(...)`, if the macros will accept them.
//!
//! A format that they refuse would keep the whole module from compiling, so it is checked here first, and left to port.

mod check;
mod grammar;

use grammar::{Element, Node};

use crate::rust::Ty;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Operand,
    Result,
    Property,
    Flag,
    Region,
    Successor,
    Parameter,
    SelfType,
}

impl Role {
    pub fn is_value(self) -> bool {
        matches!(self, Self::Operand | Self::Result)
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Operand => "operand",
            Self::Result => "result",
            Self::Property => "property",
            Self::Flag => "flag",
            Self::Region => "region",
            Self::Successor => "successor",
            Self::Parameter | Self::SelfType => "parameter",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Count {
    One,
    Optional,
    Variadic,
    Nested,
}

impl Count {
    /// The type of a field with this many `item`s.
    pub fn around(self, item: Ty) -> Ty {
        match self {
            Self::One => item,
            Self::Optional => item.within("Option"),
            Self::Variadic => item.within("Vec"),
            Self::Nested => item.within("Vec").within("Vec"),
        }
    }
}

/// What a format must know of a field.
#[derive(Clone)]
pub struct Slot {
    /// The name in ODS.
    pub name: String,
    pub rust_name: String,
    pub role: Role,
    pub count: Count,
    pub has_default: bool,
    /// Whether its type must be written with the name of its dialect.
    pub is_qualified: bool,
}

impl Slot {
    pub fn new(name: &str, rust_name: &str, role: Role, count: Count) -> Self {
        Self {
            name: name.into(),
            rust_name: rust_name.into(),
            role,
            count,
            has_default: false,
            is_qualified: false,
        }
    }

    fn may_be_absent(&self) -> bool {
        self.count != Count::One || self.has_default
    }
}

pub struct Format {
    /// The elements as Rust tokens.
    pub elements: Vec<String>,
    /// The fields whose types it spells.
    pub typed: Vec<usize>,
}

/// The format of an op, or else of a type or an attribute. An error completes "the format, ...".
pub fn translate(written: &str, slots: &[Slot], is_of_op: bool) -> Result<Format, String> {
    let elements = grammar::parse(written, slots)?;
    let typed = check::check(&elements, slots, is_of_op)?;
    let mut tokens = Vec::new();
    elements.iter().for_each(|element| write(element, slots, false, &mut tokens));
    Ok(Format { elements: tokens, typed })
}

/// Adds the element's tokens, in pieces between which a line may break.
fn write(element: &Element, slots: &[Slot], is_qualified: bool, pieces: &mut Vec<String>) {
    let sequence = |elements: &[Element], is_qualified| {
        let mut pieces = Vec::new();
        elements.iter().for_each(|element| write(element, slots, is_qualified, &mut pieces));
        pieces
    };
    let text = match &element.node {
        Node::Literal(text) | Node::Whitespace(text) => format!("{text:?}"),
        Node::Field(index) => format!("${}", slots[*index].rust_name),
        Node::Directive(name, arguments) if arguments.is_empty() => name.clone(),
        Node::Directive(name, arguments) => {
            let call = format!("{name}({})", sequence(arguments, name == "qualified").join(", "));
            let needs_dialect = matches!(arguments[0].node, Node::Field(index) if slots[index].is_qualified);
            if name == "type" && needs_dialect && !is_qualified { format!("qualified({call})") } else { call }
        }
        Node::Group(then, otherwise) if otherwise.is_empty() => {
            format!("({})?", sequence(then, false).join(" "))
        }
        Node::Group(then, otherwise) => {
            format!("({}):({})?", sequence(then, false).join(" "), sequence(otherwise, false).join(" "))
        }
        Node::Clauses(clauses) => {
            for (index, clause) in clauses.iter().enumerate() {
                let start = if index == 0 { "oilist(" } else { "| " };
                let end = if index + 1 == clauses.len() { ")" } else { "" };
                pieces.push(format!("{start}{}{end}", sequence(clause, false).join(" ")));
            }
            return;
        }
    };
    pieces.push(if element.is_anchor { text + "^" } else { text });
}
