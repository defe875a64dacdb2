/* cldelta
version = 1
global = [1]

[args]
a = 0
b = 0
*/
// The bug: A narrowed loop counter is extended to a type that is no wider.
// Room for doubt: It was seen with LLVM's machine verifier, which is off by default.
kernel void k(char a, int b) {
  for (; a; ++b) {
    int x = 0;
    while (++x < (b & 7))
      a += b;
  }
}
