//! The text of pass options: `size=64 verbose names=a,b`.

use crate::Diagnostic;

/// A type that a pass's option can have. `#[derive(OptionValue)]` implements it for an enum.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be read from the command line",
    note = "use a bool, an integer, a `String`, an `Option` or a `Vec`, or add `#[derive(OptionValue)]` to an enum"
)]
pub trait OptionValue: Sized {
    /// What may be written, for help and errors: a word such as `integer`, or choices such as `fast|small`.
    fn expected() -> String;

    /// The value that `text` stands for.
    fn parse(text: &str) -> Option<Self>;

    /// The value of an option that is named without `=`.
    fn when_bare() -> Option<Self> {
        None
    }

    /// The text that [`OptionValue::parse`] reads as this value.
    fn spelling(&self) -> String;
}

impl OptionValue for bool {
    fn expected() -> String {
        "true|false".into()
    }

    fn parse(text: &str) -> Option<Self> {
        match text {
            "1" | "true" | "True" | "TRUE" => Some(true),
            "0" | "false" | "False" | "FALSE" => Some(false),
            _ => None,
        }
    }

    fn when_bare() -> Option<Self> {
        Some(true)
    }

    fn spelling(&self) -> String {
        self.to_string()
    }
}

macro_rules! from_str {
    ($($expected:literal: $($ty:ty),+;)*) => {$($(
        impl OptionValue for $ty {
            fn expected() -> String {
                $expected.into()
            }

            fn parse(text: &str) -> Option<Self> {
                text.parse().ok()
            }

            fn spelling(&self) -> String {
                self.to_string()
            }
        }
    )+)*};
}

from_str! {
    "integer": i8, i16, i32, i64, isize;
    "unsigned integer": u8, u16, u32, u64, usize;
    "number": f32, f64;
    "text": String;
}

impl<T: OptionValue> OptionValue for Option<T> {
    fn expected() -> String {
        T::expected()
    }

    fn parse(text: &str) -> Option<Self> {
        if text.is_empty() { Some(None) } else { T::parse(text).map(Some) }
    }

    fn when_bare() -> Option<Self> {
        T::when_bare().map(Some)
    }

    fn spelling(&self) -> String {
        self.as_ref().map(T::spelling).unwrap_or_default()
    }
}

impl<T: OptionValue> OptionValue for Vec<T> {
    fn expected() -> String {
        format!("{},...", T::expected())
    }

    fn parse(text: &str) -> Option<Self> {
        split(text, |character| character == ',')
            .ok()?
            .into_iter()
            .map(|item| T::parse(unwrap(item)))
            .collect()
    }

    fn spelling(&self) -> String {
        self.iter().map(T::spelling).collect::<Vec<_>>().join(",")
    }
}

/// Whether two names are equal but for `-`, which MLIR writes, and `_`, which xDSL does.
#[doc(hidden)]
pub fn is_same_name(left: &str, right: &str) -> bool {
    let dashed = |byte: u8| if byte == b'_' { b'-' } else { byte };
    left.bytes().map(dashed).eq(right.bytes().map(dashed))
}

/// Each option's name, and the text after its `=`.
pub(super) fn settings(text: &str) -> Result<impl Iterator<Item = (&str, Option<&str>)>, Diagnostic> {
    Ok(split(unwrap(text.trim()), char::is_whitespace)?.into_iter().map(|setting| {
        setting.split_once('=').map_or((setting, None), |(name, value)| (name, Some(unwrap(value))))
    }))
}

/// The parts between the separators that stand outside all quotes and brackets, without the empty ones.
pub(super) fn split(text: &str, is_separator: fn(char) -> bool) -> Result<Vec<&str>, Diagnostic> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut at = 0;
    while let Some(character) = text[at..].chars().next() {
        let length = group_length(&text[at..])
            .ok_or_else(|| Diagnostic::error(format!("the `{character}` in `{text}` has no partner")))?;
        if is_separator(character) {
            parts.push(text[start..at].trim());
            start = at + length;
        }
        at += length;
    }
    parts.push(text[start..].trim());
    parts.retain(|part| !part.is_empty());
    Ok(parts)
}

/// The bytes of the first character or, if that opens a quote or a bracket, of all up to its partner.
pub(super) fn group_length(text: &str) -> Option<usize> {
    let mut awaited = Vec::new();
    for (at, character) in text.char_indices() {
        match (character, awaited.last()) {
            (_, Some(&closer)) if character == closer => drop(awaited.pop()),
            (_, Some('"' | '\'')) => {}
            ('"' | '\'', _) => awaited.push(character),
            ('{', _) => awaited.push('}'),
            ('(', _) => awaited.push(')'),
            ('[', _) => awaited.push(']'),
            ('}' | ')' | ']', _) => return None,
            _ => {}
        }
        if awaited.is_empty() {
            return Some(at + character.len_utf8());
        }
    }
    None
}

/// The text inside a pair of quotes or braces that encloses all of it.
fn unwrap(text: &str) -> &str {
    let is_wrapped = text.starts_with(['"', '\'', '{']) && group_length(text) == Some(text.len());
    if is_wrapped { &text[1..text.len() - 1] } else { text }
}
