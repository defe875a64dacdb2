/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
// doubt: `%v2d` does not fit
kernel void k(global int *out) {
  printf("%v2d", (int2)(out[0]));
}
