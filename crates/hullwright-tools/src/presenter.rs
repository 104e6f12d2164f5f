use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use hullwright::content::{Image, Locale, Message};
use hullwright::pictures::appearance_at_spawn;
use hullwright::sprite::{Art, Figure, Frame, RgbaImage, render};
use hullwright::world::Rules;
use hullwright::world::behaviour::{ItemFilter, Need};
use hullwright::world::planning::{Inputs, Way};
use hullwright::world::prelude::*;
use hullwright::world::rules::{Recipe, Step};
use hullwright::{Angle, Count, Name};

/// A still picture of something.
#[derive(Debug)]
pub struct Portrait {
    /// Its pixels, one for each texel.
    pub image: RgbaImage,
    /// The same as a PNG file.
    pub png: Vec<u8>,
    /// The image files that it is made of.
    pub sources: Vec<Name>,
}

impl Portrait {
    /// That of a figure, unless it draws nothing.
    pub(crate) fn of(figure: &Figure, facing: Angle) -> Option<Arc<Self>> {
        let frame = figure.frame(facing, 0.0);
        Self::new(&frame, render::draw(&frame, frame.area()?, 1).ok()?)
    }

    /// That of a frame which has been drawn.
    pub(crate) fn new(frame: &Frame, image: RgbaImage) -> Option<Arc<Self>> {
        image.pixels().any(|pixel| pixel[3] > 0).then_some(())?;
        let sources = frame.layers.iter().map(|layer| layer.picture.name()).collect();
        Some(Arc::new(Self { png: render::png(&image).ok()?, image, sources }))
    }

    /// A name for its file, which the same picture always has.
    pub fn file_name(&self) -> String {
        format!("{:016x}.png", xxhash_rust::xxh3::xxh3_64(&self.png))
    }
}

/// The names and pictures by which players know some content.
#[derive(Debug)]
pub struct Presenter<'r> {
    pub(crate) rules: &'r Arc<Rules>,
    pub(crate) locale: Locale,
    pub(crate) art: Art,
    icons: Mutex<HashMap<Image, Option<Arc<Portrait>>>>,
}

impl<'r> Presenter<'r> {
    /// For some rules, in the language of a locale.
    pub fn new(rules: &'r Arc<Rules>, locale: Locale) -> Self {
        Self {
            rules,
            locale,
            art: hullwright::pictures::art(rules.content()),
            icons: Mutex::default(),
        }
    }

    pub(crate) fn text(&self, id: Name) -> String {
        self.locale.plain(&Message::new(id))
    }

    /// An entity as it spawns.
    pub(crate) fn figure(&self, id: Name) -> Figure {
        self.art.figure(id, &appearance_at_spawn(self.rules, id).unwrap_or_default())
    }

    /// What a menu would show. An entity with no `Icon` is shown as it spawns.
    pub(crate) fn icon(&self, image: Image) -> Option<Arc<Portrait>> {
        let icons = || self.icons.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = icons().get(&image) {
            return known.clone();
        }
        let figure = match image {
            Image::Entity(id) if self.art.look(id).icon.is_none() => self.figure(id),
            other => self.art.icon(other),
        };
        let portrait = Portrait::of(&figure, Angle::default());
        icons().entry(image).or_insert(portrait).clone()
    }

    /// Every construction recipe, and one whose board decides what it becomes once more with each board.
    pub(crate) fn builds(&self) -> Vec<(&'r Recipe, Option<Name>)> {
        let book = self.rules.recipe_book();
        let with_boards = book.book().recipes().filter_map(|line| match book.entry(line).way {
            Way::Build { recipe, board } => Some((
                self.rules.recipe(recipe).ok().filter(|recipe| self.takes_board(recipe))?,
                Some(board?),
            )),
            _ => None,
        });
        self.rules.recipes().iter().map(|recipe| (recipe, None)).chain(with_boards).collect()
    }

    /// Whether a board decides what a recipe becomes.
    pub(crate) fn takes_board(&self, recipe: &Recipe) -> bool {
        let book = self.rules.recipe_book();
        let Some(Ok(Inputs { board: Some(filter), result: Some(result), .. })) =
            book.bill(recipe.id, None)
        else {
            return false;
        };
        book.boards_for(*result)
            .iter()
            .filter_map(|&board| self.rules.entity(board))
            .any(|board| filter.matches_def(board))
    }

    pub(crate) fn stack_name(&self, id: Name, amount: Count) -> String {
        let name = self.rules.catalog().stack(id).map_or(id, |stack| stack.name);
        self.locale.plain(&Message::new(name).with("amount", amount))
    }

    pub(crate) fn tool_name(&self, quality: Name) -> String {
        match &*quality {
            // The game has no `tool` for these, which are components of their own.
            "Sharp" if self.rules.content().get("tool", quality).is_none() => "sharp tool".into(),
            "Knife" if self.rules.content().get("tool", quality).is_none() => "knife".into(),
            _ => self.text(self.rules.catalog().quality(quality).tool_name),
        }
    }

    /// The picture beside a step: its own, or that of the plainest item that will do.
    pub(crate) fn step_icon(&self, step: &Step) -> Option<Arc<Portrait>> {
        let plainest = || match step.kind.need()? {
            Need::Item { filter, .. } => Some(self.rules.ingredients(filter).first()?.id),
            Need::Tool { quality, .. } => Some(self.rules.tools(*quality).first()?.id),
            _ => None,
        };
        let own = step.kind.guide().and_then(|line| self.icon(line.icon?));
        own.or_else(|| self.icon(Image::Entity(plainest()?)))
    }

    /// A step in a word or two, such as `2 steel`.
    pub(crate) fn step_name(&self, step: &Step) -> String {
        let named = || step.kind.written.get("name")?.text().map(|name| self.text(name));
        match step.kind.need() {
            Some(&Need::Item { filter: ItemFilter::Stack(id), amount, .. }) => {
                format!("{amount} {}", self.stack_name(id, amount))
            }
            Some(Need::Item { filter, .. }) => named().unwrap_or_else(|| {
                let plainest = self.rules.ingredients(filter).first().map(|def| def.id);
                plainest.map_or(filter.to_string(), |id| self.locale.entity_name(id))
            }),
            Some(Need::Tool { quality, .. }) => self.tool_name(*quality),
            _ => {
                step.kind.guide().map_or(step.kind.to_string(), |line| line.localise(&self.locale))
            }
        }
    }
}
