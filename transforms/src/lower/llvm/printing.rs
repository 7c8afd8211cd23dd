//! Bodies for the functions that `vector.print` calls, so that a program links with C's library alone.
//!
//! They are weak, so several objects may have them, and a program's own take their place.

use foldhash::HashMap;
use irdl_dialects::llvm::{CallOp, FuncOp};
use irdl_ir::prelude::*;

/// The functions that `printing.mlir` defines.
const PRINTERS: [&str; 9] = [
    "printNewline",
    "printOpen",
    "printClose",
    "printComma",
    "printString",
    "printU64",
    "printI64",
    "printF64",
    "printF32",
];

/// Whether `function` has the name of one that [`define_printers`] may define.
pub(crate) fn is_printer(ir: &Ir, function: FuncOp) -> bool {
    PRINTERS.contains(&&*function.sym_name(ir).as_str(ir))
}

/// Gives a body to each of those functions that `module` declares.
pub(super) fn define_printers(rw: &mut Rewriter<'_>, module: Op) -> Verified {
    let members: Vec<Op> = module.regions(rw).iter().flat_map(|region| region.ops(rw)).collect();
    let functions = members.iter().filter_map(|op| op.cast::<FuncOp>(rw));
    let mut wanted: Vec<StringAttr> = functions
        .filter(|it| it.is_declaration(rw) && is_printer(rw, *it))
        .map(|it| it.sym_name(rw))
        .collect();
    if wanted.is_empty() {
        return Ok(());
    }
    let block = members[0].block(rw).expect("a member is in its module's block");
    let own: HashMap<StringAttr, Op> =
        members.iter().filter_map(|&op| Some((op.symbol_name(rw)?, op))).collect();
    let library = *rw.parse_detached("<irdl printing>", include_str!("printing.mlir"))?;
    let mut unused: HashMap<StringAttr, FuncOp> =
        library.walk::<FuncOp>(rw).map(|function| (function.sym_name(rw), function)).collect();

    // A module that has another use for one of the names is left to be linked with the runner library.
    let is_free = |(name, function): (&StringAttr, &FuncOp)| {
        let declares_it =
            |it: FuncOp| it.is_declaration(rw) && it.function_type(rw) == function.function_type(rw);
        own.get(name).is_none_or(|op| op.cast::<FuncOp>(rw).is_some_and(declares_it))
    };
    if unused.iter().all(is_free) {
        rw.set_insertion_point(InsertionPoint::End(block));
        while let Some(name) = wanted.pop() {
            let Some(function) = unused.remove(&name) else { continue };
            wanted.extend(function.walk::<CallOp>(rw).filter_map(|call| call.callee(rw)));
            if let Some(&declaration) = own.get(&name) {
                rw.erase_op(declaration);
            }
            rw.clone_op(function, &mut Mapping::new());
        }
    }
    rw.erase_op(library);
    Ok(())
}
