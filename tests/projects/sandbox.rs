//! What a stranger's script cannot do.

use proptest::prelude::*;
use tilebeam::Game;

use crate::support::{folder, seeded};
use crate::{in_level, play};

/// Why the script was refused or stopped within some ticks, or nothing. It must take little memory either way.
fn fate(script: &str, ticks: u32) -> String {
    let (files, mut fate) =
        (folder(&[("tilebeam.toml", "rules = 2\nscript = 'a.rhai'"), ("a.rhai", script)]), String::new());
    let counted = allocation_counter::measure(|| {
        fate = tilebeam::load(files.path()).map_or_else(
            |error| error.to_string(),
            |rom| {
                let mut console = in_level(&rom);
                play(&mut console, &format!("{ticks} -"));
                console.screenshot();
                console.game().failure().unwrap_or_default().to_owned()
            },
        );
    });
    assert!(counted.bytes_max < 100_000_000, "{script}: {} bytes", counted.bytes_max);
    fate
}

#[track_caller]
fn stopped(bodies: &[&str], causes: &[&str]) {
    for body in bodies {
        let fate = fate(&format!("fn on_tick() {{ {body} }}"), 2);
        assert!(fate.contains("a.rhai:1:") && causes.iter().any(|cause| fate.contains(cause)), "{body}: {fate}");
    }
}

#[test]
fn there_is_no_way_to_files_the_clock_or_sleep() {
    stopped(&["sleep(100);", "timestamp();", r#"open_file("a");"#, "exit();", "blob(9);"], &["no function"]);
    stopped(
        &[r#"import "a" as a;"#, r#"eval("1");"#, r#"Fn("sleep").call(9);"#],
        &["reserved", "disabled", "no function", "top of the file"],
    );
}

#[test]
fn a_loop_ends_with_the_ticks_budget_even_inside_try() {
    let bodies = [
        "loop {}",
        "loop { try { loop {} } catch {} }",
        "for i in 0..9000000000 {}",
        r#"loop { create("coin", 0, 0); }"#,
        r#"loop { ray("solid", 0, 0, 4000, 0); }"#,
        r#"loop { is_at("solid", 0, 0, 4000, 4000); }"#,
        r#"loop { print("a"); }"#,
        r#"loop { say("a"); }"#,
    ];
    stopped(&bodies, &["too long"]);
    assert!(fate("const A = { loop {} };", 1).contains("too long"));
}

#[test]
fn no_value_grows_without_end() {
    let bodies = [
        "let m = #{}; let k = 0; loop { k += 1; m[`${k}`] = k; }",
        "let a = []; loop { a = [a]; }",
        "let a = [1]; loop { a = [a, a]; }",
        "let a = [1]; loop { a += a; }",
        "let a = [0]; loop { a[0] = a; }",
        "let a = #{}; loop { a.a = a; }",
        r#"let s = "a"; loop { s += s; }"#,
        r#"let s = "a"; loop { s = `${s}${s}`; }"#,
        "level.a = [0]; loop { level.a[0] = level.a; }",
    ];
    stopped(&bodies, &["too long", "a value may hold", "too large"]);
}

#[test]
fn many_small_values_are_limited_in_all_over_any_number_of_ticks() {
    let hoard = |store| format!("fn on_tick() {{ for i in 0..900 {{ {store}[`${{ticks()}} ${{i}}`] = [i, i, i]; }} }}");
    assert!(fate(&hoard("level"), 200).contains("in all"));
    assert!(["in all", "too long"].iter().any(|cause| fate(&hoard("saved"), 200).contains(cause)));
    assert!(fate("fn on_draw() { loop { fill(0, 0, 999, 999, 0); } }", 1).contains("4096 things"));
}

#[test]
fn depth_is_limited_within_the_stack_of_an_ordinary_thread() {
    let nested = |open: &str, core: &str, close: &str, depth| open.repeat(depth) + core + close.repeat(depth).as_str();
    let deep = [
        ("[", "]"),
        ("(", ")"),
        ("{", "}"),
        ("-", ""),
        ("`${", "}`"),
        ("", "+1"),
        ("", ".a"),
        ("", "[0]"),
        ("|| ", ""),
    ];
    for (open, close) in deep {
        assert_ne!(
            fate(&format!("fn on_tick() {{ let a = 1; {} }}", nested(open, "a", close, 20_000)), 1),
            "",
            "{open}"
        );
    }
    let accepted = (1..64).rev().map(|depth| format!("fn on_tick() {{ {} }}", nested("abs(", "on_tick()", ")", depth)));
    let fate = accepted.map(|script| fate(&script, 1)).find(|fate| !fate.contains("complexity")).unwrap();
    assert!(fate.contains("too deeply"), "{fate}");
}

#[test]
fn sines_are_our_own_and_so_the_same_everywhere() {
    let script = "fn on_tick() { throw [round(sin(30) * 1e15), round(pow(2, 0.5) * 1e15), angle(0, 1)]; }";
    assert!(fate(script, 1).ends_with("[500000000000000, 1414213562373095, 90.0]"), "{}", fate(script, 1));
    stopped(&["2.0 ** 0.5;"], &["**"]);
}

/// A call of each function of the reference, with `_` for each argument.
fn calls() -> Vec<String> {
    let rows = include_str!("../../docs/script-reference.md").lines();
    let calls = rows.filter_map(|row| row.strip_prefix("| `")?.split('`').next()?.strip_suffix(')')?.split_once('('));
    calls.map(|(name, list)| format!("{name}({})", vec!["§"; list.split_terminator(',').count()].join(", "))).collect()
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn no_function_panics_on_wild_arguments(seed: u64) {
        const WILD: [&str; 16] = [
            "0", "1", "-1", "9223372036854775807", "-9223372036854775807", "1e300", "-1e300", "4194304", "300",
            "it", "it", "hero", r#""coin""#, r#""solid""#, "#{ scale: 4194304 }", "[1]",
        ];
        let mut rng = tilebeam::Rng::new(seed);
        let mut fill = |call: &str| {
            let parts = call.split('§').map(String::from);
            parts.reduce(|text, part| format!("{text}{}{part}", WILD[rng.range(0..=15) as usize])).unwrap()
        };
        let setters = ["x", "y", "w", "h", "vx", "vy", "health", "safe", "pace", "palette"].map(|name| format!("it.{name} = §"));
        let calls = calls().into_iter().filter(|call| !["range", "say", "win", "lose"].iter().any(|name| call.starts_with(name)));
        let lines: Vec<_> = calls.chain(setters).flat_map(|call| [(); 12].map(|()| format!("try {{ {}; }} catch {{}}", fill(&call)))).collect();
        let body = format!("let it = create(\"walker\", 9, 9);\n{}", lines.join("\n"));
        let fate = fate(&format!("fn on_draw() {{ {body} }}"), 4);
        prop_assert!(fate.is_empty() || fate.contains("too long"), "{fate}");
    }
}
