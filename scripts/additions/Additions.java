import com.sun.source.util.JavacTask;
import java.util.*;
import javax.lang.model.element.*;
import javax.lang.model.util.Elements;
import javax.tools.ToolProvider;

/**
 * Prints what each version of Java added to its library, as src/languages/java/additions.json holds it. A new overload
 * is listed with its number of parameters. Usage: java Additions.java, with the newest JDK.
 */
public class Additions {
    static final String PACKAGES = "java.lang java.io java.math java.nio.file java.text java.time java.util java.util.function "
        + "java.util.random java.util.regex java.util.stream java.util.concurrent";

    /** A preview needs a flag. The first previews were marked as deprecated instead. */
    static boolean isOffered(Element element) {
        return element.getModifiers().contains(Modifier.PUBLIC) && !element.getAnnotationMirrors().toString().matches(".*(Preview|forRemoval).*");
    }

    static Map<String, Set<String>> namesIn(int release) {
        List<String> flags = List.of("--release", "" + release);
        Elements elements = ((JavacTask) ToolProvider.getSystemJavaCompiler().getTask(null, null, null, flags, null, null)).getElements();
        elements.getTypeElement("java.lang.Object");
        Map<String, Set<String>> names = new TreeMap<>(Map.of("", new TreeSet<>()));
        for (String name : PACKAGES.split(" ")) {
            PackageElement found = elements.getPackageElement(name);
            for (Element type : found == null ? List.<Element>of() : found.getEnclosedElements()) {
                if (!isOffered(type)) continue;
                names.get("").add(type.getSimpleName().toString());
                Set<String> members = names.computeIfAbsent(type.getSimpleName().toString(), key -> new TreeSet<>());
                for (Element member : elements.getAllMembers((TypeElement) type)) {
                    if (!isOffered(member) || member.getKind() == ElementKind.CONSTRUCTOR) continue;
                    members.add(member.getSimpleName().toString());
                    if (member instanceof ExecutableElement method) members.add(member.getSimpleName() + "/" + method.getParameters().size());
                }
            }
        }
        return names;
    }

    public static void main(String[] args) {
        // Going backwards leaves out what was previewed and then withdrawn.
        int newest = Runtime.version().feature();
        Map<String, Set<String>> left = namesIn(newest);
        Deque<String> versions = new ArrayDeque<>();
        for (int release = newest; release > 11; release--) {
            Map<String, Set<String>> before = namesIn(release - 1);
            List<String> lines = new ArrayList<>();
            left.keySet().retainAll(before.keySet());
            left.forEach((owner, members) -> {
                Set<String> added = new TreeSet<>(members);
                added.removeAll(before.get(owner));
                members.removeAll(added);
                added.removeIf(member -> member.contains("/") && !before.get(owner).contains(member.split("/")[0]));
                if (!added.isEmpty()) lines.add("    \"" + owner + "\": \"" + String.join(" ", added) + "\"");
            });
            if (!lines.isEmpty()) versions.push("  \"" + release + "\": {\n" + String.join(",\n", lines) + "\n  }");
        }
        System.out.println("{\n" + String.join(",\n", versions) + "\n}");
    }
}
