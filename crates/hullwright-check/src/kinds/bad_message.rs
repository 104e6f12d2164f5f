use foldhash::{HashMap, HashSet};
use hullwright_content::{Definition, Piece, Problem};
use rayon::prelude::*;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::{Fault, listed};
use crate::literals::{Literal, Named};
use crate::markup;

pub(super) const KIND: Kind = Kind {
    name: "bad-message",
    level: "warning",
    summary: "A message refers to what is not defined, has broken markup, or uses a variable that its caller does not give.",
    explanation: "Players then see a name in braces, or a tag as text. Messages, terms and functions count as \
        references. Variables are compared only where the C# names the message and all its variables in \
        one call. The markup of an entity's description is checked too.",
    reach: Reach::World,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let definitions = checker.assets.locale().definitions();
    let by_id: HashMap<_, _> = definitions.iter().map(|it| ((it.id, it.is_term), it)).collect();
    let code = checker.content.code().filter(|code| code.has_engine());
    let files = code.into_iter().flat_map(|code| code.files());
    let files = files.filter(|file| file.source.path().contains("Localiz"));
    let functions: HashSet<_> = files
        .flat_map(|file| file.strings().iter().map(|it| &file.source.text()[it.clone()]))
        .collect();

    let own = definitions.par_iter().filter(|it| !it.file().path().contains("RobustToolbox/"));
    let in_messages = own.flat_map_iter(|definition| {
        let references = definition.pieces.iter().filter_map(|piece| {
            let (name, noun, is_term) = match *piece {
                Piece::Message(id) if !checker.assets.locale().has(id) => (id, "message", false),
                Piece::Term(id) => (id, "term", true),
                Piece::Function(name) if code.is_some() && !functions.contains(name) => {
                    let problem = Problem::warning(format!("the game has no function `{name}`"));
                    let known = functions.iter().filter(|it| it.chars().all(|c| !c.is_lowercase()));
                    return Some(problem.suggesting(name, known).at(definition.locate(name)));
                }
                _ => return None,
            };
            // The engine has messages and terms that content may use.
            let is_the_engines = name.starts_with("zzzz-");
            (!by_id.contains_key(&(name, is_term)) && !is_the_engines).then_some(())?;
            let problem = Problem::warning(format!("there is no {noun} `{name}`"));
            let problem = match is_term || name.contains('-') {
                true => problem
                    .suggesting(name, by_id.keys().filter(|it| it.1 == is_term).map(|it| it.0)),
                false => problem.with_help(format!("a variable is written `${name}`")),
            };
            Some(problem.at(definition.locate(name)))
        });
        let broken = markup::fault(&definition.pieces)
            .map(|(text, place)| Problem::warning(text).at(definition.locate(place)));
        let named = |it: Problem| Problem {
            message: format!("message `{}`: {}", definition.id, it.message),
            ..it
        };
        Vec::from_iter(references.chain(broken).map(named))
    });
    let calls = checker.literals.par_iter().filter(|literal| literal.names == Named::Formatted);
    let in_calls = calls.filter_map(|call| not_given(call, by_id.get(&(call.text(), false))?));
    let descriptions = checker.scope.par_iter().filter_map(|&prototype| {
        let written = prototype.written().get("description")?;
        let (text, _) = markup::fault(&[Piece::Text(written.text()?.as_str())])?;
        Some(Fault::warning(prototype, written.span(), format!("in its description, {text}")))
    });
    in_messages.chain(in_calls).map(Fault::from).chain(descriptions).collect()
}

fn not_given(call: &Literal<'_>, message: &Definition<'_>) -> Option<Problem> {
    let used = message.pieces.iter().take_while(|piece| !matches!(piece, Piece::Attribute(_)));
    let mut used: Vec<_> = used
        .filter_map(|it| if let Piece::Variable(name) = *it { Some(name) } else { None })
        .collect();
    let given = used.first().and_then(|_| call.variables())?;
    used.retain(|name| !given.contains(name));
    used.sort_unstable();
    used.dedup();
    let (first, at) = (*used.first()?, call.location());
    let file = at.file().path().rsplit('/').next()?;
    let names = listed(used.iter().map(|name| format!("${name}")));
    let text = format!(
        "message `{}`: it uses {names}, which its call in `{file}` does not give",
        message.id
    );
    let help = match given.is_empty() {
        true => format!("{at} gives no variables"),
        false => format!("{at} gives {}", listed(&given)),
    };
    Some(Problem::warning(text).with_help(help).at(message.locate(first)))
}
