// Runs tests through Catch2, version 2 or 3. FRAMEWORK_HEADER is the header that the tests use.
#define CATCH_CONFIG_RUNNER
#define CATCH_AMALGAMATED_CUSTOM_MAIN
// The launcher says where a crash happened.
#define CATCH_CONFIG_NO_POSIX_SIGNALS
#include FRAMEWORK_HEADER

#include "reports.hpp"

using gridgrade::reports;

namespace {

#if CATCH_VERSION_MAJOR >= 3
using Base = Catch::EventListenerBase;
using Heard = void;
const Catch::TestCaseInfo &infoOf(const Catch::TestCaseHandle &test) { return test.getTestCaseInfo(); }
#else
using Base = Catch::TestEventListenerBase;
using Heard = bool;
const Catch::TestCaseInfo &infoOf(const Catch::TestCaseInfo &test) { return test; }
#endif

std::vector<std::string> names;

struct Listener : Base {
    using Base::Base;
    size_t started = 0;
    std::string name, failure;
    bool hasCrashed = false;

    void testCaseStarting(const Catch::TestCaseInfo &) override {
        failure = "";
        reports().report("start", name = names[started++]);
    }

    Heard assertionEnded(const Catch::AssertionStats &stats) override {
        const Catch::AssertionResult &result = stats.assertionResult;
        hasCrashed |= result.getResultType() == Catch::ResultWas::FatalErrorCondition;
        if (result.isOk() || !failure.empty()) return Heard(true);
        failure = result.getExpressionInMacro();
        if (result.hasExpandedExpression()) failure += "\nwith the values: " + result.getExpandedExpression();
        if (result.getResultType() == Catch::ResultWas::ThrewException) failure += "\nAn exception was thrown:";
        for (const Catch::MessageInfo &info : stats.infoMessages) failure += "\n" + info.message;
        return Heard(true);
    }

    void testCaseEnded(const Catch::TestCaseStats &stats) override {
        if (hasCrashed) return;
        const Catch::Counts &counts = stats.totals.testCases;
        if (counts.failed) reports().report("fail", name, failure.empty() ? "It was expected to fail." : failure);
        else if (!counts.passed && !counts.failedButOk) reports().report("skip", name);
        reports().report("end", name);
    }
};

}

CATCH_REGISTER_LISTENER(Listener)

int main() {
    Catch::Session session;
#if CATCH_VERSION_MAJOR >= 3
    session.configData().defaultOutputFilename = "/dev/null";
    session.configData().runOrder = Catch::TestRunOrder::Declared;
    session.configData().rngSeed = 1;
#else
    session.configData().outputFilename = "/dev/null";
#endif
    // Catch2 runs what this list holds. Its own filters cannot spell every name.
    const auto &all = Catch::getAllTestCasesSorted(session.config());
    typename std::decay<decltype(all)>::type chosen;
    for (const auto &test : all) {
        const Catch::TestCaseInfo &info = infoOf(test);
        std::string name = reports().nameFor(info.lineInfo.file, info.name);
        if (reports().isListing()) {
            reports().found(name, info.name, info.lineInfo.file, info.lineInfo.line, info.isHidden());
            reports().report("tags", name, info.tagsAsString());
        }
        if (!reports().wanted.count(name)) continue;
        chosen.push_back(test);
        names.push_back(name);
    }
    reports().report("loaded");
    if (!chosen.empty()) {
        const_cast<decltype(chosen) &>(all).swap(chosen);
        session.run();
    }
    reports().report("done");
}
