//! How a running op reads its operands and symbols, and gives its results.

use super::data::{Array, Datum, Scalar, View};
use super::{Executed, Machine};
use crate::context::{DYNAMIC, Diagnostic, ShapedType, StringAttr, SymbolRefAttr, Type};
use crate::storage::{Op, Value};
use crate::support::List;

impl Machine<'_> {
    /// What a value holds.
    #[inline]
    pub fn get(&self, value: Value) -> &Datum {
        self.frame.get(value.0.slot() as usize).unwrap_or(const { &Datum::Unset })
    }

    /// What an operand holds. At its last use an array is moved out, so that writing to it copies nothing. A
    /// tensor that shares a buffer gives what that holds now.
    pub fn take(&mut self, operand: Value) -> Datum {
        let Some(datum) = self.frame.get_mut(operand.0.slot() as usize) else { return Datum::Unset };
        if let Datum::SharedTensor(view) = datum {
            let view = view.clone();
            // If the buffer cannot be read, the op that needs the elements reports it.
            return self.snapshot(&view).map_or(Datum::SharedTensor(view), Datum::Array);
        }
        let is_array = matches!(datum, Datum::Array(_));
        if is_array && self.op.is_some_and(|op| self.planner.may_take(op, operand)) {
            std::mem::take(datum)
        } else {
            datum.clone()
        }
    }

    /// [`Machine::take`] for each operand.
    pub fn take_all(&mut self, operands: &[Value]) -> List<Datum> {
        operands.iter().map(|&operand| self.take(operand)).collect()
    }

    /// Moves out what a value holds.
    pub fn remove(&mut self, value: Value) -> Datum {
        self.frame.get_mut(value.0.slot() as usize).map(std::mem::take).unwrap_or_default()
    }

    /// Sets what a value holds.
    #[inline]
    pub fn set(&mut self, value: Value, datum: impl Into<Datum>) {
        let slot = value.0.slot() as usize;
        if slot >= self.frame.len() {
            self.frame.resize(slot + 8, Datum::Unset);
        }
        self.frame[slot] = datum.into();
    }

    /// Sets the running op's one result.
    #[inline]
    pub fn give(&mut self, datum: impl Into<Datum>) -> Executed {
        if let Some(result) = self.op.and_then(|op| op.result_values(self.ir).next()) {
            self.set(result, datum);
        }
        Ok(())
    }

    /// Sets the running op's results.
    pub fn give_all(&mut self, data: List<Datum>) -> Executed {
        let ir = self.ir;
        let results = self.op.into_iter().flat_map(|op| op.result_values(ir));
        results.zip(data).for_each(|(result, datum)| self.set(result, datum));
        Ok(())
    }

    #[cold]
    fn mismatch(&self, value: Value, expected: &str) -> Diagnostic {
        // Poison of any type is held as an undefined number.
        if let Datum::Scalar(scalar) = self.get(value)
            && let Some(origin) = scalar.origin
        {
            return self.origins.error(origin, "uses", "");
        }
        Diagnostic::error(format!(
            "needs {expected}, which its operand of type {} does not hold",
            value.ty(self.ir).display(self.ir)
        ))
    }

    /// A number, which may be undefined.
    #[inline]
    pub fn scalar(&self, value: Value) -> Executed<Scalar> {
        match self.get(value) {
            Datum::Scalar(scalar) => Ok(scalar.clone()),
            _ => Err(self.mismatch(value, "a number")),
        }
    }

    /// The signed reading of an integer or an index, which must be defined.
    #[inline]
    pub fn integer(&self, value: Value) -> Executed<i64> {
        match self.get(value) {
            Datum::Scalar(scalar) => self.integer_of(scalar, value.ty(self.ir)),
            _ => Err(self.mismatch(value, "an integer")),
        }
    }

    /// The signed reading of a number of type `ty`, which must be defined and fit 64 bits.
    #[inline]
    pub fn integer_of(&self, scalar: &Scalar, ty: Type) -> Executed<i64> {
        self.check_scalar(scalar, "has an index, size or bound that is")?;
        let width = if ty.is_index() { 64 } else { ty.bit_width(self.ir).unwrap_or(64) };
        if width <= 64 { Ok(scalar.signed(width)) } else { self.wide_integer(scalar, width) }
    }

    #[cold]
    fn wide_integer(&self, scalar: &Scalar, width: u32) -> Executed<i64> {
        let low = scalar.signed(width);
        if Scalar::from_integer(width, low) != *scalar {
            return Err(self.inconclusive("has an index, size or bound that does not fit 64 bits"));
        }
        Ok(low)
    }

    /// [`Machine::integer`] for each value.
    #[inline]
    pub fn integers(&self, values: &[Value]) -> Executed<List<i64>> {
        let mut integers = List::new();
        for &value in values {
            integers.push(self.integer(value)?);
        }
        Ok(integers)
    }

    /// The elements of an array of integers, which must be defined.
    pub fn integers_of(&self, array: &Array) -> Executed<Vec<i64>> {
        array.elements().map(|element| self.integer_of(&element, array.element_type())).collect()
    }

    /// `statics`, with the next of `values` in place of each that is [`DYNAMIC`].
    pub fn mixed(&self, statics: &[i64], values: &[Value]) -> Executed<List<i64>> {
        let mut numbers = List::from(statics);
        let gaps = numbers.iter_mut().filter(|number| **number == DYNAMIC);
        for (gap, value) in gaps.zip(self.integers(values)?) {
            *gap = value;
        }
        Ok(numbers)
    }

    /// An `i1`, which must be defined.
    #[inline]
    pub fn condition(&self, value: Value) -> Executed<bool> {
        let scalar = self.scalar(value)?;
        self.check_scalar(&scalar, "branches on")?;
        Ok(scalar.word() != 0)
    }

    /// A tensor or a vector, through [`Machine::take`].
    pub fn array(&mut self, operand: Value) -> Executed<Array> {
        match self.take(operand) {
            Datum::Array(array) => Ok(array),
            Datum::SharedTensor(view) => self.snapshot(&view),
            _ => Err(self.mismatch(operand, "a tensor or a vector")),
        }
    }

    /// A memref, or else the view of a tensor or a vector, through [`Machine::take`]. Writing to the latter
    /// changes no value; [`Machine::snapshot`] makes an array of it again.
    #[inline]
    pub fn view(&mut self, operand: Value) -> Executed<View> {
        match self.get(operand) {
            Datum::View(view) => Ok(view.clone()),
            Datum::Array(_) | Datum::SharedTensor(_) => self.array(operand).map(View::from),
            _ => Err(self.mismatch(operand, "a memref")),
        }
    }

    /// As [`Machine::view`], for an op that only reads. It does not copy a tensor that shares a buffer.
    pub fn source_view(&mut self, operand: Value) -> Executed<View> {
        match self.get(operand) {
            Datum::SharedTensor(view) => Ok(view.clone()),
            _ => self.view(operand),
        }
    }

    /// The numbers that a value of type `ty` holds now, if it holds numbers. A scalar has rank 0.
    pub fn contents(&mut self, datum: &Datum, ty: Type) -> Executed<Option<Array>> {
        let array = match datum {
            Datum::Scalar(scalar) => self.splat(self.ir.representation(ty), &[], scalar)?,
            Datum::Array(array) => array.clone(),
            Datum::View(view) | Datum::SharedTensor(view) => self.snapshot(view)?,
            _ => return Ok(None),
        };
        Ok(if array.element.is_handle() { None } else { Some(array) })
    }

    /// The sizes of a memref, a tensor or a vector.
    pub fn shape(&self, value: Value) -> Executed<&[i64]> {
        match self.get(value) {
            Datum::View(view) | Datum::SharedTensor(view) => Ok(view.shape()),
            Datum::Array(array) => Ok(array.shape()),
            _ => Err(self.mismatch(value, "a shape")),
        }
    }

    /// Refuses an array or a memref whose sizes or layout are not what `ty` states.
    pub fn check_type(&self, datum: &Datum, ty: Type) -> Executed {
        let ir = self.ir;
        let stated = ty.cast::<ShapedType>(ir).and_then(|shaped| shaped.shape(ir));
        let has_other_shape =
            |shape| stated.is_some_and(|stated| !crate::context::shapes_compatible(stated, shape));
        let found = match datum {
            Datum::View(view) if ty.cast(ir).is_some_and(|memref| !view.conforms_to(ir, memref)) => {
                let layout = view.layout();
                format!(
                    "the shape {:?}, strides {:?} and offset {}",
                    layout.sizes, layout.strides, layout.offset
                )
            }
            Datum::Array(array) if has_other_shape(array.shape()) => format!("the shape {:?}", array.shape()),
            Datum::SharedTensor(view) if has_other_shape(view.shape()) => {
                format!("the shape {:?}", view.shape())
            }
            _ => return Ok(()),
        };
        Err(Diagnostic::error(format!("states the type {} for something with {found}", ty.display(ir))))
    }

    /// The symbol of this name, as the running op sees it.
    pub fn symbol(&mut self, name: StringAttr) -> Executed<Op> {
        let found = self.op.and_then(|op| self.symbols.lookup(self.ir, op, name));
        found.ok_or_else(|| {
            Diagnostic::error(format!("refers to @{}, which does not exist", name.as_str(self.ir)))
        })
    }

    /// The symbol that the running op means by `reference`.
    pub fn resolve(&mut self, reference: SymbolRefAttr) -> Executed<Op> {
        let found = self.op.and_then(|op| self.symbols.resolve(self.ir, op, reference));
        found.ok_or_else(|| {
            Diagnostic::error(format!("refers to {}, which does not exist", reference.display(self.ir)))
        })
    }

    /// What a global holds. `initialise` runs at the first access, as if it were the global's execution.
    pub fn global(
        &mut self,
        global: Op,
        initialise: impl FnOnce(&mut Self) -> Executed<Datum>,
    ) -> Executed<&mut Datum> {
        if !self.globals.contains_key(&global) {
            let user = self.op.replace(global);
            let datum = initialise(self);
            self.op = user;
            self.globals.insert(global, datum?);
        }
        Ok(self.globals.entry(global).or_default())
    }
}
