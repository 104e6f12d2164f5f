//! The declared types, with their partial parts joined, and what a name means where it is written.

use hullwright_core::{Name, NameMap};
use hullwright_csharp::{Argument, Attribute, TypeDeclaration, TypeName, TypeSort};

use super::{Code, CodeFile, Side};
use crate::schema::Origin;

/// A place in [`Symbols::all`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct SymbolId(pub(super) usize);

/// One declaration of a type.
#[derive(Clone, Copy)]
pub(super) struct Part<'c> {
    pub(super) file: &'c CodeFile,
    pub(super) declaration: &'c TypeDeclaration,
}

impl Part<'_> {
    pub(super) fn origin(self, name: &std::ops::Range<usize>) -> Origin {
        Origin { file: self.file.source.clone(), name: name.clone(), side: self.file.side }
    }
}

pub(super) struct Symbol<'c> {
    pub(super) name: Name,
    /// With its namespace.
    pub(super) path: Name,
    pub(super) side: Side,
    pub(super) parts: Vec<Part<'c>>,
    /// Its base class and interfaces, of those that are known, and theirs.
    pub(super) ancestors: Vec<SymbolId>,
}

impl<'c> Symbol<'c> {
    pub(super) fn parameters(&self) -> &'c [Name] {
        &self.parts[0].declaration.parameters
    }

    pub(super) fn is(&self, sort: TypeSort) -> bool {
        self.parts.iter().any(|part| part.declaration.sort == sort)
    }

    pub(super) fn attribute(&self, name: &str) -> Option<(Part<'c>, &'c Attribute)> {
        self.parts.iter().find_map(|&part| {
            Some((part, part.declaration.attributes.iter().find(|own| own.name == name)?))
        })
    }

    pub(super) fn bases(&self) -> impl Iterator<Item = (Part<'c>, Name, &'c [TypeName])> {
        self.parts.iter().flat_map(|&part| {
            part.declaration.bases.iter().filter_map(move |base| match base {
                TypeName::Named(path, arguments) => Some((part, *path, &arguments[..])),
                _ => None,
            })
        })
    }
}

pub(super) struct Symbols<'c> {
    pub(super) code: &'c Code,
    pub(super) all: Vec<Symbol<'c>>,
    by_name: NameMap<Vec<SymbolId>>,
}

impl<'c> std::ops::Index<SymbolId> for Symbols<'c> {
    type Output = Symbol<'c>;

    fn index(&self, id: SymbolId) -> &Symbol<'c> {
        &self.all[id.0]
    }
}

pub(super) fn last_word(path: Name) -> &'static str {
    path.as_str().rsplit('.').next().unwrap_or_default()
}

/// The most ancestors of a type that are followed.
const ANCESTORS: usize = 100;

impl<'c> Symbols<'c> {
    /// Of the types in some files, those with some names.
    pub(super) fn new(code: &'c Code, files: &[&'c CodeFile], names: &NameMap<()>) -> Self {
        let mut symbols = Self { code, all: Vec::new(), by_name: NameMap::default() };
        for &file in files {
            let side = file.side;
            let types = file.declarations().types.iter();
            for declaration in types.filter(|it| names.contains_key(&it.name)) {
                let (name, part) = (declaration.name, Part { file, declaration });
                let path = Name::new(&format!("{}.{name}", declaration.scope));
                let namesakes = symbols.by_name.entry(name).or_default();
                let same = namesakes.iter().find(|id| {
                    let other = &symbols.all[id.0];
                    (other.path, other.side, other.parameters().len())
                        == (path, side, declaration.parameters.len())
                });
                match same {
                    Some(id) => symbols.all[id.0].parts.push(part),
                    None => {
                        namesakes.push(SymbolId(symbols.all.len()));
                        let (parts, ancestors) = (vec![part], Vec::new());
                        symbols.all.push(Symbol { name, path, side, parts, ancestors });
                    }
                }
            }
        }
        let direct = |symbol: &Symbol<'c>| {
            Vec::from_iter(
                symbol.bases().filter_map(|(at, path, it)| symbols.find(at, path, it.len())),
            )
        };
        let direct: Vec<_> = symbols.all.iter().map(direct).collect();
        for (symbol, own) in symbols.all.iter_mut().zip(&direct) {
            let (mut all, mut next) = (own.clone(), 0);
            while let Some(&base) = all.get(next).filter(|_| next < ANCESTORS) {
                all.extend(Vec::from_iter(direct[base.0].iter().filter(|it| !all.contains(it))));
                next += 1;
            }
            symbol.ancestors = all;
        }
        symbols
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = SymbolId> + use<> {
        (0..self.all.len()).map(SymbolId)
    }

    /// A type and then its ancestors.
    pub(super) fn lineage(&self, id: SymbolId) -> impl Iterator<Item = &Symbol<'c>> {
        [&self[id]].into_iter().chain(self[id].ancestors.iter().map(|&it| &self[it]))
    }

    /// The type that a name with so many type arguments means in a declaration.
    pub(super) fn find(&self, at: Part<'c>, path: Name, arity: usize) -> Option<SymbolId> {
        let declarations = at.file.declarations();
        let alias = declarations.aliases.iter().find(|(alias, _)| *alias == path);
        let path = if let Some((_, TypeName::Named(target, _))) = alias { *target } else { path };
        let name = Name::known(last_word(path))?;
        let (scope, side) =
            (format!("{}.{}.", at.declaration.scope, at.declaration.name), at.file.side);
        // A name that is in no scope that we follow, as through a global `using`, counts if nothing else has it.
        let is_unique = || {
            let places = &self.code.declared[&name];
            self.by_name[&name].iter().map(|&id| self[id].parts.len()).sum::<usize>()
                == places.len()
                && self.by_name[&name].len() == 1
        };
        let rank = |id: SymbolId| {
            let symbol = &self[id];
            let outer = symbol.path.as_str().strip_suffix(path.as_str())?;
            let is_visible = symbol.side == side || symbol.side == Side::Shared;
            (is_visible && symbol.parameters().len() == arity).then_some(())?;
            let namespace = outer.strip_suffix('.').or(outer.is_empty().then_some(""))?;
            match () {
                () if scope.starts_with(outer) || namespace.is_empty() => Some(2 + outer.len()),
                () if declarations.usings.iter().any(|&it| it == namespace) => Some(1),
                () => is_unique().then_some(0),
            }
        };
        let ranked = self.by_name.get(&name)?.iter().filter_map(|&id| Some((rank(id)?, id)));
        ranked.max().map(|(_, id)| id)
    }

    /// The string that an argument is, or names.
    pub(super) fn text(&self, at: Part<'c>, argument: &Argument) -> Option<Name> {
        let path = match *argument {
            Argument::Text(text) => return Some(text),
            Argument::Constant(path) => path,
            _ => return None,
        };
        let (owner, name) = path.rsplit_once('.').unwrap_or((&at.declaration.name, &path));
        let owner = self.find(at, owner.into(), 0).into_iter().flat_map(|id| self.lineage(id));
        let declarations = owner.flat_map(|symbol| &symbol.parts).map(|part| part.declaration);
        let mut constants =
            [at.declaration].into_iter().chain(declarations).flat_map(|it| &it.constants);
        match constants.find(|(own, _)| *own == name)? {
            (_, Argument::Text(text)) => Some(*text),
            _ => None,
        }
    }

    /// The kind of prototype that a class is.
    pub(super) fn kind(&self, id: SymbolId) -> Option<Name> {
        let symbol = &self[id];
        let (at, attribute) =
            symbol.attribute("Prototype").or_else(|| symbol.attribute("PrototypeRecord"))?;
        let given = attribute.argument(0, "type").and_then(|it| self.text(at, it));
        Some(given.unwrap_or_else(|| {
            lower_first(symbol.name.strip_suffix("Prototype").unwrap_or(&symbol.name))
        }))
    }

    /// The name that a class has as a component.
    pub(super) fn component_name(&self, id: SymbolId) -> Name {
        let given = self.lineage(id).find_map(|symbol| {
            let (at, attribute) = symbol.attribute("ComponentProtoName")?;
            self.text(at, attribute.argument(0, "prototypeName")?)
        });
        let name = self[id].name.strip_suffix("Component").unwrap_or(&self[id].name);
        let mut bare = ["Client", "Server", "Shared"].iter().filter_map(|it| name.strip_prefix(it));
        given.unwrap_or_else(|| bare.next().unwrap_or(name).into())
    }
}

pub(super) fn lower_first(name: &str) -> Name {
    let mut letters = name.chars();
    let first = letters.next().into_iter().flat_map(char::to_lowercase);
    Name::new(&first.chain(letters).collect::<String>())
}
