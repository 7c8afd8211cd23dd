//! Dynamic sizes as formulas in symbols.
//!
//! ```mlir
//! %n = tensor.dim %x, %c0                        // the symbol n
//! %a = tensor.empty(%n) : tensor<?x16x8xf32>     // 512 × n bytes
//! %b = tensor.collapse_shape %a [[0, 1], [2]]    // its first size is 16 × n
//! ```
//!
//! A size is followed back through the ops that hand it on, add and multiply. Wherever that ends, or takes too long, there
//! is a symbol, which stands for that very quantity. So a formula is always right, and equal formulas are equal numbers.

mod derivation;
mod formula;
mod queries;

use foldhash::HashMap;
use irdl_dialects::{affine, arith};
use irdl_ir::prelude::*;

pub(crate) use self::derivation::Quantity;
pub(super) use self::derivation::shape_of;
use self::derivation::{Derivation, Tracer};
pub(super) use self::formula::USUAL_SIZE;
pub(crate) use self::formula::{Formula, Greatest};
pub(super) use self::queries::{
    add, answer_size_queries, dynamic_sizes_of, measure, multiply, size_of, sizes_of,
};
use super::profile::element_bytes;

/// Makes formulas, and numbers their symbols.
#[derive(Default)]
pub(crate) struct Sizes {
    symbols: Vec<Symbol>,
    numbers: HashMap<Quantity, usize>,
    /// What has been traced, so that asking along a chain of sizes takes one step for each.
    formulas: HashMap<Quantity, Formula>,
}

struct Symbol {
    meaning: Quantity,
    /// What it is taken to be where a choice needs a number.
    usual: u64,
    /// Whether it is a size, or a part of a sum of products of sizes. Any other index may be negative or huge.
    is_count: bool,
}

impl Sizes {
    /// What a symbol stands for.
    pub fn meaning(&self, symbol: usize) -> Quantity {
        self.symbols[symbol].meaning
    }

    /// The formula that is just `quantity`, whatever else is known of it.
    pub fn symbol(&mut self, quantity: Quantity) -> Formula {
        let is_count = matches!(quantity, Quantity::Size(..));
        self.introduce(Symbol { meaning: quantity, usual: USUAL_SIZE, is_count })
    }

    fn introduce(&mut self, symbol: Symbol) -> Formula {
        Formula::symbol(*self.numbers.entry(symbol.meaning).or_insert_with(|| {
            self.symbols.push(symbol);
            self.symbols.len() - 1
        }))
    }

    /// The value of `formula` for usual sizes.
    pub fn estimate(&self, formula: &Formula) -> u64 {
        formula.value(|symbol| self.symbols[symbol].usual)
    }

    /// Whether `formula` only adds and multiplies sizes and their parts, so that no term of it is negative.
    pub fn is_count(&self, formula: &Formula) -> bool {
        Formula::default().is_at_most(formula)
            && formula.symbols().all(|symbol| self.symbols[symbol].is_count)
    }

    pub fn number(&mut self, ir: &Ir, number: impl Into<Mixed>) -> Formula {
        self.trace(&mut Tracer::new(ir), Quantity::Number(number.into()))
    }

    /// The size of a dimension of a ranked tensor or memref.
    pub fn size(&mut self, ir: &Ir, shaped: Value, dimension: usize) -> Formula {
        self.trace(&mut Tracer::new(ir), Quantity::Size(shaped, dimension))
    }

    /// The size of each dimension.
    pub fn shape(&mut self, ir: &Ir, shaped: Value) -> Vec<Formula> {
        (0..shape_of(ir, shaped).len()).map(|dimension| self.size(ir, shaped, dimension)).collect()
    }

    /// The dynamic sizes alone, which together with the type tell the shape.
    pub fn dynamic_shape(&mut self, ir: &Ir, shaped: Value) -> Vec<Formula> {
        let dynamic = shape_of(ir, shaped).iter().enumerate().filter(|&(_, &size)| size == DYNAMIC);
        dynamic.map(|(dimension, _)| self.size(ir, shaped, dimension)).collect()
    }

    /// The bytes that all elements of a ranked tensor or memref take.
    pub fn bytes(&mut self, ir: &Ir, shaped: Value) -> Option<Formula> {
        let ty = shaped.ty(ir).cast::<ShapedType>(ir).filter(|ty| ty.rank(ir).is_some())?;
        product(element_bytes(ir, ty.element_type(ir))?, &self.shape(ir, shaped))
    }

    /// What a report calls a symbol, if it can be written in terms of a function's arguments.
    pub fn name(&mut self, ir: &Ir, symbol: usize) -> Option<String> {
        self.name_within(ir, symbol, &mut 32)
    }

    /// Writes `formula`, if all its symbols have names.
    #[cfg(feature = "explain")]
    pub fn display(&mut self, ir: &Ir, formula: &Formula) -> Option<String> {
        self.display_within(ir, formula, &mut 32)
    }

    fn display_within(&mut self, ir: &Ir, formula: &Formula, steps: &mut usize) -> Option<String> {
        let named = |symbol: usize| Some((symbol, self.name_within(ir, symbol, steps)?));
        let names: HashMap<usize, String> = formula.symbols().map(named).collect::<Option<_>>()?;
        Some(formula.display(|symbol| names[&symbol].clone()))
    }

    fn name_within(&mut self, ir: &Ir, symbol: usize, steps: &mut usize) -> Option<String> {
        *steps = steps.checked_sub(1)?;
        let argument =
            |value: Value| is_function_argument(ir, value).then(|| format!("%arg{}", value.index(ir)));
        let value = match self.meaning(symbol) {
            Quantity::Size(shaped, dimension) => {
                return Some(format!("dim({}, {dimension})", argument(shaped)?));
            }
            Quantity::Number(Mixed::Static(number)) => return Some(number.to_string()),
            Quantity::Number(Mixed::Dynamic(value)) => value,
        };
        let Some(op) = value.defining_op(ir) else { return argument(value) };
        let function = if op.is::<arith::MaxSIOp>(ir) || op.is::<arith::MaxUIOp>(ir) {
            "max"
        } else if op.is::<arith::DivUIOp>(ir) {
            "floordiv"
        } else if op.is::<arith::RemUIOp>(ir) {
            "mod"
        } else {
            return None;
        };
        let operand = |operand: Value| {
            let formula = self.number(ir, operand);
            self.display_within(ir, &formula, steps)
        };
        let operands: Vec<String> = op.operands(ir).map(operand).collect::<Option<_>>()?;
        Some(format!("{function}({})", operands.join(", ")))
    }

    fn trace(&mut self, tracer: &mut Tracer<'_>, quantity: Quantity) -> Formula {
        let origin = tracer.origin(quantity);
        if let Some(known) = self.formulas.get(&origin) {
            return known.clone();
        }
        let formula = match origin {
            Quantity::Number(Mixed::Static(number)) => Some(Formula::number(number)),
            _ if !tracer.step() => None,
            Quantity::Number(Mixed::Dynamic(value)) => self.computed(tracer, value),
            Quantity::Size(shaped, dimension) => self.derived(tracer, shaped, dimension),
        };
        let formula = formula.filter(Formula::is_small).unwrap_or_else(|| self.symbol(origin));
        self.formulas.insert(origin, formula.clone());
        formula
    }

    fn derived(&mut self, tracer: &mut Tracer<'_>, shaped: Value, dimension: usize) -> Option<Formula> {
        match tracer.derive(shaped, dimension)? {
            Derivation::Same(same) => Some(self.trace(tracer, same)),
            Derivation::Sum(parts) => Some(
                parts.into_iter().fold(Formula::default(), |sum, part| sum.plus(&self.trace(tracer, part))),
            ),
            Derivation::Product(parts) => {
                product(1, &parts.into_iter().map(|part| self.trace(tracer, part)).collect::<Vec<_>>())
            }
        }
    }

    fn computed(&mut self, tracer: &mut Tracer<'_>, value: Value) -> Option<Formula> {
        let ir = tracer.ir;
        let op = value.defining_op(ir)?;
        let mut of = |operand: Value| self.trace(tracer, Quantity::Number(operand.into()));
        if let Some(add) = op.cast::<arith::AddIOp>(ir) {
            Some(of(add.lhs(ir)).plus(&of(add.rhs(ir))))
        } else if let Some(subtract) = op.cast::<arith::SubIOp>(ir) {
            Some(of(subtract.lhs(ir)).minus(&of(subtract.rhs(ir))))
        } else if let Some(multiply) = op.cast::<arith::MulIOp>(ir) {
            Some(of(multiply.lhs(ir)).times(&of(multiply.rhs(ir))))
        } else if let Some(divide) = op.cast::<arith::DivSIOp>(ir) {
            of(divide.lhs(ir)).divided_by(divide.rhs(ir).constant_integer(ir)?.into())
        } else if let Some(divide) = op.cast::<arith::DivUIOp>(ir) {
            let divisor = positive_constant(ir, divide.rhs(ir))?;
            let dividend = of(divide.lhs(ir));
            let exact = dividend.divided_by(divisor.into());
            Some(exact.unwrap_or_else(|| self.part_of(&dividend, value, |usual| usual / divisor)))
        } else if let Some(remainder) = op.cast::<arith::RemUIOp>(ir) {
            let divisor = positive_constant(ir, remainder.rhs(ir))?;
            let dividend = of(remainder.lhs(ir));
            Some(self.part_of(&dividend, value, |usual| usual % divisor))
        } else {
            let apply = op.cast::<affine::ApplyOp>(ir)?;
            let map = apply.map(ir);
            let expr = *map.results(ir).first().filter(|expr| expr.size(ir) <= 32)?;
            let operands: Vec<Formula> = apply.map_operands(ir).into_iter().map(of).collect();
            let (dims, symbols) = operands.split_at(map.dim_count(ir));
            applied(ir, expr, dims, symbols)
        }
    }

    /// The symbol for `part`, which `compute` gives from `whole`, and is not larger.
    fn part_of(&mut self, whole: &Formula, part: Value, compute: impl FnOnce(u64) -> u64) -> Formula {
        let usual = compute(self.estimate(whole));
        self.introduce(Symbol {
            meaning: Quantity::Number(part.into()),
            usual,
            is_count: self.is_count(whole),
        })
    }
}

fn positive_constant(ir: &Ir, value: Value) -> Option<u64> {
    u64::try_from(value.constant_integer(ir)?).ok().filter(|&number| number > 0)
}

pub(super) fn is_function_argument(ir: &Ir, value: Value) -> bool {
    let holder = value.block(ir).filter(|block| block.is_entry(ir)).and_then(|block| block.parent(ir));
    value.defining_op(ir).is_none() && holder.is_some_and(|holder| holder.is::<AnyFunctionLike>(ir))
}

/// The product of a number and some small formulas, if it is small too.
fn product(number: u64, factors: &[Formula]) -> Option<Formula> {
    factors
        .iter()
        .try_fold(Formula::number(number), |product, it| Some(product.times(it)).filter(Formula::is_small))
}

fn applied(cx: &Context, expr: AffineExpr, dims: &[Formula], symbols: &[Formula]) -> Option<Formula> {
    let of = |expr| applied(cx, expr, dims, symbols);
    let formula = match expr.kind(cx) {
        AffineExprKind::Dim(position) => dims[position].clone(),
        AffineExprKind::Symbol(position) => symbols[position].clone(),
        AffineExprKind::Constant(number) => Formula::number(number),
        AffineExprKind::Add(left, right) => of(left)?.plus(&of(right)?),
        AffineExprKind::Mul(left, right) => of(left)?.times(&of(right)?),
        AffineExprKind::FloorDiv(left, right) | AffineExprKind::CeilDiv(left, right) => {
            of(left)?.divided_by(right.as_constant(cx)?.into())?
        }
        AffineExprKind::Mod(..) => return None,
    };
    Some(formula).filter(Formula::is_small)
}
