//! Gathers the parts of pictures that are drawn onto a few large textures.

use std::sync::Arc;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use hullwright::sprite::{DrawLayer, Picture, Texels};

use super::material::{LayerMaterial, Palette};

const PAGE: u32 = 1024;
/// Anything larger, such as the mask of a field of view, has a page to itself for as long as it is drawn.
const LARGEST_SHARED: u32 = 256;
/// With more, all are given up, and what is still in sight is gathered again.
const PAGES: usize = 16;

/// Where some texels are.
#[derive(Clone)]
pub(super) struct Cell {
    pub(super) material: Handle<LayerMaterial>,
    pub(super) corner: UVec2,
    /// It keeps the address that the cell is found by from being used again.
    _picture: Picture,
}

/// A page that is filled row by row.
struct Page {
    material: Handle<LayerMaterial>,
    next: UVec2,
    row_height: u32,
}

impl Page {
    fn reserve(&mut self, size: UVec2) -> Option<UVec2> {
        if self.next.x + size.x > PAGE {
            self.next = UVec2::new(0, self.next.y + std::mem::take(&mut self.row_height));
        }
        let corner = Some(self.next).filter(|next| next.y + size.y <= PAGE)?;
        (self.next.x, self.row_height) = (corner.x + size.x, self.row_height.max(size.y));
        Some(corner)
    }
}

type Key = (usize, Texels);

#[derive(Default)]
pub(super) struct Atlas {
    pages: Vec<Page>,
    shared: HashMap<Key, Cell>,
    alone: HashMap<Key, Cell>,
}

impl Atlas {
    pub(super) fn materials(&self) -> impl Iterator<Item = &Handle<LayerMaterial>> {
        self.pages
            .iter()
            .map(|page| &page.material)
            .chain(self.alone.values().map(|cell| &cell.material))
    }

    /// The cell of each layer.
    pub(super) fn place(&mut self, layers: &[DrawLayer], palette: &mut Palette) -> Vec<Cell> {
        if self.pages.len() > PAGES {
            *self = Self::default();
        }
        let were_alone = std::mem::take(&mut self.alone);
        let cells = layers.iter().map(|layer| {
            let key = (Arc::as_ptr(layer.picture.image()).addr(), layer.texels);
            let size = UVec2::new(layer.texels.width, layer.texels.height);
            let is_shared = size.max_element() <= LARGEST_SHARED;
            let known = [&self.shared, &self.alone, &were_alone]
                .into_iter()
                .find_map(|cells| cells.get(&key))
                .cloned();
            let cell = known.unwrap_or_else(|| {
                let (material, corner) = if is_shared {
                    self.reserve(size, palette)
                } else {
                    (palette.new_page(size), UVec2::ZERO)
                };
                palette.paint(&material, corner, layer);
                Cell { material, corner, _picture: layer.picture.clone() }
            });
            if is_shared { &mut self.shared } else { &mut self.alone }
                .entry(key)
                .or_insert(cell)
                .clone()
        });
        cells.collect()
    }

    fn reserve(&mut self, size: UVec2, palette: &mut Palette) -> (Handle<LayerMaterial>, UVec2) {
        loop {
            if let Some(found) = self
                .pages
                .last_mut()
                .and_then(|page| Some((page.material.clone(), page.reserve(size)?)))
            {
                return found;
            }
            self.pages.push(Page {
                material: palette.new_page(UVec2::splat(PAGE)),
                next: UVec2::ZERO,
                row_height: 0,
            });
        }
    }
}
