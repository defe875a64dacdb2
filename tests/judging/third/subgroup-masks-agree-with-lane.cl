// Ballot: the lt, le and eq masks count the lane's own id, and inverse_ballot gives the predicate back.
// right: valid
/* cldelta
global = [6]
local = [6]
options = "-cl-std=CL3.0"
[args]
out = { count = 6 }
[expect]
out = [15, 15, 15, 15, 15, 15]
*/
kernel void k(global int *out) {
  uint l = get_sub_group_local_id(); int p = get_global_id(0) % 3 == 0; uint4 b = sub_group_ballot(p);
  int r = sub_group_ballot_bit_count(get_sub_group_lt_mask()) == l;
  r |= (sub_group_ballot_find_msb(get_sub_group_le_mask()) == l) << 1;
  r |= (sub_group_ballot_find_lsb(get_sub_group_eq_mask()) == l) << 2;
  r |= ((sub_group_inverse_ballot(b) != 0) == p) << 3;
  out[get_global_id(0)] = r;
}
