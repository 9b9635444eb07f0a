//! Merges what a game has just saved into what is stored, as a version control system merges two branches.
//!
//! The two part whenever an older state is loaded, or a second window saves too. `base` is the value as the game had it
//! when it last agreed with the store, or went back in time. A change that only one side has made is kept. Where both
//! have changed a value, the merge keeps whatever looks like the greater achievement.

use std::collections::BTreeMap;

use super::data::Data;

pub(super) fn merge_maps<K: Ord>(
    base: Option<&BTreeMap<K, Data>>,
    mut game: BTreeMap<K, Data>,
    stored: BTreeMap<K, Data>,
) -> BTreeMap<K, Data> {
    for (key, stored) in stored {
        let base = base.and_then(|base| base.get(&key));
        match game.remove(&key) {
            Some(own) => game.insert(key, merge(base, own, stored)),
            // The game has removed it, and nobody else has touched it.
            None if base == Some(&stored) => None,
            None => game.insert(key, stored),
        };
    }
    game
}

fn merge(base: Option<&Data>, game: Data, stored: Data) -> Data {
    if base == Some(&stored) || game == stored {
        return game;
    }
    if base == Some(&game) {
        return stored;
    }
    match (game, stored) {
        (Data::Map(game), Data::Map(stored)) => {
            let base = if let Some(Data::Map(base)) = base { Some(base) } else { None };
            Data::Map(merge_maps(base, game, stored))
        }
        (Data::List(game), Data::List(stored)) => {
            let base = if let Some(Data::List(base)) = base { base.to_vec() } else { Vec::new() };
            Data::List(merge_lists(&base, game.to_vec(), stored.to_vec()).into_iter().collect())
        }
        (Data::Flag(_), Data::Flag(_)) => Data::Flag(true),
        (Data::Text(game), Data::Text(stored)) => Data::Text(if stored.contains(&game) { stored } else { game }),
        (game, stored) => {
            if keeps_stored_number(base, &game, &stored) == Some(true) {
                stored
            } else {
                game
            }
        }
    }
}

fn number(data: &Data) -> Option<f64> {
    match *data {
        Data::Whole(whole) => Some(whole as f64),
        Data::Number(number) => Some(number),
        _ => None,
    }
}

/// The greater of two numbers wins, as a score does. If both have gone down, as a time does, the lesser wins.
fn keeps_stored_number(base: Option<&Data>, game: &Data, stored: &Data) -> Option<bool> {
    let base = base.and_then(number).unwrap_or(0.0);
    let game = number(game)?;
    let stored = number(stored)?;
    let have_both_fallen = game < base && stored < base;
    Some(if have_both_fallen { stored < game } else { stored > game })
}

/// A list is either a row of slots, such as a flag for each level, or a set of things that have been found.
fn merge_lists(base: &[Data], game: Vec<Data>, mut stored: Vec<Data>) -> Vec<Data> {
    let has_repeats = |list: &[Data]| (1..list.len()).any(|index| list[..index].contains(&list[index]));
    let has_flags = game.iter().any(|item| matches!(item, Data::Flag(_)));
    let is_row = game.len() == stored.len() && (base.len() == game.len() || has_flags || has_repeats(&game));
    if is_row {
        let pairs = game.into_iter().zip(stored).enumerate();
        return pairs.map(|(index, (game, stored))| merge(base.get(index), game, stored)).collect();
    }
    stored.retain(|item| game.contains(item) || !base.contains(item));
    for item in game {
        if !base.contains(&item) && !stored.contains(&item) {
            stored.push(item);
        }
    }
    stored
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_value_keeps_both_sides_achievements() {
        // The base, the game's value, the stored one, and the result.
        let cases = [
            ["[]", r#"["a"]"#, r#"["a","b"]"#, r#"["a","b"]"#],
            [r#"["a"]"#, r#"["a","c"]"#, r#"["a","b"]"#, r#"["a","b","c"]"#],
            [r#"["a","b"]"#, r#"["b"]"#, r#"["a","b","c"]"#, r#"["b","c"]"#],
            ["[0,0,0]", "[3,0,0]", "[1,2,0]", "[3,2,0]"],
            ["null", "[true,false]", "[false,true]", "[true,true]"],
            ["{}", r#"{"a":true}"#, r#"{"b":true}"#, r#"{"a":true,"b":true}"#],
            [r#"{"a":1,"b":1}"#, r#"{"b":1}"#, r#"{"a":1,"b":2}"#, r#"{"b":2}"#],
            ["0", "1", "2", "2"],
            ["50", "40", "30.5", "30.5"],
            ["5", "3", "5", "3"],
            ["5", "5", "9", "9"],
            ["true", "false", "true", "false"],
            [r#""""#, r#""a,""#, r#""a,b,""#, r#""a,b,""#],
        ];
        for case in cases {
            let [base, game, stored, merged] = case.map(|json| serde_json::from_str::<Data>(json).unwrap());
            assert_eq!(merge(Some(&base), game, stored), merged, "{case:?}");
        }
    }
}
