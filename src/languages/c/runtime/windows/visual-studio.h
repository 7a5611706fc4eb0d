/* What Visual Studio's <iostream> brings with it, and programs written there therefore never include. */
#include <cctype>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <string>
