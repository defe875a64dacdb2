/* cldelta
global = [2]

[args]
in = { width = 2, height = 1, order = "RGBA", type = "signed_int32", range = [1, 1] }
sampler = { addressing = "clamp_to_edge", filter = "nearest", normalized = false }
out = { width = 2, height = 1, order = "rgba", type = "signed_int32" }

[expect]
out = { repeat = [10, 12, 14, 16] }
*/
kernel void k(read_only image2d_t in, sampler_t sampler, write_only image2d_t out) {
  int x = get_global_id(0);
  write_imagei(out, (int2)(x, 0), 2 * read_imagei(in, sampler, (int2)(x + 1, 0)));
}
