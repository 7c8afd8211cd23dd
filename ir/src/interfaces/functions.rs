//! The ready-made parts of a dialect's own function, return and call.

use std::marker::PhantomData;

use irdl_macros::irdl_fields;

use crate::context::{ArrayAttr, Diagnostic, FunctionType, SymbolRefAttr, Type, TypeAttr, bail, ensure};
use crate::definition::traits::{OpTrait, Requirement};
use crate::definition::{OpDeclaration, Verified};
use crate::interfaces::{AnyFunctionLike, Symbols};
use crate::storage::{Ir, Op};
use crate::support::List;
use crate::text::display_types;

/// A function's name and signature. The op adds one region, and their format spells that too:
/// `private @name(%a: i32) -> i32 { ... }`.
///
/// The mark `#[irdl(function_body)]` on the region makes the op [`FunctionLike`](crate::FunctionLike).
#[irdl_fields(
    traits(IsolatedFromAbove, Symbol, HasSignature),
    format(custom<FunctionSyntax>($sym_visibility, $sym_name, $function_type, $arg_attrs, $res_attrs, attr-dict, regions))
)]
pub struct FunctionFields {
    /// The name by which other ops refer to it.
    sym_name: Prop<SymbolName>,
    /// The types of the arguments and results.
    function_type: Prop<TypeAttrOf<FunctionType>>,
    /// `public`, `private` or `nested`.
    sym_visibility: Option<Prop<StringAttr>>,
    /// The attributes of each argument.
    arg_attrs: Option<Prop<Vec<DictionaryAttr>>>,
    /// The attributes of each result.
    res_attrs: Option<Prop<Vec<DictionaryAttr>>>,
}

/// The op's region is empty, or takes the arguments that its `function_type` lists. [`FunctionFields`] bring this
/// trait along.
#[derive(Debug)]
pub struct HasSignature;

impl OpTrait for HasSignature {
    const REQUIRES: &'static [Requirement] = &[
        Requirement::Regions(1, 1, "a function has exactly one region: declare the field `body: Region`"),
        Requirement::Property(
            "function_type",
            "a function needs its type: add the field `signature: Fields<FunctionFields>`",
        ),
    ];

    fn verify(op: Op, ir: &Ir) -> Verified {
        let signature = signature_of(op, ir)?;
        let inputs = signature.inputs(ir);
        verify_attribute_count(op, ir, "arg_attrs", "argument", inputs.len())?;
        verify_attribute_count(op, ir, "res_attrs", "result", signature.results(ir).len())?;
        for body in op.regions(ir).iter().filter(|body| !body.is_empty(ir)) {
            let arguments = body.argument_types(ir);
            ensure!(
                *arguments == *inputs,
                "takes {}, but its first block takes {}",
                display_types(ir, inputs),
                display_types(ir, &arguments)
            );
        }
        Ok(())
    }
}

fn verify_attribute_count(op: Op, ir: &Ir, property: &str, noun: &str, count: usize) -> Verified {
    let Some(lists) = op.attribute(ir, property).and_then(|lists| lists.cast::<ArrayAttr>(ir)) else {
        return Ok(());
    };
    let given = lists.elements(ir).len();
    ensure!(given == count, "has {count} {noun}s, but attributes for {given}");
    Ok(())
}

/// The signature of an op that is function-like, or has a `function_type`.
fn signature_of(function: Op, ir: &Ir) -> Result<FunctionType, Diagnostic> {
    if let Some(function) = function.cast::<AnyFunctionLike>(ir) {
        return Ok(function.signature(ir));
    }
    let held = function.attribute(ir, "function_type").and_then(|held| held.cast::<TypeAttr>(ir));
    held.and_then(|held| held.value(ir).cast(ir)).ok_or_else(|| {
        Diagnostic::error(format!("needs a function, but '{}' has no signature", function.name(ir)))
            .help("declare that op with `Fields<FunctionFields>`, or implement `FunctionLike` for it")
    })
}

/// Where the op stands directly in a `Function`, its operands have the types of that function's results.
pub struct ReturnsFrom<Function>(PhantomData<Function>);

impl<Function: OpDeclaration> OpTrait for ReturnsFrom<Function> {
    fn verify(op: Op, ir: &Ir) -> Verified {
        match op.parent(ir) {
            Some(parent) if parent.is::<Function>(ir) => verify_return(op, ir, parent),
            _ => Ok(()),
        }
    }
}

fn verify_return(op: Op, ir: &Ir, function: Op) -> Verified {
    let returned: List<Type> = op.operand_types(ir).collect();
    let declared = signature_of(function, ir)?.results(ir);
    ensure!(
        *returned == *declared,
        "returns {}, but @{} returns {}",
        display_types(ir, &returned),
        function.symbol_name(ir).map(|name| name.as_str(ir)).unwrap_or_default(),
        display_types(ir, declared)
    );
    Ok(())
}

impl Symbols {
    /// Checks that `callee` is a `Function` that takes the operands of `call`, and gives its results.
    pub fn verify_call<Function: OpDeclaration>(
        &mut self,
        ir: &Ir,
        call: Op,
        callee: SymbolRefAttr,
    ) -> Verified {
        let inputs: List<Type> = call.operand_types(ir).collect();
        let results: List<Type> = call.result_types(ir).collect();
        self.verify_function_use::<Function>(ir, call, callee, *FunctionType::new(ir, &inputs, &results))
    }

    /// Checks that `reference`, seen from `user`, is a `Function` of the type `ty`.
    pub fn verify_function_use<Function: OpDeclaration>(
        &mut self,
        ir: &Ir,
        user: Op,
        reference: SymbolRefAttr,
        ty: Type,
    ) -> Verified {
        let name = reference.display(ir);
        let Some(symbol) = self.resolve(ir, user, reference) else {
            bail!("refers to {name}, but there is no such function");
        };
        if !symbol.is::<Function>(ir) {
            let message = format!("refers to {name}, which is no '{}'", Function::NAMES.join("' or '"));
            return Err(Diagnostic::error(message).note(symbol.location(ir), "the symbol"));
        }
        let declared = signature_of(symbol, ir)?;
        if *declared != ty {
            let message = format!("uses {name} as {}, but it is {}", ty.display(ir), declared.display(ir));
            return Err(Diagnostic::error(message).note(symbol.location(ir), "the function"));
        }
        Ok(())
    }
}
