/* cldelta
global = [32]
local = [4]
queue = "out-of-order"
[args]
out = { count = 32 }
*/
// wrong: 13
// gives: global = [1]
// gives: offset = [13]
// gives: global = [4] local = [4]
// drops: "out-of-order"
// never: global = [64
kernel void k(global int *out) { out[get_global_id(0)] = get_local_size(0); }
