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
  float r;
  if (i < 1) r = 1;
  if (i < 2) v[i] = sqrt(2.0f + i) + r;
}
