/* cldelta
version = 1
global = [1]
options = "-cl-std=CL3.0"

[args]
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: `dot_4x8packed_su_int` uses an illegal register.
// Room for doubt: It was seen with LLVM's machine verifier, which is off by default.
kernel void k(global int *out) {
  *out = dot_4x8packed_su_int(0, 0);
}
