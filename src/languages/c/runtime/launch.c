/* Linked into a student's C or C++ program. It runs before main. */
#define _GNU_SOURCE
#include <errno.h>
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

#include "launcher/keyboard.h"
#ifdef _WIN32
#include "launcher/win32.h"
#else
#include "launcher/posix.h"
#endif
