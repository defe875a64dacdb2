/* cldelta
global = [2]

[args]
out = { width = 2, height = 1, order = "rgba", type = "unsigned_int8" }
in = { width = 2, height = 1, order = "rgba", type = "signed_int16", range = [1, 1] }
sampler = { addressing = "clamp_to_edge", filter = "nearest" }

[expect]
out = [5, 6, 7, 8, 5, 6, 7, 8]
*/
kernel void k(write_only image2d_t out, read_only image2d_t in, sampler_t sampler) {
  int x = get_global_id(0);
  write_imageui(out, (int2)(x, 0), as_uint4(read_imagei(in, sampler, (int2)(x + 1, 0))));
}
