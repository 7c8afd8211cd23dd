//! From the description of a dialect to IRDL.

use std::collections::{HashMap, HashSet};

use irdl_ir::Multiplicity;
use irdl_ir::prelude::*;
use irdl_ir::runtime::{Condition, ConstraintId, Constraints, DialectSpec, FieldSpec, MemberSpec, OpSpec};

use super::*;

/// Builds an `irdl.dialect` at the rewriter's position. What IRDL cannot state is left out, with a remark.
pub fn write(
    rewriter: &mut Rewriter<'_>,
    dialect: &DialectSpec,
    remarks: &mut Vec<Diagnostic>,
) -> Result<Op, Diagnostic> {
    let op = DialectOp::builder(&*dialect.name).build(rewriter);
    let body = rewriter.create_block(op.body(rewriter), &[]);
    let symbols = symbols(dialect, remarks);
    let mut writer =
        Writer { rewriter, dialect, symbols, remarks, member: String::new(), variables: HashMap::new() };
    for ty in &dialect.types {
        writer.enter(body, "!", &ty.name, |name, rewriter| {
            TypeOp::builder(name).build(rewriter).body(rewriter)
        });
        writer.parameters(ty)?;
    }
    for attribute in &dialect.attributes {
        let build = |name: &str, rewriter: &mut Rewriter<'_>| {
            AttributeOp::builder(name).build(rewriter).body(rewriter)
        };
        writer.enter(body, "#", &attribute.name, build);
        writer.parameters(attribute)?;
    }
    for op in &dialect.ops {
        writer.enter(body, "", &op.name, |name, rewriter| {
            OperationOp::builder(name).build(rewriter).body(rewriter)
        });
        writer.op(op)?;
    }
    Ok(op.into())
}

struct Writer<'a, 'r> {
    rewriter: &'a mut Rewriter<'r>,
    dialect: &'a DialectSpec,
    /// The symbol of each member, by its full name with any sigil.
    symbols: HashMap<String, String>,
    remarks: &'a mut Vec<Diagnostic>,
    /// The member that is being written, and the values of its variables.
    member: String,
    variables: HashMap<ConstraintId, Value>,
}

/// The nearest name that mlir-opt takes and that is free: lower-case words, joined by single underscores.
fn plain_name(name: &str, taken: &mut HashSet<String>) -> String {
    let words: Vec<_> =
        name.split(|it: char| !it.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let plain = words.join("_").to_ascii_lowercase();
    let mut name = plain.clone();
    let mut number = 1;
    while !taken.insert(name.clone()) {
        number += 1;
        name = format!("{plain}_{number}");
    }
    name
}

/// All members share one symbol table, in which the ops have the first choice.
fn symbols(dialect: &DialectSpec, remarks: &mut Vec<Diagnostic>) -> HashMap<String, String> {
    let ops = dialect.ops.iter().map(|op| ("", &op.name));
    let types = dialect.types.iter().map(|ty| ("!", &ty.name));
    let mut members: Vec<_> =
        ops.chain(types).chain(dialect.attributes.iter().map(|it| ("#", &it.name))).collect();
    // A name that must change anyway does not take the place of one that could stay.
    members.sort_by_key(|(_, name)| plain_name(name, &mut HashSet::new()) != **name);
    let mut taken = HashSet::new();
    let mut symbols = HashMap::new();
    for (sigil, name) in members {
        let full_name = format!("{sigil}{}.{name}", dialect.name);
        let symbol = plain_name(name, &mut taken);
        if symbol != *name {
            let reason = "IRDL needs a distinct name of lower-case letters, digits and `_`";
            remarks.push(Diagnostic::remark(format!("'{full_name}' is called `{symbol}`: {reason}")));
        }
        symbols.insert(full_name, symbol);
    }
    symbols
}

/// The names of fields, which do not stand in a program's text.
fn names<'a>(names: impl IntoIterator<Item = &'a String>) -> List<String> {
    let mut taken = HashSet::new();
    names.into_iter().map(|name| plain_name(name, &mut taken)).collect()
}

impl Writer<'_, '_> {
    fn remark(&mut self, message: String) {
        self.remarks.push(Diagnostic::remark(format!("'{}' {message}", self.member)));
    }

    fn enter(
        &mut self,
        dialect: Block,
        sigil: &str,
        name: &str,
        build: fn(&str, &mut Rewriter<'_>) -> Region,
    ) {
        self.rewriter.set_insertion_point(InsertionPoint::End(dialect));
        self.member = format!("{sigil}{}.{name}", self.dialect.name);
        let region = build(&self.symbols[&self.member], self.rewriter);
        let body = self.rewriter.create_block(region, &[]);
        self.rewriter.set_insertion_point(InsertionPoint::End(body));
        self.variables.clear();
    }

    /// The reference to a type or an attribute of this dialect.
    fn reference(&self, name: &str) -> Option<SymbolRefAttr> {
        let cx: &Context = self.rewriter;
        let member = StringAttr::new(cx, self.symbols.get(name)?);
        Some(SymbolRefAttr::new(cx, StringAttr::new(cx, &self.dialect.name), &[member]))
    }

    /// Every value of IRDL is a variable, so a constraint that is none is written anew for each use.
    fn constraint(&mut self, constraints: &Constraints, id: ConstraintId) -> Result<Value, Diagnostic> {
        if let Some(&value) = self.variables.get(&id) {
            return Ok(value);
        }
        let condition = constraints.condition(id);
        let parts = self.constraints(constraints, condition.parts().iter().copied())?;
        let reference = match condition {
            Condition::Base(name) | Condition::Parametric(name, _) => self.reference(name),
            _ => None,
        };
        match (condition, reference) {
            (Condition::Predicate(text, _), _) => self.remark(format!("is widened where it needs {text}")),
            (Condition::Parametric(name, _), None) => self.remark(format!("is widened to take any `{name}`")),
            _ => {}
        }
        let rewriter = &mut *self.rewriter;
        let value = match (condition, reference) {
            (Condition::Any | Condition::Predicate(..), _) => {
                AnyOp::builder().build(rewriter).output(rewriter)
            }
            (Condition::Is(text), _) => {
                IsOp::builder(Attribute::parse(rewriter, text)?).build(rewriter).output(rewriter)
            }
            (Condition::AnyOf(_), _) => AnyOfOp::builder(&parts).build(rewriter).output(rewriter),
            (Condition::AllOf(_), _) => AllOfOp::builder(&parts).build(rewriter).output(rewriter),
            (Condition::Parametric(..), Some(base)) => {
                ParametricOp::builder(base, &parts).build(rewriter).output(rewriter)
            }
            (Condition::Base(_), Some(base)) => {
                BaseOp::builder().base_ref(base).build(rewriter).output(rewriter)
            }
            (Condition::Base(name) | Condition::Parametric(name, _), None) => {
                BaseOp::builder().base_name(&**name).build(rewriter).output(rewriter)
            }
        };
        if constraints.variable_name(id).is_some() {
            self.variables.insert(id, value);
        }
        Ok(value)
    }

    fn constraints(
        &mut self,
        constraints: &Constraints,
        ids: impl Iterator<Item = ConstraintId>,
    ) -> Result<Vec<Value>, Diagnostic> {
        ids.map(|id| self.constraint(constraints, id)).collect()
    }

    fn parameters(&mut self, member: &MemberSpec) -> Verified {
        let fields = &member.parameters;
        if !fields.is_empty() {
            let values =
                self.constraints(&member.constraints, fields.iter().map(|field| field.constraint))?;
            ParametersOp::builder(&values, names(fields.iter().map(|field| &field.name)))
                .build(self.rewriter);
        }
        Ok(())
    }

    fn values(
        &mut self,
        op: &OpSpec,
        fields: &[FieldSpec],
    ) -> Result<(Vec<Value>, VariadicityArrayAttr), Diagnostic> {
        let mut variadicities = Vec::new();
        for field in fields {
            let is_constant = matches!(op.constraints.condition(field.constraint), Condition::Is(_));
            let is_one_type = is_constant || op.constraints.variable_name(field.constraint).is_some();
            if field.multiplicity == Multiplicity::Variadic && !is_one_type {
                self.remark(format!(
                    "is narrowed in `{}`: mlir-opt gives all items of a list one type",
                    field.name
                ));
            }
            variadicities.push(match field.multiplicity {
                Multiplicity::One => Variadicity::Single,
                Multiplicity::Optional => Variadicity::Optional,
                _ => Variadicity::Variadic,
            });
        }
        let values = self.constraints(&op.constraints, fields.iter().map(|field| field.constraint))?;
        Ok((values, VariadicityArrayAttr::new(self.rewriter, &variadicities[..])))
    }

    fn op(&mut self, op: &OpSpec) -> Verified {
        if !op.operands.is_empty() {
            let (values, variadicity) = self.values(op, &op.operands)?;
            OperandsOp::builder(&values, names(op.operands.iter().map(|field| &field.name)), variadicity)
                .build(self.rewriter);
        }
        if !op.results.is_empty() {
            let (values, variadicity) = self.values(op, &op.results)?;
            ResultsOp::builder(&values, names(op.results.iter().map(|field| &field.name)), variadicity)
                .build(self.rewriter);
        }
        let (required, optional): (Vec<_>, Vec<_>) =
            op.properties.iter().partition(|field| field.multiplicity == Multiplicity::One);
        for field in optional {
            self.remark(format!("is widened in `{}`: IRDL has no optional attributes", field.name));
        }
        if !required.is_empty() {
            let values = self.constraints(&op.constraints, required.iter().map(|field| field.constraint))?;
            AttributesOp::builder(
                &values,
                required.iter().map(|field| field.name.clone()).collect::<List<_>>(),
            )
            .build(self.rewriter);
        }
        let mut regions = Vec::new();
        for region in &op.regions {
            let arguments = self.constraints(&op.constraints, region.arguments.iter().flatten().copied())?;
            let mut builder = RegionOp::builder(&arguments).constrained_arguments(region.arguments.is_some());
            if let Some(count) = region.block_count {
                builder = builder.number_of_blocks(count as i32);
            }
            regions.push(builder.build(self.rewriter).output(self.rewriter));
        }
        if !regions.is_empty() {
            RegionsOp::builder(&regions, names(op.regions.iter().map(|it| &it.name))).build(self.rewriter);
        }
        Ok(())
    }
}
