package gridgrade;

import java.util.*;
import org.junit.platform.engine.*;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.*;
import org.junit.platform.launcher.*;
import org.junit.platform.launcher.core.*;

/** Runs tests through JUnit 5. TestReports says what its arguments are. */
public final class JUnit5Runner {
    private static TestReports reports;
    private static TestPlan plan;

    /** Which of its method's parameters or dynamic tests it is, such as 2 or 1-3. Empty for a method or a class. */
    private static String numberOf(TestIdentifier test) {
        List<String> numbers = new ArrayList<>();
        for (UniqueId.Segment part : UniqueId.parse(test.getUniqueId()).getSegments()) {
            if (part.getType().matches("test-template-invocation|dynamic-.*")) numbers.add(part.getValue().substring(1));
        }
        return String.join("-", numbers);
    }

    private static String nameOf(TestSource source) {
        if (source instanceof ClassSource) return reports.nameOf(((ClassSource) source).getClassName(), null);
        if (!(source instanceof MethodSource)) return "";
        return reports.nameOf(((MethodSource) source).getClassName(), ((MethodSource) source).getMethodName());
    }

    private static String nameOf(TestIdentifier test) {
        TestIdentifier method = test;
        while (!numberOf(method).isEmpty()) method = plan.getParent(method).get();
        String name = nameOf(method.getSource().orElse(null));
        return method == test || reports.isWanted(name) ? name : name + "#" + numberOf(test);
    }

    private static List<TestIdentifier> methodsIn(Collection<TestIdentifier> tests) {
        List<TestIdentifier> methods = new ArrayList<>();
        for (TestIdentifier test : tests) {
            if (test.getSource().orElse(null) instanceof MethodSource) methods.add(test);
            else methods.addAll(methodsIn(plan.getChildren(test)));
        }
        return methods;
    }

    private static LauncherDiscoveryRequest requestFor(List<DiscoverySelector> selectors) {
        return LauncherDiscoveryRequestBuilder.request()
            .selectors(selectors)
            // Reports come one test at a time, whatever a file in the submission asks for.
            .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
            // An extension that the submission registers could swallow every failure.
            .configurationParameter("junit.jupiter.extensions.autodetection.enabled", "false")
            .build();
    }

    /** A method as a whole, or those of its parameters that are asked for. */
    private static List<DiscoverySelector> selectorsOf(TestIdentifier method) {
        UniqueId id = UniqueId.parse(method.getUniqueId());
        if (reports.isWanted(nameOf(method))) return List.of(DiscoverySelectors.selectUniqueId(id));
        boolean isFactory = id.getLastSegment().getType().equals("test-factory");
        List<DiscoverySelector> selectors = new ArrayList<>();
        for (String number : reports.parametersOf(nameOf(method))) {
            UniqueId each = id;
            String[] steps = number.split("-");
            for (int at = 0; at < steps.length; at++) {
                String kind = !isFactory ? "test-template-invocation" : at + 1 < steps.length ? "dynamic-container" : "dynamic-test";
                each = each.append(kind, "#" + steps[at]);
            }
            selectors.add(DiscoverySelectors.selectUniqueId(each));
        }
        return selectors;
    }

    /** Only a run shows a method's parameters. One whose parameters cannot all be made is listed as a whole. */
    private static final class Lister implements TestExecutionListener {
        private final Map<TestIdentifier, String> skipped = new HashMap<>();
        private final Set<TestIdentifier> failed = new HashSet<>();

        @Override
        public void testPlanExecutionStarted(TestPlan started) {
            plan = started;
        }

        @Override
        public void executionSkipped(TestIdentifier test, String reason) {
            skipped.put(test, reason);
            for (TestIdentifier each : plan.getDescendants(test)) skipped.put(each, reason);
        }

        @Override
        public void executionFinished(TestIdentifier test, TestExecutionResult result) {
            if (test.isContainer() && result.getThrowable().isPresent()) failed.add(test);
        }

        void list(TestIdentifier method) {
            MethodSource source = (MethodSource) method.getSource().get();
            Class<?> type = source.getJavaClass();
            boolean isNamed = !method.getDisplayName().startsWith(source.getMethodName() + "(");
            String title = isNamed ? method.getDisplayName() : source.getMethodName() + " in " + type.getSimpleName();
            List<TestIdentifier> parts = new ArrayList<>(plan.getDescendants(method));
            boolean isWhole = parts.isEmpty() || failed.contains(method) || !Collections.disjoint(parts, failed);
            for (TestIdentifier test : isWhole ? List.of(method) : parts) {
                if (test != method && !test.isTest()) continue;
                String name = nameOf(test);
                reports.reportFound(name, test == method ? title : title + ": " + test.getDisplayName(), type, source.getMethodName());
                for (TestTag tag : method.getTags()) if (tag.getName().equalsIgnoreCase("hidden")) reports.report("visibility", name, "hidden");
                if (skipped.containsKey(test)) reports.report("off", name, skipped.get(test));
                else if (!test.isTest()) reports.report("whole", name, "");
            }
        }
    }

    private static final class Reporter implements TestExecutionListener {
        @Override
        public void testPlanExecutionStarted(TestPlan started) {
            plan = started;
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
    }

    public static void main(String[] args) throws Exception {
        reports = new TestReports(args);
        List<DiscoverySelector> selectors = new ArrayList<>();
        for (Class<?> type : reports.classes()) selectors.add(DiscoverySelectors.selectClass(type));
        org.junit.platform.launcher.Launcher launcher;
        try {
            launcher = LauncherFactory.create();
        } catch (RuntimeException | LinkageError incomplete) {
            reports.reportBroken();
            return;
        }
        if (reports.isListing()) {
            Lister lister = new Lister();
            launcher.execute(requestFor(selectors), lister);
            methodsIn(plan.getRoots()).forEach(lister::list);
        } else {
            plan = launcher.discover(requestFor(selectors));
            selectors.clear();
            for (TestIdentifier method : methodsIn(plan.getRoots())) selectors.addAll(selectorsOf(method));
            launcher.execute(requestFor(selectors), new Reporter());
        }
        reports.report("done", "", "");
    }
}
