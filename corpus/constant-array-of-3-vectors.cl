/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [1, 1, 1]
*/
// The bug: Elements of a `constant int3` array are read from the wrong offsets.
constant volatile int3 x[2] = {(int3)(1, 0, 0), (int3)(1)};

kernel void k(global int3 *out) {
  *out = x[1];
}
