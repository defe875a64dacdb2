/* cldelta
version = 3
global = [1]

[args]
a = [4294967296, 0]

[expect]
printf = [
  "4294967296,0\n",
]
*/
// The bug: `printf` drops the high half of each lane of a `long2`.
kernel void k(long2 a) {
  printf("%v2lu\n", a);
}
