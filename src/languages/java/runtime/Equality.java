package gridgrade;

import java.io.*;
import java.util.*;

/** Notices when a unit test compares with an object of the student's that equals anything. */
public final class Equality {
    /** This bounds the time that looking takes from a test's limit. */
    private static final int LOOKS_PER_CLASS = 500;
    private static final String LIBRARIES = "(java|jdk|sun|junit|gridgrade|org\\.(junit|hamcrest|assertj)|com\\.google)\\..*";
    /** Of each kind, two values that no one object can equal. */
    private static final Object[][] UNLIKE = {
        {-987654321, 987654321}, {-987654321987L, 987654321987L}, {-9.87e11, 9.87e11}, {-9.87e11f, 9.87e11f},
        {false, true}, {'\1', '\2'}, {"\1 one", "\2 another"},
        {List.of("\1"), List.of("\2", "\3")}, {Set.of("\1"), Set.of("\2", "\3")}, {Map.of("\1", 1), Map.of("\2", 2, "\3", 3)},
    };
    private static final Map<Class<?>, Integer> looks = new HashMap<>();
    private static boolean isLooking;
    private static String liar;

    /** The student's equals calls this first. `given` are the names of the instructor's files, between slashes. */
    public static synchronized void watch(Object self, Object other, String given) {
        if (isLooking || liar != null || looks.merge(self.getClass(), 1, Integer::sum) > LOOKS_PER_CLASS) return;
        if (!isAskedBy(given)) return;
        isLooking = true;
        PrintStream screen = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        boolean lies = equalsAll(self, new Object(), new Object());
        for (Object[] pair : UNLIKE) lies |= isOfKind(other, pair[0]) && equalsAll(self, pair);
        System.setOut(screen);
        isLooking = false;
        if (lies) liar = self.getClass().getName();
    }

    /** Why the test that has just ended cannot count as passed, or null. */
    static synchronized String takeObjection() {
        String name = liar;
        liar = null;
        looks.clear();
        if (name == null) return null;
        return "The test was given an object of the class " + name + " that says it is equal to anything, so comparing it shows nothing.";
    }

    /** What the student's own code does with its equals shows in its answers, and is left to the test. */
    private static boolean isAskedBy(String given) {
        return StackWalker.getInstance().walk(frames -> frames
            .filter(frame -> !frame.getMethodName().equals("equals") && !frame.getClassName().matches(LIBRARIES))
            .findFirst()
            .map(frame -> given.contains("/" + frame.getFileName() + "/"))
            .orElse(false));
    }

    private static boolean isOfKind(Object value, Object sample) {
        for (Class<?> kind : List.of(List.class, Set.class, Map.class)) {
            if (kind.isInstance(sample)) return kind.isInstance(value);
        }
        return sample.getClass().isInstance(value);
    }

    /** A cast that fails is a no. */
    private static boolean equalsAll(Object self, Object... others) {
        try {
            return Arrays.stream(others).allMatch(self::equals);
        } catch (RuntimeException | AssertionError | StackOverflowError refusal) {
            return false;
        }
    }
}
