//! A map file, read.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use foldhash::HashMap;
use hullwright_content::{
    Content, Entry, FromNode, Location, Node, Problem, SourceFile, Span, ValueError,
    parse_documents,
};
use hullwright_core::{Angle, Decimal, Length, Name, Position, Tile, name};
use hullwright_world::Switch;
use hullwright_world::rules::EntityDef;

use crate::grid::{self, Grid, Palette};
use crate::{Migrations, limits};

/// The number of an entity within one file. Saving a map again may change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Uid(pub u32);

impl fmt::Display for Uid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromNode for Uid {
    fn from_node(node: &Node) -> Result<Self, ValueError> {
        node.read().map(Self)
    }
}

/// An entity as a map lists it.
#[derive(Clone, Debug)]
pub struct MapEntity {
    /// Its number.
    pub uid: Uid,
    /// Its prototype, after migrations. Maps and grids often have none.
    pub prototype: Option<Name>,
    /// The grid that it is on, the thing that holds it, or the map.
    pub parent: Option<Uid>,
    /// Where it is, east and north of its parent.
    pub offset: [Length; 2],
    /// How it is turned from its parent.
    pub rotation: Angle,
    /// Where the file names its prototype.
    pub named_at: Span,
    /// All that the file says of it.
    pub written: Node,
}

impl MapEntity {
    /// The fields in which a component differs from that of the prototype.
    pub fn component(&self, name: &str) -> Option<&Node> {
        self.components().iter().find(|own| own.type_name().is_some_and(|it| it == name))
    }

    /// All the components that differ.
    pub fn components(&self) -> &[Node] {
        self.written.get("components").map_or(&[], Node::items)
    }

    /// Those that say more than where it is and, for a grid, what its tiles, decals and air are.
    pub fn overrides(&self) -> impl Iterator<Item = &Node> {
        let is_place = |entry: &Entry| {
            [name!("type"), name!("pos"), name!("parent"), name!("rot")].contains(&entry.key)
        };
        self.components().iter().filter(move |own| match own.type_name().map(Name::as_str) {
            Some("Transform") => !own.entries().iter().all(is_place),
            Some("MapGrid" | "DecalGrid" | "GridAtmosphere") => false,
            _ => true,
        })
    }

    /// The value of a component's field: its own, or else that of its prototype.
    pub fn value<'a>(
        &'a self,
        content: &'a Content,
        component: &str,
        key: &str,
    ) -> Option<&'a Node> {
        let inherited = || content.get("entity", self.prototype?)?.component(component)?.get(key);
        self.component(component).and_then(|own| own.get(key)).or_else(inherited)
    }

    /// The tile of its parent that it is on.
    pub fn tile(&self) -> Tile {
        let [x, y] = self.offset;
        Position { x, y, ..Position::default() }.tile()
    }

    /// Whether it is fixed to its grid, given its prototype.
    pub fn is_anchored(&self, def: &EntityDef) -> bool {
        let own = self.component("Transform").and_then(|it| it.get("anchored")?.read().ok());
        own.unwrap_or(def.switches.has(Switch::Anchored))
    }

    fn read(written: &Node, prototype: Option<Name>, named_at: Span) -> Result<Self, ValueError> {
        let (uid, (parent, offset, rotation)) = (written.required("uid")?, Default::default());
        let mut entity =
            Self { uid, prototype, parent, offset, rotation, named_at, written: written.clone() };
        if let Some(transform) = entity.component("Transform").cloned() {
            let parent =
                transform.get("parent").filter(|it| it.text().is_some_and(|it| it != "invalid"));
            entity.parent = parent.map(Node::read).transpose()?;
            entity.offset = transform.field::<[Decimal; 2]>("pos")?.map(Length::from);
            entity.rotation = transform.field("rot")?;
        }
        Ok(entity)
    }
}

/// The grids and entities of one file.
#[derive(Clone, Debug)]
pub struct Map {
    file: Arc<SourceFile>,
    grids: Vec<Grid>,
    entities: Vec<MapEntity>,
    by_uid: HashMap<Uid, usize>,
    deleted: Vec<Uid>,
    tilemap: Option<Node>,
}

impl Map {
    /// Reads a file that was made for some content.
    ///
    /// # Errors
    /// The first damage in it. An id that the content lacks is none.
    pub fn read(
        file: &Arc<SourceFile>,
        content: &Content,
        migrations: &Migrations,
    ) -> Result<Self, Problem> {
        let mut problems = Vec::new();
        let documents = parse_documents(file, &mut problems);
        if let Some(problem) = problems.into_iter().find(Problem::is_error) {
            return Err(problem);
        }
        let root = documents.iter().find(|root| root.get("meta").is_some()).ok_or_else(|| {
            Problem::error("this is not a map, as it has no `meta`")
                .at(Location::whole_file(file.path()))
        })?;
        let (grids, entities, by_uid, deleted) = Default::default();
        let mut map = Self {
            file: Arc::clone(file),
            grids,
            entities,
            by_uid,
            deleted,
            tilemap: root.get("tilemap").cloned(),
        };
        match map.fill(root, content, migrations) {
            Ok(()) => Ok(map),
            Err(error) => Err(Problem::error(error.to_string()).at(map.locate(error.span))),
        }
    }

    fn fill(
        &mut self,
        root: &Node,
        content: &Content,
        migrations: &Migrations,
    ) -> Result<(), ValueError> {
        let format: Node = root.required::<Node>("meta")?.required("format")?;
        let number = format.read::<u32>().ok().filter(|number| (3..=7).contains(number));
        // Format 3 lists each entity with its prototype, and the later ones group them.
        let is_grouped = number.ok_or_else(|| format.expected("a map format from 3 to 7"))? > 3;
        let key = if is_grouped { "proto" } else { "type" };
        let palette = palette(root, content)?;
        for group in root.required::<Vec<Node>>("entities")? {
            let named = group.optional::<Name>(key)?.filter(|id| !id.is_empty());
            let named_at = group.get(key).unwrap_or(&group).span();
            let prototype = named.and_then(|id| migrations.apply(id));
            let members = if is_grouped { group.required("entities")? } else { vec![group] };
            for written in members {
                let entity = MapEntity::read(&written, prototype, named_at)?;
                if prototype.is_none() && named.is_some() {
                    self.deleted.push(entity.uid);
                } else {
                    self.add(entity, &palette)?;
                }
            }
        }
        self.deleted.sort_unstable();
        Ok(())
    }

    fn add(&mut self, entity: MapEntity, palette: &Palette) -> Result<(), ValueError> {
        if self.by_uid.insert(entity.uid, self.entities.len()).is_some() {
            return Err(entity
                .written
                .required::<Node>("uid")?
                .expected("a `uid` that no other entity has"));
        }
        if let Some(own) = entity.component("MapGrid") {
            if self.grids.len() == limits::GRIDS {
                return Err(own.expected(format!("at most {} grids", limits::GRIDS)));
            }
            let decals =
                entity.component("DecalGrid").map(grid::decals).transpose()?.unwrap_or_default();
            self.grids.push(Grid { uid: entity.uid, tiles: grid::tiles(own, palette)?, decals });
        }
        self.entities.push(entity);
        Ok(())
    }

    /// The paths of all maps of some content, below its `Resources`.
    pub fn paths(content: &Content) -> Vec<String> {
        let mut all = content.resources("Maps");
        all.retain(|path| path.ends_with(".yml") && !path.ends_with("attributions.yml"));
        all
    }

    /// Reads the one at such a path.
    ///
    /// # Errors
    /// As for [`Map::read`], or that there is no such file.
    pub fn load(content: &Content, path: &str, migrations: &Migrations) -> Result<Self, Problem> {
        let (shown, bytes) = content.resource(path, hullwright_content::limits::FILE_BYTES)?;
        Self::read(&SourceFile::decode(&shown, bytes)?, content, migrations)
    }

    /// Reads the one that a user names: by its path below `Resources` or below `Maps`.
    ///
    /// # Errors
    /// As for [`Map::load`].
    pub fn find(content: &Content, name: &str, migrations: &Migrations) -> Result<Self, Problem> {
        let path = name.trim_start_matches('/');
        match content.resource_start(path, 1) {
            Some(_) => Self::load(content, path, migrations),
            None => Self::load(
                content,
                &format!("Maps/{}", path.trim_start_matches("Maps/")),
                migrations,
            ),
        }
    }

    /// The file that it was read from.
    pub fn file(&self) -> &Arc<SourceFile> {
        &self.file
    }

    /// The ids of tiles, as its `tilemap` has them.
    pub fn tile_ids(&self) -> impl Iterator<Item = &Node> {
        self.tilemap.iter().flat_map(Node::children)
    }

    /// The grid with the most tiles.
    pub fn largest_grid(&self) -> Option<&Grid> {
        self.grids.iter().rev().max_by_key(|grid| grid.tiles.len())
    }

    /// The name that the file gives a grid or another entity.
    pub fn name_of(&self, uid: Uid) -> Option<Name> {
        self.entity(uid)?.component("MetaData")?.get("name")?.text().filter(|it| !it.is_empty())
    }

    /// The entity itself, or else the outermost of those that hold it.
    pub fn outermost<'a>(&'a self, entity: &'a MapEntity) -> &'a MapEntity {
        let is_holder =
            |it: &&MapEntity| it.component("MapGrid").is_none() && it.component("Map").is_none();
        let holders =
            std::iter::successors(Some(entity), |it| self.entity(it.parent?).filter(is_holder));
        holders.take(hullwright_content::limits::NESTING).last().unwrap_or(entity)
    }

    /// Its grids, in the order of the file.
    pub fn grids(&self) -> &[Grid] {
        &self.grids
    }

    /// Its entities, but for those that a migration deletes.
    pub fn entities(&self) -> &[MapEntity] {
        &self.entities
    }

    /// The entity with a number.
    pub fn entity(&self, uid: Uid) -> Option<&MapEntity> {
        Some(&self.entities[*self.by_uid.get(&uid)?])
    }

    /// Whether the file lists an entity that a migration deletes.
    pub fn is_deleted(&self, uid: Uid) -> bool {
        self.deleted.binary_search(&uid).is_ok()
    }

    /// Where one of its values is written.
    pub fn locate(&self, span: Span) -> Location {
        Location::new(&self.file, span)
    }

    /// How many entities there are of each prototype.
    pub fn entity_counts(&self) -> BTreeMap<Name, usize> {
        count(self.entities.iter().filter_map(|entity| entity.prototype))
    }

    /// How many tiles there are of each floor.
    pub fn tile_counts(&self) -> BTreeMap<Name, usize> {
        count(self.grids.iter().flat_map(|grid| &grid.tiles).map(|tile| tile.floor))
    }
}

fn count(ids: impl Iterator<Item = Name>) -> BTreeMap<Name, usize> {
    let mut counts = HashMap::default();
    ids.for_each(|id| *counts.entry(id).or_default() += 1);
    counts.into_iter().collect()
}

fn palette(root: &Node, content: &Content) -> Result<Palette, ValueError> {
    let entries = root.get("tilemap").map_or(&[][..], Node::entries).iter().map(|entry| {
        let written: Name = entry.value.read()?;
        let alias =
            content.get("tileAlias", written).and_then(|it| it.fields().get("target")?.text());
        Ok((entry.key_node().read()?, Some(alias.unwrap_or(written)).filter(|&id| id != "Space")))
    });
    entries.collect()
}
