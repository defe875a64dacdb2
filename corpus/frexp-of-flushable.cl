/* cldelta
version = 1
global = [1]
options = "-cl-denorms-are-zero"

[args]
out = { count = 1 }

[expect]
out = [{ value = -127, min = -148, max = 0 }]
*/
// The bug: `frexp` of a subnormal stores an exponent of -151.
// Room for doubt: The option lets a device flush the argument, but -151 fits neither it nor zero.
kernel void k(global int *out) {
  frexp(2.938736e-39f, out);
}
