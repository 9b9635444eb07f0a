//! Keeps `docs/script-reference.md` in step with the functions. To rewrite it, run the tests with `TILEBEAM_BLESS=1`.

use super::Interpreter;
use super::api::Entry;
use crate::rules::RulesVersion;

fn page() -> String {
    let mut page =
        "# Script reference\n\nA test makes this page from the functions themselves. [Scripts](scripts.md) says \
                    how they fit together.\nA function can be written after its first argument: `hurt(other, 1)` is \
                    `other.hurt(1)`.\n"
            .to_owned();
    for entry in Interpreter::new(Default::default(), RulesVersion::NEWEST).manual.0 {
        page += &match entry {
            Entry::Heading(title) => format!("\n## {title}\n\n| Name | Meaning |\n|---|---|\n"),
            Entry::Function { name, arguments, doc } => {
                format!("| `{name}({})` | {} |\n", arguments.join(", "), doc.trim())
            }
            Entry::Property { name, doc } | Entry::Field { name, doc } => format!("| `{name}` | {} |\n", doc.trim()),
        };
    }
    page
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
