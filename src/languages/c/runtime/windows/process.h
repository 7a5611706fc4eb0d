/* Programs written on Windows include this for exit and system. */
#include <stdlib.h>
