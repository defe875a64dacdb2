/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// doubt: address
kernel void k(global int *out) {
  out[0] = *(global int *)((size_t)out + 4) + 1;
}
