/* cldelta
global = [1]
[args]
out = { size = 24 }
*/
kernel void k(global int4 *out) {
  ((global int *)out)[5] = 7;
}
