// Preprocessor Directives: Clang's own pragma lets a product fuse across statements; other compilers ignore it.
// right: open
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
a = 4097.0
b = 16785408.0
*/
kernel void k(global float *out, float a, float b) {
  _Pragma("clang fp contract(fast)")
  float p = a * a;
  out[0] = p - b;
}
