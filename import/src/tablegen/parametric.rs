//! Types and attributes.
//!
//! One whose syntax or parameters only C++ knows keeps what follows its name as text, so programs that hold it are
//! still read and printed.

use std::collections::HashSet;

use irdl_ir::Diagnostic;

use super::classes::Kind;
use super::format::{self, Count, Role, Slot};
use super::records::{Argument, Record};
use super::{Declared, Importer, cpp, enums, note_hooks};
use crate::is_keyword;
use crate::rust::{Field, FieldNames, Item, Sort, Ty};

/// The options under which an `EnumAttr` is a plain enum, if its syntax is one of theirs.
pub fn enum_option(definition: Record<'_>) -> Option<&'static [&'static str]> {
    definition.record("enum").filter(|&info| definition.is("EnumAttr") && enums::has_cases(info))?;
    match &*definition.text("assemblyFormat").split_whitespace().collect::<String>() {
        "$value" => Some(&["bare"]),
        "`<`$value`>`" | "```<`$value`>`" | "`<`params`>`" => Some(&[]),
        _ => None,
    }
}

fn is_self_type(parameter: &Argument<'_>) -> bool {
    parameter.record.is_some_and(|record| record.is("AttributeSelfTypeParameter"))
}

impl<'a> Importer<'a> {
    pub(super) fn types_and_attributes(&mut self, definitions: &[Record<'a>]) -> Result<(), Diagnostic> {
        let mut names = HashSet::new();
        let mut distinct = Vec::new();
        for &definition in definitions {
            let name = self.full_name(definition);
            if !is_keyword(&name) || name.ends_with('.') {
                return Err(definition.error("needs a `mnemonic` of letters, digits, `_`, `$` and `.`"));
            }
            if !names.insert((definition.is("TypeDef"), name.clone())) {
                self.module.dialect.note(format!("`{}`, which is a second `{name}`", definition.name));
                continue;
            }
            let class = match definition.record("enum").filter(|_| enum_option(definition).is_some()) {
                Some(info) => info.text("className"),
                None => definition.text("cppClassName"),
            };
            let rust_name = self.module.names.item(class);
            let has_no_parameters = definition.arguments("parameters").next().is_none();
            let parameters =
                (has_no_parameters && !definition.flag("hasCustomAssemblyFormat")).then(Vec::new);
            self.declared.insert(definition.name, Declared { rust_name, parameters });
            distinct.push(definition);
        }
        for definition in distinct {
            let item = self.type_or_attribute(definition);
            self.module.members.push(item);
        }
        Ok(())
    }

    fn type_or_attribute(&mut self, definition: Record<'a>) -> Item {
        let sort = if definition.is("TypeDef") { Sort::Type } else { Sort::Attribute };
        let mut item =
            Item::new(sort, &self.declared[definition.name].rust_name, &self.full_name(definition));
        item.docs = definition.docs();
        note_hooks(&mut item, definition, &[("genVerifyDecl", "the verifier")]);
        super::traits::note_others(&mut item, &super::traits::flatten(definition));
        if let (Some(options), Some(info)) = (enum_option(definition), definition.record("enum")) {
            item.options.extend(options.iter().map(|&option| option.into()));
            enums::fill(&mut item, info);
            return item;
        }
        if definition.flag("genMnemonicAlias") {
            item.options.push(format!("alias = {:?}", definition.text("mnemonic").replace('.', "_")));
        }
        let mut declared = item.clone();
        let Err(reason) = self.parameters(definition, &mut declared) else {
            let names =
                definition.arguments("parameters").map(|parameter| parameter.name.to_owned()).collect();
            self.declared.entry(definition.name).and_modify(|own| own.parameters = Some(names));
            return declared;
        };
        self.unknown.clear();
        self.declared.entry(definition.name).and_modify(|own| own.parameters = None);
        let parameters: Vec<_> =
            definition.arguments("parameters").map(|it| format!("`{} {}`", cpp_type(&it), it.name)).collect();
        let list = if parameters.is_empty() { "none".into() } else { parameters.join(", ") };
        item.note(format!("{reason}. Until then the parameters are kept as text. They are: {list}"));
        let field = |name: &str, options, ty| Field {
            name: name.into(),
            docs: String::new(),
            options,
            ty: Ty::named(ty),
        };
        item.fields.push(field("text", Vec::new(), "Verbatim"));
        if sort == Sort::Attribute
            && definition.arguments("parameters").any(|parameter| is_self_type(&parameter))
        {
            item.fields.push(field("ty", vec!["self_type".into()], "AnyType"));
        }
        item.format = Some(vec!["\"\"".into(), "$text".into()]);
        item
    }

    /// Declares the parameters and the format, or says what stands in the way.
    fn parameters(&mut self, definition: Record<'a>, item: &mut Item) -> Result<(), String> {
        if definition.flag("hasCustomAssemblyFormat") {
            return Err("the C++ of the parser and the printer".into());
        }
        let mut names = FieldNames::default();
        let mut slots = Vec::new();
        for parameter in definition.arguments("parameters") {
            let name = names.field(parameter.name, "parameter");
            let mut options =
                Vec::from_iter((name != parameter.name).then(|| format!("name = {:?}", parameter.name)));
            let unknown = || format!("the C++ type of the parameter `{}`", parameter.name);
            if !is_keyword(parameter.name) || slots.iter().any(|slot: &Slot| slot.name == parameter.name) {
                return Err(unknown());
            }
            let (mut ty, mut count) = self.parameter_type(&parameter).ok_or_else(unknown)?;
            let default = parameter.record.map_or("", |record| record.text("defaultValue"));
            let is_plainly_optional = parameter.record.is_some_and(|record| record.is("OptionalParameter"));
            let value =
                self.default_value(&ty, default).filter(|_| count == Count::One && !is_plainly_optional);
            let has_default = value.is_some();
            if is_self_type(&parameter) && item.sort == Sort::Attribute {
                options.push("self_type".into());
            } else if let Some(value) = value {
                options.push(format!("default = {value}"));
            } else if !default.is_empty() && count == Count::One {
                count = Count::Optional;
                if !is_plainly_optional {
                    item.note(format!("the default of `{name}`, `{default}`"));
                }
            }
            ty = count.around(ty);
            self.note_unknown(item, &name);
            let role = if is_self_type(&parameter) { Role::SelfType } else { Role::Parameter };
            slots.push(Slot { has_default, ..Slot::new(parameter.name, &name, role, count) });
            let docs = parameter
                .record
                .filter(|it| it.is("AttrOrTypeParameter"))
                .map(Record::docs)
                .unwrap_or_default();
            item.fields.push(Field { name, docs, options, ty });
        }
        let written = definition.text("assemblyFormat");
        if !written.is_empty() || slots.iter().any(|slot| slot.role == Role::Parameter) {
            let format = format::translate(written, &slots, false);
            item.format =
                Some(format.map_err(|reason| format!("the format \"{written}\", {reason}"))?.elements);
        }
        Ok(())
    }

    fn parameter_type(&mut self, parameter: &Argument<'a>) -> Option<(Ty, Count)> {
        if let Some(record) = parameter.record {
            if record.is("TypeConstraint") {
                return Some((self.type_constraint(record), Count::One));
            }
            if record.is("AttrConstraint") && !record.is("EnumInfo") {
                return Some((self.attribute_constraint(record), Count::One));
            }
            let has_own_syntax = !record.text("parser").is_empty() && !record.is("EnumParameter");
            if has_own_syntax && !record.is("StringRefParameter") {
                return None;
            }
        }
        let code = cpp::normalize(cpp_type(parameter));
        let wrappers = [
            ("ArrayRef<@>", Count::Variadic),
            ("SmallVector<@>", Count::Variadic),
            ("optional<@>", Count::Optional),
        ];
        let wrapped =
            wrappers.into_iter().find_map(|(pattern, count)| Some((cpp::matches(&code, pattern)?, count)));
        let ([class], count) = wrapped.unwrap_or(([&code], Count::One));
        if let Some(scalar) = cpp::scalar(class) {
            return Some((Ty::named(scalar), count));
        }
        if let Some(info) = self.enum_of(class, "") {
            return Some((self.integer_enum(info)?, count));
        }
        let was_partial = self.is_partial;
        let mut ty = self.class(Kind::Type, class).or_else(|| self.class(Kind::Attribute, class));
        self.is_partial = was_partial;
        for (kind, interfaces) in [(Kind::Type, "TypeInterface"), (Kind::Attribute, "AttrInterface")] {
            let is_called = |it: Record<'_>| it.text("cppInterfaceName") == cpp::last_segment(class);
            if ty.is_none() && self.records.of_class(interfaces).any(is_called) {
                ty = Some(self.not_understood(kind, class));
            }
        }
        // A bare affine map is not written as the attribute that holds one.
        ty.filter(|_| class != "AffineMap" && class != "IntegerSet").map(|ty| (ty, count))
    }
}

fn cpp_type<'a>(parameter: &Argument<'a>) -> &'a str {
    parameter.record.map_or(parameter.text, |record| record.text("cppType"))
}
