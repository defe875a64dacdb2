// simulated: other results
/* cldelta
global = [1]
offset = [3]

[args]
out = { count = 1 }
*/
int id(void) { return get_global_id(0); }
kernel void k(global int *out) {
  out[0] = id();
}
