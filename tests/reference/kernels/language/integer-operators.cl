/* cldelta
global = [1]
[args]
out = { count = 10 }
[expect]
out = [-3, -1, 2, -4, 1, -2147483648, 44, -56, 1, 0]
*/
kernel void k(global int *out) {
  int a = -7, b = 2;
  uchar c = 200;
  out[0] = a / b;
  out[1] = a % b;
  out[2] = 1 << (b + 31);
  out[3] = a >> 1;
  out[4] = a > 1u;
  out[5] = b << 30;
  c += 100;
  out[6] = c;
  out[7] = (char)200;
  out[8] = (bool)(b * 128);
  out[9] = !a;
}
