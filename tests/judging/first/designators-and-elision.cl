// C99 6.7.8: later designators override, braces may be left out, and the rest is zero.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 6 }
n = 9
[expect]
out = [1, 9, 3, 0, 7, 3]
*/
typedef struct { int a[2]; int b; } S;
kernel void k(global int *out, int n) {
  S s[] = {1, 2, 3, [2].a[1] = 6, 7, [0].a[1] = n};
  out[0] = s[0].a[0]; out[1] = s[0].a[1]; out[2] = s[0].b; out[3] = s[1].b; out[4] = s[2].b; out[5] = sizeof s / sizeof *s;
}
