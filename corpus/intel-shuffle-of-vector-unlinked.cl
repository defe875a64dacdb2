/* cldelta
version = 1
global = [1]
local = [1]
*/
// The bug: `intel_sub_group_shuffle_xor` of a `short2` does not link.
kernel void k(void) {
  intel_sub_group_shuffle_xor((short2)(0), 0);
}
