/* cldelta
version = 1
global = [1]

[args]
a = 0
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: `convert_int_sat` of a choice uses a register before it is defined.
// Room for doubt: It was seen with LLVM's machine verifier, which is off by default.
kernel void k(int a, global int *out) {
  *out = convert_int_sat(*out ? 0.0f : 0.0f - a);
}
