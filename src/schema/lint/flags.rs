//! Names, flags and nesting.

use super::{Linter, Role, Within};
use crate::schema::{Attribute, ItemCount, Presence, Rule, Shape, Status, codes};

const RESERVED_IN_RESOURCES: [&str; 7] =
    ["connection", "count", "depends_on", "for_each", "lifecycle", "provider", "provisioner"];
const RESERVED_IN_PROVIDERS: [&str; 2] = ["alias", "version"];

impl Linter<'_> {
    pub(super) fn flags(&mut self, attribute: &Attribute, within: Within) {
        if attribute.presence == Presence::Computed {
            self.computed_only(attribute);
        }
        if matches!(self.target.role, Role::CloudFormation | Role::Amendment) {
            return;
        }
        if !within.is_plain {
            self.name(attribute, self.path.len() == 1 && !within.is_definition);
        }
        if attribute.write_only {
            self.write_only(attribute, within);
        }
        if attribute.is_block() {
            self.block(attribute, within);
        }
        if self.is_sdk() && !within.is_plain {
            self.sdk_collection(attribute);
        }
    }

    fn name(&mut self, attribute: &Attribute, is_top_level: bool) {
        let name = self.path.last().copied().unwrap_or_default();
        let is_sound = !name.is_empty() && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
        if !is_sound && !matches!(attribute.status, Status::Deprecated(_)) {
            self.error(codes::INVALID_NAME, "must be named with lower-case letters, digits and underscores alone");
        }
        let reserved: &[&str] =
            if self.target.role == Role::Provider { &RESERVED_IN_PROVIDERS } else { &RESERVED_IN_RESOURCES };
        if is_top_level && reserved.contains(&name) {
            self.error(codes::RESERVED_NAME, "has a name that Terraform keeps for itself in such a block");
        }
        let is_computed_string = attribute.node.shape == Shape::String
            && matches!(attribute.presence, Presence::Computed | Presence::OptionalComputed);
        if is_top_level && name == "id" && self.target.role == Role::Resource && self.is_sdk() && !is_computed_string {
            self.error(codes::RESERVED_NAME, "must be a computed string, since the SDK sets it");
        }
    }

    fn computed_only(&mut self, attribute: &Attribute) {
        let shape = &attribute.node.shape;
        let is_counted =
            matches!(shape, Shape::List(_, count) | Shape::Set(_, count) if *count != ItemCount::default());
        let has_rules = !attribute.node.rules.is_empty() || shape.element().is_some_and(|it| !it.rules.is_empty());
        let extras =
            [(is_counted, "item counts"), (has_rules, "rules"), (!attribute.relations.is_empty(), "relations")];
        // CloudFormation's schemas describe what a read-only property holds.
        for (_, extra) in extras.into_iter().filter(|(has, _)| *has && self.target.role != Role::CloudFormation) {
            self.error(codes::INVALID_FLAGS, format!("is computed only, so no configuration meets its {extra}"));
        }
    }

    fn write_only(&mut self, attribute: &Attribute, within: Within) {
        let shape = &attribute.node.shape;
        // A map that declares no element type holds strings, and that one may be write-only.
        let has_element_type = match shape {
            Shape::Map(element) => element.shape != Shape::String,
            _ => matches!(shape, Shape::List(..)),
        };
        let obstacles = [
            (matches!(attribute.presence, Presence::Computed | Presence::OptionalComputed), "be computed"),
            (matches!(attribute.presence, Presence::Default(_)), "have a default"),
            (matches!(shape, Shape::Set(..)), "be a set"),
            (self.is_sdk() && has_element_type, "be a list, or a map of anything but strings, in the SDK"),
            (within.is_set, "stand within a set"),
            (within.is_computed, "stand within a computed attribute"),
            (self.target.role == Role::Provider, "belong to a provider block"),
            (self.target.role == Role::DataSource, "belong to a data source"),
        ];
        for (_, obstacle) in obstacles.into_iter().filter(|(applies, _)| *applies) {
            self.error(codes::INVALID_FLAGS, format!("is write-only, so it cannot {obstacle}"));
        }
    }

    fn block(&mut self, attribute: &Attribute, within: Within) {
        if attribute.node.shape.body().is_none() {
            self.error(codes::INVALID_NESTING, "is a block, so it must be an object, or a list, set or map of objects");
        }
        if attribute.presence == Presence::Computed {
            self.error(codes::INVALID_NESTING, "is computed only, so it must be an attribute and not a block");
        }
        if within.is_argument {
            self.error(codes::INVALID_NESTING, "is a block within an argument, where nobody can write one");
        }
    }

    fn sdk_collection(&mut self, attribute: &Attribute) {
        match &attribute.node.shape {
            Shape::List(..) | Shape::Set(..) => {
                if matches!(attribute.presence, Presence::Default(_)) {
                    self.error(codes::INVALID_DEFAULT, "is a list or a set, which takes no default in the SDK");
                }
                if attribute.node.rules.iter().any(|rule| !matches!(rule.check, Rule::Size { .. })) {
                    self.error(
                        codes::INAPPLICABLE_RULE,
                        "is a list or a set, whose rules the SDK takes only on its elements",
                    );
                }
            }
            Shape::Map(element) if matches!(element.shape, Shape::Object(_)) => {
                self.error(codes::INVALID_NESTING, "is a map of objects, which the SDK does not have");
            }
            // The learner files a map validator's rules under the elements that they refuse.
            Shape::Map(element) if !element.rules.is_empty() && !self.target.is_learned => {
                self.warning(codes::INAPPLICABLE_RULE, "has rules on a map's element, which the SDK never runs");
            }
            _ => {}
        }
    }
}
