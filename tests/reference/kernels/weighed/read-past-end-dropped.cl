// invalid: out-of-bounds
// harmless: yes
// faults: harmless out-of-bounds
/* cldelta
global = [4]
[args]
v = [1, 2]
flag = [0]
*/
kernel void k(global int *v, global int *flag) {
  int i = get_global_id(0);
  int r = v[i];
  if (i < 2) v[i] = r + 1;
}
