//! The functions that the game's Fluent messages call.

use std::cell::Cell;
use std::sync::Weak;

use fluent_bundle::{FluentArgs, FluentValue};

use super::{Bundle, Bundles};

/// How deep `LOC` may call itself. A message that looks itself up would never end.
const LOOKUP_DEPTH: u8 = 4;
/// How many lookups one may lead to.
const LOOKUPS: u8 = 8;

thread_local! {
    static DEPTH: Cell<u8> = const { Cell::new(0) };
    static MADE: Cell<u8> = const { Cell::new(0) };
}

pub(super) fn add_to(bundle: &mut Bundle, all: &Weak<Bundles>) {
    let all = Weak::clone(all);
    add(bundle, "LOC", move |id, _, arguments| {
        let depth = DEPTH.replace(DEPTH.get() + 1);
        MADE.set(if depth == 0 { 0 } else { MADE.get().saturating_add(1) });
        let bundles = all.upgrade().filter(|_| depth < LOOKUP_DEPTH && MADE.get() < LOOKUPS);
        let text = bundles.and_then(|bundles| bundles.format(id, None, arguments));
        DEPTH.set(depth);
        text.unwrap_or_else(|| id.to_owned())
    });
    add(bundle, "CAPITALIZE", |text, _, _| {
        let mut letters = text.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    });
    add(bundle, "THE", |noun, _, _| format!("the {noun}"));
    add(bundle, "INDEFINITE", |noun, _, _| {
        let vowel = noun.to_lowercase().starts_with(['a', 'e', 'i', 'o', 'u']);
        (if vowel { "an" } else { "a" }).to_owned()
    });
    add(bundle, "MAKEPLURAL", |noun, _, _| plural(noun));
    add(bundle, "MANY", |noun, count, _| if count == "1" { noun.to_owned() } else { plural(noun) });
}

/// Adds a function of at most two positional arguments, which it gets as text.
fn add(
    bundle: &mut Bundle,
    name: &str,
    function: impl Fn(&str, &str, &FluentArgs<'_>) -> String + Send + Sync + 'static,
) {
    let added = bundle.add_function(name, move |positional, named| {
        let text = |n: usize| match positional.get(n) {
            Some(FluentValue::String(text)) => text.to_string(),
            Some(FluentValue::Number(number)) => number.as_string().into_owned(),
            _ => String::new(),
        };
        function(&text(0), &text(1), named).into()
    });
    debug_assert!(added.is_ok(), "functions are added to an empty bundle");
}

fn plural(noun: &str) -> String {
    let hisses = ["s", "x", "z", "ch", "sh"].iter().any(|ending| noun.ends_with(ending));
    format!("{noun}{}", if hisses { "es" } else { "s" })
}
