//! Measures a shared quota: 100 mods have 2 ms a frame between them, and ten of them want 5 ms each.
//! Run it with `--release`. It fails if the mean frame takes more than 1.25 times the quota.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use lanai::{Builder, Quota, Ui};

const QUOTA: Duration = Duration::from_millis(2);
const FRAME: Duration = Duration::from_micros(16_667);

/// A label that changes after each `pause`, with so many turns of a loop before that.
fn script(pause: f64, turns: u32) -> String {
    format!(
        "local count = ui.state(0)
        task.spawn(function()
            while true do
                task.wait({pause})
                local sum = 0
                for i = 1, {turns} do sum += math.sqrt(i) end
                count(count() + 1)
            end
        end)
        return ui.row {{ p = 4, gap = 4, ui.text {{ 'Count' }}, ui.text {{ count }} }}"
    )
}

/// Prints what the frames took, and gives the mean.
fn measure(name: &str, builder: &Builder, quota: &Quota, frames: u32) -> lanai::Result<Duration> {
    let overspends = |index: &usize| index.is_multiple_of(10);
    let mut mods = Vec::new();
    for index in 0..100 {
        let source =
            if overspends(&index) { script(0.016, 600_000) } else { script(0.1 + index as f64 / 1000.0, 10) };
        mods.push(builder.clone().size(160.0, 30.0).load("mod.luau", source)?);
        mods[index].first_frame()?;
    }
    let mut times = Vec::new();
    for frame in 1..=frames {
        let began = Instant::now();
        quota.next_frame();
        mods.iter_mut().for_each(|ui| _ = ui.frame(FRAME * frame));
        times.push(began.elapsed());
    }
    times.sort();
    let mean = times.iter().sum::<Duration>() / frames;
    let put_off = |is_wanted: bool| {
        let wanted = (0..mods.len()).filter(|index| overspends(index) == is_wanted);
        let (count, frames_put_off) =
            (wanted.clone().count(), wanted.map(|it| mods[it].usage().frames_put_off));
        100.0 * frames_put_off.sum::<u64>() as f64 / (count as f64 * f64::from(frames))
    };
    println!(
        "{name}: mean frame {mean:.2?}, 99th percentile {:.2?}; frames put off: {:.1}% of the overspenders', {:.2}% of the others'",
        times[times.len() * 99 / 100],
        put_off(true),
        put_off(false),
    );
    Ok(mean)
}

fn main() -> lanai::Result<ExitCode> {
    let quota = Quota::new(QUOTA);
    measure("no quota", &Ui::builder(), &quota, 60)?;
    let ratio = measure("2 ms quota", &Ui::builder().quota(&quota), &quota, 1800)?.div_duration_f64(QUOTA);
    println!("the mean frame is {ratio:.2} times the quota");
    Ok(if ratio <= 1.25 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
