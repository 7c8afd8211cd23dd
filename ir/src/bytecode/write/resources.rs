//! Writes the resources: first the groups that belong to other tools, and then the blobs of `builtin`.

use foldhash::{HashMap, HashSet};

use super::buffer::Buffer;
use super::tables::Tables;
use crate::bytecode::format::{resource_kind, section};
use crate::context::{Attribute, Diagnostic, DiagnosticKind, StringAttr};
use crate::support::limits;

pub(super) struct ResourceSections<'a> {
    sizes: Buffer<'a>,
    contents: Buffer<'a>,
    /// The greatest alignment of a blob. The section gets it too, so an offset in it is as aligned as in the file.
    alignment: u32,
}

impl<'a> ResourceSections<'a> {
    pub fn add_to(self, file: &mut Buffer<'a>) {
        file.section(section::RESOURCE_SIZES, self.sizes);
        if self.alignment > 1 {
            file.aligned_section(section::RESOURCES, self.alignment, self.contents);
        } else {
            file.section(section::RESOURCES, self.contents);
        }
    }

    /// Writes all of a blob but its data.
    fn start_blob(&mut self, alignment: u32, length: usize) -> Result<(), Diagnostic> {
        let limit = limits::BYTECODE_ALIGNMENT;
        if alignment > limit || !alignment.is_power_of_two() {
            let message =
                format!("a resource has the alignment {alignment}, which is no power of two up to {limit}");
            return Err(Diagnostic::error(message).with_kind(DiagnosticKind::Limit));
        }
        self.alignment = self.alignment.max(alignment);
        self.contents.number(alignment.into());
        self.contents.size(length);
        self.contents.pad_to(alignment);
        Ok(())
    }

    /// Lists the resource whose contents were written from the offset `start` on.
    fn list(&mut self, name: usize, start: usize, kind: u8) {
        self.sizes.size(name);
        self.sizes.size(self.contents.len() - start);
        self.sizes.byte(kind);
    }
}

impl<'a> Tables<'a> {
    pub(super) fn write_resources(&mut self) -> Result<ResourceSections<'a>, Diagnostic> {
        let cx = self.cx;
        let mut sections =
            ResourceSections { sizes: Buffer::default(), contents: Buffer::default(), alignment: 1 };
        let groups = cx.external_resources();
        sections.sizes.size(groups.len());
        for group in groups.iter() {
            sections.sizes.size(self.strings.position(group.owner.as_bytes(cx)));
            sections.sizes.size(group.entries.len());
            for (name, text) in &group.entries {
                let start = sections.contents.len();
                let kind = self.external_resource(text, &mut sections)?;
                sections.list(self.strings.position(name.as_bytes(cx)), start, kind);
            }
        }
        if !self.resources.items.is_empty() {
            self.builtin_resources(&mut sections)?;
        }
        Ok(sections)
    }

    /// Writes a resource that is kept as text, and returns its kind.
    fn external_resource(
        &mut self,
        text: &str,
        sections: &mut ResourceSections<'a>,
    ) -> Result<u8, Diagnostic> {
        let digits = text.strip_prefix("\"0x").and_then(|rest| rest.strip_suffix('"'));
        if let Some(bytes) = digits.and_then(|digits| const_hex::decode(digits).ok())
            && let Some((&alignment, data)) = bytes.split_first_chunk()
            && u32::from_le_bytes(alignment).is_power_of_two()
        {
            sections.start_blob(u32::from_le_bytes(alignment), data.len())?;
            sections.contents.bytes.extend_from_slice(data);
            return Ok(resource_kind::BLOB);
        }
        let value = Attribute::parse(self.cx, text)?;
        if let Some(string) = value.cast::<StringAttr>(self.cx) {
            sections.contents.size(self.strings.position(string.as_bytes(self.cx)));
            return Ok(resource_kind::STRING);
        }
        sections.contents.byte((value == Attribute::TRUE).into());
        Ok(resource_kind::BOOL)
    }

    fn builtin_resources(&mut self, sections: &mut ResourceSections<'a>) -> Result<(), Diagnostic> {
        let cx = self.cx;
        sections.sizes.size(self.dialects.position("builtin"));
        sections.sizes.size(self.resources.items.len());
        let mut taken: HashSet<StringAttr> =
            self.resources.items.iter().map(|&id| cx.resource(id).name).collect();
        let mut suffixes = HashMap::default();
        for &id in &self.resources.items {
            let resource = cx.resource(id);
            let mut name = resource.name;
            // The first resource of a name keeps it, and the others get a suffix.
            if let Some(suffix) = suffixes.get_mut(&resource.name) {
                while !taken.insert(name) {
                    *suffix += 1;
                    name = StringAttr::new(cx, &format!("{}_{suffix}", resource.name.as_str(cx)));
                }
            } else {
                suffixes.insert(name, 0_usize);
            }
            let start = sections.contents.len();
            if let Some(blob) = resource.blob.get() {
                sections.start_blob(blob.alignment, blob.data.len())?;
                sections.contents.data(blob.data.bytes());
            }
            sections.list(self.strings.position(name.as_bytes(cx)), start, resource_kind::BLOB);
        }
        Ok(())
    }
}
