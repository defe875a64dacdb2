/* cldelta
global = [1]
[args]
out = { count = 4 }
w = [5]
*/
// drops: struct Pair
// gives: int w)
// keeps: union Pun u
struct Pair { int a; float b; };
struct Wrapper { int only; };
union Pun { uint bits; float2 value; };
kernel void k(global int *out, struct Wrapper w) {
  struct Pair p = {1, 2.0f};
  union Pun u;
  u.value = p.b;
  out[0] = p.a + w.only + u.bits;
}
