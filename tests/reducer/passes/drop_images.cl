/* cldelta
global = [1]
[args]
in = { width = 2, height = 1, order = "r", type = "signed_int8", values = [3, 7] }
out = { width = 1, height = 1, order = "rgba", type = "signed_int32" }
*/
// gives: (int4)(7, 0, 0, 1) * 2
// gives: = [7, 0, 0, 1]
// gives: global int4 *
// drops: image2d_t in
// drops: write_imagei
// keeps: * 2
kernel void k(read_only image2d_t in, write_only image2d_t out) {
  write_imagei(out, (int2)(0), read_imagei(in, (int2)(get_image_width(in) - 1, 0)) * 2);
}
