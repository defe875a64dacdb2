/* cldelta
global = [1]
[args]
out = { count = 4 }
[expect]
out = [4, 5, 6, 0]
*/
kernel void k(global int *out) {
  int a[6] = {1, 2, 3, 4, 5, 6};
  vstore3(vload3(1, a), 0, out);
}
