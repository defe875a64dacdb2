/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: Idioms that LLVM turns into `abs`, `ctpop`, `fshl` and others are refused.
// Upstream: https://github.com/jrprice/Oclgrind/issues/205
kernel void k(global int *out) {
  *out = (*out ^ (*out >> 31)) - (*out >> 31);
}
