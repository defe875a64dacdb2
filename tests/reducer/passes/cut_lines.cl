/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// gives: 11; out[0] = x
// gives: (out[1]) { }
// keeps: x = 11
kernel void k(global int *out) {
  int x = 11;
  if (out[1]) {
    out[2] = 22;
  }
  out[0] = x;
}
