/* cldelta
version = 1
global = [1]

[args]
in = { width = 1, height = 1, order = "r", type = "signed_int32" }
out = { width = 1, height = 1, order = "r", type = "float" }
out2 = { count = 1 }

[expect]
out = [0.0]
out2 = [4318]
*/
// The bug: Beside an image that is read, the format of one that is written is the other's.
kernel void k(read_only image2d_t in, write_only image2d_t out, global int *out2) {
  *out2 = get_image_channel_data_type(out);
}
