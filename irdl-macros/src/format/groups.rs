//! The rules of optional groups that hold whatever the fields are.

use super::{Element, ElementKind, first_read};
use crate::errors::Errors;

const NOT_AN_ANCHOR: &str = "an anchor is a field, or a directive on fields: move the `^` there";

/// Reports an anchor outside a group.
pub fn refuse_anchor(element: &Element, errors: &mut Errors) {
    if let Some(anchor) = &element.anchor {
        let message = "`^` marks the anchor of an optional group: remove it, or write `( ... )?` around";
        errors.push(anchor.error(message));
    }
}

/// Checks that a group has one anchor, and opens with something that `has_text`. `can_be_absent` says whether
/// an anchor's fields can be, if it has fields.
pub fn check(
    group: &Element,
    has_text: impl Fn(&Element) -> bool,
    can_be_absent: impl Fn(&Element) -> Option<bool>,
    errors: &mut Errors,
) {
    let ElementKind::Group { then, otherwise } = &group.kind else { return };
    let is_nested =
        |element: &Element| matches!(element.kind, ElementKind::Group { .. } | ElementKind::OiList(_));
    let mut refuse = |element: &Element, message: &str| errors.push(element.place.error(message));
    let anchors: Vec<&Element> =
        then.iter().chain(otherwise).filter(|element| element.anchor.is_some()).collect();
    match anchors[..] {
        [] => refuse(group, "the group has no anchor: put `^` after the field whose presence decides it"),
        [anchor] if is_nested(anchor) => refuse(anchor, NOT_AN_ANCHOR),
        [anchor] => match can_be_absent(anchor) {
            None => refuse(anchor, NOT_AN_ANCHOR),
            Some(false) => refuse(
                anchor,
                "the anchor is always there, so the group is never left out: make the field an `Option` or a `Vec`",
            ),
            Some(true) => {}
        },
        [_, second, ..] => refuse(second, "a group has one anchor: remove this `^`, or split the group"),
    }
    if !anchors.is_empty() && !first_read(then).is_some_and(|first| !is_nested(first) && has_text(first)) {
        refuse(
            first_read(then).unwrap_or(group),
            "a group must open with something to read: start it with a keyword",
        );
    }
}
