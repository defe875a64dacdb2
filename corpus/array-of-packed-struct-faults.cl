/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: Reading a private array of packed structs faults, with error -9999.
struct __attribute__((packed)) S {
  int m;
};

struct S2 {
  struct S m[1];
};

kernel void k(global int *out) {
  struct S2 x = {{{1}}};
  if (x.m[*out].m)
    *out = 0;
}
