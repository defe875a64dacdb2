/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// invalid: out-of-bounds
kernel void k(global int *out) {
  struct { int a; } s[1] = {{1}}, t = s[out[0] + 1];
  out[0] = t.a;
}
