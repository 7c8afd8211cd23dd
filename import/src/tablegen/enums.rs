//! Enums and bit enums.

use std::collections::HashSet;

use heck::{ToShoutySnakeCase, ToSnakeCase};

use super::records::Record;
use super::{Importer, cpp};
use crate::is_keyword;
use crate::rust::{Case, Item, Names, Sort, Ty};

/// The cases that can be declared, each with its name in C++.
fn cases(info: Record<'_>) -> Vec<(&str, Case)> {
    let mut names = Names::of_cases();
    let mut keywords = HashSet::new();
    let mut values = HashSet::new();
    let mut constants = HashSet::new();
    let is_set = info.is("BitEnumBase");
    let mut cases = Vec::new();
    for case in info.records("enumerants") {
        let keyword = case.text("str");
        let value = case.number("value").filter(|&value| value >= 0 || !is_set);
        let Some(value) = value else { continue };
        let can_be_spelled = !keyword.is_empty() && is_keyword(&format!("_{}", keyword.replace('-', "_")));
        if !can_be_spelled || !keywords.insert(keyword) || !(is_set || values.insert(value)) {
            continue;
        }
        let mut name = names.item(case.text("symbol"));
        while !constants.insert(name.to_shouty_snake_case()) {
            name = names.item(&name);
        }
        let keyword = (name.to_snake_case() != keyword).then(|| keyword.to_owned());
        cases.push((case.text("symbol"), Case { name, keyword, value }));
    }
    cases
}

pub fn has_cases(info: Record<'_>) -> bool {
    !cases(info).is_empty()
}

/// Makes `item` the enum of `info`.
pub fn fill(item: &mut Item, info: Record<'_>) {
    let cases = cases(info);
    for case in info.records("enumerants") {
        if cases.iter().all(|(symbol, _)| *symbol != case.text("symbol")) {
            item.note(format!("the case `{}`, which is no word, or repeats another", case.text("str")));
        }
    }
    item.cases = cases.into_iter().map(|(_, case)| case).collect();
    if info.is("BitEnumBase") {
        item.options.push("flags".into());
        let separator = info.text("separator");
        if separator != ", " && matches!(separator.trim_matches(' '), "," | "|") {
            item.options.push(format!("separator = {separator:?}"));
        }
    }
}

impl<'a> Importer<'a> {
    /// The enum that is stored as an integer, which is declared at its first use.
    pub(super) fn integer_enum(&mut self, info: Record<'a>) -> Option<Ty> {
        let width =
            info.number("bitwidth").filter(|width| [8, 16, 32, 64].contains(width) && has_cases(info))?;
        if !self.enums.contains_key(info.name) {
            let rust_name = self.module.names.item(info.text("className"));
            let mut item = Item::new(Sort::IntegerEnum, &rust_name, &rust_name);
            item.docs = info.docs();
            item.options.push(format!("integer = i{width}"));
            fill(&mut item, info);
            self.module.members.push(item);
            self.enums.insert(info.name, rust_name);
        }
        Some(Ty::named(&self.enums[info.name]))
    }

    /// Declares the enums in the dialect's namespace that nothing has used.
    pub(super) fn unused_enums(&mut self) {
        let namespace = cpp::normalize(self.dialect.text("cppNamespace"));
        let wrapped: HashSet<_> =
            self.records.of_class("EnumAttr").filter_map(|it| Some(it.record("enum")?.name)).collect();
        for info in self.records.of_class("EnumInfo") {
            if !wrapped.contains(info.name) && cpp::normalize(info.text("cppNamespace")) == namespace {
                self.integer_enum(info);
            }
        }
    }

    /// The Rust for the case `symbol` of the enum, or of the attribute around one, that is called `rust_name`.
    pub(super) fn enum_value(&self, rust_name: &str, symbol: &str) -> Option<String> {
        let is_called =
            |record: &Record<'_>| self.declared.get(record.name).is_some_and(|it| it.rust_name == rust_name);
        let attribute = self.records.of_class("EnumAttr").find(is_called);
        let is_stored = |info: &Record<'_>| self.enums.get(info.name).is_some_and(|name| name == rust_name);
        let info = attribute
            .and_then(|it| it.record("enum"))
            .or_else(|| self.records.of_class("EnumInfo").find(is_stored))?;
        let (_, case) = cases(info).into_iter().find(|(own, _)| *own == symbol)?;
        let case = if info.is("BitEnumBase") { case.name.to_shouty_snake_case() } else { case.name };
        if attribute.is_some_and(|attribute| super::parametric::enum_option(attribute).is_none()) {
            let declared = &self.declared[attribute?.name];
            let inner = self.enums.get(info.name).filter(|_| declared.parameters.is_some())?;
            return Some(format!("|cx| {rust_name}::new(cx, {inner}::{case})"));
        }
        Some(format!("{rust_name}::{case}"))
    }
}
