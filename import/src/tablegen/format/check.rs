//! The rules that the macros hold a format to: each field is spelled once and in a fitting place, and one token of
//! lookahead is enough to read it.

use super::grammar::{Element, Node};
use super::{Count, Role, Slot};

type Checked<T = ()> = Result<T, String>;

/// Something that a format can spell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Field(usize),
    Types(usize),
    Attributes,
    Properties,
}

struct Checker<'a> {
    slots: &'a [Slot],
    is_of_op: bool,
    spelled: Vec<Part>,
}

/// Checks the format, and gives the fields whose types it spells.
pub fn check(elements: &[Element], slots: &[Slot], is_of_op: bool) -> Checked<Vec<usize>> {
    let mut checker = Checker { slots, is_of_op, spelled: Vec::new() };
    checker.sequence(elements, false)?;
    require(!is_of_op || checker.spelled.contains(&Part::Attributes), "which has no `attr-dict`")?;
    for (index, slot) in slots.iter().enumerate() {
        let is_needed = matches!(slot.role, Role::Operand | Role::Region | Role::Successor | Role::Parameter);
        require(
            !is_needed || checker.spelled.contains(&Part::Field(index)),
            &format!("which leaves out `{}`", slot.name),
        )?;
    }
    checker.openings(elements, Vec::new(), false)?;
    Ok((0..slots.len()).filter(|&index| checker.spelled.contains(&Part::Types(index))).collect())
}

fn require(holds: bool, complaint: &str) -> Checked {
    if holds { Ok(()) } else { Err(complaint.into()) }
}

const MISPLACED: &str = "where an element stands in a place that irdl does not allow";
const AMBIGUOUS: &str = "which one token of lookahead cannot read";

fn first_read(elements: &[Element]) -> Option<usize> {
    elements.iter().position(|element| !matches!(element.node, Node::Whitespace(_)))
}

impl Checker<'_> {
    fn all(&self, role: Role) -> Vec<Part> {
        (0..self.slots.len()).filter(|&index| self.slots[index].role == role).map(Part::Field).collect()
    }

    /// What an element that is no group spells.
    fn parts(&self, element: &Element) -> Checked<Vec<Part>> {
        let (name, arguments) = match &element.node {
            Node::Field(index) => return Ok(vec![Part::Field(*index)]),
            Node::Directive(name, arguments) => (&**name, arguments),
            _ => return Err(MISPLACED.into()),
        };
        let inner =
            arguments.iter().map(|argument| self.parts(argument)).collect::<Checked<Vec<_>>>()?.concat();
        let is_a = |argument: &Element, names: &[&str], fits: fn(Role) -> bool| match &argument.node {
            Node::Field(index) => fits(self.slots[*index].role),
            Node::Directive(name, _) => names.contains(&&**name),
            _ => false,
        };
        let takes =
            |names, fits| require(arguments.iter().all(|argument| is_a(argument, names, fits)), MISPLACED);
        Ok(match (name, self.is_of_op) {
            ("attr-dict" | "attr-dict-with-keyword", true) => vec![Part::Attributes],
            ("prop-dict", true) => vec![Part::Properties],
            ("operands", true) => self.all(Role::Operand),
            ("results", true) => self.all(Role::Result),
            ("regions", true) => self.all(Role::Region),
            ("successors", true) => self.all(Role::Successor),
            ("params", false) => self.all(Role::Parameter),
            ("type" | "functional-type", true) => {
                takes(&["operands", "results"], Role::is_value)?;
                inner
                    .into_iter()
                    .map(|part| if let Part::Field(index) = part { Part::Types(index) } else { part })
                    .collect()
            }
            ("qualified", _) => {
                takes(&["type"], |role| matches!(role, Role::Property | Role::Parameter)).map(|()| inner)?
            }
            ("struct", false) => takes(&["params"], |role| role == Role::Parameter).map(|()| inner)?,
            _ => return Err(MISPLACED.into()),
        })
    }

    fn may_be_absent(&self, part: Part) -> bool {
        match part {
            Part::Field(index) | Part::Types(index) => {
                self.slots[index].may_be_absent() || self.slots[index].role == Role::Region
            }
            _ => false,
        }
    }

    fn role(&self, element: &Element) -> Option<Role> {
        if let Node::Field(index) = element.node { Some(self.slots[index].role) } else { None }
    }

    fn sequence(&mut self, elements: &[Element], is_optional: bool) -> Checked {
        for element in elements {
            require(is_optional || !element.is_anchor, MISPLACED)?;
            match &element.node {
                Node::Whitespace(text) => require(self.is_of_op || text != "\n", MISPLACED)?,
                Node::Literal(_) => {}
                Node::Group(then, otherwise) => self.group(then, otherwise)?,
                Node::Clauses(clauses) => {
                    for clause in clauses {
                        let before = self.spelled.len();
                        self.sequence(clause, true)?;
                        let opens_well =
                            matches!(clause.first(), Some(Element { node: Node::Literal(_), .. }));
                        require(self.is_of_op && opens_well && self.spelled.len() > before, MISPLACED)?;
                    }
                }
                _ => self.leaf(element, is_optional)?,
            }
        }
        Ok(())
    }

    fn leaf(&mut self, element: &Element, is_optional: bool) -> Checked {
        let parts = self.parts(element)?;
        match (self.role(element), &element.node) {
            (Some(Role::Result | Role::SelfType), _) => return Err(MISPLACED.into()),
            (Some(Role::Flag), _) => require(is_optional, MISPLACED)?,
            (_, Node::Directive(name, _)) if name == "results" => return Err(MISPLACED.into()),
            (_, Node::Directive(name, _)) if name == "params" => {
                let is_one = |part: &Part| matches!(*part, Part::Field(index) if self.slots[index].count == Count::One);
                require(parts.split_last().is_some_and(|(_, others)| others.iter().all(is_one)), AMBIGUOUS)?;
            }
            _ => {}
        }
        for part in parts {
            require(!self.spelled.contains(&part), "which spells a field twice")?;
            require(
                !is_optional || self.may_be_absent(part),
                "where a field that is always there is in an optional part",
            )?;
            self.spelled.push(part);
        }
        Ok(())
    }

    fn group(&mut self, then: &[Element], otherwise: &[Element]) -> Checked {
        let anchors: Vec<_> = then.iter().chain(otherwise).filter(|element| element.is_anchor).collect();
        let [anchor] = anchors[..] else { return Err("where a group does not have one anchor".into()) };
        require(!self.parts(anchor)?.is_empty(), MISPLACED)?;
        let has_text = |first: &Element| {
            !matches!(first.node, Node::Group(..) | Node::Clauses(_)) && self.role(first) != Some(Role::Flag)
        };
        require(
            first_read(then).is_some_and(|first| has_text(&then[first])),
            "where a group opens with nothing to read",
        )?;
        self.sequence(then, true)?;
        self.sequence(otherwise, true)
    }

    /// Goes backwards through elements that the tokens `next` may follow, and gives the tokens that can open them. In a
    /// branch that is `taken`, the first element is there.
    fn openings(&self, elements: &[Element], mut next: Vec<String>, taken: bool) -> Checked<Vec<String>> {
        let either = |own: Vec<String>, instead: Vec<String>| {
            require(!own.iter().any(|token| instead.contains(token)), AMBIGUOUS)
                .map(|()| [own, instead].concat())
        };
        for (position, element) in elements.iter().enumerate().rev() {
            next = match &element.node {
                Node::Whitespace(_) => next,
                Node::Literal(text) => vec![text.clone()],
                Node::Group(then, otherwise) => {
                    either(self.openings(then, next.clone(), true)?, self.openings(otherwise, next, false)?)?
                }
                Node::Clauses(clauses) => {
                    let add = |others, clause: &Vec<Element>| {
                        either(self.openings(clause, next.clone(), true)?, others)
                    };
                    clauses.iter().try_fold(next.clone(), add)?
                }
                _ => {
                    let (opening, may_be_absent, is_list) = self.outline(element)?;
                    require(!is_list || !next.iter().any(|token| token == ","), AMBIGUOUS)?;
                    let own = Vec::from_iter(opening.map(String::from));
                    let is_there = element.is_anchor || (taken && first_read(elements) == Some(position));
                    if may_be_absent && !is_there { either(own, next)? } else { own }
                }
            };
        }
        Ok(next)
    }

    /// An element's first token if that is known, whether it may be absent, and whether a comma would continue it.
    fn outline(&self, element: &Element) -> Checked<(Option<&'static str>, bool, bool)> {
        let (name, arguments) = match &element.node {
            Node::Directive(name, arguments) => (&**name, &arguments[..]),
            _ => ("", &[][..]),
        };
        if !self.is_of_op {
            let parts = self.parts(element)?;
            let is_variadic = |part: &Part| matches!(*part, Part::Field(index) if self.slots[index].count == Count::Variadic);
            let is_list = match name {
                "struct" => true,
                "params" => parts.last().is_some_and(|&last| self.may_be_absent(last)),
                _ => parts.iter().any(is_variadic),
            };
            return Ok((None, parts.iter().all(|&part| self.may_be_absent(part)), is_list));
        }
        let count_of = |element: &Element| {
            if let Node::Field(index) = element.node { self.slots[index].count } else { Count::Variadic }
        };
        let (opening, count) = match (name, self.role(element)) {
            ("qualified", _) => return self.outline(&arguments[0]),
            ("attr-dict", _) => ("{", Count::Optional),
            ("attr-dict-with-keyword", _) => ("attributes", Count::Optional),
            ("prop-dict", _) => ("<", Count::Optional),
            ("functional-type", _) => ("(", Count::One),
            ("type", _) => ("a type", count_of(&arguments[0])),
            ("operands", _) | (_, Some(Role::Operand)) => ("a value", count_of(element)),
            ("regions", _) | (_, Some(Role::Region)) => ("{", count_of(element)),
            ("successors", _) | (_, Some(Role::Successor)) => ("a block", count_of(element)),
            _ => return Ok((None, count_of(element) != Count::One, false)),
        };
        let is_list = matches!(count, Count::Variadic | Count::Nested);
        Ok((Some(if count == Count::Nested { "(" } else { opening }), count != Count::One, is_list))
    }
}
