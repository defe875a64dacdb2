// printf: hh and h narrow their argument, and flags and precision apply to each lane of a vector.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
x = 511
[expect]
out = [1]
printf = "-1 65535 0x1ff 0777 [+511  ] [] 001,0ff 5%"
*/
kernel void k(global int *out, int x) {
  printf("%hhd %hu %#x %#o [%-+6d] [%.0d] %.3v2hhx 5%%\n", x, x - 512, (uint)x, (uint)x, x, 0, (uchar2)(1, 255));
  out[0] = 1;
}
