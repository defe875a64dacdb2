// despite the doubt: builtin alias
/* cldelta
global = [1]
[args]
out = { count = 3 }
[expect]
out = [1.5, 2050.0, 2048.0]
*/
kernel void k(global float *out) {
  ushort h[3];
  vstore_half(1.5f, 0, (half *)h);
  vstore_half_rtp(2049.0f, 1, (half *)h);
  vstore_half(2049.0f, 2, (half *)h);
  vstore3(vload_half3(0, (half *)h), 0, out);
}
