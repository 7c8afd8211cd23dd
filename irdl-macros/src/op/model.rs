//! An op's declaration, as read, with its spans.

use darling::util::Flag;
use darling::{FromAttributes, FromMeta};
use proc_macro2::{Ident, Span, TokenStream};
use syn::ext::IdentExt;
use syn::{Attribute, Expr, LitStr, Path, Type, TypeParam, Visibility};

use crate::format::{Element, FormatSource, Place};
use crate::options::{Expression, Hook, Listed, TypeOption};
use crate::support::Core;
pub use crate::written::{Count, Variable};

/// The options of an op, of a family, or of one member of a family.
#[derive(FromMeta, Default)]
#[darling(default)]
pub struct Options {
    pub name: Option<LitStr>,
    pub aliases: Listed<LitStr>,
    pub format: Option<FormatSource>,
    #[darling(multiple)]
    pub also_parse: Vec<FormatSource>,
    pub parse: Option<Hook>,
    pub print: Option<Hook>,
    pub traits: Listed<Type>,
    pub implements: Listed<Path>,
    pub require: Listed<Expr>,
    pub verify: Option<Hook>,
    pub verify_regions: Option<Hook>,
    pub infer_result_types: Option<Hook>,
    pub name_results: Option<Hook>,
    pub name_arguments: Option<Hook>,
    pub fold: Option<Hook>,
    pub canonicalize: Listed<Expr>,
    pub same_size_operands: Flag,
    pub same_size_results: Flag,
    pub operand_segments: Flag,
    pub default_dialect: Option<LitStr>,
    pub field_order: Listed<Ident>,
    pub family: Listed<MemberSource>,
    pub variables: Listed<TypeParam>,
    pub spec_type: Option<TypeOption>,
    pub spec: Option<Expression>,
    #[darling(rename = "crate")]
    pub core: Option<Path>,
}

/// `/// docs  Member(options)`.
pub struct MemberSource {
    pub attributes: Vec<Attribute>,
    pub ident: Ident,
    pub options: TokenStream,
}

/// A Rust type that the macro declares: the op, the family, or a member.
pub struct Handle {
    pub attributes: Vec<Attribute>,
    pub ident: Ident,
    pub options: Options,
    /// The custom form, and then the spellings that are only read. Those with mistakes are left out.
    pub formats: Vec<Format>,
}

pub struct Format {
    pub elements: Vec<Element>,
    pub place: Place,
}

pub struct OpModel {
    pub core: Core,
    pub visibility: Visibility,
    /// The struct itself.
    pub own: Handle,
    pub members: Vec<Handle>,
    /// The options that shared fields bring along.
    pub shared: Vec<Handle>,
    pub variables: Vec<Variable>,
    pub fields: Vec<Field>,
    /// Whether no field had to be left out for a mistake.
    pub are_all_read: bool,
    /// The name of each property slot, sorted. Those that no field has hold segment sizes.
    pub slots: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Operand,
    Result,
    Property,
    Flag,
    Region,
    Successor,
    /// An argument of the region that is declared before it.
    Argument,
    /// A `Vec<Mixed>`, which stands for an operand list and a property that are fields too.
    Mixed,
}

#[derive(FromAttributes, Default)]
#[darling(attributes(irdl), default)]
pub struct FieldOptions {
    pub name: Option<LitStr>,
    pub aliases: Listed<LitStr>,
    pub default: Option<Expression>,
    pub segments: Option<LitStr>,
    pub printed: Option<LitStr>,
    pub read: Flag,
    pub write: Flag,
    pub allocate: Flag,
    pub allocate_on_stack: Flag,
    pub free: Flag,
    pub destination: Flag,
    pub viewed: Flag,
    pub function_body: Flag,
    pub calls: Option<Expression>,
    pub like: Option<Ident>,
    pub per: Option<Ident>,
    pub implied: Option<Expression>,
    pub implied_type: Option<Expression>,
    pub values: Option<Ident>,
    pub numbers: Option<Ident>,
    pub block: Option<Ident>,
    pub terminator: Option<Ident>,
    pub yields: Option<Expression>,
    pub print_terminator: Flag,
}

pub struct Field {
    pub ident: Ident,
    pub documentation: String,
    pub declaration: String,
    pub role: Role,
    pub count: Count,
    /// Whether the constraint is on all types at once, as in `Operands<R>`.
    pub is_range: bool,
    /// For a region, the constraint on its arguments.
    pub constraint: Option<Type>,
    pub region_constraints: Vec<Type>,
    pub options: FieldOptions,
    /// The position among the fields of its role, or a property's slot.
    pub index: usize,
}

pub const OPERAND_SIZES: &str = "operandSegmentSizes";
pub const RESULT_SIZES: &str = "resultSegmentSizes";

/// A mark on the operand that is the answer to an interface's only method.
pub struct Mark {
    pub option: &'static str,
    pub interface: &'static str,
    pub method: &'static str,
    /// Whether the answer is a list of operands.
    pub is_list: bool,
    pub flag: fn(&FieldOptions) -> Flag,
}

pub const MARKS: [Mark; 2] = [
    Mark {
        option: "destination",
        interface: "DestinationStyle",
        method: "destinations",
        is_list: true,
        flag: |options| options.destination,
    },
    Mark {
        option: "viewed",
        interface: "ViewLike",
        method: "viewed",
        is_list: false,
        flag: |options| options.viewed,
    },
];

impl Role {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Operand => "operand",
            Self::Result => "result",
            Self::Property => "property",
            Self::Flag => "flag",
            Self::Region => "region",
            Self::Successor => "successor",
            Self::Argument => "region argument",
            Self::Mixed => "mixed list",
        }
    }
}

impl Field {
    pub fn name(&self) -> String {
        self.ident.unraw().to_string()
    }

    /// The name in the op's text.
    pub fn text_name(&self) -> String {
        self.options.name.as_ref().map_or_else(|| self.name(), LitStr::value)
    }

    pub fn is_property(&self) -> bool {
        matches!(self.role, Role::Property | Role::Flag)
    }

    pub fn is_value(&self) -> bool {
        matches!(self.role, Role::Operand | Role::Result)
    }

    pub fn suits(&self, mark: &Mark) -> bool {
        self.role == Role::Operand
            && (self.count == Count::One || (mark.is_list && self.count == Count::Variadic))
    }

    /// Whether the text can leave the field out.
    pub fn may_be_absent(&self) -> bool {
        self.count != Count::One || self.options.default.is_some() || self.options.implied.is_some()
    }

    /// The property that holds the sizes of a list of lists.
    pub fn group_sizes_name(&self) -> String {
        self.options.segments.as_ref().map_or_else(|| format!("{}_segments", self.name()), LitStr::value)
    }

    /// Each marked effect, by its variant of `EffectKind`.
    pub fn effects(&self) -> Vec<(&'static str, Span)> {
        let FieldOptions { read, write, allocate, allocate_on_stack, free, .. } = &self.options;
        [
            ("Read", read),
            ("Write", write),
            ("Allocate", allocate),
            ("AllocateOnStack", allocate_on_stack),
            ("Free", free),
        ]
        .into_iter()
        .filter(|(_, flag)| flag.is_present())
        .map(|(kind, flag)| (kind, flag.span()))
        .collect()
    }
}

impl OpModel {
    pub fn fields_of(&self, role: Role) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(move |field| field.role == role)
    }

    pub fn marked(&self, mark: &Mark) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| (mark.flag)(&field.options).is_present())
    }

    /// Each mark with the first operand that it is on, if that may have it.
    pub fn marks(&self) -> impl Iterator<Item = (&'static Mark, &Field)> {
        MARKS.iter().filter_map(|mark| Some((mark, self.marked(mark).find(|field| field.suits(mark))?)))
    }

    /// Each interface that a mark on a field implements, after the mark's name.
    pub fn marked_interfaces(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.marks().map(|(mark, _)| (mark.option, mark.interface)).chain(super::functions::interfaces(self))
    }

    pub fn varying(&self, role: Role) -> Vec<&Field> {
        self.fields_of(role).filter(|field| field.count != Count::One).collect()
    }

    /// The struct and the members.
    pub fn handles(&self) -> impl Iterator<Item = &Handle> {
        std::iter::once(&self.own).chain(&self.members)
    }

    /// The handles whose options apply to every op that is declared, the most general first.
    pub fn common(&self) -> Vec<&Handle> {
        self.shared.iter().chain([&self.own]).collect()
    }

    /// For each op that is declared, the handles whose options apply to it, the most general first.
    pub fn ops(&self) -> Vec<Vec<&Handle>> {
        if self.members.is_empty() {
            return vec![self.common()];
        }
        self.members.iter().map(|member| [self.common(), vec![member]].concat()).collect()
    }

    /// The fields that `field_order` names, and then the others as they are declared.
    pub fn ordered_fields(&self) -> Vec<&Field> {
        let listed = &self.own.options.field_order.0;
        let is_stored = |field: &&Field| !matches!(field.role, Role::Argument | Role::Mixed);
        let mut fields: Vec<&Field> = self.fields.iter().filter(is_stored).collect();
        fields
            .sort_by_key(|field| listed.iter().position(|name| *name == field.ident).unwrap_or(listed.len()));
        fields
    }

    pub fn slot(&self, name: &str) -> Option<usize> {
        self.slots.iter().position(|slot| slot == name)
    }
}
