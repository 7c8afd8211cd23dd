//! Defining a function, and returning from it.

use irdl_ir::prelude::*;

use super::signature::Signature;

/// A function. Without a body, it declares one that is defined elsewhere.
#[irdl_op(
    name = "func.func",
    traits(IsolatedFromAbove, Symbol, AllocationScope, AffineScope),
    implements(FunctionLike),
    default_dialect = "func",
    verify,
    format(custom<Signature>($sym_visibility, $sym_name, $function_type, $arg_attrs, $res_attrs, attr-dict, $body))
)]
pub struct FuncOp {
    /// The name by which calls refer to it.
    sym_name: Prop<SymbolName>,
    /// The types of the arguments and results.
    function_type: Prop<TypeAttrOf<FunctionType>>,
    /// `public`, `private` or `nested`.
    sym_visibility: Option<Prop<StringAttr>>,
    /// The attributes of each argument.
    arg_attrs: Option<Prop<Vec<DictionaryAttr>>>,
    /// The attributes of each result.
    res_attrs: Option<Prop<Vec<DictionaryAttr>>>,
    /// Forbids inlining it.
    no_inline: Flag,
    /// The code, whose first block takes the arguments.
    body: Region,
}

impl FuncOp {
    /// Whether the function has no body.
    pub fn is_declaration(self, ir: &Ir) -> bool {
        self.body(ir).is_empty(ir)
    }

    /// The ops that return from the function.
    pub fn returns(self, ir: &Ir) -> impl Iterator<Item = ReturnOp> {
        let function = self.cast::<AnyFunctionLike>(ir).into_iter();
        function.flat_map(|function| function.returns(ir)).filter_map(|op| op.cast(ir))
    }

    fn verify(self, ir: &Ir) -> Verified {
        let ty = self.function_type(ir);
        verify_attribute_lists(ir, "argument", self.arg_attrs(ir), ty.inputs(ir).len())?;
        verify_attribute_lists(ir, "result", self.res_attrs(ir), ty.results(ir).len())?;
        if self.is_declaration(ir) {
            ensure!(self.visibility(ir) != Visibility::Public, "has no body, so it must be `private`");
            return Ok(());
        }
        let arguments = self.body(ir).argument_types(ir);
        ensure!(
            *arguments == *ty.inputs(ir),
            "takes {}, but its first block takes {}",
            display_types(ir, ty.inputs(ir)),
            display_types(ir, &arguments)
        );
        Ok(())
    }
}

fn verify_attribute_lists(
    ir: &Ir,
    noun: &str,
    lists: Option<List<DictionaryAttr>>,
    count: usize,
) -> Verified {
    let Some(lists) = lists else { return Ok(()) };
    ensure!(lists.len() == count, "has {count} {noun}s, but attributes for {}", lists.len());
    for (name, _) in lists.iter().flat_map(|list| list.entries(ir)) {
        let name = name.as_str(ir);
        ensure!(
            name.contains('.'),
            "can only have {noun} attributes whose names start with a dialect, but has `{name}`"
        );
    }
    Ok(())
}

impl FunctionLike for FuncOp {
    fn signature(self, ir: &Ir) -> FunctionType {
        self.function_type(ir)
    }

    fn set_signature(self, rewriter: &mut Rewriter<'_>, signature: FunctionType) {
        let fitted = |lists: Option<List<DictionaryAttr>>, count: usize| {
            let padded = lists?.into_iter().chain(std::iter::repeat(DictionaryAttr::EMPTY));
            Some(padded.take(count).collect::<List<_>>())
        };
        self.set_arg_attrs(rewriter, fitted(self.arg_attrs(rewriter), signature.inputs(rewriter).len()));
        self.set_res_attrs(rewriter, fitted(self.res_attrs(rewriter), signature.results(rewriter).len()));
        self.set_function_type(rewriter, signature);
    }

    fn function_body(self, ir: &Ir) -> Region {
        self.body(ir)
    }

    fn argument_attributes(self, ir: &Ir) -> List<DictionaryAttr> {
        self.arg_attrs(ir).unwrap_or_default()
    }

    fn argument_attribute(self, ir: &Ir, index: usize, name: &str) -> Option<Attribute> {
        // The accessor would copy the lists of all arguments.
        let lists = self.attribute(ir, "arg_attrs")?.cast::<ArrayAttr>(ir)?;
        lists.elements(ir).get(index)?.cast::<DictionaryAttr>(ir)?.get(ir, name)
    }

    fn set_argument_attributes(self, rewriter: &mut Rewriter<'_>, attributes: &[DictionaryAttr]) {
        let has_any = attributes.iter().any(|&list| list != DictionaryAttr::EMPTY);
        self.set_arg_attrs(rewriter, has_any.then(|| List::from(attributes)));
    }

    fn result_attributes(self, ir: &Ir) -> List<DictionaryAttr> {
        self.res_attrs(ir).unwrap_or_default()
    }
}

/// Ends a function, and gives its results.
#[irdl_op(
    name = "func.return",
    traits(Pure, Terminator, HasParent<FuncOp>),
    verify,
    format(attr-dict ($values^ ":" type($values))?)
)]
pub struct ReturnOp {
    /// The function's results.
    values: Vec<Operand<AnyType>>,
}

impl ReturnOp {
    fn verify(self, ir: &Ir) -> Verified {
        let Some(function) = self.enclosing::<FuncOp>(ir) else { return Ok(()) };
        let returned = self.values_uses(ir).types(ir);
        let declared = function.function_type(ir).results(ir);
        ensure!(
            *returned == *declared,
            "returns {}, but @{} returns {}",
            display_types(ir, &returned),
            function.sym_name(ir).as_str(ir),
            display_types(ir, declared)
        );
        Ok(())
    }
}
