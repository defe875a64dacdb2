/* cldelta
global = [4]

[args]
out = { count = 4 }
x = 0
*/
kernel void k(global int *out, int x) {
  int y;
  if (x) y = 1;
  out[get_global_id(0)] = y + 1;
}
