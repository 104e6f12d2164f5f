//! Serializers: those that a field names, and those that are registered for a type.

use foldhash::HashMap;
use hullwright_csharp::{Argument, TypeName};

use super::CodeFile;
use super::classes::{Scope, Translator};
use super::symbols::{SymbolId, Symbols, last_word};
use crate::schema::Type;

/// Which shapes of YAML the serializers of a type read.
#[derive(Clone, Copy, Default)]
pub(super) struct Readers<'c> {
    pub(super) scalar: bool,
    pub(super) sequence: bool,
    /// The file of the one for mappings, which names the classes that it picks from.
    pub(super) mapping: Option<&'c CodeFile>,
    /// Whether one joins a parent's value with an heir's.
    pub(super) inherits: bool,
}

pub(super) fn registered<'c>(symbols: &Symbols<'c>) -> HashMap<SymbolId, Readers<'c>> {
    let mut all = HashMap::<_, Readers<'c>>::default();
    let serializers = symbols.ids().filter(|&id| symbols[id].attribute("TypeSerializer").is_some());
    for (part, base, arguments) in
        serializers.flat_map(|id| symbols.lineage(id)).flat_map(|it| it.bases())
    {
        let [TypeName::Named(read, own), TypeName::Named(shape, _)] = arguments else { continue };
        let Some(id) = symbols.find(part, *read, own.len()) else { continue };
        let readers = all.entry(id).or_default();
        match (last_word(base), shape.as_str()) {
            ("ITypeInheritanceHandler", _) => readers.inherits = true,
            ("ITypeReader" | "ITypeSerializer", "ValueDataNode") => readers.scalar = true,
            ("ITypeReader" | "ITypeSerializer", "SequenceDataNode") => readers.sequence = true,
            ("ITypeReader" | "ITypeSerializer", _) => readers.mapping = Some(part.file),
            _ => {}
        }
    }
    all
}

/// Those that read what the field's own type says.
#[rustfmt::skip]
const PLAIN: [&str; 9] = [
    "TimeOffset", "Timespan", "ResPath", "ResourcePath", "Enum", "Dictionary", "HashSet", "Fixture",
    "SpriteSpecifier",
];

/// Whether the serializer of an included field reads only keys that its class declares beside it.
pub(super) fn adds_no_keys(serializer: &TypeName) -> bool {
    matches!(serializer, TypeName::Named(path, _) if last_word(*path) == "DamageSpecifierDictionarySerializer")
}

impl<'c> Translator<'_, 'c> {
    pub(super) fn field_type(
        &mut self,
        scope: Scope<'c, '_>,
        written: &TypeName,
        serializer: Option<&TypeName>,
    ) -> Type {
        let Some(TypeName::Named(path, arguments)) = serializer else {
            return self.bound(scope, written).value;
        };
        if let TypeName::Nullable(inner) = written {
            return Type::Nullable(self.field_type(scope, inner, serializer).into());
        }
        let name = last_word(*path).trim_start_matches("Abstract").trim_end_matches("Serializer");
        let bound = self.bind(scope, arguments);
        let known = match (name, &bound[..]) {
            _ if PLAIN.contains(&name) => Some(self.bound(scope, written).value),
            ("PrototypeId", [kind]) => Some(self.id(kind)),
            ("PrototypeIdArray", [kind]) => {
                Some(Type::either(self.id(kind), Type::list(self.id(kind))))
            }
            (_, [kind]) if name.starts_with("PrototypeId") => Some(Type::list(self.id(kind))),
            ("PrototypeIdDictionary", [values, kind]) => {
                Some(Type::map(self.id(kind), values.value.clone()))
            }
            ("PrototypeIdValueDictionary", [keys, kind]) => {
                Some(Type::map(keys.value.clone(), self.id(kind)))
            }
            ("CustomHashSet" | "CustomArray" | "CustomList", [_, _]) => {
                Some(Type::list(self.field_type(scope, &arguments[0], arguments.get(1))))
            }
            ("ComponentName", _) => Some(Type::ComponentName),
            ("Flag", [_]) => self.enum_for("FlagsFor", &arguments[0]),
            ("Constant", [_]) => self.enum_for("ConstantsFor", &arguments[0]),
            ("ContainerFill", _) => Some(Type::map(Type::Text, Type::list(Type::id("entity")))),
            ("GraphNodeEntity", _) => {
                Some(Type::either(Type::id("entity"), self.bound(scope, written).value))
            }
            _ => None,
        };
        known.unwrap_or(Type::Hidden(last_word(*path).into()))
    }

    /// The enum that an attribute ties to a tag, which is an empty class.
    fn enum_for(&mut self, attribute: &str, tag: &TypeName) -> Option<Type> {
        let TypeName::Named(tag, _) = tag else { return None };
        let is_for_it = |&id: &SymbolId| {
            let all = self.symbols[id].parts.iter().flat_map(|part| &part.declaration.attributes);
            all.filter(|own| own.name == attribute).any(|own| {
                matches!(own.argument(0, "tag"), Some(Argument::Type(TypeName::Named(own, _)))
                    if last_word(*own) == last_word(*tag))
            })
        };
        let id = self.symbols.ids().find(is_for_it)?;
        Some(Type::Flags(self.refer_to(id, Vec::new())?))
    }

    /// Whether a game's own code joins the values of a type, which it does to go one level deeper.
    pub(super) fn has_handler(&self, scope: Scope<'c, '_>, written: &TypeName) -> bool {
        match written {
            TypeName::Nullable(inner) => self.has_handler(scope, inner),
            TypeName::Named(path, arguments) => {
                let symbol = self.symbols.find(scope.part, *path, arguments.len());
                symbol.and_then(|id| self.readers.get(&id)).is_some_and(|readers| readers.inherits)
            }
            _ => false,
        }
    }
}
