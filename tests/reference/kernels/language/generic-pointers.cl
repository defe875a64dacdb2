/* cldelta
global = [1]
options = "-cl-std=CL2.0"
[args]
out = { count = 2 }
[expect]
out = [4, 5]
*/
void set(int *p, int v) { *p = v; }
kernel void k(global int *out) {
  int own;
  set(&own, 4);
  out[0] = own;
  set(out + 1, 5);
}
