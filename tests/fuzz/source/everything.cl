Some prose, and a fence:
```c
//! CLDelta header
//! global = [2]
//! options = “-DSTEP=3”

//! [args]
//! out = { count = 2 }
#define HAS(name) __has_include(name)
#if HAS("guarded.h") && !__has_include(<absent.h>)
#define NAME "guarded.h"
#else
#define NAME <once.h>
#endif
#include NAME
// c \
/*
%:include "once.h" // */
#warning /* two
lines */
kernel void k(global int *out) { out[get_global_id(0)] = GUARDED + ONCE; }
```
