/* cldelta
global = [4]
[args]
out = { count = 4 }
*/
// pocl: undecided: equal to its own build with -cl-opt-disable
// none: undecided: #pragma clang fp
kernel void k(global int *out) {
#pragma clang fp reassociate(on)
  out[get_global_id(0)] = 1;
}
