/* cldelta
global = [1]
[args]
out = { count = 3, values = [4, 9, 7] }
in = { count = 4, values = [5, 1, 8, 3] }
*/
// gives: values = [7, 9, 7]
// gives: out[0] += out[0]
// never: out[0] += out[2]
// gives: values = [8, 3, 8, 3]
kernel void k(global int *out, global int *in) {
  in += 2;
  out[2] += out[2] + in[1];
}
