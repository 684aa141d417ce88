//! The order of the modules, as docs/architecture.md gives it.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

/// The source files at or below `path`, but for tests, which may use any module.
fn sources(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        _ if path.file_stem().unwrap() == "tests" => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

#[test]
fn each_module_uses_only_those_above_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let row = Regex::new(r"(?m)(?:^\| |/`, )`(\w+)").unwrap();
    let table = page.split("\n## ").find(|it| it.starts_with("Modules")).unwrap();
    let order: Vec<String> = row.captures_iter(table).skip(1).map(|it| it[1].to_owned()).collect();
    assert_eq!((order[0].as_str(), order[order.len() - 1].as_str()), ("grid", "cli"));

    for (index, module) in order.iter().enumerate().take(order.len() - 1) {
        let below = order[index + 1..].join("|");
        let import = Regex::new(&format!(r"crate::(\{{[^;]*\b)?({below})\b")).unwrap();
        for file in sources(root.join("src").join(module)) {
            let text = fs::read_to_string(&file).unwrap();
            let code = text.split("\nmod tests {").next().unwrap();
            assert_eq!(import.find(code), None, "in {}", file.display());
        }
    }
}

/// `api/` and `cli/` are left out, as their types are named after what they wrap.
#[test]
fn no_two_shared_types_have_one_name() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let definition = Regex::new(r"(?m)^pub(?:\(.*?\))? (?:struct|enum|trait|type) (\w+)").unwrap();
    let mut homes = HashMap::new();
    for file in sources(source.clone()) {
        if !["api", "cli"].iter().any(|it| file.starts_with(source.join(it))) {
            for found in definition.captures_iter(&fs::read_to_string(&file).unwrap()) {
                let other = homes.insert(found[1].to_owned(), file.clone());
                assert_eq!(other, None, "{} is in {} too", &found[1], file.display());
            }
        }
    }
    assert!(homes.contains_key("Formula"));
}
