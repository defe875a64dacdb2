// invalid: signed-overflow
// harmless: no
// faults: harmless signed-overflow, data-race
/* cldelta
global = [4]
[args]
v = [1, 2]
flag = [0]
*/
kernel void k(global int *v, global int *flag) {
  int i = get_global_id(0);
  int unused = INT_MAX + (i + 1);
  *flag = i;
}
