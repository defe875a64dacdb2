/* cldelta
version = 1
global = [1]

[args]
a = 0
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: The compiler crashes on an indexed array in a struct argument.
struct S {
  ushort m[1];
};

kernel void k(struct S a, global int *out) {
  *out = a.m[*out];
}
