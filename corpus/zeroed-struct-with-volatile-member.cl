/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [0, 0]
*/
// The bug: The compiler crashes on a zeroed struct with a `volatile` member.
struct S {
  volatile int m;
  ushort n;
};

kernel void k(global struct S *out) {
  *out = (struct S){0};
}
