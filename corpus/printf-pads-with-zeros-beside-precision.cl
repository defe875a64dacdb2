/* cldelta
version = 3
global = [1]

[expect]
printf = [
  "            \n",
]
*/
// The bug: The flag `0` is not ignored beside a precision.
kernel void k(void) {
  printf("%012.0u\n", 0);
}
