/* cldelta
global = [1]
[args]
out = { count = 5 }
[expect]
out = [0, 1, 1, 2, 9]
*/
kernel void k(global int *out) {
  int n = 0, *none = 0;
  out[0] = none && *none;
  out[1] = ++n || ++n;
  out[2] = n;
  out[3] = n ? 2 : *none;
  out[4] = (n = 4, n + 5);
}
