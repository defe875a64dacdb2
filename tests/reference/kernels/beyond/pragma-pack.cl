// unsupported: #pragma pack
/* cldelta
global = [1]
[args]
out = [0]
*/
#pragma pack(1)
struct s { char c; int i; };
kernel void k(global int *out) { *out = sizeof(struct s); }
