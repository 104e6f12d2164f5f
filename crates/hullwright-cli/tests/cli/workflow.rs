//! Runs the shell steps of the workflow in the manual, as GitHub's runner would for a pull request.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use hullwright::content::{SourceFile, parse_documents};
use tempfile::TempDir;

use crate::{Ran, folder};

const WORKFLOW: &str = include_str!("../../../../docs/workflows/content.yml");

/// A repository `origin` with an engine, whose branch `main` has one old fault.
const ORIGIN: &str = r#"
git init -qb main engine
mkdir -p engine/Resources/EnginePrototypes
echo '- {type: entity, id: Seat}' > engine/Resources/EnginePrototypes/a.yml
git -C engine add . && git -C engine commit -qm engine
git init -qb main origin && cd origin
git submodule -q add "file://$HOME/engine" RobustToolbox
mkdir -p Resources/Prototypes
echo '- {type: entity, id: Old, parent: OldFault}' > Resources/Prototypes/old.yml
git add . && git commit -qm start
"#;

/// After the pull request is opened, `main` gains a fault. Then the merge is fetched as `actions/checkout` does it.
const MERGE: &str = r#"
git add . && git commit -qm proposal
git checkout -qf main
echo '- {type: entity, id: Later, parent: LaterFault}' > later.yml
if [ -d Resources/Prototypes ]; then mv later.yml Resources/Prototypes; fi
git add . && git commit -qm later
git checkout -qb merge && git merge -q --no-ff --no-edit proposal
git clone -q --depth 2 --branch merge "file://$HOME/origin" "$HOME/work space"
"#;

struct Runner(TempDir);

impl Runner {
    fn new() -> Self {
        // The submodules are on this disk.
        let settings =
            "[user]\nname = A\nemail = a@example.com\n[protocol \"file\"]\nallow = always";
        let runner = Self(folder(&[(".gitconfig", settings), ("temp dir/summary", "")]));
        runner.prepare(ORIGIN);
        runner
    }

    /// With a pull request that `change` makes, after `base` has run on `main`.
    fn with_pull_request(base: &str, change: &str) -> Self {
        let runner = Self::new();
        runner.prepare(&format!("cd origin\n{base}\ngit checkout -qb proposal\n{change}\n{MERGE}"));
        runner
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path("temp dir").join(path)).unwrap_or_default()
    }

    fn bash(&self, folder: &str, script: &str, variables: &[(&str, &str)]) -> Ran {
        let built = Path::new(env!("CARGO_BIN_EXE_hullwright")).parent().unwrap();
        let path = format!("{}:{}", built.display(), env::var("PATH").unwrap());
        let files = [
            ("HOME", ""),
            ("RUNNER_TEMP", "temp dir"),
            ("GITHUB_OUTPUT", "temp dir/output"),
            ("GITHUB_PATH", "temp dir/path"),
            ("GITHUB_STEP_SUMMARY", "temp dir/summary"),
        ];
        let output = Command::new("bash")
            .args(["--noprofile", "--norc", "-eo", "pipefail", "-c", script])
            .current_dir(self.path(folder))
            .env_clear()
            .envs([("PATH", &*path), ("RUNNER_OS", "Linux"), ("RUNNER_ARCH", "X64")])
            .envs(files.map(|(name, path)| (name, self.path(path))))
            .envs(variables.iter().copied())
            .output()
            .unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Ran { code: output.status.code().unwrap(), stdout, stderr }
    }

    fn prepare(&self, script: &str) {
        let ran = self.bash("", script, &[]);
        assert_eq!(ran.code, 0, "{}", ran.stderr);
    }

    fn step(&self, name: &str) -> Ran {
        self.bash("work space", &script(name), &[])
    }

    /// The steps after the checkout. Gives what the check did.
    fn check(&self) -> Ran {
        let [base, check, summary] = ["Check out", "Mark", "Say"].map(|name| self.step(name));
        assert_eq!([base.code, summary.code], [0, 0], "{}{}", base.stderr, summary.stderr);
        check
    }
}

/// That of the step whose name starts so.
fn script(name: &str) -> String {
    let file = SourceFile::decode("content.yml", WORKFLOW.into()).unwrap();
    let documents = parse_documents(&file, &mut Vec::new());
    let steps =
        ["jobs", "check", "steps"].iter().fold(&documents[0], |at, key| at.get(key).unwrap());
    let script = steps.items().iter().find_map(|step| {
        step.get("name")?.text().filter(|own| own.starts_with(name))?;
        step.get("run")?.text()
    });
    let script = script.unwrap().to_string();
    assert!(!script.contains("${{"), "GitHub would paste text into the script");
    script
}

#[test]
fn only_the_faults_of_the_pull_request_are_marked() {
    let runner = Runner::with_pull_request(
        "",
        r"echo '- {type: entity, id: New, parent: [Seat, $(touch ran)]}' > 'Resources/Prototypes/$(touch ran).yml'",
    );
    let ran = runner.check();
    let marks: Vec<_> = ran.stdout.lines().filter(|line| line.starts_with("::")).collect();
    assert_eq!((ran.code, marks.len()), (1, 1), "{}", ran.stdout);
    let file = "Resources/Prototypes/$(touch ran).yml";
    assert!(
        marks[0].starts_with(&format!(
            "::error file={file},line=1,title=unknown-prototype::{file}:1: "
        )),
        "{marks:?}"
    );
    let summary = runner.read("summary");
    assert!(summary.contains("`New` is new") && !summary.contains("Later"), "{summary}");
    assert!(!runner.read("output").contains("cut") && !runner.path("work space/ran").exists());
}

#[test]
fn each_side_has_its_own_engine() {
    let runner = Runner::with_pull_request(
        "",
        r#"git init -qb main ../fork && mkdir -p ../fork/Resources/EnginePrototypes
        echo '- {type: entity, id: Bench}' > ../fork/Resources/EnginePrototypes/a.yml
        git -C ../fork add . && git -C ../fork commit -qm fork
        git submodule -q deinit -f RobustToolbox
        git config -f .gitmodules submodule.RobustToolbox.url "file://$HOME/fork"
        git update-index --cacheinfo "160000,$(git -C ../fork rev-parse HEAD),RobustToolbox""#,
    );
    assert_eq!(runner.check().code, 0);
    let summary = runner.read("summary");
    assert!(
        summary.contains("`Bench` is new") && summary.contains("`Seat` is removed"),
        "{summary}"
    );
}

#[test]
fn of_the_submodules_only_the_engine_must_be_there() {
    let private = r#"git clone -q ../engine ../private
        git submodule -q add "file://$HOME/private" 'A $(touch ran)' && git commit -qm private && rm -rf ../private"#;
    let change = "echo '- {type: entity, id: New, parent: Seat}' > Resources/Prototypes/new.yml";
    let runner = Runner::with_pull_request(private, change);
    let base = runner.step("Check out");
    assert!(base.code == 0 && base.stdout.contains("::warning::"), "{}", base.stderr);
    assert_eq!(runner.step("Mark").code, 0);
    assert!(!runner.path("work space/ran").exists());

    let base = Runner::with_pull_request("rm -rf ../engine", change).step("Check out");
    assert!(base.code == 1 && base.stdout.contains("::error::"), "{}", base.stderr);
}

#[test]
fn the_first_content_is_compared_with_none() {
    let runner = Runner::with_pull_request(
        "git rm -qr Resources RobustToolbox && git commit -qm empty",
        "mkdir Prototypes && echo '- {type: entity, id: New}' > Prototypes/new.yml",
    );
    assert_eq!(runner.check().code, 0);
    assert!(runner.read("summary").contains("`New` is new"));
}

#[test]
fn a_long_summary_is_cut_at_a_line_and_kept_whole() {
    let runner = Runner::with_pull_request(
        "",
        r#"name=$(printf '椅%.0s' {1..300})
        for n in {1..1300}; do echo "- {type: ritual, id: $name$n, name: $n}"; done > Resources/Prototypes/new.yml"#,
    );
    runner.check();
    let (summary, whole) = (runner.read("summary"), runner.read("content-diff.md"));
    assert!(summary.len() <= 1 << 20 && whole.len() > 1 << 20, "{}", whole.len());
    let (notice, kept) = summary.split_once("\n\n").unwrap();
    assert!(notice.contains("cut short") && runner.read("output").contains("cut=true"));
    assert!(kept.len() > 900_000 && kept.ends_with('\n') && whole.starts_with(kept));
}

#[test]
fn the_commit_that_names_the_cache_is_the_one_installed() {
    let runner = Runner::new();
    let choose = |git: &str, rev| {
        runner.bash("", &script("Choose"), &[("HULLWRIGHT_GIT", git), ("HULLWRIGHT_REV", rev)])
    };
    assert!(choose("", "").stdout.starts_with("::error::"));
    assert_ne!(choose("absent", "").code, 0);
    assert_eq!([choose("engine", "").code, choose("absent", "abc").code], [0, 0]);
    let head = runner.bash("engine", "git rev-parse HEAD", &[]).stdout;
    let key = "key=hullwright-Linux-X64";
    assert_eq!(runner.read("output"), format!("rev={head}{key}-{head}rev=abc\n{key}-abc\n"));

    // These stand in for the real programs.
    let install =
        format!("rustup() {{ :; }}; cargo() {{ printf '[%s]' \"$@\"; }}\n{}", script("Install"));
    let ran = runner.bash("", &install, &[("HULLWRIGHT_GIT", "a $(b)"), ("REV", "abc")]);
    assert!(ran.stdout.ends_with("[--git][a $(b)][--rev][abc][hullwright-cli]"), "{}", ran.stdout);
}
