package gridgrade;

import java.io.*;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** Carries out the calls of one test on a student's classes. src/languages/README.md has the form of both. */
public final class Calls {
    private final PrintStream out = System.out;
    private final List<Class<?>> classes = new ArrayList<>();
    private final Map<String, Object> variables = new HashMap<>();

    /** A function that is not there, or whose parameters do not take the arguments. */
    private static final class Refusal extends Exception {
        final String letter;

        Refusal(String letter, String name) {
            super(name);
            this.letter = letter;
        }
    }

    /** `names` are the classes in which functions are looked for, the likeliest first. */
    public static void run(ClassLoader loader, String names) throws Throwable {
        Calls calls = new Calls();
        String order = new String(System.in.readAllBytes(), StandardCharsets.US_ASCII);
        for (String name : names.split(",")) if (!name.isEmpty()) calls.classes.add(Class.forName(name, false, loader));
        calls.runAll((Object[]) Values.read(Arrays.asList(order.trim().split(" ")).iterator()));
    }

    private void runAll(Object[] statements) throws Throwable {
        reply("b");
        for (int at = 1; at < statements.length; at++) {
            try {
                reply("r", valueOf(statements[at]));
            } catch (Refusal refusal) {
                reply(refusal.letter, refusal.getMessage());
                return;
            } catch (Throwable thrown) {
                Throwable error = Launcher.causeOf(thrown);
                if (Launcher.isOver()) return;
                if (error instanceof OutOfMemoryError) throw error;
                List<String> types = new ArrayList<>();
                for (Class<?> type = error.getClass(); type != Object.class; type = type.getSuperclass()) types.add(type.getSimpleName());
                StringWriter trace = new StringWriter().append("Exception in thread \"main\" ");
                error.printStackTrace(new PrintWriter(trace));
                String head = trace.toString().substring(0, Math.min(4000, trace.toString().length()));
                reply("x", types, Objects.toString(error.getMessage(), ""), head);
            }
        }
    }

    private void reply(String letter, Object... values) throws Exception {
        StringBuilder line = new StringBuilder("\1GG ").append(letter);
        for (Object value : values) Values.write(value, line, 0);
        out.print(line.append('\n'));
        out.flush();
    }

    private Object valueOf(Object node) throws Exception {
        if (!(node instanceof Object[])) return node;
        Object[] nodes = (Object[]) node;
        char letter = (Character) nodes[0];
        List<Object> values = new ArrayList<>();
        for (int at = 1; at < nodes.length; at++) values.add(valueOf(nodes[at]));
        if (letter == 'l' || letter == 'u') return values;
        if (letter == 'e') return new LinkedHashSet<>(values);
        if (letter == 'm') {
            Map<Object, Object> map = new LinkedHashMap<>();
            for (Object pair : values) map.put(((List<?>) pair).get(0), ((List<?>) pair).get(1));
            return map;
        }
        String name = (String) values.remove(0);
        if (letter == 'v') return variables.get(name);
        if (letter == '=') {
            variables.put(name, values.get(0));
            return null;
        }
        if (letter == 'c') return call(name, functionsCalled(name), null, nodes, values);
        Object target = values.remove(0);
        List<Executable> methods = new ArrayList<>();
        for (Class<?> type = target.getClass(); type != null; type = type.getSuperclass()) addMethods(type, name, methods);
        for (Class<?> type = target.getClass(); type != null && methods.isEmpty(); type = type.getSuperclass()) {
            addMethods(type, "get_".concat(name), methods);
            for (Field field : letter == 'a' && methods.isEmpty() ? type.getDeclaredFields() : new Field[0]) {
                if (plain(field.getName()).equals(plain(name)) && field.trySetAccessible()) return field.get(target);
            }
        }
        return call(name, methods, target, nodes, values);
    }

    private static String plain(String name) {
        return name.isEmpty() ? name : name.substring(0, 1).concat(name.substring(1).replace("_", "").toLowerCase(Locale.ROOT));
    }

    private static void addMethods(Class<?> type, String name, List<Executable> found) {
        for (Method method : type.getDeclaredMethods()) {
            if (!method.isSynthetic() && plain(method.getName()).equals(plain(name))) found.add(method);
        }
    }

    private List<Executable> functionsCalled(String name) {
        List<Executable> found = new ArrayList<>();
        for (Class<?> type : classes) {
            if (plain(type.getSimpleName()).equals(plain(name))) found.addAll(Arrays.asList(type.getDeclaredConstructors()));
            addMethods(type, name, found);
        }
        return found;
    }

    /** Of several overloads, the one that needs the least converting is called. */
    private Object call(String name, List<Executable> overloads, Object target, Object[] nodes, List<Object> values) throws Exception {
        Executable chosen = null;
        Object[] arguments = null;
        int least = Integer.MAX_VALUE;
        for (Executable overload : overloads) {
            Values converter = new Values();
            Object[] converted = converter.forParameters(values, overload);
            if (converted == null || converter.cost >= least) continue;
            chosen = overload;
            arguments = converted;
            least = converter.cost;
        }
        if (chosen == null) throw new Refusal(overloads.isEmpty() ? "m" : "w", name);
        // A variable keeps the array that the function got, so that the test sees what became of it.
        for (int at = 0; at < values.size() && arguments.length == values.size(); at++) {
            Object node = nodes[nodes.length - values.size() + at];
            if (node instanceof Object[] && ((Object[]) node)[0].equals('v')) variables.put((String) ((Object[]) node)[1], arguments[at]);
        }
        chosen.trySetAccessible();
        if (chosen instanceof Constructor) return ((Constructor<?>) chosen).newInstance(arguments);
        if (target == null && !Modifier.isStatic(chosen.getModifiers())) target = instanceOf(chosen.getDeclaringClass(), name);
        return ((Method) chosen).invoke(target, arguments);
    }

    /** A function counts though it is not static. */
    private Object instanceOf(Class<?> type, String name) throws Exception {
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (constructor.getParameterCount() > 0 || !constructor.trySetAccessible()) continue;
            if (!variables.containsKey(" ".concat(type.getName()))) variables.put(" ".concat(type.getName()), constructor.newInstance());
            return variables.get(" ".concat(type.getName()));
        }
        throw new Refusal("m", name);
    }
}
