//! Imports point one way, and name the module that they use.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use itertools::Itertools;

/// A module's path from the crate root, such as `["engine", "dfs"]`.
type Module = Vec<String>;

/// The source of each module under `folder`, without its unit tests and comments.
fn sources(folder: &Path, module: &Module, all: &mut BTreeMap<Module, String>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let child = [&module[..], &[name.to_owned()]].concat();

        if path.is_dir() {
            sources(&path, &child, all);
        } else if !["lib", "main", "tests"].contains(&name) {
            let text = std::fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            let code = code.filter(|line| !line.trim_start().starts_with("//")).join("\n");
            all.insert(if name == "mod" { module.clone() } else { child }, code);
        }
    }
}

/// Every path that the `use` statements of `module` name, from the crate root.
fn imports(module: &Module, code: &str, all: &BTreeMap<Module, String>) -> Vec<Module> {
    let statements = code.split(';').filter_map(|part| {
        let (before, used) = part.rsplit_once("use ")?;
        (before.is_empty() || before.ends_with([' ', '\n'])).then_some(used)
    });

    let mut paths = Vec::new();
    for statement in statements {
        let (stem, leaves) = statement.split_once('{').unwrap_or(("", statement));
        for leaf in leaves.split(',').map(|leaf| leaf.trim_matches([' ', '\n', '}'])) {
            let whole = format!("{stem}{leaf}");
            let path = whole.split("::").map(str::to_owned).collect_vec();
            let own = [&module[..], &path[..1]].concat();

            paths.extend(match path[0].as_str() {
                _ if leaf.is_empty() => None,
                "crate" => Some(path[1..].to_vec()),
                "super" => Some([&module[..module.len() - 1], &path[1..]].concat()),
                _ => all.contains_key(&own).then(|| [&module[..], &path].concat()),
            });
        }
    }
    paths
}

/// For each module, the modules that it imports from. The empty path is the crate root.
fn graph() -> BTreeMap<Module, BTreeSet<Module>> {
    let mut all = BTreeMap::new();
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &Vec::new(), &mut all);

    let owner = |mut path: Module| {
        while !path.is_empty() && !all.contains_key(&path) {
            path.pop();
        }
        path
    };
    let used = |(module, code): (&Module, &String)| {
        let others = imports(module, code, &all).into_iter().map(owner);
        (module.clone(), others.filter(|other| other != module).collect())
    };
    all.iter().map(used).collect()
}

#[test]
fn no_module_imports_through_the_crate_root() {
    let graph = graph();
    let offenders = graph.iter().filter(|(_, used)| used.contains(&Vec::new()));
    assert_eq!(offenders.map(|(module, _)| module.join("::")).collect_vec(), [""; 0]);
    assert!(
        graph[&vec!["solve".to_owned(), "count".to_owned()]].contains(&vec!["model".to_owned()])
    );
}

#[test]
fn no_modules_import_in_a_circle() {
    // Folders count too: an import is also an edge between the siblings above its two ends.
    let mut edges = BTreeSet::new();
    for (from, used) in graph() {
        for to in used.into_iter().filter(|to| !to.is_empty()) {
            edges.insert((from.join("::"), to.join("::")));
            if let Some(fork) = from.iter().zip(&to).position(|(a, b)| a != b) {
                edges.insert((from[..=fork].join("/") + "/", to[..=fork].join("/") + "/"));
            }
        }
    }

    let mut next = BTreeMap::<_, Vec<_>>::new();
    edges.iter().for_each(|(from, to)| next.entry(from).or_default().push(to));
    let leads_back = |(from, to): &&(String, String)| {
        let mut reached = BTreeSet::from([to]);
        let mut pending = vec![to];
        while let Some(module) = pending.pop() {
            pending
                .extend(next.get(module).into_iter().flatten().filter(|it| reached.insert(**it)));
        }
        reached.contains(from)
    };

    let circular = edges.iter().filter(leads_back);
    let circles = circular.map(|(from, to)| format!("{from} uses {to}")).join("\n");
    assert!(circles.is_empty(), "{circles}");
}
