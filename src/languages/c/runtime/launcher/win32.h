/*
 * The launcher on Windows. Microsoft's C library has no stream of one's own, but it reads all input with ReadFile,
 * through a table of addresses that is changed here, in this process alone.
 */
#define WIN32_LEAN_AND_MEAN
#include <signal.h>
#include <windows.h>

#ifdef _UCRT
#define C_LIBRARY "ucrtbase.dll"
#else
#define C_LIBRARY "msvcrt.dll"
#endif

static HANDLE input, output;

static long read_input(char *into, size_t room) {
    DWORD got = 0;
    return ReadFile(input, into, (DWORD)room, &got, NULL) ? (long)got : 0;
}

static void write_to(int unused, char *bytes, size_t size) {
    DWORD written;
    (void)unused;
    WriteFile(output, bytes, (DWORD)size, &written, NULL);
}

/* Makes a module call `replacement` where it would call the function of this name. Returns whether it had one. */
static int redirect(HMODULE module, const char *name, void *replacement) {
    char *base = (char *)module;
    if (!base) return 0;
    IMAGE_NT_HEADERS *headers = (IMAGE_NT_HEADERS *)(base + ((IMAGE_DOS_HEADER *)base)->e_lfanew);
    DWORD table = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
    int found = 0;
    for (IMAGE_IMPORT_DESCRIPTOR *library = (IMAGE_IMPORT_DESCRIPTOR *)(base + table); table && library->Name; library++) {
        if (!library->OriginalFirstThunk) continue;
        void **address = (void **)(base + library->FirstThunk);
        IMAGE_THUNK_DATA *entry = (IMAGE_THUNK_DATA *)(base + library->OriginalFirstThunk);
        for (; entry->u1.AddressOfData; entry++, address++) {
            DWORD protection;
            if (IMAGE_SNAP_BY_ORDINAL(entry->u1.Ordinal)) continue;
            if (strcmp((char *)((IMAGE_IMPORT_BY_NAME *)(base + entry->u1.AddressOfData))->Name, name) != 0) continue;
            if (!VirtualProtect(address, sizeof *address, PAGE_READWRITE, &protection)) continue;
            *address = replacement;
            VirtualProtect(address, sizeof *address, protection, &protection);
            found = 1;
        }
    }
    return found;
}

static BOOL WINAPI read_file(HANDLE file, void *into, DWORD room, DWORD *got, OVERLAPPED *overlapped) {
    if (file != input || room == 0) return ReadFile(file, into, room, got, overlapped);
    *got = (DWORD)read_line(into, room);
    return TRUE;
}

/* The real getch would wait at a console that nobody sees. This does what windows/conio.h does on other systems. */
static int read_key(void) {
    int key, after;
    if (!getenv("GRIDGRADE_READS_KEYS")) return '\r';
    do key = getchar();
    while (key == '\n');
    if (key != EOF && (after = getchar()) != '\n') ungetc(after, stdin);
    return key == EOF ? '\r' : key;
}

static int has_key(void) {
    return 1;
}

/* pause and cls would print, and pause would take some of the input. On other systems they do neither. */
static int run_command(const char *command) {
    wchar_t wide[4096];
    if (!command) return 1;
    if (_strnicmp(command, "pause", 5) == 0 || _strnicmp(command, "cls", 3) == 0) return 0;
    /* The wide one, since system itself now leads here. */
    return MultiByteToWideChar(CP_ACP, 0, command, -1, wide, 4096) ? _wsystem(wide) : -1;
}

static void WINAPI skip_sleep(DWORD milliseconds) {
    char text[32];
    snprintf(text, sizeof text, "Z%lu000", (unsigned long)milliseconds);
    send_signal(signals, text);
}

/* Ends at once, since Windows would otherwise keep the process for its error report. */
static void die(int number, const char *cause) {
    char text[32];
    snprintf(text, sizeof text, "S%d %s", number, cause);
    fflush(stdout);
    send_signal(signals, text);
    TerminateProcess(GetCurrentProcess(), 3);
}

static void on_abort(int number) {
    die(number, "none");
}

/* An uncaught C++ exception comes here too, and the compiler's own filter turns that into an abort. */
static LPTOP_LEVEL_EXCEPTION_FILTER previous_filter;
static LONG WINAPI on_fault(EXCEPTION_POINTERS *fault) {
    switch (fault->ExceptionRecord->ExceptionCode) {
    case EXCEPTION_STACK_OVERFLOW: die(SIGSEGV, "stack"); break;
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
    case EXCEPTION_INT_OVERFLOW: die(SIGFPE, "none"); break;
    case EXCEPTION_ILLEGAL_INSTRUCTION: die(SIGILL, "none"); break;
    case EXCEPTION_ACCESS_VIOLATION: die(SIGSEGV, errno == ENOMEM ? "memory" : "none"); break;
    }
    return previous_filter ? previous_filter(fault) : EXCEPTION_CONTINUE_SEARCH;
}

__attribute__((constructor(101))) static void start(void) {
    const char *pacing = getenv("GRIDGRADE_PACED");
    HMODULE program = GetModuleHandleA(NULL);
    input = GetStdHandle(STD_INPUT_HANDLE);
    DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_OUTPUT_HANDLE), GetCurrentProcess(), &output, 0, FALSE, DUPLICATE_SAME_ACCESS);
    by_words = getenv("GRIDGRADE_WORDS") != NULL;
    from_file = getenv("GRIDGRADE_INPUT") != NULL;
    paced = pacing ? atoi(pacing) : 0;
    /* Where the reads cannot be seen, the grader is told so, and goes by silence. */
    if (paced && !redirect(GetModuleHandleA(C_LIBRARY), "ReadFile", read_file)) paced = 0;
    redirect(program, "system", run_command);
    redirect(program, "_getch", read_key);
    redirect(program, "_getche", read_key);
    redirect(program, "_kbhit", has_key);
    if (getenv("GRIDGRADE_SKIP_SLEEPS")) redirect(program, "Sleep", skip_sleep);
    previous_filter = SetUnhandledExceptionFilter(on_fault);
    signal(SIGABRT, on_abort);
    send_signal(signals, paced ? "R" : "Runpaced");
    if (paced || !from_file) setvbuf(stdout, NULL, _IONBF, 0);
    atexit(on_exit_normally);
}
