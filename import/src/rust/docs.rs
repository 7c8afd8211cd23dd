//! Text from the input, made fit for comments. It must neither end the comment, nor be run as a test.

const SUMMARY_WIDTH: usize = 92;

/// Whether rustc refuses the character in a comment, or it could hide what the line says.
fn is_hazard(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

pub fn one_line(text: &str) -> String {
    text.replace(is_hazard, " ").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Joins `words` into lines of at most `width` characters, where they are short enough.
pub fn fill<'a>(words: impl IntoIterator<Item = &'a str>, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= width => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

/// The run of backticks or tildes that opens or closes a code block.
fn fence(line: &str) -> Option<&str> {
    let mark = line.chars().next().filter(|first| "`~".contains(*first))?;
    let (fence, rest) = line.split_at(line.len() - line.trim_start_matches(mark).len());
    (fence.len() >= 3 && !rest.contains('`')).then_some(fence)
}

/// Keeps a line outside a code block from opening one: by its indentation, or after the mark of a list or a quote.
fn as_prose(line: &str, follows_text: bool) -> String {
    let indent = if follows_text { indentation(line).min(3) } else { 0 };
    let words = line.split_whitespace().collect::<Vec<_>>().join(" ");
    " ".repeat(indent) + &words.replace("```", r"\`\`\`").replace("~~~", r"\~\~\~")
}

/// The lines of a doc comment. Every code block is fenced, and marked as something other than Rust.
pub fn lines(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut open: Option<(String, usize)> = None;
    for line in text.lines() {
        let line = line.replace('\t', "    ").replace(is_hazard, "");
        let trimmed = line.trim();
        let follows_text = lines.last().is_some_and(|last| !last.is_empty());
        match (&open, fence(trimmed)) {
            (Some((opening, _)), Some(fence)) if fence.starts_with(opening) => {
                lines.push(opening.clone());
                open = None;
            }
            (Some((_, indent)), _) => lines.push(line[indentation(&line).min(*indent)..].trim_end().into()),
            (None, Some(fence)) => {
                let language = trimmed[fence.len()..].trim();
                let is_known = ["mlir", "c", "cpp", "c++", "llvm", "python"].contains(&language);
                lines.push(format!("{fence}{}", if is_known { language } else { "text" }));
                open = Some((fence.into(), indentation(&line)));
            }
            (None, None) if trimmed.is_empty() => lines.extend(follows_text.then(String::new)),
            (None, None) => lines.push(as_prose(&line, follows_text)),
        }
    }
    while lines.last().is_some_and(String::is_empty) {
        lines.pop();
    }
    lines.extend(open.map(|(fence, _)| fence));
    lines
}

/// A summary and a description as one text, without the indentation that all lines of the description share.
pub fn join(summary: &str, description: &str) -> String {
    let mut summary = one_line(summary);
    if let Some(first) = summary.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if summary.ends_with(char::is_alphanumeric) {
        summary.push('.');
    }
    let filled = || description.lines().skip(1).filter(|line| !line.trim().is_empty());
    let shared = filled().map(indentation).min().unwrap_or(0);
    let lines: Vec<_> = description.lines().map(|line| &line[indentation(line).min(shared)..]).collect();
    format!("{}\n\n{}", fill(summary.split(' '), SUMMARY_WIDTH).join("\n"), lines.join("\n"))
}
