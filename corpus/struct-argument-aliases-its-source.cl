/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [2]
*/
// The bug: A struct that is passed by value changes with the original, which the helper gets a pointer to.
struct S {
  int m;
};

void f(struct S *p, struct S a) {
  int x = 2;
  while (x--) {
    int y = 0;
    if (a.m & 2)
      y = -1;
    p->m ^= y;
  }
}

kernel void k(global struct S *out) {
  struct S z = {2};
  f(&z, z);
  *out = z;
}
