// Ballot Functions: bit_count considers only the bits that stand for work-items of the sub-group.
// right: valid
/* cldelta
global = [64]
local = [64]
options = "-cl-std=CL3.0"
[args]
out = { count = 64 }
[expect]
out = { count = 64, fill = 1 }
*/
kernel void k(global int *out) { out[get_global_id(0)] = get_sub_group_size() != get_max_sub_group_size() || sub_group_ballot_bit_count((uint4)(0xffffffffu)) == get_sub_group_size(); }
