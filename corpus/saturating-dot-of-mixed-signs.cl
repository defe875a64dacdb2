/* cldelta
version = 1
global = [1]
options = "-cl-std=CL3.0"

[args]
out = { count = 1 }
a = [0, 0, 0, 0]

[expect]
out = [0]
*/
// The bug: `dot_acc_sat` of mixed signs gets an operand too many.
// Room for doubt: It was seen with LLVM's machine verifier, which is off by default.
kernel void k(global int *out, char4 a) {
  *out = dot_acc_sat((uchar4)(0), a, 0);
}
