//! A map file, read.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use foldhash::HashMap;
use hullwright_content::{
    Content, FromNode, Location, Node, Problem, SourceFile, Span, ValueError, parse_documents,
};
use hullwright_core::{Angle, Decimal, Length, Name};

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
    /// All that the file says of it.
    pub written: Node,
}

impl MapEntity {
    /// The fields in which a component differs from that of the prototype.
    pub fn component(&self, name: &str) -> Option<&Node> {
        let all = self.written.get("components")?.items();
        all.iter().find(|own| own.get("type").and_then(Node::text).is_some_and(|it| it == name))
    }

    fn read(written: &Node, prototype: Option<Name>) -> Result<Self, ValueError> {
        let (uid, (parent, offset, rotation)) = (written.required("uid")?, Default::default());
        let mut entity =
            Self { uid, prototype, parent, offset, rotation, written: written.clone() };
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
        let mut map = Self { file: Arc::clone(file), grids, entities, by_uid, deleted };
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
        format
            .choice(&[("6", ()), ("7", ())])
            .map_err(|_| format.expected("the map format 6 or 7"))?;
        let palette = palette(root, content)?;
        for group in root.required::<Vec<Node>>("entities")? {
            let named = group.optional::<Name>("proto")?.filter(|id| !id.is_empty());
            let prototype = named.and_then(|id| migrations.apply(id));
            for written in group.required::<Vec<Node>>("entities")? {
                let entity = MapEntity::read(&written, prototype)?;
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
