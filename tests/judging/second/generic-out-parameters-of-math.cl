// Math Functions: frexp, modf and remquo store through generic pointers, whichever space they name.
// right: valid
/* cldelta
global = [1]
local = [1]
options = "-cl-std=CL3.0"
[args]
f = { count = 3 }
n = { count = 2 }
x = 10.5
[expect]
f = [0.65625, 10.0, -1.5]
n = [4, 3]
*/
kernel void k(global float *f, global int *n, float x) {
  local int e; int *p = x > 0 ? (int *)&e : (int *)n; float *q = f + 1;
  f[0] = frexp(x, p); n[0] = e;
  modf(x, q); p = n + 1;
  f[2] = remquo(x, 4.0f, p);
}
