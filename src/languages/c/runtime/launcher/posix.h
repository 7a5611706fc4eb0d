/* The launcher on Linux and macOS. */
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/select.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <execinfo.h>
#include <stdio_ext.h>
#include <sys/resource.h>
#pragma weak pthread_setattr_default_np
extern char __executable_start, __etext;
#endif

/* A student's own function may be called read, write, open or raise, and would be linked in place of the system's. */
static long read_input(char *into, size_t room) {
    struct iovec buffer = {into, room};
    return readv(0, &buffer, 1);
}

static void write_to(int descriptor, char *bytes, size_t size) {
    struct iovec buffer = {bytes, size};
    (void)!writev(descriptor, &buffer, 1);
}

static char *stack_start;

#if defined(__GLIBC__)

static ssize_t read_cookie(void *unused, char *into, size_t room) {
    (void)unused;
    return read_line(into, room);
}

/* Like a pipe or a terminal, it cannot seek. With no answer at all, cin.sync() would take that for an error. */
static int seek_cookie(void *unused, off64_t *offset, int from) {
    (void)unused, (void)offset, (void)from;
    errno = ESPIPE;
    return -1;
}

/* After sync_with_stdio(false), cin calls this directly. */
__attribute__((weak)) ssize_t read(int fd, void *into, size_t room) {
    struct iovec buffer = {into, room};
    return fd == 0 && paced && room > 0 ? read_line(into, room) : readv(fd, &buffer, 1);
}

/* The C++ library remembers stdin as it starts up, so stdin and the program's name are set before any library has run. */
static void replace_stdin(int argc, char **argv, char **environment) {
    (void)argc;
    for (; *environment; environment++) {
        if (strncmp(*environment, "GRIDGRADE_NAME=", 15) == 0) argv[0] = *environment + 15;
        if (strncmp(*environment, "GRIDGRADE_PACED=", 16) == 0) paced = (int)strtol(*environment + 16, NULL, 10);
    }
    if (!paced) return;
    FILE *keyboard = fopencookie(NULL, "r", (cookie_io_functions_t){.read = read_cookie, .seek = seek_cookie});
    keyboard->_fileno = 0;
    stdin = keyboard;
}
__attribute__((used, section(".preinit_array"))) static void (*const early)(int, char **, char **) = replace_stdin;

/*
 * On Windows fflush(stdin) drops the rest of the line, and here it does nothing. A fixed input is tried both typed and
 * piped, so dropping it when typed lets a program from either system pass.
 */
__attribute__((weak)) int fflush(FILE *stream) {
    if (stream != stdin || !paced || !from_file || by_words || lines >= paced) return fflush_unlocked(stream);
    __fpurge(stream);
    return 0;
}

#elif defined(__APPLE__)

static int read_cookie(void *unused, char *into, int room) {
    (void)unused;
    return (int)read_line(into, (size_t)room);
}

#endif

static int pass_time(const struct timespec *length, struct timespec *left) {
    char text[32];
    int is_valid = length->tv_sec >= 0 && length->tv_nsec >= 0 && length->tv_nsec < 1000000000;
    if (!is_valid || !getenv("GRIDGRADE_SKIP_SLEEPS")) {
#ifdef __APPLE__
        return pselect(0, NULL, NULL, NULL, length, NULL);
#else
        int error = clock_nanosleep(CLOCK_REALTIME, 0, length, left);
        if (error) errno = error;
        return error ? -1 : 0;
#endif
    }
    snprintf(text, sizeof text, "Z%.0f", length->tv_sec * 1e6 + length->tv_nsec / 1e3);
    send_signal(signals, text);
    return 0;
}

__attribute__((weak)) int nanosleep(const struct timespec *length, struct timespec *left) {
    return pass_time(length, left);
}

__attribute__((weak)) int usleep(useconds_t microseconds) {
    struct timespec length = {microseconds / 1000000, microseconds % 1000000 * 1000};
    return pass_time(&length, NULL);
}

__attribute__((weak)) unsigned sleep(unsigned seconds) {
    struct timespec length = {seconds, 0};
    return pass_time(&length, &length) == 0 ? 0 : (unsigned)length.tv_sec;
}

/* Whether an address lies at or just past the far end of the stack. */
static int is_past_stack(char *address) {
#ifdef __GLIBC__
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY || address > stack_start) return 0;
    size_t depth = (size_t)(stack_start - address), margin = 1 << 20;
    return depth + margin > limit.rlim_cur && depth < limit.rlim_cur + 64 * margin;
#else
    (void)address;
    return 0;
#endif
}

static void on_fatal_signal(int number, siginfo_t *fault, void *unused) {
    char text[512];
    (void)unused;
    const char *cause = errno == ENOMEM ? "memory" : "none";
    if (number == SIGSEGV && is_past_stack(fault->si_addr)) cause = "stack";
    int length = snprintf(text, sizeof text, "S%d %s", number, cause);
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
    pthread_kill(pthread_self(), number);
}

static void watch_signals(void) {
    static char spare_stack[1 << 17];
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
    stack_t stack = {.ss_sp = spare_stack, .ss_size = sizeof spare_stack};
    struct sigaction action = {.sa_sigaction = on_fatal_signal};
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND | SA_NODEFER;
    sigaltstack(&stack, NULL);
    for (size_t index = 0; index < sizeof fatal / sizeof *fatal; index++) sigaction(fatal[index], &action, NULL);
}

/* The stack may be as large as the memory limit, and glibc would give every thread one of that size. */
static void keep_threads_small(void) {
#ifdef __GLIBC__
    pthread_attr_t attributes;
    if (!pthread_setattr_default_np || pthread_attr_init(&attributes) != 0) return;
    pthread_attr_setstacksize(&attributes, 8 << 20);
    pthread_setattr_default_np(&attributes);
#endif
}

__attribute__((constructor(101))) static void start(void) {
#ifdef __APPLE__
    const char *pacing = getenv("GRIDGRADE_PACED");
    paced = pacing ? atoi(pacing) : 0;
    if (paced) stdin->_read = read_cookie;
#endif
    stack_start = __builtin_frame_address(0);
    by_words = getenv("GRIDGRADE_WORDS") != NULL;
    keep_threads_small();
    signals = fcntl(1, F_DUPFD_CLOEXEC, 10);
    send_signal(signals, paced ? "R" : "Runpaced");
    if (!getenv("GRIDGRADE_SANITIZED")) watch_signals();
    from_file = getenv("GRIDGRADE_INPUT") != NULL;
    /* A run that has to be stopped then still shows what it printed. A piped run is left as it would be by hand. */
    if (paced || !from_file) setvbuf(stdout, NULL, _IONBF, 0);
    atexit(on_exit_normally);
}
