//! One type's attributes as a flat list, and configurations of them in the wire format.

use std::ops::Range;

use smol_str::SmolStr;

use super::sample::Sample;
use crate::plugin::msgpack::Writer;
use crate::schema::{Attribute, Presence, SchemaMap, Shape};

/// Some types nest blocks into trees of a hundred thousand attributes. Levels are taken while they fit.
const MAX_FIELDS: usize = 800;

/// An index into [`Layout::fields`].
pub(super) type FieldId = usize;

pub(super) struct Field<'a> {
    pub name: &'a SmolStr,
    pub attribute: &'a Attribute,
    pub parent: Option<FieldId>,
    pub children: Range<FieldId>,
    /// As providers name it in messages: `rule.0.action`.
    pub key: String,
    /// Its name and its absence, encoded.
    absent: Vec<u8>,
}

/// What a configuration has for one field.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Setting {
    #[default]
    Absent,
    Unknown,
    /// Any value of the right type. For a block, one body with the settings of its children.
    Filler,
    /// This value, or a collection of just this element.
    Value(Sample),
    /// A map with this key.
    Key(SmolStr),
    /// This many different elements.
    Count(usize),
    /// A number that is not whole, and that no other field uses.
    Fraction,
}

pub(super) struct Layout<'a> {
    /// Level by level, so that siblings are neighbours and follow their parent.
    pub fields: Vec<Field<'a>>,
    pub top: Range<FieldId>,
}

impl Field<'_> {
    pub fn shape(&self) -> &Shape {
        &self.attribute.node.shape
    }

    /// Its own shape, or that of its elements.
    pub fn leaf_shape(&self) -> &Shape {
        self.shape().element().map_or(self.shape(), |element| &element.shape)
    }

    pub fn is_body(&self) -> bool {
        self.shape().body().is_some()
    }

    pub fn is_settable(&self) -> bool {
        self.attribute.presence != Presence::Computed
    }

    fn holds_one_body(&self) -> bool {
        match self.shape() {
            Shape::List(_, count) | Shape::Set(_, count) => count.max == Some(1),
            shape => matches!(shape, Shape::Object(_)),
        }
    }
}

impl<'a> Layout<'a> {
    pub fn new(root: &'a SchemaMap) -> Self {
        let mut layout = Self { fields: Vec::new(), top: 0..root.attributes.len() };
        layout.push_members(root, None, "");
        let mut next = 0;
        while next < layout.fields.len() && layout.fields.len() < MAX_FIELDS {
            let Field { attribute, key, .. } = &layout.fields[next];
            if let Some(body) = attribute.node.shape.body().filter(|_| attribute.presence != Presence::Computed) {
                let is_listed = matches!(attribute.node.shape, Shape::List(..) | Shape::Set(..));
                let prefix = format!("{key}{}", if is_listed { ".0." } else { "." });
                layout.fields[next].children = layout.push_members(body, Some(next), &prefix);
            }
            next += 1;
        }
        layout
    }

    fn push_members(&mut self, map: &'a SchemaMap, parent: Option<FieldId>, prefix: &str) -> Range<FieldId> {
        let start = self.fields.len();
        self.fields.extend(map.attributes.iter().map(|(name, attribute)| {
            let mut absent = Writer::default();
            absent.text(name);
            absent.absent(attribute);
            Field { name, attribute, parent, children: 0..0, key: format!("{prefix}{name}"), absent: absent.finish() }
        }));
        start..self.fields.len()
    }

    pub fn ids(&self) -> Range<FieldId> {
        0..self.fields.len()
    }

    /// The members of a body, or of the root.
    pub fn members(&self, parent: Option<FieldId>) -> Range<FieldId> {
        parent.map_or(self.top.clone(), |parent| self.fields[parent].children.clone())
    }

    /// The field itself, then the blocks around it.
    pub fn lineage(&self, field: FieldId) -> impl Iterator<Item = FieldId> {
        std::iter::successors(Some(field), |&field| self.fields[field].parent)
    }

    pub fn is_within(&self, field: FieldId, scope: Option<FieldId>) -> bool {
        scope.is_none_or(|scope| self.lineage(field).any(|outer| outer == scope))
    }

    /// Whether a configuration has this field at most once, so that a path from the root names it.
    pub fn is_unique(&self, field: FieldId) -> bool {
        self.lineage(field).skip(1).all(|outer| self.fields[outer].holds_one_body())
    }

    pub fn names(&self, field: FieldId) -> Vec<SmolStr> {
        let mut names: Vec<_> = self.lineage(field).map(|field| self.fields[field].name.clone()).collect();
        names.reverse();
        names
    }

    pub fn member(&self, parent: Option<FieldId>, name: &str) -> Option<FieldId> {
        let members = self.members(parent);
        let found = self.fields[members.clone()].binary_search_by(|field| field.name.as_str().cmp(name));
        found.ok().map(|index| members.start + index)
    }

    /// The innermost field that these names lead to.
    pub fn locate(&self, names: &[&str]) -> Option<FieldId> {
        let step = |place: &mut Option<FieldId>, name: &&str| {
            *place = self.member(*place, name);
            *place
        };
        names.iter().scan(None, step).last()
    }

    /// The field with a key such as `a.0.b`, in which `<` steps back.
    pub fn find(&self, key: &str) -> Option<FieldId> {
        let mut steps = Vec::new();
        for step in key.split('.') {
            if step == "<" { _ = steps.pop()? } else { steps.push(step) }
        }
        steps
            .into_iter()
            .filter(|step| *step != "0")
            .try_fold(None, |place, name| self.member(place, name).map(Some))?
    }

    pub fn encode(&self, settings: &[Setting]) -> Vec<u8> {
        let mut out = Writer::default();
        self.write_members(&mut out, self.top.clone(), settings);
        out.finish()
    }

    fn write_members(&self, out: &mut Writer, members: Range<FieldId>, settings: &[Setting]) {
        out.map(members.len());
        for id in members {
            let field = &self.fields[id];
            if matches!(settings[id], Setting::Absent) {
                out.raw(&field.absent);
            } else {
                out.text(field.name);
                self.write_field(out, id, settings);
            }
        }
    }

    fn write_field(&self, out: &mut Writer, id: FieldId, settings: &[Setting]) {
        let (field, setting) = (&self.fields[id], &settings[id]);
        let count = match (setting, field.shape()) {
            (Setting::Unknown, _) => return out.unknown(),
            (Setting::Count(count), _) => *count,
            (_, Shape::List(_, count)) => count.min.max(1) as usize,
            _ => 1,
        };
        write_collection(out, field.shape(), count, setting, |out, shape, index| match setting {
            Setting::Value(sample) => sample.write(out),
            Setting::Fraction => Sample::Number(fraction(id)).write(out),
            Setting::Filler if !field.children.is_empty() => self.write_members(out, field.children.clone(), settings),
            Setting::Count(_) => write_filler(out, shape, Some(index)),
            _ => write_filler(out, shape, None),
        });
    }
}

/// The value of [`Setting::Fraction`]. Refusals echo it, which tells whose they are.
pub(super) fn fraction(field: FieldId) -> f64 {
    field as f64 + 1.5
}

fn write_collection(
    out: &mut Writer,
    shape: &Shape,
    count: usize,
    setting: &Setting,
    mut write_element: impl FnMut(&mut Writer, &Shape, usize),
) {
    let Some(element) = shape.element() else { return write_element(out, shape, 0) };
    let is_map = matches!(shape, Shape::Map(_));
    if is_map {
        out.map(count)
    } else {
        out.array(count)
    }
    for index in 0..count {
        match setting {
            Setting::Key(key) => out.text(key),
            _ if is_map => out.text(&format!("key{index}")),
            _ => {}
        }
        write_element(out, &element.shape, index);
    }
}

/// Fillers with different `serial`s differ, so that a set keeps them apart.
fn write_filler(out: &mut Writer, shape: &Shape, serial: Option<usize>) {
    let index = serial.unwrap_or(0);
    match shape {
        Shape::String => out.text(&format!("example{index}")),
        Shape::Int | Shape::Float => Sample::Number(index as f64 + 1.0).write(out),
        Shape::Bool => out.bool(index.is_multiple_of(2)),
        Shape::Object(map) => {
            let is_scalar = |member: &Attribute| {
                member.presence != Presence::Computed && matches!(member.node.shape, Shape::String | Shape::Float)
            };
            let varied = serial.and_then(|_| map.attributes.iter().position(|(_, member)| is_scalar(member)));
            out.map(map.attributes.len());
            for (position, (name, member)) in map.attributes.iter().enumerate() {
                out.text(name);
                if varied == Some(position) {
                    write_filler(out, &member.node.shape, serial)
                } else {
                    out.absent(member)
                }
            }
        }
        Shape::List(..) | Shape::Set(..) | Shape::Map(_) => {
            write_collection(out, shape, 1, &Setting::Filler, |out, shape, _| write_filler(out, shape, serial));
        }
        _ => out.unknown(),
    }
}

/// How many attributes the whole tree has, which is what a call costs the provider.
pub(super) fn weight(map: &SchemaMap) -> usize {
    map.attributes.iter().map(|(_, attribute)| 1 + attribute.node.shape.body().map_or(0, weight)).sum()
}
