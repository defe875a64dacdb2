/* cldelta
global = [1]
[args]
out = { count = 1 }
[expect]
out = [1]
*/
kernel void k(global int *out) {
  printf("%d %s\n", out[0]++, "text");
}
