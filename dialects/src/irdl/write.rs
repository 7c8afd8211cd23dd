//! From the description of a dialect to IRDL.

use std::collections::HashMap;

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
    let mut writer = Writer { rewriter, dialect, remarks, member: String::new(), variables: HashMap::new() };
    for ty in &dialect.types {
        let symbol = writer.renamed('!', &ty.name);
        writer.enter(body, &symbol, |name, rewriter| TypeOp::builder(name).build(rewriter).body(rewriter));
        writer.parameters(ty)?;
    }
    for attribute in &dialect.attributes {
        let symbol = writer.renamed('#', &attribute.name);
        writer
            .enter(body, &symbol, |name, rewriter| AttributeOp::builder(name).build(rewriter).body(rewriter));
        writer.parameters(attribute)?;
    }
    for op in &dialect.ops {
        writer.enter(body, &op.name, |name, rewriter| {
            OperationOp::builder(name).build(rewriter).body(rewriter)
        });
        writer.op(op)?;
    }
    Ok(op.into())
}

struct Writer<'a, 'r> {
    rewriter: &'a mut Rewriter<'r>,
    dialect: &'a DialectSpec,
    remarks: &'a mut Vec<Diagnostic>,
    /// The member that is being written, and the values of its variables.
    member: String,
    variables: HashMap<ConstraintId, Value>,
}

fn names<'a>(names: impl IntoIterator<Item = &'a String>) -> List<String> {
    names.into_iter().cloned().collect()
}

impl Writer<'_, '_> {
    fn remark(&mut self, message: String) {
        self.remarks.push(Diagnostic::remark(format!("'{}.{}' {message}", self.dialect.name, self.member)));
    }

    /// All members share one symbol table. An op keeps its name, and then a type.
    fn symbol(&self, sigil: char, name: &str) -> String {
        let is_an_op = self.dialect.ops.iter().any(|op| op.name == name);
        let is_a_type = self.dialect.types.iter().any(|ty| ty.name == name);
        match sigil {
            '!' if is_an_op => format!("{name}_type"),
            '#' if is_an_op || is_a_type => format!("{name}_attr"),
            _ => name.into(),
        }
    }

    /// As [`Self::symbol`], with a remark if that is not the name.
    fn renamed(&mut self, sigil: char, name: &str) -> String {
        let symbol = self.symbol(sigil, name);
        if symbol != name {
            let dialect = &self.dialect.name;
            let message =
                format!("'{sigil}{dialect}.{name}' is called `{symbol}`, since another member has its name");
            self.remarks.push(Diagnostic::remark(message));
        }
        symbol
    }

    fn enter(&mut self, dialect: Block, name: &str, build: fn(&str, &mut Rewriter<'_>) -> Region) {
        self.rewriter.set_insertion_point(InsertionPoint::End(dialect));
        let region = build(name, self.rewriter);
        let body = self.rewriter.create_block(region, &[]);
        self.rewriter.set_insertion_point(InsertionPoint::End(body));
        self.member = name.into();
        self.variables.clear();
    }

    /// The reference to a type or an attribute of this dialect.
    fn reference(&self, name: &str) -> Option<SymbolRefAttr> {
        let mut characters = name.chars();
        let sigil = characters.next()?;
        let member = characters.as_str().strip_prefix(&self.dialect.name)?.strip_prefix('.')?;
        let cx: &Context = self.rewriter;
        let member = StringAttr::new(cx, &self.symbol(sigil, member));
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
            AttributesOp::builder(&values, names(required.iter().map(|field| &field.name)))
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
