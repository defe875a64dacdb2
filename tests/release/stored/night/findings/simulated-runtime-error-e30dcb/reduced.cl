/* cldelta
version = 1
global = [2]
local = [1]

[args]
out = { count = 32770 }

[expect]
out = { fill = 0 }
*/
kernel void k(global int *out) {
  atomic_cmpxchg(out + 32768 + get_global_id(0), 0, 0);
}
