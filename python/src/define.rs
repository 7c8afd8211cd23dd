//! Loading a dialect that `irdl.define` describes, and calling its verifiers and folds.

use irdl_ir::constraints::Term;
use irdl_ir::runtime::{self, Condition, ConstraintId, Constraints, DialectSpec, MemberSpec, OpSpec};
use irdl_ir::{
    Attribute, Diagnostic, Folded, Handle, Ir, List, Multiplicity, Op, OpState, Type, Value, Verified, traits,
};
use pyo3::exceptions::{PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::lending::show;
use crate::store::{Id, Object, Store};
use crate::tracked::lock;

/// A constraint: its kind, its text, the positions of its parts, and its name if it is a variable.
type RawConstraint = (String, String, Vec<usize>, Option<String>);

/// A field: its kind, its name, its multiplicity and the position of its constraint.
type RawField = (String, String, String, usize);

/// An op, a type or an attribute.
#[derive(FromPyObject)]
struct RawMember<'py> {
    kind: String,
    name: String,
    documentation: String,
    constraints: Vec<RawConstraint>,
    fields: Vec<RawField>,
    traits: Vec<String>,
    format: Option<String>,
    verify: Option<Object<'py>>,
    fold: Option<Object<'py>>,
}

fn unknown(what: &str) -> PyErr {
    PyValueError::new_err(format!("the definition names `{what}`, which does not exist"))
}

fn id_at(ids: &[ConstraintId], position: usize) -> PyResult<ConstraintId> {
    ids.get(position).copied().ok_or_else(|| unknown("a constraint"))
}

fn add_constraints(raw: &[RawConstraint], constraints: &mut Constraints) -> PyResult<Vec<ConstraintId>> {
    let mut ids = Vec::new();
    for (kind, text, parts, variable) in raw {
        let parts = parts.iter().map(|&part| id_at(&ids, part)).collect::<PyResult<_>>()?;
        let condition = match kind.as_str() {
            "any" => Condition::Any,
            "is" => Condition::Is(text.clone()),
            "base" => Condition::Base(text.clone()),
            "parametric" => Condition::Parametric(text.clone(), parts),
            "any_of" => Condition::AnyOf(parts),
            other => return Err(unknown(other)),
        };
        ids.push(match variable {
            Some(name) => constraints.variable(name, condition),
            None => constraints.add(condition),
        });
    }
    Ok(ids)
}

fn add_trait(op: &mut OpSpec, name: &str) -> PyResult<()> {
    macro_rules! choose {
        ($($trait:ident),*) => {
            match name {
                $(stringify!($trait) => op.with_trait::<traits::$trait>(),)*
                other => return Err(unknown(other)),
            }
        };
    }
    choose!(
        Commutative,
        ConstantLike,
        Elementwise,
        GraphRegions,
        IsolatedFromAbove,
        NoEffects,
        NoTerminator,
        Pure,
        RecursiveEffects,
        Symbol,
        SymbolTable,
        Terminator
    );
    Ok(())
}

/// A function in Python, which is called with the context and an id.
struct Hook {
    /// A weak reference, since the context owns the hook.
    context: Py<PyAny>,
    function: Py<PyAny>,
}

impl Hook {
    fn new(context: &Object<'_>, function: &Object<'_>) -> Self {
        Self { context: context.clone().unbind(), function: function.clone().unbind() }
    }

    fn store<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Store>> {
        Ok(self.context.bind(py).call0()?.getattr("_store")?.cast_into()?)
    }

    /// Runs `action` with the store, and with a function that calls the hook.
    fn call<T>(
        &self,
        action: impl for<'py> FnOnce(&PyRef<'py, Store>, &dyn Fn(Id) -> PyResult<Object<'py>>) -> PyResult<T>,
    ) -> PyResult<T> {
        Python::attach(|py| {
            let context = self.context.bind(py).call0()?;
            let store = self.store(py)?.try_borrow()?;
            action(&store, &|id| self.function.bind(py).call1((&context, id)))
        })
    }

    /// The function returns a complaint, or `None`.
    fn verdict(answer: PyResult<Option<String>>) -> Verified {
        match answer {
            Ok(None) => Ok(()),
            Ok(Some(complaint)) => Err(Diagnostic::error(complaint)),
            Err(raised) => Err(Diagnostic::from_error(raised)),
        }
    }

    fn verify_op(&self, op: Op, ir: &Ir) -> Verified {
        Self::verdict(self.call(|store, call| {
            store.check_not_in_hook()?;
            show(store, ir, || call(store.id(op))?.extract())
        }))
    }

    fn verify_member(&self, term: Term) -> Verified {
        // While an op is created, the store cannot be entered. `irdl.define` checks an inferred type right afterwards.
        let is_creating = Python::attach(|py| self.store(py).is_ok_and(|store| store.try_borrow().is_err()));
        if is_creating {
            return Ok(());
        }
        Self::verdict(self.call(|store, call| {
            let id = match term {
                Term::Type(ty) => store.id(ty),
                other => store.id(other.to_attribute(&store.ir)),
            };
            call(id)?.extract()
        }))
    }

    /// Once a fold has raised an exception, none is called until the job has ended and passed that on.
    fn fold(&self, op: Op, ir: &Ir) -> Option<List<Folded>> {
        let answer = self.call(|store, call| {
            if lock(&store.pending).is_some() {
                return Ok(None);
            }
            let folded = show(store, ir, || {
                let items: Option<Vec<Object<'_>>> = call(store.id(op))?.extract()?;
                items.map(|items| store.folded(op, &items)).transpose()
            });
            Ok(folded.map_err(|raised| *lock(&store.pending) = Some(raised)).ok().flatten())
        });
        answer.ok().flatten()
    }
}

impl Store {
    /// What a fold has returned, once it is checked to suit the op's results.
    fn folded(&self, op: Op, items: &[Object<'_>]) -> PyResult<List<Folded>> {
        let ir: &Ir = &self.ir;
        let wrong =
            |what: &str| PyTypeError::new_err(format!("the fold of '{}' must return {what}", op.name(ir)));
        if items.len() != op.result_count(ir) {
            return Err(wrong("one value or attribute for each result"));
        }
        let check = |(item, result): (&Object<'_>, Value)| {
            if let Ok(constant) = self.get::<Attribute>(item) {
                return Ok(Folded::Constant(constant));
            }
            let value: Value = self.get(item).map_err(|_| wrong("values or attributes, or None"))?;
            let is_inside = value.owner(ir).is_some_and(|owner| owner != op && op.contains(ir, owner));
            if value.ty(ir) != result.ty(ir) || !value.shares_storage(op) || is_inside {
                return Err(wrong("a value of the result's type that the op can see"));
            }
            Ok(Folded::Value(value))
        };
        items.iter().zip(op.result_values(ir)).map(check).collect()
    }
}

impl RawMember<'_> {
    fn is_constant(&self) -> bool {
        self.traits.iter().any(|name| name == "ConstantLike")
    }

    fn op(&self, context: &Object<'_>) -> PyResult<OpSpec> {
        let mut op = OpSpec::new(&self.name);
        op.documentation = self.documentation.clone();
        op.format = self.format.clone();
        let ids = add_constraints(&self.constraints, &mut op.constraints)?;
        for (kind, name, multiplicity, constraint) in &self.fields {
            let constraint = id_at(&ids, *constraint)?;
            let multiplicity = match multiplicity.as_str() {
                "one" => Multiplicity::One,
                "optional" => Multiplicity::Optional,
                _ => Multiplicity::Variadic,
            };
            match kind.as_str() {
                "Operand" => op.operand(name, multiplicity, constraint),
                "Result" => op.result(name, multiplicity, constraint),
                "Prop" => op.property(name, multiplicity, constraint),
                "Region" => op.region(name, None, None),
                other => return Err(unknown(other)),
            };
        }
        self.traits.iter().try_for_each(|name| add_trait(&mut op, name))?;
        if let Some(function) = &self.verify {
            let hook = Hook::new(context, function);
            op.verify(move |op, ir| hook.verify_op(op, ir));
        }
        if self.is_constant() {
            op.fold(|op, ir| Some([Folded::Constant(op.attribute(ir, "value")?)].into()));
        } else if let Some(function) = &self.fold {
            let hook = Hook::new(context, function);
            op.fold(move |op, ir| hook.fold(op, ir));
        }
        Ok(op)
    }

    fn member(&self, context: &Object<'_>) -> PyResult<MemberSpec> {
        let mut member = MemberSpec::new(&self.name);
        member.documentation = self.documentation.clone();
        let ids = add_constraints(&self.constraints, &mut member.constraints)?;
        for (_, name, _, constraint) in &self.fields {
            member.parameter(name, id_at(&ids, *constraint)?);
        }
        if let Some(function) = &self.verify {
            let hook = Hook::new(context, function);
            member.verify(move |term, _| hook.verify_member(term));
        }
        Ok(member)
    }
}

#[pymethods]
impl Store {
    /// `context` is a weak reference to the Python object that holds this store.
    fn load_dialect(
        &mut self,
        name: &str,
        members: Vec<RawMember<'_>>,
        context: &Object<'_>,
    ) -> PyResult<()> {
        let mut dialect = DialectSpec::new(name);
        for member in &members {
            match member.kind.as_str() {
                "op" => dialect.ops.push(member.op(context)?),
                "type" => dialect.types.push(member.member(context)?),
                _ => dialect.attributes.push(member.member(context)?),
            }
        }
        let constant_op =
            members.iter().find(|member| member.is_constant()).map(|op| format!("{name}.{}", op.name));
        dialect.materialize_constant(move |rewriter, constant, ty| {
            let Some(name) = &constant_op else {
                return rewriter.materialize_constant("arith", constant, ty);
            };
            let mut state = OpState::named(rewriter, name);
            state.set_attribute(rewriter, "value", constant);
            state.result_types.push(ty);
            let op = rewriter.create(&state);
            op.result_values(rewriter).next()
        });
        let busy = || PyRuntimeError::new_err("a dialect cannot be loaded while the context is at work");
        let loaded = self.ir.context_mut().ok_or_else(busy)?.load_dialect(dialect);
        loaded.map_err(|error| self.error(&error))?;
        if members.iter().any(|member| member.verify.is_some() || member.fold.is_some()) {
            self.has_python_hooks = true;
            self.ir.set_thread_count(1);
        }
        Ok(())
    }

    /// Makes a loaded type or attribute. The name starts with its sigil.
    fn make_member(&self, name: &str, parameters: Vec<Object<'_>>) -> PyResult<Id> {
        let parameters = self.get_all::<Attribute>(&parameters)?;
        let made = match name.strip_prefix('!') {
            Some(name) => runtime::make_type(&self.ir, name, &parameters).map(|ty| self.id(ty)),
            None => runtime::make_attribute(&self.ir, name.trim_start_matches('#'), &parameters)
                .map(|it| self.id(it)),
        };
        made.map_err(|error| self.error(&error))
    }

    fn member_parameters(&self, member: &Object<'_>) -> PyResult<Vec<Id>> {
        let term = match self.get::<Type>(member) {
            Ok(ty) => Term::Type(ty),
            Err(_) => Term::Attribute(self.get(member)?),
        };
        Ok(self.ids(runtime::parameters(&self.ir, term).unwrap_or_default()))
    }

    /// The attribute that a value stands for, if a constant op defines it.
    fn constant(&self, value: &Object<'_>) -> PyResult<Option<Id>> {
        let value = self.get::<Value>(value)?;
        let is_valid = value.defining_op(&self.ir).is_some_and(|op| op.verify_fields(&self.ir).is_ok());
        Ok(if is_valid { value.constant(&self.ir).map(|constant| self.id(constant)) } else { None })
    }
}
