use hullwright_content::Prototype;

use crate::economy::{Source, loops, witness};

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "material-dupe",
    level: "error",
    summary: "A sequence that can be repeated gains something and loses nothing.",
    explanation: "Every edge, damage threshold, refining and lathe recipe is played in the engine, and the \
        results are searched for loops of any length. Tools and their fuel are taken as free, \
        lathes as fully researched, and random drops at their mean. A loop is reported only \
        after it has been played twice over with nothing but its own starting stock; `--witness \
        DIR` writes that as a scenario. The finding is at the action that pays out.",
    reach: Reach::World,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let Some(economy) = checker.economy() else { return Vec::new() };
    let (mut blamed, mut faults) = (foldhash::HashSet::default(), Vec::new());
    // Heirs have a fault from one place. Variants are written in one place too, but each has its own.
    let cause = |source: &Source| {
        let writer =
            checker.content.get(source.kind, source.id).and_then(|own| own.writer_of(source.span));
        (source.span, writer.map(Prototype::id))
    };
    for found in loops::find(economy) {
        // Any longer way round a fault that is known is the same fault.
        if found.plays.iter().any(|&(play, _)| {
            economy.plays[play].sources.iter().any(|source| blamed.contains(&cause(source)))
        }) {
            continue;
        }
        let Some(source) = economy.blame(&found) else { continue };
        let Some((owner, proof)) = checker.content.get(source.kind, source.id).zip(witness::prove(
            checker.rules,
            economy,
            &found,
        )) else {
            continue;
        };
        blamed.insert(cause(&source));
        let mut fault = Fault::error(owner, source.span, economy.describe(&found, checker.rules));
        fault.witness = Some(proof);
        faults.push(fault);
    }
    faults
}
