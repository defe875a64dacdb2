/* cldelta
version = 1
global = [1]
local = [1]

[args]
out = { count = 1, values = [1] }

[expect]
out = [1]
*/
// The bug: A store through `c ? p : p + 1` is not seen by the next load.
kernel void k(global int *restrict out) {
  local int x[1];
  local int *p = x + get_local_id(0);
  *p = 0;
  *(*out ? p : p + 1) = 1;
  *out = *p;
}
