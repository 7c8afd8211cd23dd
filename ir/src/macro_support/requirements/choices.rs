//! The rules `one_of` and `none_of`.

use std::fmt::Display;

use super::Quantity;
use crate::context::{Context, StringAttr};

/// What a `Value` can be compared with.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` is no choice for a `{Value}`",
    label = "not what the rule needs",
    note = "the choices are numbers, cases of an enum, or for a string, string literals"
)]
pub trait Choice<Value>: Display {
    fn is(&self, value: &Value, cx: &Context) -> bool;

    fn describe(value: &Value, cx: &Context) -> String;
}

#[diagnostic::do_not_recommend]
impl<T: PartialEq + Display> Choice<T> for T {
    fn is(&self, value: &T, _: &Context) -> bool {
        self == value
    }

    fn describe(value: &T, _: &Context) -> String {
        value.to_string()
    }
}

#[diagnostic::do_not_recommend]
impl Choice<StringAttr> for &str {
    fn is(&self, value: &StringAttr, cx: &Context) -> bool {
        value.as_str(cx) == *self
    }

    fn describe(value: &StringAttr, cx: &Context) -> String {
        value.as_str(cx).into_owned()
    }
}

/// The `value` and the `choices` in words, if the rule is broken: the value must be among them just if it `is_wanted`.
#[inline]
pub fn wrong_choice<V, C: Choice<V>>(
    cx: &Context,
    value: V,
    choices: &[C],
    is_wanted: bool,
) -> Option<[Quantity; 2]> {
    if choices.iter().any(|choice| choice.is(&value, cx)) == is_wanted {
        return None;
    }
    let mut words: Vec<String> = choices.iter().map(|choice| quoted(choice.to_string())).collect();
    let last = words.pop().unwrap_or_default();
    let listed = if words.is_empty() { last } else { format!("{} or {last}", words.join(", ")) };
    Some([quoted(C::describe(&value, cx)), listed].map(Quantity::Text))
}

/// A number as it is, and any other text in backticks.
fn quoted(text: String) -> String {
    if text.parse::<i128>().is_ok() { text } else { format!("`{text}`") }
}
