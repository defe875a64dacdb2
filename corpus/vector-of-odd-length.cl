/* cldelta
version = 1
global = [1]

[args]
in = { count = 1 }
out = { count = 1 }

[expect]
in = [0, 0, 0]
out = [0]
*/
// The bug: A lane of an `int3`, stored as a `ushort`, gives a vector of six lanes, which SPIR-V lacks.
kernel void k(global int3 *in, global ushort *out) {
  *out = in[0].z;
}
