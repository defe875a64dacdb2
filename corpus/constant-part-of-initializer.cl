/* cldelta
version = 1
global = [1]

[args]
a = 0
*/
// The bug: The compiler crashes on an initializer with a constant and a variable part.
// Upstream: https://github.com/KhronosGroup/SPIRV-LLVM-Translator/issues/1142
struct S {
  int m;
  long n[3];
};

kernel void k(int a) {
  struct S x = {a, {0, 0, 0}};
}
