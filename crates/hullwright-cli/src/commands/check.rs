use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hullwright::check::{Baseline, Checker, Finding, KINDS, Unchecked};
use hullwright::content::{Problem, SourceFile};
use hullwright::world::Rules;
use hullwright::world::prelude::*;
use hullwright_tools::watch::Watch;
use serde_json::{Value, json};

use crate::content::ContentArgs;
use crate::output::{BAD, BOLD, DIM, GOOD, Output, plural};
use crate::{Error, files};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Report only what is found in these files or folders; all the content is still read
    #[arg(value_name = "PATH", conflicts_with_all = ["write_baseline", "explain"])]
    paths: Vec<PathBuf>,
    /// Say what a kind of fault is; with no KIND, list them all
    #[arg(long, value_name = "KIND", num_args = 0..=1)]
    explain: Option<Option<String>>,
    /// Report only what this file does not list
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// List all findings in this file, instead of reporting them
    #[arg(long, value_name = "FILE", conflicts_with = "baseline")]
    write_baseline: Option<PathBuf>,
    /// Write a scenario into this folder for each loop that gains something
    #[arg(long, value_name = "DIR")]
    witness: Option<PathBuf>,
    /// Print annotations for GitHub Actions
    #[arg(long, conflicts_with = "json")]
    github: bool,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Check again whenever a file is saved, until interrupted
    #[arg(long, conflicts_with_all = ["json", "write_baseline", "explain"])]
    watch: bool,
}

pub(crate) fn run(args: &Args, content: &ContentArgs, out: &mut Output) -> Result<(), Error> {
    if let Some(kind) = &args.explain {
        return explain(kind.as_deref(), out);
    }
    let content = content.or_above(args.paths.first());
    let (packs, folders) = (content.packs(out)?, content.folders());
    if !args.watch {
        return check(args, Box::leak(Box::new(hullwright::load(&packs))), &folders, out);
    } else if folders.is_empty() {
        return Err(Error::Usage("the built-in pack never changes; give `--content`, or start a pack with `hullwright new`".into()));
    }
    let watch = Watch::new(&folders)?;
    loop {
        check(args, &hullwright::load(&packs), &folders, out)?;
        if let Some(failure) = watch.take_failure() {
            out.note(format_args!("{BAD}{failure}{BAD:#}"));
        }
        out.note(format_args!("{DIM}waiting for a file to be saved; Ctrl+C stops{DIM:#}"));
        let saved = watch.wait();
        let Some(first) = saved.first().filter(|_| out.is_read()) else { return Ok(()) };
        out.clear();
        out.note(format_args!(
            "{DIM}changed: {}{}{DIM:#}",
            first.display(),
            if saved.len() > 1 { " and more" } else { "" }
        ));
    }
}

fn read_baseline(path: &Path) -> Result<Baseline, Error> {
    let file = SourceFile::decode(&path.display().to_string(), files::read(path)?);
    file.and_then(|file| Baseline::parse(&file))
        .map_err(|problem| Error::Usage(format!("`{}`: {}", path.display(), problem.message)))
}

fn check(
    args: &Args,
    rules: &Arc<Rules>,
    folders: &[PathBuf],
    out: &mut Output,
) -> Result<(), Error> {
    let baseline = args.baseline.as_deref().map(read_baseline).transpose()?.unwrap_or_default();
    let wanted = args.paths.iter().map(|path| within(path, folders));
    let wanted = wanted.collect::<Result<Vec<_>, _>>()?;
    let (all, unchecked) = Checker::new(rules).check_and_count();
    say_what_is_unchecked(rules, &unchecked, out);
    out.not_simulated(rules.unknown().iter().map(|unknown| unknown.name));
    if let Some(folder) = &args.witness {
        write_witnesses(folder, &all, out)?;
    }
    if let Some(path) = &args.write_baseline {
        // Only a baseline is written over.
        path.exists().then(|| read_baseline(path)).transpose()?;
        files::write(path, Baseline::of(&all).to_json().as_bytes())?;
        out.line(format_args!("{} listed in {}", plural(all.len(), "finding"), path.display()));
        out.json(|| all.iter().map(to_json).collect());
        return Ok(());
    }

    let is_wanted = |finding: &&Finding| {
        let real = || on_disk(finding, folders).canonicalize();
        wanted.is_empty()
            || real().is_ok_and(|real| wanted.iter().any(|path| real.starts_with(path)))
    };
    let (new, elsewhere): (Vec<_>, Vec<_>) =
        all.iter().filter(|finding| !baseline.has(finding)).partition(is_wanted);
    match args.github {
        true => new.iter().for_each(|finding| out.line(annotation(finding, folders))),
        false => tell(&new, out),
    }
    out.json(|| new.iter().copied().map(to_json).collect());
    let errors = new.iter().filter(|finding| finding.problem.is_error()).count();
    let style = if errors > 0 { BAD } else { GOOD };
    let unshown = [
        (elsewhere.len(), "more in other files"),
        (all.len() - new.len() - elsewhere.len(), "more in the baseline"),
        (baseline.gone_from(&all), "of the baseline now fixed"),
    ]
    .map(|(count, words)| if count > 0 { format!("; {count} {words}") } else { String::new() })
    .concat();
    out.line(format_args!(
        "{style}{}, {}{style:#}{unshown}",
        plural(errors, "error"),
        plural(new.len() - errors, "warning")
    ));
    if let Some(first) = new.first().filter(|_| !args.github) {
        out.line(format_args!(
            "{DIM}`hullwright check --explain {}` says more about a kind{DIM:#}",
            first.kind.name
        ));
    }
    if errors > 0 || args.strict && !new.is_empty() {
        out.fail();
    }
    Ok(())
}

/// A fault that is made in many places is told once, with a list of the others.
fn tell(findings: &[&Finding], out: &mut Output) {
    const MANY: usize = 6;
    let key = |finding: &Finding| {
        let fault = finding.charges.first().map(|charge| charge.fault.clone());
        (finding.kind.name, finding.problem.is_error(), fault, finding.problem.help.clone())
    };
    let mut alike = BTreeMap::<_, Vec<_>>::new();
    findings.iter().for_each(|&finding| alike.entry(key(finding)).or_default().push(finding));
    for &finding in findings {
        let all = &alike[&key(finding)];
        if all.len() < MANY {
            out.line(format_args!("{}\n", report(finding).styled()));
        } else if std::ptr::eq(all[0], finding) {
            out.line(report(finding).styled());
            out.line(format_args!("the same in {} more places:", all.len() - 1));
            for own in all[1..].chunk_by(|a, b| a.file() == b.file()) {
                let lines = Vec::from_iter(own.iter().map(|it| it.line().to_string()));
                out.line(format_args!("  {}:{}", own[0].file(), lines.join(", ")));
            }
            out.line("");
        }
    }
}

fn say_what_is_unchecked(rules: &Rules, unchecked: &Unchecked, out: &mut Output) {
    if unchecked.components > 0 {
        let cause = match rules.content().code() {
            Some(_) => "the engine's C# is missing (`git submodule update --init` fetches it)",
            None => "there is no C# beside this content",
        };
        let components = plural(unchecked.components, "component");
        out.note(format_args!(
            "{DIM}not checked: {cause}, so the fields and types of {components} are only guessed at{DIM:#}"
        ));
    }
    if out.is_verbose && !unchecked.hidden.is_empty() {
        let all = plural(unchecked.hidden.values().sum(), "value");
        let each =
            Vec::from_iter(unchecked.hidden.iter().map(|(by, count)| format!("{count} `{by}`")));
        out.note(format_args!(
            "{DIM}passed over, as the C# reads them in its own way: {all}: {}{DIM:#}",
            each.join(", ")
        ));
    }
}

/// A finding as a problem that names its kind.
fn report(finding: &Finding) -> Problem {
    Problem {
        message: format!("[{}] {}", finding.kind.name, finding.problem.message),
        ..finding.problem.clone()
    }
}

fn severity(finding: &Finding) -> &'static str {
    if finding.problem.is_error() { "error" } else { "warning" }
}

pub(super) fn to_json(finding: &Finding) -> Value {
    let Problem { message, help, .. } = &finding.problem;
    json!({"kind": finding.kind.name, "severity": severity(finding), "file": finding.file(), "line": finding.line(), "message": message, "help": help})
}

/// The real path of a file or folder. One that has nothing to do with the content would always seem clean, and is refused.
fn within(path: &Path, folders: &[PathBuf]) -> Result<PathBuf, Error> {
    let refusal = |cause: String| Error::Usage(format!("`{}`: {cause}", path.display()));
    let real = path.canonicalize().map_err(|error| refusal(error.to_string()))?;
    // A link may lead out of the content, so the folders that the path is written in count too.
    let written = std::path::absolute(path).unwrap_or_default();
    let above = written.ancestors().take_while(|above| !above.ends_with(".."));
    let mut above: Vec<_> = above.filter_map(|above| above.canonicalize().ok()).collect();
    above.push(real.clone());
    let mut roots = folders.iter().filter_map(|folder| folder.canonicalize().ok());
    match roots.any(|root| root.starts_with(&real) || above.iter().any(|it| it.starts_with(&root)))
    {
        true => Ok(real),
        false => {
            Err(refusal("it is not part of the content; give `--content` for its pack".into()))
        }
    }
}

fn on_disk(finding: &Finding, folders: &[PathBuf]) -> PathBuf {
    let text = finding.problem.location.as_ref().map_or("", |at| at.file().text());
    let paths =
        folders.iter().map(|folder| folder.join(finding.file())).filter(|path| path.exists());
    // Of several packs with such a file, it is the one with this text.
    let is_it = |path: &PathBuf| {
        text.is_empty() || files::read(path).is_ok_and(|bytes| bytes.ends_with(text.as_bytes()))
    };
    paths.rev().find(is_it).unwrap_or(finding.file().into())
}

/// GitHub wants the path from the root of the repository, which is where a workflow runs.
fn annotation(finding: &Finding, folders: &[PathBuf]) -> String {
    let (here, path) = (std::env::current_dir().unwrap_or_default(), on_disk(finding, folders));
    let path = path
        .strip_prefix(&here)
        .or(path.strip_prefix("."))
        .unwrap_or(&path)
        .display()
        .to_string()
        .replace('\\', "/");
    let escaped = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let words = [&finding.problem.message]
        .into_iter()
        .chain(&finding.problem.help)
        .map(String::as_str)
        .collect::<Vec<_>>()
        .join("\n");
    let file = escaped(&path).replace(':', "%3A").replace(',', "%2C");
    let (line, kind) = (finding.line(), finding.kind.name);
    // Only ten annotations of a level are shown. The log has all, but only the text of each.
    let text = escaped(&format!("{path}:{line}: [{kind}] {words}"));
    format!("::{} file={file},line={line},title={kind}::{text}", severity(finding))
}

fn write_witnesses(folder: &Path, findings: &[Finding], out: &mut Output) -> Result<(), Error> {
    let mut names = Vec::new();
    for (finding, witness) in
        findings.iter().filter_map(|finding| Some((finding, finding.witness.as_ref()?)))
    {
        let id = finding.charges[0].owner.split_once(' ').map_or("", |(_, id)| id);
        let stem: String = id.chars().filter(char::is_ascii_alphanumeric).take(80).collect();
        names.push(stem.to_lowercase());
        let number = names.iter().filter(|name| name.eq_ignore_ascii_case(&stem)).count();
        let path = folder.join(format!("dupe-{stem}-{number}.yml"));
        files::write(&path, witness.as_bytes())?;
        out.note(format_args!("{DIM}wrote {}{DIM:#}", path.display()));
    }
    Ok(())
}

fn explain(name: Option<&str>, out: &mut Output) -> Result<(), Error> {
    let kinds: Vec<_> =
        KINDS.iter().filter(|kind| name.is_none_or(|name| kind.name == name)).collect();
    if let (Some(name), []) = (name, &kinds[..]) {
        let meant = hullwright::closest(name, KINDS.iter().map(|kind| kind.name))
            .map(|meant| format!("; did you mean `{meant}`?"));
        return Err(Error::Usage(format!(
            "there is no kind of fault `{name}`{}",
            meant.unwrap_or_default()
        )));
    }
    for kind in &kinds {
        match name {
            Some(_) => out.line(format_args!(
                "{BOLD}{}{BOLD:#} ({})\n{}\n\n{}",
                kind.name, kind.level, kind.summary, kind.explanation
            )),
            None => out.line(format_args!("{BOLD}{:<31}{BOLD:#}{}", kind.name, kind.summary)),
        }
    }
    out.json(|| kinds.iter().map(|kind| json!({"kind": kind.name, "level": kind.level, "summary": kind.summary, "explanation": kind.explanation})).collect());
    Ok(())
}
