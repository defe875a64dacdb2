// simulated: SIGSEGV in the launch
/* cldelta
global = [1]

[args]
out = { count = 1 }
*/
int pick(int i) {
  int table[64] = {5};
  return table[i];
}
kernel void k(global int *out) {
  out[0] = pick(out[0]);
}
