//! What the ops do when they run.

use irdl_ir::interpreter::{Datum, Execute, Executed, Machine};
use irdl_ir::prelude::*;

use super::global::accessed_global;
use super::*;

crate::execution::meanings! {
    Execute: LoadOp, GlobalStoreOp;
}

fn global(user: Op, machine: &mut Machine<'_>, name: SymbolRefAttr, ty: Type) -> Executed<GlobalOp> {
    let ir = machine.ir();
    // The machine remembers the nearest symbol table, which is nearly always the right one.
    let nearest = machine.resolve(name).ok().and_then(|symbol| symbol.cast(ir));
    nearest.map_or_else(|| accessed_global(user, ir, &mut Symbols::new(), name, ty), Ok)
}

/// As in MLIR, the verifier lets a global state any type for its value.
fn is_of_type(cx: &Context, value: Attribute, ty: Type) -> bool {
    let Some(own) = value.cast::<TypedAttr>(cx).map(|value| value.ty(cx)) else {
        return ty.is::<ComplexType>(cx) && value.is::<ArrayAttr>(cx);
    };
    let Some((own, stated)) = own.cast::<ShapedType>(cx).zip(ty.cast::<ShapedType>(cx)) else {
        return own == ty;
    };
    own.element_type(cx) == stated.element_type(cx)
        && own.shape(cx).zip(stated.shape(cx)).is_none_or(|(own, stated)| shapes_compatible(own, stated))
}

impl Execute for LoadOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let ty = self.result_type(ir);
        let global = global(*self, machine, self.global(ir), ty)?;
        let datum = machine.global(*global, |machine| {
            match global.value(ir).filter(|value| !value.is::<ExternAttr>(ir)) {
                Some(value) if is_of_type(ir, value, ty) => machine.constant(value, ty),
                Some(_) => {
                    Err(Diagnostic::error(format!("loads a global whose value is no {}", ty.display(ir)))
                        .note(global.location(ir), "it is declared here"))
                }
                None => Err(machine
                    .inconclusive("loads a global whose value is not in the program")
                    .note(global.location(ir), "it is declared here")),
            }
        });
        let datum = datum?.clone();
        machine.give(datum)
    }
}

impl Execute for GlobalStoreOp {
    fn execute(self, ir: &Ir, machine: &mut Machine<'_>) -> Executed {
        let global = global(*self, machine, self.global(ir), self.value_type(ir))?;
        let stored = machine.take(self.value(ir));
        let stored = machine.unshared(stored)?;
        *machine.global(*global, |_| Ok(Datum::Unset))? = stored;
        Ok(())
    }
}
