//! Keeps the description of a nested constraint from being misread.
//!
//! "a tensor whose element type is f32 or index" could mean two things. So a description that has parts goes in brackets
//! when it becomes a part itself: "a tensor whose element type is (f32 or index)". This looks only at the words, and
//! therefore serves a user's constraints too.

const OR: &str = " or ";
const OTHER_JOINTS: [&str; 3] = [" and ", ", ", " whose "];

/// Whether `joint` occurs in `description` outside all brackets.
fn has_joint(description: &str, joint: &str) -> bool {
    let mut depth = 0usize;
    for (position, character) in description.char_indices() {
        match character {
            '(' | '[' | '<' | '{' => depth += 1,
            ')' | ']' | '>' | '}' => depth = depth.saturating_sub(1),
            _ if depth == 0 && description[position..].starts_with(joint) => return true,
            _ => {}
        }
    }
    false
}

/// The description, in brackets if it has parts.
pub(crate) fn bracketed(description: String) -> String {
    if has_joint(&description, OR) { format!("({description})") } else { as_alternative(description) }
}

/// As [`bracketed`], for one of several alternatives. A plain list of alternatives needs no brackets there.
pub(super) fn as_alternative(description: String) -> String {
    let has_parts = OTHER_JOINTS.iter().any(|joint| has_joint(&description, joint));
    if has_parts { format!("({description})") } else { description }
}
