/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// invalid: recursion
int down(int n) { return n ? down(n - 1) : 0; }
kernel void k(global int *out) {
  if (out[0]) out[1] = down(1);
}
