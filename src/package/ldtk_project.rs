//! Teaches the starter's LDtk project the engine's classes and their properties.
//!
//! The project that is built in has the levels, and an entity with a picture for each class. The fields are added here
//! from the same tables that the importer reads, so the two cannot drift apart.

use serde_json::{Value, json};

use super::tiled_project::map_props;
use crate::kit::vocabulary::{self, CLASSES, Holds, Prop};
use crate::rules::RulesVersion;

/// These texts may have several lines.
const LONG_TEXTS: [&str; 1] = ["text"];

/// Adds a field to the project for each property that it lacks. `scripted_classes` are the classes of the project's own.
pub(super) fn add_vocabulary(project: &mut Value, scripted_classes: &[&str]) {
    let mut definitions = Definitions {
        next_uid: project["nextUid"].as_u64().unwrap_or_default(),
        model: project["defs"]["levelFields"][0].clone(),
        enums: Vec::new(),
    };
    definitions.add_fields(&mut project["defs"]["levelFields"], map_props());
    for entity in project["defs"]["entities"].as_array_mut().into_iter().flatten() {
        let name = entity["identifier"].as_str().unwrap_or_default();
        if let Some(class) = CLASSES.iter().find(|class| class.name == name) {
            let props = class.props_under(RulesVersion::NEWEST).chain(vocabulary::ANY_ACTOR);
            definitions.add_fields(&mut entity["fieldDefs"], props);
            entity["doc"] = json!(class.doc);
        } else if scripted_classes.contains(&name) {
            definitions.add_fields(&mut entity["fieldDefs"], [&vocabulary::REMEMBER]);
        }
    }
    project["defs"]["enums"] = Value::Array(definitions.enums);
    project["nextUid"] = json!(definitions.next_uid);
}

struct Definitions {
    /// Every definition in a project has a number of its own.
    next_uid: u64,
    /// A field of text, from which the others take the editor's many settings.
    model: Value,
    enums: Vec<Value>,
}

impl Definitions {
    fn new_uid(&mut self) -> u64 {
        self.next_uid += 1;
        self.next_uid - 1
    }

    fn add_fields<'a>(&mut self, fields: &mut Value, props: impl IntoIterator<Item = &'a Prop>) {
        let Some(fields) = fields.as_array_mut() else { return };
        for prop in props {
            match fields.iter_mut().find(|field| field["identifier"] == prop.name) {
                Some(field) => field["doc"] = json!(prop.doc),
                None => fields.push(self.field(prop)),
            }
        }
    }

    fn field(&mut self, prop: &Prop) -> Value {
        let with_default = |kind: &str, value: Value| json!({"id": kind, "params": [value]});
        let settings = match prop.holds {
            Holds::Flag(default) => json!({
                "__type": "Bool", "type": "F_Bool", "canBeNull": false,
                "defaultOverride": with_default("V_Bool", json!(default)),
            }),
            Holds::Number { default, least, most } => json!({
                "__type": "Float", "type": "F_Float", "canBeNull": false, "min": least, "max": most,
                "defaultOverride": with_default("V_Float", json!(default)),
            }),
            Holds::Text if LONG_TEXTS.contains(&prop.name) => json!({"type": "F_Text"}),
            Holds::Text => json!({}),
            Holds::Choice(words) => json!({
                "__type": format!("LocalEnum.{}", prop.name),
                "type": format!("F_Enum({})", self.enum_uid(prop.name, words)),
            }),
            Holds::Objects if prop.name == vocabulary::PATH.name => json!({
                "__type": "Array<Point>", "type": "F_Point", "isArray": true, "editorDisplayMode": "PointPath",
            }),
            Holds::Objects => {
                let is_list = prop.name != vocabulary::TO.name;
                json!({
                    "__type": if is_list { "Array<EntityRef>" } else { "EntityRef" }, "type": "F_EntityRef",
                    "isArray": is_list, "editorDisplayMode": "RefLinkBetweenCenters", "editorLinkStyle": "CurvedArrow",
                })
            }
        };

        let mut field = self.model.clone();
        for (name, value) in settings.as_object().into_iter().flatten() {
            field[name] = value.clone();
        }
        field["identifier"] = json!(prop.name);
        field["doc"] = json!(prop.doc);
        field["uid"] = json!(self.new_uid());
        field
    }

    /// Returns the number of the enum that has a property's words, and adds that if it is new.
    fn enum_uid(&mut self, name: &str, words: &[&str]) -> Value {
        if let Some(known) = self.enums.iter().find(|known| known["identifier"] == name) {
            return known["uid"].clone();
        }
        const GREY: u32 = 0xa0a0a4;
        let uid = json!(self.new_uid());
        let values: Vec<Value> =
            words.iter().map(|word| json!({"id": word, "tileRect": null, "color": GREY})).collect();
        self.enums.push(json!({
            "identifier": name, "uid": uid, "values": values, "tags": [],
            "iconTilesetUid": null, "externalRelPath": null, "externalFileChecksum": null,
        }));
        uid
    }
}
