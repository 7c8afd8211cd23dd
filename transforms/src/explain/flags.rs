//! `--explain-copies` and `--memory-report`.

use std::path::PathBuf;

use irdl_ir::prelude::*;
use irdl_ir::{Extension, ExtensionDefinition, ExtensionFlag};

use super::{MemoryReport, explain_copies, mark_origins, unmark_origins};

/// The two flags, for [`PassRegistry::add_extension`](irdl_ir::PassRegistry::add_extension).
pub const FLAGS: ExtensionDefinition = ExtensionDefinition::new(
    &[
        ExtensionFlag::switch(
            "explain-copies",
            "Say why each copy in the result is there, and what would remove it",
        ),
        ExtensionFlag::with_value(
            "memory-report",
            "FILE.html",
            "Write a page of the result's buffers, their peak and the copies",
        ),
    ],
    |values| {
        let page = values[1].as_ref().map(|path| (path.into(), MemoryReport::default()));
        Box::new(Explainer { remarks: values[0].is_some(), page })
    },
);

struct Explainer {
    remarks: bool,
    page: Option<(PathBuf, MemoryReport)>,
}

impl Extension for Explainer {
    fn before_passes(&mut self, root: Op, rewriter: &mut Rewriter<'_>) {
        mark_origins(rewriter, root);
    }

    fn after_passes(&mut self, root: Op, rewriter: &mut Rewriter<'_>, state: &mut PassState) {
        if self.remarks {
            explain_copies(rewriter, root).iter().for_each(|copy| state.report(copy.to_remark(rewriter)));
        }
        if let Some((_, report)) = &mut self.page {
            report.functions.extend(MemoryReport::new(rewriter, root).functions);
        }
        unmark_origins(rewriter, root);
    }

    fn files(&mut self, cx: &Context) -> Vec<(PathBuf, String)> {
        self.page.take().map(|(path, report)| (path, report.to_html(cx))).into_iter().collect()
    }
}
