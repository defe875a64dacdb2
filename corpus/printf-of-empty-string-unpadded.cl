/* cldelta
version = 3
global = [1]

[expect]
printf = [
  "    \n",
]
*/
// The bug: `%4.0s` prints nothing, not four spaces.
kernel void k(void) {
  printf("%4.0s\n", "a");
}
