// C99 6.3.2.3: addresses as integers are implementation-defined, and so are the order and distance of two arrays.
// right: open
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 2 }
*/
kernel void k(global int *out) {
  local int a[4], b[4]; a[0] = b[0] = 1;
  out[0] = (uintptr_t)a < (uintptr_t)b; out[1] = (uint)((uintptr_t)b - (uintptr_t)a) + a[0] + b[0];
}
