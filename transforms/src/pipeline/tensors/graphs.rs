//! Hands out the [`Graph`] of a block, and builds it again only if the IR has changed.

use std::rc::Rc;

use irdl_ir::prelude::*;

use super::graph::Graph;
use super::layouts::Layouts;
use crate::bufferize::Exposure;

pub(super) struct Graphs<'a> {
    pub layouts: Layouts,
    exposure: &'a Exposure,
    /// The last one, with its block and the rewriter's revision when it was built.
    last: Option<((Block, u64), Rc<Graph>)>,
}

impl<'a> Graphs<'a> {
    pub fn new(layouts: Layouts, exposure: &'a Exposure) -> Self {
        Self { layouts, exposure, last: None }
    }

    pub fn of(&mut self, rw: &Rewriter<'_>, block: Block) -> Rc<Graph> {
        let key = (block, rw.revision());
        self.last.take_if(|(last_key, _)| *last_key != key);
        let build = || (key, Rc::new(Graph::new(rw, block, &self.layouts, self.exposure)));
        let (_, graph) = self.last.get_or_insert_with(build);
        Rc::clone(graph)
    }
}
