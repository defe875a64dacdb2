/* cldelta
version = 1
global = [1]
local = [1]
*/
// The bug: The runtime aborts on `sub_group_elect` and its kin in a group of one work-item.
kernel void k(void) {
  sub_group_elect();
}
