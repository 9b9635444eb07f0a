//! Shared files, closures, the functions for text and arrays, and what `check` finds in scripts.

use std::fs;

use tilebeam::internal::{Template, create_project};
use tilebeam::{Bitmap, Game, LoadOptions};

use crate::support::{folder, object};
use crate::trial::{Files, Trial, complaints, count, write_project};
use crate::{FLAT, in_level, load, play};

fn complaints_of(files: Files) -> String {
    complaints(&write_project(&FLAT, "", "", files))
}

fn failure_of(files: Files) -> String {
    let mut console = in_level(&load(&write_project(&FLAT, "", "", files)));
    play(&mut console, "60 -");
    console.game().failure().expect("the script did not fail").to_owned()
}

#[test]
fn the_functions_for_text_and_arrays_give_what_they_should() {
    let mut trial = Trial::new("", "", &[]);
    for (line, expected) in [
        (r#""a,b,,é".split(",")"#, r#"["a", "b", "", "é"]"#),
        (r#""né".split("").join("-")"#, "n-é"),
        (r#""a-b-c".replace("-", "+-")"#, "a+-b+-c"),
        (r#"[" É ".trim().to_lower(), "éab".index_of("b"), "ab".index_of("c")]"#, r#"["é", 2, -1]"#),
        (r#"["12".to_number(), "1.5".to_number(), "inf".to_number(), "x".to_number()]"#, "[12, 1.5, (), ()]"),
        ("let k = 10; [1, 2, 3, 4].filter(|n| n % 2 == 0).map(|n| n * k)", "[20, 40]"),
        ("[1, 2, 3].reduce(|sum, n| sum * 10 + n, 4)", "4123"),
        (
            "[[1, 2].find(|n| n > 1), [1].find(|n| n > 1), [].every(|n| false), [1].some(|n| n > 1)]",
            "[2, (), true, false]",
        ),
        ("level.a = [3, 1, 2]; level.a.sort(|n| -n); level.a.reverse(); level.a.slice(1, 9)", "[2, 3]"),
        ("[[1, #{ a: [2] }] == [1, #{ a: [2] }], [1] == [2], #{ b: 1, a: 2 }.values()]", "[true, false, [2, 1]]"),
        (r#"[text_width("abc"), text_height(), wrap("one two three", 42)]"#, r#"[18, 11, ["one two", "three"]]"#),
    ] {
        assert_eq!(trial.ask(line), expected, "{line}");
    }
}

#[test]
fn a_step_keeps_the_values_that_were_around_it() {
    let script = r#"
        fn steps() {
            let steps = [];
            for number in 1..4 {
                let word = `n${number}`;
                steps += [5, || print(`${word}:${number * 2}`)];
            }
            steps
        }
        fn on_start() { let goal = hero.x + 20; sequence(steps() + [wait_for(|| hero.x > goal), || print("there")]); }"#;
    let mut trial = Trial::new("", "", &[("game.rhai", script)]);
    assert_eq!(trial.play("60 -"), "n1:2 n2:4 n3:6");
    assert_eq!(trial.play("30 right"), "there");
    trial.assert_in_sync("20 -, 30 right");
}

#[test]
fn closures_cannot_run_away() {
    for body in [
        "deep(0)",
        "let a = [1]; for i in 0..40 { a = a.map(|x| [x, x]); }",
        "let f = || 1; for i in 0..100000 { let g = f; f = || g; }",
        "let a = [1]; a.push(|| a); sequence(a); sequence([|| a]);",
        r#"let s = "ab"; loop { s = s.replace("a", s); }"#,
    ] {
        let script = format!("fn deep(n) {{ [n].map(|n| deep(n + 1)) }}\nfn on_tick() {{ {body} }}");
        assert!(failure_of(&[("game.rhai", &script)]).starts_with("game.rhai:"), "{body}");
    }
}

#[test]
fn scripts_share_the_functions_constants_and_steps_of_a_file() {
    let files = [
        ("game.rhai", "import \"talk\" as talk;\nfn on_start() { sequence([9] + talk::steps(talk::TWO)); }"),
        ("actors/player.rhai", "import \"deep/sums\" as sums;\nfn on_event(me, name) { print(sums::triple(5)); }"),
        (
            "scripts/talk.rhai",
            "import \"deep/sums\" as sums;\nconst TWO = 2;\nfn steps(n) { [|| print(sums::triple(n))] }",
        ),
        ("scripts/deep/sums.rhai", "const THREE = 3;\nfn triple(n) { times(n) }\nfn times(n) { n * THREE }"),
    ];
    let folder = write_project(&FLAT, "", "", &files);
    assert_eq!(complaints(&folder), "");
    let (packed, _) = tilebeam::internal::pack(folder.path(), tilebeam::internal::Target::Web, None).unwrap();
    let (rom, _) = LoadOptions::default().load_rom(&packed).unwrap();
    assert_eq!(play(&mut in_level(&rom), "20 -, 1 a").join(" ").replace("15 land", "").trim(), "6 15 jump");
    Trial::of(&folder).assert_in_sync("20 -, 1 a");
}

#[test]
fn a_mistake_in_or_about_a_shared_file_is_placed_and_explained() {
    let sums = ("scripts/sums.rhai", "fn half(n) {\n  n / 0\n}");
    for (script, expected) in [
        ("import \"sum\" as sums;", "did you mean `sums`?"),
        ("import \"../game\" as sums;", "there is no file"),
        ("import \"sums\" as sums;\nfn on_tick() { sums::halve(1) }", "has no function `halve`"),
        ("import \"sums\" as sums;\nfn on_tick() { sums::half() }", "`half(n)`"),
        ("fn on_tick() { import \"sums\" as sums; }", "top of the file"),
    ] {
        let said = complaints_of(&[("game.rhai", script), sums]);
        assert!(said.contains(expected), "{script}: {said}");
    }
    let circle = [("game.rhai", "import \"a\" as a;"), ("scripts/a.rhai", "import \"a\" as b;")];
    assert!(complaints_of(&circle).contains("circle"));
    let failure = failure_of(&[("game.rhai", "import \"sums\" as sums;\nfn on_tick() { sums::half(1) }"), sums]);
    assert!(failure.starts_with("scripts/sums.rhai:2:"), "{failure}");
}

#[test]
fn check_flags_each_name_that_does_not_exist() {
    for (line, expected) in [
        (r#"sound("jmup")"#, "no sound `jmup`"),
        (r#"music("theme")"#, "no song `theme`"),
        (r#"hero.sprite = "hero-rnu""#, "no sprite `hero-rnu`"),
        (r#"hero.play("wave")"#, "no sprite `wave`"),
        (r#"create("wallker", 0, 0)"#, "no class `wallker`"),
        (r#"if hero.class == "palyer" {}"#, "no class `palyer`"),
        (r#"go_to("two")"#, "no level `two`"),
        (r#"pressed("jump")"#, "no button `jump`"),
        (r#"has("moonstone")"#, "no ability or item `moonstone`"),
        ("hero.jump_hieght = 2", "did you mean `jump_height`?"),
        (r#"let name = " a"; name.trim(); print(name)"#, "gives a new value"),
    ] {
        let said = complaints_of(&[("game.rhai", &format!("fn on_tick() {{\n{line}\n}}"))]);
        assert!(said.contains(expected) && said.contains("game.rhai:2:"), "{line}: {said}");
    }
    let clean = r#"
        fn tidy(name) { name.trim() }
        fn large(all) { all.filter(|n| n > 1) }
        fn on_tick() { sound("jump"); go_to("one"); hero.healthy = 1; print(hero.healthy); all("mine"); tidy("a") }"#;
    let folder = write_project(
        &FLAT,
        "",
        &object(1, "mine", [0, 0, 8, 8], ""),
        &[("game.rhai", clean), ("actors/mine.rhai", "")],
    );
    assert_eq!(complaints(&folder), "");
}

#[test]
fn a_new_project_has_definitions_of_every_function_in_the_reference() {
    let home = folder(&[]);
    create_project(home.path(), Template::Adventure, "tilebeam").unwrap();
    assert_eq!(complaints(&home), "");
    let definitions = fs::read_to_string(home.path().join("tilebeam.d.rhai")).unwrap();
    let reference = include_str!("../../docs/script-reference.md");
    let names: Vec<_> =
        reference.lines().filter_map(|line| Some(line.strip_prefix("| `")?.split_once('(')?.0)).collect();
    let functions = names.iter().filter(|name| name.chars().all(|letter| letter.is_alphanumeric() || letter == '_'));
    assert!(functions.clone().count() > 150);
    for name in functions {
        assert!(definitions.contains(&format!("\nfn {name}(")), "{name}");
    }
}

#[test]
fn a_usable_actor_hears_up_from_a_hero_who_stands_at_it() {
    let script =
        "const SPRITE = \"sign\";\nfn on_start(me) { me.usable = true; }\nfn on_event(me, name) { print(name); }";
    let feet = Trial::new("", "", &[]).feet();
    let lever = object(1, "well", [feet.0 - 8, feet.1 - 16, 16, 16], "");
    let mut trial = Trial::new("", &lever, &[("actors/well.rhai", script)]);
    assert_eq!(count(&trial.play("5 -, 9 up, 5 -"), "use"), 1);
    assert_eq!(count(&trial.play("40 right, 9 up"), "use"), 0);
}

#[test]
fn an_actor_that_is_behind_is_covered_by_the_others() {
    let picture_with = |first: &str, second: &str| {
        let script = |sprite: &str, line: &str| format!("const SPRITE = \"{sprite}\";\nfn on_start(me) {{ {line} }}");
        let objects = [object(1, "one", [96, 16, 16, 16], ""), object(2, "two", [96, 16, 16, 16], "")].concat();
        let files = [("actors/one.rhai", &*script("sign", first)), ("actors/two.rhai", &*script("key", second))];
        Trial::new("", &objects, &files).picture()
    };
    let key_in_front = picture_with("me.behind = true;", "");
    let sign_in_front = picture_with("", "me.behind = true;");
    let sign_alone = picture_with("", "me.visible = false;");
    let changed_pixels =
        |picture: &Bitmap| picture.to_rgba().into_iter().zip(sign_alone.to_rgba()).filter(|(a, b)| a != b).count();
    assert!(changed_pixels(&key_in_front) > changed_pixels(&sign_in_front));
}
