import java.io.*;
import java.lang.reflect.*;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.*;
import javax.tools.*;

/**
 * One long-lived compiler. It touches no student's files: each request and reply is a line of Base64 fields.
 * Request: the number of flags, the flags, then name and text of each source.
 * Reply: "ok", then name, "main" or "", and bytes of each class; or "errors", then file, line and message of each.
 */
public final class Compiler {
    public static void main(String[] args) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager platform = compiler.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
        for (String request = requests.readLine(); request != null; request = requests.readLine()) {
            Deque<String> fields = new ArrayDeque<>();
            for (String field : request.split(" ", -1)) {
                fields.add(new String(Base64.getDecoder().decode(field), StandardCharsets.UTF_8));
            }
            // A class path among one request's flags must not stay for the next.
            platform.setLocation(StandardLocation.CLASS_PATH, List.of());
            StringJoiner reply = new StringJoiner(" ");
            for (Object field : compile(compiler, platform, fields)) {
                byte[] bytes = field instanceof byte[] ? (byte[]) field : field.toString().getBytes(StandardCharsets.UTF_8);
                reply.add(Base64.getEncoder().encodeToString(bytes));
            }
            System.out.println(reply);
        }
    }

    private static List<Object> compile(JavaCompiler compiler, JavaFileManager platform, Deque<String> fields) {
        List<String> flags = new ArrayList<>(List.of("-proc:none", "-g", "-nowarn", "-XDstringConcat=inline"));
        for (int count = Integer.parseInt(fields.pop()); count > 0; count--) flags.add(fields.pop());
        List<Source> sources = new ArrayList<>();
        while (!fields.isEmpty()) sources.add(new Source(fields.pop(), fields.pop()));

        Classes classes = new Classes();
        JavaFileManager inMemory = new ForwardingJavaFileManager<JavaFileManager>(platform) {
            @Override
            public JavaFileObject getJavaFileForOutput(Location place, String name, JavaFileObject.Kind kind, FileObject from) {
                return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                        classes.bytes.put(name, bytes);
                        return bytes;
                    }
                };
            }
        };
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        boolean built = compiler.getTask(new StringWriter(), inMemory, diagnostics, flags, null, sources).call();

        List<Object> reply = new ArrayList<>(List.of(built ? "ok" : "errors"));
        if (built) {
            for (String name : classes.bytes.keySet()) {
                reply.addAll(List.of(name, classes.hasMain(name) ? "main" : "", classes.bytes.get(name).toByteArray()));
            }
            return reply;
        }
        for (Diagnostic<? extends JavaFileObject> error : diagnostics.getDiagnostics()) {
            if (error.getKind() != Diagnostic.Kind.ERROR) continue;
            String file = error.getSource() instanceof Source ? ((Source) error.getSource()).path : "";
            reply.addAll(List.of(file, error.getLineNumber(), error.getMessage(Locale.ROOT)));
        }
        return reply;
    }

    private static final class Source extends SimpleJavaFileObject {
        final String path;
        final String text;

        Source(String path, String text) {
            super(new File("/", path).toURI(), Kind.SOURCE);
            this.path = path;
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreErrors) {
            return text;
        }
    }

    /** Loads compiled classes to look at their methods. Nothing is initialised, so no student's code runs. */
    private static final class Classes extends ClassLoader {
        final Map<String, ByteArrayOutputStream> bytes = new TreeMap<>();

        Classes() {
            super(ClassLoader.getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (!bytes.containsKey(name)) throw new ClassNotFoundException(name);
            return defineClass(name, bytes.get(name).toByteArray(), 0, bytes.get(name).size());
        }

        boolean hasMain(String name) {
            try {
                for (Method method : Class.forName(name, false, this).getDeclaredMethods()) {
                    if (!method.getName().equals("main") || Modifier.isPrivate(method.getModifiers())) continue;
                    boolean takesArgs = Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class});
                    boolean isClassic = takesArgs && Modifier.isStatic(method.getModifiers());
                    if (isClassic || (Runtime.version().feature() >= 21 && (takesArgs || method.getParameterCount() == 0))) {
                        return true;
                    }
                }
            } catch (ClassNotFoundException | LinkageError | SecurityException unloadable) {
                return false;
            }
            return false;
        }
    }
}
