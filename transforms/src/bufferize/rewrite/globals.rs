//! The globals in which constant tensors live, one for each value.

use foldhash::HashMap;
use irdl_dialects::arith::ConstantOp;
use irdl_dialects::memref::GlobalOp;
use irdl_ir::prelude::*;

use super::BufferRewriter;

/// A global's value, type and alignment.
type Contents = (Attribute, MemRefType, Option<i64>);

/// For each symbol table, its constant globals.
#[derive(Default)]
pub(super) struct Globals(HashMap<Op, HashMap<Contents, GlobalOp>>);

impl BufferRewriter<'_, '_> {
    /// Makes the global that the model of `constant` will ask for.
    pub(in crate::bufferize) fn prepare_global(&mut self, constant: ConstantOp) -> Verified {
        let ty = self
            .options
            .allocated_type(self, constant.result(self).ty(self))
            .ok()
            .and_then(|ty| ty.cast(self));
        let Some((value, ty)) = constant.value(self).cast(self).zip(ty) else { return Ok(()) };
        self.position_before(constant);
        self.global_for(*constant, value, ty).map(drop)
    }

    /// A constant global with this value, in the symbol table around `user`. It is made if there is none.
    pub fn global_for(
        &mut self,
        user: Op,
        value: ElementsAttr,
        ty: MemRefType,
    ) -> Result<GlobalOp, Diagnostic> {
        let rewriter = &mut *self.rewriter;
        let alignment = self.options.alignment.map(|bytes| bytes as i64);
        let Some((table, block)) = user
            .symbol_table(rewriter)
            .and_then(|table| Some((table, table.regions(rewriter)[0].entry(rewriter)?)))
        else {
            bail!("there is no module around it to hold its value");
        };
        let known = self.globals.0.entry(table).or_insert_with(|| {
            let constants = block
                .ops(rewriter)
                .filter_map(|op| op.cast::<GlobalOp>(rewriter))
                .filter(|global| global.constant(rewriter));
            constants
                .filter_map(|it| {
                    Some(((it.initial_value(rewriter)?, it.r#type(rewriter), it.alignment(rewriter)), it))
                })
                .collect()
        });
        Ok(*known.entry((value.into(), ty, alignment)).or_insert_with(|| {
            let sizes: Vec<String> = ty.shape(rewriter).iter().map(i64::to_string).collect();
            let wanted =
                format!("__constant_{}x{}", sizes.join("x"), ty.element_type(rewriter).display(rewriter));
            let symbols = self.types.symbols.get_mut();
            let global = GlobalOp::builder(symbols.unused_name(rewriter, table, &wanted), ty)
                .sym_visibility("private")
                .initial_value(Attribute::from(value))
                .constant(true)
                .alignment(alignment);
            let start = InsertionPoint::start(rewriter, block);
            let global = rewriter.at(start, |rewriter| global.build(rewriter));
            symbols.insert(rewriter, global.into());
            global
        }))
    }
}
