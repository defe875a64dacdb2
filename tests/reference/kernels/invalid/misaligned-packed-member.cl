/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// invalid: misaligned
kernel void k(global int *out) {
  struct __attribute__((packed)) { char c; int i; } s = {1, 2};
  int *p = &s.i;
  out[0] = *p;
}
