// Built-in Functions: an implementation may define a built-in as a macro, as PoCL does, and #ifdef shows it.
// right: open
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 2 }
*/
kernel void k(global int *out) {
#ifdef clamp
  out[0] = 1;
#else
  out[0] = 2;
#endif
#if defined(as_int) || defined(vload4)
  out[1] = 1;
#else
  out[1] = 2;
#endif
}
