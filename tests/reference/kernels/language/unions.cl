/* cldelta
global = [1]
[args]
out = { count = 3 }
[expect]
out = [1065353216, 63, 2]
*/
kernel void k(global int *out) {
  union { float f; int i; uchar b[4]; } u = {1.0f};
  out[0] = u.i;
  out[1] = u.b[3];
  u.i = 0;
  u.b[0] = 2;
  out[2] = u.i;
}
