// C99 6.7.8: a later designator overrides, the rest is zero, and a compound literal is set anew each time round.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 4 }
x = 5
[expect]
out = [8, 0, 6, 15]
*/
typedef struct { int a[3]; int2 v; union { char c; int i; } u; } S;
kernel void k(global int *out, int x) {
  S s[] = { [1].a = { 1, 2, 3 }, [1].a[1] = 4, [0].u.i = x + 1 };
  out[0] = s[1].a[0] + s[1].a[1] + s[1].a[2]; out[1] = s[0].v.y + s[1].v.x + s[1].u.c; out[2] = s[0].u.i;
  for (int i = 0; i < 3; i++) { private int *p = (private int[2]){ x }; out[3] += p[0] + p[1]; p[1] = 100; }
}
