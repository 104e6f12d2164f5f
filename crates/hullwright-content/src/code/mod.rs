//! The C# of a checkout, which says what its prototypes may hold.

mod classes;
mod files;
mod serializers;
mod sides;
mod symbols;
mod types;

use std::collections::BTreeSet;
use std::fmt;

pub use files::CodeFile;
pub(crate) use files::projects;
use hullwright_core::{Name, NameMap};
use hullwright_csharp::Head;
use rayon::prelude::*;
pub use sides::Side;

use crate::eras::facts::RENAMES;
use crate::schema::Schema;
use crate::{Pack, Problem};

/// The words in attributes that make a type part of the schema.
#[rustfmt::skip]
const DATA_MARKS: [&str; 11] = [
    "DataField", "IncludeDataField", "DataDefinition", "DataRecord", "RegisterComponent", "Prototype",
    "PrototypeRecord", "ImplicitDataDefinitionForInheritors", "ImplicitDataRecord", "TypeSerializer",
    "SerializedType",
];
/// Those that have a bearing on inheritance.
const LOADER_MARKS: [&str; 3] = ["AlwaysPushInheritance", "NeverPushInheritance", "Prototype"];

const HANDLER: &str = "ITypeInheritanceHandler";

/// The C# of a game and its engine. Every file is skimmed, and parsed when its types are first wanted.
pub struct Code {
    pack: usize,
    files: Vec<CodeFile>,
    unreadable: Vec<Problem>,
    /// The file and the number in it of each declaration of a type, by the type's name.
    declared: NameMap<Vec<(usize, usize)>>,
    /// Those of the types that name each base.
    derived: NameMap<Vec<(usize, usize)>>,
    ignored: [sides::Ignored; 2],
    /// As much of the schema as loading needs.
    pub(crate) for_loader: Schema,
}

fn has_mark(head: &Head, marks: &[&str]) -> bool {
    head.marks.iter().any(|mark| marks.contains(&mark.strip_suffix("Attribute").unwrap_or(mark)))
}

impl Code {
    /// That of the first pack which is a checkout with any.
    pub(crate) fn read(packs: &[Pack]) -> Option<Self> {
        let parser = cfg!(all(feature = "csharp", not(target_family = "wasm"))).then_some(());
        let (pack, (files, unreadable)) = parser.and_then(|()| {
            packs.iter().enumerate().find_map(|(n, it)| Some((n, files::read(it)?)))
        })?;
        let (mut declared, mut derived) =
            (NameMap::<Vec<_>>::default(), NameMap::<Vec<_>>::default());
        for (number, file) in files.iter().enumerate() {
            for (index, head) in file.outline.heads.iter().enumerate() {
                declared.entry(head.name).or_default().push((number, index));
                head.bases
                    .iter()
                    .for_each(|&it| derived.entry(it).or_default().push((number, index)));
            }
        }
        let ignored = [Side::Client, Side::Server].map(|side| sides::Ignored::read(&files, side));
        let for_loader = Schema::default();
        let mut code = Self { pack, files, unreadable, declared, derived, ignored, for_loader };
        let renamed = RENAMES.iter().flat_map(|it| [it.ours.component, it.other.component]);
        let renamed = renamed.chain(["Destructible"]);
        let mut named: Vec<_> =
            renamed.map(|name| Name::new(&format!("{name}Component"))).collect();
        // A serializer that joins a parent's value with an heir's names the type that it does so for.
        for &(file, index) in code.derived.get(&HANDLER.into()).into_iter().flatten() {
            let file = &code.files[file];
            let arguments = file.source.text().split(HANDLER).filter_map(|it| it.strip_prefix('<'));
            named.extend(arguments.filter_map(|it| it.split([',', '<']).next()).map(Name::new));
            named.push(file.outline.heads[index].name);
        }
        code.for_loader =
            code.schema_of(|head| has_mark(head, &LOADER_MARKS) || named.contains(&head.name));
        Some(code)
    }

    /// All its types, joined with those that systems have declared.
    pub fn schema(&self, declared: &Schema) -> Schema {
        let mut schema = self.schema_of(|head| head.is_enum || has_mark(head, &DATA_MARKS));
        schema.refine(declared);
        schema
    }

    /// The schema of some types, their heirs and their ancestors.
    fn schema_of(&self, is_wanted: impl Fn(&Head) -> bool) -> Schema {
        let head = |&(file, index): &(usize, usize)| &self.files[file].outline.heads[index];
        let all = self.files.iter().flat_map(|file| &file.outline.heads);
        let mut names: Vec<_> = all.filter(|head| is_wanted(head)).map(|head| head.name).collect();
        let mut known: NameMap<()> = names.iter().map(|&name| (name, ())).collect();
        let mut close = |related: &dyn Fn(Name) -> Vec<Name>| {
            let mut next = 0;
            while let Some(&name) = names.get(next) {
                names
                    .extend(related(name).into_iter().filter(|&it| known.insert(it, ()).is_none()));
                next += 1;
            }
        };
        let places =
            |table: &'_ NameMap<Vec<_>>, name| table.get(&name).cloned().unwrap_or_default();
        close(&|name| places(&self.derived, name).iter().map(|it| head(it).name).collect());
        close(&|name| {
            places(&self.declared, name).iter().flat_map(|it| head(it).bases.clone()).collect()
        });
        let files = names.iter().flat_map(|&name| places(&self.declared, name));
        let files: BTreeSet<_> = files.map(|(file, _)| file).collect();
        let files: Vec<_> = files.into_iter().map(|file| &self.files[file]).collect();
        files.par_iter().for_each(|file| _ = file.declarations());
        classes::translate(&symbols::Symbols::new(self, &files, &known))
    }

    /// The number of the pack that it is in.
    pub fn pack(&self) -> usize {
        self.pack
    }

    /// Its files, by path.
    pub fn files(&self) -> &[CodeFile] {
        &self.files
    }

    /// Whether the engine's is there too. A clone without its submodules lacks it.
    pub fn has_engine(&self) -> bool {
        self.declares("EntityPrototype".into())
    }

    /// Whether any type has this name.
    pub fn declares(&self, name: Name) -> bool {
        self.declared.contains_key(&name)
    }

    /// Whether a sound file declares a class that is named after a component.
    pub(crate) fn has_component(&self, name: Name) -> bool {
        let places = Name::known(&format!("{name}Component")).and_then(|it| self.declared.get(&it));
        places.is_some_and(|places| places.iter().all(|&(file, _)| !self.files[file].is_broken()))
    }

    /// The files that could not be read, and those with a syntax error among the ones parsed so far.
    pub fn problems(&self) -> Vec<Problem> {
        let broken = self.files.iter().filter_map(CodeFile::problem);
        self.unreadable.iter().cloned().chain(broken).collect()
    }

    /// Whether a file that is unreadable or broken may declare a class with this word in its name.
    pub fn may_hide(&self, word: &str) -> bool {
        let mut broken = self.files.iter().filter(|file| file.is_broken());
        let lower = word.to_lowercase();
        self.unreadable_may_declare(word)
            || broken.any(|file| file.source.text().to_lowercase().contains(&lower))
    }

    /// A file is usually named after its class.
    fn unreadable_may_declare(&self, word: &str) -> bool {
        let places = self.unreadable.iter().filter_map(|problem| problem.location.as_ref());
        let mut names = places.filter_map(|at| at.file().path().rsplit('/').next());
        names.any(|name| name.to_lowercase().contains(&word.to_lowercase()))
    }

    /// Whether the client or the server is told to pass over a kind or a component that it lacks.
    /// `None` if no list of such names was found for it.
    pub fn ignores(&self, side: Side, name: Name, is_component: bool) -> Option<bool> {
        self.ignored[usize::from(side == Side::Server)].has(name, is_component)
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Code").field("files", &self.files.len()).finish_non_exhaustive()
    }
}
