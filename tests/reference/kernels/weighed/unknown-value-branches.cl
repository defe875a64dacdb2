// invalid: uninitialized
// harmless: no
// faults: uninitialized
/* cldelta
global = [4]
[args]
v = [1, 2]
flag = [0]
*/
kernel void k(global int *v, global int *flag) {
  int i = get_global_id(0);
  int r;
  if (r) i++;
}
