/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }
a = [0, 0, 65536]

[expect]
out = [inf, inf, 0.0]
*/
// The bug: A division uses an `int` that `convert_half3` should have made infinite.
kernel void k(global half3 *out, int3 a) {
  *out = (half3)(1.0f) / convert_half3(a);
}
