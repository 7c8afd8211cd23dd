//! The functions and the constants that lowered code refers to.
//!
//! Functions are converted in parallel, and none may change the module meanwhile. So a lowering only notes what it needs,
//! and the symbols are added in the end, in the order of the functions.

use std::hash::{DefaultHasher, Hash, Hasher};

use foldhash::{HashMap, HashSet};
use irdl_dialects::llvm::{self, ArrayType, FuncType, Linkage};
use irdl_ir::prelude::*;

use super::LlvmBuilder;

/// A symbol that lowered code needs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Need {
    /// A function that is defined elsewhere, or in `support.mlir`.
    Function(FuncType),
    /// A global that holds this value, and has this type.
    Constant(Attribute, Type),
}

/// The symbols that are needed, each with the symbol table that must have it and the first place that needs it.
#[derive(Default)]
pub(super) struct Needs {
    list: Vec<(Option<Op>, StringAttr, Need, Location)>,
    seen: HashSet<(Option<Op>, StringAttr, Need)>,
}

impl LlvmBuilder<'_, '_> {
    fn need(&mut self, name: &str, need: Need) -> StringAttr {
        let name = StringAttr::new(self, name);
        let parent = self.insertion_point().block(self).and_then(|block| block.parent(self));
        let table =
            std::iter::successors(parent, |op| op.parent(self)).find(|op| op.has_trait::<SymbolTable>(self));
        let location = self.location();
        if self.needs.seen.insert((table, name, need)) {
            self.needs.list.push((table, name, need, location));
        }
        name
    }

    /// Calls the C function `name`, which returns nothing, and declares it if the module does not.
    pub fn call(&mut self, name: &str, arguments: &[Value]) {
        self.call_declared(name, arguments, None);
    }

    /// As [`Self::call`], for a function that returns a `result`.
    pub fn call_for(&mut self, result: Type, name: &str, arguments: &[Value]) -> Value {
        self.call_declared(name, arguments, Some(result)).expect("the call was given a result")
    }

    fn call_declared(&mut self, name: &str, arguments: &[Value], result: Option<Type>) -> Option<Value> {
        let inputs: List<Type> = arguments.iter().map(|argument| argument.ty(self)).collect();
        let name = self.need(name, Need::Function(FuncType::of(self, &inputs, result)));
        llvm::CallOp::create(self, name, arguments, result).result(self)
    }

    /// The address of `text`, which gets a zero byte at its end.
    pub fn c_string(&mut self, text: &[u8]) -> Value {
        let bytes = [text, &[0]].concat();
        let ty = ArrayType::new(self, bytes.len() as i64, Type::I8);
        self.constant_address(&bytes, *StringAttr::from_bytes(self, &bytes), *ty)
    }

    /// The address of a constant list of integers of type `element`.
    pub(super) fn table(&mut self, element: Type, numbers: &[i64]) -> Value {
        let length = numbers.len() as i64;
        let value =
            DenseElementsAttr::from_integers(self, RankedTensorType::new(self, &[length], element), numbers);
        self.constant_address((self.width(element), numbers), *value, *ArrayType::new(self, length, element))
    }

    /// The name comes from the contents, so that equal constants are one.
    fn constant_address(&mut self, contents: impl Hash, value: Attribute, ty: Type) -> Value {
        let mut hasher = DefaultHasher::new();
        contents.hash(&mut hasher);
        let name = self.need(&format!("irdl.constant.{:016x}", hasher.finish()), Need::Constant(value, ty));
        let pointer = self.pointer_type();
        llvm::AddressOfOp::builder(name).build_as(self, pointer).res(self)
    }
}

/// Adds the symbols that are needed, and that are not there yet.
pub(super) fn declare(rewriter: &mut Rewriter<'_>, root: Op, all: Vec<Needs>) -> Verified {
    let mut declarer = Declarer::default();
    let outcome =
        all.into_iter().flat_map(|needs| needs.list).try_for_each(|(table, name, need, location)| {
            let Some(table) = table.filter(|&table| root.contains(rewriter, table)) else {
                let error = Diagnostic::error(format!(
                    "lowering this needs @{} in the module",
                    name.as_str(rewriter)
                ));
                return Err(error.at(location).help("run the pass on the whole module"));
            };
            declarer.declare(rewriter, table, name, need).map_err(|error| error.or_at(location))
        });
    if let Some(support) = declarer.support {
        rewriter.erase_op(support);
    }
    outcome
}

#[derive(Default)]
struct Declarer {
    /// The symbols of each table, and where new ones go.
    tables: HashMap<Op, (HashMap<StringAttr, Op>, InsertionPoint)>,
    /// `support.mlir`, once it has been read.
    support: Option<Op>,
}

impl Declarer {
    fn declare(&mut self, rewriter: &mut Rewriter<'_>, table: Op, name: StringAttr, need: Need) -> Verified {
        let (symbols, start) = self.tables.entry(table).or_insert_with(|| {
            let block = table.regions(rewriter)[0].entry(rewriter).expect("a symbol table has a block");
            let named = block.ops(rewriter).filter_map(|op| Some((op.symbol_name(rewriter)?, op)));
            (named.collect(), InsertionPoint::start(rewriter, block))
        });
        if let Some(&existing) = symbols.get(&name) {
            return verify_same(rewriter, existing, name, need);
        }
        rewriter.set_insertion_point(*start);
        rewriter.set_location(table.location(rewriter));
        let created = match need {
            Need::Constant(value, ty) => *llvm::GlobalOp::builder(ty, name, Linkage::Private, 0)
                .constant(true)
                .value(value)
                .build(rewriter),
            Need::Function(ty) => match support_function(&mut self.support, rewriter, name)? {
                Some(function) => rewriter.clone_op(function, &mut Mapping::new()),
                None => *llvm::FuncOp::builder(name, ty).build(rewriter),
            },
        };
        symbols.insert(name, created);
        for call in created.walk::<llvm::CallOp>(rewriter).collect::<Vec<_>>() {
            let callee = call.callee(rewriter).expect("a support function calls only by name");
            self.declare(rewriter, table, callee, Need::Function(call.callee_type(rewriter)))?;
        }
        Ok(())
    }
}

fn support_function(
    support: &mut Option<Op>,
    rewriter: &mut Rewriter<'_>,
    name: StringAttr,
) -> Result<Option<llvm::FuncOp>, Diagnostic> {
    if !name.as_str(rewriter).starts_with("irdl.") {
        return Ok(None);
    }
    let module = match *support {
        Some(module) => module,
        None => *support.insert(*rewriter.parse_detached("<irdl support>", include_str!("support.mlir"))?),
    };
    Ok(module.walk::<llvm::FuncOp>(rewriter).find(|function| function.sym_name(rewriter) == name))
}

fn verify_same(ir: &Ir, existing: Op, name: StringAttr, need: Need) -> Verified {
    let is_same = match need {
        Need::Function(ty) => existing.cast::<llvm::FuncOp>(ir).is_some_and(|it| it.function_type(ir) == ty),
        Need::Constant(value, _) => {
            existing.cast::<llvm::GlobalOp>(ir).is_some_and(|it| it.value(ir) == Some(value))
        }
    };
    if is_same {
        return Ok(());
    }
    let name = name.as_str(ir);
    Err(Diagnostic::error(format!("lowering this needs the library's @{name}, but the module has another"))
        .note(existing.location(ir), "it is here")
        .help("rename that symbol"))
}
