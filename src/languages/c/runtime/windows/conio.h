/* Stands in for the console functions of Windows. There is no screen to clear and no key to wait for. */
#ifndef GRIDGRADE_CONIO_H
#define GRIDGRADE_CONIO_H
#include <stdio.h>

static __inline__ int getch(void) {
#ifdef GRIDGRADE_READS_KEYS
    /* A key is pressed without Enter, so the line endings round it in the input are not the program's to see. */
    int key, after;
    do key = getchar();
    while (key == '\n');
    if (key != EOF && (after = getchar()) != '\n') ungetc(after, stdin);
    return key == EOF ? '\r' : key;
#else
    /* The program only pauses. Reading would take a character that is meant for its next question. */
    return '\r';
#endif
}
static __inline__ int _getch(void) { return getch(); }
static __inline__ int getche(void) { return getch(); }
static __inline__ int _getche(void) { return getch(); }
static __inline__ int kbhit(void) { return 1; }
static __inline__ int _kbhit(void) { return 1; }

#endif
