//! The ops that state constraints. Each stands for one type or attribute, which is the same wherever it is used.

use irdl_ir::prelude::*;

use super::{AttributeOp, AttributeType, DialectOp, MemberOp, OperationOp, RegionType, TypeOp};

/// Accepts any type or attribute.
#[irdl_op(name = "irdl.any", traits(HasParent<MemberOp>), format(attr-dict))]
pub struct AnyOp {
    output: Res<AttributeType>,
}

/// Accepts one type or attribute.
#[irdl_op(name = "irdl.is", traits(HasParent<MemberOp>, Pure), format($expected " " attr-dict))]
pub struct IsOp {
    expected: Prop<AnyAttr>,
    output: Res<AttributeType>,
}

/// Joins constraints.
#[irdl_op(traits(HasParent<MemberOp>), format("(" $args ")" " " attr-dict), family(
    /// Accepts what one of the constraints accepts.
    AnyOfOp(name = "irdl.any_of"),
    /// Accepts what all of the constraints accept.
    AllOfOp(name = "irdl.all_of"),
))]
pub struct CombinationOp {
    args: Vec<Operand<AttributeType>>,
    output: Res<AttributeType>,
}

/// Accepts all of one kind, which is defined in IRDL or given by its name, as in `"!builtin.integer"`.
#[irdl_op(
    name = "irdl.base",
    traits(HasParent<MemberOp>),
    implements(SymbolUser),
    verify,
    format(($base_ref^)? ($base_name^)? " " attr-dict)
)]
pub struct BaseOp {
    base_ref: Option<Prop<SymbolRefAttr>>,
    base_name: Option<Prop<String>>,
    output: Res<AttributeType>,
}

impl BaseOp {
    fn verify(self, ir: &Ir) -> Verified {
        let name = self.base_name(ir);
        ensure!(name.is_some() != self.base_ref(ir).is_some(), "needs either a name or a reference");
        ensure!(
            name.is_none_or(|name| name.starts_with(['!', '#'])),
            "needs a name that starts with `!` or `#`"
        );
        Ok(())
    }
}

impl SymbolUser for BaseOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut Symbols) -> Verified {
        self.base_ref(ir)
            .map_or(Ok(()), |reference| referenced_name(self.into(), reference, ir, symbols).map(drop))
    }
}

/// Accepts those of one kind whose parameters satisfy the constraints.
#[irdl_op(
    name = "irdl.parametric",
    traits(HasParent<MemberOp>, Pure),
    implements(SymbolUser),
    format($base_type "<" $args ">" " " attr-dict)
)]
pub struct ParametricOp {
    base_type: Prop<SymbolRefAttr>,
    args: Vec<Operand<AttributeType>>,
    output: Res<AttributeType>,
}

impl SymbolUser for ParametricOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut Symbols) -> Verified {
        referenced_name(self.into(), self.base_type(ir), ir, symbols).map(drop)
    }
}

/// The full name, with its sigil, of the type or attribute that `@dialect::@member` or `@member` refers to.
pub(super) fn referenced_name(
    user: Op,
    reference: SymbolRefAttr,
    ir: &Ir,
    symbols: &mut Symbols,
) -> Result<String, Diagnostic> {
    let beside_dialect = user.enclosing::<DialectOp>(ir).and_then(|dialect| dialect.parent(ir));
    let found = beside_dialect.and_then(|outer| symbols.resolve(ir, outer, reference));
    let found = found.or_else(|| symbols.resolve(ir, user, reference));
    let member = found.filter(|op| op.is::<TypeOp>(ir) || op.is::<AttributeOp>(ir));
    let Some((member, dialect)) =
        member.and_then(|op| op.cast::<MemberOp>(ir).zip(op.enclosing::<DialectOp>(ir)))
    else {
        bail!("refers to {}, which is no `irdl.type` or `irdl.attribute`", reference.display(ir));
    };
    let sigil = if member.is::<TypeOp>(ir) { '!' } else { '#' };
    Ok(format!("{sigil}{}.{}", dialect.sym_name(ir).as_str(ir), member.sym_name(ir).as_str(ir)))
}

/// Accepts what a C++ expression accepts. A dialect that has one cannot be loaded.
#[irdl_op(name = "irdl.c_pred", format($pred " " attr-dict))]
pub struct CPredOp {
    pred: Prop<String>,
    output: Res<AttributeType>,
}

/// Accepts a region, perhaps only with these arguments and this number of blocks.
#[irdl_op(
    name = "irdl.region",
    traits(HasParent<OperationOp>),
    format(
        "" ("(" $entry_block_args $constrained_arguments^ ")")?
        "" (" " "with" "size" $number_of_blocks^)? attr-dict
    )
)]
pub struct RegionOp {
    entry_block_args: Vec<Operand<AttributeType>>,
    #[irdl(name = "numberOfBlocks")]
    number_of_blocks: Option<Prop<Positive<i32>>>,
    #[irdl(name = "constrainedArguments")]
    constrained_arguments: Flag,
    output: Res<RegionType>,
}
