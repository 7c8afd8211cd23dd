//! From IRDL to the descriptions that a context loads.

use std::collections::HashMap;
use std::sync::Arc;

use irdl_ir::prelude::*;
use irdl_ir::runtime::{Condition, ConstraintId, Constraints, DialectSpec, MemberSpec, OpSpec};
use irdl_ir::{Multiplicity, ParseOptions, SourceId};

use super::constraint::referenced_name;
use super::*;

/// Reads, verifies and describes the dialects of an IRDL file, for [`Context::load_dialect`]. The context of `ir` must
/// have the `irdl` dialect.
pub fn read_source(ir: &mut Ir, source: SourceId) -> Result<Vec<DialectSpec>, Diagnostic> {
    // A constant may be of a dialect that this very file defines.
    let mut options = ParseOptions::default();
    options.allow_unregistered = true;
    let module = ir.parse_source(source, &options)?;
    module.verify_all(ir)?;
    if let Some(op) = module.walk::<CPredOp>(ir).next() {
        return Err(op
            .error(ir, "is C++, which cannot be run here")
            .help("`irdl-import` turns the file into Rust"));
    }
    let dialects = read(ir, module.into())?;
    if dialects.is_empty() {
        return Err(Diagnostic::error("the file has no `irdl.dialect`").at(Location::in_source(source, 0)));
    }
    Ok(dialects)
}

/// Describes each `irdl.dialect` in `root`, which is verified. An `irdl.c_pred` becomes a predicate that accepts all.
pub fn read(ir: &Ir, root: Op) -> Result<Vec<DialectSpec>, Diagnostic> {
    let mut symbols = Symbols::new();
    let mut dialects = Vec::new();
    for op in root.walk::<DialectOp>(ir) {
        let mut dialect = DialectSpec::new(&op.sym_name(ir).as_str(ir));
        dialect.location = op.location(ir);
        for op in op.body(ir).ops(ir) {
            let Some(member) = op.cast::<MemberOp>(ir) else {
                return Err(op.error(ir, "defines no op, type or attribute"));
            };
            let reader = Reader::new(member, ir, &mut symbols)?;
            if op.is::<OperationOp>(ir) {
                dialect.ops.push(reader.op()?);
            } else if op.is::<TypeOp>(ir) {
                dialect.types.push(reader.type_or_attribute()?);
            } else {
                dialect.attributes.push(reader.type_or_attribute()?);
            }
        }
        dialects.push(dialect);
    }
    Ok(dialects)
}

struct Reader<'a> {
    ir: &'a Ir,
    member: MemberOp,
    constraints: Constraints,
    ids: HashMap<Value, ConstraintId>,
}

impl<'a> Reader<'a> {
    /// Reads the member's constraints. Each is a variable, named by its position as the printer would name it.
    fn new(member: MemberOp, ir: &'a Ir, symbols: &mut Symbols) -> Result<Self, Diagnostic> {
        let mut reader = Self { ir, member, constraints: Constraints::default(), ids: HashMap::new() };
        let mut position = 0;
        for op in member.body(ir).ops(ir) {
            if !op.is_registered(ir) || op.dialect(ir) != "irdl" {
                return Err(op.error(ir, "is not an op of IRDL"));
            }
            if let Some(condition) = reader.condition(op, symbols)? {
                // A constant has one value anyway, and a message is clearer without its name.
                let id = match condition {
                    Condition::Is(_) => reader.constraints.add(condition),
                    _ => reader.constraints.variable(&format!("%{position}"), condition),
                };
                reader.ids.extend(op.result_values(ir).map(|output| (output, id)));
            }
            position += op.result_count(ir);
        }
        Ok(reader)
    }

    fn ids(&self, user: Op, values: &[Value]) -> Result<Vec<ConstraintId>, Diagnostic> {
        let ids: Option<_> = values.iter().map(|value| self.ids.get(value).copied()).collect();
        ids.ok_or_else(|| {
            user.error(self.ir, "uses a constraint that is not stated before it in the same definition")
        })
    }

    fn condition(&self, op: Op, symbols: &mut Symbols) -> Result<Option<Condition>, Diagnostic> {
        let ir = self.ir;
        let condition = if op.is::<AnyOp>(ir) {
            Condition::Any
        } else if let Some(is) = op.cast::<IsOp>(ir) {
            Condition::Is(is.expected(ir).to_text(ir))
        } else if let Some(any_of) = op.cast::<AnyOfOp>(ir) {
            Condition::AnyOf(self.ids(op, &any_of.args(ir))?)
        } else if let Some(all_of) = op.cast::<AllOfOp>(ir) {
            Condition::AllOf(self.ids(op, &all_of.args(ir))?)
        } else if let Some(base) = op.cast::<BaseOp>(ir) {
            Condition::Base(match base.base_ref(ir) {
                Some(reference) => referenced_name(op, reference, ir, symbols)?,
                None => base.base_name(ir).unwrap_or_default(),
            })
        } else if let Some(parametric) = op.cast::<ParametricOp>(ir) {
            let name = referenced_name(op, parametric.base_type(ir), ir, symbols)?;
            Condition::Parametric(name, self.ids(op, &parametric.args(ir))?)
        } else if let Some(predicate) = op.cast::<CPredOp>(ir) {
            Condition::Predicate(predicate.pred(ir), Arc::new(|_, _| true))
        } else {
            return Ok(None);
        };
        Ok(Some(condition))
    }

    fn child<V: OpView>(&self) -> Option<V> {
        self.member.body(self.ir).ops(self.ir).find_map(|op| op.cast(self.ir))
    }

    fn type_or_attribute(self) -> Result<MemberSpec, Diagnostic> {
        let ir = self.ir;
        let mut spec = MemberSpec::new(&self.member.sym_name(ir).as_str(ir));
        spec.location = self.member.location(ir);
        if let Some(list) = self.child::<ParametersOp>() {
            for (name, id) in list.names(ir).iter().zip(self.ids(list.into(), &list.args(ir))?) {
                spec.parameter(name, id);
            }
        }
        spec.constraints = self.constraints;
        Ok(spec)
    }

    fn op(self) -> Result<OpSpec, Diagnostic> {
        let ir = self.ir;
        let mut spec = OpSpec::new(&self.member.sym_name(ir).as_str(ir));
        spec.location = self.member.location(ir);
        spec.spells_properties_as_attributes = true;
        for list in self.member.body(ir).ops(ir).filter_map(|op| op.cast::<ValuesOp>(ir)) {
            let add = if list.is::<OperandsOp>(ir) { OpSpec::operand } else { OpSpec::result };
            let fields = list.names(ir).into_iter().zip(list.variadicity(ir).value(ir));
            for ((name, variadicity), id) in fields.zip(self.ids(list.into(), &list.args(ir))?) {
                let multiplicity = match variadicity {
                    Variadicity::Single => Multiplicity::One,
                    Variadicity::Optional => Multiplicity::Optional,
                    Variadicity::Variadic => Multiplicity::Variadic,
                };
                add(&mut spec, &name, multiplicity, id);
            }
        }
        if let Some(list) = self.child::<AttributesOp>() {
            let ids = self.ids(list.into(), &list.attribute_values(ir))?;
            for (name, id) in list.attribute_value_names(ir).iter().zip(ids) {
                spec.property(name, Multiplicity::One, id);
            }
        }
        if let Some(list) = self.child::<RegionsOp>() {
            for (name, value) in list.names(ir).iter().zip(list.args(ir)) {
                let Some(region) = value.defined_by::<RegionOp>(ir) else {
                    return Err(list.error(ir, format!("needs an `irdl.region` for `{name}`")));
                };
                let ids = self.ids(region.into(), &region.entry_block_args(ir))?;
                let arguments = region.constrained_arguments(ir).then_some(ids);
                spec.region(name, arguments, region.number_of_blocks(ir).map(|count| count as usize));
            }
        }
        spec.constraints = self.constraints;
        Ok(spec)
    }
}
