//! Arrays in scripts, which behave the same and cost the same at any size.

use proptest::prelude::*;
use tilebeam::{Flow, Game, Progress, Rng, sync_test};

use crate::support::{folder, inputs, seeded};
use crate::{in_level, play};

/// What a game script prints in two ticks, followed by the error that stopped it, if one did.
fn outcome(script: &str) -> String {
    let files = folder(&[("tilebeam.toml", "rules = 2\nscript = 'a.rhai'"), ("a.rhai", script)]);
    let rom = match tilebeam::load(files.path()) {
        Ok(rom) => rom,
        Err(error) => return error.to_string(),
    };
    let mut console = in_level(&rom);
    let said = play(&mut console, "2 -").join(" ");
    assert_eq!(sync_test(&rom, Flow::in_level(&rom, Progress::default()), inputs("2 -")), Ok(()));
    said + console.game().failure().unwrap_or_default()
}

/// Runs some statements with `a` as the numbers from 0 up, both for a short array and for a long one.
#[track_caller]
fn at_any_size(statements: &str, expected: &str) {
    for length in [5, 500] {
        let fill = format!("let n = {length}; let a = []; for i in 0..n {{ a.push(i); }}");
        let outcome =
            outcome(&format!("fn grow(b) {{ b.push(1); b[0] = 9; }} fn on_start() {{ {fill} {statements} }}"));
        assert!(outcome.ends_with(expected), "{statements} with {length}: {outcome}");
    }
}

#[test]
fn a_long_array_is_used_just_as_a_short_one_is() {
    at_any_size("print([a[2], a[-1] - n, a.len() - n, type_of(a)]);", r#"[2, -1, 0, "array"]"#);
    at_any_size("a[1] += 10; a[-1] = 7; print([a[1], a.pop(), a.len() - n]);", "[11, 7, -1]");
    at_any_size("print([a == (), a != (), (a ?? 0).len() - n, 3 in a, -1 in a]);", "[false, true, 0, true, false]");
    at_any_size("a.insert(1, 8); print([a[1], a.remove(0), a.index_of(3)]);", "[8, 0, 3]");
    at_any_size("a[0] = 9999; a.sort(); print([a[0], a[-1]]);", "[1, 9999]");
    at_any_size("a += [7]; let b = [8] + a; print([b[0], b[-1], b.len() - n]);", "[8, 7, 2]");
    at_any_size("let sum = 0; for (item, i) in a { sum += item - i; } print(sum);", "0");
    at_any_size(
        "print(`${a}`.sub_string(0, 8) + ('' + a).sub_string(0, 2));".replace('\'', "\"").as_str(),
        "[0, 1, 2[0",
    );
    at_any_size("a[0] = #{ hp: 1 }; a[0].hp += 2; a[1] = [4]; a[1].push(5); print([a[0].hp, a[1]]);", "[3, [4, 5]]");
}

#[test]
fn an_array_is_a_value_so_a_copy_does_not_change_with_it() {
    at_any_size(
        "let b = a; b[0] = 9; grow(a); level.a = a; a[1] = 9; print([a[0], level.a[1], a.len() - n]);",
        "[0, 1, 0]",
    );
    at_any_size("level.rows = [a, a]; level.rows[0][2] = 9; print([level.rows[0][2], level.rows[1][2]]);", "[9, 2]");
}

#[test]
fn a_long_array_still_takes_what_a_field_cannot_hold() {
    at_any_size("a.push('c'); a[0] = || 1; print([type_of(a[-1]), a.len() - n]);", r#"["char", 1]"#);
    at_any_size("a.push(|| print(7)); for i in 0..n { a[i] = 0; } sequence(a);", "7");
}

#[test]
fn a_bad_index_is_refused_at_any_size() {
    for index in ["n", "-n - 1", "1.5", "()"] {
        at_any_size(
            &format!("try {{ a[{index}]; }} catch {{ print(1); }} try {{ a[{index}] = 0; }} catch {{ print(2); }}"),
            "1 2",
        );
    }
}

#[test]
fn a_constant_table_is_read_and_never_changed() {
    let table = format!("const TABLE = {:?};", (0..3000).collect::<Vec<_>>());
    let sum = "let sum = 0; for i in 0..3000 { sum += TABLE[i]; } print(sum);";
    assert_eq!(outcome(&format!("{table} fn on_start() {{ {sum} }}")), "4498500");
    let changed = outcome(&format!("{table} fn on_tick() {{ print(TABLE[0]); try {{ TABLE[0] = 5; }} catch {{}} }}"));
    assert!(changed == "0 0" || changed.contains("constant"), "{changed}");
}

#[test]
fn a_call_that_would_change_only_a_copy_of_a_field_is_refused() {
    assert!(outcome("fn on_start() { level.a = [1]; push(level.a, 2); }").contains("a.rhai:1:32: this `push`"));
    assert_eq!(
        outcome("fn on_start() { let a = [1]; push(a, 2); level.a = a; level.a.push(3); print(level.a); }"),
        "[1, 2, 3]"
    );
}

/// The budget counts work, so a tick that fits in it shows the cost with no clock.
#[test]
fn every_item_of_a_long_array_can_be_set_and_read_in_one_tick() {
    let script = "
        fn on_start() { level.grid = []; for i in 0..10000 { level.grid.push(0); } }
        fn on_tick() {
            if ticks() == 2 {
                let sum = 0;
                for i in 0..10000 { level.grid[i] += i; sum += level.grid[i]; }
                print(sum);
            }
        }";
    assert_eq!(outcome(script), "49995000");
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn an_array_follows_a_vector_as_it_grows_and_shrinks(seed: u64) {
        let mut rng = Rng::new(seed);
        let mut model: Vec<i32> = (0..28).collect();
        let name = ["a", "level.a"][rng.range(0..=1) as usize];
        let mut script = format!("let a = {model:?}; level.a = a;");
        for item in 100..300 {
            let index = rng.range(0..=model.len() as i32 - 1) as usize;
            let statement = match rng.range(0..=4) {
                0 if model.len() > 1 => format!("pop(); // {:?}", model.pop()),
                1 if model.len() > 1 => format!("remove({index}); // {}", model.remove(index)),
                2 => {
                    model.insert(index, item);
                    format!("insert({index}, {item});")
                }
                _ => {
                    model.push(item);
                    model[index] += 1;
                    format!("push({item}); {name}[{index}] += 1;")
                }
            };
            script += &format!("{name}.{statement}\n");
        }
        prop_assert_eq!(outcome(&format!("fn on_start() {{ {script} print({name}); }}")), format!("{model:?}"));
    }
}
