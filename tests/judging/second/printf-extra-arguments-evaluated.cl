// printf: arguments past the format are evaluated and ignored, and a precision cuts a literal string.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
[expect]
out = [2]
printf = "   ab|A|0"
*/
kernel void k(global int *out) {
  int a = 0, b = 0;
  printf("%5.2s|%c|%d\n", "abcdef", 65, a++, b++);
  out[0] = a + b;
}
