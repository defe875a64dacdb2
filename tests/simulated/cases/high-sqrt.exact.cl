// simulated: same results
/* cldelta
global = [1]
options = "-cl-fp32-correctly-rounded-divide-sqrt"

[args]
out = { values = [225.0] }
*/
kernel void k(global float *out) {
  out[0] = sqrt(out[0]);
}
