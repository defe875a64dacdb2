/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// invalid: missing-return
int half_done(int x) { if (x) return 1; }
kernel void k(global int *out) {
  half_done(0);
  out[0] = half_done(0);
}
