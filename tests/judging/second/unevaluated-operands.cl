// Address Operator and C99 6.5.3.4: &*p, &a[n] and the operand of sizeof access nothing.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 4 }
p = "null"
[expect]
out = [1, 4, 8, 0]
*/
kernel void k(global int *out, global int *p) {
  int i = 0, unset, a[4];
  out[0] = &*p == 0; out[1] = &a[4] - a;
  out[2] = sizeof(p[i++] + unset) + vec_step(int3); out[3] = p ? *p : i;
}
