// Specifying Attributes of Types: a member of a packed struct may be accessed at an odd offset.
// right: valid
/* cldelta
global = [2]
[args]
s = { bytes = "01 02 00 00 00 03 04 01 00 00" }
out = { count = 2 }
[expect]
out = [8, 268]
*/
struct __attribute__((packed)) S { char c; int i; };
kernel void k(global struct S *s, global int *out) { out[get_global_id(0)] = s[get_global_id(0)].c + s[get_global_id(0)].i + sizeof(struct S); }
