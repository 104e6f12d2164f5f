//! What a C# type means in YAML.

use hullwright_core::{Name, name};
use hullwright_csharp::{TypeName, TypeSort};

use super::classes::{Bound, Scope, Translator};
use super::symbols::{SymbolId, last_word};
use crate::schema::Type;

/// The types of .NET and of the engine that are read as one scalar.
fn scalar(name: &str) -> Option<Type> {
    let within = |low: i32, high: u32| Type::Within(low.into(), high.into());
    Some(match name {
        "bool" | "Boolean" => Type::Bool,
        "byte" => within(0, u8::MAX.into()),
        "sbyte" => within(i8::MIN.into(), 127),
        "short" => within(i16::MIN.into(), 32767),
        "ushort" => within(0, u16::MAX.into()),
        "int" | "Int32" => within(i32::MIN, i32::MAX.unsigned_abs()),
        "uint" => within(0, u32::MAX),
        "long" | "ulong" => Type::Whole,
        "float" | "Single" | "double" | "decimal" | "FixedPoint2" | "FixedPoint4" => Type::Number,
        "string" | "String" | "char" | "FormattedMessage" | "Regex" => Type::Text,
        "TimeSpan" => Type::Time,
        "Angle" => Type::Angle,
        "Color" => Type::Colour,
        "Vector2" | "Vector2i" => Type::Numbers(2),
        "Vector3" => Type::Numbers(3),
        "Vector4" | "Box2" | "Box2i" => Type::Numbers(4),
        "Enum" => Type::EnumReference,
        "ResPath" | "ResourcePath" => Type::Path,
        "LocId" => Type::Message,
        "EntProtoId" => Type::id("entity"),
        "SpriteSpecifier" => Type::Image,
        "ComponentRegistry" => Type::Components,
        "CompName" => Type::ComponentName,
        _ => return None,
    })
}

#[rustfmt::skip]
const LISTS: [&str; 14] = [
    "List", "IReadOnlyList", "IReadOnlyCollection", "ImmutableList", "HashSet", "IReadOnlySet",
    "ImmutableHashSet", "FrozenSet", "SortedSet", "Queue", "LinkedList", "ValueList", "Stack",
    "ImmutableArray",
];
const MAPS: [&str; 4] =
    ["Dictionary", "IReadOnlyDictionary", "SortedDictionary", "FrozenDictionary"];

impl<'c> Translator<'_, 'c> {
    pub(super) fn bind(&mut self, scope: Scope<'c, '_>, arguments: &[TypeName]) -> Vec<Bound> {
        arguments.iter().map(|argument| self.bound(scope, argument)).collect()
    }

    pub(super) fn bound(&mut self, scope: Scope<'c, '_>, written: &TypeName) -> Bound {
        let mut inner = |written| self.bound(scope, written).value;
        let value = match written {
            TypeName::Named(path, arguments) => return self.named(scope, *path, arguments),
            TypeName::Array(items) => Type::list(inner(items)),
            TypeName::Nullable(value) => Type::Nullable(inner(value).into()),
            TypeName::Tuple(both) if both.len() == 2 => {
                Type::Pair([inner(&both[0]), inner(&both[1])].into())
            }
            TypeName::Tuple(_) | TypeName::Other => Type::Any,
        };
        Bound { value, symbol: None }
    }

    fn named(&mut self, scope: Scope<'c, '_>, path: Name, arguments: &[TypeName]) -> Bound {
        let parameters = &scope.part.declaration.parameters;
        if let Some(position) = parameters.iter().position(|&own| own == path) {
            let any = Bound { value: Type::Any, symbol: None };
            return scope.bound.get(position).cloned().unwrap_or(any);
        }
        let symbol = self.symbols.find(scope.part, path, arguments.len());
        let bound = self.bind(scope, arguments);
        // A game may have a `Color` or a `Queue` of its own.
        let is_the_games = symbol.is_some_and(|id| !self.symbols[id].parts[0].file.is_engines());
        let name = last_word(path);
        let is_image = symbol.map_or(path, |id| self.symbols[id].path).contains("SpriteSpecifier.");
        let known = match (name, &bound[..]) {
            _ if is_the_games && !name.starts_with("FixedPoint") => None,
            ("EntityPrototype", []) if is_image => {
                Some(Type::either(Type::id("entity"), Type::Any))
            }
            (_, []) if is_image => Some(Type::Image),
            (_, []) => scalar(name),
            ("ProtoId", [kind]) => Some(self.id(kind)),
            ("EntProtoId", [with]) => Some(with.symbol.map_or(Type::id("entity"), |id| {
                Type::EntityWith(self.symbols.component_name(id))
            })),
            ("PrototypeFlags", [kind]) => {
                Some(Type::either(self.id(kind), Type::list(self.id(kind))))
            }
            ("Nullable", [inner]) => Some(Type::Nullable(inner.value.clone().into())),
            (_, [items]) if LISTS.contains(&name) => Some(Type::list(items.value.clone())),
            (_, [keys, values]) if MAPS.contains(&name) => {
                Some(Type::map(keys.value.clone(), values.value.clone()))
            }
            _ => None,
        };
        let value = known.or_else(|| self.declared(symbol?, bound));
        Bound { value: value.unwrap_or(Type::Hidden(name.into())), symbol }
    }

    /// The id of a prototype of a class.
    pub(super) fn id(&self, class: &Bound) -> Type {
        match class.symbol.and_then(|id| self.symbols.kind(id)) {
            Some(kind) => Type::Id(kind),
            // The engine's source may be missing.
            None if class.value == Type::Hidden(name!("EntityPrototype")) => Type::id("entity"),
            None => Type::Text,
        }
    }

    /// `None` if it is read in a way of its own.
    fn declared(&mut self, id: SymbolId, bound: Vec<Bound>) -> Option<Type> {
        let (symbol, readers) =
            (&self.symbols[id], self.readers.get(&id).copied().unwrap_or_default());
        let reads_itself = symbol.bases().any(|(_, base, _)| base == "ISelfSerialize");
        let has_no_choice = readers.mapping.is_some() && !symbol.is(TypeSort::Abstract);
        if reads_itself || readers.sequence || has_no_choice {
            return None;
        }
        let key = self.refer_to(id, bound)?;
        Some(match (readers.scalar, symbol.name.as_str()) {
            (false, _) if symbol.is(TypeSort::Enum) => Type::Enum(key),
            (false, _) => Type::Class(key),
            (true, "SoundSpecifier") => Type::either(Type::Path, Type::Class(key)),
            (true, _) => Type::either(Type::Hidden(symbol.name), Type::Class(key)),
        })
    }
}
