// Sampler-less Image Read Functions: a 1D buffer image carries raw 32-bit words, with no conversion.
// right: valid
/* cldelta
global = [2]
[args]
out = { count = 2 }
a = { width = 2, order = "rgba", type = "unsigned_int32", values = [0xffffffff, 1, 0x7fc00001, 0, 0x80000000, 3, 7, 15] }
[expect]
out = [43, 10]
*/
kernel void k(global uint *out, read_only image1d_buffer_t a) {
  uint4 n = popcount(read_imageui(a, (int)get_global_id(0)));
  out[get_global_id(0)] = n.x + n.y + n.z + n.w;
}
