/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
// doubt: `%s` does not fit argument 2
kernel void k(global int *out) {
  printf("%s", out[0]);
}
