//! Keeps `docs/script-reference.md` in step with the functions. To rewrite it, run the tests with `TILEBEAM_BLESS=1`.

use super::Interpreter;
use crate::rules::RulesVersion;

fn page() -> String {
    let head = "# Script reference\n\nA test makes this page from the functions themselves. [Scripts](scripts.md) says how they \
                fit together.\nA function can be written after its first argument: `hurt(other, 1)` is `other.hurt(1)`.\n";
    Interpreter::new(Default::default(), RulesVersion::NEWEST).manual.iter().fold(head.to_owned(), |page, entry| {
        match &entry.arguments {
            _ if entry.doc.is_empty() => format!("{page}\n## {}\n\n| Name | Meaning |\n|---|---|\n", entry.name),
            Some(arguments) => format!("{page}| `{}({})` | {} |\n", entry.name, arguments.join(", "), entry.doc.trim()),
            None => format!("{page}| `{}` | {} |\n", entry.name, entry.doc.trim()),
        }
    })
}

#[test]
fn the_reference_lists_every_function() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/script-reference.md");
    if std::env::var_os("TILEBEAM_BLESS").is_some() {
        std::fs::write(path, page()).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap().replace('\r', "") == page(),
        "docs/script-reference.md is out of date"
    );
}
