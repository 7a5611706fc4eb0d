/* Stands in for the parts of windows.h that console programs use: pausing, colours, the cursor and code pages. */
#ifndef GRIDGRADE_WINDOWS_H
#define GRIDGRADE_WINDOWS_H
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef int BOOL;
typedef unsigned char BYTE;
typedef unsigned short WORD;
typedef unsigned int DWORD, UINT;
typedef short SHORT;
typedef long long LONGLONG;
typedef int LONG;
typedef char CHAR, *LPSTR;
typedef const char *LPCSTR;
typedef void *HANDLE;
typedef struct { SHORT X, Y; } COORD;

#ifndef TRUE
#define TRUE 1
#define FALSE 0
#endif
#define MAX_PATH 260
#define TEXT(text) text
#define ZeroMemory(place, size) memset(place, 0, size)
#define CP_UTF8 65001
#define STD_INPUT_HANDLE ((DWORD)-10)
#define STD_OUTPUT_HANDLE ((DWORD)-11)
#define ENABLE_VIRTUAL_TERMINAL_PROCESSING 4
#define FOREGROUND_BLUE 1
#define FOREGROUND_GREEN 2
#define FOREGROUND_RED 4
#define FOREGROUND_INTENSITY 8

/* None of these changes what a program prints, so none does anything. */
static __inline__ void Sleep(DWORD milliseconds) {}
static __inline__ BOOL Beep(DWORD pitch, DWORD milliseconds) { return 1; }
static __inline__ HANDLE GetStdHandle(DWORD which) { return (HANDLE)1; }
static __inline__ BOOL SetConsoleCP(UINT page) { return 1; }
static __inline__ BOOL SetConsoleOutputCP(UINT page) { return 1; }
static __inline__ BOOL SetConsoleTitle(const void *title) { return 1; }
static __inline__ BOOL SetConsoleTitleA(const char *title) { return 1; }
static __inline__ BOOL SetConsoleTextAttribute(HANDLE console, WORD colour) { return 1; }
static __inline__ BOOL SetConsoleCursorPosition(HANDLE console, COORD place) { return 1; }
static __inline__ BOOL GetConsoleMode(HANDLE console, DWORD *mode) { *mode = 0; return 1; }
static __inline__ BOOL SetConsoleMode(HANDLE console, DWORD mode) { return 1; }

#endif
