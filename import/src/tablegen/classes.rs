//! From the names of C++ classes, and the calls that build types, to constraints.

use heck::ToUpperCamelCase;

use super::records::Record;
use super::{Importer, cpp};
use crate::rust::Ty;

/// What a constraint is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Type,
    Attribute,
}

impl Kind {
    /// The constraint that accepts all of this kind.
    pub fn any(self) -> &'static str {
        if self == Self::Type { "AnyType" } else { "AnyAttr" }
    }
}

impl<'a> Importer<'a> {
    /// The record whose C++ class is `path`, which may leave out the namespace of the dialect.
    fn find_class(
        &self,
        class: &str,
        path: &str,
        cpp_type: impl Fn(Record<'a>) -> String,
    ) -> Option<Record<'a>> {
        let namespace = cpp::normalize(self.dialect.text("cppNamespace"));
        let path = path.trim_start_matches("::");
        let find = |path: &str| {
            self.records.of_class(class).find(|&record| cpp::normalize(&cpp_type(record)) == path)
        };
        find(&format!("{namespace}::{path}")).or_else(|| find(path))
    }

    pub(super) fn definition_of(&self, kind: Kind, path: &str) -> Option<Record<'a>> {
        let class = if kind == Kind::Type { "TypeDef" } else { "AttrDef" };
        self.find_class(class, path, |record| record.text("cppType").into())
    }

    /// The enum whose C++ class is `path`, or that with `suffix`.
    pub(super) fn enum_of(&self, path: &str, suffix: &str) -> Option<Record<'a>> {
        let cpp_type =
            |it: Record<'_>| format!("{}::{}{suffix}", it.text("cppNamespace"), it.text("className"));
        self.find_class("EnumInfo", path, cpp_type)
    }

    /// The constraint that accepts all that a `TypeDef` or an `AttrDef` defines.
    pub(super) fn defined_by(&mut self, definition: Record<'a>) -> Ty {
        match self.declared.get(definition.name) {
            Some(own) if definition.is("TypeDef") && own.parameters.as_ref().is_some_and(Vec::is_empty) => {
                Ty::exact(&own.rust_name)
            }
            Some(own) => Ty::named(&own.rust_name),
            None if definition.is("TypeDef") => {
                self.module.spelled("TypeCalled", &format!("!{}", self.full_name(definition)))
            }
            None => self.module.spelled("AttrCalled", &format!("#{}", self.full_name(definition))),
        }
    }

    /// The constraint that accepts the instances of a class.
    pub(super) fn class(&mut self, kind: Kind, path: &str) -> Option<Ty> {
        let path = path.trim_start_matches("::");
        if kind == Kind::Type {
            if let Some(name) = cpp::builtin_type(path) {
                return Some(Ty::named(name));
            }
            if let Some(text) = cpp::lone_type(path) {
                return Some(self.module.exact_type(&text));
            }
            if path == "FixedVectorType" {
                return Some(Ty::new(
                    "And",
                    [Ty::named("AnyVector"), Ty::named("ScalableVector").within("Not")],
                ));
            }
        } else if let Some((name, argument)) = cpp::builtin_attribute(path) {
            return Some(Ty::new(name, argument.map(Ty::named)));
        }
        if let Some(definition) =
            self.definition_of(kind, path).filter(|it| !self.full_name(*it).starts_with("builtin."))
        {
            return Some(self.defined_by(definition));
        }
        if let Some(info) = self.enum_of(path, "Attr").filter(|_| kind == Kind::Attribute) {
            return self.integer_enum(info);
        }
        let namespace = cpp::normalize(self.dialect.text("cppNamespace"));
        self.is_partial |= path.starts_with(&format!("{namespace}::")) && !path.ends_with("Interface");
        None
    }

    /// `DefinitionOf<..>`, which applies `constraint` to the parameter that `getter` returns.
    pub(super) fn with_parameter(&mut self, path: &str, getter: &str, constraint: Ty) -> Option<Ty> {
        let own = self.declared.get(self.definition_of(Kind::Type, path)?.name)?;
        let position =
            own.parameters.as_ref()?.iter().position(|name| name.to_upper_camel_case() == getter)?;
        let mut arguments = vec![Ty::named("AnyAttr"); own.parameters.as_ref()?.len()];
        arguments[position] = constraint;
        Some(Ty::parameters_of(&own.rust_name, arguments))
    }

    /// The constraint for the type that a `builderCall` makes.
    pub(super) fn built_type(&mut self, call: &str) -> Option<Ty> {
        let call = cpp::normalize(call);
        if let Some((path, "")) = constructor(&call)
            && let Some(definition) = self.definition_of(Kind::Type, path)
            && self
                .declared
                .get(definition.name)
                .is_some_and(|own| own.parameters.as_ref().is_some_and(Vec::is_empty))
        {
            return Some(self.defined_by(definition));
        }
        let text = self.built_text(&call, 0)?;
        Some(self.module.exact_type(&text))
    }

    fn built_text(&self, call: &str, depth: usize) -> Option<String> {
        if let Some([arguments]) = cpp::matches(call, "$_builder.getIntegerType(@)") {
            let (width, is_signed) = arguments.split_once(',').unwrap_or((arguments, ""));
            let sign = if is_signed.is_empty() {
                ""
            } else if is_signed.ends_with("true") {
                "s"
            } else {
                "u"
            };
            return Some(format!("{sign}i{}", width.parse::<u32>().ok()?));
        }
        if let Some([shape, element]) = cpp::matches(call, "VectorType::get({@},@)").filter(|_| depth == 0) {
            let sizes: Option<Vec<_>> =
                shape.split(',').map(|size| Some(format!("{}x", size.parse::<u32>().ok()?))).collect();
            return Some(format!("vector<{}{}>", sizes?.concat(), self.built_text(element, depth + 1)?));
        }
        let Some((path, arguments)) = constructor(call) else {
            let [class] = cpp::matches(call, "$_builder.get@()")?;
            let width =
                class.strip_prefix('I').and_then(|rest| rest.strip_suffix("Type")?.parse::<u32>().ok());
            return width.map(|width| format!("i{width}")).or_else(|| cpp::lone_type(class));
        };
        if let Some(text) = cpp::lone_type(path) {
            return Some(text);
        }
        let definition = self.definition_of(Kind::Type, path)?;
        let name = self.full_name(definition);
        // One number in angle brackets is the only spelling of a parameter that can be known here.
        match (definition.arguments("parameters").count(), arguments) {
            (0, "") => Some(format!("!{name}")),
            (1, _) if definition.text("assemblyFormat").contains("`<`") => {
                Some(format!("!{name}<{}>", arguments.parse::<u32>().ok()?))
            }
            _ => None,
        }
    }
}

/// The class and the arguments of a call that makes a type.
fn constructor(call: &str) -> Option<(&str, &str)> {
    if let Some([path, arguments]) = cpp::matches(call, "$_builder.getType<@>(@)") {
        return Some((path, arguments));
    }
    let [path, arguments] = cpp::matches(call, "@::get($_builder.getContext()@)")?;
    Some((path, arguments.trim_start_matches(',')))
}
