//! Moves each kernel to a function, and lets all ops that do the same on the same types call one.
//!
//! A network repeats a few kinds of layer many times. Its code is then made and compiled once for each kind, and a back
//! end gets many small functions, which it can compile side by side.

use foldhash::HashMap;
use irdl_dialects::func::{CallOp, FuncOp, ReturnOp};
use irdl_dialects::linalg::AnyStructured;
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
    /// The name, properties, attributes and operands of each op of the payload.
    payload: Vec<(String, List<Option<Attribute>>, DictionaryAttr, List<usize>)>,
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
        let key = (table, fingerprint);
        let mut copy = None;
        if !self.functions.contains_key(&key) {
            let kind = op.name(rewriter).rsplit('.').next().unwrap_or_default();
            let name = self.symbols.unused_name(
                rewriter,
                member,
                &format!("{kind}_kernel_{}", self.functions.len()),
            );
            rewriter.position_before(member);
            rewriter.set_location(op.location(rewriter));
            let (function, inner) = create_function(rewriter, name, op, &captures);
            self.symbols.insert(rewriter, *function);
            copy = Some((name, inner));
        }
        let name = match copy {
            Some((name, _)) => *self.functions.entry(key).or_insert(name),
            None => self.functions[&key],
        };
        rewriter.position_before(op);
        CallOp::builder(name, &captures.arguments).build_as(rewriter, &[]);
        rewriter.erase_op(op);
        copy.map(|(_, inner)| inner)
    }
}

fn create_function(
    rewriter: &mut Rewriter<'_>,
    name: StringAttr,
    op: AnyStructured,
    captures: &Captures,
) -> (FuncOp, AnyStructured) {
    let types: List<Type> = captures.arguments.iter().map(|argument| argument.ty(rewriter)).collect();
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
                types.push(value.ty(ir));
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
            used.extend(inner.result_values(ir).map(|result| number(result).0));
            payload.push((
                inner.name(ir).to_owned(),
                inner.properties(ir).into(),
                inner.attributes(ir),
                used,
            ));
        }
        let maps = op.indexing_maps(ir);
        let output_count = op.destinations(ir).len();
        (
            Self { maps, overlaps: overlaps.clone(), output_count, types, operands, constants, payload },
            captures,
        )
    }
}
