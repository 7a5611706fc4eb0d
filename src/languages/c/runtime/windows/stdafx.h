/* Visual Studio makes this header for a new project, and students leave it behind. */
#include <stdio.h>
#include <tchar.h>
