// Runs tests through GoogleTest. A file of tests may have a main of its own, so all is set up before that.
#include <gtest/gtest.h>

#include "reports.hpp"

using gridgrade::reports;

namespace {

std::string nameOf(const testing::TestInfo &test) { return std::string(test.test_suite_name()) + "." + test.name(); }

/** A value that GoogleTest cannot print is shown as its bytes. */
std::string parameterOf(const testing::TestInfo &test) {
    std::string value = test.value_param() ? test.value_param() : "";
    return value.find("-byte object") == std::string::npos && value.find("0x") == std::string::npos ? value : "";
}

class Listener : public testing::EmptyTestEventListener {
    void OnTestProgramStart(const testing::UnitTest &all) override {
        if (!reports().isListing()) return reports().report("loaded");
        for (int at = 0; at < all.total_test_suite_count(); at++) {
            const testing::TestSuite &suite = *all.GetTestSuite(at);
            for (int index = 0; index < suite.total_test_count(); index++) {
                const testing::TestInfo &test = *suite.GetTestInfo(index);
                std::string value = parameterOf(test), title = nameOf(test) + (value.empty() ? "" : " with " + value);
                // This one stands for a parametrised test that has no parameters.
                bool isSkipped = !test.should_run() || std::string(suite.name()) == "GoogleTestVerification";
                reports().found(nameOf(test), title, test.file(), test.line(), isSkipped);
            }
        }
        reports().report("done");
    }

    void OnTestStart(const testing::TestInfo &test) override { reports().report("start", nameOf(test)); }

    void OnTestEnd(const testing::TestInfo &test) override {
        for (int at = 0; at < test.result()->total_part_count(); at++) {
            const testing::TestPartResult &part = test.result()->GetTestPartResult(at);
            if (part.passed()) continue;
            reports().report(part.failed() ? "fail" : "skip", nameOf(test), part.summary());
            break;
        }
        reports().report("end", nameOf(test));
    }

    void OnTestProgramEnd(const testing::UnitTest &) override { reports().report("done"); }
};

/** GoogleTest reads this variable as its own globals are made. */
__attribute__((constructor(2000))) void chooseTests() {
    static std::ios_base::Init streams;
    std::string filter = "GTEST_FILTER=";
    for (const std::string &name : reports().wanted) filter += (name == "?" ? "*" : name) + ":";
    putenv(strdup(filter.c_str()));
}

const bool listens = [] {
    testing::TestEventListeners &listeners = testing::UnitTest::GetInstance()->listeners();
    delete listeners.Release(listeners.default_result_printer());
    listeners.Append(new Listener);
    return true;
}();

}

__attribute__((weak)) int main(int count, char **arguments) {
    testing::InitGoogleTest(&count, arguments);
    return RUN_ALL_TESTS();
}
