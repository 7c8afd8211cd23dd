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
    /// Whether MLIR writes one more space before it, as it does for an enum attribute without brackets.
    pub is_indented: bool,
    /// Whether no space may precede it, since it has no text.
    pub is_attached: bool,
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
            is_indented: false,
            is_attached: false,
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
    Ok(Format { elements: sequence(&elements, slots, false), typed })
}

/// The tokens of the elements, in pieces between which a line may break. `is_tight` says that no space would precede them.
fn sequence(elements: &[Element], slots: &[Slot], mut is_tight: bool) -> Vec<String> {
    let mut pieces = Vec::new();
    for element in elements {
        if matches!(element.node, Node::Field(index) if slots[index].is_indented) {
            pieces.push(if is_tight { r#"" " """# } else { r#"" ""# }.into());
        }
        if matches!(element.node, Node::Field(index) if slots[index].is_attached) {
            pieces.push(r#""""#.into());
        }
        write(element, slots, is_tight, &mut pieces);
        is_tight = matches!(&element.node, Node::Literal(text) | Node::Whitespace(text) if ["", "(", "[", "{", "<"].contains(&&**text));
    }
    pieces
}

/// The tokens of a field, or of a directive on fields.
fn call(element: &Element, slots: &[Slot], is_qualified: bool) -> String {
    match &element.node {
        Node::Field(index) => format!("${}", slots[*index].rust_name),
        Node::Directive(name, arguments) if !arguments.is_empty() => {
            let inner: Vec<_> =
                arguments.iter().map(|argument| call(argument, slots, name == "qualified")).collect();
            let text = format!("{name}({})", inner.join(", "));
            let needs_dialect = matches!(arguments[0].node, Node::Field(index) if slots[index].is_qualified);
            if name == "type" && needs_dialect && !is_qualified { format!("qualified({text})") } else { text }
        }
        Node::Directive(name, _) => name.clone(),
        _ => unreachable!("the check has refused any other argument"),
    }
}

fn write(element: &Element, slots: &[Slot], is_tight: bool, pieces: &mut Vec<String>) {
    let branch = |elements: &[Element]| sequence(elements, slots, is_tight).join(" ");
    let text = match &element.node {
        Node::Literal(text) | Node::Whitespace(text) => format!("{text:?}"),
        Node::Field(_) | Node::Directive(..) => call(element, slots, false),
        Node::Group(then, otherwise) if otherwise.is_empty() => format!("({})?", branch(then)),
        Node::Group(then, otherwise) => format!("({}):({})?", branch(then), branch(otherwise)),
        Node::Clauses(clauses) => {
            for (index, clause) in clauses.iter().enumerate() {
                let start = if index == 0 { "oilist(" } else { "| " };
                let end = if index + 1 == clauses.len() { ")" } else { "" };
                pieces.push(format!("{start}{}{end}", branch(clause)));
            }
            return;
        }
    };
    pieces.push(if element.is_anchor { text + "^" } else { text });
}
