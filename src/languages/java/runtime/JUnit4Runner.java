package gridgrade;

import java.lang.reflect.Modifier;
import java.util.*;
import org.junit.runner.*;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.*;

/** Runs tests through JUnit 4. TestReports says what its arguments are. */
public final class JUnit4Runner {
    private static TestReports reports;

    private static final Map<Description, String> numbered = new LinkedHashMap<>();
    private static final Map<String, Integer> counts = new HashMap<>();

    private static String nameOf(Description test) {
        String method = reports.nameOf(test.getClassName(), test.getMethodName());
        return reports.isWanted(method) ? method : numbered.getOrDefault(test, method);
    }

    /** Gives each of a method's parameters its number. */
    private static void number(Description test) {
        for (Description child : test.getChildren()) number(child);
        if (test.getMethodName() == null) return;
        String method = reports.nameOf(test.getClassName(), test.getMethodName());
        int count = counts.merge(method, 1, Integer::sum);
        numbered.putIfAbsent(test, count > 1 || test.getMethodName().matches("(?s).*[\\[(].*") ? method + "#" + count : method);
    }

    /** A class that only gathers others has no tests of its own. */
    private static boolean holdsTests(Class<?> type) {
        if (Modifier.isAbstract(type.getModifiers())) return false;
        if (junit.framework.TestCase.class.isAssignableFrom(type)) return true;
        for (Class<?> each = type; each != null; each = each.getSuperclass()) {
            for (java.lang.reflect.Method method : each.getDeclaredMethods()) {
                if (method.isAnnotationPresent(org.junit.Test.class)) return true;
            }
        }
        return false;
    }

    private static void list(Class<?> type) {
        Runner runner = Request.aClass(type).getRunner();
        numbered.clear();
        number(runner.getDescription());
        if (type.isAnnotationPresent(org.junit.Ignore.class)) {
            reports.report("found", reports.nameOf(type.getName(), "all"), "all of " + type.getSimpleName());
            reports.report("off", reports.nameOf(type.getName(), "all"), "");
        }
        numbered.forEach((test, name) -> {
            if (test.getMethodName().equals("initializationError")) {
                for (Failure failure : new JUnitCore().run(runner).getFailures()) reports.reportException("", failure.getException());
                return;
            }
            String title = test.getMethodName() + " in " + type.getSimpleName();
            reports.reportFound(name, title, type, test.getMethodName().split("[\\[(]")[0]);
            org.junit.Ignore mark = test.getAnnotation(org.junit.Ignore.class);
            if (mark != null) reports.report("off", name, mark.value());
        });
    }

    public static void main(String[] args) throws Exception {
        reports = new TestReports(args);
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
                    // Parameters may come from the student's code, whose failure that then is.
                    boolean isJUnits = failure.getException().getStackTrace()[0].getClassName().startsWith("org.junit.");
                    if (isJUnits) reports.report("unavailable", "", "JUnit cannot run the tests: " + failure.getMessage());
                    reports.reportException(reports.nameOf(failure.getDescription().getClassName(), null), failure.getException());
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
                return !test.isTest() || reports.isWanted(nameOf(test)) || "initializationError".equals(test.getMethodName());
            }

            @Override
            public String describe() {
                return "the tests that are asked for";
            }
        };
        reports.report("loaded", "", "");
        for (Class<?> type : reports.classes()) {
            if (reports.isListing()) {
                if (holdsTests(type)) list(type);
                continue;
            }
            Runner runner = Request.aClass(type).getRunner();
            number(runner.getDescription());
            core.run(Request.runner(runner).filterWith(wanted));
        }
        reports.report("done", "", "");
    }
}
