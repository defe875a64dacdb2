/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: `convert_int` of a `uint`, or `convert_float` of a `float`, becomes a conversion that SPIR-V forbids.
kernel void k(global int *out) {
  *out = convert_int(0u);
}
