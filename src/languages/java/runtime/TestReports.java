package gridgrade;

import java.io.*;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** Reports on unit tests as ../../README.md describes. */
public final class TestReports {
    private final BufferedReader keyboard = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    private final OutputStream screen = new FileOutputStream(FileDescriptor.out);
    private final String secret;
    private final String prefix;
    private final List<String> wanted;

    private final List<String> ownClasses;

    /** The arguments are the tests' package, and then the classes of their file. */
    public TestReports(String[] args) throws IOException {
        String testPackage = args[0];
        ownClasses = List.of(args).subList(1, args.length);
        List<String> words = List.of(keyboard.readLine().split(" "));
        secret = words.get(0);
        wanted = words.subList(1, words.size());
        prefix = testPackage.isEmpty() ? "" : testPackage + ".";
        System.setIn(InputStream.nullInputStream());
    }

    /** The classes of the tests that are asked for. None of their code runs yet. */
    public List<Class<?>> classes() throws ClassNotFoundException {
        Set<Class<?>> classes = new LinkedHashSet<>();
        for (String each : isListing() ? ownClasses : wanted) {
            String name = isListing() ? each : prefix + each.substring(0, each.lastIndexOf('.'));
            classes.add(Class.forName(name, false, ClassLoader.getSystemClassLoader()));
        }
        return new ArrayList<>(classes);
    }

    /** With no method, it is the name of the class as a whole. */
    public String nameOf(String className, String method) {
        String type = className.substring(className.lastIndexOf('.') + 1);
        return method == null ? type : type + "." + method.split("[\\[(]")[0].replaceAll("[\\s.#]", "_");
    }

    public boolean isListing() {
        return wanted.equals(List.of("?"));
    }

    public boolean isWanted(String name) {
        return wanted.contains(name);
    }

    /** The numbers of a method's parameters that are asked for one by one. */
    public List<String> parametersOf(String method) {
        List<String> numbers = new ArrayList<>();
        for (String name : wanted) if (name.startsWith(method + "#")) numbers.add(name.substring(method.length() + 1));
        return numbers;
    }

    /** Lists a test, with what any annotation called GradedTest says of it. Several libraries have one. */
    public void reportFound(String name, String title, Class<?> type, String methodName) {
        Method method = methodIn(type, methodName);
        Map<String, String> graded = new HashMap<>();
        for (Annotation each : method == null ? new Annotation[0] : method.getAnnotations()) {
            if (!each.annotationType().getSimpleName().equals("GradedTest")) continue;
            for (Method element : each.annotationType().getDeclaredMethods()) {
                try {
                    element.setAccessible(true);
                    graded.put(element.getName(), String.valueOf(element.invoke(each)));
                } catch (ReflectiveOperationException unreadable) {
                    report("unavailable", "", "@GradedTest cannot be read: " + unreadable);
                }
            }
        }
        String given = graded.getOrDefault("name", "");
        report("found", name, given.isEmpty() || given.startsWith("Unnamed") || name.contains("#") ? title : given);
        for (String key : List.of("max_score", "maxScore", "points")) if (graded.containsKey(key)) report("points", name, graded.get(key));
        if (graded.containsKey("visibility")) report("visibility", name, graded.get("visibility"));
        if (method == null) return;
        String owner = method.getDeclaringClass().getName();
        report("place", name, owner.split("\\$")[0].replace('.', '/') + ".java\n" + owner.replaceAll(".*[.$]", "") + "." + methodName);
    }

    private static Method methodIn(Class<?> type, String name) {
        if (type == null) return null;
        Method found = null;
        // Another method of the same name may be the one that gives the parameters.
        for (Method each : type.getDeclaredMethods()) {
            if (each.getName().equals(name) && (found == null || each.getAnnotations().length > 0)) found = each;
        }
        if (found == null) found = methodIn(type.getSuperclass(), name);
        for (Class<?> each : type.getInterfaces()) if (found == null) found = methodIn(each, name);
        return found;
    }

    public synchronized void report(String kind, String name, String text) {
        String objection = kind.equals("start") || kind.equals("end") ? Equality.takeObjection() : null;
        if (objection != null && kind.equals("end")) report("fail", name, objection);
        String encoded = Base64.getEncoder().encodeToString(String.valueOf(text).getBytes(StandardCharsets.UTF_8));
        try {
            screen.write(String.join(" ", "\n" + secret, kind, name, encoded + "\n").getBytes(StandardCharsets.UTF_8));
            keyboard.readLine();
        } catch (IOException graderIsGone) {
            Runtime.getRuntime().halt(1);
        }
    }

    public void reportBroken() {
        report("unavailable", "", "JUnit lacks one of its own jars here. Name them all under libraries in assignment.yaml: "
            + "junit and hamcrest for JUnit 4, or the standalone console jar for JUnit 5.");
    }

    public void reportException(String name, Throwable error) {
        boolean isUnlinked = error instanceof NoClassDefFoundError;
        if (isUnlinked && String.valueOf(error.getMessage()).matches("org/(junit|hamcrest|opentest4j)/[\\w/$]+")) {
            reportBroken();
        }
        StringWriter text = new StringWriter();
        if (error instanceof AssertionError) {
            text.write(error.getMessage() == null ? "An assertion failed." : error.getMessage());
        } else {
            text.write("Exception in thread \"main\" ");
            error.printStackTrace(new PrintWriter(text));
        }
        String kept = text.toString().substring(0, Math.min(4000, text.getBuffer().length()));
        report(error instanceof AssertionError ? "fail" : "error", name, kept);
    }
}
