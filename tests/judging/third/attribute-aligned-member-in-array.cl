// Attributes of Variables: an aligned member raises the struct's alignment, and with it an array's stride.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 3 }
[expect]
out = [32, 16, 64]
*/
typedef struct { char c; int v __attribute__((aligned(16))); } S;
kernel __attribute__((vec_type_hint(float4))) __attribute__((work_group_size_hint(64, 1, 1))) void k(global int *out) { S s[3]; out[0] = sizeof(S); out[1] = (char *)&s[0].v - (char *)s; out[2] = (char *)(s + 2) - (char *)s; }
