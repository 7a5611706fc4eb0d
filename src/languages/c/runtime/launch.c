/* Linked into a student's C or C++ program. It runs before main. */
#define _GNU_SOURCE
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifndef _WIN32
#include <unistd.h>
#endif

/* Which of the edited copies in this program is to run. */
int gridgrade_version(void) {
    static int version = -1;
    if (version < 0) {
        FILE *file = fopen(".gridgrade-version", "r");
        if (!file || fscanf(file, "%d", &version) != 1) version = 0;
        if (file) fclose(file);
    }
    return version;
}

/* An edited copy calls this in each loop and function, so that one which never ends is stopped at once. */
void gridgrade_step(long most) {
    static long steps;
    if (++steps > most) abort();
}

/* Fills an unset variable with rubbish if it is the chosen one. Read as a number, that is large or else negative. */
void gridgrade_spoil(void *variable, unsigned long size, int number) {
    if (gridgrade_version() / 2 == number) memset(variable, gridgrade_version() % 2 ? 0xC9 : 0x49, size);
}

/* A watched copy calls this as it gets to a line, and then gridgrade_show for each variable there. Both return 0. */
int gridgrade_mark(const char *mark) {
    fprintf(stderr, "\n%s\n", mark);
    return 0;
}

int gridgrade_show(const char *name, int kind, int size, int is_unsigned, ...) {
    enum { CONTAINER = -1, WHOLE = 1, BOOLEAN = 4, POINTER = 5, REAL = 8 };
    va_list rest;
    va_start(rest, is_unsigned);
    if (kind == CONTAINER) fprintf(stderr, "gridgrade-value %s.size() = %.0f\n", name, (double) va_arg(rest, long long));
    if (kind == POINTER && !va_arg(rest, void *)) fprintf(stderr, "gridgrade-value %s = NULL\n", name);
    if (kind == REAL && size <= 8) fprintf(stderr, "gridgrade-value %s = %g\n", name, va_arg(rest, double));
    if (kind >= WHOLE && kind <= BOOLEAN) {
        long long value = size > 4 ? va_arg(rest, long long) : is_unsigned ? (long long) va_arg(rest, unsigned) : va_arg(rest, int);
        if (size == 1 && value >= ' ' && value <= '~') fprintf(stderr, "gridgrade-value %s = '%c'\n", name, (int) value);
        else fprintf(stderr, is_unsigned ? "gridgrade-value %s = %llu\n" : "gridgrade-value %s = %lld\n", name, value);
    }
    va_end(rest);
    return 0;
}

#include "calls/runner.h"
#include "launcher/keyboard.h"
#ifdef _WIN32
#include "launcher/win32.h"
#else
#include "launcher/posix.h"
#endif
