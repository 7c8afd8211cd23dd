//! Building affine expressions and maps, within the rules and limits that the parser has for their text.

use irdl_ir::{AffineExpr, AffineExprKind, AffineMap, Attribute, Context, limits};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::store::{Id, Object, Store, require};
use crate::tracked::lock;

/// The depth of an expression's tree, and how many dimensions and symbols a map needs to hold it.
#[derive(Clone, Copy)]
pub struct Extent {
    depth: usize,
    dim_count: usize,
    symbol_count: usize,
}

impl Store {
    /// The recursion is bounded, since the operands of every expression are within `AFFINE_DEPTH`.
    fn extent(&self, expr: AffineExpr) -> Extent {
        if let Some(&known) = lock(&self.extents).get(&expr) {
            return known;
        }
        let kind = expr.kind(&self.ir);
        let mut extent = Extent { depth: 1, dim_count: 0, symbol_count: 0 };
        if let AffineExprKind::Dim(position) = kind {
            extent.dim_count = position + 1;
        } else if let AffineExprKind::Symbol(position) = kind {
            extent.symbol_count = position + 1;
        } else if let Some((left, right)) = kind.operands() {
            let left = self.extent(left);
            let right = self.extent(right);
            extent.depth = left.depth.max(right.depth) + 1;
            extent.dim_count = left.dim_count.max(right.dim_count);
            extent.symbol_count = left.symbol_count.max(right.symbol_count);
        }
        lock(&self.extents).insert(expr, extent);
        extent
    }
}

#[pymethods]
impl Store {
    fn affine_dim(&self, position: u16) -> Id {
        self.id(AffineExpr::dim(&self.ir, position.into()))
    }

    fn affine_symbol(&self, position: u16) -> Id {
        self.id(AffineExpr::symbol(&self.ir, position.into()))
    }

    fn affine_constant(&self, value: i64) -> Id {
        self.id(AffineExpr::constant(&self.ir, value))
    }

    /// `operator` is spelled as in the text.
    fn affine_binary(&self, left: &Object<'_>, operator: &str, right: &Object<'_>) -> PyResult<Id> {
        let left: AffineExpr = self.get(left)?;
        let right: AffineExpr = self.get(right)?;
        let cx: &Context = &self.ir;
        let is_affine = match operator {
            "+" => true,
            "*" => left.is_symbolic(cx) || right.is_symbolic(cx),
            _ => right.is_symbolic(cx),
        };
        require(is_affine, "an affine expression cannot multiply two dimensions, or divide by one")?;
        let expr = match operator {
            "+" => left.add(cx, right),
            "*" => left.mul(cx, right),
            "floordiv" => left.floor_div(cx, right),
            "ceildiv" => left.ceil_div(cx, right),
            "mod" => left.modulo(cx, right),
            _ => return Err(PyValueError::new_err(format!("there is no affine operator '{operator}'"))),
        };
        require(expr.size(cx) <= limits::AFFINE_SIZE, "the affine expression is too large")?;
        require(
            self.extent(expr).depth <= limits::AFFINE_DEPTH,
            "the affine expression is nested too deeply",
        )?;
        Ok(self.id(expr))
    }

    /// The name of the Python class, the position or the value, and the operands.
    fn affine_parts(&self, expr: &Object<'_>) -> PyResult<(&'static str, i64, Vec<Id>)> {
        let kind = self.get::<AffineExpr>(expr)?.kind(&self.ir);
        let (class, number) = match kind {
            AffineExprKind::Dim(position) => ("AffineDimExpr", position as i64),
            AffineExprKind::Symbol(position) => ("AffineSymbolExpr", position as i64),
            AffineExprKind::Constant(value) => ("AffineConstantExpr", value),
            AffineExprKind::Add(..) => ("AffineAddExpr", 0),
            AffineExprKind::Mul(..) => ("AffineMulExpr", 0),
            AffineExprKind::FloorDiv(..) => ("AffineFloorDivExpr", 0),
            AffineExprKind::CeilDiv(..) => ("AffineCeilDivExpr", 0),
            AffineExprKind::Mod(..) => ("AffineModExpr", 0),
        };
        Ok((class, number, self.ids(kind.operands().into_iter().flat_map(<[_; 2]>::from))))
    }

    /// How many dimensions and symbols a map needs to hold the expression.
    fn affine_inputs(&self, expr: &Object<'_>) -> PyResult<(usize, usize)> {
        let expr = self.get(expr)?;
        let extent = self.extent(expr);
        Ok((extent.dim_count, extent.symbol_count))
    }

    fn make_affine_map(&self, dims: usize, symbols: usize, results: Vec<Object<'_>>) -> PyResult<Id> {
        let results = self.get_all::<AffineExpr>(&results)?;
        for &result in results.iter() {
            let extent = self.extent(result);
            require(extent.dim_count <= dims, "an expression uses a dimension that the map does not have")?;
            require(
                extent.symbol_count <= symbols,
                "an expression uses a symbol that the map does not have",
            )?;
        }
        Ok(self.id(Attribute::from(AffineMap::new(&self.ir, dims, symbols, &results))))
    }
}
