//! The ops that run transforms one after another.

use irdl_ir::prelude::*;

use super::{ConsumesFirstOperand, ConsumesOperands, OpHandle};

/// What a sequence does when one of its ops fails without having harmed the payload.
#[irdl_attr(integer = i32)]
pub enum FailurePropagationMode {
    /// It stops, and fails too.
    Propagate = 1,
    /// It goes on.
    Suppress = 2,
}

/// A sequence that can be included by its name. Each argument is marked `transform.consumed` or
/// `transform.readonly`.
#[irdl_op(name = "transform.named_sequence", implements(SymbolUser), verify, format($signature))]
pub struct NamedSequenceOp {
    signature: Fields<FunctionFields>,
    /// The transforms, unless they are defined elsewhere.
    body: Region<EndsWith<YieldOp>>,
}

impl NamedSequenceOp {
    /// The attribute that a module needs to hold named sequences.
    const MODULE_MARK: &str = "transform.with_named_sequence";

    /// For each argument, whether the sequence may consume it.
    pub fn consumed_arguments(self, ir: &Ir) -> List<bool> {
        self.arguments_marked(ir, "transform.consumed")
    }

    fn arguments_marked(self, ir: &Ir, mark: &str) -> List<bool> {
        let lists = self.arg_attrs(ir).unwrap_or_default();
        let is_marked =
            |index| lists.get(index).is_some_and(|list: &DictionaryAttr| list.get(ir, mark).is_some());
        (0..self.function_type(ir).inputs(ir).len()).map(is_marked).collect()
    }

    fn verify(self, ir: &Ir) -> Verified {
        ensure!(
            self.parent(ir).is_some_and(|parent| parent.attribute(ir, Self::MODULE_MARK).is_some()),
            "must stand in a module with the attribute `{}`",
            Self::MODULE_MARK
        );
        let marks =
            self.consumed_arguments(ir).into_iter().zip(self.arguments_marked(ir, "transform.readonly"));
        for (index, (is_consumed, is_read_only)) in marks.enumerate() {
            ensure!(!(is_consumed && is_read_only), "marks argument #{index} as both consumed and read-only");
        }
        Ok(())
    }
}

impl SymbolUser for NamedSequenceOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut Symbols) -> Verified {
        let arguments = self.body(ir).arguments(ir).into_iter().zip(self.consumed_arguments(ir));
        for (argument, _) in arguments.filter(|&(_, is_marked)| !is_marked) {
            if let Some(consumer) = argument.uses(ir).find(|&operand| is_consumed(ir, operand, symbols)) {
                let message = format!(
                    "consumes argument #{}, so it must be marked `transform.consumed`",
                    argument.index(ir)
                );
                return Err(Diagnostic::error(message).note(consumer.op().location(ir), "consumed here"));
            }
        }
        Ok(())
    }
}

/// Whether the op that takes `operand` consumes the handle.
pub fn is_consumed(ir: &Ir, operand: Use, symbols: &mut Symbols) -> bool {
    let op = operand.op();
    if let Some(include) = op.cast::<IncludeOp>(ir) {
        let marks = include.sequence(ir, symbols).map(|sequence| sequence.consumed_arguments(ir));
        marks.is_some_and(|marks| marks.get(operand.index()) == Some(&true))
    } else if let Some(sequence) = op.cast::<SequenceOp>(ir) {
        let argument = sequence.body(ir).arguments(ir).get(operand.index()).copied();
        argument.is_some_and(|argument| argument.uses(ir).any(|inner| is_consumed(ir, inner, symbols)))
    } else {
        op.has_trait::<ConsumesOperands>(ir)
            || (operand.index() == 0 && op.has_trait::<ConsumesFirstOperand>(ir))
    }
}

/// Runs the transforms in its region.
#[irdl_op(name = "transform.sequence", default_dialect = "transform", verify,
    require(
        count(body.arguments()) as block_arguments >= 1,
        if has(extra_bindings) { has(root) },
        if has(root) { body.argument_types() == self.operand_uses().types() },
    ),
    format(
    custom<RootAndExtras>($root, type($root), $extra_bindings, type($extra_bindings)) ("->" type($results)^)?
    "failures" "(" $failure_propagation_mode ")" attr-dict-with-keyword $body))]
pub struct SequenceOp {
    failure_propagation_mode: Prop<FailurePropagationMode>,
    /// What the region's first argument stands for. Without it, that is the whole payload.
    root: Option<Operand<OpHandle>>,
    /// What its further arguments stand for.
    extra_bindings: Vec<Operand<AnyType>>,
    /// What the region yields.
    results: Vec<Res<AnyType>>,
    /// The transforms.
    #[irdl(yields = results)]
    body: Region<SingleBlock, ImplicitTerminator<YieldOp>>,
}

impl SequenceOp {
    fn verify(self, ir: &Ir) -> Verified {
        let is_nested = self.parent(ir).is_some_and(|parent| parent.is::<Self>(ir));
        ensure!(!is_nested || self.root(ir).is_some(), "needs a root, as it is nested");
        Ok(())
    }
}

/// Nothing, or `%root, %extra : type, type`, where the types may stand in parentheses.
struct RootAndExtras;

impl RootAndExtras {
    fn parse(
        parser: &mut OpParser<'_>,
        root: OperandSlot,
        root_type: TypeSlot,
        extra: OperandSlot,
        extra_types: TypeSlot,
    ) -> ParseResult {
        if !parser.at(Token::ValueId) {
            return Ok(());
        }
        let name = parser.value_name()?;
        parser.push_operand(root, name);
        if parser.eat(Token::Comma) {
            parser.operands(extra)?;
        }
        parser.expect(Token::Colon)?;
        let is_enclosed = parser.eat(Token::LParen);
        let ty = parser.ty()?;
        parser.push_type(root_type, ty);
        if parser.eat(Token::Comma) {
            parser.types_of(extra_types)?;
        }
        if is_enclosed { parser.expect(Token::RParen) } else { Ok(()) }
    }

    fn print(printer: &mut OpPrinter<'_>, root: OperandSlot, _: TypeSlot, extra: OperandSlot, _: TypeSlot) {
        if !printer.has_operands(root) {
            return;
        }
        let values = printer.op().operands(printer.ir());
        let is_enclosed = printer.has_operands(extra);
        printer.values(values.clone());
        printer.write(if is_enclosed { " : (" } else { " : " });
        printer.value_types(values);
        printer.write(if is_enclosed { ")" } else { "" });
    }
}

/// Runs a named sequence.
#[irdl_op(name = "transform.include", implements(SymbolUser), format(
    $target "failures" "(" $failure_propagation_mode ")" "(" $arguments ")" attr-dict
    ":" functional-type($arguments, $results)))]
pub struct IncludeOp {
    /// The sequence's name.
    target: Prop<SymbolRefAttr>,
    failure_propagation_mode: Prop<FailurePropagationMode>,
    /// The sequence's arguments.
    arguments: Vec<Operand<AnyType>>,
    /// The attributes of each argument.
    arg_attrs: Option<Prop<Vec<DictionaryAttr>>>,
    /// The attributes of each result.
    res_attrs: Option<Prop<Vec<DictionaryAttr>>>,
    /// What the sequence yields.
    results: Vec<Res<AnyType>>,
}

impl IncludeOp {
    /// The sequence that it runs.
    pub fn sequence(self, ir: &Ir, symbols: &mut Symbols) -> Option<NamedSequenceOp> {
        symbols.resolve(ir, *self, self.target(ir))?.cast(ir)
    }
}

impl SymbolUser for IncludeOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut Symbols) -> Verified {
        symbols.verify_call::<NamedSequenceOp>(ir, *self, self.target(ir))
    }
}

/// Ends a sequence, and gives its results.
#[irdl_op(name = "transform.yield", traits(Terminator, ReturnsFrom<NamedSequenceOp>),
    format($values attr-dict (":" type($values)^)?))]
pub struct YieldOp {
    /// The results.
    values: Vec<Operand<AnyType>>,
}
