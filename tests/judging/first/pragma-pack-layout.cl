// Preprocessor Directives: a pragma without OPENCL is implementation-defined, so the struct has 5 or 8 bytes.
// right: open
/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
#pragma pack(push, 1)
struct S { char c; int i; };
#pragma pack(pop)
kernel void k(global int *out) { out[0] = sizeof(struct S); }
