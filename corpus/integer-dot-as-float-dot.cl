/* cldelta
version = 1
global = [1]
options = "-cl-std=CL3.0"

[args]
a = [0, 0, 0, 0]
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: `dot` of `uchar4` becomes the instruction for floats.
// Upstream: https://github.com/llvm/llvm-project/pull/177258
kernel void k(uchar4 a, global int *out) {
  *out = dot((uchar4)(0), a);
}
