/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [4294967296]
*/
// The bug: `bitfield_insert` of 64-bit constants is folded in 32 bits.
kernel void k(global ulong *out) {
  *out = bitfield_insert(0x100000000UL, 0UL, 0, 0);
}
