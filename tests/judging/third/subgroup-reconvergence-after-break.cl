// Ballot: which items are active together inside a loop's exit branch is the implementation's choice; compilers move it past the loop.
// right: open
/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL3.0"
[args]
out = { count = 4 }
in = [0, 1, 2, 3]
*/
kernel void k(global int *out, global const int *in) {
  for (int i = 0; i < 4; i++) if (in[get_global_id(0)] == i) { out[get_global_id(0)] = sub_group_ballot_bit_count(sub_group_ballot(1)); break; }
}
