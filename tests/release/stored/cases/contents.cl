/* cldelta
version = 1
global = [1]
kernel = "copy"
options = "-DNOTE=*\u002f -DBONUS=100"

[args]
out = { count = 24 }
listed = { count = 2, values = [1, 2] }
nested = { count = 4, values = [3, 4, 5, 5] }
filled = { count = 2, values = [6, 6] }
repeated = { count = 2, repeat = [7, 8] }
wrapping = { count = 3, values = [254, 255, 0] }
raw = { count = 2, values = [9, 10] }
filed = { count = 1, values = [875770417] }
records = { count = 2, values = [11, 12, 13, 14] }
floats = { count = 6, values = [-0.0, inf, -inf, nan, 1e-45, "nan(0xffc00001)"] }
bits = { count = 5 }
big = "0xffffffffffffffff"
vector = [15, 16]
by_value = [17, 17]

[expect]
out = [
  2, 4, 5, 6, 7, 8, 8, 255, 0, 9, 10, 875770417, 12, 13, 14, -1, 16, 17, 17, 100, 1, 0, 0, 0
]
bits = [2147483648, 2139095040, 4286578688, 1, 4290772993]
*/
typedef struct { char a; long b; } record;


kernel void unused(global int *out) { *out = 1; }

kernel void copy(global long *out, constant int *listed, global int *nested, global short *filled,
                 global int3 *repeated, global uchar *wrapping, global int *raw, global int *filed,
                 global record *records, global float *floats, global uint *bits, ulong big,
                 int2 vector, record by_value) {
  long seen[] = {listed[1],     nested[1],     nested[3],    filled[1],    repeated[0].z,
                 repeated[1].x, repeated[1].z, wrapping[1],  wrapping[2],  raw[0],
                 raw[1],        filed[0],      records[0].b, records[1].a, records[1].b,
                 big,           vector.y,      by_value.a,   by_value.b,   BONUS,
                 isnan(floats[3])};
  for (int i = 0; i < 21; i++) out[i] = seen[i];
  for (int i = 0; i < 5; i++) bits[i] = as_uint(floats[i < 3 ? i : i + 1]);
}
