//! The ops that define a dialect, its members and their fields.

use std::collections::HashSet;

use irdl_ir::prelude::*;

use super::syntax::{Body, NamedList, QuotedList, VaryingList};
use super::{AttributeType, RegionType, VariadicityArrayAttr};

/// Defines a dialect.
#[irdl_op(
    name = "irdl.dialect",
    traits(IsolatedFromAbove, NoTerminator, Symbol, SymbolTable),
    format($sym_name attr-dict-with-keyword custom<Body>($body))
)]
pub struct DialectOp {
    sym_name: Prop<SymbolName>,
    body: Region<SingleBlock>,
}

/// Defines a member of a dialect.
#[irdl_op(
    traits(HasParent<DialectOp>, NoTerminator, Symbol),
    verify,
    format($sym_name attr-dict-with-keyword custom<Body>($body)),
    family(
        /// Defines a type.
        TypeOp(name = "irdl.type"),
        /// Defines an attribute.
        AttributeOp(name = "irdl.attribute"),
        /// Defines an op.
        OperationOp(name = "irdl.operation"),
    )
)]
pub struct MemberOp {
    sym_name: Prop<SymbolName>,
    body: Region<SingleBlock, NoArguments>,
}

impl MemberOp {
    fn verify(self, ir: &Ir) -> Verified {
        let mut seen = HashSet::new();
        for op in self.body(ir).ops(ir) {
            let lists_fields = op.is::<ParametersOp>(ir)
                || op.is::<ValuesOp>(ir)
                || op.is::<AttributesOp>(ir)
                || op.is::<RegionsOp>(ir);
            ensure!(!lists_fields || seen.insert(op.name(ir)), "has more than one `{}`", op.name(ir));
        }
        Ok(())
    }
}

fn verify_names(names: &[String]) -> Verified {
    let mut seen = HashSet::new();
    for name in names {
        let starts_well = name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_');
        let is_word = starts_well && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
        ensure!(is_word, "needs names of letters, digits and `_`, but has {name:?}");
        ensure!(seen.insert(name), "has the name `{name}` twice");
    }
    Ok(())
}

/// Lists the parameters of a type or an attribute.
#[irdl_op(
    name = "irdl.parameters",
    traits(HasParent<AttributeOp, TypeOp>),
    require(count(names) == count(args)),
    verify = |op, ir| verify_names(&op.names(ir)),
    format("" custom<NamedList>($args, $names) attr-dict)
)]
pub struct ParametersOp {
    args: Vec<Operand<AttributeType>>,
    names: Prop<ArrayOf<String>>,
}

/// Lists operands or results.
#[irdl_op(
    traits(HasParent<OperationOp>),
    require(count(names) == count(args)),
    verify,
    format("" custom<VaryingList>($args, $names, $variadicity) attr-dict),
    family(
        /// Lists the operands of an op.
        OperandsOp(name = "irdl.operands"),
        /// Lists the results of an op.
        ResultsOp(name = "irdl.results"),
    )
)]
pub struct ValuesOp {
    args: Vec<Operand<AttributeType>>,
    names: Prop<ArrayOf<String>>,
    variadicity: Prop<VariadicityArrayAttr>,
}

impl ValuesOp {
    fn verify(self, ir: &Ir) -> Verified {
        ensure!(
            self.variadicity(ir).value(ir).len() == self.args(ir).len(),
            "needs one variadicity for each field"
        );
        verify_names(&self.names(ir))
    }
}

/// Lists the attributes that an op must have.
#[irdl_op(
    name = "irdl.attributes",
    traits(HasParent<OperationOp>),
    require(count(attribute_value_names) == count(attribute_values)),
    format(custom<QuotedList>($attribute_values, $attribute_value_names) attr-dict)
)]
pub struct AttributesOp {
    attribute_values: Vec<Operand<AttributeType>>,
    #[irdl(name = "attributeValueNames")]
    attribute_value_names: Prop<ArrayOf<String>>,
}

/// Lists the regions of an op.
#[irdl_op(
    name = "irdl.regions",
    traits(HasParent<OperationOp>),
    require(count(names) == count(args)),
    verify = |op, ir| verify_names(&op.names(ir)),
    format("" custom<NamedList>($args, $names) attr-dict)
)]
pub struct RegionsOp {
    args: Vec<Operand<RegionType>>,
    names: Prop<ArrayOf<String>>,
}
