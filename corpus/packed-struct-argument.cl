/* cldelta
version = 1
global = [1]

[args]
a = [1, 0]
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: A member of a packed struct argument is read at its unpacked offset.
struct __attribute__((packed)) S {
  ushort m;
  int n;
};

kernel void k(struct S a, global int *out) {
  *out = a.n;
}
