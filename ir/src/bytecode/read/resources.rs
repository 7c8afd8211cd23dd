//! Reads the resources: first the groups that belong to other tools, and then the blobs of `builtin`.

use std::sync::PoisonError;

use super::cursor::Cursor;
use super::tables::Tables;
use crate::bytecode::format::resource_kind;
use crate::context::attributes::{Blob, ExternalResources, ResourceBlob, ResourceId, ResourceNames};
use crate::context::{DiagnosticKind, StringAttr};
use crate::text::ParseResult;

#[derive(Default)]
pub(super) struct Resources {
    pub in_order: Vec<ResourceId>,
    /// For the attributes that are stored as text.
    pub by_name: ResourceNames,
}

struct Resource<'a> {
    name: StringAttr,
    kind: u8,
    contents: Cursor<'a>,
}

impl<'a> Tables<'a> {
    pub(super) fn read_resources(&mut self, mut sizes: Cursor<'a>, mut contents: Cursor<'a>) -> ParseResult {
        let mut groups = Vec::new();
        for _ in 0..sizes.count()? {
            let owner = StringAttr::from_bytes(self.cx, self.string(&mut sizes)?);
            let mut entries = Vec::new();
            for _ in 0..sizes.count()? {
                let resource = self.next_resource(&mut sizes, &mut contents)?;
                entries.push((resource.name, self.resource_text(resource)?));
            }
            groups.push(ExternalResources { owner, entries });
        }
        while !sizes.is_empty() {
            let dialect = self.dialects[sizes.index(self.dialects.len(), "dialect")?].name;
            for _ in 0..sizes.count()? {
                if dialect != "builtin" {
                    let error = sizes.error(format!(
                        "the dialect `{dialect}` has resources, and only those of `builtin` can be read"
                    ));
                    return Err(error.with_kind(DiagnosticKind::Unregistered));
                }
                let resource = self.next_resource(&mut sizes, &mut contents)?;
                self.declare_blob(resource)?;
            }
        }
        // Reading a file again must not repeat its groups.
        let owners: foldhash::HashSet<_> = groups.iter().map(|group| group.owner).collect();
        let mut known = self.cx.external_resources();
        known.retain(|group| !owners.contains(&group.owner));
        known.extend(groups);
        Ok(())
    }

    fn next_resource(
        &mut self,
        sizes: &mut Cursor<'a>,
        contents: &mut Cursor<'a>,
    ) -> ParseResult<Resource<'a>> {
        let name = StringAttr::from_bytes(self.cx, self.string(sizes)?);
        let contents = contents.take(sizes.number()?)?;
        Ok(Resource { name, kind: sizes.byte()?, contents })
    }

    fn declare_blob(&mut self, Resource { name, kind, contents }: Resource<'a>) -> ParseResult {
        let id = self.cx.declare_resource(name);
        self.resources.in_order.push(id);
        self.resources.by_name.lock().unwrap_or_else(PoisonError::into_inner).insert(name, id);
        // A resource whose data was left out has only its name.
        if contents.is_empty() {
            return Ok(());
        }
        if kind != resource_kind::BLOB {
            return Err(contents.error("a resource of `builtin` must be a blob"));
        }
        let (alignment, data) = aligned_data(contents)?;
        self.cx
            .resource(id)
            .blob
            .get_or_init(|| ResourceBlob { alignment, data: Blob::within(self.file, data.range()) });
        Ok(())
    }

    /// The resource as the `{-# ... #-}` section of a text has it.
    fn resource_text(&mut self, Resource { kind, mut contents, .. }: Resource<'a>) -> ParseResult<String> {
        match kind {
            resource_kind::BOOL => Ok((contents.byte()? != 0).to_string()),
            resource_kind::STRING => {
                Ok(StringAttr::from_bytes(self.cx, self.string(&mut contents)?).to_text(self.cx))
            }
            resource_kind::BLOB => {
                let (alignment, data) = aligned_data(contents)?;
                let alignment = const_hex::encode_upper(alignment.to_le_bytes());
                Ok(format!("\"0x{alignment}{}\"", const_hex::encode_upper(data.rest())))
            }
            _ => Err(contents.error(format!("there is no kind of resource with the code {kind}"))),
        }
    }
}

fn aligned_data(mut contents: Cursor<'_>) -> ParseResult<(u32, Cursor<'_>)> {
    let alignment = contents.alignment()?;
    let length = contents.number()?;
    contents.skip_padding(alignment)?;
    let data = contents.take(length)?;
    contents.expect_end("a resource")?;
    Ok((alignment, data))
}
