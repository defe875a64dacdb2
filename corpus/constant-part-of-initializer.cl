/* cldelta
version = 1
global = [1]

[args]
a = 0
*/
// The bug: the compiler crashes on an initializer with a constant and a variable part.
struct S {
  int m;
  long n[3];
};

kernel void k(int a) {
  struct S x = {a, {0, 0, 0}};
}
