//! Remembers the text of types and attributes, which programs repeat many times.

use super::Printer;
use super::aliases::TypeOrAttribute;

/// The longest text that is kept.
const LONGEST: usize = 512;

#[derive(Default)]
pub(super) struct TextCache {
    is_enabled: bool,
    texts: String,
    /// Ranges of `texts` by id, for types and for attributes. An empty range means not yet printed.
    ranges: [Vec<(u32, u32)>; 2],
}

impl TextCache {
    pub(super) fn enabled() -> Self {
        Self { is_enabled: true, ..Self::default() }
    }

    #[inline]
    fn get(&self, entity: TypeOrAttribute) -> Option<&str> {
        let (table, id) = entity.table_and_id();
        let &(start, end) = self.ranges[table].get(id).filter(|(start, end)| start < end)?;
        Some(&self.texts[start as usize..end as usize])
    }

    fn insert(&mut self, entity: TypeOrAttribute, text: &str) {
        if !self.is_enabled || text.len() > LONGEST {
            return;
        }
        let Ok(end) = u32::try_from(self.texts.len() + text.len()) else { return };
        let (table, id) = entity.table_and_id();
        let ranges = &mut self.ranges[table];
        ranges.resize(ranges.len().max(id + 1), (0, 0));
        ranges[id] = (self.texts.len() as u32, end);
        self.texts.push_str(text);
    }
}

impl Printer<'_> {
    /// Writes what [`Self::alias_or`] would, from the cache if it can.
    #[inline]
    pub(super) fn cached(&mut self, entity: TypeOrAttribute, print: impl FnOnce(&mut Self)) {
        if self.is_surveying() {
            self.visit(entity, print);
        } else if let Some(text) = self.cache.get(entity) {
            self.buffer.push_str(text);
        } else {
            self.print_and_cache(entity, print);
        }
    }

    #[cold]
    fn print_and_cache(&mut self, entity: TypeOrAttribute, print: impl FnOnce(&mut Self)) {
        let start = self.buffer.len();
        let blob_count = self.blob_count();
        self.alias_or(entity, print);
        // The digits of a large blob are not in the buffer, so its text there is not whole.
        if self.blob_count() == blob_count {
            self.cache.insert(entity, &self.buffer[start..]);
        }
    }
}
