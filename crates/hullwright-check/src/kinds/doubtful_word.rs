use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use hullwright_core::{Name, NameMap};
use rayon::prelude::*;

use super::unknown_type::whole_code;
use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;
use crate::near::{Neighbours, is_one_slip};
use crate::survey::Value;

pub(super) const KIND: Kind = Kind {
    name: "doubtful-word",
    level: "warning",
    summary: "A plain string names nothing, where its field names a prototype, a message, a component or a state elsewhere.",
    explanation: "Older code declares many ids as plain strings, and without C# few types are known, so this goes by \
        the rest of the content. A word is reported if nearly all others in its field are of one \
        sort and it is not, or if it is written once and is one letter away from one of that sort, or from \
        a key that others have there.",
    reach: Reach::World,
    find,
};

/// How many other words of a field must name something, for one that is like none to be reported.
const EVIDENCE: usize = 6;

/// What a word can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Sort {
    Message,
    Component,
    Id(Name),
}

fn looks_like_a_message(word: &str) -> bool {
    word.contains('-') && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
}

struct Lexicon<'c> {
    sorts: NameMap<Vec<Sort>>,
    neighbours: Neighbours<'c>,
    uses: NameMap<usize>,
    /// The words that some C# has as a string.
    in_code: HashSet<&'c str>,
}

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let mut fields = HashMap::<_, BTreeMap<Name, Vec<&Value<'c>>>>::default();
    let mut uses = NameMap::<usize>::default();
    for value in checker.survey.iter().flat_map(|part| &part.words) {
        let (site, word) = (&value.site, value.node.text().unwrap_or_default());
        let is_prose = site.within.is_none() && value.writer.kind() == "entity";
        let is_key = value.node.span() == site.entry.key_span;
        let is_field = is_key && word.starts_with(char::is_lowercase) && !word.contains('-');
        if is_prose || is_field || word.contains(' ') && word.len() > 40 {
            continue;
        }
        *uses.entry(word).or_default() += 1;
        // A field that heirs have from one base class is one field.
        let place = site
            .field
            .and_then(|field| field.origin.as_ref())
            .map(|origin| origin.name().as_ptr().addr());
        let owner = match site.class.name.is_empty() {
            true => site.mapping.tag().or(site.component).unwrap_or(value.writer.kind()),
            false => site.class.name,
        };
        let is_inner_key =
            site.entry.value.entries().iter().any(|it| it.key_span == value.node.span());
        let key = if is_key { Name::default() } else { site.entry.key };
        let field = (place.ok_or(owner), key, is_inner_key);
        fields.entry(field).or_default().entry(word).or_default().push(value);
    }
    let mut sorts = NameMap::<Vec<Sort>>::default();
    let ids = checker.content.prototypes().map(|it| (it.id(), Sort::Id(it.kind())));
    let messages = checker.assets.messages().keys().map(|&id| (id, Sort::Message));
    let is_whole = checker.scope.iter().any(|&prototype| whole_code(prototype).is_some());
    let components = checker.schema.components().into_iter().filter(|_| is_whole);
    for (word, sort) in ids.chain(messages).chain(components.map(|it| (it.name, Sort::Component))) {
        sorts.entry(word).or_default().push(sort);
    }
    let files = checker.content.code().into_iter().flat_map(|code| code.files());
    let in_code =
        files.flat_map(|file| file.strings().iter().map(|it| &file.source.text()[it.clone()]));
    let (neighbours, in_code) =
        (Neighbours::new(sorts.keys().map(|it| it.as_str())), in_code.collect());
    let lexicon = Lexicon { sorts, neighbours, uses, in_code };
    Vec::from_iter(&fields)
        .into_par_iter()
        .flat_map_iter(|(&(_, key, is_key), words)| {
            let faults = faults(checker, &lexicon, words);
            let mut rare = match is_key {
                true => rare_keys(&lexicon, words),
                false if key.ends_with("State") => states(checker, words),
                false => Vec::new(),
            };
            rare.retain(|own| faults.iter().all(|other| other.span != own.span));
            faults.into_iter().chain(rare)
        })
        .collect()
}

/// The words of a field such as `stampState` that an RSI lacks, where that has nearly all the others.
fn states<'c>(checker: &Checker<'c>, words: &BTreeMap<Name, Vec<&Value<'c>>>) -> Vec<Fault<'c>> {
    let sample = words.keys().filter(|_| words.len() > EVIDENCE).step_by(words.len() / 2 + 1);
    let images = Vec::from_iter(sample.map(|word| format!(".rsi/{word}.png")));
    let holders = checker.assets.files().iter().filter_map(|file| {
        let image = images.iter().find(|image| file.ends_with(image.as_str()))?;
        Some(&file["Textures/".len()..file.len() - image.len() + ".rsi".len()])
    });
    let counted = holders.filter_map(|path| {
        let rsi = checker.rsi(Name::new(path))?;
        Some((words.keys().filter(|&&word| rsi.state(word).is_some()).count(), path, rsi))
    });
    let best = counted.max_by_key(|own| own.0).filter(|own| own.0 * 10 >= (words.len() - 1) * 9);
    let Some((_, path, rsi)) = best else { return Vec::new() };
    let absent = words.iter().filter(|(word, _)| rsi.state(**word).is_none());
    // An entity may have an RSI of its own for it.
    let is_its_own = |word: Name, value: &Value<'_>| {
        let named = value.writer.fields().descendants().filter_map(|it| it.text());
        let mut own = named.filter(|it| it.ends_with(".rsi")).filter_map(|it| checker.rsi(it));
        own.any(|rsi| rsi.state(word).is_some())
    };
    let each = absent.flat_map(|(&word, uses)| uses.iter().map(move |&value| (word, value)));
    let faults = each.filter(|&(word, value)| !is_its_own(word, value)).map(|(word, value)| {
        let text = format!(
            "`{}` seems to name a state of `{path}`, which has no `{word}`",
            value.site.entry.key
        );
        Fault::warning(value.writer, value.node.span(), text).suggesting(&word, rsi.state_names())
    });
    faults.collect()
}

/// The keys of a map that are seldom written, and are nearly one that is written more often, such as the name of a slot.
fn rare_keys<'c>(lexicon: &Lexicon<'_>, words: &BTreeMap<Name, Vec<&Value<'c>>>) -> Vec<Fault<'c>> {
    let common =
        Vec::from_iter(words.iter().filter(|(word, uses)| uses.len() > 1 && word.len() > 3));
    let rare = words.iter().filter(|(word, _)| {
        lexicon.uses[*word] < 2 * EVIDENCE
            && !lexicon.sorts.contains_key(*word)
            && !lexicon.in_code.contains(word.as_str())
    });
    let each = rare.flat_map(|(word, uses)| uses.iter().map(move |&own| (word, own, uses.len())));
    let faults = each.filter_map(|(word, Value { writer, site, node, .. }, rarity)| {
        let is_unset = |key: &str| site.entry.value.get(key).is_none();
        // Another letter often makes another word, as in `wood` and `food`, or `glass` and `rglass`.
        let is_meant = |known: &str, uses: usize| {
            let is_other_word = known.len() == word.len() && uses < EVIDENCE
                || known.chars().next() != word.chars().next();
            is_one_slip(word.as_bytes(), known.as_bytes())
                && !is_other_word
                && uses > 10 * (rarity - 1)
                && is_unset(known)
        };
        let (meant, _) = common.iter().find(|(known, uses)| is_meant(known, uses.len()))?;
        let text = format!("`{word}` is a rare key for `{}`", site.entry.key);
        Some(Fault::warning(*writer, node.span(), text).meaning(word, meant))
    });
    faults.collect()
}

fn faults<'c>(
    checker: &Checker<'c>,
    lexicon: &Lexicon<'_>,
    words: &BTreeMap<Name, Vec<&Value<'c>>>,
) -> Vec<Fault<'c>> {
    let sorts = |word: Name| lexicon.sorts.get(&word).map_or(&[][..], Vec::as_slice);
    let mut votes = BTreeMap::<Sort, usize>::new();
    words
        .keys()
        .flat_map(|&word| sorts(word))
        .for_each(|&sort| *votes.entry(sort).or_default() += 1);
    let usual =
        votes.iter().max_by_key(|&(&sort, &count)| (count, sort == Sort::Id("entity".into())));
    // A field that names messages often has text too.
    let is_id = |word: &&Name| looks_like_a_message(word) || sorts(**word).contains(&Sort::Message);
    let ids = words.keys().filter(is_id).count();
    let rivals = |sort: Sort| if sort == Sort::Message { ids } else { words.len() };
    let mut faults = Vec::new();
    for (&word, values) in words.iter().filter(|(word, _)| sorts(**word).is_empty()) {
        let is_apt = |sort: Sort| {
            if sort == Sort::Message { looks_like_a_message(&word) } else { !word.contains(' ') }
        };
        let share =
            |sort: Sort| (votes.get(&sort).copied().unwrap_or(0), rivals(sort).saturating_sub(1));
        let slip = lexicon.neighbours.meant(word.as_str()).filter(|_| lexicon.uses[&word] == 1);
        let slip = slip.and_then(|meant| {
            let fits = |&&sort: &&Sort| is_apt(sort) && share(sort).0 * 2 >= share(sort).1;
            Some((*sorts(meant.into()).iter().filter(fits).max_by_key(|it| share(**it).0)?, meant))
        });
        let is_odd = |&sort: &Sort| {
            let (named, others) = share(sort);
            let least = if sort == Sort::Message { 2 } else { EVIDENCE };
            // Little else is written with so many hyphens.
            let is_plainly_one = sort == Sort::Message
                && word.matches('-').count() >= 2
                && word.starts_with(char::is_lowercase);
            let tenths = if is_plainly_one { 5 } else { 9 };
            is_apt(sort) && named >= least && named * 10 >= others * tenths
        };
        let odd = usual.map(|(&sort, _)| sort).filter(is_odd);
        let Some(sort) = slip.map(|(sort, _)| sort).or(odd) else { continue };
        // Code may compare a string with this, or make an id from it.
        let is_prefix = || {
            checker.assets.messages().keys().any(|id| {
                id.starts_with(word.as_str()) && !id[word.len()..].starts_with(char::is_alphabetic)
            })
        };
        if lexicon.in_code.contains(word.as_str()) && sort != Sort::Message
            || slip.is_none() && sort == Sort::Message && is_prefix()
        {
            continue;
        }
        for value in
            values.iter().filter(|it| slip.is_some() || is_telling(checker, it, sort, values.len()))
        {
            let key = value.site.entry.key;
            let key = if key == word { "a key".into() } else { format!("`{key}`") };
            let text = match sort {
                Sort::Message => {
                    format!("{key} seems to name a message, and `Locale/en-US` has no `{word}`")
                }
                Sort::Component => {
                    format!("{key} seems to name a component, and the C# has no `{word}`")
                }
                Sort::Id(kind) => {
                    format!("{key} seems to name a prototype, and there is no {kind} `{word}`")
                }
            };
            let fault = Fault::warning(value.writer, value.node.span(), text);
            faults.push(
                slip.into_iter().fold(fault, |fault, (_, meant)| fault.meaning(&word, meant)),
            );
        }
    }
    faults
}

/// Whether it says anything that a word is unlike the others of its field.
fn is_telling<'c>(checker: &Checker<'c>, value: &Value<'c>, sort: Sort, uses: usize) -> bool {
    // Where no class is known, the keys of maps and the names of fields cannot be told apart.
    let may_be_field = value.node.span() == value.site.entry.key_span && uses > 1;
    // A prototype's name or state is often its own id, and names no other.
    let is_label = sort == Sort::Id(value.writer.kind()) && value.site.within.is_none();
    // A copy of the engine's prototypes may come without its text.
    let is_engines = value.writer.location().file().path().contains("RobustToolbox/");
    !may_be_field
        && !is_label
        && !is_engines
        && !checker.users(value.writer, value.node.span()).is_empty()
}
