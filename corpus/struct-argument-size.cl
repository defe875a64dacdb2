/* cldelta
version = 1
global = [1]

[args]
a = [0, 0]
*/
// The bug: `clSetKernelArg` refuses a struct with trailing padding.
struct S {
  int m;
  ushort n;
};

kernel void k(struct S a) {}
