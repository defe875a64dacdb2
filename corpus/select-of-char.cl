/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }
a = 1

[expect]
out = [1]
*/
// The bug: A conditional of `char` gives 0; other forms crash LLVM.
kernel void k(global char *out, int a) {
  *out = a ? 1 : *out;
}
