// Ballot Functions: find_lsb and find_msb of an empty ballot have undefined values.
// right: open
/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL3.0"
[args]
out = { count = 4 }
n = 0
*/
kernel void k(global uint *out, int n) { uint4 b = sub_group_ballot(n); out[get_global_id(0)] = sub_group_ballot_find_lsb(b) + 3 * sub_group_ballot_find_msb(b); }
