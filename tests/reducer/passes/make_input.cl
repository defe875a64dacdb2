/* cldelta
global = [1]
[args]
out = { count = 4, range = [5, 1] }
*/
// drops: out[1] * out[2]
// drops: int x
// never: twice(int a) { return input
int twice(int a) { return a + a + 1; }
kernel void k(global int *out) {
  int x = out[1] * out[2] + 3;
  out[0] = twice(x);
}
