//! Runs Lanai and its peer on the same workloads, side by side.

use std::collections::HashMap;
use std::path::Path;

use xshell::{Shell, cmd};
use zgx_patch::Result;

use crate::measure::{build_lanai, measure, short};

const WHOLE: &[&str] = &["build", "mount", "teardown"];

/// Each row's title, its workload with any size, and the phases that it adds up.
const ROWS: &[(&str, &[&str], &[&str])] = &[
    ("20,000 static rows: build", &["mount_bench"], &["build"]),
    ("20,000 static rows: whole run", &["mount_bench"], WHOLE),
    ("3,000 cards: whole run", &["cards_bench"], WHOLE),
    ("2,000 rows: static", &["rows_bench:static"], WHOLE),
    ("2,000 rows: Japanese", &["rows_bench:japanese"], WHOLE),
    ("2,000 rows: Arabic", &["rows_bench:arabic"], WHOLE),
    ("2,000 rows: a span", &["rows_bench:span"], WHOLE),
    ("2,000 rows: a grid", &["rows_bench:grid"], WHOLE),
    ("2,000 rows: hover style and click", &["rows_bench:hover_click"], WHOLE),
    ("2,000 rows: two live props", &["rows_bench:live"], WHOLE),
    ("2,000 rows: two theme colours", &["rows_bench:theme"], WHOLE),
    ("2,000 rows: a button", &["rows_bench:button"], WHOLE),
    ("2,000 rows: a checkbox", &["rows_bench:checkbox"], WHOLE),
    ("2,000 rows: an input", &["rows_bench:input"], WHOLE),
    ("1,000 keyed rows: replace", &["table_bench"], &["replace"]),
    ("1,000 keyed rows: append 1,000", &["table_bench"], &["append"]),
    ("1,000 keyed rows: update every tenth", &["table_bench"], &["update_every_tenth"]),
    ("1,000 keyed rows: select", &["table_bench"], &["select"]),
    ("1,000 keyed rows: swap", &["table_bench"], &["swap"]),
    ("1,000 keyed rows: remove", &["table_bench"], &["remove"]),
    ("1,000 keyed rows: clear", &["table_bench"], &["clear"]),
    ("Change one text among 2,000 rows", &["text_change_bench", "2000"], &["step"]),
    ("Change one text among 20,000 rows", &["text_change_bench"], &["step"]),
    ("The same, to one of equal width", &["text_change_bench:equal_width"], &["step"]),
    ("4,000 messages: flip one flag", &["list_state_bench"], &["step"]),
    ("1,000 animated dots: one frame", &["anime_bench"], &["step"]),
    ("Start a VM and mount one text", &["startup_bench"], &["start"]),
    ("The same, first in its process", &["startup_bench"], &["first_in_process"]),
];

pub(crate) fn compare(sh: &Shell) -> Result<()> {
    let lanai = build_lanai(sh)?;
    {
        let _folder = sh.push_dir("benches/peers");
        cmd!(sh, "cargo build --release").run()?;
    }
    let programs = [&*lanai, Path::new("benches/peers/target/release/lanai-peers")];

    let (mut results, mut bars) = (HashMap::new(), Vec::new());
    println!("| Workload | Instructions | Peer | Ratio | Time | Peer | Ratio | Peak memory | Peer | Ratio |");
    println!("|---|{}", "---:|".repeat(9));
    for &(title, workload, phases) in ROWS {
        if !results.contains_key(workload) {
            results
                .insert(workload, [measure(sh, programs[0], workload)?, measure(sh, programs[1], workload)?]);
        }
        let [ours, theirs] = &results[workload];
        let (own, peer) = (ours.total(phases), theirs.total(phases));
        let cells = |own: f64, peer: f64, unit| {
            format!("{} | {} | {:.1}x", short(own, unit), short(peer, unit), peer / own)
        };
        let memory = ours.bytes.zip(theirs.bytes).filter(|_| phases != ["build"] && phases != ["start"]);
        let memory = memory.map_or(" | | ".into(), |(own, peer)| cells(own, peer, "B"));
        println!(
            "| {title} | {} | {} | {memory} |",
            cells(own.instructions, peer.instructions, ""),
            cells(own.seconds, peer.seconds, "s")
        );
        bars.push(format!(
            "{{ {title:?}, {:.1}, {:.1} }},",
            peer.instructions / own.instructions,
            peer.seconds / own.seconds
        ));
    }

    println!("\n| Workload | Content height | Peer | First text | Peer |\n|---|---:|---:|---|---|");
    for (workload, [ours, theirs]) in results.iter().collect::<std::collections::BTreeMap<_, _>>() {
        let ((height, text), (peer_height, peer_text)) = (&ours.outcome, &theirs.outcome);
        println!("| {} | {height:.0} | {peer_height:.0} | {text} | {peer_text} |", workload.join(" "));
        // By default, the peer's lines are a fifth higher, and its checkboxes more. Its root does not fill the
        // viewport, and it does not count a text with spans among its texts.
        let least =
            if workload[0].starts_with("rows_bench") || workload[0] == "table_bench" { 0.69 } else { 0.8 };
        let is_as_high = (least..1.1).contains(&(height / peer_height)) || workload[0] == "startup_bench";
        if text != peer_text && workload[0] != "rows_bench:span" || !is_as_high {
            return Err("the two sides did not make the same thing".into());
        }
    }
    sh.write_file(
        "benches/chart/ratios.luau",
        format!(
            "--!strict\n-- Written by `cargo xtask compare`.\nreturn {{\n\t{}\n}} :: {{ {{ any }} }}\n",
            bars.join("\n\t")
        ),
    )?;
    Ok(cmd!(sh, "cargo run -q -p lanai-cli -- render benches/chart/main.luau --size 760x1090 --scale 2 -o docs/images/performance.png").run()?)
}
