/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// invalid: uninitialized
kernel void k(global int *out) {
  for (int i = 0; i < 2; i++) {
    int x;
    if (i == 0) x = 1;
    out[i] = x;
  }
}
