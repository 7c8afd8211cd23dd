//! The functions and the globals of a module, as Cranelift knows them.

use cranelift_module::{DataId, FuncId, FuncOrDataId, Linkage, Module};
use foldhash::HashMap;
use irdl_dialects::llvm::{self, LinkerVisibility};
use irdl_ir::prelude::*;

use super::calls::Convention;
use super::failure;
use crate::target::{Members, at_op};

/// What code is compiled for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// A linker joins it with other code.
    Object,
    /// It runs in this process, where no other code refers to it by name.
    Memory,
}

pub struct SymbolIds {
    ids: HashMap<StringAttr, FuncOrDataId>,
    conventions: HashMap<StringAttr, Convention>,
}

impl SymbolIds {
    pub(super) fn declare(
        ir: &Ir,
        members: &Members,
        output: &mut dyn Module,
        purpose: Purpose,
    ) -> Result<Self, Diagnostic> {
        let mut symbols = Self { ids: HashMap::default(), conventions: HashMap::default() };
        for &function in &members.functions {
            symbols
                .declare_function(ir, function, output, purpose)
                .map_err(|error| at_op(ir, function, error))?;
        }
        for &global in &members.globals {
            if global.is_thread_local(ir) {
                return Err(global
                    .error(ir, "cannot be compiled: it is thread-local")
                    .help("use `--emit=llvm`"));
            }
            let stated = (global.linkage(ir), global.linker_visibility(ir));
            let (name, linkage) = linked(ir, global.sym_name(ir), stated, global.is_declaration(ir), purpose);
            let id = output.declare_data(&name, linkage, !global.constant(ir), false);
            symbols.ids.insert(
                global.sym_name(ir),
                FuncOrDataId::Data(id.map_err(|error| at_op(ir, global, failure(error)))?),
            );
        }
        Ok(symbols)
    }

    fn declare_function(
        &mut self,
        ir: &Ir,
        function: llvm::FuncOp,
        output: &mut dyn Module,
        purpose: Purpose,
    ) -> Verified {
        let stated = (function.linkage(ir), function.linker_visibility(ir));
        let (name, linkage) = linked(ir, function.sym_name(ir), stated, function.is_declaration(ir), purpose);
        let mut convention = Convention::of_function(ir, function, output.isa().default_call_conv())?;
        if name == "main" {
            convention.return_status();
        }
        let id = output.declare_function(&name, linkage, &convention.signature).map_err(failure)?;
        self.ids.insert(function.sym_name(ir), FuncOrDataId::Func(id));
        self.conventions.insert(function.sym_name(ir), convention);
        Ok(())
    }

    pub fn get(&self, name: StringAttr) -> Option<FuncOrDataId> {
        self.ids.get(&name).copied()
    }

    pub fn function(&self, name: StringAttr) -> FuncId {
        let Some(FuncOrDataId::Func(id)) = self.get(name) else {
            unreachable!("a verified call names a function")
        };
        id
    }

    pub(super) fn global(&self, name: StringAttr) -> DataId {
        let Some(FuncOrDataId::Data(id)) = self.get(name) else {
            unreachable!("each global has been declared")
        };
        id
    }

    pub(super) fn convention(&self, name: StringAttr) -> &Convention {
        &self.conventions[&name]
    }
}

/// The name and the linkage under which Cranelift knows a symbol. One that nothing else may refer to gets a suffix, so that
/// it cannot be taken for a function of C's library.
fn linked(
    cx: &Context,
    name: StringAttr,
    stated: (llvm::Linkage, LinkerVisibility),
    is_declaration: bool,
    purpose: Purpose,
) -> (String, Linkage) {
    let name = name.as_str(cx).into_owned();
    let linkage = match stated {
        _ if is_declaration => Linkage::Import,
        _ if purpose == Purpose::Memory => Linkage::Local,
        (llvm::Linkage::Internal | llvm::Linkage::Private | llvm::Linkage::AvailableExternally, _) => {
            Linkage::Local
        }
        (llvm::Linkage::External, LinkerVisibility::Hidden) => Linkage::Hidden,
        (llvm::Linkage::External, _) => Linkage::Export,
        _ => Linkage::Preemptible,
    };
    (if linkage == Linkage::Local { name + ".local" } else { name }, linkage)
}
