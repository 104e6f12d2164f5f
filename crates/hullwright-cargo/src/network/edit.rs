//! Building, breaking and changing.

use hullwright_core::{Count, Face, Name, Tile};

use super::Network;
use super::pieces::Station;
use crate::{Block, CargoError, Host, Link, Setting};

impl<I: Clone + PartialEq> Network<I> {
    /// Lays a duct, which links to up to two of its neighbours.
    ///
    /// # Errors
    /// If the tile is taken or not loaded.
    pub fn place_duct(
        &mut self,
        host: &mut impl Host<Item = I>,
        tile: Tile,
    ) -> Result<(), CargoError> {
        self.check_free(tile)?;
        self.pieces.insert(tile, None);
        self.cover_all(&[tile], |_| false, true);
        self.look(host, tile);
        Ok(())
    }

    /// Places a block. Its first turn is one interval from now.
    ///
    /// # Errors
    /// If the tile is taken or not loaded, or the block does not hold together.
    pub fn place_block(
        &mut self,
        host: &mut impl Host<Item = I>,
        tile: Tile,
        block: Block<I>,
    ) -> Result<(), CargoError> {
        self.check_free(tile)?;
        self.check_block(&block)?;
        self.add_station(tile, Station::new(block, self.schedule.phase_of(self.now)));
        self.look(host, tile);
        self.work(host, tile);
        Ok(())
    }

    /// Breaks the duct or block on a tile, and gives the block. What is in its slots stays there, for
    /// the host to drop.
    pub fn remove(&mut self, host: &mut impl Host<Item = I>, tile: Tile) -> Option<Block<I>> {
        let links = self.pieces.get(tile)?.links;
        links.iter().for_each(|face| self.unlink(host, Link { tile, face }));
        self.cover_all(&[tile], |_| false, false);
        let removed = self.take_out(tile);
        links.iter().for_each(|face| self.look(host, tile.beside(face)));
        Some(removed?.station?.block)
    }

    /// Puts a group on a face, or takes it off, which drops the link there.
    ///
    /// # Errors
    /// If there is no such block or group.
    pub fn set_face(
        &mut self,
        host: &mut impl Host<Item = I>,
        tile: Tile,
        face: Face,
        group: Option<Name>,
    ) -> Result<(), CargoError> {
        self.edit(host, tile, |block| {
            group.map(|name| block.group(name).ok_or(CargoError::NoGroup(name))).transpose()?;
            block.faces[face as usize] = group;
            Ok(())
        })?;
        match (group, self.links(tile).has(face)) {
            (None, true) => {
                self.unlink(host, Link { tile, face });
                self.look(host, tile);
                self.look(host, tile.beside(face));
            }
            (Some(_), false) => self.look(host, tile),
            _ => {}
        }
        Ok(())
    }

    /// Sets how many items each face of a block may give in an interval.
    ///
    /// # Errors
    /// If there is no such block.
    pub fn set_rate(
        &mut self,
        host: &mut impl Host<Item = I>,
        tile: Tile,
        rate: Count,
    ) -> Result<(), CargoError> {
        self.edit(host, tile, |block| {
            block.rate = rate;
            Ok(())
        })
    }

    /// Stops all that would pass through a block's faces, or lets it go on.
    ///
    /// # Errors
    /// If there is no such block.
    pub fn set_halted(
        &mut self,
        host: &mut impl Host<Item = I>,
        tile: Tile,
        is_halted: bool,
    ) -> Result<(), CargoError> {
        self.edit(host, tile, |block| {
            block.is_halted = is_halted;
            Ok(())
        })
    }

    /// Gives a group a filter or takes it away. Call it too when the host swaps one filter for another.
    ///
    /// # Errors
    /// If there is no such block or group.
    pub fn set_filtered(
        &mut self,
        host: &mut impl Host<Item = I>,
        tile: Tile,
        group: Name,
        is_filtered: bool,
    ) -> Result<(), CargoError> {
        self.edit(host, tile, |block| {
            // What a machine moves inside itself is for its settings to decide.
            let moves_inside = block.kind().is_some_and(|kind| kind.moves_inside());
            block
                .groups
                .iter_mut()
                .find(|g| g.name == group && (g.takes() || !moves_inside))
                .ok_or(CargoError::NoGroup(group))?
                .is_filtered = is_filtered;
            Ok(())
        })
    }

    /// Changes a setting of a machine.
    ///
    /// # Errors
    /// If there is no machine with that setting, or the value will not do.
    pub fn configure(
        &mut self,
        host: &mut impl Host<Item = I>,
        tile: Tile,
        setting: Setting<I>,
    ) -> Result<(), CargoError> {
        let reaches = self
            .block(tile)
            .ok_or(CargoError::NoBlock(tile))?
            .kind()
            .is_some_and(|kind| kind.reaches_behind());
        let choices = self.groups_behind(tile);
        let setting = match setting {
            Setting::Group(name) if reaches && !choices.contains(&name) => {
                return Err(CargoError::NoGroup(name));
            }
            Setting::NextGroup if reaches => {
                let current = self.chosen_group(tile);
                let next = choices.iter().find(|&&name| Some(name) > current).or(choices.first());
                Setting::Group(
                    *next.ok_or(CargoError::NoBlock(self.tile_behind(tile).unwrap_or(tile)))?,
                )
            }
            other => other,
        };
        self.edit(host, tile, |block| {
            block.machine.as_mut().ok_or(CargoError::NoSuchSetting)?.set(setting)
        })
    }

    fn edit(
        &mut self,
        host: &mut impl Host<Item = I>,
        tile: Tile,
        change: impl FnOnce(&mut Block<I>) -> Result<(), CargoError>,
    ) -> Result<(), CargoError> {
        change(&mut self.pieces.station_mut(tile).ok_or(CargoError::NoBlock(tile))?.block)?;
        host.changed(tile);
        self.wake_around(tile);
        self.work(host, tile);
        Ok(())
    }

    fn unlink(&mut self, host: &mut impl Host, link: Link) {
        self.set_link(host, link, false);
        host.disconnected(link);
    }

    fn check_free(&self, tile: Tile) -> Result<(), CargoError> {
        match (self.is_loaded(tile), self.is_occupied(tile)) {
            _ if !tile.is_within_limit() => Err(CargoError::TooFar(tile)),
            (false, _) => Err(CargoError::Unloaded(tile.region())),
            (_, true) => Err(CargoError::Occupied(tile)),
            _ => Ok(()),
        }
    }

    pub(super) fn check_block(&self, block: &Block<I>) -> Result<(), CargoError> {
        block.check()?;
        block.check_slots()?;
        block
            .slots()
            .find(|&slot| self.slots.is_claimed(slot))
            .map_or(Ok(()), |slot| Err(CargoError::SharedSlot(slot)))
    }
}
