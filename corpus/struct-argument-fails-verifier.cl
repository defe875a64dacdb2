/* cldelta
version = 1
global = [1]

[args]
a = 0
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: Instruction selection for a struct argument fails the machine verifier.
// Room for doubt: It was seen with LLVM's machine verifier, which is off by default.
struct S {
  int m;
};

kernel void k(struct S a, global int *out) {
  *out = a.m;
}
