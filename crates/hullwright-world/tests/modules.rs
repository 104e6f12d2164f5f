//! The shape that `docs/architecture.md` promises: no modules of the kernel or a system import each other in
//! a circle, parents and their children aside.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use petgraph::algo::tarjan_scc;
use petgraph::graphmap::DiGraphMap;
use syn::visit::Visit;
use syn::{Item, UseTree, Visibility};

const CRATES: [&str; 9] = [
    "protocol",
    "kernel",
    "mechanisms",
    "construction",
    "logistics",
    "stations",
    "navigation",
    "crew",
    "power",
];

/// A path from the root of a crate.
type ModulePath = Vec<String>;

#[derive(Default)]
struct Module {
    /// Every path that it names, as written.
    mentions: Vec<ModulePath>,
    /// What it re-exports, by the name that it gives it.
    exports: BTreeMap<String, ModulePath>,
}

fn leaves(tree: &UseTree, prefix: &[String]) -> Vec<(String, ModulePath)> {
    let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
    match tree {
        UseTree::Path(path) => leaves(&path.tree, &with(&path.ident)),
        UseTree::Name(name) => vec![(name.ident.to_string(), with(&name.ident))],
        UseTree::Rename(rename) => vec![(rename.rename.to_string(), with(&rename.ident))],
        UseTree::Glob(_) => vec![("*".into(), prefix.to_vec())],
        UseTree::Group(group) => group.items.iter().flat_map(|item| leaves(item, prefix)).collect(),
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let found = leaves(&item.tree, &[]);
        self.mentions.extend(found.iter().map(|(_, path)| path.clone()));
        if !matches!(item.vis, Visibility::Inherited) {
            self.exports.extend(found);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.mentions.push(path.segments.iter().map(|part| part.ident.to_string()).collect());
        }
        syn::visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}
}

#[derive(Default)]
struct Modules(BTreeMap<ModulePath, Module>);

impl Modules {
    fn add(&mut self, path: &[String], items: &[Item], source: &dyn Fn(&[String]) -> String) {
        let mut module = Module::default();
        for item in items {
            module.visit_item(item);
            let Item::Mod(child) = item else { continue };
            let path = [path, &[child.ident.to_string()]].concat();
            match &child.content {
                Some((_, items)) => self.add(&path, items, source),
                None => self.add(&path, &syn::parse_file(&source(&path)).unwrap().items, source),
            }
        }
        self.0.insert(path.to_vec(), module);
    }

    /// The module that defines what a path names, if that is in this crate.
    fn home(&self, from: &[String], path: &[String]) -> Option<ModulePath> {
        let mut at = from.to_vec();
        for (depth, part) in path.iter().enumerate() {
            let child = [&at[..], std::slice::from_ref(part)].concat();
            match part.as_str() {
                "crate" => at.clear(),
                "super" => _ = at.pop(),
                "self" => {}
                _ if self.0.contains_key(&child) => at = child,
                _ if depth == 0 => return None,
                _ => {
                    return self.0[&at]
                        .exports
                        .get(part)
                        .map_or(Some(at.clone()), |to| self.home(&at, to));
                }
            }
        }
        Some(at)
    }

    /// Each set of sibling modules that, with their children, import each other in a circle.
    fn circles(source: &dyn Fn(&[String]) -> String) -> Vec<Vec<String>> {
        let mut modules = Self::default();
        modules.add(&[], &syn::parse_file(&source(&[])).unwrap().items, source);
        let mut imports = Vec::new();
        for (from, module) in &modules.0 {
            for to in module.mentions.iter().filter_map(|path| modules.home(from, path)) {
                let parting = from.iter().zip(&to).position(|(a, b)| a != b);
                imports.extend(parting.map(|n| (from[..=n].join("::"), to[..=n].join("::"))));
            }
        }
        let graph: DiGraphMap<&String, ()> = imports.iter().map(|(from, to)| (from, to)).collect();
        let circles = tarjan_scc(&graph).into_iter().filter(|circle| circle.len() > 1);
        circles.map(|circle| circle.into_iter().cloned().collect()).collect()
    }
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let circles = CRATES.into_iter().flat_map(|name| {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../hullwright-{name}/src"));
        let circles = Modules::circles(&|path| {
            let stem = if path.is_empty() { "lib".into() } else { path.join("/") };
            let read = |end: &str| fs::read_to_string(root.join(format!("{stem}{end}")));
            read(".rs").or_else(|_| read("/mod.rs")).unwrap()
        });
        circles.into_iter().map(move |circle| format!("{name}: {}", circle.join(", ")))
    });
    assert_eq!(Vec::from_iter(circles), [""; 0]);
}

#[test]
fn a_circle_is_found_through_a_re_export_and_a_child() {
    let source = "pub use b::B; mod a { use crate::B; pub struct A; } \
        mod b { pub struct B; mod inner { fn f(_: crate::a::A, _: super::B) {} } }";
    assert_eq!(Modules::circles(&|_| source.into()).concat().len(), 2);
    assert!(Modules::circles(&|_| source.replace("use crate::B;", "")).is_empty());
}
