//! All that players can turn into what, as a net of holdings and plays, found by playing the content.

mod crafts;
mod explore;
mod hits;
pub(crate) mod loops;
mod trial;
pub(crate) mod witness;

use std::collections::BTreeMap;

use foldhash::HashMap;
use hullwright_content::Span;
use hullwright_core::{Count, Name, Quantity};
use hullwright_world::Rules;
use hullwright_world::behaviour::ItemFilter;
use hullwright_world::prelude::*;
use hullwright_world::rules::{EdgeId, NodeId};

use self::loops::Loop;

/// The most steps of a loop that its finding tells.
const STEPS_TOLD: usize = 6;

/// Something that a player can have.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Holding {
    /// An entity as it spawns, or one item of a stack, by its usual prototype.
    Good(Name),
    /// An entity in any other state.
    Thing(Thing),
    /// One item of any good that will do.
    Any(ItemFilter),
    /// A unit of a store in a station of this prototype.
    Store(Name, Name),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Thing {
    prototype: Name,
    node: Option<NodeId>,
    /// By container and good.
    contents: BTreeMap<(Name, Name), Count>,
}

/// The number of a [`Holding`].
pub(crate) type HoldingId = usize;
pub(crate) type Amounts = Vec<(HoldingId, u64)>;

#[derive(Clone, Debug)]
pub(crate) enum PlayAction {
    /// The first edge of the recipe with this id.
    Begin(Name),
    Advance(EdgeId),
    /// With whether it is mended afterwards.
    Damage(Name, Quantity, bool),
    /// With this tool.
    Refine(Name),
    Craft {
        recipe: Name,
        station: Option<Name>,
    },
    /// Takes a good for what it will do as, or a thing for one with less in it.
    CountAs,
}

/// The place in the content that makes a good.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source {
    pub(crate) kind: &'static str,
    pub(crate) id: Name,
    pub(crate) span: Span,
    good: Name,
    /// Whether it is an action that spawns the good, rather than a recipe or an edge that results in it.
    is_action: bool,
}

/// Something that a player can do.
#[derive(Clone, Debug)]
pub(crate) struct Play {
    pub(crate) action: PlayAction,
    /// What it is done to, and what that is afterwards. They are among what it takes and gives.
    subject: Option<HoldingId>,
    result: Option<HoldingId>,
    takes: Amounts,
    gives: Amounts,
    /// How often the action is done for that. Twice makes the mean of a random drop whole.
    times: u64,
    preferred: Vec<Name>,
    pub(crate) sources: Vec<Source>,
}

/// A stored part that an edge makes vanish.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Loss {
    pub(crate) edge: EdgeId,
    pub(crate) holder: Name,
    pub(crate) container: Name,
}

#[derive(Debug, Default)]
pub(crate) struct Economy {
    holdings: Vec<Holding>,
    ids: HashMap<Holding, HoldingId>,
    /// The play by which each holding was first come by.
    origins: Vec<Option<usize>>,
    pub(crate) plays: Vec<Play>,
    pub(crate) losses: Vec<Loss>,
}

impl Economy {
    /// The id of a holding. A new one counts as coming from the next play.
    fn id(&mut self, holding: Holding) -> HoldingId {
        *self.ids.entry(holding).or_insert_with_key(|holding| {
            self.holdings.push(holding.clone());
            self.origins.push(Some(self.plays.len()));
            self.holdings.len() - 1
        })
    }

    fn regard(&mut self, from: HoldingId, to: HoldingId) {
        let (takes, gives) = (vec![(from, 1)], vec![(to, 1)]);
        self.plays.push(Play {
            action: PlayAction::CountAs,
            subject: Some(from),
            result: Some(to),
            takes,
            gives,
            times: 1,
            preferred: Vec::new(),
            sources: Vec::new(),
        });
    }

    fn name(&self, id: HoldingId, rules: &Rules) -> String {
        match &self.holdings[id] {
            &Holding::Good(id) => {
                format!("`{}`", rules.entity(id).map_or(id, |def| def.good().id()))
            }
            Holding::Thing(thing) => format!("`{}`", thing.prototype),
            Holding::Any(filter) => format!("of {filter}"),
            Holding::Store(_, store) => format!("units of `{store}`"),
        }
    }

    fn amounts(&self, amounts: impl Iterator<Item = (HoldingId, u64)>, rules: &Rules) -> String {
        amounts
            .map(|(id, count)| format!("{count} {}", self.name(id, rules)))
            .collect::<Vec<_>>()
            .join(" and ")
    }

    /// The place that pays out what a loop gains: of several, the one that pays most.
    pub(crate) fn blame(&self, found: &Loop) -> Option<Source> {
        let is_gained =
            |good| found.gain.iter().any(|&(id, _)| self.holdings[id] == Holding::Good(good));
        let sources = found.plays.iter().flat_map(|&(play, times)| {
            self.plays[play].sources.iter().map(move |source| (source, &self.plays[play], times))
        });
        let best = sources.max_by_key(|&(source, play, times)| {
            let paid = play
                .gives
                .iter()
                .find(|&&(id, _)| self.holdings[id] == Holding::Good(source.good))
                .map_or(0, |&(_, count)| count);
            // Refining and crafting serve many loops, so a drop or a refund is the likelier fault.
            let is_begun = matches!(play.action, PlayAction::Craft { .. } | PlayAction::Begin(_));
            (source.is_action, is_gained(source.good), !is_begun, paid.saturating_mul(times))
        });
        best.map(|(source, ..)| *source)
    }

    /// What a player does for a play, and with what.
    fn narrate(&self, play: &Play, times: u64, rules: &Rules) -> Option<String> {
        let subject = play.subject.map(|id| self.name(id, rules)).unwrap_or_default();
        let action = match play.action {
            PlayAction::Begin(recipe) => format!(
                "begin the recipe `{recipe}` of the graph `{}`",
                rules.recipe(recipe).ok()?.graph
            ),
            PlayAction::Advance(edge) => {
                let (from, to) = (&rules[rules[edge].from], &rules[rules[edge].to]);
                format!(
                    "take {subject} from `{}` to `{}` in `{}`",
                    from.name, to.name, rules[from.graph].id
                )
            }
            PlayAction::Damage(_, amount, is_mended) => format!(
                "deal {amount} damage to {subject}{}",
                if is_mended { " and mend it" } else { "" }
            ),
            PlayAction::Refine(tool) => format!("refine {subject} with `{tool}`"),
            PlayAction::Craft { recipe, station: Some(station) } => {
                format!("order `{recipe}` at `{station}`")
            }
            PlayAction::Craft { recipe, station: None } => format!("craft `{recipe}`"),
            PlayAction::CountAs => return None,
        };
        let list = |amounts: &Amounts, except: Option<HoldingId>, word| {
            let others = amounts
                .iter()
                .filter(|&&(id, _)| Some(id) != except)
                .map(|&(id, count)| (id, count * times));
            Some(self.amounts(others, rules))
                .filter(|list| !list.is_empty())
                .map_or(String::new(), |list| format!(" {word} {list}"))
        };
        let repeats = Some(times * play.times)
            .filter(|&all| all > 1)
            .map_or(String::new(), |all| format!(" {all} times"));
        let same = play.result.filter(|_| play.subject.is_some());
        Some(format!(
            "{action}{repeats}{}{}",
            list(&play.takes, play.subject, "using"),
            list(&play.gives, same, "getting")
        ))
    }

    pub(crate) fn describe(&self, found: &Loop, rules: &Rules) -> String {
        let mut order: Vec<usize> = Vec::new();
        for play in
            witness::schedule(self, found).map(|schedule| schedule.round).unwrap_or_default()
        {
            order.extend((!order.contains(&play)).then_some(play));
        }
        let times =
            |play| found.plays.iter().find(|&&(own, _)| own == play).map_or(1, |&(_, times)| times);
        let mut steps: Vec<_> = order
            .into_iter()
            .filter_map(|play| self.narrate(&self.plays[play], times(play), rules))
            .collect();
        // The witness has all of a long loop.
        if steps.len() > STEPS_TOLD + 1 {
            let untold = steps.drain(STEPS_TOLD / 2..steps.len() - STEPS_TOLD / 2).count();
            steps.insert(STEPS_TOLD / 2, format!("{untold} more steps"));
        }
        format!(
            "a loop gains {} and loses nothing: {}",
            self.amounts(found.gain.iter().copied(), rules),
            steps.join("; ")
        )
    }
}
