/* cldelta
global = [1]
[args]
out = { count = 1 }
v = [1.0, 2.0, 3.0, 4.0]
*/
// wrong: 2
// gives: convert_int(v) + (int)33
// gives: convert_int2(v) + (int2)(33, 44)
// keeps: *out =
kernel void k(global int4 *out, float4 v) { *out = convert_int4(v) + (int4)(11, 22, 33, 44); }
