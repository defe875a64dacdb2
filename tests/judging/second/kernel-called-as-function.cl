// Function Qualifiers: a kernel without local variables may be called as a function, barrier and all.
// right: valid
/* cldelta
global = [2]
local = [2]
kernel = "k"
[args]
out = { count = 2 }
t = { count = 2 }
[expect]
out = [11, 10]
*/
kernel void swap(global int *out, local int *t) { t[get_local_id(0)] = out[get_global_id(0)]; barrier(CLK_LOCAL_MEM_FENCE); out[get_global_id(0)] = t[1 - get_local_id(0)]; }
kernel __attribute__((reqd_work_group_size(2, 1, 1))) __attribute__((vec_type_hint(int4)))
void k(global int *out, local int *t) { out[get_global_id(0)] = 10 + get_global_id(0); swap(out, t); }
