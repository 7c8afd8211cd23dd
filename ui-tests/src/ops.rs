//! Ops, with each kind of field, constraint and hook, and each part of the format grammar.

use irdl_ir::prelude::*;

use crate::Cost;
use crate::attributes::*;
use crate::types::*;

/// A constant of any type.
#[irdl_op(name = "sample.constant", traits(Pure, ConstantLike), fold, name_results, format(attr-dict $value))]
pub struct ConstantOp<T: AnyType> {
    value: Prop<TypedAttrOf<T>>,
    result: Res<T>,
}

impl ConstantOp {
    fn fold(self, ir: &Ir) -> Option<Folded> {
        Some(Folded::Constant(*self.value(ir)))
    }

    fn name_results(self, ir: &Ir, namer: &mut Namer) {
        namer.name(self.result(ir), "constant");
    }
}

/// A family, whose members narrow the variable, carry a constant, or have a syntax of their own.
#[irdl_op(traits(Pure), spec_type = char, format($lhs "," $rhs attr-dict ":" type($result)), family(
    /// Adds integers.
    AddOp(name = "sample.add", aliases("sample.plus"), spec = '+', variables(T: AnyInteger), implements(Cost)),
    /// Divides floats.
    DivideOp(name = "sample.divide", spec = '/', variables(T: AnyFloat),
        format($lhs "/" $rhs attr-dict ":" type($lhs)), also_parse($lhs "by" $rhs attr-dict ":" type($lhs))),
))]
pub struct BinaryOp<T: AnyType> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    result: Res<T>,
}

impl Cost for AddOp {
    fn cost(self, _: &Ir) -> u32 {
        1
    }
}

/// Ops whose every field can be absent. They differ only in their syntax.
#[irdl_op(family(
    /// Optional groups, an else-branch, `oilist` and whitespace.
    GroupsOp(name = "sample.groups", format(
        ($base^ ":" type($base))? "" "[" $indices "]" ("groups" $groups^ ":" type($groups))?
        ("volatile" $volatile^):("plain")? oilist("align" $alignment | "round" "" $rounding | "as" qualified($access))
        ("label" $label^)? ("\n" "then" $body^)? attr-dict-with-keyword ("->" type($token)^)? ("yields" type($outputs)^)?)),
    /// Directives on all fields at once.
    DirectivesOp(name = "sample.directives", format(
        "(" operands ")" prop-dict regions attr-dict-with-keyword ":" functional-type(operands, results))),
    /// A string as ODS has it.
    OdsOp(name = "sample.ods", format = r"
        (`base` $base^ `:` type($base))? ` ` `(` $indices `)` `{` $groups `:` type($groups) `}` (`align` `=` $alignment^)?
        $label attr-dict `:` `(` type($token) `)` `->` `(` qualified(type($outputs)) `)` $body
    "),
    /// A string as xDSL has it, with an anchor inside `type`.
    XdslOp(name = "sample.xdsl", format = "$base `[` $indices `]` $groups $body attr-dict-with-keyword \
        `:` `<` type($base) `>` `<` type($groups) `>` (`token` type($token^))? (`->` type($outputs^))?"),
    /// Custom directives, with a reference and a Rust value.
    CustomOp(name = "sample.custom", format(
        custom<Bracketed>($base, { Token::LParen }) custom<Bracketed>($indices, { Token::LSquare }) $groups
        (custom<Alignment>($alignment)^)? ":" custom<TypeIfThere>(ref($base), type($base)) "<" type($groups) ">"
        attr-dict "(" type($token) ")" "(" type($outputs) ")" $body)),
))]
pub struct OptionalOp {
    base: Option<Operand<AnyType>>,
    indices: Vec<Operand<Index>>,
    groups: Vec<Vec<Operand<AnyType>>>,
    volatile: Flag,
    alignment: Option<Prop<Positive<i64>>>,
    #[irdl(default = Rounding::Up)]
    rounding: Prop<Rounding>,
    #[irdl(name = "accessMode", default = Access::ALL)]
    access: Option<Prop<Access>>,
    label: Option<Prop<String>>,
    body: Option<Region>,
    token: Option<Res<TokenType>>,
    outputs: Vec<Res<AnyType>>,
}

struct Bracketed;

impl Bracketed {
    fn parse(parser: &mut OpParser, values: OperandSlot, open: Token) -> ParseResult {
        parser.expect(open)?;
        parser.operands(values)?;
        parser.expect(if open == Token::LParen { Token::RParen } else { Token::RSquare })
    }

    fn print(printer: &mut OpPrinter, values: OperandSlot, open: Token) {
        let (open, close) = if open == Token::LParen { ("(", ")") } else { ("[", "]") };
        printer.write(open);
        printer.operands(values);
        printer.write(close);
    }
}

struct Alignment;

impl Alignment {
    fn starts(parser: &OpParser) -> bool {
        parser.at(Token::Star)
    }

    fn parse(parser: &mut OpParser, alignment: PropertySlot<Positive<i64>>) -> ParseResult {
        parser.expect(Token::Star)?;
        parser.property(alignment)
    }

    fn print(printer: &mut OpPrinter, alignment: PropertySlot<Positive<i64>>) {
        printer.write("*");
        printer.property(alignment);
    }
}

struct TypeIfThere;

impl TypeIfThere {
    fn parse(parser: &mut OpParser, value: OperandSlot, ty: TypeSlot) -> ParseResult {
        if parser.operand_count(value) > 0 { parser.types_of(ty) } else { parser.expect_keyword("nothing") }
    }

    fn print(printer: &mut OpPrinter, value: OperandSlot, ty: TypeSlot) {
        if printer.has_operands(value) { printer.types_of(ty) } else { printer.write("nothing") }
    }
}

/// Variables that a type's parameters bind, and a type that is inferred from them.
#[irdl_op(name = "sample.exchange", format($from "," $value attr-dict ":" type($from)))]
pub struct ExchangeOp<E: AnyType, N: AnyCount> {
    #[irdl(read, write)]
    from: Operand<BoxTypeOf<E, N>>,
    value: Operand<E>,
    #[irdl(printed = "copy")]
    copy: Res<BoxTypeOf<E, N>>,
    #[irdl(printed = "token")]
    token: Res<TokenType>,
}

/// A variable over lists of types.
#[irdl_op(name = "sample.apply", format($callee "(" $arguments ")" $body attr-dict ":" type($callee)))]
pub struct ApplyOp<R: TypeRange> {
    callee: Operand<SignatureTypeOf<R>>,
    arguments: Operands<R>,
    body: Region<SingleBlock, Arguments<R>, ImplicitTerminator<YieldOp>>,
    copies: Results<R>,
}

/// Ends the body of an [`ApplyOp`].
#[irdl_op(name = "sample.yield", traits(Terminator, HasParent<ApplyOp>), format(attr-dict))]
pub struct YieldOp;

/// A variable over ranks and lengths.
#[irdl_op(name = "sample.window", format($source "[" $offsets "]" $strides attr-dict ":" type($source)))]
pub struct WindowOp<N: AnyCount> {
    source: Operand<And<AnyRankedTensor, Rank<N>>>,
    offsets: Operands<RangeOf<Index, N>>,
    strides: Prop<WithLength<DenseArray<i64>, N>>,
}

/// A variable over attributes, and an exact attribute.
#[irdl_op(name = "sample.tag")]
pub struct TagOp<A: AnyAttr> {
    tag: Prop<A>,
    copies: Option<Prop<Vec<A>>>,
    rounding: Option<Prop<Exactly<RoundsDown>>>,
    choice: Option<Prop<Or<i32, And<AnyAttr, Not<IntegerAttr>>>>>,
}

/// `#sample.rounding<down>`
pub struct RoundsDown;

impl ExactValue for RoundsDown {
    type Subject = Rounding;

    fn value(_: &Context) -> Rounding {
        Rounding::Down
    }
}

/// Lists of one size, and result types from a hook.
#[irdl_op(name = "sample.zip", same_size_operands, infer_result_types, format(
    "(" $firsts ":" type($firsts) ")" "(" $seconds ":" type($seconds) ")" attr-dict))]
pub struct ZipOp {
    firsts: Vec<Operand<AnyType>>,
    seconds: Vec<Operand<AnyType>>,
    pairs: Vec<Res<TupleType>>,
}

impl ZipOp {
    fn infer_result_types(self, ir: &Ir) -> Result<List<Type>, Diagnostic> {
        let pairs = self.firsts(ir).into_iter().zip(self.seconds(ir));
        Ok(pairs.map(|(first, second)| *TupleType::new(ir, &[first.ty(ir), second.ty(ir)])).collect())
    }
}

/// Successors.
#[irdl_op(traits(Terminator), family(
    /// Each field by its name.
    SwitchOp(name = "sample.switch", format($fallback ("or" $cases^)? attr-dict)),
    /// All at once.
    JumpOp(name = "sample.jump", format(successors attr-dict)),
))]
pub struct BranchingOp {
    fallback: Successor,
    cases: Vec<Successor>,
}

/// A symbol with a hand-written syntax.
#[irdl_op(name = "sample.unit", traits(Symbol, IsolatedFromAbove), parse, print)]
pub struct UnitOp {
    sym_name: Prop<SymbolName>,
    body: Region<NoArguments>,
}

impl UnitOp {
    fn parse(parser: &mut OpParser) -> ParseResult {
        parser.property(Self::SYM_NAME)?;
        parser.attr_dict_after("with")?;
        parser.regions(Self::BODY)
    }

    fn print(self, printer: &mut OpPrinter) {
        printer.write(" ");
        printer.property(Self::SYM_NAME);
        printer.attr_dict_after("with", Self::SYM_NAME);
        printer.write(" ");
        printer.regions(Self::BODY);
    }
}
