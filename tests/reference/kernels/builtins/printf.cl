/* cldelta
global = [1]
[args]
out = { count = 1 }
[expect]
out = [1]
*/
kernel void k(global int *out) {
  printf("%d %s\n", out[0]++, "text");
  printf("%% %c %#hhx %+08.3lf %lu %p\n", 'a', (uchar)1, 1.0f, 2ul, out);
  printf("%2.2v4hlf %v3hhd %v16lx", (float4)(1), (char3)(2), (ulong16)(3), "spare");
}
