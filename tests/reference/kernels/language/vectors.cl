// despite the doubt: a subscript on a vector
/* cldelta
global = [1]
[args]
out = { count = 13 }
[expect]
out = [2, 1, 13, -1, 0, 4, 20, 4, 2, 0, -1, 4, 1]
*/
kernel void k(global int *out) {
  int4 v = (int4)(1, 2, (int2)(3, 4));
  v.xy = v.yx;
  vstore2(v.lo, 0, out);
  out[2] = (v + 10).z;
  vstore2(v.xy > 1, 0, out + 3);
  int4 picked = (int4)(-1, 1, 0, 0) ? v.wzyx : (int4)20;
  vstore2(picked.xy, 0, out + 5);
  int3 three = (int3)(7);
  out[7] = vec_step(three);
  uchar2 small = (uchar2)(1, 128) << 9;
  vstore2(convert_int2(small), 0, out + 8);
  out[10] = (v && (int4)(1)).x;
  v.hi.x++;
  out[11] = v.z;
  out[12] = v[out[0] - 1];
}
