/* cldelta
version = 1
global = [1]
local = [1]

[args]
out = { count = 1, values = [3] }
in0 = { count = 1, values = [1.0] }
in1 = { count = 38, values = [
  -39.5, 225.13354429526976, 0.03125, 0.5616329810301205, 14.807093218432977, 5.284374837062845,
  -16777215.0, -54.598632385954325, 286.03466924957667, 23.5, 8.5, 0.02365013432112219,
  16777216.0, 422.71757849217266, 0.08957306706241035, 46.22060380040601, -32768.0, 0.5,
  -0.9809132307157398, 0.34587621799296653, -8.5, -6.0, -0.01646690137297426, 62.0355984910827,
  -15.42324352855022, -21.5, 3.5, 0.3081971412493249, -45.755485896640295, -2.0, 8.0, 8388608.0,
  -194.30811942296546, -0.0, 10.286220389877956, -2.0, 3.5017657561374693, 1.8967716040830929
] }
in2 = { count = 1, values = [30] }
out0 = { count = 1 }
shared0 = { count = 1 }
in3 = { count = 1, values = [4294967295] }
n0 = 8
a0 = 1152
out1 = { count = 1 }
n1 = 1

[expect]
out = [4]
out0 = [63.0]
out1 = [4294967295]
*/
// Made by: add_array_loop add_atomics widen_operation swap_operator change_literal return_early require_group_size
__attribute__((reqd_work_group_size(1, 1, 1)))
kernel void k(global int *out, global const double *in0, global const double *in1, global const int *in2, global double *out0, local volatile uint *shared0, global const uint *restrict in3, int n0, uint a0, global uint *out1, int n1) {
  int lid0 = get_local_id(0);
  size_t gid0 = get_global_id(0);
  *out += 1;
  double v0 = *in0 * 63.0;
  for (int i0 = 0; i0 < *in2; i0++) {
    double t0 = in1[gid0 + i0];
    if (in1[11] > t0)
      break;
    v0 = ((int)v0 & 23) + -1.0 > v0 ? (int)((long)(int)v0 & (long)511) - -1.0 : v0;
  }
  out0[gid0] = v0;
  if (lid0 < 1)
    shared0[lid0] = *in3;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i1 = 0; i1 < n0; i1++)
    atomic_or(&shared0[0], a0);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (gid0 >= n1 && in1[gid0] >= v0)
    return;
  out1[gid0] = shared0[0];
}
