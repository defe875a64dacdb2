/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: `mad_sat(LONG_MIN, 0L, 0L)` gives `LONG_MIN`.
kernel void k(global long *out) {
  *out = mad_sat(LONG_MIN, 0L, 0L);
}
