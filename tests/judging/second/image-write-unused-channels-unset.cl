// Image Write Functions: the text is silent on unset lanes for channels that the image lacks; it is everyday code.
// An indeterminate value is used all the same (C99 6.2.4, J.2).
// right: invalid uninitialized
/* cldelta
global = [2]
[args]
a = { width = 2, height = 1, order = "r", type = "float" }
[expect]
a = [0.5, 1.5]
*/
kernel void k(write_only image2d_t a) {
  float4 c;
  c.x = get_global_id(0) + 0.5f;
  write_imagef(a, (int2)(get_global_id(0), 0), c);
}
