//! `lanai replay`: a recording, played with no window and no host.

mod compare;

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use annotate_snippets::Level;
use lanai::replay::{Output, Replay as Player, Step};
use lanai::{Error, ErrorKind, Limits};
use lanai_sandbox::printable;

use super::render::{Format, parse_output, parse_scale};
use crate::failure::{self, Failure};
use crate::files::TEST_ENDING;
use crate::output::{replace_file, to_stdout};
use crate::script::{LimitArgs, Script};

/// How many steps' time limits a whole recording has, unless it is given its own.
const FILE_TIME_FACTOR: u32 = 12;

/// Plays a recording with no window, and ends with its script's error if it had one
///
/// `lanai run --record` makes a recording, and so can any host. Its script runs under the limits given here, or its
/// own where those are lower, and can read only the files that were recorded.
#[derive(clap::Args)]
pub(crate) struct Replay {
    /// The recording
    recording: PathBuf,
    /// Stops at the last frame by this time on the script's clock, such as 2.5s
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    until: Option<Duration>,
    /// Draws the last frame that is played: a name that ends in .png or .svg
    #[arg(short, long, value_name = "IMAGE", value_parser = parse_output)]
    output: Option<(PathBuf, Format)>,
    /// Pixels of the image to each logical pixel [default: as recorded]
    #[arg(long, value_name = "N", value_parser = parse_scale, requires = "output")]
    scale: Option<f32>,
    /// Plays it on this edited script, and says where that first differs
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Writes a test that does the same. Put it beside the script
    #[arg(long, value_name = "NAME.test.luau", value_parser = parse_test, conflicts_with = "output")]
    to_test: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
    /// How long all of it may take [default: 12 times the time limit]
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    file_time_limit: Option<Duration>,
}

/// A bare number is seconds.
fn parse_time(text: &str) -> Result<Duration, humantime::DurationError> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.map_or_else(|| humantime::parse_duration(text), Ok)
}

fn parse_test(text: &str) -> Result<PathBuf, String> {
    text.ends_with(TEST_ENDING)
        .then(|| text.into())
        .ok_or_else(|| format!("the name must end in {TEST_ENDING}"))
}

pub(super) fn warn(message: &str) {
    failure::print(failure::excerpt(Level::WARNING, message, None));
}

impl Replay {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let (limits, file) = (self.limits.limits(), self.read()?);
        let mut player = self.player(&file, &limits)?;
        let mut comparison = None;
        if let Some(path) = &self.script {
            let script = Script::open(path, limits.clone())?;
            player = player.with_script(&script.name, &script.source, script.modules);
            comparison = Some(compare::Comparison::new(self.player(&file, &limits)?));
        }
        if let Some(path) = &self.to_test {
            return self.write_test(player, path);
        }

        let (mut code, mut last_error) = (0, None);
        while let Some(step) = player.step().map_err(|error| self.unplayable(error))? {
            code = code.max(show(&step, &mut last_error)?);
            if let Some(comparison) = &mut comparison {
                comparison.follow(&step, &mut player).map_err(|error| self.unplayable(error))?;
            }
        }
        player.warnings().iter().for_each(|warning| warn(warning));
        comparison.map_or(Ok(()), |it| to_stdout(|out| writeln!(out, "{}", printable(&it.verdict()))))?;
        if let Some((path, format)) = &self.output {
            let scale = self.scale.unwrap_or(player.scale());
            match player.ui() {
                Some(ui) => {
                    // A host that made no frame showed nothing, so its first is of more use.
                    if ui.usage().frames == 0 {
                        ui.frame(ui.now());
                    }
                    let image = match format {
                        Format::Png => ui.to_pixmap(scale)?.to_png(),
                        Format::Svg => ui.to_svg(scale)?.into_bytes(),
                    };
                    replace_file(path, &image)?;
                }
                None => warn("the script did not load, so there is nothing to draw"),
            }
        }
        if code == 0 { Ok(()) } else { Err(Failure::Reported(code)) }
    }

    /// It is all kept in memory, so it may be as large as a script's may.
    fn read(&self) -> Result<Rc<[u8]>, Failure> {
        let (path, mut bytes) = (&self.recording, Vec::new());
        let most = self.limits.limits().memory.max(Limits::default().memory).map_or(u64::MAX, |it| it as u64);
        let read =
            File::open(path).and_then(|file| file.take(most.saturating_add(1)).read_to_end(&mut bytes));
        if read.map_err(|error| Failure::file("read", path, error))? as u64 > most {
            return Err(Failure::file(
                "read",
                path,
                format!("it has over {most} bytes: raise --memory-limit"),
            ));
        }
        Ok(bytes.into())
    }

    fn player(&self, file: &Rc<[u8]>, limits: &Limits) -> Result<Player, Failure> {
        let player = Player::new(file.clone(), limits.clone()).map_err(|error| self.unplayable(error))?;
        let time = self.file_time_limit.or(limits.time.map(|time| time.saturating_mul(FILE_TIME_FACTOR)));
        Ok(time.into_iter().fold(self.until.into_iter().fold(player, Player::until), Player::time_limit))
    }

    fn unplayable(&self, error: Error) -> Failure {
        match error.kind() {
            ErrorKind::Unreadable => Failure::file("replay", &self.recording, error.message()),
            _ => error.in_file(&self.recording.to_string_lossy()).into(),
        }
    }

    fn write_test(&self, player: Player, path: &Path) -> Result<(), Failure> {
        let script = self.script.clone().unwrap_or_else(|| local_path(player.script_name()));
        let (module, is_there) = module_of(&script, path);
        let test = player.into_test(&module).map_err(|error| self.unplayable(error))?;
        replace_file(path, test.source.as_bytes())?;
        if !is_there {
            warn(&format!("the test requires {module}, so put it in the folder of {}", script.display()));
        }
        let ending = match (&test.error, test.is_faithful) {
            (Some(error), true) => format!(", which fails with {error}"),
            (None, true) => ", which passes".into(),
            (_, false) => {
                warn(
                    "the test does not end as the recording does: it lacks some input, timing or limit of the host's",
                );
                String::new()
            }
        };
        to_stdout(|out| writeln!(out, "wrote {}{ending}", path.display()))
    }
}

/// A recorded name is a stranger's, so it is looked for only in the working folder and below.
fn local_path(name: &str) -> PathBuf {
    let path = PathBuf::from(name.replace('\\', "/"));
    let is_local = path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    if is_local { path } else { path.file_name().unwrap_or_default().into() }
}

/// What a test requires to get a script, and whether the script is there.
fn module_of(script: &Path, test: &Path) -> (String, bool) {
    let folder = test.parent().unwrap_or(Path::new("")).join(".");
    let real = script.canonicalize().ok().zip(folder.canonicalize().ok());
    let inside = real.and_then(|(script, folder)| Some(script.strip_prefix(folder).ok()?.to_owned()));
    let beside = script.file_name().map(PathBuf::from).filter(|name| folder.join(name).is_file());
    let found = inside.or(beside);
    let path = found.clone().or(script.file_name().map(PathBuf::from)).unwrap_or_else(|| "main".into());
    (format!("./{}", path.with_extension("").to_string_lossy().replace('\\', "/")), found.is_some())
}

/// Prints what the script did in a step, and gives the exit code for that.
fn show(step: &Step, last_error: &mut Option<Error>) -> Result<u8, Failure> {
    let mut code = 0;
    // After a frame without it, the same error is another one.
    last_error.take_if(|_| {
        step.action == "a frame" && !step.outputs.iter().any(|it| matches!(it, Output::Error(_)))
    });
    for output in &step.outputs {
        match output {
            Output::Printed(lanai_sandbox::Level::Print, line) => {
                to_stdout(|out| writeln!(out, "{}", printable(line)))?;
            }
            Output::Printed(_, line) => drop(writeln!(std::io::stderr(), "{}", printable(line))),
            // A live prop or a task may fail in every frame.
            Output::Error(error) if last_error.replace(error.clone()).as_ref() != Some(error) => {
                let failure = Failure::from(error.clone());
                failure.print_with(&format!("at {}, in {}", moment(step), step.action));
                code = code.max(failure.code());
            }
            _ => {}
        }
    }
    Ok(code)
}

fn moment(step: &Step) -> String {
    format!("{:.3}s", step.time.as_secs_f64())
}
