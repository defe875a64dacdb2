/* cldelta
version = 1
global = [1]
local = [1]

[args]
out = { count = 1 }
shared = { count = 1 }
shared2 = { count = 1 }

[expect]
out = [1]
*/
// The bug: Two `local` arguments overlap.
kernel void k(global int *out, local int *shared, local ulong *shared2) {
  *shared = 0;
  *shared2 = 512;
  out[*shared] = 1;
}
