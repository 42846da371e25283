// Type checks the modules that `lanai check` sends. It opens no file, so that what a `require` names
// is decided in one place: the sandbox's resolver.
//
// Input and output are records of fields, and each field ends with a NUL.
//   in:  "definitions" name source | "module" name mode source | "require" from request to
//   out: severity name line message

#include <cstring>
#include <iostream>
#include <map>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include "Luau/BuiltinDefinitions.h"
#include "Luau/ExperimentalFlags.h"
#include "Luau/Frontend.h"

namespace {

using Luau::ModuleName;

// A type function is a program, and may not end.
constexpr double SECONDS_PER_MODULE = 60;

struct Project : Luau::FileResolver, Luau::ConfigResolver {
    struct Module {
        Luau::Config config;
        std::string source;
    };

    std::map<ModuleName, Module> modules;
    std::map<std::pair<ModuleName, std::string>, ModuleName> targets;

    std::optional<Luau::SourceCode> readSource(const ModuleName& name) override {
        auto module = modules.find(name);
        if (module == modules.end()) return std::nullopt;
        return Luau::SourceCode{module->second.source, Luau::SourceCode::Module};
    }

    std::optional<Luau::ModuleInfo> resolveModule(
        const Luau::ModuleInfo* from, Luau::AstExpr* argument, const Luau::TypeCheckLimits&
    ) override {
        auto request = argument->as<Luau::AstExprConstantString>();
        if (!from || !request) return std::nullopt;
        auto target = targets.find({from->name, std::string(request->value.data, request->value.size)});
        if (target == targets.end()) return std::nullopt;
        return Luau::ModuleInfo{target->second};
    }

    const Luau::Config& getConfig(const ModuleName& name, const Luau::TypeCheckLimits&) const override {
        static const Luau::Config unknown;
        auto module = modules.find(name);
        return module == modules.end() ? unknown : module->second.config;
    }
};

std::string field() {
    std::string text;
    std::getline(std::cin, text, '\0');
    return text;
}

void report(const char* severity, const ModuleName& name, const Luau::Location& at, const std::string& message) {
    std::cout << severity << '\0' << name << '\0' << at.begin.line + 1 << '\0';
    // A message may quote a string that has a NUL in it.
    std::cout << message.c_str() << '\0';
}

// As Luau's own tools and luau-lsp do.
void enableStableFlags() {
    for (auto flag = Luau::FValue<bool>::list; flag; flag = flag->next)
        if (std::strncmp(flag->name, "Luau", 4) == 0 && !Luau::isAnalysisFlagExperimental(flag->name))
            flag->value = true;
}

void define(Luau::Frontend& frontend, const std::string& name, const std::string& source) {
    auto result = frontend.loadDefinitionFile(frontend.globals, frontend.globals.globalScope, source, name, false);
    for (auto& error : result.parseResult.errors) report("error", name, error.getLocation(), error.getMessage());
    if (!result.module) return;
    for (auto& error : result.module->errors) report("error", name, error.location, Luau::toString(error));
}

void check(Luau::Frontend& frontend, const ModuleName& name) {
    frontend.check(name);
    auto result = frontend.getCheckResult(name, false);
    if (!result) return;
    if (!result->timeoutHits.empty()) report("error", name, {}, "checking its types takes too long");
    for (auto& error : result->errors) {
        // `lanai check` has reported these already, in the words that a run would use.
        if (!Luau::get<Luau::UnknownRequire>(error)) report("error", name, error.location, Luau::toString(error));
    }
    for (auto& lint : result->lintResult.errors) report("error", name, lint.location, lint.text);
    for (auto& lint : result->lintResult.warnings) report("warning", name, lint.location, lint.text);
}

} // namespace

int main(int arguments, char**) try {
    if (arguments > 1) throw std::runtime_error("this program takes no arguments: `lanai check` runs it");
#ifdef _WIN32
    // As text, input would end at a Ctrl+Z, and each line of a message would gain a carriage return.
    for (int stream : {0, 1}) _setmode(stream, _O_BINARY);
#endif
    enableStableFlags();
    Project project;
    Luau::FrontendOptions options;
    options.runLintChecks = true;
    options.moduleTimeLimitSec = SECONDS_PER_MODULE;
    Luau::Frontend frontend(Luau::SolverMode::New, &project, &project, options);
    Luau::registerBuiltinGlobals(frontend, frontend.globals);

    for (std::string kind = field(); !kind.empty(); kind = field()) {
        std::string name = field(), second = field();
        if (kind == "definitions") {
            define(frontend, name, second);
        } else if (kind == "module") {
            auto& module = project.modules[name];
            if (auto error = Luau::parseModeString(module.config.mode, second)) report("error", name, {}, *error);
            module.source = field();
        } else if (kind == "require") {
            project.targets[{name, second}] = field();
        } else {
            throw std::runtime_error("unknown record: install the lanai-typecheck of this version of lanai");
        }
    }
    for (auto& [name, module] : project.modules) check(frontend, name);
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
