// Image Query Functions: the channel type picks the matching read, and a 3D image's fourth size is 0.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 5 }
a = { width = 1, height = 2, depth = 3, order = "rgba", type = "unsigned_int16", range = [0, 1] }
[expect]
out = [1, 2, 3, 0, 23]
*/
kernel void k(global int *out, read_only image3d_t a) {
  int4 d = get_image_dim(a), p = (int4)(d.xyz - 1, 0);
  vstore4(d, 0, out);
  switch (get_image_channel_data_type(a)) {
  case CLK_UNSIGNED_INT8: case CLK_UNSIGNED_INT16: out[4] = read_imageui(a, p).w; break;
  case CLK_SIGNED_INT16: out[4] = read_imagei(a, p).w; break;
  default: out[4] = read_imagef(a, p).w;
  }
}
