#ifndef GUARDED
#define GUARDED 1
#include "once.h"
#endif
