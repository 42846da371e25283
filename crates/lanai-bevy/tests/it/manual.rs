//! The manual's Rust is compiled here, since a doctest would link Bevy once more.

#[path = "../../examples/counter.rs"]
#[expect(dead_code, reason = "it would open a window")]
mod counter;

const COMPILED: [&str; 4] = [
    include_str!("../../examples/counter.rs"),
    include_str!("../../examples/salvage/game.rs"),
    include_str!("../../examples/salvage/scripts.rs"),
    include_str!("grants.rs"),
];

fn squeezed(code: &str) -> String {
    code.split_whitespace().collect()
}

fn blocks(page: &str) -> impl Iterator<Item = &str> {
    page.split("```rust,ignore").skip(1).filter_map(|rest| rest.split("```").next())
}

#[test]
fn the_manuals_bevy_code_is_taken_from_code_that_compiles() {
    let readme = blocks(include_str!("../../../../README.md")).filter(|block| block.contains("bevy"));
    let blocks: Vec<_> = blocks(include_str!("../../../../docs/bevy.md")).chain(readme).collect();
    assert!(blocks.len() >= 3);
    for block in blocks {
        assert!(COMPILED.iter().any(|code| squeezed(code).contains(&squeezed(block))), "{block}");
    }
}
