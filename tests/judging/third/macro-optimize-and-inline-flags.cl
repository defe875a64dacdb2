// C99 7.1.3: names such as __OPTIMIZE__ and __STDC_HOSTED__ belong to the implementation and differ between drivers.
// right: open
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
*/
enum { bits = 1
#ifdef __OPTIMIZE__
  | 2
#endif
#ifdef __NO_INLINE__
  | 4
#endif
#if __STDC_HOSTED__
  | 8
#endif
#ifdef __SIZEOF_INT128__
  | 16
#endif
};
kernel void k(global int *out) { out[0] = bits; }
