//! The kinds of fault, one in each file.

mod action_after_delete;
mod amount_over_stack_limit;
mod bad_cargo_block;
mod bad_first_node;
mod bad_guide;
mod bad_message;
mod bad_reaction;
mod bad_ship;
mod bad_station;
mod blank_sprite;
mod board_mismatch;
mod broken_rsi;
mod condition_in_first_edge;
mod dangling_reference;
mod device_without_cable;
mod doubtful_word;
mod duplicate_node;
mod edge_without_steps;
mod graph_without_recipe;
mod idle_patch;
mod invalid_value;
mod layer_conflict;
mod lost_contents;
mod material_dupe;
mod missing_board;
pub(crate) mod missing_delete;
pub(crate) mod missing_field;
mod missing_file;
mod missing_sprite;
mod missing_text;
mod no_way_back;
mod rare_spelling;
mod recipe_no_path;
mod refused_material;
mod runaway;
mod sealed_room;
mod shadowed_edge;
mod stack_mismatch;
mod stacked_walls;
mod stays_finished;
mod tool_in_first_edge;
mod unknown_edge_target;
mod unknown_field;
mod unknown_node;
pub(crate) mod unknown_prototype;
mod unknown_type;
mod unnamed_prototype;
mod unobtainable_ingredient;
mod unprinted_board;
mod unprinted_research;
mod unreachable_node;
pub(crate) mod unreadable_file;
mod visualizer_dead_value;
mod visualizer_missing_state;
mod visualizer_unmapped_layer;
mod visualizer_without_appearance;
mod whole_stack_step;
pub(crate) mod wrong_node_on_entity;
mod wrong_refund;
pub(crate) mod wrong_type;

use foldhash::HashSet;
use hullwright_content::schema::Aspect;
use hullwright_content::{Node, Problem};
use rayon::prelude::*;

use crate::Checker;
use crate::finding::{Fault, place};
use crate::maps::{self, CheckedMap};

/// A kind of fault, with the rule that finds it.
#[derive(Debug)]
pub struct Kind {
    /// Its name, as findings, waivers and baselines have it.
    pub name: &'static str,
    /// Whether it is an error or a warning, in words.
    pub level: &'static str,
    /// What it is, in a sentence.
    pub summary: &'static str,
    /// Why it matters, and what to do about it.
    pub explanation: &'static str,
    pub(crate) reach: Reach,
    pub(crate) find: for<'c> fn(&Checker<'c>) -> Vec<Fault<'c>>,
}

/// How much a rule must look at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    Prototype,
    /// It plays the content, or opens all its pictures.
    World,
}

/// Every kind of fault.
pub static KINDS: &[&Kind] = &[
    &unreadable_file::KIND,
    &invalid_value::KIND,
    &unknown_type::KIND,
    &unknown_field::KIND,
    &wrong_type::KIND,
    &missing_field::KIND,
    &idle_patch::KIND,
    &unknown_prototype::KIND,
    &unknown_edge_target::KIND,
    &unknown_node::KIND,
    &recipe_no_path::KIND,
    &bad_first_node::KIND,
    &tool_in_first_edge::KIND,
    &edge_without_steps::KIND,
    &shadowed_edge::KIND,
    &unobtainable_ingredient::KIND,
    &amount_over_stack_limit::KIND,
    &material_dupe::KIND,
    &missing_delete::KIND,
    &board_mismatch::KIND,
    &missing_file::KIND,
    &missing_sprite::KIND,
    &broken_rsi::KIND,
    &blank_sprite::KIND,
    &wrong_node_on_entity::KIND,
    &condition_in_first_edge::KIND,
    &duplicate_node::KIND,
    &unreachable_node::KIND,
    &graph_without_recipe::KIND,
    &no_way_back::KIND,
    &stays_finished::KIND,
    &whole_stack_step::KIND,
    &wrong_refund::KIND,
    &lost_contents::KIND,
    &action_after_delete::KIND,
    &visualizer_missing_state::KIND,
    &visualizer_unmapped_layer::KIND,
    &visualizer_without_appearance::KIND,
    &layer_conflict::KIND,
    &visualizer_dead_value::KIND,
    &runaway::KIND,
    &missing_text::KIND,
    &unnamed_prototype::KIND,
    &bad_message::KIND,
    &bad_guide::KIND,
    &rare_spelling::KIND,
    &doubtful_word::KIND,
    &unprinted_board::KIND,
    &unprinted_research::KIND,
    &missing_board::KIND,
    &refused_material::KIND,
    &stack_mismatch::KIND,
    &bad_station::KIND,
    &bad_reaction::KIND,
    &bad_cargo_block::KIND,
    &bad_ship::KIND,
    &dangling_reference::KIND,
    &stacked_walls::KIND,
    &device_without_cable::KIND,
    &sealed_room::KIND,
];

/// Finds the faults of one kind in a map.
type MapRule = fn(&CheckedMap<'_, '_>) -> Vec<Problem>;

pub(crate) static MAP_RULES: [(&Kind, MapRule); 7] = [
    (&unknown_field::KIND, maps::stray_fields),
    (&unknown_prototype::KIND, maps::undefined_ids),
    (&unknown_type::KIND, maps::unknown_components),
    (&dangling_reference::KIND, dangling_reference::find),
    (&stacked_walls::KIND, stacked_walls::find),
    (&device_without_cable::KIND, device_without_cable::find),
    (&sealed_room::KIND, sealed_room::find),
];

/// The kinds whose rules serve for the overrides in a map as they are.
pub(crate) static OVERRIDE_KINDS: [&Kind; 4] =
    [&unknown_field::KIND, &wrong_type::KIND, &unknown_type::KIND, &unknown_prototype::KIND];

/// The rule of a kind that only maps can have.
fn only_in_maps<'c>(_: &Checker<'c>) -> Vec<Fault<'c>> {
    Vec::new()
}

/// The slips of spelling and indentation that have a bearing on one of some aspects.
pub(crate) fn slips<'c>(
    checker: &Checker<'c>,
    aspects: &[Aspect],
) -> [(&'static Kind, Vec<Fault<'c>>); 2] {
    let (fields, words) = rayon::join(
        || unknown_field::bearing_on(checker, aspects),
        || rare_spelling::bearing_on(checker, aspects),
    );
    [(&unknown_field::KIND, fields), (&rare_spelling::KIND, words)]
}

/// Drops what the loader and the compiler say of a place that a rule has explained, and the like.
pub(crate) fn drop_echoes(checker: &Checker<'_>, all: &mut [(&'static Kind, Vec<Fault<'_>>)]) {
    let is_general = |kind: &Kind| {
        [unreadable_file::KIND.name, invalid_value::KIND.name, bad_ship::KIND.name]
            .contains(&kind.name)
    };
    let owned = |(file, at): (&str, Option<usize>)| (file.to_owned(), at);
    let at = |span| {
        owned(place(&hullwright_content::Problem::error("").at(checker.content.locate(span))))
    };

    drop_what_lost_files_explain(checker, all);

    // An edge that has lost its steps to its node, or to a misspelling, is reported as an edge without steps.
    let strays = checker.unknown_fields().filter(|(owner, _)| owner.kind() == "constructionGraph");
    let has_no_steps = |edge: &Node| edge.get("to").is_some() && edge.get("steps").is_none();
    let strays = strays.filter(|(_, field)| {
        unknown_field::is_slip(&field.entry.key, "steps")
            && field
                .mapping
                .get("edges")
                .map_or(has_no_steps(field.mapping), |edges| edges.items().iter().any(has_no_steps))
    });
    let strays: HashSet<_> =
        Vec::from_par_iter(strays.map(|(_, field)| at(field.entry.key_span))).into_iter().collect();

    let mut explained = strays.clone();
    for (_, faults) in all.iter_mut().filter(|(kind, _)| !is_general(kind)) {
        faults.retain(|fault| !strays.contains(&owned(fault.place())));
        explained.extend(faults.iter().map(|fault| owned(fault.place())));
    }
    for (_, faults) in all.iter_mut().filter(|(kind, _)| is_general(kind)) {
        faults.retain(|fault| !explained.contains(&owned(fault.place())));
    }
    // A required field that is misspelt is missing too. That is one fault, and an error.
    let unknown: Vec<_> = checker
        .unknown_fields()
        .map(|(_, field)| (at(field.entry.key_span), at(field.mapping.span())))
        .collect();
    let [Some(invalid), Some(misspelt)] = [&invalid_value::KIND, &unknown_field::KIND]
        .map(|wanted| all.iter().position(|(kind, _)| kind.name == wanted.name))
    else {
        return;
    };
    for mut fault in std::mem::take(&mut all[misspelt].1) {
        let mapping = unknown
            .iter()
            .find(|(key, _)| *key == owned(fault.place()))
            .map(|(_, mapping)| mapping);
        if let Some(echo) =
            all[invalid].1.iter().position(|echo| Some(&owned(echo.place())) == mapping)
        {
            all[invalid].1.remove(echo);
            fault = fault.error_if(true);
        }
        all[misspelt].1.push(fault);
    }
}

/// While a file cannot be parsed, it is no further fault to name what it defines.
fn drop_what_lost_files_explain(
    checker: &Checker<'_>,
    all: &mut [(&'static Kind, Vec<Fault<'_>>)],
) {
    let broken = checker
        .content
        .problems()
        .iter()
        .filter_map(|problem| problem.location.as_ref())
        .map(|at| at.file());
    let (mut seen, mut lost) = (HashSet::default(), HashSet::default());
    for file in broken.filter(|file| seen.insert(file.path())) {
        let ids = file
            .text()
            .split("id:")
            .skip(1)
            .filter_map(|rest| rest.split([',', '}', '#', '\n']).next());
        lost.extend(ids.map(|id| id.trim().trim_matches(['"', '\''])));
    }
    if !lost.is_empty() {
        checker.content.prototypes().for_each(|prototype| _ = lost.remove(prototype.id().as_str()));
        let is_echo = |fault: &Fault<'_>| fault.marked().is_some_and(|word| lost.contains(word));
        all.iter_mut().for_each(|(_, faults)| faults.retain(|fault| !is_echo(fault)));
    }
}
