// doubt: #pragma clang loop
/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
kernel void k(global int *out) {
#pragma clang loop vectorize(assume_safety)
  for (int i = 0; i < 4; i++) *out += i;
}
