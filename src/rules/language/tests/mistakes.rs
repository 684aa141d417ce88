//! Bad definitions are refused at load, by name and with a caret.

use itertools::Itertools;

use super::{complaints, file, load, puzzle, requiring};
use crate::rules::tests::example::position;
use crate::solver::{Stop, solve};

/// The message, and the text above the carets.
fn refusal(text: &str) -> (String, String) {
    let error = load(text).err().unwrap_or_else(|| panic!("this loads: {text}"));
    let report = error.to_string();
    let (line, carets) =
        report.lines().tuple_windows().find(|(_, l)| l.contains("| ") && l.ends_with('^')).unwrap();
    let marked = line.chars().zip(carets.chars()).filter(|&(_, caret)| caret == '^');
    (error.message, marked.map(|(letter, _)| letter).collect())
}

fn assert_refused(text: &str, cause: &str, place: &str) {
    let (message, marked) = refusal(text);
    assert!(message.contains(cause), "{text}\n{message}");
    assert_eq!(marked, place, "{text}\n{message}");
}

#[test]
fn a_mistake_in_an_expression_is_pointed_at() {
    let cases = [
        ("1 + * 2", "expected a number, a name or a bracket", "*"),
        ("digit(grid[0]] == 1", "expected `)`", "]"),
        ("size = 6", "compare with `==`", "="),
        ("size 6", "expected an operator", "6"),
        ("1 if size", "ends where `else` should follow", "'"),
        ("digit(c) for c in grid", "a loop needs brackets", "for"),
        ("grid[]", "expected an index", "]"),
        ("size / 2", "`//`", "/"),
        ("size ** 2", "has no `**`", "**"),
        ("1.5", "not a whole number", "1.5"),
        ("size ≥ 2", "has no `≥`", "≥"),
        ("[1 for *a, *b in rows]", "at most one with a `*`", "*a, *b in"),
        ("1 + digt(grid[0])", "unknown name `digt`; did you mean `digit`?", "digt"),
        ("True or true", "did you mean `True`?", "true"),
        ("[c for c in grid] + [c]", "unknown name `c`", "c"),
        ("True or len(1, 2)", "`len` takes 1 argument, not 2", "len(1, 2)"),
        ("max(grid, by=row)", "takes no `by=`", "max(grid, by=row)"),
        ("size(1)", "`size` is not a function", "size(1)"),
        ("1 + clue.valeu", "did you mean `value`?", "clue.valeu"),
        ("grid.cells", "expected `clue` before the dot", "grid.cells"),
        ("1 < digit(3)", "expected a cell, not a number", "digit(3)"),
        ("0 < sum(clue.cells)", "a cell's number is `digit(c)`", "sum(clue.cells)"),
        ("grid[grid[0]]", "expected a number, not a cell", "grid[0]"),
        ("grid[0] < 3", "a cell cannot be compared with a number", "grid[0] < 3"),
        ("grid[0][1]", "`row(c)` and `col(c)`", "grid[0][1]"),
        (
            "-(grid[0] if digit(grid[0]) > 1 else [])",
            "expected a number",
            "-(grid[0] if digit(grid[0]) > 1 else [])",
        ),
        ("grid + 1", "expected a list, not a number", "grid + 1"),
        ("near(grid[0], N)", "a list of directions", "near(grid[0], N)"),
        ("ray(grid[0], ORTH)", "expected a direction", "ray(grid[0], ORTH)"),
        ("regions([1])", "expected a cell", "regions([1])"),
        ("len(c for c in grid)", "not a loop without square brackets", "len(c for c in grid)"),
        ("takewhile(3, grid)", "expected a function", "takewhile(3, grid)"),
        ("all(1 for c in size)", "expected a list, not a number", "size"),
        ("(lambda xs: max(xs) - min(xs))(x for x in [1])", "a second time", "min(xs)"),
        ("1 < box(grid[0])", "`box` needs fixed regions", "box(grid[0])"),
        ("len(boxes)", "`boxes` needs fixed regions", "boxes"),
    ];
    for (expression, cause, place) in cases {
        assert_refused(&file(&requiring(expression), ""), cause, place);
    }
}

#[test]
fn a_mistake_in_a_table_is_pointed_at() {
    let cases = [
        ("requier = '1'", "", "did you mean `require`?", "requier"),
        ("text = 'x'", "", "needs `require`", "k"),
        ("require = 1", "", "must be text", "1"),
        ("require = ['1', '2 + x']", "", "unknown name", "x"),
        ("require = \"\"\"\n1 +\\\n  \\u0032 + x\"\"\"", "", "unknown name", "x"),
        ("require = '1'\ndraw = 'lime'", "", "did you mean `line`?", "'lime'"),
        ("require = '1'\ncolour = 'grean'", "", "did you mean `green`?", "'grean'"),
        ("require = '1'\nfail = 'a {x} b'", "", "unknown name", "x"),
        ("require = '1'\nfail = ['a', 'b']", "", "one message for each", "['a', 'b']"),
        ("require = '1'\nshow = 'a { b'", "", "no partner", "{"),
        ("require = '1'\nshow = '{digit(1)}'", "", "expected a cell", "digit(1)"),
        ("require = '1'\ntext = '{clue.gap}'", "", "no field `gap`", "clue.gap"),
        ("require = 'f(1)'", "[define]\n'f(x)' = '2 * digit(x)'", "expected a cell", "digit(x)"),
        ("require = '1'", "[define]\n'f(x)' = '1 + f(x)'", "recursion", "f"),
        ("require = '1'", "[define]\n'f()' = 'g()'\n'g()' = 'f()'", "`f` calls `g` calls `f`", "f"),
        ("require = '1'", "[define]\n'value(c)' = 'value(c)'", "recursion", "value"),
        ("require = '1'", "[define]\n'value(c)' = 'clue.value'", "no `clue` here", "clue.value"),
        ("require = '1'", "[define]\n'value(a, b)' = '1'", "takes one cell", "'value(a, b)'"),
        ("require = '1'", "[define]\nf = '1'", "with its parameters", "f"),
        ("require = '1'", "[define]\n'f(a)' = '1'\n'f(b)' = '1'", "defined twice", "'f(b)'"),
        ("require = '1'", "[unknown]\nu = [1, 0]", "least value first", "[1, 0]"),
        ("require = '1'", "[unknown]\nu = [0, 1000]", "too large", "[0, 1000]"),
        ("require = '1'", "[unknown]\nu-v = [0, 1]", "cannot name an unknown", "u-v"),
    ];
    for (keys, tables, cause, place) in cases {
        assert_refused(&file(keys, tables), cause, place);
    }
}

/// `f0(x)` is `first`, and each later function is `next` with `F` for the one before it.
fn ladder(rungs: usize, first: &str, next: &str) -> String {
    let rung = |n: usize| format!("'f{n}(x)' = '{}'\n", next.replace('F', &format!("f{}", n - 1)));
    format!("[define]\n'f0(x)' = '{first}'\n{}", (1..=rungs).map(rung).join(""))
}

/// Tests run on threads with 2 MB of stack, as the checker does.
#[test]
fn what_is_too_large_is_refused_by_name() {
    let nest = |open: &str, close: &str| format!("{}1{}", open.repeat(900), close.repeat(900));
    let plain = [
        (nest("(", ")"), "nested too deeply"),
        (nest("[", "]"), "nested too deeply"),
        (nest("-", ""), "nested too deeply"),
        (nest("not ", ""), "nested too deeply"),
        (nest("abs(", ")"), "nested too deeply"),
        (nest("", "[0]"), "nested too deeply"),
        (nest("1 if 1 else ", ""), "nested too deeply"),
        (nest("[1 for x in ", "]"), "nested too deeply"),
        (format!("[1 {}]", "for x in [1] ".repeat(900)), "nested too deeply"),
        ("(lambda f: f(f))(lambda f: f(f))".into(), "nested too deeply"),
        ("1+".repeat(20_000), "too long"),
        ("9".repeat(19), "overflow"),
        ("prod(digit(c) for c in grid)".into(), "overflow"),
        ("999999999999 * 999999999999".into(), "overflow"),
        ("sum([999999999999999999] * 20 + [-999999999999999999] * 20)".into(), "overflow"),
        ("len(range(1000000000000))".into(), "range is too large"),
        ("range(prod(digit(c) for c in grid[:12]))".into(), "range is too large"),
        ("[1] * 1000000000".into(), "range is too large"),
        ("grid[::prod(digit(c) for c in grid[:12])]".into(), "budget"),
        (
            "all(1 for a in grid for b in grid for c in grid for d in grid for e in grid)".into(),
            "budget",
        ),
        (
            "range(9000)[digit(grid[0]) * digit(grid[1]) * digit(grid[2]) * digit(grid[3]) * 5]"
                .into(),
            "budget",
        ),
    ];
    let laddered = [
        ("f40(1)", ladder(40, "x", "F(x) + F(x)"), "budget"),
        ("f40([1])", ladder(40, "x", "F(x + x)"), "budget"),
        ("f9(1)", ladder(9, "[x]", "F(F(x))"), "lists are nested too deeply"),
        ("f9(digit(grid[0]))", ladder(9, "x * x % 7 + 1", "F(F(x))"), "in one chain"),
        ("f150(1)", ladder(150, "x", "[F(y) for y in [x]][0]"), "nested too deeply"),
        ("f900(1)", ladder(900, "x", "F(x)"), "nested too deeply"),
    ];
    let plain = plain.iter().map(|(expression, cause)| (&**expression, String::new(), *cause));
    for (expression, tables, cause) in plain.chain(laddered) {
        let error = load(&file(&requiring(expression), &tables)).map(|_| ()).expect_err(expression);
        assert!(error.message.contains(cause), "{expression:.60}: {}", error.message);
        assert!(error.message.starts_with("in "), "{}", error.message);
    }
    let wordy = format!("require = '1'\ntext = '{}'", "word ".repeat(50_000));
    assert!(load(&file(&wordy, "")).unwrap_err().message.contains("too long"));
}

#[test]
fn what_is_just_within_the_limits_fits_the_stack() {
    let tables = ladder(192, "x", "F(x * x % 7 + 1)");
    let chain = puzzle(&file(&requiring("f192(digit(grid[0])) + digit(grid[1]) == 9"), &tables));
    assert!(chain.rulebook.formula.depth() > 570);
    assert_eq!(complaints(&chain, "12").len(), 1);
    assert_eq!(solve(&chain, &position(&chain, ""), 1, &Stop::default()).count, 1);
    puzzle(&file(&requiring(&format!("{}1{}", "abs(".repeat(30), ")".repeat(30))), ""));
}
