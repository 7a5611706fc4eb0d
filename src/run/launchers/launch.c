/* Linked into a student's C or C++ program. It runs before main. */
#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32

__attribute__((constructor)) static void start(void) {
    setvbuf(stdout, NULL, _IONBF, 0);
    fwrite("\0\033GGRunpaced\n", 1, 13, stdout);
}

#else

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <execinfo.h>
#include <sys/syscall.h>
/* A student's own function may be called read or write, so the system's are reached by number. */
#define READ(...) syscall(SYS_read, __VA_ARGS__)
#define WRITE(...) syscall(SYS_write, __VA_ARGS__)
#define OPEN(path) syscall(SYS_openat, AT_FDCWD, path, O_RDONLY)
extern char __executable_start, __etext;
#else
#define READ read
#define WRITE write
#define OPEN(path) open(path, O_RDONLY)
#endif

enum { PACED_LINES = 200 };
static int signals = 1, paced, from_file, lines;
static char pending[65536];
static long pending_start, pending_end;
static int mid_line;

static void send_signal(int to, const char *text) {
    char frame[600] = "\0\033GG";
    int length = 4 + snprintf(frame + 4, sizeof frame - 4, "%s\n", text);
    (void)!WRITE(to, frame, (size_t)length);
}

static long read_line(char *into, size_t room) {
    int bulk = from_file && lines >= PACED_LINES;
    if (!mid_line && !bulk) {
        fflush(stdout);
        send_signal(signals, "W");
    }
    if (pending_start == pending_end) {
        long got = READ(0, pending, sizeof pending);
        if (got <= 0) {
            lines++;
            return got;
        }
        if (got == 3 && memcmp(pending, "\0S\n", 3) == 0) _exit(0);
        pending_start = 0;
        pending_end = got;
    }
    size_t size = (size_t)(pending_end - pending_start);
    if (size > room) size = room;
    char *end = bulk ? NULL : memchr(pending + pending_start, '\n', size);
    if (end) size = (size_t)(end + 1 - (pending + pending_start));
    memcpy(into, pending + pending_start, size);
    pending_start += (long)size;
    mid_line = !end;
    if (end) lines++;
    return (long)size;
}

#if defined(__GLIBC__)

static ssize_t read_cookie(void *unused, char *into, size_t room) {
    (void)unused;
    return read_line(into, room);
}

/* After sync_with_stdio(false), cin calls this directly. */
__attribute__((weak)) ssize_t read(int fd, void *into, size_t room) {
    return fd == 0 && paced && room > 0 ? read_line(into, room) : READ(fd, into, room);
}

/* The C++ library remembers stdin as it starts up, so stdin is replaced before any library has run. */
static void replace_stdin(int argc, char **argv, char **environment) {
    (void)argc, (void)argv;
    for (; *environment; environment++) {
        if (strcmp(*environment, "GRIDGRADE_PACED=0") == 0) return;
    }
    FILE *keyboard = fopencookie(NULL, "r", (cookie_io_functions_t){.read = read_cookie});
    keyboard->_fileno = 0;
    stdin = keyboard;
    paced = 1;
}
__attribute__((used, section(".preinit_array"))) static void (*const early)(int, char **, char **) = replace_stdin;

#elif defined(__APPLE__)

static int read_cookie(void *unused, char *into, int room) {
    (void)unused;
    return (int)read_line(into, (size_t)room);
}

#endif

static void on_fatal_signal(int number) {
    char text[512];
    int length = snprintf(text, sizeof text, "S%d %d", number, errno == ENOMEM);
    fflush(stdout);
#ifdef __GLIBC__
    void *frames[16];
    for (int index = 0, count = backtrace(frames, 16); index < count; index++) {
        char *address = frames[index];
        /* Frame 2 is the faulting instruction; later ones are return addresses, just past their calls. */
        if (index < 2 || address < &__executable_start || address > &__etext) continue;
        length += snprintf(text + length, sizeof text - (size_t)length, " %lx", (long)(address - (index > 2)));
    }
#else
    (void)length;
#endif
    send_signal(signals, text);
    raise(number);
}

static void watch_signals(void) {
    static char spare_stack[1 << 17];
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
    stack_t stack = {.ss_sp = spare_stack, .ss_size = sizeof spare_stack};
    struct sigaction action = {.sa_handler = on_fatal_signal, .sa_flags = SA_ONSTACK | SA_RESETHAND | SA_NODEFER};
    sigaltstack(&stack, NULL);
    for (size_t index = 0; index < sizeof fatal / sizeof *fatal; index++) sigaction(fatal[index], &action, NULL);
}

static void on_exit_normally(void) {
    send_signal(signals, "Q");
}

/* Returns only in a child, which goes on to main. */
static void serve(const char *input_file) {
    for (;;) {
        char command[4096], ended[16];
        long got = READ(0, command, sizeof command);
        if (got <= 0) _exit(0);
        if (got < 3 || command[got - 3] != 0 || (command[got - 2] != 'F' && command[got - 2] != 'D')) continue;
        from_file = command[got - 2] == 'F';
        pid_t child = fork();
        if (child < 0) _exit(1);
        if (child == 0) {
            if (from_file) dup2((int)OPEN(input_file), 0);
            return;
        }
        int status = 0;
        waitpid(child, &status, 0);
        snprintf(ended, sizeof ended, "E%d", WIFSIGNALED(status) ? WTERMSIG(status) : 0);
        send_signal(2, "E");
        send_signal(signals, ended);
    }
}

__attribute__((constructor(101))) static void start(void) {
    const char *input_file = getenv("GRIDGRADE_INPUT");
#ifdef __APPLE__
    const char *pacing = getenv("GRIDGRADE_PACED");
    paced = !pacing || *pacing != '0';
    if (paced) stdin->_read = read_cookie;
#endif
    signals = fcntl(1, F_DUPFD_CLOEXEC, 10);
    send_signal(signals, paced ? "R" : "Runpaced");
    watch_signals();
    if (getenv("GRIDGRADE_WARM")) {
        serve(input_file);
    } else {
        from_file = input_file != NULL;
        setvbuf(stdout, NULL, _IONBF, 0);
        atexit(on_exit_normally);
    }
}

#endif
