//! A host that says only what is on the tape.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::io;
use std::rc::Rc;
use std::time::{Duration, UNIX_EPOCH};

use lanai_sandbox::{ErrorKind, Reply, Resolver, Sandbox};
use mlua::{ExternalError, Function, IntoLua, Lua, MultiValue, ObjectLike, Table, Value};

use super::tape::{Outcome, Tape};
use super::{Output, luau};
use crate::assets::{Custom, CustomData};
use crate::grants::{Feed, Grantee};
use crate::host::Builder;
use crate::input::Clipboard;
use crate::journal::{Change, Content, Kind, Packed, Setup, to_lua};
use crate::plain::Plain;
use crate::wording::excerpt;

/// How much of a call's arguments is told, in bytes.
const TOLD_ARGUMENTS: usize = 400;

/// The calls of slow functions, by name and number.
type Waiting = HashMap<(String, u64), Reply<Packed>>;

#[derive(Clone, Default)]
pub(super) struct Host {
    pub(super) tape: Rc<RefCell<Tape>>,
    waiting: Rc<RefCell<Waiting>>,
}

impl IntoLua for Packed {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        self.to_lua(lua)
    }
}

impl Host {
    /// All but limits, fonts, files and storage.
    pub(super) fn builder(&self, setup: &Setup) -> Builder {
        let mut builder = Builder::default()
            .theme(setup.theme.to_theme())
            .epoch(UNIX_EPOCH + Duration::from_nanos(setup.epoch))
            .allow_copy(setup.may_copy)
            .inspectable(setup.is_inspectable)
            .keep_going(setup.keeps_going)
            .keep_state(setup.keeps_state)
            .record_lines(setup.records_lines)
            .show_errors(setup.shows_errors)
            .tab_leaves(setup.tab_leaves);
        let [log, links, images, timers] = std::array::from_fn(|_| self.clone());
        builder = builder
            .log(move |level, line| log.tape.borrow_mut().outputs.push(Output::Printed(level, line.into())));
        if let Some([width, height]) = setup.size {
            builder = builder.size(width, height);
        }
        if setup.has_clipboard {
            builder = builder.clipboard(self.clone());
        }
        if setup.may_open_urls {
            let call = |url: &str| format!("ui.open_url({})", luau::string(url.as_bytes()));
            builder = builder.on_open_url(move |url| links.tape.borrow_mut().tell_call(call(url)));
        }
        if setup.has_late_images {
            builder =
                builder.late_images(move |name| images.tape.borrow().late_images.get(name) == Some(&true));
        }
        for (index, name) in (0..).zip(&setup.customs) {
            builder = builder.custom(name, Element(self.clone(), index));
        }
        for (name, &kind) in &setup.members {
            let (host, own_name) = (self.clone(), name.clone());
            match kind {
                // The replay puts events straight into the interface's inbox.
                Kind::Events => builder.grants.events(name, &crate::Events::<()>::new()),
                _ => builder.grants.grant(name, kind, move |grantee| host.member(&own_name, kind, grantee)),
            }
        }
        builder.is_mac = Some(setup.is_mac);
        builder.before_timers = Some(Rc::new(move || {
            let round = timers.tape.borrow().round.saturating_add(1);
            timers.reply_until(round);
        }));
        builder
    }

    fn member(&self, name: &str, kind: Kind, grantee: &Grantee) -> mlua::Result<Function> {
        let (host, name) = (self.clone(), name.to_owned());
        match kind {
            Kind::Function => grantee.sandbox.lua().create_function(move |lua, given: MultiValue| {
                host.call(lua, &name, given)?;
                host.stop_if_unanswered(lua, &name)?;
                host.answer(&name).map_err(mlua::Error::runtime)
            }),
            Kind::SlowFunction => {
                Ok(grantee.sandbox.create_slow_function(move |lua, given: MultiValue, reply| {
                    host.wait(&name, host.call(lua, &name, given)?, reply).map_err(mlua::Error::runtime)
                })?)
            }
            _ => grantee.feed(kind, Rc::new(Follower { host, name, seen: Cell::new(None) })),
        }
    }

    /// Tells of a call, and gives its number.
    fn call(&self, lua: &Lua, name: &str, given: MultiValue) -> mlua::Result<u64> {
        let mut arguments = String::new();
        for (at, value) in given.into_iter().enumerate() {
            if arguments.len() > TOLD_ARGUMENTS {
                break;
            }
            arguments += if at > 0 { ", " } else { "" };
            let kind = value.type_name();
            arguments += &match Sandbox::of(lua).from_value::<Plain>(value) {
                Ok(value) => luau::value(&Packed::of(&value).unpack()?),
                Err(error) if matches!(error.kind(), ErrorKind::Limit(_)) => return Err(error.into()),
                Err(_) => format!("<{kind}>"),
            };
        }
        if arguments.len() > TOLD_ARGUMENTS {
            arguments.replace_range(arguments.floor_char_boundary(TOLD_ARGUMENTS).., "...");
        }
        let tape = &mut *self.tape.borrow_mut();
        tape.tell_call(format!("{}({arguments})", excerpt(name.as_bytes())));
        let function = tape.functions.entry(name.to_owned()).or_default();
        function.calls += 1;
        Ok(function.calls - 1)
    }

    /// With no time spent in the host, the script may get further than it did.
    fn stop_if_unanswered(&self, lua: &Lua, name: &str) -> mlua::Result<()> {
        let tape = self.tape.borrow();
        let limit = tape.reached.filter(|_| tape.functions.get(name).is_none_or(|it| it.answers.is_empty()));
        limit.map_or(Ok(()), |limit| Err(Sandbox::of(lua).budget().exceed(limit, 0).into_lua_err()))
    }

    fn answer(&self, name: &str) -> Outcome {
        let tape = &mut *self.tape.borrow_mut();
        let function = tape.functions.entry(name.to_owned()).or_default();
        function.spare = function.answers.pop_front().map(|(_, outcome)| outcome).or(function.spare.take());
        function
            .spare
            .clone()
            .unwrap_or_else(|| Err(format!("the recording has no answer from the host's {name}")))
    }

    /// Fails if the host refused the call.
    fn wait(&self, name: &str, call: u64, reply: Reply<Packed>) -> Result<(), String> {
        let tape = &mut *self.tape.borrow_mut();
        let refusal = tape.functions.get_mut(name).and_then(|it| it.answers.pop_front_if(|it| it.0 == call));
        if let Some((_, Err(message))) = refusal {
            return Err(message);
        }
        let waiting = &mut *self.waiting.borrow_mut();
        if waiting.len() == waiting.capacity() {
            waiting.retain(|_, reply| !reply.is_cancelled());
            waiting.reserve(waiting.len());
        }
        waiting.insert((name.to_owned(), call), reply);
        Ok(())
    }

    /// Gives the answers that arrived by this round.
    pub(super) fn reply_until(&self, round: u32) {
        let tape = &mut *self.tape.borrow_mut();
        tape.round = round;
        while let Some((_, name, call, outcome)) = tape.replies.pop_front_if(|reply| reply.0 <= round) {
            match (self.waiting.borrow_mut().remove(&(name, call)), outcome) {
                (Some(reply), Ok(value)) => reply.send(value),
                (Some(reply), Err(message)) => reply.fail(message),
                (None, _) => {}
            }
        }
    }
}

/// One VM's copy of data or a list.
struct Follower {
    host: Host,
    name: String,
    /// The last turn whose changes it has.
    seen: Cell<Option<u64>>,
}

impl Feed for Follower {
    fn fetch(&self, sandbox: &Sandbox) -> mlua::Result<Value> {
        let (tape, lua) = (&mut *self.host.tape.borrow_mut(), sandbox.lua());
        let stream = tape.streams.entry(self.name.clone()).or_default();
        let (value, seen) = match (stream.fetched.take(), &stream.value, &stream.first) {
            (Some(value), ..) => (value.to_lua(lua)?, tape.turn - 1),
            (_, Some((value, _)), _) => (to_lua(lua, value)?, tape.turn),
            (.., Some(value)) => (value.to_lua(lua)?, tape.turn),
            _ => {
                return Err(mlua::Error::runtime(format!(
                    "the recording has no value of the host's {}",
                    self.name
                )));
            }
        };
        self.seen.set(Some(seen));
        Ok(value)
    }

    fn is_stale(&self) -> bool {
        let changed = self.host.tape.borrow().streams.get(&self.name).map_or(0, |stream| stream.changed);
        self.seen.get().is_some_and(|seen| seen < changed)
    }

    fn deliver(&self, sandbox: &Sandbox, copy: &Table) -> mlua::Result<()> {
        let (lua, mut tape) = (sandbox.lua(), self.host.tape.borrow_mut());
        let (turn, seen) = (tape.turn, self.seen.replace(Some(tape.turn)).unwrap_or(0));
        let Some(stream) = tape.streams.get_mut(&self.name) else { return Ok(()) };
        let mut changes = std::mem::take(&mut stream.changes);
        if changes.is_empty() || stream.changed < turn || seen < stream.changed_before {
            changes = stream.value.iter().map(|(value, _)| Change::Replace(Packed::of(value))).collect();
        }
        // A list's rows may run the script's code, which may ask the host.
        drop(tape);
        changes.into_iter().try_for_each(|change| match change {
            Change::Fetch(value) | Change::Replace(value) => {
                copy.call_function("replace", value.to_lua(lua)?)
            }
            Change::Insert(index) => copy.call_function("insert", index + 1),
            Change::Remove(index) => copy.call_function("remove", index + 1),
            Change::Set(index, item) => copy.call_function("set", (index + 1, item)),
            Change::Patched => copy.call_function("patched", ()),
        })
    }
}

impl Resolver for Host {
    fn read(&self, path: &str, most: usize) -> io::Result<Option<Vec<u8>>> {
        match self.tape.borrow().files.get(path) {
            Some(Content::Bytes(bytes)) => {
                Ok(Some(bytes.0[..bytes.0.len().min(most.saturating_add(1))].into()))
            }
            Some(Content::Forbidden(cause)) => {
                Err(io::Error::new(io::ErrorKind::PermissionDenied, cause.clone()))
            }
            Some(Content::Unreadable(cause)) => Err(io::Error::other(cause.clone())),
            Some(Content::Missing) | None => Ok(None),
        }
    }

    fn identity(&self, path: &str) -> String {
        self.tape.borrow().same_files.get(path).map_or(path, String::as_str).to_owned()
    }
}

impl Clipboard for Host {
    fn get(&mut self) -> Option<String> {
        self.tape.borrow_mut().pasted.pop_front().flatten()
    }

    fn set(&mut self, _: &str) {}
}

/// A custom element, by its index. It takes its room, and draws nothing.
struct Element(Host, u32);

impl Element {
    fn size(&self, data: u32, width: f32) -> [f32; 2] {
        let tape = self.0.tape.borrow();
        let size = tape.sizes.get(&(self.1, data, width.to_bits())).or(tape.last_sizes.get(&self.1));
        size.copied().unwrap_or_default()
    }
}

impl Custom for Element {
    fn measure(&self, max_width: f32) -> [f32; 2] {
        self.size(0, max_width)
    }

    fn measure_with(&self, data: &CustomData, max_width: f32) -> [f32; 2] {
        self.size(data.number(), max_width)
    }
}
