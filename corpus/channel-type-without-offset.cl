/* cldelta
version = 3
global = [1]

[args]
in = { width = 1, order = "r", type = "float" }
out = { count = 1 }

[expect]
out = [4318]
*/
// The bug: `get_image_channel_data_type` gives SPIR-V's number, not OpenCL's.
kernel void k(read_only image1d_t in, global int *out) {
  *out = get_image_channel_data_type(in);
}
