//! Makes trees from recipes and from plans.

use std::collections::BTreeMap;

use hullwright_core::{Count, name};

use super::{Leaf, Status, Tree};
use crate::{Book, ItemId, Plan, RecipeId, Step};

/// The most nodes in a tree for any stock.
const SIZE: usize = 20_000;

/// The most recipes inside one another. Each takes two levels, and a plan may be grafted on.
const LEVELS: usize = Tree::DEPTH / 2 - 2;

fn choice(children: Vec<Tree>) -> Tree {
    Tree::Priority(name!("Get item from combo"), children)
}

fn collection(children: Vec<Tree>) -> Tree {
    Tree::Sequence(name!("Collect ingredients"), children)
}

struct Grower<'b> {
    book: &'b Book,
    /// The items that the present one is wanted for.
    path: Vec<ItemId>,
    levels: usize,
    room: usize,
    is_cut: bool,
}

impl Grower<'_> {
    fn item(&mut self, item: ItemId, count: Count) -> Option<Tree> {
        let (book, object) = (self.book, self.book.name(item));
        self.room = self.room.checked_sub(3)?;
        self.path.push(item);
        let mut makers = book.makers(item).to_vec();
        makers.retain(|&id| book[id].required().all(|(other, _)| !self.path.contains(&other)));
        let mut children = vec![Leaf::get(object, count).into()];
        if self.path.len() > self.levels && !makers.is_empty() {
            self.is_cut = true;
            children.push(Leaf::Plan { object, count }.into());
        } else {
            for recipe in makers {
                let times = Count(count.0.div_ceil(book[recipe].given(item).0));
                children.push(self.craft(Step { recipe, times })?);
            }
        }
        self.path.pop();
        Some(choice(children))
    }

    fn craft(&mut self, step: Step) -> Option<Tree> {
        self.room = self.room.checked_sub(2)?;
        let required: Vec<_> = self.book[step.recipe].required_for(step.times).collect();
        // What a later ingredient may be made from is got once more after it.
        let at_risk = required.iter().enumerate().filter(|&(n, &(item, _))| {
            let mut later =
                required[n + 1..].iter().flat_map(|&(other, _)| self.book.beneath(other));
            later.any(|&recipe| self.book[recipe].taken(item) > Count::ZERO)
        });
        let again: Vec<_> = at_risk.map(|(_, &wanted)| wanted).collect();
        let mut children = Vec::new();
        for (item, count) in required.into_iter().chain(again.into_iter().rev()) {
            children.push(self.item(item, count)?);
        }
        children.push(self.book.combine(step));
        Some(collection(children))
    }
}

impl Book {
    /// The tree that gets an item whatever is at hand: hold it or pick it up, or else get the
    /// ingredients of each of its recipes in the same way and combine them.
    ///
    /// It takes the first way that works, not the cheapest. No item is made from itself, and where the
    /// tree would grow past 20,000 nodes it ends in [`Leaf::Plan`]s.
    pub fn tree(&self, item: ItemId, count: impl Into<Count>) -> Tree {
        let (count, mut best) = (count.into(), None);
        if count == Count::ZERO {
            return collection(Vec::new());
        }
        for levels in 0..=LEVELS {
            let mut grower =
                Grower { book: self, path: Vec::new(), levels, room: SIZE, is_cut: false };
            let Some(tree) = grower.item(item, count) else { break };
            best = Some(tree);
            if !grower.is_cut {
                break;
            }
        }
        best.expect("a tree of no recipes fits")
    }

    /// The tree that follows a plan for a goal, unless the goal can be picked up.
    pub fn plan_tree(&self, plan: &Plan, goal: &[(ItemId, Count)]) -> Tree {
        let mut gets = self.gets(goal.iter().copied());
        let step = |&step: &Step| {
            collection(
                [self.gets(self[step.recipe].required_for(step.times)), vec![self.combine(step)]]
                    .concat(),
            )
        };
        let steps = plan.steps.iter().map(step).chain(gets.clone()).collect();
        let pick_up = match &mut gets[..] {
            [Tree::Priority(_, only)] => only.remove(0),
            _ => collection(gets),
        };
        let follow =
            (!plan.steps.is_empty()).then(|| Tree::Sequence(name!("Follow the plan"), steps));
        choice([pick_up].into_iter().chain(follow).collect())
    }

    /// A sequence for each step, which collects its ingredients and combines them. It has no leaves for
    /// [bookkeeping](crate::Recipe::bookkeeping), so it is for a host that knows by itself that oak will do as wood.
    pub fn step_trees(&self, steps: &[Step]) -> Vec<Tree> {
        let trees = steps.iter().filter_map(|&step| {
            let mut children = self.gets(self[step.recipe].required_for(step.times));
            children.extend((!self[step.recipe].is_bookkeeping).then(|| self.combine(step)));
            (!children.is_empty()).then(|| collection(children))
        });
        trees.collect()
    }

    /// A tree for each item that is not notional, which only picks it up.
    pub fn gets(&self, items: impl IntoIterator<Item = (ItemId, Count)>) -> Vec<Tree> {
        let real = items
            .into_iter()
            .filter(|&(item, count)| count > Count::ZERO && !self.is_notional(item));
        real.map(|(item, count)| choice(vec![Leaf::get(self.name(item), count).into()])).collect()
    }

    /// The recipe is named only if its items do not tell it.
    fn combine(&self, Step { recipe: id, times }: Step) -> Tree {
        let recipe = &self[id];
        let items: Vec<_> = recipe.required().map(|(item, _)| self.name(item)).collect();
        let is_plain = !recipe.is_bookkeeping
            && self.combining(&items).eq([id])
            && recipe
                .required()
                .all(|(item, count)| count == Count::ONE && !self.is_notional(item));
        Leaf::Combine { items, recipe: (!is_plain).then_some(recipe.name), times }.into()
    }

    /// Does a leaf on a plain count of each item, at once: a `Get` succeeds if enough is held, and a `Combine` crafts if it can.
    /// A host can leave to this whatever it does not act out, such as bookkeeping.
    pub fn apply(&self, leaf: &Leaf, held: &mut BTreeMap<ItemId, Count>) -> Status {
        let has =
            |(item, count): (ItemId, Count)| held.get(&item).copied().unwrap_or_default() >= count;
        match (leaf, self.recipe_of(leaf).map(|id| &self[id])) {
            (&Leaf::Get { object, count, .. }, _) => {
                self.item(object).is_some_and(|item| has((item, count))).into()
            }
            (&Leaf::Combine { times, .. }, Some(recipe)) if recipe.required_for(times).all(has) => {
                recipe
                    .outputs
                    .iter()
                    .for_each(|&(item, each)| *held.entry(item).or_default() += each * times);
                recipe
                    .inputs
                    .iter()
                    .for_each(|&(item, each)| *held.entry(item).or_default() -= each * times);
                Status::Success
            }
            _ => Status::Failure,
        }
    }

    /// The recipe that a [`Leaf::Combine`] means.
    pub fn recipe_of(&self, leaf: &Leaf) -> Option<RecipeId> {
        match leaf {
            Leaf::Combine { recipe: Some(name), .. } => self.recipe(*name),
            Leaf::Combine { items, .. } => {
                self.combining(items).find(|&id| !self[id].is_bookkeeping)
            }
            _ => None,
        }
    }
}
