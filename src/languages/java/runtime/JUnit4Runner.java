package gridgrade;

import org.junit.runner.*;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.*;

/** Runs tests through JUnit 4. Its argument is their package. */
public final class JUnit4Runner {
    private static TestReports reports;

    private static String nameOf(Description test) {
        return reports.nameOf(test.getClassName(), test.getMethodName());
    }

    public static void main(String[] args) throws Exception {
        reports = new TestReports(args[0]);
        try {
            Class.forName("org.hamcrest.SelfDescribing");
        } catch (ClassNotFoundException | LinkageError missing) {
            reports.reportBroken();
        }
        JUnitCore core = new JUnitCore();
        core.addListener(new RunListener() {
            @Override
            public void testStarted(Description test) {
                reports.report("start", nameOf(test), "");
            }

            @Override
            public void testFinished(Description test) {
                reports.report("end", nameOf(test), "");
            }

            @Override
            public void testFailure(Failure failure) {
                if ("initializationError".equals(failure.getDescription().getMethodName())) {
                    reports.report("unavailable", "", "JUnit cannot run the tests: " + failure.getMessage());
                }
                reports.reportException(nameOf(failure.getDescription()), failure.getException());
            }

            @Override
            public void testAssumptionFailure(Failure failure) {
                reports.report("skip", nameOf(failure.getDescription()), failure.getMessage());
            }
        });
        Filter wanted = new Filter() {
            @Override
            public boolean shouldRun(Description test) {
                return !test.isTest() || reports.isWanted(nameOf(test));
            }

            @Override
            public String describe() {
                return "the tests that are asked for";
            }
        };
        reports.report("loaded", "", "");
        for (Class<?> type : reports.classes()) core.run(Request.aClass(type).filterWith(wanted));
        reports.report("done", "", "");
    }
}
