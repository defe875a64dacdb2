/* cldelta
version = 3
global = [1]
options = "-cl-std=CL3.0"

[args]
out = { count = 1 }
a = 1

[expect]
out = [0]
*/
// The bug: `atomic_compare_exchange_weak` becomes an instruction that the module's version no longer has.
// Upstream: https://github.com/KhronosGroupArchives/LLVM-SPIRV-Backend/issues/199
kernel void k(global atomic_int *out, int a) {
  atomic_compare_exchange_weak(out, &a, a);
}
