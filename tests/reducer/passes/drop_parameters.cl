/* cldelta
global = [1]
[args]
out = { count = 4 }
in = { count = 1, fill = 3 }
*/
// gives: void put
// gives: int v = 4
// gives: put(out, in + 1)
// keeps: global int *out
int put(global int *p, int v) { p[1] = v; return 9; }
kernel void k(global int *out, global const int *in) {
  put(out, in[0] + 1);
}
