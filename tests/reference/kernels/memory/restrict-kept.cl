/* cldelta
global = [1]
[args]
out = { count = 3 }
[expect]
out = [3, 3, 6]
*/
void sum(global int *restrict to, global const int *restrict a, global const int *restrict b) {
  *to = *a + *b;
}
kernel void k(global int *out) {
  out[0] = out[1] = 3;
  sum(out + 2, out, out + 1);
}
