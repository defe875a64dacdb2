// Ballot Functions: counts and scans of a ballot agree with the work-item's id, whatever the size.
// right: valid
/* cldelta
global = [12]
local = [12]
options = "-cl-std=CL3.0"
[args]
out = { count = 12 }
[expect]
out = { count = 12, fill = 15 }
*/
kernel void k(global int *out) {
  uint l = get_sub_group_local_id(); uint4 b = sub_group_ballot(l % 2 == 0);
  out[get_global_id(0)] = (sub_group_ballot_bit_count(b) == (get_sub_group_size() + 1) / 2) + 2 * (sub_group_ballot_exclusive_scan(b) == (l + 1) / 2)
           + 4 * (sub_group_ballot_find_lsb(b) == 0) + 8 * (!sub_group_inverse_ballot(b) == (l & 1));
}
