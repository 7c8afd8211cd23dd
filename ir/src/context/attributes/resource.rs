//! Constants whose data stands in the `{-# ... #-}` section of a file.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::{AttributeData, Blob};
use crate::context::view::{attribute_view, project};
use crate::context::{Context, ElementsAttr, ShapedType, StringAttr};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ResourceId(usize);

/// The blob that each name in one input stands for.
pub(crate) type ResourceNames = Arc<Mutex<foldhash::HashMap<StringAttr, ResourceId>>>;

/// A named blob. Its data comes after its uses in a file, or never.
pub(crate) struct Resource {
    pub(crate) name: StringAttr,
    pub(crate) blob: OnceLock<ResourceBlob>,
}

pub(crate) struct ResourceBlob {
    pub(crate) alignment: u32,
    pub(crate) data: Blob,
}

/// A group of `external_resources`, which belong to other tools and are passed on as text.
pub(crate) struct ExternalResources {
    pub(crate) owner: StringAttr,
    pub(crate) entries: Vec<(StringAttr, String)>,
}

impl Context {
    pub(crate) fn declare_resource(&self, name: StringAttr) -> ResourceId {
        ResourceId(self.resources.push(Resource { name, blob: OnceLock::new() }))
    }

    pub(crate) fn resource(&self, id: ResourceId) -> &Resource {
        &self.resources[id.0]
    }

    pub(crate) fn external_resources(&self) -> MutexGuard<'_, Vec<ExternalResources>> {
        self.external_resources.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Forgets the `external_resources` read so far, which are otherwise printed after every program.
    pub fn clear_external_resources(&self) {
        self.external_resources().clear();
    }
}

attribute_view! {
    /// `dense_resource<name> : tensor<2xi32>`.
    DenseResourceAttr, "a dense resource", AttributeData::DenseResource { .. }
}

impl DenseResourceAttr {
    /// A constant with a new blob. The printer adds a suffix if two blobs have one name.
    pub fn new(cx: &Context, ty: impl Into<ShapedType>, name: &str, alignment: u32, bytes: Vec<u8>) -> Self {
        let resource = cx.declare_resource(StringAttr::new(cx, name));
        cx.resource(resource).blob.get_or_init(|| ResourceBlob { alignment, data: Blob::new(bytes) });
        Self(AttributeData::DenseResource { ty: ty.into(), resource }.intern(cx))
    }

    fn resource(self, cx: &Context) -> &Resource {
        project!(self, cx, AttributeData::DenseResource { resource, .. } => cx.resource(*resource))
    }

    /// The shaped type.
    pub fn ty(self, cx: &Context) -> ShapedType {
        ElementsAttr::from(self).ty(cx)
    }

    /// The blob's name.
    pub fn name(self, cx: &Context) -> StringAttr {
        self.resource(cx).name
    }

    /// The blob's data, unless the file left it out.
    pub fn bytes(self, cx: &Context) -> Option<&[u8]> {
        Some(self.resource(cx).blob.get()?.data.bytes())
    }
}
