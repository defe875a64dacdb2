// Built-in Scalar Data Types: size_t has 32 or 64 bits, so this wraps on some devices only.
// right: open
/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
kernel void k(global ulong *out) { out[0] = get_global_id(0) - 1; }
