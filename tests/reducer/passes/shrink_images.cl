/* cldelta
global = [1]
[args]
out = { count = 2 }
flat = { width = 4, height = 3, order = "r", type = "signed_int8", range = [0, 1] }
pile = { width = 1, height = 1, layers = 1, order = "r", type = "signed_int8", values = [9] }
*/
// gives: flat = { width = 1, height = 1, order = "r", type = "signed_int8", values = [6] }
// gives: width = 3, height = 2, order = "r", type = "signed_int8", values = [0, 1, 2, 4, 5, 6]
// gives: width = 4, height = 2
// gives: image2d_t pile
// gives: read_imagei(pile, (int2)(0, 0))
// never: width = 2
kernel void k(global int4 *out, read_only image2d_t flat, read_only image2d_array_t pile) {
  out[0] = read_imagei(flat, (int2)(2, 1));
  out[1] = read_imagei(pile, (int4)(0, 0, 0, 0));
}
