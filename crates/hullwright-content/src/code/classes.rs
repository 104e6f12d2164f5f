//! From C# types to the classes of a schema.

use foldhash::HashMap;
use hullwright_core::{Name, name};
use hullwright_csharp::{Argument, Member, TypeName, TypeSort};

use super::serializers::adds_no_keys;
use super::serializers::{self, Readers};
use super::symbols::{Part, SymbolId, Symbols, last_word, lower_first};
use crate::schema::{Class, Field, Inheritance, Schema, Type};

/// How many bases and included classes may lie within each other.
const DEPTH: usize = 64;
/// How many classes there may be. A generic one can give rise to ever more.
const CLASSES: usize = 100_000;

/// A type that stands for a type parameter.
#[derive(Clone, Debug)]
pub(super) struct Bound {
    pub(super) value: Type,
    pub(super) symbol: Option<SymbolId>,
}

/// Where a type is written.
#[derive(Clone, Copy)]
pub(super) struct Scope<'c, 'b> {
    pub(super) part: Part<'c>,
    pub(super) bound: &'b [Bound],
}

pub(super) struct Translator<'s, 'c> {
    pub(super) symbols: &'s Symbols<'c>,
    pub(super) readers: HashMap<SymbolId, Readers<'c>>,
    schema: Schema,
    /// The classes that some field holds and that are not made yet.
    waiting: Vec<(SymbolId, Vec<Bound>)>,
}

pub(super) fn translate(symbols: &Symbols<'_>) -> Schema {
    let (readers, schema) = (serializers::registered(symbols), Schema::default());
    let mut translator = Translator { symbols, readers, schema, waiting: Vec::new() };
    // The server has the last word on a field that both sides have.
    let mut plain: Vec<_> =
        symbols.ids().filter(|&id| symbols[id].parameters().is_empty()).collect();
    plain.sort_by_key(|&id| symbols[id].side);
    plain.into_iter().for_each(|id| translator.register(id));
    while let Some((id, bound)) = translator.waiting.pop() {
        translator.make(id, &bound, 0);
    }
    translator.schema
}

impl<'c> Translator<'_, 'c> {
    fn key(&self, id: SymbolId, bound: &[Bound]) -> Name {
        let (symbol, arity) = (&self.symbols[id], self.symbols[id].parameters().len());
        let mut key = format!("{}`{arity} {:?}", symbol.path, symbol.side);
        if !bound.is_empty() {
            let hash = xxhash_rust::xxh3::xxh3_64(format!("{bound:?}").as_bytes());
            key += &format!(" {hash:x}");
        }
        Name::new(&key)
    }

    /// The name by which a field holds a class.
    pub(super) fn refer_to(&mut self, id: SymbolId, bound: Vec<Bound>) -> Option<Name> {
        let key = self.key(id, &bound);
        if !bound.is_empty() && !self.schema.classes.contains_key(&key) {
            let is_small = format!("{bound:?}").len() < 2000;
            (is_small && self.schema.classes.len() < CLASSES).then_some(())?;
            self.waiting.push((id, bound));
        }
        Some(key)
    }

    fn register(&mut self, id: SymbolId) {
        let (symbols, key) = (self.symbols, self.make(id, &[], 0));
        let symbol = &symbols[id];
        let alias = symbol.attribute("SerializedType");
        let alias = alias.and_then(|(at, it)| symbols.text(at, it.argument(0, "serializeName")?));
        for tag in [symbol.name].into_iter().chain(alias.filter(|&it| it != symbol.name)) {
            self.schema.tags.entry(tag).or_default().push(key);
        }
        // The engine registers some of its components by hand.
        let is_component = symbol.attribute("RegisterComponent").is_some()
            || symbol.parts[0].file.is_engines()
                && !symbol.is(TypeSort::Abstract)
                && symbols.lineage(id).any(|it| it.name == "Component");
        let (table, name) = match symbols.kind(id) {
            _ if is_component => (&mut self.schema.components, symbols.component_name(id)),
            Some(kind) => (&mut self.schema.kinds, kind),
            None => return,
        };
        let (own, all) = (&self.schema.classes[&key], table.entry(name));
        let all = all.or_insert_with(|| Class { is_complete: true, ..Class::new(name) });
        all.fields("type").is_complete &= own.is_complete;
        all.origins.extend(own.origins.iter().cloned());
        all.others = all.others.take().or(own.others.clone());
        for field in &own.fields {
            let mut field = field.clone();
            if field.value == Type::Parent(Name::default()) {
                field.value = Type::Parent(name);
            }
            all.fields.extend(all.get(field.key).is_none().then_some(field));
        }
    }

    fn make(&mut self, id: SymbolId, bound: &[Bound], depth: usize) -> Name {
        let (symbols, key) = (self.symbols, self.key(id, bound));
        let symbol = &symbols[id];
        if self.schema.classes.contains_key(&key) {
            return key;
        }
        let mut class = Class {
            name: symbol.name,
            family: self.key(id, &[]),
            ancestors: symbol.ancestors.iter().map(|&it| self.key(it, &[])).collect(),
            is_abstract: symbol.is(TypeSort::Abstract),
            is_enum: symbol.is(TypeSort::Enum),
            origins: symbol.parts.iter().map(|it| it.origin(&it.declaration.place)).collect(),
            ..Class::default()
        };
        // What refers to itself finds this, which claims nothing.
        self.schema.classes.insert(key, class.clone());
        if depth > DEPTH {
            return key;
        }
        class.is_complete = !symbol.parts.iter().any(|part| part.file.is_broken())
            && !symbols.code.unreadable_may_declare(&symbol.name);
        for (part, path, arguments) in symbol.bases().filter(|_| !class.is_enum).collect::<Vec<_>>()
        {
            self.inherit(&mut class, Scope { part, bound }, (path, arguments), depth);
        }
        let is_record = symbols.lineage(id).any(|it| {
            ["DataRecord", "PrototypeRecord", "ImplicitDataRecord"]
                .iter()
                .any(|name| it.attribute(name).is_some())
        });
        // The outline has only the members with attributes, unless the record says so itself.
        class.is_complete &= !is_record || symbol.attribute("DataRecord").is_some();
        for &part in &symbol.parts {
            for member in &part.declaration.members {
                self.add(&mut class, Scope { part, bound }, member, is_record, depth);
            }
        }
        if let Some(serializer) = self.readers.get(&id).and_then(|readers| readers.mapping) {
            let is_choice = |&heir: &SymbolId| {
                symbols[heir].ancestors.contains(&id)
                    && !symbols[heir].is(TypeSort::Abstract)
                    && serializer.source.text().contains(symbols[heir].name.as_str())
            };
            class.choices = symbols.ids().filter(is_choice).map(|it| self.key(it, &[])).collect();
            class.has_serializer = true;
        }
        self.schema.classes.insert(key, class);
        key
    }

    fn inherit(
        &mut self,
        class: &mut Class,
        scope: Scope<'c, '_>,
        (path, arguments): (Name, &[TypeName]),
        depth: usize,
    ) {
        let name = last_word(path);
        let is_interface = name.starts_with('I') && name[1..].starts_with(char::is_uppercase);
        match self.symbols.find(scope.part, path, arguments.len()) {
            _ if is_interface => {}
            Some(base) => {
                let bound = self.bind(scope, arguments);
                let key = self.make(base, &bound, depth + 1);
                join(class, &self.schema.classes[&key]);
            }
            None if name == "Component" => _ = class.field("netsync", Type::Bool),
            None => class.is_complete = false,
        }
    }

    fn add(
        &mut self,
        class: &mut Class,
        scope: Scope<'c, '_>,
        member: &Member,
        is_record: bool,
        depth: usize,
    ) {
        let origin = Some(scope.part.origin(&member.place));
        if class.is_enum {
            return class.fields.push(Field { origin, ..Field::new(member.name, Type::Any) });
        }
        let has = |name: &str| member.attributes.iter().find(|own| own.name == name);
        let data = member.attributes.iter().find(|own| own.name.ends_with("DataField"));
        let argument = |position, name| data.and_then(|it| it.argument(position, name));
        let serializer = |position| match argument(position, "customTypeSerializer") {
            Some(Argument::Type(serializer)) => Some(serializer),
            _ => None,
        };
        let (key, value) = match data.map(|it| it.name.as_str()) {
            None if !is_record => return,
            Some("IdDataField") => (name!("id"), Type::Any),
            Some("ParentDataField") => (name!("parent"), Type::Parent(Name::default())),
            Some("AbstractDataField") => (name!("abstract"), Type::Any),
            Some("IncludeDataField") if serializer(3).is_some_and(adds_no_keys) => return,
            Some("IncludeDataField") => {
                return self.include(class, scope, &member.value, serializer(3).is_some(), depth);
            }
            _ => {
                let key = match argument(0, "tag") {
                    None | Some(Argument::Null) => Some(lower_first(&member.name)),
                    Some(tag) => self.symbols.text(scope.part, tag),
                };
                let Some(key) = key else { return class.is_complete = false };
                (key, self.field_type(scope, &member.value, serializer(5)))
            }
        };
        let inheritance = match (has("AlwaysPushInheritance"), has("NeverPushInheritance")) {
            (Some(_), _) => Inheritance::Push(1 + u8::from(self.has_handler(scope, &member.value))),
            (_, Some(_)) => Inheritance::Never,
            _ => Inheritance::Fill,
        };
        let is_required = matches!(argument(3, "required"), Some(Argument::Bool(true)));
        class.put(Field { key, value, is_required, inheritance, origin });
    }

    fn include(
        &mut self,
        class: &mut Class,
        scope: Scope<'c, '_>,
        written: &TypeName,
        is_custom: bool,
        depth: usize,
    ) {
        let (written, is_optional) = match written {
            TypeName::Nullable(inner) => (&**inner, true),
            _ => (written, false),
        };
        match (self.bound(scope, written), written) {
            _ if is_custom => class.is_complete = false,
            (Bound { value: Type::Map(both), .. }, _) => class.others = Some(*both),
            (Bound { symbol: Some(id), .. }, TypeName::Named(_, arguments))
                if !self.symbols[id].is(TypeSort::Abstract) =>
            {
                let bound = self.bind(scope, arguments);
                let key = self.make(id, &bound, depth + 1);
                let mut included = self.schema.classes[&key].clone();
                included.fields.iter_mut().for_each(|field| field.is_required &= !is_optional);
                join(class, &included);
            }
            _ => class.is_complete = false,
        }
    }
}

fn join(class: &mut Class, other: &Class) {
    class.is_complete &= other.is_complete;
    class.others = class.others.take().or(other.others.clone());
    let new: Vec<_> = other.fields.iter().filter(|it| class.get(it.key).is_none()).collect();
    class.fields.extend(new.into_iter().cloned());
}
