//! The core's imports run one way: from each layer to those above it, and from file to file with no circle.

use camkit_tests::repository;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, UseTree, Visibility};

const LAYERS: [&str; 10] =
    ["base", "config", "types", "builtin", "world", "rigs", "director", "evaluate", "output", "api"];

/// The names on the way to a module or an item.
type Route = Vec<String>;

/// The paths that one file names, but for those in its tests.
#[derive(Default)]
struct Imports {
    used: Vec<Route>,
    /// By the name that each is offered under.
    exported: BTreeMap<String, Route>,
}

impl Imports {
    fn add(&mut self, mut route: Route, tree: &UseTree, is_export: bool) {
        let (last, name) = match tree {
            UseTree::Path(step) => {
                route.push(step.ident.to_string());
                return self.add(route, &step.tree, is_export);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|item| self.add(route.clone(), item, is_export));
            }
            UseTree::Name(item) => (item.ident.to_string(), item.ident.to_string()),
            UseTree::Rename(item) => (item.ident.to_string(), item.rename.to_string()),
            UseTree::Glob(_) => ("*".to_owned(), "*".to_owned()),
        };
        route.push(last);
        if is_export { drop(self.exported.insert(name, route)) } else { self.used.push(route) }
    }
}

impl Visit<'_> for Imports {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add(Route::new(), &item.tree, !matches!(item.vis, Visibility::Inherited));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.used.extend(
            (path.segments.len() > 1)
                .then(|| path.segments.iter().map(|step| step.ident.to_string()).collect()),
        );
        visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, _: &ItemMod) {}

    fn visit_visibility(&mut self, _: &Visibility) {}
}

/// A crate's files, by module.
struct Crate(BTreeMap<Route, Imports>);

impl Crate {
    fn read(folder: &str) -> Self {
        let mut found = Self(BTreeMap::new());
        found.add(&repository().join(folder).join("src"), &[]);
        found
    }

    fn add(&mut self, folder: &Path, module: &[String]) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let stem = path.file_stem().unwrap().to_str().unwrap().to_owned();
            let inner = if ["mod", "lib", "main"].contains(&&*stem) {
                module.to_vec()
            } else {
                [module, &[stem]].concat()
            };
            if path.is_dir() {
                self.add(&path, &inner);
            } else if path.extension().is_some_and(|extension| extension == "rs")
                && !path.ends_with("tests.rs")
            {
                let file = syn::parse_file(&fs::read_to_string(&path).unwrap()).unwrap();
                self.0.entry(inner).or_default().visit_file(&file);
            }
        }
    }

    /// The file that defines what a path names, as seen from a module, unless that is in another crate.
    fn definer(&self, from: &[String], route: &[String]) -> Option<Route> {
        let mut module = from.to_vec();
        for (index, step) in route.iter().enumerate() {
            let (inner, exported) =
                ([&module[..], std::slice::from_ref(step)].concat(), &self.0[&module].exported);
            match step.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ if self.0.contains_key(&inner) => module = inner,
                _ if index == 0 => return None,
                _ if let Some(source) = exported.get(step) => {
                    return self.definer(&module, source).or(Some(module));
                }
                _ if let Some([source @ .., _]) = exported.get("*").map(Vec::as_slice) => {
                    return self.definer(&module, &[source, std::slice::from_ref(step)].concat());
                }
                _ => break,
            }
        }
        Some(module)
    }

    /// Each file, and the others that it takes anything from.
    fn graph(&self) -> BTreeMap<Route, BTreeSet<Route>> {
        let needs = |(module, imports): (&Route, &Imports)| {
            let definers = imports.used.iter().filter_map(|route| self.definer(module, route));
            (module.clone(), definers.filter(|other| other != module).collect())
        };
        self.0.iter().map(needs).collect()
    }
}

#[test]
fn each_layer_of_the_core_uses_only_those_above_it() {
    let depth =
        |module: &Route| LAYERS.iter().position(|layer| module[0] == *layer).expect("it is in a layer");
    let graph = Crate::read("host/core").graph();
    assert!(graph.values().map(BTreeSet::len).sum::<usize>() > 300, "imports have been missed");
    for (module, other) in
        graph.iter().flat_map(|(module, others)| others.iter().map(move |other| (module, other)))
    {
        assert!(depth(other) <= depth(module), "{module:?} uses {other:?}");
    }
}

#[test]
fn no_circle_of_imports_runs_through_the_cores_files() {
    let mut graph = Crate::read("host/core").graph();
    while let Some(free) =
        graph.iter().find(|(_, others)| others.iter().all(|other| !graph.contains_key(other)))
    {
        graph.remove(&free.0.clone());
    }
    assert!(graph.is_empty(), "these are in a circle, or use one: {:?}", graph.keys());
}

#[test]
fn built_in_types_use_only_what_a_kit_can() {
    let core = Crate::read("host/core");
    for (module, imports) in core.0.iter().filter(|(module, _)| module.starts_with(&["builtin".to_owned()])) {
        for route in &imports.used {
            let is_hidden = route.iter().any(|step| ["driver", "export", "marshal"].contains(&step.as_str()));
            let is_the_hosts = core.definer(module, route).is_some_and(|other| other[0] != "builtin");
            assert!(!is_hidden && !is_the_hosts, "{module:?} uses {route:?}");
        }
    }
}

#[test]
fn no_two_files_of_one_folder_import_each_other() {
    for folder in ["host/runtime", "host/viewer", "host/cli"] {
        let graph = Crate::read(folder).graph();
        for (module, others) in &graph {
            let folder_of = |module: &Route| module.split_last().map(|(_, folder)| folder.to_vec());
            let is_file =
                |module: &Route| graph.keys().all(|other| folder_of(other).as_ref() != Some(module));
            let mut siblings = others
                .iter()
                .filter(|other| is_file(module) && is_file(other) && folder_of(other) == folder_of(module));
            assert_eq!(siblings.find(|other| graph[*other].contains(module)), None, "{folder}: {module:?}");
        }
    }
}
