/* cldelta
version = 1
global = [1]
options = "-cl-opt-disable"

[args]
out = { count = 1 }
*/
// The bug: a constant argument beside constant data faults, with error -9999.
kernel void k(constant int *out) {
  short3 x[2] = {(short3)(1)};
}
