//! Writes locations.

use super::Printer;
use super::aliases::TypeOrAttribute;
use crate::context::{Location, LocationAttr, LocationKind};

impl Printer<'_> {
    /// Writes ` loc(...)` if debug information is asked for.
    ///
    /// An op's location may be an alias that is defined later; a block argument's is written out.
    pub(crate) fn trailing_location(&mut self, location: Location, allow_alias: bool) {
        if !self.options.debug_info {
            return;
        }
        let location = location.to_attribute(self.cx);
        let is_pretty = self.options.pretty_debug_info;
        self.write(if is_pretty { " " } else { " loc(" });
        self.set_in_op_location(allow_alias);
        if (allow_alias && !is_pretty) || self.is_surveying() {
            self.inner_location(location);
        } else {
            self.location_body(location);
        }
        self.set_in_op_location(false);
        if !is_pretty {
            self.write(")");
        }
    }

    fn set_in_op_location(&mut self, is_inside: bool) {
        if let Some(survey) = &mut self.survey {
            survey.is_in_op_location = is_inside;
        }
    }

    fn inner_location(&mut self, location: LocationAttr) {
        self.alias_or(TypeOrAttribute::Attribute(location.0), |printer| printer.location_body(location));
    }

    /// Writes what stands between the parentheses of `loc(...)`.
    pub(super) fn location_body(&mut self, location: LocationAttr) {
        let cx = self.cx;
        let is_pretty = self.options.pretty_debug_info;
        match *location.kind(cx) {
            LocationKind::Unknown => self.write(if is_pretty { "[unknown]" } else { "unknown" }),
            LocationKind::File { file, start, end } => {
                if is_pretty {
                    self.write(&file.as_str(cx));
                } else {
                    self.string(file.as_bytes(cx));
                }
                write!(self, ":{}:{}", start.0, start.1);
                if end.0 != start.0 {
                    write!(self, " to {}:{}", end.0, end.1);
                } else if end.1 != start.1 {
                    write!(self, " to :{}", end.1);
                }
            }
            LocationKind::Name { name, child } => {
                self.string(name.as_bytes(self.cx));
                if child != LocationAttr::UNKNOWN {
                    self.write("(");
                    self.inner_location(child);
                    self.write(")");
                }
            }
            LocationKind::CallSite { callee, caller } if is_pretty => {
                // As in a stack trace, each frame has a line of its own.
                let is_one_frame = matches!(callee.kind(cx), LocationKind::Name { .. })
                    && matches!(caller.kind(cx), LocationKind::File { .. });
                self.inner_location(callee);
                self.write(if is_one_frame { " at " } else { "\n at " });
                self.inner_location(caller);
            }
            LocationKind::CallSite { callee, caller } => {
                self.write("callsite(");
                self.inner_location(callee);
                self.write(" at ");
                self.inner_location(caller);
                self.write(")");
            }
            LocationKind::Fused { ref parts, metadata } => {
                if !is_pretty {
                    self.write("fused");
                }
                if let Some(metadata) = metadata {
                    self.write("<");
                    self.attribute(metadata);
                    self.write(">");
                }
                self.write("[");
                self.separated(parts.iter().copied(), Self::inner_location);
                self.write("]");
            }
        }
    }
}
