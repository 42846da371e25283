//! `require`, its path rules, and the file resolver's fence.

use std::fs;

use lanai_sandbox::{ErrorKind, FileResolver, Limit, Sandbox};

use crate::support::{eval, failure, sandbox, stack, with_modules};

#[test]
fn paths_follow_luaus_rules() {
    let sandbox = with_modules(&[
        (".luaurc", r#"{ "aliases": { "Lib": "./lib", "deep": "@lib/pack" } }"#),
        ("top.lua", "return 'top'"),
        ("lib/list.luau", "return 'list'"),
        ("lib/up.luau", "return require('../top')"),
        ("lib/pack/part.luau", "return 'part'"),
        ("lib/pack/init.luau", "return require('./list') .. require('@self/part')"),
        ("lib/lazy.luau", "return function() return select(2, pcall(require, './list')) end"),
    ]);
    for (expression, value) in [
        ("require('./top')", "top"),
        ("require('./lib/up')", "top"),
        ("require('./lib/pack')", "listpart"),
        ("require('./lib/lazy')()", "list"),
        (r"require('.\\lib\\list')", "list"),
        ("require('@lib/list')", "list"),
        ("require('@deep/part')", "part"),
    ] {
        assert_eq!(sandbox.eval::<String>("main.luau", expression).unwrap(), value, "{expression}");
    }
}

#[test]
fn a_bad_require_names_its_cause_at_the_callers_line() {
    let sandbox = with_modules(&[
        (".luaurc", r#"{ "aliases": { "a": "@b", "b": "@a" } }"#),
        ("both.luau", "return 1"),
        ("both/init.luau", "return 2"),
    ]);
    for (argument, cause) in [
        ("'./missing'", "there is no missing.luau"),
        ("'both'", "must start with `./`"),
        ("'/both'", "must start with `./`"),
        ("'./both'", "could be both.luau or both/init.luau"),
        ("'@nobody/x'", "defines `@nobody`"),
        ("'@a'", "aliases form a cycle"),
        ("string.rep('./', 1e4)", "at most 1024 bytes"),
        ("{}", "needs a path, not a table"),
    ] {
        let error = failure(&sandbox, &format!("\nrequire({argument})"));
        assert!(error.message().contains(cause) && error.line() == Some(2), "{error}");
    }
}

#[test]
fn a_module_runs_once_however_it_is_spelled_and_keeps_its_globals() {
    let sandbox = with_modules(&[("a/b.luau", "own = true counter.n += 1 return {}")]);
    eval(&sandbox, "counter = { n = 0 } assert(require('./a/b') == require('./a/../a/./b'))");
    assert_eq!(sandbox.eval("main.luau", "counter.n, own"), Ok((1, None::<bool>)));
}

#[test]
fn a_failed_module_raises_the_same_error_again() {
    let sandbox = with_modules(&[("bad.luau", "counter.n += 1\nerror({ message = 'broken' })")]);
    eval(
        &sandbox,
        "counter = { n = 0 }\nassert(select(2, pcall(require, './bad')) == select(2, pcall(require, './bad')))",
    );
    let error = failure(&sandbox, "require('./bad')");
    assert_eq!(
        (error.to_string(), stack(&error)),
        ("bad.luau:2: broken".into(), vec!["bad.luau:2".into(), "main.luau:2".into()])
    );
    assert_eq!(sandbox.eval("main.luau", "counter.n"), Ok(1));
}

#[test]
fn a_modules_mistakes_are_reported_in_the_module() {
    let sandbox = with_modules(&[
        ("typo.luau", "\nlocal = 1"),
        ("mute.luau", "local M = {}"),
        ("slow.luau", "task.wait(1)"),
    ]);
    let typo = failure(&sandbox, "require('./typo')");
    assert_eq!((typo.kind(), typo.file(), typo.line()), (ErrorKind::Syntax, Some("typo.luau"), Some(2)));
    assert_eq!(failure(&sandbox, "require('./mute')").to_string(), "mute.luau: a module must return a value");
    assert!(failure(&sandbox, "require('./slow')").to_string().starts_with("slow.luau:1: cannot wait here"));
}

#[test]
fn a_cycle_names_its_chain() {
    let sandbox = with_modules(&[
        ("a.luau", "return require('./b')"),
        ("b.luau", "return require('./c')"),
        ("c.luau", "return require('./b')"),
    ]);
    assert!(failure(&sandbox, "require('./a')").message().ends_with("cycle: b.luau -> c.luau -> b.luau"));
}

#[test]
fn an_endless_chain_of_modules_is_refused() {
    struct Endless;
    impl lanai_sandbox::Resolver for Endless {
        fn read(&self, path: &str, _: usize) -> std::io::Result<Option<Vec<u8>>> {
            Ok(path.ends_with("x.luau").then(|| "return require('@self/x')".into()))
        }
    }
    let sandbox = Sandbox::builder().resolver(Endless).build().unwrap();
    assert!(failure(&sandbox, "require('./x')").message().contains("nest more than"));
}

#[test]
fn a_module_that_met_a_limit_can_be_required_again() {
    let sandbox = with_modules(&[("work.luau", "while spin do end return 1")]);
    assert_eq!(failure(&sandbox, "spin = true require('./work')").kind(), ErrorKind::Limit(Limit::Steps));
    assert_eq!(sandbox.run("main.luau", "spin = false return require('./work')"), Ok(1));
}

#[test]
fn the_host_can_define_a_module() {
    let sandbox = sandbox();
    sandbox.define_module("@host", sandbox.lua().create_table_from([("version", 3)]).unwrap()).unwrap();
    assert_eq!(sandbox.eval("main.luau", "require('@host').version"), Ok(3));
    assert!(sandbox.define_module("./host", 1).is_err());
}

#[test]
fn the_file_resolver_cannot_leave_the_scripts_folder() {
    let root = tempfile::tempdir().unwrap();
    let app = root.path().join("app");
    fs::create_dir_all(app.join("lib")).unwrap();
    fs::write(root.path().join("secret.luau"), "return 'secret'").unwrap();
    fs::write(app.join("lib/inner.luau"), "return 'inner'").unwrap();
    fs::write(
        app.join(".luaurc"),
        serde_json::json!({ "aliases": { "out": "..", "root": root.path() } }).to_string(),
    )
    .unwrap();
    let mut escapes = vec!["../secret", "../absent", "./lib/../../secret", "@out/secret", "@root/secret"];
    #[cfg(windows)]
    escapes.extend(["./lib/C:secret", "./lib/inner.luau:stream"]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../secret.luau", app.join("link.luau")).unwrap();
        std::os::unix::fs::symlink("..", app.join("door")).unwrap();
        escapes.extend(["./link", "./door/secret", "./door/absent"]);
    }

    let script = app.join("main.luau");
    let sandbox = Sandbox::builder().resolver(FileResolver::for_script(&script).unwrap()).build().unwrap();
    let require = |path| sandbox.eval::<String>(script.to_str().unwrap(), format!("require('{path}')"));
    assert_eq!(require("./lib/inner").unwrap(), "inner");
    for path in escapes {
        let error = require(path).unwrap_err();
        assert!(error.message().ends_with("outside the script's folder"), "{path}: {error}");
    }
}

#[test]
fn one_file_is_one_module_however_its_path_is_spelt() {
    let sandbox = with_modules(&[
        ("pack/init.luau", "return {}"),
        ("pack/part.luau", "return require('./init')"),
        ("failing/init.luau", "error({})"),
        ("circle/init.luau", "return require('@self/init')"),
        (".luaurc", r#"{ "aliases": { "here": ".", "Pack": "./pack" } }"#),
    ]);
    for path in [
        "./pack/init",
        "./pack/",
        "./x/../pack",
        ".\\\\pack\\\\init",
        "./pack/part",
        "@here/pack/init",
        "@pack/init",
    ] {
        assert_eq!(
            sandbox.run("main.luau", format!("return require('{path}') == require('./pack')")),
            Ok(true),
            "{path}"
        );
    }
    let thrown =
        "return select(2, pcall(require, './failing')) == select(2, pcall(require, './failing/init'))";
    assert_eq!(sandbox.run("main.luau", thrown), Ok(true));
    assert!(
        failure(&sandbox, "require('./circle')").message().ends_with("circle/init.luau -> circle/init.luau")
    );
}

#[test]
#[cfg(unix)]
fn a_link_leads_to_the_module_that_it_names() {
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join("state.luau"), "return {}").unwrap();
    std::os::unix::fs::symlink("state.luau", root.path().join("alias.luau")).unwrap();
    std::os::unix::fs::symlink(".", root.path().join("again")).unwrap();
    let script = root.path().join("main.luau");
    let sandbox = Sandbox::builder().resolver(FileResolver::for_script(&script).unwrap()).build().unwrap();
    let source =
        "return require('./alias') == require('./state') and require('./again/state') == require('./state')";
    assert_eq!(sandbox.run(script.to_str().unwrap(), source), Ok(true));
}

#[test]
fn a_luaurc_may_start_with_a_byte_order_mark() {
    let config = "\u{feff}{\r\n\"aliases\": { \"lib\": \"./lib\" } }\r\n";
    let sandbox = with_modules(&[("lib/one.luau", "return 1"), (".luaurc", config)]);
    assert_eq!(sandbox.run("main.luau", "return require('@lib/one')"), Ok(1));
}

#[test]
fn a_luaurc_may_have_comments_and_trailing_commas() {
    let require = |config| {
        with_modules(&[("a,]/one.luau", "return 1"), (".luaurc", config)])
            .run("main.luau", "return require('@lib/one')")
    };
    let config = r#"// A "comment", }
        { "globals": ["\\", "\"//",], "aliases": { "lib": ".//a,]", // and another
        }, } //"#;
    assert_eq!(require(config), Ok(1));
    for (config, line) in [("// one\n{ , }", 2), ("{ \"a\": [],\n\n, }", 3), ("{ \"a\\", 1)] {
        let error = require(config).unwrap_err();
        assert!(
            error.message().contains(".luaurc: ") && error.message().contains(&format!("line {line}")),
            "{error}"
        );
    }
}

#[test]
fn a_script_at_the_root_of_a_drive_has_its_modules() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("one.luau"), "return 1").unwrap();
    let root = folder.path().ancestors().last().unwrap();
    let (script, below) = (root.join("main.luau"), folder.path().strip_prefix(root).unwrap());
    let sandbox = Sandbox::builder().resolver(FileResolver::for_script(&script).unwrap()).build().unwrap();
    let source = format!("return require([[./{}/one]])", below.display());
    assert_eq!(sandbox.run(script.to_str().unwrap(), source), Ok(1));
}
