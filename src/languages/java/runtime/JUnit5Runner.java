package gridgrade;

import org.junit.platform.engine.*;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.*;
import org.junit.platform.launcher.*;
import org.junit.platform.launcher.core.*;

/** Runs tests through JUnit 5. Its argument is their package. */
public final class JUnit5Runner {
    private static TestReports reports;

    private static String nameOf(TestSource source) {
        if (source instanceof ClassSource) return reports.nameOf(((ClassSource) source).getClassName(), null);
        if (!(source instanceof MethodSource)) return "";
        return reports.nameOf(((MethodSource) source).getClassName(), ((MethodSource) source).getMethodName());
    }

    private static String nameOf(TestIdentifier test) {
        return nameOf(test.getSource().orElse(null));
    }

    public static void main(String[] args) throws Exception {
        reports = new TestReports(args[0]);
        PostDiscoveryFilter wanted = test -> {
            TestSource source = test.getSource().orElse(null);
            return FilterResult.includedIf(!(source instanceof MethodSource) || reports.isWanted(nameOf(source)));
        };
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request().filters(wanted);
        // Reports come one test at a time, whatever a file in the submission asks for.
        request.configurationParameter("junit.jupiter.execution.parallel.enabled", "false");
        // An extension that the submission registers could swallow every failure.
        request.configurationParameter("junit.jupiter.extensions.autodetection.enabled", "false");
        for (Class<?> type : reports.classes()) request.selectors(DiscoverySelectors.selectClass(type));
        org.junit.platform.launcher.Launcher launcher;
        try {
            launcher = LauncherFactory.create();
        } catch (RuntimeException | LinkageError incomplete) {
            reports.reportBroken();
            return;
        }
        launcher.execute(request.build(), new TestExecutionListener() {
            @Override
            public void testPlanExecutionStarted(TestPlan plan) {
                reports.report("loaded", "", "");
            }

            @Override
            public void executionStarted(TestIdentifier test) {
                if (reports.isWanted(nameOf(test))) reports.report("start", nameOf(test), "");
            }

            @Override
            public void executionSkipped(TestIdentifier test, String reason) {
                reports.report("off", nameOf(test), reason);
            }

            @Override
            public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                result.getThrowable().ifPresent(error -> {
                    if (result.getStatus() == TestExecutionResult.Status.FAILED) reports.reportException(nameOf(test), error);
                    else reports.report("skip", nameOf(test), error.getMessage());
                });
                if (reports.isWanted(nameOf(test))) reports.report("end", nameOf(test), "");
            }
        });
        reports.report("done", "", "");
    }
}
