/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// invalid: misaligned
kernel void k(global int *out) {
  *(global int2 *)(out + 1) = 1;
}
