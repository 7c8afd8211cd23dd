//! Taking types and attributes apart, and making those attributes that are too large to go through text.

use irdl_ir::*;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::store::{Id, Object, Store, require};
use crate::tracked::lock;

/// The name of the Python class, and the parts by name.
type Parts<'py> = (&'static str, Bound<'py, PyDict>);

/// Returns the class and the parts of the first view that `$subject` has.
macro_rules! take_apart {
    ($py:ident, $subject:ident, $cx:ident; $($view:ident => $class:literal { $($part:ident: $value:expr),* })*) => {$(
        if let Some($subject) = $subject.cast::<$view>($cx) {
            let _ = $subject;
            let parts = PyDict::new($py);
            $(parts.set_item(stringify!($part), $value.into_bound_py_any($py)?)?;)*
            return Ok(($class, parts));
        }
    )*};
}

impl Store {
    /// Refuses to nest deeper than the parser would, since printing recurses.
    fn nest(&self, parts: &[Attribute], make: impl FnOnce(&Context) -> Attribute) -> PyResult<Id> {
        let mut depths = lock(&self.depths);
        let depth = parts.iter().filter_map(|part| depths.get(part)).max().map_or(1, |depth| depth + 1);
        require(depth < limits::NESTING, "the attribute is nested too deeply")?;
        let attribute = make(&self.ir);
        depths.insert(attribute, depth);
        Ok(self.id(attribute))
    }
}

#[pymethods]
impl Store {
    fn type_parts<'py>(&self, py: Python<'py>, ty: &Object<'_>) -> PyResult<Parts<'py>> {
        let ty: Type = self.get(ty)?;
        let cx: &Context = &self.ir;
        let optional = |attribute: Option<Attribute>| attribute.map(|attribute| self.id(attribute));
        take_apart! { py, ty, cx;
            IntegerType => "IntegerType" { width: ty.width(cx) }
            FloatType => "FloatType" { width: ty.width(cx), name: ty.kind(cx).name() }
            OpaqueType => "OpaqueType" { dialect: ty.dialect(cx).as_str(cx), data: ty.body(cx).as_str(cx) }
            ComplexType => "ComplexType" { element: self.id(ty.element_type(cx)) }
            TupleType => "TupleType" { types: self.ids(ty.types(cx).iter().copied()) }
            FunctionType => "FunctionType" {
                inputs: self.ids(ty.inputs(cx).iter().copied()),
                results: self.ids(ty.results(cx).iter().copied())
            }
            VectorType => "VectorType" {
                element: self.id(ty.element_type(cx)), shape: ty.shape(cx), scalable: ty.scalable_dims(cx)
            }
            RankedTensorType => "RankedTensorType" {
                element: self.id(ty.element_type(cx)), shape: ty.shape(cx), encoding: optional(ty.encoding(cx))
            }
            UnrankedTensorType => "UnrankedTensorType" { element: self.id(ty.element_type(cx)) }
            MemRefType => "MemRefType" {
                element: self.id(ty.element_type(cx)),
                shape: ty.shape(cx),
                layout: optional(ty.layout(cx)),
                space: optional(ty.memory_space(cx)),
                strides: ty.strides_and_offset(cx).map(|(strides, offset)| (strides.to_vec(), offset))
            }
            UnrankedMemRefType => "UnrankedMemRefType" {
                element: self.id(ty.element_type(cx)), space: optional(ty.memory_space(cx))
            }
        }
        let class = match ty {
            Type::INDEX => "IndexType",
            Type::NONE => "NoneType",
            _ => "Type",
        };
        Ok((class, PyDict::new(py)))
    }

    fn attribute_type(&self, attribute: &Object<'_>) -> PyResult<Id> {
        let typed = self.get::<Attribute>(attribute)?.cast::<TypedAttr>(&self.ir);
        Ok(self.id(typed.map_or(Type::NONE, |typed| typed.ty(&self.ir))))
    }

    fn attribute_parts<'py>(&self, py: Python<'py>, attribute: &Object<'_>) -> PyResult<Parts<'py>> {
        let value: Attribute = self.get(attribute)?;
        let cx: &Context = &self.ir;
        let text = |string: &StringAttr| string.as_str(cx).into_owned();
        take_apart! { py, value, cx;
            IntegerAttr => "IntegerAttr" { hexadecimal: value.value(cx).to_str_radix(16) }
            FloatAttr => "FloatAttr" { value: value.as_f64(cx) }
            StringAttr => "StringAttr" { value: PyBytes::new(py, value.as_bytes(cx)) }
            TypeAttr => "TypeAttr" { value: self.id(value.value(cx)) }
            ArrayAttr => "ArrayAttr" { elements: self.ids(value.elements(cx).iter().copied()) }
            DictionaryAttr => "DictAttr" { entries: self.entries(value) }
            SymbolRefAttr => "SymbolRefAttr" {
                path: [value.root(cx)].iter().chain(value.nested(cx)).map(text).collect::<Vec<_>>()
            }
            DenseArrayAttr => "DenseArrayAttr" {
                element: value.element_type(cx).to_text(cx),
                integers: value.integers(cx),
                floats: value.floats(cx).map(|floats| floats.to_vec())
            }
            DenseElementsAttr => "DenseElementsAttr" { splat: value.is_splat(cx) }
            StridedLayoutAttr => "StridedLayoutAttr" { strides: value.strides(cx), offset: value.offset(cx) }
            DenseResourceAttr => "DenseResourceElementsAttr" {}
            OpaqueAttr => "OpaqueAttr" {
                dialect: text(&value.dialect(cx)), data: PyBytes::new(py, value.body(cx).as_bytes(cx))
            }
            IntegerSet => "IntegerSetAttr" {
                dims: value.dim_count(cx),
                symbols: value.symbol_count(cx),
                constraints: value.constraints(cx).iter().map(|it| (self.id(it.expr), it.is_equality)).collect::<Vec<_>>()
            }
            AffineMap => "AffineMapAttr" {
                dims: value.dim_count(cx),
                symbols: value.symbol_count(cx),
                results: self.ids(value.results(cx).iter().copied()),
                permutation: value.is_permutation(cx),
                projected: value.is_projected_permutation(cx, false)
            }
        }
        Ok((if value == Attribute::UNIT { "UnitAttr" } else { "Attribute" }, PyDict::new(py)))
    }

    /// The kind of a location, its file or name, the locations in it, and its first and last line and column.
    fn location_parts(&self, location: &Object<'_>) -> PyResult<(&'static str, String, Vec<Id>, [u32; 4])> {
        let cx: &Context = &self.ir;
        let ids = |parts: &[LocationAttr]| self.ids(parts.iter().copied().map(Attribute::from));
        Ok(match self.location(location)?.to_attribute(cx).kind(cx) {
            LocationKind::File { file, start, end } => {
                ("file", file.as_str(cx).into(), Vec::new(), [start.0, start.1, end.0, end.1])
            }
            LocationKind::Name { name, child } => ("name", name.as_str(cx).into(), ids(&[*child]), [0; 4]),
            LocationKind::CallSite { callee, caller } => {
                ("callsite", String::new(), ids(&[*callee, *caller]), [0; 4])
            }
            LocationKind::Fused { parts, .. } => ("fused", String::new(), ids(parts), [0; 4]),
            _ => ("unknown", String::new(), Vec::new(), [0; 4]),
        })
    }

    fn make_resource(&self, ty: &Object<'_>, name: &str, alignment: u32, bytes: &[u8]) -> PyResult<Id> {
        let ty = self.get::<Type>(ty)?.cast::<ShapedType>(&self.ir);
        let ty = ty.ok_or_else(|| PyValueError::new_err("a resource needs a shaped type"))?;
        require(alignment.is_power_of_two(), "the alignment must be a power of two")?;
        Ok(self.id(Attribute::from(DenseResourceAttr::new(&self.ir, ty, name, alignment, bytes.to_vec()))))
    }

    fn make_opaque_type(&self, dialect: &str, data: &str) -> Id {
        self.id(Type::from(OpaqueType::new(&self.ir, dialect, data)))
    }

    fn make_opaque_attribute(&self, dialect: &str, data: &str, ty: &Object<'_>) -> PyResult<Id> {
        Ok(self.id(Attribute::from(OpaqueAttr::new(&self.ir, dialect, data, self.get::<Type>(ty)?))))
    }

    fn make_array(&self, elements: Vec<Object<'_>>) -> PyResult<Id> {
        let elements = self.get_all(&elements)?;
        self.nest(&elements, |cx| ArrayAttr::new(cx, &elements).into())
    }

    fn make_dictionary(&self, names: Vec<String>, values: Vec<Object<'_>>) -> PyResult<Id> {
        require(names.iter().all(|name| !name.is_empty()), "an attribute needs a name")?;
        let values = self.get_all(&values)?;
        self.nest(&values, |cx| {
            let names = names.iter().map(|name| StringAttr::new(cx, name));
            DictionaryAttr::new(cx, names.zip(values.iter().copied())).into()
        })
    }

    fn make_float(&self, ty: &Object<'_>, value: f64) -> PyResult<Id> {
        let ty: Type = self.get(ty)?;
        require(ty.is_float(&self.ir), "a FloatAttr needs a floating-point type")?;
        Ok(self.id(Attribute::from(FloatAttr::new(&self.ir, ty, value))))
    }

    /// `bytes` are the little-endian elements in row-major order, or the one element of a splat.
    fn make_dense(&self, ty: &Object<'_>, bytes: &[u8]) -> PyResult<Id> {
        let cx: &Context = &self.ir;
        let unsuitable =
            || PyValueError::new_err("expected a static shape of numbers that have 1, 8, 16, 32 or 64 bits");
        let ty = self.get::<Type>(ty)?.cast::<ShapedType>(cx).ok_or_else(unsuitable)?;
        let count = ty.element_count(cx).ok_or_else(unsuitable)?;
        let element = ty.element_type(cx);
        let width = if element.is_index() { 64 } else { element.bit_width(cx).ok_or_else(unsuitable)? };
        if ![1, 8, 16, 32, 64].contains(&width) {
            return Err(unsuitable());
        }
        let size = u64::from(width.div_ceil(8));
        let length = bytes.len() as u64;
        let has_all_elements = count.checked_mul(size) == Some(length);
        let is_splat = count > 0 && length == size;
        require(has_all_elements || is_splat, "the buffer's size does not suit the type")?;
        require(width > 1 || bytes.iter().all(|&byte| byte <= 1), "an i1 must be 0 or 1")?;
        Ok(self.id(Attribute::from(DenseElementsAttr::from_bytes(cx, ty, bytes.to_vec()))))
    }

    fn dense_bytes<'py>(&self, py: Python<'py>, attribute: &Object<'_>) -> PyResult<Bound<'py, PyBytes>> {
        let dense = self.get::<Attribute>(attribute)?.cast::<DenseElementsAttr>(&self.ir);
        let bytes = dense.and_then(|dense| dense.bytes(&self.ir));
        Ok(PyBytes::new(py, bytes.ok_or_else(|| PyValueError::new_err("the elements are not numbers"))?))
    }

    fn dense_element(&self, attribute: &Object<'_>, index: usize) -> PyResult<Id> {
        let cx: &Context = &self.ir;
        let holds = |dense: &DenseElementsAttr| dense.ty(cx).element_count(cx) > Some(index as u64);
        let dense = self.get::<Attribute>(attribute)?.cast::<DenseElementsAttr>(cx).filter(holds);
        let dense =
            dense.ok_or_else(|| pyo3::exceptions::PyIndexError::new_err("element index out of range"))?;
        Ok(self.id(dense.element(cx, index)))
    }
}
