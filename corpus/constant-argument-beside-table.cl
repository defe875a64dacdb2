/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }
out2 = { count = 1 }

[expect]
out2 = [0]
*/
// The bug: A `constant` argument beside constant data faults, with error -9999.
constant volatile int x[2] = {0};

kernel void k(constant int *out, global int *out2) {
  if (x[1])
    *out2 = 0;
  *out2 = x[*out2];
}
