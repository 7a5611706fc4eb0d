/*
 * Stands in for functions that only Microsoft's C library has. Each is named gridgrade_NAME, and the build renames a
 * program's calls, so that a program which has a function of that name itself keeps its own.
 */
#ifndef GRIDGRADE_MICROSOFT_H
#define GRIDGRADE_MICROSOFT_H
#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

typedef int errno_t;

/* Reads from `file`, or from `text` if that is given. A size follows each pointer for %s, %c and %[, and is skipped. */
static __inline__ int gridgrade_scan(FILE *file, const char *text, const char *format, va_list given) {
    void *to[16] = {0};
    const char *at = format;
    int count = 0;
    while ((at = strchr(at, '%')) && count < 16) {
        int assigns = at[1] != '*' && at[1] != '%';
        at += 1 + strspn(at + 1, "*0123456789hlLjzt");
        if (!*at) break;
        if (assigns) to[count++] = va_arg(given, void *);
        if (assigns && strchr("sc[", *at)) (void)va_arg(given, unsigned);
        if (*at == '[' && at[1] && !(at = strchr(at + 2, ']'))) break;
        at++;
    }
#define GRIDGRADE_TARGETS \
    to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], to[8], to[9], to[10], to[11], to[12], to[13], to[14], to[15]
    return text ? sscanf(text, format, GRIDGRADE_TARGETS) : fscanf(file, format, GRIDGRADE_TARGETS);
}

#define GRIDGRADE_SCAN(file, text) \
    va_list given; \
    int count; \
    va_start(given, format); \
    count = gridgrade_scan(file, text, format, given); \
    va_end(given); \
    return count;

static __inline__ int gridgrade_scanf_s(const char *format, ...) { GRIDGRADE_SCAN(stdin, NULL) }
static __inline__ int gridgrade_fscanf_s(FILE *file, const char *format, ...) { GRIDGRADE_SCAN(file, NULL) }
static __inline__ int gridgrade_sscanf_s(const char *text, const char *format, ...) { GRIDGRADE_SCAN(NULL, text) }

#define gridgrade_printf_s printf
#define gridgrade_fprintf_s fprintf
#define gridgrade_strtok_s strtok_r
#define gridgrade__stricmp strcasecmp
#define gridgrade_stricmp strcasecmp
#define gridgrade_strcmpi strcasecmp
#define gridgrade__strdup strdup
#define gridgrade__itoa gridgrade_itoa
#define gridgrade__countof(array) (sizeof(array) / sizeof *(array))

static __inline__ void gridgrade_clrscr(void) {}

static __inline__ errno_t gridgrade_fopen_s(FILE **file, const char *name, const char *mode) {
    return (*file = fopen(name, mode)) ? 0 : errno;
}

static __inline__ char *gridgrade_gets_s(char *line, size_t size) {
    if (!fgets(line, (int)size, stdin)) return NULL;
    line[strcspn(line, "\n")] = 0;
    return line;
}

static __inline__ int gridgrade_sprintf_s(char *into, size_t size, const char *format, ...) {
    va_list given;
    int length;
    va_start(given, format);
    length = vsnprintf(into, size, format, given);
    va_end(given);
    return length;
}

static __inline__ errno_t gridgrade_strncpy_s(char *into, size_t size, const char *from, size_t most) {
    snprintf(into, most < size ? most + 1 : size, "%s", from);
    return 0;
}

static __inline__ errno_t gridgrade_strcpy_s(char *into, size_t size, const char *from) {
    return gridgrade_strncpy_s(into, size, from, size);
}

static __inline__ errno_t gridgrade_strcat_s(char *into, size_t size, const char *from) {
    return gridgrade_strcpy_s(into + strlen(into), size - strlen(into), from);
}

static __inline__ char *gridgrade_strrev(char *text) {
    size_t left = 0, right = strlen(text);
    while (left + 1 < right) {
        char kept = text[left];
        text[left++] = text[--right];
        text[right] = kept;
    }
    return text;
}

static __inline__ char *gridgrade_itoa(int number, char *into, int base) {
    int is_negative = number < 0 && base == 10;
    unsigned rest = is_negative ? 0u - (unsigned)number : (unsigned)number;
    char *at = into;
    do *at++ = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base];
    while (rest /= base);
    if (is_negative) *at++ = '-';
    *at = 0;
    return gridgrade_strrev(into);
}

static __inline__ char *gridgrade_recase(char *text, int (*change)(int)) {
    char *at;
    for (at = text; *at; at++) *at = (char)change((unsigned char)*at);
    return text;
}
#define gridgrade_strlwr(text) gridgrade_recase(text, tolower)
#define gridgrade_strupr(text) gridgrade_recase(text, toupper)

#ifdef __cplusplus
/* In C++ the size may be left out where the target is an array. */
template <size_t size> char *gridgrade_gets_s(char (&line)[size]) { return gridgrade_gets_s(line, size); }
template <size_t size> errno_t gridgrade_strcpy_s(char (&into)[size], const char *from) {
    return gridgrade_strcpy_s(into, size, from);
}
template <size_t size> errno_t gridgrade_strcat_s(char (&into)[size], const char *from) {
    return gridgrade_strcat_s(into, size, from);
}
template <size_t size, class... Values> int gridgrade_sprintf_s(char (&into)[size], const char *format, Values... values) {
    return snprintf(into, size, format, values...);
}
#endif

#endif
