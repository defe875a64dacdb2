/* cldelta
global = [1]
[args]
out = { count = 4 }
spare = 1
n = 2
*/
// drops: never
// drops: spare
// drops: written = 2
// drops: 77
// keeps: int n
// keeps: s.used
struct S { int used, idle; };
int never(int a) { return a; }
kernel void k(global int *out, int spare, int n) {
  int written = 1;
  written = 2;
  struct S s = {n, 77};
  out[0] = s.used;
}
