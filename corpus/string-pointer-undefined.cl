/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [98]
*/
// The bug: A `constant` pointer to a string is read from a register that nothing defines.
// Room for doubt: It was seen with LLVM's machine verifier, which is off by default.
void f(void) {}
constant char *constant p = "b";

kernel void k(global int *out) {
  *out = p[*out];
}
