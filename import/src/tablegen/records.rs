//! The records that `llvm-tblgen --dump-json` prints.
//!
//! A field that is missing or of another kind reads as empty. What is wrong with the file as a whole is found once, when
//! it is read: a reference that leads nowhere, or in a circle.

use std::collections::HashMap;

use irdl_ir::{Context, Diagnostic, Location, SourceId};
use serde_json::{Map, Value};

/// How deep the records that the importer walks recursively may nest, and how many one of them may unfold to.
const MOST_DEPTH: usize = 128;
const MOST_SIZE: usize = 1 << 16;

/// The fields along which the importer recurses.
const NESTING_FIELDS: [&str; 8] =
    ["children", "traits", "baseAttr", "baseType", "baseProperty", "elementAttr", "predicate", "constraint"];

pub struct Records(Map<String, Value>);

#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub name: &'a str,
    value: &'a Value,
    all: &'a Records,
}

/// An argument of a `dag`, such as `I32:$count` or `"unsigned":$width`.
pub struct Argument<'a> {
    pub name: &'a str,
    pub record: Option<Record<'a>>,
    pub text: &'a str,
}

impl Records {
    pub fn read(cx: &Context, source: SourceId) -> Result<Self, Diagnostic> {
        let text = cx.source_text(source);
        let records = Self(serde_json::from_str(text).map_err(|error| {
            let line_start: usize =
                text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let offset = text.floor_char_boundary(line_start + error.column().saturating_sub(1));
            Diagnostic::error(format!("this is not the JSON of TableGen's records: {error}"))
                .at(Location::in_source(source, offset))
        })?);
        if !records.0.get("!instanceof").is_some_and(Value::is_object) {
            let message = "this is not what `llvm-tblgen --dump-json` prints: it has no `!instanceof`";
            return Err(Diagnostic::error(message).at(Location::in_source(source, 0)));
        }
        let mut measures = HashMap::new();
        for record in records.0.keys().filter_map(|name| records.get(name)) {
            if let Some(missing) = records.dangling(record.value) {
                return Err(record.error(&format!("refers to `{missing}`, which is not defined")));
            }
            record.measure(0, &mut measures)?;
        }
        Ok(records)
    }

    fn dangling<'a>(&self, value: &'a Value) -> Option<&'a str> {
        match value {
            Value::Array(items) => items.iter().find_map(|item| self.dangling(item)),
            Value::Object(fields) => match fields.get("def").and_then(Value::as_str) {
                Some(name) => (!self.0.contains_key(name)).then_some(name),
                None => fields.values().find_map(|field| self.dangling(field)),
            },
            _ => None,
        }
    }

    fn get(&self, name: &str) -> Option<Record<'_>> {
        let (name, value) = self.0.get_key_value(name)?;
        Some(Record { name, value, all: self })
    }

    /// The records of a class, in the order of their names.
    pub fn of_class(&self, class: &str) -> impl Iterator<Item = Record<'_>> + use<'_> {
        items(&self.0["!instanceof"][class]).filter_map(|name| self.get(name.as_str()?))
    }
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

impl<'a> Record<'a> {
    /// An error that names the record, and the place of its definition.
    pub fn error(self, message: &str) -> Diagnostic {
        let place = self.texts("!locs").last().map(|place| format!("{place}: ")).unwrap_or_default();
        Diagnostic::error(format!("{place}the record `{}` {message}", self.name))
    }

    /// The depth and the unfolded size of the record.
    fn measure(
        self,
        above: usize,
        known: &mut HashMap<&'a str, (usize, usize)>,
    ) -> Result<(usize, usize), Diagnostic> {
        let too_deep =
            || self.error(&format!("is part of a circle, or of a nest more than {MOST_DEPTH} deep"));
        if let Some(&measures) = known.get(self.name) {
            return Ok(measures);
        }
        if above > MOST_DEPTH {
            return Err(too_deep());
        }
        let (mut depth, mut size) = (1, 1);
        for field in NESTING_FIELDS {
            for part in self.records(field).chain(self.record(field)) {
                let (its_depth, its_size) = part.measure(above + 1, known)?;
                depth = depth.max(its_depth + 1);
                size += its_size;
            }
        }
        if depth > MOST_DEPTH {
            return Err(too_deep());
        }
        if size > MOST_SIZE {
            return Err(self.error(&format!("unfolds to more than {MOST_SIZE} records")));
        }
        known.insert(self.name, (depth, size));
        Ok((depth, size))
    }

    fn referred(self, value: &Value) -> Option<Self> {
        self.all.get(value["def"].as_str()?)
    }

    pub fn is(self, class: &str) -> bool {
        self.texts("!superclasses").any(|own| own == class)
    }

    pub fn is_anonymous(self) -> bool {
        self.value["!anonymous"] == true
    }

    pub fn text(self, field: &str) -> &'a str {
        self.value[field].as_str().unwrap_or_default()
    }

    pub fn texts(self, field: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        items(&self.value[field]).filter_map(Value::as_str)
    }

    pub fn number(self, field: &str) -> Option<i64> {
        self.value[field].as_i64()
    }

    pub fn flag(self, field: &str) -> bool {
        self.number(field) == Some(1)
    }

    pub fn record(self, field: &str) -> Option<Self> {
        self.referred(&self.value[field])
    }

    pub fn records(self, field: &str) -> impl Iterator<Item = Self> + use<'a> {
        items(&self.value[field]).filter_map(move |item| self.referred(item))
    }

    pub fn arguments(self, field: &str) -> impl Iterator<Item = Argument<'a>> + use<'a> {
        items(&self.value[field]["args"]).map(move |pair| Argument {
            name: pair[1].as_str().unwrap_or_default(),
            record: self.referred(&pair[0]),
            text: pair[0].as_str().unwrap_or_default(),
        })
    }

    /// The record, the one in its `field`, the one in the `field` of that, and so on.
    pub fn chain(self, field: &'static str) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), move |record| record.record(field))
    }

    pub fn docs(self) -> String {
        crate::rust::docs::join(self.text("summary"), self.text("description"))
    }
}
