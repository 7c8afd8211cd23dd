//! Moves each kernel to a function, and lets all ops that do the same on the same types call one.
//!
//! A network repeats a few kinds of layer many times. Its code is then made and compiled once for each kind, and a back
//! end gets many small functions, which it can compile side by side.

use foldhash::HashMap;
use irdl_dialects::func::{CallOp, FuncOp, ReturnOp};
use irdl_dialects::linalg::AnyStructured;
use irdl_dialects::memref::CastOp;
use irdl_ir::prelude::*;

use super::guard::Overlaps;

pub(super) struct Library {
    root: Op,
    symbols: Symbols,
    /// The name of each function, by the op that holds it and by what it does.
    functions: HashMap<(Op, Fingerprint), StringAttr>,
}

/// All that decides the code of a kernel. Values are numbered in the order in which they appear.
#[derive(PartialEq, Eq, Hash)]
struct Fingerprint {
    maps: List<AffineMap>,
    overlaps: Overlaps,
    output_count: usize,
    /// The type of each value.
    types: Vec<Type>,
    /// The operands of the structured op.
    operands: List<usize>,
    /// The constants that the payload takes from outside.
    constants: Vec<(usize, Attribute)>,
    payload: Vec<Statement>,
}

/// An op of a payload.
#[derive(PartialEq, Eq, Hash)]
struct Statement {
    name: String,
    properties: List<Option<Attribute>>,
    attributes: DictionaryAttr,
    operands: List<usize>,
    results: List<usize>,
}

/// What a kernel takes from outside.
#[derive(Default)]
struct Captures {
    arguments: List<Value>,
    constants: List<Op>,
}

impl Library {
    pub fn new(root: Op) -> Self {
        Self { root, symbols: Symbols::new(), functions: HashMap::default() }
    }

    /// Replaces `op` with a call, and returns the op whose code is still to be made, unless that has been done.
    ///
    /// A pass on one function cannot add others, so there `op` stays where it is.
    pub fn outline(
        &mut self,
        rewriter: &mut Rewriter<'_>,
        op: AnyStructured,
        overlaps: &Overlaps,
    ) -> Option<AnyStructured> {
        let holder =
            |member: Op| member.parent(rewriter).filter(|parent| parent.has_trait::<SymbolTable>(rewriter));
        let home = op.ancestors(rewriter).find_map(|member| Some((member, holder(member)?)));
        let Some((member, table)) = home.filter(|&(_, table)| self.root.contains(rewriter, table)) else {
            return Some(op);
        };
        let (fingerprint, captures) = Fingerprint::of(rewriter, op, overlaps);
        let number = self.functions.len();
        let mut copy = None;
        let name = *self.functions.entry((table, fingerprint)).or_insert_with(|| {
            let kind = op.name(rewriter).rsplit('.').next().unwrap_or_default();
            let name = self.symbols.unused_name(rewriter, member, &format!("{kind}_kernel_{number}"));
            rewriter.position_before(member);
            rewriter.set_location(op.location(rewriter));
            let (function, inner) = create_function(rewriter, name, op, &captures);
            self.symbols.insert(rewriter, *function);
            copy = Some(inner);
            name
        });
        rewriter.position_before(op);
        let arguments: List<Value> =
            captures.arguments.iter().map(|&value| as_parameter(rewriter, value)).collect();
        CallOp::builder(name, &arguments).build_as(rewriter, &[]);
        rewriter.erase_op(op);
        copy
    }
}

/// The type of `value`, but with no static offset. Layers often take their weights from parts of one buffer.
fn parameter_type(ir: &Ir, value: Value) -> Type {
    let ty = value.ty(ir);
    let Some(memref) = ty.cast::<MemRefType>(ir) else { return ty };
    match memref.strides_and_offset(ir) {
        Some((strides, offset)) if offset != 0 => {
            memref.with_layout(ir, Some(StridedLayoutAttr::new(ir, &strides, DYNAMIC).into())).into()
        }
        _ => ty,
    }
}

fn as_parameter(rewriter: &mut Rewriter<'_>, value: Value) -> Value {
    let ty = parameter_type(rewriter, value);
    if ty == value.ty(rewriter) {
        value
    } else {
        CastOp::builder(value).build_as(rewriter, ty).dest(rewriter)
    }
}

fn create_function(
    rewriter: &mut Rewriter<'_>,
    name: StringAttr,
    op: AnyStructured,
    captures: &Captures,
) -> (FuncOp, AnyStructured) {
    let types: List<Type> =
        captures.arguments.iter().map(|&argument| parameter_type(rewriter, argument)).collect();
    let function = FuncOp::builder(name, FunctionType::new(rewriter, &types, &[]))
        .sym_visibility("private")
        .build(rewriter);
    let body = rewriter.create_block(function.body(rewriter), &types);
    let mut mapping: Mapping = captures.arguments.iter().copied().zip(body.arguments(rewriter)).collect();
    rewriter.set_insertion_point(InsertionPoint::End(body));
    for &constant in &captures.constants {
        rewriter.clone_op(constant, &mut mapping);
    }
    let copy = rewriter.clone_op(op, &mut mapping);
    ReturnOp::builder(&[]).build(rewriter);
    (function, copy.cast(rewriter).expect("the copy is of the same kind"))
}

impl Fingerprint {
    fn of(ir: &Ir, op: AnyStructured, overlaps: &Overlaps) -> (Self, Captures) {
        let mut numbers: HashMap<Value, usize> = HashMap::default();
        let mut types = Vec::new();
        // Gives the number of a value, and whether it is new.
        let mut number = |value: Value| {
            let known_count = numbers.len();
            let number = *numbers.entry(value).or_insert(known_count);
            if number == known_count {
                types.push(parameter_type(ir, value));
            }
            (number, number == known_count)
        };
        let mut captures = Captures::default();
        let mut operands = List::new();
        for operand in op.operands(ir) {
            let (number, is_new) = number(operand);
            operands.push(number);
            captures.arguments.extend(is_new.then_some(operand));
        }
        let block = op.payload(ir);
        block.arguments(ir).for_each(|argument| _ = number(argument));
        let mut constants = Vec::new();
        let mut payload = Vec::new();
        for inner in block.ops(ir) {
            let mut used = List::new();
            for operand in inner.operands(ir) {
                let (number, is_new) = number(operand);
                used.push(number);
                match operand.constant(ir).zip(operand.defining_op(ir)) {
                    _ if !is_new => {}
                    Some((value, constant)) => {
                        constants.push((number, value));
                        captures.constants.push(constant);
                    }
                    None => captures.arguments.push(operand),
                }
            }
            payload.push(Statement {
                name: inner.name(ir).to_owned(),
                properties: inner.properties(ir).into(),
                attributes: inner.attributes(ir),
                operands: used,
                results: inner.result_values(ir).map(|result| number(result).0).collect(),
            });
        }
        let maps = op.indexing_maps(ir);
        let output_count = op.destinations(ir).len();
        (
            Self { maps, overlaps: overlaps.clone(), output_count, types, operands, constants, payload },
            captures,
        )
    }
}
