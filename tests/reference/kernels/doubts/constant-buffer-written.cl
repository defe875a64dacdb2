/* cldelta
global = [1]
[args]
out = { count = 4 }
in = { alias = "out" }
*/
// doubt: its own constant copy
kernel void k(global int *out, constant int *in) {
  out[0] = 1;
  out[1] = in[0];
}
