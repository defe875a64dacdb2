/* cldelta
global = [1]
[args]
out = { count = 5 }
[expect]
out = [2, 64, -1, 7, 1]
*/
kernel void k(global int *out) {
  int i = 5;
  uchar c = 1;
  long l = -1;
  i *= 0.5f;
  out[0] = i;
  c <<= 38;
  out[1] = c;
  l >>= 70;
  out[2] = l;
  out[3] = out[4] = 7;
  out[4] %= 3L;
}
