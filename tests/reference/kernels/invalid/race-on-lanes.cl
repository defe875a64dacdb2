/* cldelta
global = [2]
[args]
out = { count = 4 }
*/
// invalid: data-race
kernel void k(global int2 *out) {
  if (get_global_id(0)) out->x = 1; else out->y = 1;
}
