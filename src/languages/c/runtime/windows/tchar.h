/* Stands in for Visual Studio's names for narrow or wide text. Here they are all narrow. */
#ifndef GRIDGRADE_TCHAR_H
#define GRIDGRADE_TCHAR_H
typedef char _TCHAR, TCHAR;
#define _tmain main
#define _tprintf printf
#define _T(text) text
#endif
