/* cldelta
version = 1
global = [2]
local = [2]

[args]
a = [0, 0]
out = { count = 2 }

[expect]
out = [-1, 0, -1, 0]
*/
// The bug: A work-item sees another's change to a struct that was passed by value.
struct S {
  int m;
  int n;
};

kernel void k(struct S a, global struct S *out) {
  --a.m;
  out[get_global_id(0)] = a;
}
