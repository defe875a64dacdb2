/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// invalid: uninitialized
kernel void k(global int *out) {
  goto late;
  int x = 1;
  late:
  out[0] = x;
}
