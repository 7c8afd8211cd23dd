//! Writes references to resources, and the `{-# ... #-}` section that holds them.

use foldhash::{HashMap, HashSet};

use super::Printer;
use crate::context::StringAttr;
use crate::context::attributes::{ResourceBlob, ResourceId};

/// The resources that were referred to, each under a name of its own.
#[derive(Default)]
pub(super) struct PrintedResources {
    order: Vec<ResourceId>,
    names: HashMap<ResourceId, StringAttr>,
    taken: HashSet<StringAttr>,
}

impl PrintedResources {
    pub(super) fn is_empty(&self) -> bool {
        self.order.is_empty()
    }
}

#[derive(Clone, Copy)]
enum Resource<'a, 't> {
    Blob(&'a ResourceBlob),
    Text(&'t str),
}

impl Resource<'_, '_> {
    fn text_length(self) -> usize {
        match self {
            Self::Blob(blob) => "\"0x\"".len() + 2 * (size_of::<u32>() + blob.data.len()),
            Self::Text(text) => text.len(),
        }
    }
}

/// An owner, such as `builtin`, and its resources by name.
type Group<'a, 't> = (StringAttr, Vec<(StringAttr, Resource<'a, 't>)>);

impl<'a> Printer<'a> {
    pub(super) fn dense_resource(&mut self, id: ResourceId) {
        if self.is_surveying() {
            return;
        }
        let cx = self.cx;
        let PrintedResources { order, names, taken } = &mut self.resources;
        let name = *names.entry(id).or_insert_with(|| {
            order.push(id);
            let given = cx.resource(id).name;
            let mut name = given;
            let mut suffix = 0;
            while !taken.insert(name) {
                suffix += 1;
                name = StringAttr::new(cx, &format!("{}_{suffix}", given.as_str(cx)));
            }
            name
        });
        self.write("dense_resource<");
        self.name(name);
        self.write(">");
    }

    /// Writes an empty line and the section, if there is a resource to put in it.
    pub(crate) fn file_metadata(&mut self) {
        let cx = self.cx;
        let mut blobs = Vec::new();
        for id in &self.resources.order {
            // A resource that was named but never defined has no blob.
            if let Some(blob) = cx.resource(*id).blob.get() {
                blobs.push((self.resources.names[id], Resource::Blob(blob)));
            }
        }
        let builtin = vec![(StringAttr::new(cx, "builtin"), blobs)];
        let groups = cx.external_resources();
        let external = groups.iter().map(|group| {
            (group.owner, group.entries.iter().map(|(name, text)| (*name, Resource::Text(text))).collect())
        });
        let mut sections: Vec<(&str, Vec<Group<'a, '_>>)> =
            vec![("dialect_resources", builtin), ("external_resources", external.collect())];
        let longest = self.options.elide_resources_above.unwrap_or(u64::MAX);
        for (_, groups) in &mut sections {
            for (_, entries) in groups.iter_mut() {
                entries.retain(|(_, value)| value.text_length() as u64 <= longest);
            }
            groups.retain(|(_, entries)| !entries.is_empty());
        }
        sections.retain(|(_, groups)| !groups.is_empty());
        if sections.is_empty() || self.is_surveying() {
            return;
        }
        self.write("\n{-#");
        self.lines("  ", &sections, |printer, (title, groups)| {
            write!(printer, "{title}: {{");
            printer.lines("    ", groups, Self::resource_group);
            printer.write("\n  }");
        });
        self.write("\n#-}\n");
    }

    fn resource_group(&mut self, (owner, entries): &Group<'a, '_>) {
        self.name(*owner);
        self.write(": {");
        self.lines("      ", entries, |printer, &(name, value)| {
            printer.name(name);
            printer.write(": ");
            match value {
                Resource::Text(text) => printer.write(text),
                Resource::Blob(blob) => {
                    printer.write("\"0x");
                    printer.hexadecimal(&blob.alignment.to_le_bytes());
                    printer.blob(&blob.data);
                    printer.write("\"");
                }
            }
        });
        self.write("\n    }");
    }

    /// Writes each item on a new line, with commas between them.
    fn lines<T>(&mut self, indentation: &str, items: &[T], mut print: impl FnMut(&mut Self, &T)) {
        for (index, item) in items.iter().enumerate() {
            self.buffer.extend([if index > 0 { ",\n" } else { "\n" }, indentation]);
            print(self, item);
        }
    }
}
