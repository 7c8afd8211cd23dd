//! The text of pass options: `size=64 verbose names=a,b`.

use std::str::FromStr;

use crate::context::{Diagnostic, DiagnosticKind};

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

    /// Takes in the value of an option that is given again. It replaces the earlier one, unless this is a list.
    fn merge(&mut self, later: Self) {
        *self = later;
    }

    /// Sets an option from the text after its `=`. A default is always replaced, never merged with.
    #[doc(hidden)]
    fn set(&mut self, text: Option<&str>, is_repeated: bool) -> Option<()> {
        let value = match text {
            Some(text) => Self::parse(text)?,
            None => Self::when_bare()?,
        };
        if is_repeated {
            self.merge(value);
        } else {
            *self = value;
        }
        Some(())
    }
}

impl OptionValue for bool {
    fn expected() -> String {
        "true|false".into()
    }

    fn parse(text: &str) -> Option<Self> {
        match text {
            "" | "1" | "true" | "True" | "TRUE" => Some(true),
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

macro_rules! scalar_options {
    ($($expected:literal, $parse:ident: $($ty:ty),+;)*) => {$($(
        impl OptionValue for $ty {
            fn expected() -> String {
                $expected.into()
            }

            fn parse(text: &str) -> Option<Self> {
                $parse(text)
            }

            fn spelling(&self) -> String {
                self.to_string()
            }
        }
    )+)*};
}

scalar_options! {
    "integer", parse_integer: i8, i16, i32, i64, isize;
    "unsigned integer", parse_integer: u8, u16, u32, u64, usize;
    "number", parse_plainly: f32, f64;
    "text", parse_plainly: String;
}

fn parse_plainly<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

/// Reads an integer as LLVM's tools do: `31`, `0x1F`, `0b11111`, and in octal `0o37` or `037`.
fn parse_integer<T: TryFrom<i128>>(text: &str) -> Option<T> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', b'o', ..] => (8, &unsigned[2..]),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    // The library would take a second sign.
    if digits.starts_with('+') {
        return None;
    }
    let magnitude = i128::from(u64::from_str_radix(digits, radix).ok()?);
    T::try_from(if text.starts_with('-') { -magnitude } else { magnitude }).ok()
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

    fn merge(&mut self, later: Self) {
        match (self, later) {
            (Some(earlier), Some(later)) => earlier.merge(later),
            (earlier, later) => *earlier = later,
        }
    }
}

impl<T: OptionValue> OptionValue for Vec<T> {
    fn expected() -> String {
        format!("{},...", T::expected())
    }

    fn parse(text: &str) -> Option<Self> {
        let items = split(text, |character| character == ',').ok()?;
        items.into_iter().map(|item| T::parse(unquoted(item))).collect()
    }

    fn spelling(&self) -> String {
        let items: Vec<String> = self.iter().map(|item| quoted(&item.spelling())).collect();
        items.join(",")
    }

    fn merge(&mut self, later: Self) {
        self.extend(later);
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
    let settings = split(unquoted(text.trim()), char::is_whitespace)?;
    Ok(settings.into_iter().map(|setting| match setting.split_once('=') {
        Some((name, value)) => (name, Some(unquoted(value))),
        None => (setting, None),
    }))
}

/// The parts between the separators that stand outside all quotes and brackets, without the empty ones.
pub(super) fn split(text: &str, is_separator: fn(char) -> bool) -> Result<Vec<&str>, Diagnostic> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut at = 0;
    while let Some(character) = text[at..].chars().next() {
        let length = group_length(&text[at..]).ok_or_else(|| {
            Diagnostic::error(format!("the `{character}` in `{text}` has no partner"))
                .with_kind(DiagnosticKind::BadOption)
                .with_kind(DiagnosticKind::BadOption)
        })?;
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

/// The length in bytes of the first character or, if that opens a quote or a bracket, of all up to its partner.
/// It is `None` if a quote or a bracket has no partner.
pub(super) fn group_length(text: &str) -> Option<usize> {
    let mut closers = Vec::new();
    for (at, character) in text.char_indices() {
        match (character, closers.last()) {
            (_, Some(&closer)) if character == closer => drop(closers.pop()),
            (_, Some('"' | '\'')) => {}
            ('"' | '\'', _) => closers.push(character),
            ('{', _) => closers.push('}'),
            ('(', _) => closers.push(')'),
            ('[', _) => closers.push(']'),
            ('}' | ')' | ']', _) => return None,
            _ => {}
        }
        if closers.is_empty() {
            return Some(at + character.len_utf8());
        }
    }
    None
}

/// The text inside a pair of quotes or braces that encloses all of it.
fn unquoted(text: &str) -> &str {
    let is_wrapped = text.starts_with(['"', '\'', '{']) && group_length(text) == Some(text.len());
    if is_wrapped { &text[1..text.len() - 1] } else { text }
}

/// The text as one word, which [`unquoted`] turns back into it.
pub(super) fn quoted(text: &str) -> String {
    let is_special = |character: char| character.is_whitespace() || ",\"'{}()[]".contains(character);
    if !text.is_empty() && !text.contains(is_special) {
        return text.to_owned();
    }
    let braced = format!("{{{text}}}");
    if group_length(&braced) == Some(braced.len()) {
        braced
    } else if text.contains('"') {
        format!("'{text}'")
    } else {
        format!("\"{text}\"")
    }
}
