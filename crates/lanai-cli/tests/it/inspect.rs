//! `lanai inspect`.

use serde_json::{Value, json};

use crate::support::Folder;

fn boxes(node: &Value, found: &mut Vec<f64>) {
    found.extend(["x", "y", "w", "h"].map(|key| node[key].as_f64().unwrap()));
    node["children"].as_array().unwrap().iter().for_each(|child| boxes(child, found));
}

/// Each line of the file has a script, and the boxes that Chromium computes for the same tree.
#[test]
fn a_hundred_layouts_are_chromiums() {
    let cases: Vec<Value> = include_str!("../cases/layout.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(cases.len(), 100);
    for (index, case) in cases.iter().enumerate() {
        let tree = Folder::with_script(case["script"].as_str().unwrap())
            .lanai("inspect main.luau --json")
            .succeeds();
        let (mut got, wanted) =
            (Vec::new(), serde_json::from_value::<Vec<[f64; 4]>>(case["boxes"].clone()).unwrap().concat());
        boxes(&serde_json::from_str(&tree).unwrap(), &mut got);
        let agrees = got.len() == wanted.len()
            && got.iter().zip(&wanted).all(|(got, wanted)| (got - wanted).abs() <= 1.2);
        assert!(agrees, "line {}: {got:?}", index + 1);
    }
}

const SCRIPT: &str = "return ui.row { id = 'top', h = 30,\n\tui.text { 'a\"\\27\\u{9b}', w = 40 },\n\tui.show(true, function()\n\t\treturn ui.column {}\n\tend),\n}";

#[test]
fn json_has_ids_and_texts_and_nothing_that_commands_a_terminal() {
    let json = Folder::with_script(SCRIPT).lanai("inspect main.luau --json --size 99x50").succeeds();
    assert!(!json.trim_end().contains(char::is_control));
    let children = json!([
        { "kind": "text", "text": "a\"\u{1b}\u{9b}", "x": 0.0, "y": 0.0, "w": 40.0, "h": 30.0, "children": [] },
        { "kind": "column", "x": 40.0, "y": 0.0, "w": 0.0, "h": 30.0, "children": [] },
    ]);
    let wanted =
        json!({ "kind": "row", "id": "top", "x": 0.0, "y": 0.0, "w": 99.0, "h": 30.0, "children": children });
    assert_eq!(serde_json::from_str::<Value>(&json).unwrap(), wanted);
}

#[test]
fn the_readable_tree_has_the_line_that_made_each_node() {
    let wanted = "row #top  800x30 at 0,0  main.luau:1\n\
                  ├─ text \"a\\\"\\u{1b}\\u{9b}\"  40x30 at 0,0  main.luau:2\n\
                  └─ column  0x30 at 40,0  main.luau:4\n";
    assert_eq!(Folder::with_script(SCRIPT).lanai("inspect main.luau").succeeds(), wanted);
}
