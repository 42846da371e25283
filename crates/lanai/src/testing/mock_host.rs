//! `mock_host`: a host that a Luau test plays itself, through the same grants as a real one.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::{Rc, Weak};

use lanai_budget::Held;
use lanai_sandbox::{Result, Sandbox};
use lanai_scene::{Image, Scene};
use mlua::{ExternalResult, FromLuaMulti, IntoLuaMulti, Lua, LuaString, UserData, UserDataMethods, Value};
use serde::de::IgnoredAny;

use super::failure;
use super::session::Session;
use crate::assets::Custom;
use crate::grants::{Data, Events, Grants, List, Reply};
use crate::host::Runtime;
use crate::input::Driver;
use crate::journal::Kind;
use crate::plain::Plain;
use crate::props::MAX_NAME;
use crate::wording::{did_you_mean, excerpt};

/// The most members, images and elements that one test file makes.
const MAX_GRANTS: usize = 4096;
/// What each is taken to cost, besides its name.
const GRANT_BYTES: usize = 1024;

type Outcome = (Result<Plain, String>, Held);

#[derive(Default)]
struct Function {
    answers: VecDeque<Outcome>,
    last: Option<Outcome>,
    waiting: VecDeque<Reply>,
}

enum Member {
    Data(Data<Plain>),
    List(List<Plain>),
    Events(Events<Plain>),
    Function(Rc<RefCell<Function>>),
}

/// What the VM's mocks have taken. It lasts as long as the VM, as their grants do.
#[derive(Default)]
struct Account {
    grants: Vec<Held>,
    values: BTreeMap<String, Held>,
    events: Vec<Held>,
}

struct MockHost {
    session: Weak<Session>,
    members: BTreeMap<String, Member>,
    account: Rc<RefCell<Account>>,
}

fn answer(reply: Reply, outcome: Result<Plain, String>) {
    match outcome {
        Ok(value) => reply.send(value),
        Err(message) => reply.fail(message),
    }
}

impl Member {
    fn grant(kind: Kind, name: &str, grants: &mut Grants) -> Self {
        let function = Rc::new(RefCell::new(Function::default()));
        let shared = function.clone();
        match kind {
            Kind::Data => Self::Data(granted(Data::new(Plain::Unit), |it| grants.data(name, it))),
            Kind::List => Self::List(granted(List::default(), |it| grants.list(name, it))),
            Kind::Events => Self::Events(granted(Events::new(), |it| grants.events(name, it))),
            Kind::Function => {
                grants.function(name, move |_: IgnoredAny| {
                    let function = &mut *shared.borrow_mut();
                    function.last = function.answers.pop_front().or(function.last.take());
                    Ok(function.last.as_ref().map_or(Ok(Plain::Unit), |(outcome, _)| outcome.clone())?)
                });
                Self::Function(function)
            }
            Kind::SlowFunction => {
                grants.slow_function(name, move |_: IgnoredAny, reply| {
                    let function = &mut *shared.borrow_mut();
                    match function.answers.pop_front() {
                        Some((outcome, _)) => answer(reply, outcome),
                        None => function.waiting.push_back(reply),
                    }
                });
                Self::Function(function)
            }
        }
    }
}

fn granted<T>(member: T, grant: impl FnOnce(&T)) -> T {
    grant(&member);
    member
}

/// Pays for something that is granted under this name.
fn pay_for(name: &LuaString, account: &RefCell<Account>, sandbox: &Sandbox) -> Result<String> {
    let name = name.to_str().ok().filter(|name| name.len() <= MAX_NAME).map(|name| name.to_owned());
    let name = name.ok_or_else(|| failure(format!("a name has at most {MAX_NAME} bytes of UTF-8")))?;
    if account.borrow().grants.len() == MAX_GRANTS {
        return Err(failure(format!("a test can mock at most {MAX_GRANTS} things")));
    }
    let held = sandbox.budget().lease(GRANT_BYTES + 4 * name.len())?;
    account.borrow_mut().grants.push(held);
    Ok(name)
}

pub(super) fn define(sandbox: &Sandbox, session: &Rc<Session>) -> Result<()> {
    let (session, account) = (Rc::downgrade(session), Rc::new(RefCell::new(Account::default())));
    sandbox.define_function("mock_host", move |lua, given: Value| {
        let help = || {
            let kinds = Kind::ALL.map(Kind::name);
            failure(format!("mock_host takes a table of names, each of which is one of {kinds:?}"))
        };
        let (mut grants, mut members) = (Grants::default(), BTreeMap::new());
        given.as_table().ok_or_else(help)?.for_each(|name: Value, kind: Value| {
            let kind =
                Kind::ALL.into_iter().find(|it| kind.as_string().is_some_and(|kind| kind == it.name()));
            let (name, kind) = name.as_string().zip(kind).ok_or_else(help)?;
            let name = pay_for(name, &account, &Sandbox::of(lua))?;
            members.insert(name.clone(), Member::grant(kind, &name, &mut grants));
            Ok(())
        })?;
        session.upgrade().map_or(Ok(()), |session| session.runtime.define_host(&grants))?;
        Ok(MockHost { session: session.clone(), members, account: account.clone() })
    })
}

impl MockHost {
    fn member(&self, name: &LuaString) -> Result<(&String, &Member)> {
        name.to_str().ok().and_then(|name| self.members.get_key_value(&*name)).ok_or_else(|| {
            let help = did_you_mean(&name.as_bytes(), self.members.keys().map(String::as_str));
            failure(format!("the mock host has no member '{}'{help}", excerpt(&name.as_bytes())))
        })
    }

    fn set(&self, runtime: &Runtime, (name, value): (LuaString, Value)) -> Result<()> {
        let (name, member) = self.member(&name)?;
        let (value, held) = runtime.sandbox.lease_value::<Plain>(value)?;
        match (member, value) {
            (Member::Data(data), value) => data.set(value),
            (Member::List(list), Plain::Seq(items)) => list.replace(items),
            (Member::List(list), Plain::Map(fields)) if fields.is_empty() => list.replace(Vec::new()),
            (Member::List(_), _) => return Err(failure(format!("'{name}' is a list, so it takes an array"))),
            _ => return Err(failure(format!("'{name}' is not data or a list"))),
        }
        self.account.borrow_mut().values.insert(name.clone(), held);
        Ok(())
    }

    fn send(&self, runtime: &Runtime, (name, event): (LuaString, Value)) -> Result<()> {
        let (name, member) = self.member(&name)?;
        let Member::Events(events) = member else { return Err(failure(format!("'{name}' is not events"))) };
        let (event, held) = runtime.sandbox.lease_value::<Plain>(event)?;
        let waiting = &mut self.account.borrow_mut().events;
        if !runtime.inbox.has_events() {
            waiting.clear();
        }
        waiting.extend(events.send(&event).then_some(held));
        Ok(())
    }

    fn answer(&self, name: &LuaString, (outcome, held): Outcome) -> Result<()> {
        let (name, member) = self.member(name)?;
        let Member::Function(function) = member else {
            return Err(failure(format!("'{name}' is not a function")));
        };
        let function = &mut *function.borrow_mut();
        match std::iter::from_fn(|| function.waiting.pop_front()).find(|reply| !reply.is_cancelled()) {
            Some(reply) => answer(reply, outcome),
            None => function.answers.push_back((outcome, held)),
        }
        Ok(())
    }

    fn call(&self, runtime: &Runtime, (name, argument): (LuaString, Value)) -> Result<Value> {
        runtime.sandbox.enter(|lua| {
            Driver::all(lua).iter().for_each(|driver| driver.note_handlers_ran());
            let (exists, result): (bool, Value) =
                runtime.kernel.call(lua, "messages", "call", (&name, argument))?;
            let missing = || failure(format!("the script does not export '{}'", excerpt(&name.as_bytes())));
            Ok(exists.then_some(result).ok_or_else(missing)?)
        })
    }

    fn image(&self, runtime: &Runtime, (name, width, height): (LuaString, u16, u16)) -> Result<()> {
        let (Runtime { sandbox, kernel, .. }, image) =
            (runtime, Image::from_texture(0, width.into(), height.into()));
        let name = pay_for(&name, &self.account, sandbox)?;
        let give = |scene: &mut Scene| kernel.factory.resources.images.give(&name, image.clone(), scene);
        sandbox.enter(|lua| {
            let drivers = Driver::all(lua);
            match drivers.is_empty() {
                true => give(&mut Scene::new(kernel.fonts.clone(), sandbox.budget().clone())),
                false => drivers.iter().try_for_each(|driver| give(&mut driver.stage_mut().scene)),
            }
            .into_lua_err()
        })
    }

    fn custom(&self, runtime: &Runtime, (name, width, height): (LuaString, u16, u16)) -> Result<()> {
        let name = pay_for(&name, &self.account, &runtime.sandbox)?;
        runtime.kernel.factory.resources.customs.add(&name, Rc::new(Blank([width.into(), height.into()])));
        Ok(())
    }
}

struct Blank([f32; 2]);

impl Custom for Blank {
    fn measure(&self, _: f32) -> [f32; 2] {
        self.0
    }
}

fn method<A: FromLuaMulti, R: IntoLuaMulti>(
    methods: &mut impl UserDataMethods<MockHost>,
    name: &'static str,
    act: impl Fn(&MockHost, &Runtime, A) -> Result<R> + 'static,
) {
    methods.add_function(name, move |lua: &Lua, (this, arguments): (Value, mlua::MultiValue)| {
        let this = this.as_userdata().and_then(|this| this.borrow::<MockHost>().ok());
        let this = this.ok_or_else(|| failure(format!("call it with a colon: host:{name}(...)")))?;
        let session = this.session.upgrade().ok_or_else(|| failure("this host's test has ended"))?;
        let arguments = A::from_lua_args(arguments, 1, Some(&format!("host:{name}")), lua)?;
        act(&this, &session.runtime, arguments).map_err(|error| session.raise(lua, error))
    });
}

impl UserData for MockHost {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        method(methods, "set", Self::set);
        method(methods, "send", Self::send);
        method(methods, "answer", |host, runtime, (name, value): (LuaString, Value)| {
            let (value, held) = runtime.sandbox.lease_value(value)?;
            host.answer(&name, (Ok(value), held))
        });
        method(methods, "fail", |host, runtime, (name, message): (LuaString, LuaString)| {
            let (message, held) = runtime.sandbox.lease_value(Value::String(message))?;
            host.answer(&name, (Err(message), held))
        });
        method(methods, "call", Self::call);
        method(methods, "image", Self::image);
        method(methods, "custom", Self::custom);
    }
}
