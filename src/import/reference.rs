//! Keeps `docs/classes.md` in step with the vocabulary. To rewrite it, run the tests with `TILEBEAM_BLESS=1`.

use std::fmt::{self, Write};

use super::infer::words::TERRAIN;
use super::infer::{BELT, LEXICON, MAP_PROPS, MASK, SCENERY};
use crate::kit::vocabulary::{self, CLASSES, Holds, Prop};
use crate::rules::RulesVersion;

/// Appends a Markdown table with a row for each property.
fn write_table<'a>(page: &mut String, props: impl IntoIterator<Item = &'a Prop>) -> fmt::Result {
    writeln!(page, "\n| Property | Type | Default | Meaning |\n|---|---|---|---|")?;
    for Prop { name, holds, doc } in props {
        let (kind, default) = match holds {
            Holds::Flag(default) => ("bool".into(), default.to_string()),
            Holds::Number { default, least, most } => (format!("{least} to {most}"), default.to_string()),
            Holds::Text => ("string".into(), String::new()),
            Holds::Choice(words) => (words.join(", "), words[0].into()),
            Holds::Objects => ("object".into(), String::new()),
        };
        writeln!(page, "| `{name}` | {kind} | {default} | {doc} |")?;
    }
    Ok(())
}

/// Returns the text that `docs/classes.md` should have.
fn page() -> Result<String, fmt::Error> {
    let mut page = String::from(
        "# Classes and properties\n\nA test makes this page from the tables that the game reads. Letter case never matters. \
         [Making a level](levels.md) shows how the pieces fit together.\n\n## Terrain\n\nUse one as a tile's class, a layer's \
         name or class, or an object's class.\n\n| Class | Meaning |\n|---|---|\n",
    );
    for (name, _, doc) in TERRAIN.iter() {
        writeln!(page, "| `{name}` | {doc} |")?;
    }
    writeln!(page, "\n## Map")?;
    write_table(
        &mut page,
        MAP_PROPS
            .iter()
            .chain(vocabulary::map_props(RulesVersion::NEWEST))
            .chain(super::ambience::props(RulesVersion::NEWEST)),
    )?;
    writeln!(page, "\n## Layer")?;
    write_table(&mut page, &[SCENERY, MASK, BELT])?;
    writeln!(
        page,
        "\n## Actors\n\nUse one as the class of an object, a tile or a layer. Properties come from the object, then its template, its tile and its layer. Every actor has these two."
    )?;
    write_table(&mut page, vocabulary::ANY_ACTOR)?;
    for class in CLASSES {
        writeln!(page, "\n### `{}`\n\n{}", class.name, class.doc)?;
        let props = class.props_under(RulesVersion::NEWEST);
        if props.clone().next().is_some() {
            write_table(&mut page, props)?;
        }
    }
    writeln!(
        page,
        "\n## Words in other people's maps\n\nThe first row with a word in a name decides. See [other people's levels](strangers.md).\n\n| Taken for | Words |\n|---|---|"
    )?;
    for (sense, words) in LEXICON {
        writeln!(page, "| {sense} | {} |", words.join(", "))?;
    }
    Ok(page)
}

#[test]
fn the_reference_lists_every_class_and_property() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/classes.md");
    let expected = page().unwrap();
    if std::env::var_os("TILEBEAM_BLESS").is_some() {
        std::fs::write(path, &expected).unwrap();
    }
    let actual = std::fs::read_to_string(path).unwrap().replace('\r', "");
    assert!(actual == expected, "docs/classes.md is out of date");
}
