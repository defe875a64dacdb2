/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [-9223372036854775808]
*/
// The bug: `add_sat(LONG_MIN, LONG_MIN)` gives 0.
kernel void k(global long *out) {
  *out = add_sat(LONG_MIN, LONG_MIN);
}
