//! The code keeps to the table of layers in `docs/architecture.md`.

#![allow(clippy::unwrap_used)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The product's own files in a folder, without those that hold only tests.
fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.filter(|path| path.file_stem().unwrap() != "tests");
    files.flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] }).collect()
}

fn product_code(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    code.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// Each layer with those in its row's last cell.
fn allowed_imports() -> BTreeMap<String, BTreeSet<String>> {
    let manual = fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let names = |cell: &str| cell.split('`').skip(1).step_by(2).map(str::to_owned).collect::<BTreeSet<_>>();
    let table = manual.split("## Layers").nth(1).unwrap().split("\n## ").next().unwrap();
    let rows = table
        .lines()
        .filter(|line| line.starts_with("| `"))
        .map(|row| row.trim_matches('|').split('|').collect::<Vec<_>>());
    let mut allowed = BTreeMap::new();
    for cells in rows {
        let (layer, imports) = (names(cells[0]).pop_first().unwrap(), names(cells[cells.len() - 1]));
        assert!(imports.iter().all(|import| allowed.contains_key(import)), "{layer} may use only layers above it");
        allowed.insert(layer, imports);
    }
    allowed
}

#[test]
fn each_layer_imports_only_what_the_table_allows() {
    let (allowed, import) = (allowed_imports(), Regex::new(r"\bcrate::(\{[^;]*|\w+)").unwrap());
    let layers =
        fs::read_dir(root().join("src")).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    let mut strays = BTreeSet::new();
    for folder in layers {
        let layer = folder.file_name().unwrap().to_str().unwrap();
        // The command line joins all the others.
        let may_use = |other: &str| layer == "cli" || other == layer || allowed[layer].contains(other);
        for file in rust_files(&folder) {
            for found in import.captures_iter(&product_code(&file)) {
                let words = found[1].split(|character: char| !character.is_alphanumeric());
                let others = words.filter(|word| allowed.contains_key(*word) && !may_use(word));
                strays.extend(others.map(|other| format!("{} uses {other}", file.display())));
            }
        }
    }
    assert_eq!(strays, BTreeSet::new());
}
