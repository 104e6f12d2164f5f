use std::sync::{Arc, OnceLock};
use std::{fmt, io};

use hullwright_core::Name;

use crate::budget::Budget;
use crate::file::FileId;
use crate::index::Index;
use crate::load::{self, Origin, ParsedFile};
use crate::rewrite::StockParts;
use crate::{
    Code, Eras, Location, Node, Pack, Problem, Prototype, SourceFile, Span, inherit, pack,
};

/// Everything that some packs define.
pub struct Content {
    pub(crate) packs: Vec<Pack>,
    pub(crate) files: Vec<Arc<ParsedFile>>,
    /// The lists of prototypes that are in no pack.
    added: Vec<(Arc<SourceFile>, Node)>,
    pub(crate) code: Option<Arc<Code>>,
    pub(crate) index: Index,
    /// Those of each layer of files.
    pub(crate) eras: Vec<Eras>,
    /// Those found while looking for files, which come first in `problems`.
    listing_problems: usize,
    problems: Vec<Problem>,
    pub(crate) stock_parts: OnceLock<StockParts>,
    /// The span of every declaration, in order, with its record.
    declared: OnceLock<Vec<(Span, usize)>>,
}

impl Content {
    /// Loads `packs`, of which later ones add to earlier ones, on all cores.
    ///
    /// This never fails: what cannot be loaded is left out and listed in [`Content::problems`].
    pub fn load(packs: &[Pack]) -> Self {
        let mut problems = Vec::new();
        let mut packs = packs.to_vec();
        packs.iter_mut().enumerate().for_each(|(number, pack)| pack.number = Some(number));
        let (files, code) =
            rayon::join(|| load::parse_packs(&packs, &mut problems), || Code::read(&packs));
        Self::index(packs, code.map(Arc::new), files, problems)
    }

    /// This content after one of its files of prototypes has been edited, with only that one read again.
    ///
    /// `None` if the pack with this number had no such file that could be read.
    pub fn reread(&self, pack: usize, path: &str) -> Option<Self> {
        let is_it = |file: &Arc<SourceFile>| file.pack() == Some(pack) && file.path() == path;
        let index = self.files.iter().position(|file| file.source.as_ref().is_some_and(is_it))?;
        let mut files = self.files.clone();
        let parsed =
            ParsedFile::read(&self.packs[pack], path, FileId(index as u32), files[index].origin);
        files[index] = Arc::new(parsed);
        Some(self.with_files(files))
    }

    /// This content and more: `prototypes` is a list that was parsed from `file`.
    pub fn with_prototypes(&self, file: &Arc<SourceFile>, prototypes: &Node) -> Self {
        let list = [prototypes.moved_to(FileId(self.files.len() as u32))];
        let origin = Origin { layer: self.eras.len(), ..Origin::default() };
        let added = Arc::new(ParsedFile::new(Arc::clone(file), &list, Vec::new(), origin));
        let files = self.files.iter().cloned().chain([added]).collect();
        let mut content = self.with_files(files);
        content.added.push((Arc::clone(file), prototypes.clone()));
        content
    }

    /// What each call of [`Content::with_prototypes`] has added, in order.
    pub fn added_prototypes(&self) -> &[(Arc<SourceFile>, Node)] {
        &self.added
    }

    fn with_files(&self, files: Vec<Arc<ParsedFile>>) -> Self {
        let problems = self.problems[..self.listing_problems].to_vec();
        Self {
            added: self.added.clone(),
            ..Self::index(self.packs.clone(), self.code.clone(), files, problems)
        }
    }

    fn index(
        packs: Vec<Pack>,
        code: Option<Arc<Code>>,
        files: Vec<Arc<ParsedFile>>,
        mut problems: Vec<Problem>,
    ) -> Self {
        let (listing_problems, mut budget) = (problems.len(), Budget::of(&files));
        let mut content = Self {
            packs,
            code,
            index: Index::new(&files, &mut budget, &mut problems),
            files,
            added: Vec::new(),
            eras: Vec::new(),
            listing_problems,
            problems: Vec::new(),
            stock_parts: OnceLock::new(),
            declared: OnceLock::new(),
        };
        let parents = inherit::link_parents(&content, &mut budget, &mut problems);
        let records = content.index.records.iter_mut();
        records.zip(parents).for_each(|(record, found)| record.parents = found);
        content.eras = Eras::of_each_layer(&content);
        content.problems = problems;
        content
    }

    /// The C# of the first pack that is a checkout with any. It is read only with the feature `csharp`.
    pub fn code(&self) -> Option<&Arc<Code>> {
        self.code.as_ref()
    }

    /// The eras of each pack, in the order in which they were loaded.
    pub fn eras(&self) -> &[Eras] {
        &self.eras[..self.packs.len()]
    }

    /// The eras of the pack in which a value is written.
    pub(crate) fn eras_at(&self, value: Span) -> &Eras {
        &self.eras[self.files[value.file.0 as usize].origin.layer]
    }

    pub(crate) fn at(&self, index: usize) -> Prototype<'_> {
        Prototype { content: self, index }
    }

    /// What went wrong while loading, file by file.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The prototype of this kind and id, which may be abstract.
    pub fn get(&self, kind: impl Into<Name>, id: impl Into<Name>) -> Option<Prototype<'_>> {
        Some(self.at(*self.index.kinds.get(&kind.into())?.by_id.get(&id.into())?))
    }

    /// All prototypes of a kind, abstract ones included, in the order of their files' paths.
    pub fn of_kind(&self, kind: impl Into<Name>) -> impl Iterator<Item = Prototype<'_>> {
        let members = self.index.kinds.get(&kind.into()).map_or(&[][..], |kind| &kind.members);
        members.iter().map(|&index| self.at(index))
    }

    /// How many prototypes each kind has, sorted by kind, without those that the engine ships.
    pub fn counts(&self) -> Vec<(Name, usize)> {
        let own = |kind: Name| self.of_kind(kind).filter(|p| !p.origin().from_engine).count();
        let mut counts: Vec<_> = self.index.kinds.keys().map(|&kind| (kind, own(kind))).collect();
        counts.retain(|&(_, count)| count > 0);
        counts.sort_unstable();
        counts
    }

    /// The files of prototypes that could be read.
    pub fn files(&self) -> impl Iterator<Item = &Arc<SourceFile>> {
        self.files.iter().filter_map(|file| file.source.as_ref())
    }

    /// Reads a file by its path below `Resources`, such as `Textures/x.png`: that of the last pack to
    /// have one, or else the game engine's. It also gives the path as messages should show it.
    ///
    /// # Errors
    /// If no pack has it, it cannot be read, or it has more than `limit` bytes.
    pub fn resource(&self, path: &str, limit: u64) -> Result<(String, Vec<u8>), Problem> {
        let fail =
            |shown: &str, message: String| Problem::error(message).at(Location::whole_file(shown));
        let path = pack::normalised(path)
            .ok_or_else(|| fail(path, "the path leads out of the pack".into()))?;
        for (pack, shown) in self.places(&path) {
            match pack.read(&shown, limit) {
                Ok(bytes) if bytes.len() as u64 > limit => {
                    return Err(fail(
                        &shown,
                        format!("the file is over the limit of {} MiB", limit >> 20),
                    ));
                }
                Ok(bytes) => return Ok((shown, bytes)),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => return Err(fail(&shown, format!("cannot read the file: {error}"))),
            }
        }
        let shown = self.packs.last().map_or(path.clone(), |pack| pack.path(&path));
        Err(fail(&shown, "there is no such file".into()))
    }

    /// The first `length` bytes or so of a file that [`Content::resource`] would read.
    pub fn resource_start(&self, path: &str, length: u64) -> Option<Vec<u8>> {
        let path = pack::normalised(path)?;
        self.places(&path).find_map(|(pack, shown)| pack.read(&shown, length).ok())
    }

    /// Where a path below `Resources` may be, the first choice first.
    fn places(&self, path: &str) -> impl Iterator<Item = (&Pack, String)> {
        let own = self.packs.iter().rev().map(move |pack| (pack, pack.path(path)));
        own.chain(self.packs.iter().rev().map(move |pack| (pack, pack.engine_path(path))))
    }

    /// The paths below `Resources` of all files in one of its folders, in any pack or the game engine, sorted.
    pub fn resources(&self, folder: &str) -> Vec<String> {
        let mut paths = Vec::new();
        for (pack, shown) in self.places(folder) {
            let root = shown.len() - folder.len();
            paths.extend(
                pack.list(&shown, &mut Vec::new()).into_iter().map(|mut path| path.split_off(root)),
            );
        }
        paths.sort();
        paths.dedup();
        paths
    }

    /// All prototypes, in the order of their files' paths.
    pub fn prototypes(&self) -> impl Iterator<Item = Prototype<'_>> {
        (0..self.index.records.len()).map(|index| self.at(index))
    }

    /// The prototype that is written or patched around a place.
    ///
    /// Of several variants, it is the one whose own value is there, or else the first.
    pub fn prototype_at(&self, at: &Location) -> Option<Prototype<'_>> {
        let file = self.files.iter().position(|file| {
            file.source.as_deref().is_some_and(|own| std::ptr::eq(own, at.file()))
        })?;
        let start = at.bytes()?.start as u32;
        let point = Span { file: FileId(file as u32), start, end: start + 1 };
        let places = self.declared.get_or_init(|| {
            let each = self.prototypes().flat_map(|prototype| {
                prototype.declarations().map(move |written| (written.span(), prototype.index))
            });
            let mut places: Vec<_> = each.collect();
            places.sort_unstable();
            places
        });
        let end =
            places.partition_point(|(span, _)| (span.file, span.start) <= (point.file, start));
        let first = places[..end].partition_point(|(span, _)| !span.contains(point));
        let mut around = places[first..end].iter().map(|&(_, index)| self.at(index));
        let is_own = |value: &Node| value.is_variant() && value.span().contains(point);
        let first = around.clone().next()?;
        Some(around.find(|variant| variant.written().descendants().any(is_own)).unwrap_or(first))
    }

    /// The file and line of a value of this content.
    pub fn locate(&self, span: Span) -> Location {
        load::locate(&self.files, span)
    }
}

impl fmt::Debug for Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Content")
            .field("prototypes", &self.index.records.len())
            .finish_non_exhaustive()
    }
}
