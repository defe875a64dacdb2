/* cldelta
global = [4, 2]
local = [2, 1]
offset = [1, 0]
options = "-DNOTE=\"*\u002f\""
queue = "out-of-order"

[args]
ints = { count = 6, range = [-2, 1] }
floats = [0.1, -0.0, inf, nan, "0x1p-149f", "nan(0xffc00001)"]
triples = { count = 2, repeat = [1, 2] }
records = { size = 19, bytes = "00112233 44556677 8899aabb ccddeeff 010203" }
junk = { count = 40, uninitialized = true }
nothing = "null"
again = { alias = "junk", offset = 128, size = 16 }
scratch = { count = 3 }
big = "0xffffffffffffffff"
by_value = [-1, 2.5]
picture = { width = 2, height = 1, order = "RG", type = "half_float", values = [1, 0.5, 65504, 6e-8] }
sampler = { normalized = true, addressing = "repeat", filter = "linear" }

[expect]
ints = [1, "any", { min = -3, max = 4 }, { value = 7, group = 1 }, { value = 8, group = 1, times = 2 }]
floats = { values = [1.0, 0.0, -inf, nan, { min = 1, max = 2, nan = true }, "nan(0x7fc00002)"], ulp = 2 }
junk = { range = [0, 3], unordered = true }
*/
typedef struct { char c; double d; } record;
kernel void k(global int *ints, global float *floats, global uchar3 *triples, constant record *records,
              global uint *junk, global int *nothing, global uint *again, local long *scratch, ulong big,
              record by_value, read_only image2d_t picture, sampler_t sampler) {}
