/* cldelta
version = 1
global = [4]
local = [4]

[args]
out = { count = 4 }

[expect]
out = { fill = 1 }
*/
// The bug: A `switch` on two bits takes the wrong case.
kernel void k(global int *out) {
  switch (get_global_size(0) & 3) {
  case 0UL:
  case 2UL:
    out[get_local_id(0)] = 1;
  }
}
