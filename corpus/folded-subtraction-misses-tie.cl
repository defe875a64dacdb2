/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [-4.441288]
*/
// The bug: A float subtraction that is a tie is not rounded to even.
kernel void k(global float *out) {
  volatile float x = 1.5587122f;
  *out = x - 6;
}
