/* cldelta
version = 1
global = [1]

[args]
out = { count = 1, values = [0, "0x91a30276f2f516c5", 0, 0] }

[expect]
out = [0, "0x91a30276f2f516c5", 0, 0]
*/
// The bug: `shuffle` of `ulong4` drops the high half of a lane.
kernel void k(global ulong4 *out) {
  *out = shuffle(*out, *out);
}
