//! A memory report as one HTML page, with no script and nothing to fetch.
//!
//! All markup comes from `maud`'s templates, which escape whatever is put into them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use irdl_ir::LocationKind;
use irdl_ir::prelude::*;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::chart::chart;
use super::{Buffer, ExplainedCopy, Fate, FunctionMemory, MemoryReport, Peak, Place, Size, Storage};

/// A function shows its largest buffers and copies, up to this many of each. Its totals count all.
pub(super) const MOST_ROWS: usize = 5000;
/// So many functions, those with the highest peaks, start unfolded.
const OPEN_FUNCTIONS: usize = 3;

/// What the page shows of one function.
pub(super) struct Section<'a> {
    pub id: String,
    pub memory: &'a FunctionMemory,
    pub peak: Peak,
    /// The positions of the buffers and of the copies that are shown, in order.
    pub shown: Vec<usize>,
    pub shown_copies: Vec<usize>,
}

impl MemoryReport {
    /// The page that `--memory-report` writes.
    pub fn to_html(&self, cx: &Context) -> String {
        let mut sections: Vec<Section<'_>> = self.functions.iter().enumerate().map(Section::new).collect();
        sections.sort_by_key(|section| Reverse(section.peak.size));
        let file = self.functions.iter().find_map(|it| it.location.position(cx)).map(|it| base_name(it.file));
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                    title { "Memory report" @if let Some(file) = file { ": " (file) } }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    h1 { "Memory report " span .faint { (file.unwrap_or_default()) } }
                    @if sections.is_empty() {
                        p { "No function allocates or copies a buffer. A program on tensors has none before it is bufferized." }
                    }
                    @if sections.len() > 1 { (overview(&sections)) }
                    @for (rank, section) in sections.iter().enumerate() {
                        (section.render(cx, rank < OPEN_FUNCTIONS))
                    }
                    footer .faint {
                        "Read from the program's text, without running it. A step is an op that touches a buffer. "
                        "A loop counts once, and a function's figures leave out its arguments, the constants and the functions that it calls."
                    }
                }
            }
        };
        page.into_string()
    }
}

fn base_name(file: &str) -> &str {
    file.rsplit(['/', '\\']).next().unwrap_or(file)
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// The name that a location gives to its op, as frontends give those of layers.
fn given_name(cx: &Context, location: Location) -> Option<String> {
    let attribute = location.source_offset().is_none().then(|| location.to_attribute(cx))?;
    let first = match attribute.kind(cx) {
        LocationKind::Fused { parts, .. } => *parts.first()?,
        &LocationKind::CallSite { callee, .. } => callee,
        _ => attribute,
    };
    let LocationKind::Name { name, .. } = first.kind(cx) else { return None };
    Some(name.as_str(cx).into_owned())
}

fn whereabouts(cx: &Context, location: Location) -> String {
    let position =
        location.position(cx).map(|it| format!("{}:{}:{}", base_name(it.file), it.line, it.column));
    given_name(cx, location).into_iter().chain(position).collect::<Vec<_>>().join(" ")
}

fn place(cx: &Context, place: &Place) -> Markup {
    html! { code { (place.origin) } " " span .faint { (whereabouts(cx, place.location)) } }
}

fn size(size: Size) -> Markup {
    html! { td .number title=[size.is_static().then(|| counted(size.bytes as usize, "byte", "bytes"))] { (size) } }
}

/// The formula, if there is one, and else the size.
fn amount(size: Size, formula: Option<&String>) -> String {
    formula.map_or_else(|| size.to_string(), |formula| format!("{formula} bytes"))
}

fn amount_cell(known: Size, formula: Option<&String>) -> Markup {
    if formula.is_some() {
        html! { td .number { (amount(known, formula)) } }
    } else {
        size(known)
    }
}

fn remarks(buffer: &Buffer) -> String {
    let storage = match buffer.storage {
        Storage::Heap => None,
        Storage::Stack => Some("on the stack".to_owned()),
        Storage::Arena => Some("arena".to_owned()),
        Storage::InArena { offset, .. } => Some(format!("at byte {offset} of its arena")),
    };
    let fate = match buffer.fate {
        Fate::Freed => None,
        Fate::Returned => Some("returned".to_owned()),
        Fate::Kept => Some("never freed".to_owned()),
    };
    storage.into_iter().chain(fate).collect::<Vec<_>>().join(", ")
}

/// The tooltip of a bar.
pub(super) fn described(cx: &Context, memory: &FunctionMemory, buffer: &Buffer) -> String {
    let Buffer { ty, held, .. } = buffer;
    let size = amount(buffer.size, buffer.formula.as_ref());
    let first = &memory.steps[*buffer.used.start()];
    let ty = ty.display(cx);
    let at = whereabouts(cx, first.location);
    let remarks = remarks(buffer);
    format!("{size}  {ty}\n{} {at}\nsteps {} to {}  {remarks}", first.origin, held.start(), held.end())
}

fn overview(sections: &[Section<'_>]) -> Markup {
    html! {
        .card.rows {
            table {
                thead { tr { th { "Function" } @for title in ["Peak", "Buffers", "Copies", "Copied"] { th .number { (title) } } } }
                @for section in sections {
                    tr {
                        td { a href={ "#" (section.id) } { code { (section.name()) } } }
                        (amount_cell(section.peak.size, section.peak.formula.as_ref()))
                        td .number { (section.buffers().count()) }
                        td .number { (section.memory.copies.len()) }
                        (size(section.memory.copied()))
                    }
                }
            }
        }
    }
}

/// The positions of the [`MOST_ROWS`] largest, in order.
fn largest(sizes: impl Iterator<Item = Size>) -> Vec<usize> {
    let mut ranked: Vec<(Size, usize)> = sizes.zip(0..).collect();
    ranked.sort_by_key(|&(size, _)| Reverse((size.dynamic_count, size.bytes)));
    let mut kept: Vec<usize> = ranked.into_iter().take(MOST_ROWS).map(|(_, index)| index).collect();
    kept.sort_unstable();
    kept
}

impl<'a> Section<'a> {
    fn new((index, memory): (usize, &'a FunctionMemory)) -> Self {
        Self {
            id: format!("f{index}"),
            memory,
            peak: memory.peak(),
            shown: largest(memory.buffers.iter().map(|buffer| buffer.size)),
            shown_copies: largest(memory.copies.iter().map(|(_, copy)| copy.size)),
        }
    }

    fn name(&self) -> String {
        self.memory.name.as_ref().map_or("(outside of any function)".to_owned(), |name| format!("@{name}"))
    }

    /// All but the arenas.
    fn buffers(&self) -> impl Iterator<Item = &Buffer> {
        self.memory.buffers.iter().filter(|buffer| buffer.storage != Storage::Arena)
    }

    /// A number of steps as a part of all.
    pub fn percentage(&self, steps: f64) -> String {
        format!("{}%", (steps * 1e5 / self.memory.steps.len().max(1) as f64).round() / 1e3)
    }

    pub fn class_of(&self, index: usize) -> &'static str {
        match &self.memory.buffers[index] {
            Buffer { storage: Storage::Arena, .. } => "arena",
            buffer if buffer.held.contains(&self.peak.step) => "top",
            _ => "other",
        }
    }

    fn render(&self, cx: &Context, is_open: bool) -> Markup {
        let memory = self.memory;
        let count = self.buffers().count();
        let arenas: Size =
            memory.buffers.iter().filter(|it| it.storage == Storage::Arena).map(|it| it.size).sum();
        let least = memory.profile(|buffer| !buffer.is_allocation()).into_iter().max().unwrap_or_default();
        let is_cut = self.shown.len() < memory.buffers.len() || self.shown_copies.len() < memory.copies.len();
        html! {
            details .card open[is_open] {
                summary { h2 { code { (self.name()) } } span .faint { (whereabouts(cx, memory.location)) } }
                .figures id=(self.id) {
                    div { b .peak { (amount(self.peak.size, self.peak.formula.as_ref())) } "allocated at the peak" }
                    div { b { (self.buffers().map(|it| it.size).sum::<Size>()) } "in all " (counted(count, "buffer", "buffers")) }
                    @if arenas.bytes > 0 { div { b { (arenas) } "of arena, with at most " (least) " in use" } }
                    div { b .copy { (memory.copied()) } "moved by " (counted(memory.copies.len(), "copy", "copies")) }
                }
                @for symbol in memory.symbols.iter().take(MOST_ROWS) {
                    p .faint {
                        code { (symbol.name) } " is "
                        @if let Some(dimension) = symbol.dimension { "size " (dimension) " of a buffer from " } @else { "given by " }
                        (place(cx, &symbol.place))
                    }
                }
                (self.legend(arenas.bytes > 0))
                (chart(cx, self))
                @if is_cut { p .faint { "Only the " (MOST_ROWS) " largest buffers and copies are shown." } }
                @if !self.peak.buffers.is_empty() {
                    h3 { "At the peak " span .plain {
                        (self.peak.filled) " in " (counted(self.peak.buffers.len(), "buffer", "buffers"))
                        ", at step " (self.peak.step) ": " (place(cx, &memory.steps[self.peak.step]))
                    } }
                    (self.buffer_table(cx, &self.peak.buffers[..self.peak.buffers.len().min(MOST_ROWS)], false))
                }
                @if !memory.copies.is_empty() { h3 { "Copies" } (self.copies(cx)) }
                @if count > 0 {
                    details { summary { h3 { "All buffers" } } (self.buffer_table(cx, &self.shown, true)) }
                }
            }
        }
    }

    fn legend(&self, has_arenas: bool) -> Markup {
        html! {
            .legend {
                span { i .top {} "held at the peak" }
                span { i .other {} "other buffers" }
                span { i .other.idle {} "held, but not in use" }
                @if has_arenas { span { i .arena {} "arena" } }
                @if !self.memory.loops.is_empty() { span { i .loop {} "loop" } }
                span { i .total {} "total" }
                @if self.memory.steps.len() > 100 {
                    span .zoom {
                        "zoom"
                        @for factor in [1, 4, 16] {
                            label { input type="radio" name=(self.id) value=(factor) checked[factor == 1]; (factor) "×" }
                        }
                    }
                }
            }
        }
    }

    fn buffer_table(&self, cx: &Context, indices: &[usize], has_anchors: bool) -> Markup {
        html! {
            .rows {
                table {
                    thead { tr { th .number { "Size" } th { "Type" } th { "First used by" } th { "Steps" } th .span {} th {} } }
                    @for &index in indices {
                        @let buffer = &self.memory.buffers[index];
                        @let (start, length) = (*buffer.held.start() as f64, buffer.held.clone().count() as f64);
                        tr id=[has_anchors.then(|| format!("{}b{index}", self.id))] {
                            (amount_cell(buffer.size, buffer.formula.as_ref()))
                            td { code { (buffer.ty.display(cx)) } }
                            td { (place(cx, &self.memory.steps[*buffer.used.start()])) }
                            td .steps { (buffer.held.start()) "–" (buffer.held.end()) }
                            td .span { div { i class=(self.class_of(index))
                                style={ "margin-left:" (self.percentage(start)) ";width:" (self.percentage(length)) } {} } }
                            td .faint { (remarks(buffer)) }
                        }
                    }
                }
            }
        }
    }

    /// Copies with one reason and one remedy form a group. The groups and their copies are sorted by size.
    fn copies(&self, cx: &Context) -> Markup {
        let copy = |index: usize| &self.memory.copies[index].1;
        let mut groups: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for &index in &self.shown_copies {
            groups.entry((copy(index).reason.title(), copy(index).remedy())).or_default().push(index);
        }
        let total = |members: &[usize]| members.iter().map(|&index| copy(index).size).sum::<Size>();
        let mut groups = Vec::from_iter(groups);
        groups.sort_by_cached_key(|(_, members)| Reverse(total(members)));
        groups.iter_mut().for_each(|(_, members)| members.sort_by_key(|&index| Reverse(copy(index).size)));
        html! {
            @for ((title, remedy), members) in &groups {
                .group {
                    h4 { (title) " " span .plain.faint { (counted(members.len(), "copy", "copies")) ", " (total(members)) } }
                    p { "Remedy: " @for (index, text) in remedy.split('`').enumerate() {
                        @if index % 2 == 1 { code { (text) } } @else { (text) }
                    } "." }
                    .rows { table { @for &index in members {
                        tr id={ (self.id) "c" (index) } { (copy_cells(cx, copy(index))) }
                    } } }
                }
            }
        }
    }
}

fn copy_cells(cx: &Context, copy: &ExplainedCopy) -> Markup {
    html! {
        (amount_cell(copy.size, copy.formula.as_ref()))
        td .type { code { (copy.ty.display(cx)) } @if copy.is_in_loop { br; span .faint { "in each iteration" } } }
        td .faint { (whereabouts(cx, copy.place.location)) }
        td .reason {
            (copy.explanation())
            @for (place, role) in copy.notes() { br; span .faint { (role) ", " (whereabouts(cx, place.location)) } }
        }
    }
}
