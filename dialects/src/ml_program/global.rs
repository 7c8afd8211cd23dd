//! Declaring, loading and storing a global.

use irdl_ir::prelude::*;

use crate::support::verify_symbol_type;

/// Stands for the value of a global that is supplied from outside the program.
#[irdl_attr(name = "ml_program.extern", alias = "extern", format(), also_parse("<" $ty ">"))]
pub struct ExternAttr {
    /// The type of the value.
    #[irdl(self_type)]
    ty: AnyType,
}

/// A named value that lives as long as the program.
#[irdl_op(name = "ml_program.global", traits(Symbol), require(if !has(is_mutable) { has(value) }), format(
    keyword($sym_visibility, "public", "private", "nested") ("mutable" $is_mutable^)? $sym_name
    ("(" $value^ ")")? ":" $r#type attr-dict))]
pub struct GlobalOp {
    /// The name by which loads and stores refer to it.
    sym_name: Prop<SymbolName>,
    /// The type of the value.
    r#type: Prop<TypeAttrOf<AnyType>>,
    /// Whether it may be stored to.
    is_mutable: Flag,
    /// The initial value.
    value: Option<Prop<AnyAttr>>,
    /// `public`, `private` or `nested`.
    sym_visibility: Option<Prop<StringAttr>>,
}

/// Gives the value of a global.
#[irdl_op(
    implements(SymbolUser),
    name_results,
    format($global ":" type($result) attr-dict),
    family(
        /// Gives the value that a global has now.
        GlobalLoadOp(name = "ml_program.global_load", implements(MemoryEffects)),
        /// Gives the value of a global that never changes.
        GlobalLoadConstOp(name = "ml_program.global_load_const", traits(Pure)),
    )
)]
pub struct LoadOp {
    /// The global's name.
    global: Prop<SymbolRefAttr>,
    result: Res<AnyType>,
}

impl LoadOp {
    fn name_results(self, ir: &Ir, namer: &mut Namer) {
        namer.name(self.result(ir), self.global(ir).leaf(ir).as_str(ir));
    }
}

impl SymbolUser for LoadOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut Symbols) -> Verified {
        let name = self.global(ir);
        let global = accessed_global(*self, ir, symbols, name, self.result_type(ir))?;
        ensure!(
            !(self.is::<GlobalLoadConstOp>(ir) && global.is_mutable(ir)),
            "cannot load {} as a constant, since it is `mutable`",
            name.display(ir)
        );
        Ok(())
    }
}

impl MemoryEffects for GlobalLoadOp {
    fn memory_effects(self, _: &Ir) -> List<Effect> {
        [Effect::anywhere(EffectKind::Read)].into_iter().collect()
    }
}

/// Changes the value of a mutable global.
#[irdl_op(
    name = "ml_program.global_store",
    implements(SymbolUser, MemoryEffects),
    format($global "=" $value ":" type($value) attr-dict)
)]
pub struct GlobalStoreOp {
    /// The global's name.
    global: Prop<SymbolRefAttr>,
    /// The new value.
    value: Operand<AnyType>,
}

impl SymbolUser for GlobalStoreOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut Symbols) -> Verified {
        let name = self.global(ir);
        let global = accessed_global(*self, ir, symbols, name, self.value_type(ir))?;
        ensure!(global.is_mutable(ir), "cannot store to {}, since it is not `mutable`", name.display(ir));
        Ok(())
    }
}

impl MemoryEffects for GlobalStoreOp {
    fn memory_effects(self, _: &Ir) -> List<Effect> {
        [Effect::anywhere(EffectKind::Write)].into_iter().collect()
    }
}

/// The global that `user` accesses as `ty`. It may stand in any symbol table around the user.
pub(super) fn accessed_global(
    user: Op,
    ir: &Ir,
    symbols: &mut Symbols,
    name: SymbolRefAttr,
    ty: Type,
) -> Result<GlobalOp, Diagnostic> {
    let mut tables = user.ancestors(ir).filter(|op| op.has_trait::<SymbolTable>(ir));
    let Some(global) = tables.find_map(|table| symbols.resolve(ir, table, name)?.cast::<GlobalOp>(ir)) else {
        bail!("refers to {}, but there is no such global", name.display(ir));
    };
    verify_symbol_type(ir, name.display(ir), [ty, global.r#type(ir)], *global, "the global").map(|()| global)
}
