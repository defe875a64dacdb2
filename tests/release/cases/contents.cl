/* cldelta
version = 1
global = 1
kernel = "copy"
options = "-DNOTE=*\u002f -DBONUS=100"

[args]
out = { count = 24 }
listed = [1, 2]
nested = { values = [[3, 4], { value = 5, times = 2 }] }
filled = { count = 2, fill = 6 }
repeated = { count = 2, repeat = [7, 8] }
wrapping = { count = 3, range = [254, 1] }
raw = { size = 8, bytes = "09000000 0a 00 00 00" }
filed = { file = "contents.bin" }
records = [11, 12, 13, 14]
floats = [-0.0, inf, -inf, nan, "0x1p-149f", "nan(0xffc00001)"]
bits = { count = 5 }
big = "0xffffffffffffffff"
vector = [15, 16]
by_value = { fill = 17 }

[expect]
out = [2, 4, 5, 6, 7, 8, 8, 255, 0, 9, 10, 875770417, 12, 13, 14, -1, 16, 17, 17, 100, 1,
       { value = 0, times = 3 }]
bits = [0x80000000, 0x7f800000, 0xff800000, 1, 0xffc00001]
*/
#include "record.h"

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
