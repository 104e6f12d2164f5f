//! The part of a book that matters to one task, as an integer program.

use std::cell::RefCell;

use hullwright_core::Count;

use smallvec::smallvec;

use crate::integer::{Entry, Few, Program};
use crate::{Book, ItemId, Recipe, RecipeId, Task};

/// Larger stocks count as this much, which no plan within the range of numbers could use up.
const PLENTY: u64 = 1 << 60;

#[derive(Clone, Copy, Debug)]
pub(super) enum Column {
    Craft(RecipeId),
    /// The index of an offer.
    Take(usize),
}

pub(super) struct Sketch<'s> {
    pub(super) book: &'s Book,
    pub(super) task: &'s Task<'s>,
    /// Offers, then recipes with makers first.
    pub(super) columns: Vec<Column>,
    /// The item of each of the first rows, and how many of it are at hand.
    pub(super) items: Vec<(ItemId, i64)>,
    pub(super) program: Program,
}

/// What is known of each item of a book. It is as large as the book, so it is kept from task to task,
/// and a note counts only if it has the number of this one.
#[derive(Default)]
struct Notes {
    task: u64,
    items: Vec<Note>,
}

#[derive(Clone, Copy, Default)]
struct Note {
    task: u64,
    stock: Count,
    can_be_held: bool,
    row: Option<u32>,
}

thread_local!(static NOTES: RefCell<Notes> = RefCell::default());

impl Notes {
    fn can_be_held(&self, item: ItemId) -> bool {
        let note = &self.items[item.index()];
        note.task == self.task && note.can_be_held
    }

    fn of(&mut self, item: ItemId) -> &mut Note {
        if item.index() >= self.items.len() {
            // It is of another book.
            self.items.resize_with(item.index() + 1, Note::default);
        }
        let note = &mut self.items[item.index()];
        if note.task != self.task {
            *note = Note { task: self.task, ..Note::default() };
        }
        note
    }
}

fn signed(Count(count): Count) -> Option<i64> {
    (count <= PLENTY).then_some(count.cast_signed())
}

impl<'s> Sketch<'s> {
    /// Gives nothing if an amount is beyond the range of numbers.
    pub(super) fn new(book: &'s Book, task: &'s Task<'s>) -> Option<Self> {
        // They are taken out, as a task's prices may come from a task of their own.
        let mut notes = NOTES.take();
        notes.task += 1;
        notes.items.resize(notes.items.len().max(book.items().len()), Note::default());
        let sketch = Self::draw(book, task, &mut notes);
        NOTES.set(notes);
        sketch
    }

    fn draw(book: &'s Book, task: &'s Task<'s>, notes: &mut Notes) -> Option<Self> {
        for &(item, count) in task.stock.iter().filter(|(_, count)| *count > Count::ZERO) {
            let note = notes.of(item);
            (note.stock, note.can_be_held) = (note.stock + count, true);
        }
        let offers =
            || task.offers.iter().enumerate().filter(|(_, o)| o.count.min(o.lot) > Count::ZERO);
        offers().for_each(|(_, offer)| notes.of(offer.item).can_be_held = true);
        let Wanted { recipes, items } = wanted(book, task, usable(book, task, notes), notes);

        let mut program = Program {
            costs: Vec::with_capacity(recipes.len()),
            demands: items.iter().map(|&(_, stock)| -stock).collect(),
            entries: Vec::with_capacity(3 * recipes.len()),
        };
        for &(item, count) in &task.goal {
            let demand = &mut program.demands[notes.of(item).row? as usize];
            *demand = demand.checked_add(signed(count)?)?;
        }
        let mut columns = Vec::with_capacity(recipes.len());
        for (index, offer) in offers() {
            let Some(row) = notes.of(offer.item).row else { continue };
            let amount = offer.lot.0.min(PLENTY).cast_signed();
            program.entries.push(Entry { row, column: columns.len() as u32, amount });
            if let Some(count) = signed(offer.count) {
                program.add_row([(columns.len(), -1)], -count);
            }
            program.costs.push(signed(Count(offer.price.0))?);
            columns.push(Column::Take(index));
        }
        for (id, cost) in recipes {
            let (recipe, column) = (&book[id], columns.len() as u32);
            let first = program.entries.len();
            for &(item, count) in &recipe.inputs {
                let (row, amount) = (notes.of(item).row?, -signed(count)?);
                program.entries.push(Entry { row, column, amount });
            }
            for &(item, count) in &recipe.outputs {
                let (Some(row), amount) = (notes.of(item).row, signed(count)?) else { continue };
                match program.entries[first..].iter().position(|entry| entry.row == row) {
                    Some(n) if program.entries[first + n].amount == -amount => {
                        program.entries.remove(first + n);
                    }
                    Some(n) => program.entries[first + n].amount += amount,
                    None => program.entries.push(Entry { row, column, amount }),
                }
            }
            program.costs.push(signed(Count(cost))?);
            columns.push(Column::Craft(id));
        }
        Some(Self { book, task, columns, items, program })
    }

    pub(super) fn recipe(&self, column: usize) -> Option<&'s Recipe> {
        match self.columns[column] {
            Column::Craft(id) => Some(&self.book[id]),
            Column::Take(_) => None,
        }
    }

    /// The row of an item that matters.
    pub(super) fn row(&self, item: ItemId) -> Option<usize> {
        self.items.iter().position(|&(other, _)| other == item)
    }

    /// How many of an item one of a column brings in.
    pub(super) fn given(&self, column: usize, item: ItemId) -> i64 {
        match self.columns[column] {
            Column::Craft(id) => self.book[id].given(item).0.cast_signed(),
            Column::Take(offer) if self.task.offers[offer].item != item => 0,
            Column::Take(offer) => self.task.offers[offer].lot.0.min(PLENTY).cast_signed(),
        }
    }
}

/// The recipes beneath the goal whose ingredients could ever be held, makers first, with their costs.
fn usable(book: &Book, task: &Task<'_>, notes: &mut Notes) -> Vec<(RecipeId, u64)> {
    let beneath = book.beneath_all(task.goal.iter().map(|&(item, _)| item));
    // A loop is gone through again for as long as that makes more of it usable.
    let (mut usable, mut next) = (Vec::<(RecipeId, u64)>::with_capacity(beneath.len()), 0);
    let (mut stage, mut is_growing) = (Stage::default(), false);
    while next < beneath.len() || is_growing {
        let place = beneath.get(next).map(|&id| book.place(id));
        if place.is_none_or(|place| place.stage != stage.number) {
            if std::mem::take(&mut is_growing) && usable.len() - stage.usable < next - stage.start {
                next = stage.start;
                continue;
            }
            let Some(place) = place else { break };
            stage = Stage { number: place.stage, start: next, usable: usable.len() };
        }
        let id = beneath[next];
        next += 1;
        if place.and_then(|place| place.rarest).is_some_and(|item| !notes.can_be_held(item)) {
            continue;
        }
        let recipe = &book[id];
        if recipe.inputs.iter().all(|&(item, _)| notes.can_be_held(item))
            && recipe.tools.iter().all(|&item| notes.can_be_held(item))
            && usable[stage.usable..].iter().all(|&(other, _)| other != id)
            && let Some(cost) = task.prices.map_or(Some(recipe.cost), |prices| prices(id))
        {
            for &(item, _) in &recipe.outputs {
                is_growing |= !std::mem::replace(&mut notes.of(item).can_be_held, true);
            }
            usable.push((id, cost.0));
        }
    }
    usable
}

/// A stage, with where it starts among the recipes beneath a goal and among those that are usable.
#[derive(Default)]
struct Stage {
    number: u32,
    start: usize,
    usable: usize,
}

struct Wanted {
    recipes: Vec<(RecipeId, u64)>,
    items: Vec<(ItemId, i64)>,
}

/// Keeps the recipes that serve the goal, and gives a row to each item that they need, users first.
fn wanted(book: &Book, task: &Task<'_>, usable: Vec<(RecipeId, u64)>, notes: &mut Notes) -> Wanted {
    let mut items = Vec::with_capacity(2 * usable.len() + 1);
    let mut want = |notes: &mut Notes, item: ItemId| {
        let note = notes.of(item);
        if note.row.is_none() {
            note.row = Some(items.len() as u32);
            items.push((item, note.stock.0.min(PLENTY).cast_signed()));
        }
    };
    task.goal.iter().for_each(|&(item, _)| want(notes, item));
    let mut is_kept: Few<bool> = smallvec![false; usable.len()];
    let mut is_settled = false;
    while !std::mem::replace(&mut is_settled, true) {
        for (&(id, _), is_kept) in usable.iter().zip(&mut is_kept).rev().filter(|(_, kept)| !**kept)
        {
            if book[id].outputs.iter().any(|&(item, _)| notes.of(item).row.is_some()) {
                book[id].inputs.iter().for_each(|&(item, _)| want(notes, item));
                book[id].tools.iter().for_each(|&item| want(notes, item));
                *is_kept = true;
                is_settled &= !book.place(id).is_in_loop;
            }
        }
    }
    let (mut recipes, mut is_kept) = (usable, is_kept.into_iter());
    recipes.retain(|_| is_kept.next() == Some(true));
    Wanted { recipes, items }
}
