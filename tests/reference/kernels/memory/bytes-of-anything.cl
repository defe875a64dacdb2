/* cldelta
global = [1]
[args]
out = { count = 2 }
[expect]
out = [63, 128]
*/
kernel void k(global int *out) {
  float f = 1.0f;
  out[0] = ((uchar *)&f)[3];
  out[1] = ((uchar *)&f)[2];
}
