// invalid: uninitialized
// harmless: yes
// faults: harmless uninitialized
/* cldelta
global = [4]
[args]
v = [1, 2]
flag = [0]
*/
kernel void k(global int *v, global int *flag) {
  int i = get_global_id(0);
  int r;
  if (i < 2) r = v[i];
  r = 2 * max(r, 0) / r;
  if (i < 2) v[i] = r;
}
