/* cldelta
global = [4]

[args]
out = { count = 4 }
x = 2147483647
*/
kernel void k(global int *out, int x) {
  int y = x;
  x += 1;
  y++;
  out[get_global_id(0)] = x ^ y;
}
