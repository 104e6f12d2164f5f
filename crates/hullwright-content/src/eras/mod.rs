//! Works out which of the game's changes a pack has taken.
//!
//! A fork takes some of upstream's changes and not others, so no one sign dates a pack. Each rule
//! and each renamed field is decided apart, from what the pack does with the component concerned.

pub(crate) mod facts;
mod signs;
mod threshold_habits;

use std::fmt;

use facts::{RENAMES, Sign};
use hullwright_core::Name;
pub(crate) use signs::Signs;
use threshold_habits::ThresholdHabits;

use crate::prototype::components_of;
use crate::schema::{Field, Inheritance};
use crate::{Code, Content, FieldName, Pack, Prototype, Rename, Span};

/// A name that is used this many times as often as the other is the only one that the game reads.
const OUTNUMBERS: u32 = 5;
/// With fewer uses than this, a pack is too small to show what its game does without `Injurable`.
const MANY_INJURABLES: u32 = 20;

/// A way in which some version of Space Station 14 differs from Hullwright's own format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// Bodies hold their own fixtures, tool qualities are fixed, and abstract entities can spawn.
    Of2021,
    /// `Wires` comes with a maintenance panel.
    WiresHavePanels,
    /// Boards ask for rated parts by kind.
    RatedParts,
    /// A `Damageable` with no `Injurable` takes no damage.
    OnlyInjurableIsHurt,
    /// A very hard hit destroys an entity and leaves nothing.
    OverkillThreshold,
    /// An heir's damage thresholds join its parents'.
    PushedThresholds,
    /// An `IconSmooth` draws only what its `states` list.
    SmoothingStates,
    /// When an entity is replaced, what is not handed on is deleted with it.
    ReplacingDestroysContents,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Of2021 => "components have the fields and defaults of 2021",
            Self::WiresHavePanels => "`Wires` comes with a panel",
            Self::RatedParts => "boards ask for rated parts",
            Self::OnlyInjurableIsHurt => "only what is `Injurable` takes damage",
            Self::OverkillThreshold => "a threshold for overkill is added",
            Self::PushedThresholds => "an heir's damage thresholds join its parents'",
            Self::SmoothingStates => "`IconSmooth` draws only its `states`",
            Self::ReplacingDestroysContents => "replacing an entity deletes what is not handed on",
        })
    }
}

/// Which of the two names in a [`Rename`] a pack's game reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spelling {
    /// Only [`Rename::ours`].
    #[default]
    Ours,
    /// Only [`Rename::other`].
    Other,
    /// The pack uses the two about as often, so both are read.
    Both,
}

impl Spelling {
    fn from_uses([ours, other]: [u32; 2]) -> Option<Self> {
        match (ours, other) {
            (0, 0) => None,
            _ if ours >= other * OUTNUMBERS => Some(Self::Ours),
            _ if other >= ours * OUTNUMBERS => Some(Self::Other),
            _ => Some(Self::Both),
        }
    }
}

/// How one pack differs from Hullwright's own format. The default is not at all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Eras {
    rules: Vec<Rule>,
    pub(crate) spellings: [Spelling; RENAMES.len()],
}

impl Eras {
    /// Whether the pack is read by a rule.
    pub fn follows(&self, rule: Rule) -> bool {
        self.rules.contains(&rule)
    }

    /// All the rules that it is read by.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// Each field that has two names, with the one that is read.
    pub fn spellings(&self) -> impl Iterator<Item = (&'static Rename, Spelling)> {
        RENAMES.iter().zip(self.spellings)
    }

    /// Those of each pack, and then of each scenario's own prototypes.
    pub(crate) fn of_each_layer(content: &Content) -> Vec<Self> {
        let top = content.files.last().map_or(0, |file| file.origin.layer + 1);
        let mut all = Vec::new();
        for layer in 0..top.max(content.packs.len()) {
            let files = content.files.iter().filter(|file| file.origin.layer == layer);
            let own = content.of_kind("entity").filter(|entity| entity.origin().layer == layer);
            let evidence = Evidence {
                signs: files.map(|file| file.signs).sum(),
                pack: content.packs.get(layer),
                code: content.code.as_deref().filter(|code| code.pack() == layer),
                beneath: all.last().cloned().unwrap_or_default(),
            };
            all.push(evidence.eras(|| ThresholdHabits::of(own)));
        }
        all
    }
}

/// What one layer is judged by. Where it shows no sign, it is written for the one beneath it.
struct Evidence<'c> {
    signs: Signs,
    /// A scenario's own prototypes are in no pack.
    pack: Option<&'c Pack>,
    code: Option<&'c Code>,
    beneath: Eras,
}

impl Evidence<'_> {
    fn eras(&self, habits: impl FnOnce() -> ThresholdHabits) -> Eras {
        let (signs, beneath) = (&self.signs, &self.beneath);
        let spellings = std::array::from_fn(|n| {
            let declared = [RENAMES[n].ours, RENAMES[n].other].map(|name| self.field(name));
            let by_code = Spelling::from_uses(declared.map(|field| u32::from(field.is_some())));
            by_code.or(Spelling::from_uses(signs.uses[n])).unwrap_or(beneath.spellings[n])
        });
        let is_of_2021 = match self.pack {
            // Old fields linger in new content, so a newer sign wins.
            Some(_) if signs.has(Sign::After2021) => false,
            Some(_) if signs.has(Sign::Of2021) => true,
            _ => beneath.follows(Rule::Of2021),
        };
        let is_late = signs.has(Sign::SummerOf2026) || signs.has(Sign::HealthParent);
        let habits = is_late.then(habits).unwrap_or_default();
        let pushes = habits.expect_pushing()
            || signs.has(Sign::HealthParent)
                && (signs.has(Sign::Injurable) || habits.relying_on_a_parent > 0);
        let thresholds = self.field(FieldName { component: "Destructible", key: "thresholds" });
        let pushes = thresholds.map_or(pushes, |it| matches!(it.inheritance, Inheritance::Push(_)));
        let overkill = FieldName { component: "Destructible", key: "generateOverkillThreshold" };
        let has_other_names = spellings.contains(&Spelling::Other);
        let is_the_games = self.pack.is_some_and(Pack::is_checkout)
            || [Sign::TheGame, Sign::RatedParts, Sign::Injurable].iter().any(|&s| signs.has(s))
            || is_of_2021
            || has_other_names;
        let injurables = signs.times(Sign::Injurable);
        let decided = [
            (Rule::WiresHavePanels, has_other_names && self.has_wires_and_no_panel()),
            (Rule::RatedParts, signs.has(Sign::RatedParts)),
            (
                Rule::OnlyInjurableIsHurt,
                injurables >= MANY_INJURABLES && injurables * 2 >= signs.times(Sign::Damageable),
            ),
            (
                Rule::OverkillThreshold,
                match thresholds {
                    Some(_) => self.field(overkill).is_some(),
                    None => {
                        pushes
                            || signs.has(Sign::Overkill)
                            || signs.has(Sign::Injurable) && habits.expect_overkill()
                    }
                },
            ),
            (Rule::PushedThresholds, pushes),
            (Rule::SmoothingStates, signs.outnumbers(Sign::SmoothingStates, Sign::SmoothingBase)),
            (Rule::ReplacingDestroysContents, is_the_games),
        ];
        let kept =
            decided.into_iter().filter(|&(rule, is_shown)| is_shown || beneath.follows(rule));
        let rules =
            is_of_2021.then_some(Rule::Of2021).into_iter().chain(kept.map(|(rule, _)| rule));
        Eras { rules: rules.collect(), spellings }
    }

    /// A field, if the pack has C# that declares it.
    fn field(&self, name: FieldName) -> Option<&Field> {
        self.code?.for_loader.component(name.component.into())?.get(name.key.into())
    }

    fn has_wires_and_no_panel(&self) -> bool {
        self.signs.has(Sign::Wires) && !self.signs.has(Sign::WiresPanel)
    }
}

/// A field that is written by a name that its pack's game does not read.
#[derive(Clone, Copy, Debug)]
pub struct IgnoredField {
    /// Its key.
    pub key: Name,
    /// Where that is.
    pub span: Span,
    /// The component that it is in.
    pub component: Name,
    /// What the rest of the pack writes.
    pub meant: FieldName,
}

impl Prototype<'_> {
    /// Its own fields that are left over from another era, as when a board is copied from another fork.
    pub fn ignored_fields(self) -> Vec<IgnoredField> {
        let mut ignored = Vec::new();
        for (component, fields) in components_of(self.written()) {
            for (number, rename) in RENAMES.iter().enumerate() {
                let names = [
                    (rename.ours, rename.other, Spelling::Other),
                    (rename.other, rename.ours, Spelling::Ours),
                ];
                for (name, meant, when) in names.into_iter().filter(|n| component == n.0.component)
                {
                    let unread = rename.uses(name, fields).filter(|entry| {
                        self.content.eras_at(entry.key_span).spellings[number] == when
                    });
                    ignored.extend(unread.map(|entry| IgnoredField {
                        key: entry.key,
                        span: entry.key_span,
                        component,
                        meant,
                    }));
                }
            }
        }
        ignored
    }
}
