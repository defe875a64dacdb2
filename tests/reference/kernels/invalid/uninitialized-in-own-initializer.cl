/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// invalid: uninitialized
kernel void k(global int *out) {
  int a[2] = {a[1], 5};
  out[0] = a[0];
}
