package gridgrade;

import java.io.*;
import java.lang.reflect.*;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.concurrent.TimeUnit;

/** Starts a student's Java program: once, or again and again, each time in a new class loader. */
public final class Launcher {
    private static final OutputStream OUT = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 15);
    private static final OutputStream ERR = new FileOutputStream(FileDescriptor.err);
    private static final InputStream IN = System.in;
    private static final boolean WARM = System.getenv("GRIDGRADE_SERVE") != null;
    private static Map<String, String> settings = System.getenv();
    /** Set once a warm run has exited or been stopped: what its finally blocks print is not the program's output. */
    private static volatile boolean over;

    public static void main(String[] args) throws Exception {
        if (WARM) {
            serve();
            return;
        }
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override
            public void run() {
                signal("Q");
            }
        });
        connect(IN);
        runMain(ClassLoader.getSystemClassLoader(), args[0], Arrays.copyOfRange(args, 1, args.length));
    }

    /** What System.exit becomes in a warm run. */
    public static void exit(int status) {
        over = true;
        throw new Stop();
    }

    /** What Thread.sleep becomes, in a program that cannot tell how long it has slept. */
    public static void sleep(long milliseconds) throws InterruptedException {
        if (milliseconds < 0) Thread.sleep(milliseconds);
        in(TimeUnit.MILLISECONDS).sleep(milliseconds);
    }

    /** What a TimeUnit becomes where such a program sleeps in it. */
    public static Sleeper in(TimeUnit unit) {
        return new Sleeper(unit);
    }

    public static final class Sleeper {
        private final TimeUnit unit;

        Sleeper(TimeUnit unit) {
            this.unit = unit;
        }

        public void sleep(long length) throws InterruptedException {
            if (over) throw new Stop();
            if (!settings.containsKey("GRIDGRADE_SKIP_SLEEPS") || Thread.currentThread().isInterrupted()) unit.sleep(length);
            else signal("Z".concat(Long.toString(unit.toMicros(length))));
        }
    }

    /** The arguments of an order are the folder of classes, and the main one's name. */
    private static void serve() throws Exception {
        for (byte[] line = line(IN, false); line.length > 0; line = line(IN, false)) {
            if (line.length < 3 || line[0] != 0 || line[1] != 'O') continue;
            byte[] order = new byte[(line.length - 3) / 2];
            for (int at = 0; at < order.length; at++) {
                order[at] = (byte) (16 * Character.digit(line[2 + 2 * at], 16) + Character.digit(line[3 + 2 * at], 16));
            }
            String[] words = new String(order, StandardCharsets.UTF_8).split("\0");
            settings = new HashMap<>();
            for (int at = 1; !words[at].isEmpty(); at++) {
                String[] setting = words[at].split("=", 2);
                settings.put(setting[0], setting[1]);
            }
            String inputFile = settings.get("GRIDGRADE_INPUT");
            try (InputStream file = inputFile == null ? null : new BufferedInputStream(new FileInputStream(inputFile))) {
                over = false;
                connect(file == null ? IN : file);
                ClassLoader loader = new FreshLoader(words[words.length - 2]);
                Thread program = new Thread("main") {
                    @Override
                    public void run() {
                        runMain(loader, words[words.length - 1], new String[0]);
                    }
                };
                program.start();
                program.join();
            }
            // Windows cannot remove a file that the program left open. Collecting its stream closes it.
            if (File.separatorChar == '\\') System.gc();
            ERR.write("\0\033GGE\n".getBytes(StandardCharsets.US_ASCII));
            signal("E0");
        }
    }

    private static void connect(InputStream source) throws IOException {
        int pacedLines = Integer.parseInt(settings.getOrDefault("GRIDGRADE_PACED", "0"));
        System.setOut(new PrintStream(new Screen(OUT), false, "UTF-8"));
        System.setErr(new PrintStream(new Screen(ERR), true, "UTF-8"));
        System.setIn(pacedLines > 0 ? new Keyboard(source, pacedLines) : source);
        signal("R");
    }

    private static void runMain(ClassLoader loader, String name, String[] args) {
        try {
            if (name.startsWith("calls:")) {
                Class.forName("gridgrade.Calls").getMethod("run", ClassLoader.class, String.class).invoke(null, loader, name.substring(6));
                return;
            }
            Class<?> type = Class.forName(name, true, loader);
            Method main;
            try {
                main = type.getDeclaredMethod("main", String[].class);
            } catch (NoSuchMethodException absent) {
                main = type.getDeclaredMethod("main");
            }
            main.setAccessible(true);
            Object instance = null;
            if (!Modifier.isStatic(main.getModifiers())) {
                Constructor<?> constructor = type.getDeclaredConstructor();
                constructor.setAccessible(true);
                instance = constructor.newInstance();
            }
            main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {args});
        } catch (Throwable thrown) {
            if (over) return;
            PrintStream trace = new PrintStream(ERR, true);
            trace.print("\nException in thread \"main\" ");
            causeOf(thrown).printStackTrace(trace);
            signal("X");
        }
    }

    static boolean isOver() {
        return over;
    }

    /** The exception that the program's own code threw. */
    static Throwable causeOf(Throwable error) {
        boolean isWrapper = error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError;
        return isWrapper && error.getCause() != null ? causeOf(error.getCause()) : error;
    }

    private static void signal(String kind) {
        try {
            OUT.write("\0\033GG".concat(kind).concat("\n").getBytes(StandardCharsets.US_ASCII));
            OUT.flush();
        } catch (IOException graderIsGone) {
            Runtime.getRuntime().halt(1);
        }
    }

    private static byte[] line(InputStream source, boolean byWords) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = source.read(); next >= 0; next = source.read()) {
            line.write(next);
            if (next == '\n' || (byWords && next == ' ')) break;
        }
        return line.toByteArray();
    }

    private static final class Stop extends Error {
        Stop() {
            super(null, null, false, false);
        }
    }

    /** Output that the program may close without closing ours. Only a cold run writes each piece at once. */
    private static final class Screen extends OutputStream {
        private final OutputStream target;

        Screen(OutputStream target) {
            this.target = target;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            if (over) return;
            target.write(bytes, offset, length);
            if (!WARM) target.flush();
        }
    }

    /** Hands over one line for each read, so that a Scanner takes no more than it would from a keyboard. */
    private static final class Keyboard extends InputStream {
        private final InputStream source;
        private final int pacedLines;
        private final boolean fromFile = settings.containsKey("GRIDGRADE_INPUT");
        private ByteArrayInputStream rest = new ByteArrayInputStream(new byte[0]);
        private int lines;
        private boolean closed;

        Keyboard(InputStream source, int pacedLines) {
            this.source = source;
            this.pacedLines = pacedLines;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] into, int offset, int room) throws IOException {
            if (over) throw new Stop();
            if (closed) throw new IOException("Stream closed");
            if (room == 0) return 0;
            if (rest.available() == 0) {
                if (fromFile && lines++ >= pacedLines) return source.read(into, offset, room);
                System.out.flush();
                signal("W");
                byte[] line = line(source, settings.containsKey("GRIDGRADE_WORDS"));
                if (line.length == 3 && line[0] == 0 && line[1] == 'S') exit(0);
                rest = new ByteArrayInputStream(line);
            }
            return rest.read(into, offset, room);
        }

        @Override
        public int available() {
            return rest.available();
        }

        @Override
        public void close() {
            closed = true;
        }
    }

    private static final class FreshLoader extends ClassLoader {
        private final String folder;

        FreshLoader(String folder) {
            super(Launcher.class.getClassLoader());
            this.folder = folder;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try (InputStream file = new FileInputStream(new File(folder, name.replace('.', '/').concat(".class")))) {
                byte[] bytes = redirectExit(file.readAllBytes());
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException absent) {
                throw new ClassNotFoundException(name);
            }
        }
    }

    /** Points a class's System.exit at ours, in its constant pool. Newer JDKs have no security manager to trap it. */
    private static byte[] redirectExit(byte[] original) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(original);
        int count = file.getChar(8);
        int[] at = new int[count];
        int end = 10;
        for (int index = 1; index < count; index++) {
            at[index] = end;
            int tag = original[end];
            if (tag == 5 || tag == 6) index++;
            end += tag == 1 ? 3 + file.getChar(end + 1)
                    : tag == 5 || tag == 6 ? 9
                    : tag == 15 ? 4
                    : tag == 7 || tag == 8 || tag == 16 || tag >= 19 ? 3 : 5;
        }
        for (int entry : at) {
            if (entry == 0 || original[entry] != 10) continue;
            boolean isExit = nameAt(file, at, entry + 1).equals("java/lang/System") && nameAt(file, at, entry + 3).equals("exit");
            if (isExit) file.putChar(entry + 1, (char) (count + 1));
        }
        file.putChar(8, (char) (count + 2));
        ByteArrayOutputStream patched = new ByteArrayOutputStream();
        DataOutputStream writer = new DataOutputStream(patched);
        writer.write(original, 0, end);
        writer.writeByte(1);
        writer.writeUTF("gridgrade/Launcher");
        writer.writeByte(7);
        writer.writeShort(count);
        writer.write(original, end, original.length - end);
        return patched.toByteArray();
    }

    /** The name in the class, or name-and-type, constant whose number stands at a position. */
    private static String nameAt(ByteBuffer file, int[] at, int position) {
        int text = at[file.getChar(at[file.getChar(position)] + 1)];
        return new String(file.array(), text + 3, file.getChar(text + 1), StandardCharsets.UTF_8);
    }
}
