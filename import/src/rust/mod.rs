//! The Rust module that is to be written.

mod constraint;
pub(crate) mod docs;
mod names;
mod write;

use std::collections::BTreeMap;

pub(crate) use constraint::{Ty, Variables};
pub(crate) use names::{FieldNames, Names};

/// The declarations of one dialect. `Display` writes them as Rust.
#[derive(Debug)]
pub struct Module {
    pub(crate) dialect: Item,
    pub(crate) members: Vec<Item>,
    /// Aliases and spellings, by their Rust names. Only those that something uses are written.
    pub(crate) helpers: BTreeMap<String, Helper>,
    pub(crate) names: Names,
}

/// Which macro declares an item, and in which list of the dialect it stands.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Sort {
    Dialect,
    /// An enum that is stored as an integer, and so is in no list.
    IntegerEnum,
    Attribute,
    Type,
    Op,
}

/// A struct or an enum under one of irdl's macros.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub sort: Sort,
    pub rust_name: String,
    /// The name in the text of the IR.
    pub name: String,
    pub docs: String,
    /// What is left to port.
    pub notes: Vec<String>,
    /// The macro's options, other than `name` and `format`.
    pub options: Vec<String>,
    /// The elements of the format.
    pub format: Option<Vec<String>>,
    pub variables: Variables,
    pub fields: Vec<Field>,
    pub cases: Vec<Case>,
    /// The expressions of the effects that `MemoryEffects` gives.
    pub effects: Vec<&'static str>,
}

/// A field of an op, or a parameter.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub name: String,
    pub docs: String,
    pub options: Vec<String>,
    pub ty: Ty,
}

/// A variant of an enum.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub name: String,
    /// The spelling, unless it is the name in snake case.
    pub keyword: Option<String>,
    pub value: i64,
}

/// An item that only serves the constraints.
#[derive(Clone, PartialEq, Debug)]
pub(crate) enum Helper {
    Alias { docs: String, ty: Ty },
    Spelling(String),
}

impl Item {
    pub fn new(sort: Sort, rust_name: &str, name: &str) -> Self {
        Self {
            sort,
            rust_name: rust_name.into(),
            name: name.into(),
            docs: String::new(),
            notes: Vec::new(),
            options: Vec::new(),
            format: None,
            variables: Variables::default(),
            fields: Vec::new(),
            cases: Vec::new(),
            effects: Vec::new(),
        }
    }

    pub fn note(&mut self, note: impl AsRef<str>) {
        let note = docs::one_line(note.as_ref());
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}

impl Module {
    pub(crate) fn new(name: &str) -> Self {
        let mut names = Names::new(name);
        let dialect = Item::new(Sort::Dialect, &names.item(&format!("{name}_dialect")), name);
        Self { dialect, members: Vec::new(), helpers: BTreeMap::new(), names }
    }

    /// The constraint `wrapper<S>`, where `S` spells `text`.
    pub(crate) fn spelled(&mut self, wrapper: &str, text: &str) -> Ty {
        let helper = Helper::Spelling(text.into());
        let known = self.helpers.iter().find(|(_, known)| **known == helper).map(|(name, _)| name.clone());
        let start: String = text.chars().take(40).collect();
        let name = known.unwrap_or_else(|| self.names.item(&format!("{start}_text")));
        self.helpers.insert(name.clone(), helper);
        Ty::new(wrapper, [Ty::named(&name)])
    }

    /// The constraint that accepts just the type with this text.
    pub(crate) fn exact_type(&mut self, text: &str) -> Ty {
        match constraint::EXACT_TYPES.iter().find(|name| name.to_lowercase() == text) {
            Some(name) => Ty::exact(name),
            None => self.spelled("TypeSpelled", text),
        }
    }

    /// The numbers of ops, of types, and of attributes with a name.
    pub fn counts(&self) -> [usize; 3] {
        [Sort::Op, Sort::Type, Sort::Attribute]
            .map(|sort| self.members.iter().filter(|it| it.sort == sort).count())
    }

    /// What could not be carried over, each after the name of the declaration that it belongs to.
    pub fn left_to_port(&self) -> Vec<(&str, &str)> {
        let items = [&self.dialect].into_iter().chain(&self.members);
        items.flat_map(|item| item.notes.iter().map(|note| (&*item.name, &**note))).collect()
    }
}
