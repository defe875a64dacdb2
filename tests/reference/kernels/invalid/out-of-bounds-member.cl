/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// invalid: out-of-bounds
kernel void k(global int *out) {
  struct { int a, b; } s = {1, 2};
  int *p = &s.a;
  out[0] = p[1];
}
