/* cldelta
global = [20]
[args]
out = { count = 40 }
x = 9.0
*/
kernel void k(global int *out, float x) {
  size_t me = get_global_id(0);
  int root = sqrt(x);
  out[2 * me] = root;
  out[2 * me + 1] = 10 * root;
}
