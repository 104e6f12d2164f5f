//! The tools, through their public API.

#[path = "../../../hullwright/tests/check/checkout.rs"]
mod checkout;
mod diagram;
mod diff;
mod lsp;
mod maps;
mod site;

use std::fs;
use std::sync::Arc;

use hullwright::content::{Locale, MemoryFiles, Pack};
use hullwright::world::Rules;
use hullwright_tools::Presenter;
use tempfile::TempDir;

/// Text that does something wherever it is not escaped.
const MARKUP: &str = r#"<script>alert("x")</script> ]]> `&` |"#;

/// The built-in pack, after a change to its files.
fn edited(change: impl FnOnce(&mut Vec<(String, Vec<u8>)>)) -> Arc<Rules> {
    let mut files = hullwright::built_in_files()
        .into_iter()
        .map(|(path, bytes)| (path, bytes.to_vec()))
        .collect();
    change(&mut files);
    hullwright::load(&[Pack::new(MemoryFiles::from_iter(files))])
}

fn with(yaml: &str) -> Arc<Rules> {
    edited(|files| files.push(("Prototypes/test.yml".into(), yaml.into())))
}

fn presenter(rules: &Arc<Rules>) -> Presenter<'_> {
    Presenter::new(rules, rules.locale(Locale::ENGLISH))
}

fn folder<B: AsRef<[u8]>>(files: impl IntoIterator<Item = (String, B)>) -> TempDir {
    let root = tempfile::Builder::new().prefix("pâck 1").tempdir().unwrap();
    for (path, bytes) in files {
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    root
}

/// An entity, a graph and a recipe with any id, named in markup.
fn buildable(id: &str) -> String {
    format!(
        "
- {{type: entity, id: '{id}', parent: BaseStructure, name: '{MARKUP}', description: '{MARKUP}', components: [{{type: Construction, graph: '{id}', node: '{MARKUP}'}}]}}
- type: constructionGraph
  id: '{id}'
  start: start
  graph:
  - {{node: start, edges: [{{to: '{MARKUP}', steps: [{{material: Steel}}]}}]}}
  - {{node: '{MARKUP}', entity: '{id}', edges: [{{to: '{MARKUP}', steps: [{{tool: Screwing}}]}}]}}
- {{type: construction, id: '{id}', graph: '{id}', startNode: start, targetNode: '{MARKUP}', category: '{id}'}}"
    )
}
