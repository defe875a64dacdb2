/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// invalid: misaligned
kernel void k(global int *out) {
  int4 v __attribute__((aligned(4))) = (int4)(1);
  int4 *p = &v;
  out[0] = (*p).y;
}
