/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// invalid: out-of-bounds
kernel void k(global int *out) {
  int a[2][2] = {{1, 2}, {3, 4}};
  out[0] = a[0][out[1] + 2];
}
