use std::collections::BTreeMap;
use std::sync::Arc;

use hullwright_content::{Node, Prototype, ValueError};
use hullwright_core::{Count, Decimal, Direction, Length, Name, Tile};
use hullwright_world::Rules;
use hullwright_world::blueprint::{Blueprint, Piece};
use hullwright_world::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Catalogue, check_fields, entity, one_of};
use crate::Credits;

/// The most tiles in a ship's map.
const MAP_AREA: usize = 1 << 16;

/// The most rooms, each of which takes one of a world's labels.
const ROOMS: usize = 128;

/// A `ship` prototype.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ship {
    /// Its id.
    pub id: Name,
    /// Its name, as a Fluent id or as text.
    pub name: Name,
    /// The shop that it docks at.
    pub shop: Name,
    /// What its owner starts with.
    pub credits: Credits,
    /// The most systems aboard.
    pub max_systems: u32,
    /// The most crew aboard.
    pub max_crew: u32,
    /// Its floors.
    pub floors: Vec<(Tile, Name)>,
    /// Its walls and all else that it comes with, each with a count.
    pub fixtures: Vec<(Tile, Name, Direction, Count)>,
    /// Its rooms. Loot is delivered to the first.
    pub rooms: Vec<Room>,
    /// The rooms that start with a system, and its offer.
    pub systems: Vec<(Name, Name)>,
    /// The offers of its first crew, and where they stand.
    pub crew: Vec<(Name, Tile)>,
}

/// A part of a ship that takes one system.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Room {
    /// Its id, which is unique in its ship.
    pub id: Name,
    /// Its name, as a Fluent id or as text.
    pub name: Name,
    /// Its floor. A system goes on the first tile that is free.
    pub tiles: Vec<Tile>,
}

/// What a letter of the map stands for.
#[derive(Clone, Default)]
struct Sign {
    floor: Option<Name>,
    spawn: Vec<Name>,
    facing: Direction,
    room: Option<usize>,
}

fn tile(written: &Node) -> Result<Tile, ValueError> {
    let [x, y] = match written.items() {
        [x, y] => [x.read()?, y.read()?],
        _ => written.read::<[Decimal; 2]>()?.map(Length::from),
    };
    Ok(Tile::new(0, 0).centre().offset(x, y).tile())
}

fn letter(written: &Node) -> Result<char, ValueError> {
    written.parse("one letter or sign other than `.`", |text| {
        text.parse().ok().filter(|letter| !". ".contains(*letter))
    })
}

impl Ship {
    pub(crate) const USUAL_LIMIT: u32 = 8;

    pub(super) fn read(
        prototype: Prototype<'_>,
        rules: &Rules,
        all: &Catalogue,
    ) -> Result<Self, ValueError> {
        let fields = prototype.fields();
        check_fields(
            fields,
            &[
                "name",
                "shop",
                "credits",
                "maxSystems",
                "maxCrew",
                "origin",
                "floor",
                "map",
                "legend",
                "hull",
                "rooms",
                "crew",
                "cargo",
            ],
        )?;
        let mut ship = Self {
            id: prototype.id(),
            name: fields.field_or("name", prototype.id())?,
            shop: one_of(
                &fields.required("shop")?,
                "the id of a sound `shop`",
                all.shops.keys().copied(),
            )?,
            credits: Credits(fields.field::<u32>("credits")?.into()),
            max_systems: fields.field_or("maxSystems", Self::USUAL_LIMIT)?,
            max_crew: fields.field_or("maxCrew", Self::USUAL_LIMIT)?,
            floors: Vec::new(),
            fixtures: Vec::new(),
            rooms: Vec::new(),
            systems: Vec::new(),
            crew: Vec::new(),
        };
        let offer = |written: &Node, is_system: bool| {
            let fitting = all.offers.values().filter(move |offer| offer.is_system() == is_system);
            let what = if is_system {
                "the `shopOffer` of a system"
            } else {
                "the `shopOffer` of a crew member"
            };
            one_of(written, what, fitting.map(|offer| offer.id))
        };
        let floor = |owner: &Node| {
            let written = owner.get("floor").or(fields.get("floor"));
            let known = rules.catalog().floor_ids().into_iter();
            match written {
                Some(id) if id.text().is_some_and(|id| id == "none") => Ok(None),
                Some(id) => one_of(id, "the id of a `tile`, or `none`", known).map(Some),
                None => Ok(Some(Rules::FLOOR.into())),
            }
        };

        let mut legend = BTreeMap::new();
        fields.pairs::<Node>("legend")?;
        for entry in fields.get("legend").map_or(&[][..], Node::entries) {
            check_fields(&entry.value, &["floor", "spawn", "facing"])?;
            let spawn = entry.value.field::<Vec<Node>>("spawn")?;
            let ways = ["south", "east", "north", "west"]
                .into_iter()
                .zip(Direction::ALL)
                .collect::<Vec<_>>();
            let sign = Sign {
                floor: floor(&entry.value)?,
                spawn: spawn.iter().map(|id| entity(id, rules)).collect::<Result<_, _>>()?,
                facing: entry
                    .value
                    .get("facing")
                    .map_or(Ok(Direction::South), |way| way.choice(&ways))?,
                room: None,
            };
            legend.insert(letter(&entry.key_node())?, sign);
        }
        let rooms = fields.required::<Vec<Node>>("rooms")?;
        for (index, room) in rooms.iter().enumerate() {
            check_fields(room, &["name", "key", "floor", "system"])?;
            let (id, key): (Name, Node) = (room.required("id")?, room.required("key")?);
            let sign = Sign { floor: floor(room)?, room: Some(index), ..Sign::default() };
            let letters = [letter(&key)?.to_ascii_lowercase(), letter(&key)?.to_ascii_uppercase()];
            if letters.iter().any(|letter| legend.contains_key(letter)) {
                return Err(key.expected("a letter that stands for nothing else"));
            } else if index >= ROOMS || ship.rooms.iter().any(|other| other.id == id) {
                return Err(
                    room.expected(format!("at most {ROOMS} rooms, each with an `id` of its own"))
                );
            }
            legend.extend(letters.map(|letter| (letter, sign.clone())));
            ship.rooms.push(Room { id, name: room.field_or("name", id)?, tiles: Vec::new() });
            ship.systems.extend(
                room.get("system")
                    .map(|system| offer(system, true))
                    .transpose()?
                    .map(|offer| (id, offer)),
            );
        }
        if let Some(written) = fields.get("hull") {
            let known: Vec<_> = rules.blueprints().map(|own| own.0).collect();
            let id = one_of(written, "the id of a sound `blueprint`", known.iter().copied())?;
            if let Ok(Blueprint { floors, pieces }) = rules.blueprint(id) {
                ship.floors.extend(floors.clone());
                ship.fixtures.extend(
                    pieces.iter().map(|own| (own.at, own.prototype, own.facing, Count::ONE)),
                );
            }
        }
        ship.read_map(fields, &legend)?;
        if let Some(empty) = ship.rooms.iter().position(|room| room.tiles.is_empty()) {
            return Err(rooms[empty].expected("a room whose `key` is on the map"));
        }

        let aboard = |owner: &Node, floors: &[(Tile, Name)]| {
            let written = owner.required("at")?;
            let at = Some(tile(&written)?).filter(|&at| floors.iter().any(|&(tile, _)| tile == at));
            at.ok_or_else(|| written.expected("a tile of the ship"))
        };
        for member in fields.field::<Vec<Node>>("crew")? {
            check_fields(&member, &["offer", "at"])?;
            ship.crew
                .push((offer(&member.required("offer")?, false)?, aboard(&member, &ship.floors)?));
        }
        for cargo in fields.field::<Vec<Node>>("cargo")? {
            check_fields(&cargo, &["spawn", "count", "at"])?;
            let (id, count) =
                (entity(&cargo.required("spawn")?, rules)?, cargo.field_or("count", Count::ONE)?);
            ship.fixtures.push((aboard(&cargo, &ship.floors)?, id, Direction::South, count));
        }
        Ok(ship)
    }

    /// Its floors and those of its fixtures that crew can build. A floor that no recipe lays becomes the first that
    /// one lays over empty space.
    pub fn blueprint(&self, rules: &Arc<Rules>) -> Blueprint {
        let floorings = rules.entities().iter().filter_map(|def| def.flooring());
        let bare = floorings
            .filter(|own| own.over.is_none())
            .map(|own| own.tile)
            .find(|&id| rules.floor_recipe(id).is_ok());
        let laid = |id| rules.floor_recipe(id).is_ok().then_some(id).or(bare);
        let built = self.fixtures.iter().filter(|own| rules.structure_recipe(own.1).is_ok());
        Blueprint {
            floors: self.floors.iter().filter_map(|&(tile, id)| Some((tile, laid(id)?))).collect(),
            pieces: built
                .map(|&(at, prototype, facing, _)| Piece::new(prototype, at, facing))
                .collect(),
        }
    }

    /// A capital letter is where its room's system goes.
    fn read_map(&mut self, fields: &Node, legend: &BTreeMap<char, Sign>) -> Result<(), ValueError> {
        let written: Node = fields.required("map")?;
        let origin = fields.get("origin").map_or(Ok(Tile::new(0, 0)), tile)?;
        let rows = written.read::<Vec<Name>>()?.into_iter().flat_map(|text| text.as_str().lines());
        let cells = (0..)
            .zip(rows)
            .flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, letter)| (x, y, letter)));
        let mut mounts = BTreeMap::new();
        for (x, y, letter) in cells.filter(|&(.., letter)| !". ".contains(letter)) {
            let unknown = || {
                fields.expected(format!(
                    "`{letter}` of row {} of the map in the `legend`, or as the `key` of a room",
                    y + 1
                ))
            };
            let (sign, tile) = (
                legend
                    .get(&letter)
                    .ok_or_else(|| ValueError { span: written.span(), ..unknown() })?,
                origin.offset(x, -y),
            );
            if self.floors.len() >= MAP_AREA {
                return Err(fields.expected(format!("a map of at most {MAP_AREA} tiles")));
            }
            self.floors.extend(sign.floor.map(|floor| (tile, floor)));
            self.fixtures.extend(sign.spawn.iter().map(|&id| (tile, id, sign.facing, Count::ONE)));
            if let Some(room) = sign.room {
                self.rooms[room].tiles.push(tile);
                mounts.extend(letter.is_ascii_uppercase().then_some((room, tile)));
            }
        }
        for (index, room) in self.rooms.iter_mut().enumerate() {
            let Some(&mount) = mounts.get(&index).or(room.tiles.first()) else { continue };
            room.tiles.sort_by_key(|tile| tile.x.abs_diff(mount.x) + tile.y.abs_diff(mount.y));
        }
        Ok(())
    }
}
