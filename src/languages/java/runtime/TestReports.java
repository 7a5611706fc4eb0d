package gridgrade;

import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** Reports on unit tests as ../../README.md describes. */
public final class TestReports {
    private final BufferedReader keyboard = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    private final OutputStream screen = new FileOutputStream(FileDescriptor.out);
    private final String secret;
    private final String prefix;
    private final List<String> wanted;

    public TestReports(String testPackage) throws IOException {
        List<String> words = List.of(keyboard.readLine().split(" "));
        secret = words.get(0);
        wanted = words.subList(1, words.size());
        prefix = testPackage.isEmpty() ? "" : testPackage + ".";
        System.setIn(InputStream.nullInputStream());
    }

    /** The classes of the tests that are asked for. None of their code runs yet. */
    public List<Class<?>> classes() throws ClassNotFoundException {
        Set<Class<?>> classes = new LinkedHashSet<>();
        for (String test : wanted) {
            classes.add(Class.forName(prefix + test.substring(0, test.lastIndexOf('.')), false, ClassLoader.getSystemClassLoader()));
        }
        return new ArrayList<>(classes);
    }

    /** With no method, it is the name of the class as a whole. */
    public String nameOf(String className, String method) {
        String type = className.substring(className.lastIndexOf('.') + 1);
        return method == null ? type : type + "." + method.split("\\[")[0];
    }

    public boolean isWanted(String name) {
        return wanted.contains(name);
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
