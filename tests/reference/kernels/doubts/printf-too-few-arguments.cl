/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
// doubt: no argument for `%u`
kernel void k(global int *out) {
  printf("%% %d %u", out[0]);
}
